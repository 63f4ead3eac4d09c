//! Non-fatal conditions that are reported to the user.

use std::fmt;
use std::path::PathBuf;

use super::platform;

/// A non-fatal event, passed to [`Settings::notify`](super::Settings::notify). It displays as one
/// line.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Notice {
    /// The audio device is missing or has failed. Holds the cause.
    NoSound(String),
    /// The gamepad back end is unavailable. Holds the cause. Not sent merely because no gamepad is
    /// connected.
    NoPads(String),
    /// F12 saved a screenshot at this path.
    Screenshot(PathBuf),
    /// F12 failed to save a screenshot. Holds the cause.
    NoScreenshot(String),
    /// A draw was rejected, for example for a stale sprite handle. Holds the
    /// [first rejection](crate::Frame::first_rejection) of the run; later ones are only counted.
    DrawRejected(crate::Error),
    /// A file was loaded through [`Assets`](super::Assets) despite a flaw.
    FileWarning(crate::formats::Warning),
    /// A saved file failed to reload, so its previous version stays. Holds the cause.
    ReloadFailed(String),
}

impl Notice {
    /// Prints the notice to standard error or the browser's console, prefixed with `onedraw: `.
    pub fn print(&self) {
        platform::log_message(format_args!("onedraw: {self}"));
    }
}

impl fmt::Display for Notice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoSound(cause) => write!(f, "playing on without sound: {cause}"),
            Self::NoPads(cause) => write!(f, "playing on without pads: {cause}"),
            Self::Screenshot(path) => write!(f, "saved {}", path.display()),
            Self::NoScreenshot(cause) => write!(f, "cannot save a screenshot: {cause}"),
            Self::FileWarning(warning) => write!(f, "warning: {warning}"),
            Self::ReloadFailed(cause) => write!(f, "kept the previous version: {cause}"),
            Self::DrawRejected(cause) => write!(f, "a draw was rejected: {cause}"),
        }
    }
}
