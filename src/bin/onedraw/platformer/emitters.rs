//! Particle emitter presets.

use std::f32::consts::PI;

use onedraw::Color;
use onedraw::engine::Emitter;

use super::art::{Art, ParticleShape};
use crate::arcade::ui::{CYAN, GOLD, PINK};

pub const CONFETTI: [Color; 4] = [GOLD, PINK, CYAN, Color::hex(0x86e35a)];
const UP: f32 = -PI / 2.0;
pub const DUST: Emitter = Emitter {
    area: [14.0, 2.0],
    direction: UP,
    spread: PI,
    speed: [20.0, 80.0],
    gravity: [0.0, -30.0],
    drag: 4.0,
    life: [0.25, 0.45],
    size: [13.0, 4.0],
    ..Emitter::DEFAULT
};
pub const SPARKLE: Emitter = Emitter {
    speed: [70.0, 190.0],
    drag: 5.0,
    life: [0.3, 0.55],
    size: [18.0, 4.0],
    ..Emitter::DEFAULT
};
pub const STARS: Emitter =
    Emitter { speed: [150.0, 280.0], spin: [-8.0, 8.0], life: [0.4, 0.7], ..SPARKLE };
pub const RUBBLE: Emitter = Emitter {
    area: [32.0, 16.0],
    direction: UP,
    speed: [20.0, 130.0],
    gravity: [0.0, 900.0],
    spin: [-6.0, 6.0],
    life: [0.5, 0.9],
    size: [24.0, 12.0],
    ..Emitter::DEFAULT
};
pub const FOUNTAIN: Emitter =
    Emitter { spread: 1.3, speed: [180.0, 380.0], size: [18.0; 2], ..RUBBLE };
pub const SMOKE: Emitter =
    Emitter { area: [16.0; 2], speed: [40.0, 160.0], life: [0.4, 0.7], size: [22.0, 6.0], ..DUST };

/// Returns `emitter` with a sprite and a color.
pub fn style_emitter(emitter: Emitter, art: &Art, shape: ParticleShape, color: Color) -> Emitter {
    // Growing particles fade out. Shrinking ones only dim.
    let final_opacity = if emitter.size[1] >= emitter.size[0] { 0.0 } else { 0.5 };
    Emitter {
        sprite: Some(art.particle_sprite(shape)),
        color: [color, color.faded(final_opacity)],
        ..emitter
    }
}
