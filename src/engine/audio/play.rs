//! Per-effect playback parameters.

/// Playback parameters for an effect. The default plays it once, unchanged.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
#[doc(alias = "PlaybackParams")]
pub struct Play {
    pub(super) volume: f32,
    pub(super) pan: f32,
    pub(super) speed: f32,
    pub(super) is_looping: bool,
}

impl Play {
    /// Sets the linear gain, clamped to 0..=4.
    pub fn volume(self, volume: f32) -> Self {
        Self { volume: clamp_or_min(volume, 0.0, 4.0), ..self }
    }

    /// Sets the stereo balance, from -1 (left only) to 1 (right only).
    pub fn pan(self, pan: f32) -> Self {
        Self { pan: clamp_or_min(pan, -1.0, 1.0), ..self }
    }

    /// Sets the playback rate, clamped to 0.125..=8. It scales the pitch too.
    #[doc(alias = "pitch")]
    pub fn speed(self, speed: f32) -> Self {
        Self { speed: clamp_or_min(speed, 0.125, 8.0), ..self }
    }

    /// Repeats the effect until it is [stopped](super::Audio::stop). Starting a loop that is
    /// already playing has no effect.
    pub fn looping(self) -> Self {
        Self { is_looping: true, ..self }
    }
}

impl Default for Play {
    fn default() -> Self {
        Self { volume: 1.0, pan: 0.0, speed: 1.0, is_looping: false }
    }
}

/// Like `clamp`, but NaN gives `min`.
pub(super) fn clamp_or_min(value: f32, min: f32, max: f32) -> f32 {
    value.max(min).min(max)
}
