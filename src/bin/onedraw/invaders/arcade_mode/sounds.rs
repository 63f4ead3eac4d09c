//! Plays each phase's music, and a sound for each event.

use std::ptr;

use arrayvec::ArrayVec;
use onedraw::engine::{Assets, Play, Result, Sound};
use onedraw::rules::Vector;
use onedraw::rules::invaders::arcade_mode::{
    ArcadeMode, EnemyKind, Event, Phase, PickupKind, Weapon,
};

use crate::arcade::{Cx, sound_set};
use crate::invaders::sounds::compute_pan;
use crate::music::play_tune;

/// Hits and grazes can occur in every tick, and sound only in every this many.
const RAPID_SOUND_INTERVAL_TICKS: u32 = 3;
const SECTOR_TUNES: [&str; 5] = [
    "invaders/sector-1",
    "invaders/sector-2",
    "invaders/sector-3",
    "invaders/sector-4",
    "invaders/sector-5",
];

sound_set! {
    struct ClassicSounds in "invaders" { wave cleared bomb kill bonus life wreck }
}

sound_set! {
    struct OwnSounds in "invaders/arcade-mode" {
        pulse laser missile hit graze dive beam shatter power chain alarm nova collapse warp
    }
}

pub struct Sounds {
    classic: ClassicSounds,
    own: OwnSounds,
    /// `None` during silence.
    current_tune: Option<&'static str>,
    rapid_sound_cooldown_ticks: u32,
}

impl Sounds {
    pub fn load(assets: &mut Assets) -> Result<Self> {
        Ok(Self {
            classic: ClassicSounds::load(assets)?,
            own: OwnSounds::load(assets)?,
            current_tune: None,
            rapid_sound_cooldown_ticks: 0,
        })
    }

    /// Plays the latest tick's events, each sound at most once.
    pub fn update(&mut self, game: &ArcadeMode, cx: &mut Cx<'_>) -> Result<()> {
        self.rapid_sound_cooldown_ticks = self.rapid_sound_cooldown_ticks.saturating_sub(1);
        let mut played = ArrayVec::<*const Sound, 32>::new();
        for &event in game.events() {
            if matches!(event, Event::EnemyHit(_) | Event::Grazed(_)) {
                if self.rapid_sound_cooldown_ticks > 0 {
                    continue;
                }
                self.rapid_sound_cooldown_ticks = RAPID_SOUND_INTERVAL_TICKS;
            }
            if let Some((sound, play)) = self.select_sound(event, game)
                && !played.contains(&ptr::from_ref(sound))
            {
                played.push(sound);
                cx.audio.play_with(sound, play);
            }
        }
        self.update_music(game, cx)
    }

    fn update_music(&mut self, game: &ArcadeMode, cx: &mut Cx<'_>) -> Result<()> {
        let tune = match game.phase() {
            Phase::SectorIntro | Phase::Wave | Phase::WaveCleared => {
                Some(SECTOR_TUNES[game.sector_index()])
            }
            Phase::Boss => Some("invaders/boss"),
            Phase::Ending => Some("invaders/ending"),
            Phase::BossWarning | Phase::SectorCleared | Phase::GameOver => None,
        };
        if std::mem::replace(&mut self.current_tune, tune) != tune {
            match tune {
                Some(name) => play_tune(cx, name)?,
                None => cx.audio.stop_music(),
            }
        }
        Ok(())
    }

    fn select_sound(&self, event: Event, game: &ArcadeMode) -> Option<(&Sound, Play)> {
        let Self { classic, own, .. } = self;
        let pan = |position: Vector| Play::default().pan(compute_pan(position).clamp(-1.0, 1.0));
        // The pitch rises by a semitone with each step of the multiplier.
        let chain_pitch = ((game.chain().multiplier() - 1) as f32 / 12.0).exp2();
        Some(match event {
            Event::PhaseStarted(phase) => {
                let sound = match phase {
                    Phase::SectorIntro | Phase::Ending => &own.warp,
                    Phase::Wave => &classic.wave,
                    Phase::WaveCleared if game.bonus_points() > 0 => &classic.cleared,
                    Phase::BossWarning => &own.alarm,
                    Phase::SectorCleared => &own.collapse,
                    Phase::WaveCleared | Phase::Boss | Phase::GameOver => return None,
                };
                (sound, Play::default())
            }
            Event::ShipSpawned(at) => (&classic.life, pan(at)),
            Event::Fired(Weapon::Pulse, at) => (&own.pulse, pan(at)),
            Event::Fired(Weapon::Spread, at) => (&own.pulse, pan(at).speed(0.75)),
            Event::Fired(Weapon::Laser, at) => (&own.laser, pan(at)),
            Event::Fired(Weapon::Homing, at) => (&own.missile, pan(at)),
            Event::EnemyFired(at) => (&classic.bomb, pan(at).volume(0.6)),
            Event::EnemyDived(at) => (&own.dive, pan(at)),
            Event::BeamFired(at) => (&own.beam, pan(at)),
            Event::EnemyHit(at) => (&own.hit, pan(at)),
            Event::EnemyShieldBroken(at) => (&own.shatter, pan(at)),
            Event::EnemyKilled(EnemyKind::Saucer, at, _) => (&classic.bonus, pan(at)),
            Event::EnemyKilled(EnemyKind::Mine | EnemyKind::Turret | EnemyKind::Claw, at, _) => {
                (&own.nova, pan(at).speed(1.6).volume(0.8))
            }
            Event::EnemyKilled(_, at, _) => (&classic.kill, pan(at).speed(chain_pitch).volume(0.8)),
            Event::BossEnraged(at) | Event::Collected(PickupKind::Nova, at) => (&own.nova, pan(at)),
            Event::Grazed(at) => (&own.graze, pan(at)),
            Event::MultiplierRaised(_) => (&own.chain, Play::default().speed(chain_pitch)),
            Event::Collected(_, at) => (&own.power, pan(at)),
            Event::ShieldLost(at) => (&own.shatter, pan(at).speed(0.5)),
            Event::ShipLost(at) => (&classic.wreck, pan(at)),
        })
    }
}
