//! Audio playback: overlapping effects and looping music.

mod decode;
#[cfg_attr(target_family = "wasm", path = "web_audio.rs")]
mod device;
mod effect_voice;
mod limiter;
mod mixer;
mod music;
mod music_voice;
mod play;
mod ramp;
mod resample;
mod sound;
#[cfg(not(target_family = "wasm"))]
mod source;

use device::Device;
use effect_voice::EffectVoice;
use mixer::SharedMixer;
pub use music::Music;
use music_voice::MusicVoice;
pub use play::Play;
use play::clamp_or_min;
pub use sound::Sound;

use super::{Notice, TICKS_PER_SECOND};

/// Mixes and plays effects and music. A limiter keeps the mix from clipping.
///
/// No method fails or waits for the device. Without a device, playback state still advances.
///
/// ```
/// # use onedraw::engine::{Audio, Sound};
/// let hum = Sound::from_samples(48_000, [0.25; 4800]);
/// let mut audio = Audio::default();
/// audio.play(&hum);
/// audio.play(&hum);
/// let mut samples = [[0.0; 2]; 480];
/// audio.mix(&mut samples);
/// assert_eq!(samples[479], [0.5, 0.5]);
/// ```
#[doc(alias = "Mixer")]
pub struct Audio {
    mixer: SharedMixer,
    device: Option<Device>,
    effects_volume: f32,
    music_volume: f32,
}

impl Audio {
    /// The sample rate of the mix, in hertz. Sounds and devices with another rate are resampled.
    pub const SAMPLE_RATE: u32 = 48_000;
    /// The maximum number of simultaneous effects. Starting another stops the oldest that does not
    /// loop.
    pub const MAX_EFFECTS: usize = 32;
    pub(super) const FRAMES_PER_TICK: usize = (Self::SAMPLE_RATE / TICKS_PER_SECOND) as usize;

    /// Plays an effect once, mixed with those already playing.
    pub fn play(&mut self, sound: &Sound) {
        self.play_with(sound, Play::default());
    }

    /// Plays an effect with the given volume, pan, speed and looping.
    pub fn play_with(&mut self, sound: &Sound, play: Play) {
        let effects = &mut self.mixer.lock().effects;
        let is_active = |effect: &EffectVoice| effect.fade.target > 0.0;
        let is_same_loop = |effect: &EffectVoice| effect.is_looping && effect.sound == *sound;
        if play.is_looping && effects.iter().any(|effect| is_active(effect) && is_same_loop(effect))
        {
            return;
        }
        if effects.iter().filter(|effect| is_active(effect)).count() >= Self::MAX_EFFECTS {
            let active = effects.iter_mut().filter(|effect| is_active(effect));
            if let Some(oldest) = active.min_by_key(|effect| effect.is_looping) {
                oldest.fade.target = 0.0;
            }
        }
        // Stopped effects remain while they fade out. A burst of new ones evicts them, which bounds
        // the list.
        if effects.len() >= 2 * Self::MAX_EFFECTS {
            effects.retain(is_active);
        }
        effects.push(EffectVoice::new(sound.clone(), play));
    }

    /// Stops every playing copy of an effect.
    pub fn stop(&mut self, sound: &Sound) {
        for effect in &mut self.mixer.lock().effects {
            if effect.sound == *sound {
                effect.fade.target = 0.0;
            }
        }
    }

    /// Whether an effect has been started, and has neither ended nor been stopped.
    pub fn is_playing(&self, sound: &Sound) -> bool {
        let mixer = self.mixer.lock();
        mixer.effects.iter().any(|effect| effect.sound == *sound && effect.fade.target > 0.0)
    }

    /// Loops `music` gaplessly, replacing the current music. If `music` is already current, it
    /// resumes.
    pub fn play_music(&mut self, music: &Music) {
        if self.music().as_ref() == Some(music) {
            return self.pause_music(false);
        }
        self.stop_music();
        self.mixer.lock().music = Some(MusicVoice::new(music.clone()));
    }

    /// Fades the music out in a tenth of a second.
    pub fn stop_music(&mut self) {
        self.pause_music(true);
        let mut mixer = self.mixer.lock();
        mixer.previous_music = mixer.music.take().or(mixer.previous_music.take());
    }

    /// Pauses or resumes the music.
    pub fn pause_music(&mut self, is_paused: bool) {
        if let Some(voice) = &mut self.mixer.lock().music {
            voice.fade.target = f32::from(!is_paused);
        }
    }

    /// The music that is playing or paused.
    pub fn music(&self) -> Option<Music> {
        self.mixer.lock().music.as_ref().map(|voice| voice.music.clone())
    }

    /// The volume of all effects, from 0 to 1.
    pub fn effects_volume(&self) -> f32 {
        self.effects_volume
    }

    /// Sets the volume of all effects, from 0 to 1. The gain is `volume` squared, so that equal
    /// steps of a slider sound about equal.
    pub fn set_effects_volume(&mut self, volume: f32) {
        self.effects_volume = clamp_or_min(volume, 0.0, 1.0);
        self.apply_volumes();
    }

    /// The volume of music, from 0 to 1.
    pub fn music_volume(&self) -> f32 {
        self.music_volume
    }

    /// As [`set_effects_volume`](Self::set_effects_volume), for music.
    pub fn set_music_volume(&mut self, volume: f32) {
        self.music_volume = clamp_or_min(volume, 0.0, 1.0);
        self.apply_volumes();
    }

    fn apply_volumes(&mut self) {
        self.mixer
            .lock()
            .set_gains([self.effects_volume, self.music_volume].map(|volume| volume * volume));
    }
}

/// Output. A [`Stage`](super::Stage) makes these calls itself.
impl Audio {
    /// Starts playing through the system's default device, which opens in the background.
    ///
    /// If the device is missing or fails, `notify` is called once, and opening is retried every two
    /// seconds. In a browser, sound starts with the user's first key, click or tap.
    pub fn open_device(&mut self, notify: fn(&Notice)) {
        self.device.get_or_insert_with(|| Device::open(self.mixer.clone(), notify));
    }

    /// Closes the device without blocking. Dropping the `Audio` does the same.
    pub fn close_device(&mut self) {
        self.device = None;
    }

    /// Whether a device is currently playing the mix.
    pub fn has_device(&self) -> bool {
        self.mixer.lock().has_device
    }

    /// Advances effects by one tick if no device is playing them.
    pub fn tick(&mut self) {
        let mut mixer = self.mixer.lock();
        if !mixer.has_device {
            mixer.skip_frames(Self::FRAMES_PER_TICK);
        }
    }

    /// Mixes the next stereo frames into `output`, for a test or a host with its own audio output.
    pub fn mix(&mut self, output: &mut [[f32; 2]]) {
        self.mixer.lock().mix(output);
    }
}

impl Default for Audio {
    /// At full volume, with no device.
    fn default() -> Self {
        Self { mixer: SharedMixer::default(), device: None, effects_volume: 1.0, music_volume: 1.0 }
    }
}

impl std::fmt::Debug for Audio {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Audio").field("has_device", &self.has_device()).finish_non_exhaustive()
    }
}
