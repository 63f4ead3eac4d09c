//! Plays the music, and a sound for each event.

use onedraw::engine::{Assets, Play, Result, Sound};
use onedraw::rules::invaders::{Event, Invaders, WIDTH};
use onedraw::rules::{Body, Vector};

use crate::arcade::{Cx, sound_set};
use crate::music::play_tune;
use crate::units::to_pixels;

/// The stereo pan of a sound at the edge of the playfield.
const MAX_PAN: f32 = 0.6;

sound_set! {
    struct SoundEffects in "invaders" {
        wave cleared shot bomb hurt kill parry bunker saucer bonus life wreck
    }
}

pub struct Sounds {
    has_started_music: bool,
    /// Played alternately. The next is first.
    march_sounds: [Sound; 2],
    effects: SoundEffects,
}

impl Sounds {
    pub fn load(assets: &mut Assets) -> Result<Self> {
        Ok(Self {
            has_started_music: false,
            march_sounds: [
                assets.sound("invaders/step-1.ogg")?,
                assets.sound("invaders/step-2.ogg")?,
            ],
            effects: SoundEffects::load(assets)?,
        })
    }

    /// Plays the latest tick's events, panned by position.
    pub fn update(&mut self, game: &Invaders, cx: &mut Cx<'_>) -> Result<()> {
        if !std::mem::replace(&mut self.has_started_music, true) {
            play_tune(cx, "invaders/music")?;
        }
        let (effects, centre) = (&self.effects, |body: Body| body.centre);
        for &event in game.events() {
            let (sound, position) = match event {
                Event::WaveStarted => (&effects.wave, None),
                Event::WaveCleared => (&effects.cleared, None),
                Event::FormationStepped => {
                    self.march_sounds.reverse();
                    (&self.march_sounds[1], None)
                }
                Event::Fired => (&effects.shot, game.ship().map(centre)),
                Event::BombDropped => (&effects.bomb, game.bombs().last().copied().map(centre)),
                Event::AlienDamaged(alien) => (&effects.hurt, Some(alien.body.centre)),
                Event::AlienKilled(alien) => (&effects.kill, Some(alien.body.centre)),
                Event::BombDestroyed(position) => (&effects.parry, Some(position)),
                Event::BunkerHit(position) => (&effects.bunker, Some(position)),
                Event::SaucerHummed => (&effects.saucer, game.saucer().map(centre)),
                Event::SaucerKilled { centre, .. } => (&effects.bonus, Some(centre)),
                Event::ExtraLife => (&effects.life, None),
                Event::ShipLost(position) => (&effects.wreck, Some(position)),
            };
            cx.audio.play_with(sound, Play::default().pan(position.map_or(0.0, compute_pan)));
        }
        Ok(())
    }
}

pub fn compute_pan(position: Vector) -> f32 {
    (2.0 * to_pixels(position)[0] / WIDTH as f32 - 1.0) * MAX_PAN
}
