//! Tests against real back ends. Each needs its own environment, so it runs in a child process.

mod game;
mod gl_fallback;
mod pads;
mod process;
mod signals;
mod sound;
mod umockdev;
mod wayland;
mod x11;
