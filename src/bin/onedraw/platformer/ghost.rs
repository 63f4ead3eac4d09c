//! Records the player's path through a level, and shows the fastest earlier one beside it.

mod library;
mod track;

use std::rc::Rc;

use onedraw::math::Vec2;
use onedraw::rules::platformer::{LevelState, Platformer, TILE_PIXELS};
use onedraw::rules::{Game, PIXEL};
use onedraw::{Color, Flip, Frame};

pub use self::library::GhostLibrary;
use self::track::{Sample, Track, TrackKey};
use super::art::Art;
use super::pose::Pose;
use super::render_context::RenderContext;
use super::sprite_grid::stand_at;

const GHOST_COLOR: Color = Color::rgba(190, 170, 255, 150);
const GHOST_OPACITY: f32 = 0.7;
/// The ghost fades out over this many ticks before the end of its track.
const FADE_TICKS: f32 = 12.0;

/// The ghost of one attempt at a level.
pub struct Ghost {
    level_index: usize,
    fastest: Option<Rc<Track>>,
    recording: Track,
}

impl Ghost {
    /// `game` must be at the start of a level.
    pub fn new(game: &Platformer, library: &GhostLibrary) -> Self {
        let key = TrackKey {
            rules_version: game.ruleset_version().rules_version,
            level_fingerprint: game.level_state().level().fingerprint(),
        };
        Self {
            level_index: game.level_index(),
            fastest: library.find_fastest(game.level_index(), key),
            recording: Track { key, samples: Vec::with_capacity(Track::MAX_TICKS) },
        }
    }

    /// Appends a sample if the level's timer has advanced.
    pub fn record(&mut self, level_state: &LevelState, pose: Pose) {
        let (samples, player) = (&mut self.recording.samples, level_state.player());
        if samples.len() < Track::MAX_TICKS.min(level_state.ticks() as usize) {
            let body = player.body();
            let feet = [body.centre.x, body.centre.y + body.size.y / 2].map(|units| units / PIXEL);
            samples.push(Sample { feet, pose, faces_left: player.facing() < 0 });
        }
    }

    /// Saves the recording of a cleared level, if it is complete and the fastest.
    pub fn save_if_fastest(&self, library: &mut GhostLibrary) {
        let limit = self.fastest.as_ref().map_or(Track::MAX_TICKS, |track| track.samples.len());
        if self.recording.samples.len() < limit {
            library.save(self.level_index, self.recording.clone());
        }
    }

    /// `world` must have map coordinates.
    pub fn draw(&self, world: &mut Frame<'_>, art: &Art, ticks: u32, render_cx: &RenderContext) {
        let Some(track) = &self.fastest else { return };
        let index = (ticks as usize).saturating_sub(1);
        let Some(sample) = track.samples.get(index) else { return };
        let [previous, current] = [track.samples[index.saturating_sub(1)].feet, sample.feet]
            .map(|feet| Vec2::from(feet).cast::<f32>());
        let step = current - previous;
        // A respawn is not interpolated.
        let lag = if step.length() < TILE_PIXELS as f32 { render_cx.lag } else { 0.0 };
        let opacity = GHOST_OPACITY * ((track.samples.len() - index) as f32 / FADE_TICKS).min(1.0);
        let params = stand_at((current - step * lag).into()).flip(Flip::X.when(sample.faces_left));
        art.fox_sprite(sample.pose)
            .draw(world, params.flash(GHOST_COLOR).tint(Color::WHITE.faded(opacity)));
    }
}
