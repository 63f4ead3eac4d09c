//! Plays the music, and a sound for each event.

use onedraw::engine::{Assets, Play, Result};
use onedraw::rules::Vector;
use onedraw::rules::platformer::{Boss, Event, Kind, Phase, Platformer, ProjectileKind};

use super::hud::MEDAL_REVEAL_TICKS;
use super::mood::Mood;
use crate::arcade::{Cx, sound_set};
use crate::music::play_tune;

/// The pitch of each consecutive fruit: a pentatonic scale.
const FRUIT_SEMITONES: [u8; 6] = [0, 2, 4, 7, 9, 12];
const COMBO_TIMEOUT_TICKS: u32 = 40;
/// The interval at which the sound of a wall slide repeats.
const SLIDE_SOUND_TICKS: u32 = 6;

sound_set! {
    struct SoundEffects in "platformer" {
        jump land bump spring fruit key shield clock life stomp ember crack crumble checkpoint
        locked hurry hit died cleared gem lantern bat wisp shatter cannon blinker switch kick slide
        roar charge slam boss_hit boss_defeated medal
    }
}

pub struct Sounds {
    effects: SoundEffects,
    music: Option<&'static str>,
    combo_length: usize,
    ticks_since_fruit: u32,
}

impl Sounds {
    pub fn load(assets: &mut Assets) -> Result<Self> {
        let effects = SoundEffects::load(assets)?;
        Ok(Self { effects, music: None, combo_length: 0, ticks_since_fruit: COMBO_TIMEOUT_TICKS })
    }

    /// Plays the latest tick's events.
    pub fn update(&mut self, game: &Platformer, mood: Mood, cx: &mut Cx<'_>) -> Result<()> {
        let level_state = game.level_state();
        let music = match game.phase() {
            Phase::Playing if level_state.boss().is_some_and(Boss::is_fighting) => {
                Some("platformer/boss")
            }
            Phase::Playing | Phase::Ending => Some(mood.tune_name()),
            Phase::Dying | Phase::Cleared => None,
        };
        if std::mem::replace(&mut self.music, music) != music {
            match music {
                Some(name) => play_tune(cx, name)?,
                // The same tune then resumes, instead of repeating its introduction.
                None => cx.audio.pause_music(true),
            }
        }

        self.ticks_since_fruit += 1;
        let (effects, defaults) = (&self.effects, Play::default());
        match (game.phase(), game.phase_elapsed_ticks()) {
            (Phase::Playing, ticks)
                if level_state.player().is_wall_sliding()
                    && ticks.is_multiple_of(SLIDE_SOUND_TICKS) =>
            {
                cx.audio.play(&effects.slide)
            }
            (Phase::Cleared, MEDAL_REVEAL_TICKS)
                if level_state.level().find_medal(level_state.ticks()).is_some() =>
            {
                cx.audio.play(&effects.medal)
            }
            _ => {}
        }
        // Blinkers appear in groups, and only the nearest is heard.
        let blinkers = game.events().iter().filter_map(|event| match event {
            Event::BlinkerAppeared(position) => Some(*position),
            _ => None,
        });
        if let Some(position) =
            blinkers.min_by_key(|position| (position.x - level_state.view().centre.x).abs())
        {
            cx.audio.play_with(&effects.blinker, spatialize(position, game));
        }
        for &event in game.events() {
            let (sound, play) = match event {
                Event::Jumped => (&effects.jump, defaults),
                Event::Landed(speed) => (&effects.land, defaults.volume(speed as f32 / 700.0)),
                Event::CeilingHit => (&effects.bump, defaults),
                Event::SpringTriggered(Kind::BigSpring, _) => {
                    (&effects.spring, defaults.speed(0.8))
                }
                Event::SpringTriggered(..) => (&effects.spring, defaults),
                Event::Collected(Kind::Fruit, _) => {
                    let is_combo =
                        std::mem::take(&mut self.ticks_since_fruit) < COMBO_TIMEOUT_TICKS;
                    self.combo_length = if is_combo { self.combo_length + 1 } else { 0 };
                    let semitones =
                        FRUIT_SEMITONES[self.combo_length.min(FRUIT_SEMITONES.len() - 1)];
                    (&effects.fruit, defaults.speed((f32::from(semitones) / 12.0).exp2()))
                }
                Event::Collected(Kind::Key, _) => (&effects.key, defaults),
                Event::Collected(Kind::Shield, _) => (&effects.shield, defaults),
                Event::Collected(Kind::Clock, _) => (&effects.clock, defaults),
                Event::Stomped { points, .. } => {
                    (&effects.stomp, defaults.speed((points.max(50) as f32 / 100.0).powf(0.25)))
                }
                Event::EmberLaunched(position) => (&effects.ember, spatialize(position, game)),
                Event::CrumbleStarted(_) => (&effects.crack, defaults),
                Event::Crumbled(position) => (&effects.crumble, spatialize(position, game)),
                Event::CheckpointReached(_) => (&effects.checkpoint, defaults),
                Event::LockedDoorTouched => (&effects.locked, defaults),
                Event::TimeWarning => (&effects.hurry, defaults),
                Event::ExtraLife => (&effects.life, defaults),
                Event::ShieldLost => (&effects.hit, defaults),
                Event::Died => (&effects.died, defaults),
                Event::Cleared => (&effects.cleared, defaults),
                Event::Collected(Kind::Gem, _) => {
                    // Each of a level's gems is a whole tone higher.
                    let count = level_state.gem_mask().count_ones();
                    (&effects.gem, defaults.speed(((count as f32 - 1.0) / 6.0).exp2()))
                }
                Event::WallJumped(_) => (&effects.kick, defaults),
                Event::LanternLit(_) => (&effects.lantern, defaults),
                Event::Switched(_) => (
                    &effects.switch,
                    defaults.speed(if level_state.is_switched() { 1.0 } else { 0.75 }),
                ),
                Event::WispDispelled(position) => (&effects.wisp, spatialize(position, game)),
                Event::BatWoke(position) => (&effects.bat, spatialize(position, game)),
                Event::IcicleLoosened(position) => {
                    (&effects.crack, spatialize(position, game).speed(1.6))
                }
                Event::IcicleShattered(position)
                | Event::ProjectileBroke(ProjectileKind::Ice, position) => {
                    (&effects.shatter, spatialize(position, game))
                }
                Event::ProjectileBroke(ProjectileKind::Rock, position) => {
                    (&effects.crumble, spatialize(position, game))
                }
                Event::ProjectileBroke(ProjectileKind::Flame, position) => {
                    (&effects.ember, spatialize(position, game))
                }
                Event::CannonFired(position) => (&effects.cannon, spatialize(position, game)),
                Event::BossAwoke => (&effects.roar, defaults),
                Event::BossAttacked(position) => (&effects.charge, spatialize(position, game)),
                Event::BossSlammed(_) => (&effects.slam, defaults),
                Event::BossHit(_) => (&effects.boss_hit, defaults),
                Event::BossDefeated(_) => (&effects.boss_defeated, defaults),
                Event::Spawned | Event::Collected(..) | Event::BlinkerAppeared(_) => continue,
            };
            cx.audio.play_with(sound, play);
        }
        Ok(())
    }
}

/// Pans by `position` relative to the view, and attenuates outside the view.
fn spatialize(position: Vector, game: &Platformer) -> Play {
    let view = game.level_state().view();
    let offset = (position - view.centre).cast::<f32>() / view.size.cast::<f32>();
    let distance = offset.x.abs().max(offset.y.abs());
    Play::default().pan(offset.x.clamp(-0.6, 0.6)).volume((1.6 - 2.0 * distance).clamp(0.0, 1.0))
}
