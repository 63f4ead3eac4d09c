//! The engine's error type.

use std::fmt;

use crate::formats;

/// The result of a call into the engine.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// A failure that ends a run.
#[derive(thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// There is no display, or window creation failed.
    #[error("cannot open a window: {0}")]
    Window(String),
    /// Context creation failed, or the context was lost.
    #[cfg(not(target_family = "wasm"))]
    #[error("no usable OpenGL 3.3 or ES 3.0 context: {0}")]
    Context(#[from] glutin::error::Error),
    /// The browser lacks WebGL 2, or has it disabled.
    #[cfg(target_family = "wasm")]
    #[error("this page needs WebGL 2, which the browser lacks or has disabled")]
    NoWebGl2,
    /// EGL is missing or lists no device, so headless rendering is unavailable.
    #[error("cannot draw without a window: no EGL device is available")]
    NoDevice,
    /// A headless canvas would be empty, or larger than the driver or a screenshot allows.
    #[error("cannot create a canvas of {}x{} pixels", .0[0], .0[1])]
    CanvasSize([u32; 2]),
    /// The renderer could not start, or could not draw a frame.
    #[error(transparent)]
    Renderer(#[from] crate::Error),
    /// An asset could not be loaded, or a screenshot could not be saved.
    #[error(transparent)]
    File(#[from] formats::Error),
    /// The handlers for termination signals could not be installed.
    #[error("cannot install signal handlers: {0}")]
    Signals(#[source] std::io::Error),
    /// A scene's own error, from [`Error::game`].
    #[error(transparent)]
    Game(Box<dyn std::error::Error + Send + Sync>),
}

/// Same as `Display`, because Rust prints this form when `main` returns the error.
impl fmt::Debug for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

impl Error {
    /// Wraps a game's own error, so that a scene can return it: `save().map_err(Error::game)?`.
    pub fn game(error: impl Into<Box<dyn std::error::Error + Send + Sync>>) -> Self {
        Self::Game(error.into())
    }

    /// Keeps only the message, because winit's errors are not `Send`.
    pub(super) fn from_window_error(cause: impl ToString) -> Self {
        let text = cause.to_string();
        // winit prefixes some messages with a location in its own source.
        let location_and_cause =
            text.strip_prefix("os error at ").and_then(|rest| rest.split_once(": "));
        Self::Window(location_and_cause.map_or(&*text, |(_, cause)| cause).to_owned())
    }
}
