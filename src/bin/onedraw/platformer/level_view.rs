//! Everything that is drawn while a level is played, from back to front.

use onedraw::engine::{Assets, Result};
use onedraw::rules::platformer::Platformer;
use onedraw::{Color, Frame, Gradient, Place};

use super::art::Art;
use super::boss::BossView;
use super::effects::Effects;
use super::ghost::Ghost;
use super::hud::Hud;
use super::lighting::LevelLighting;
use super::player::PlayerView;
use super::progress::LevelRecord;
use super::render_context::{Presentation, RenderContext};
use super::scenery::Scenery;
use super::weather::Weather;
use super::{entities, flood};
use crate::arcade::ui::Theme;

/// The level's time at the boss's warm-up. It is after the first frame, and during the fade-in.
const BOSS_WARM_UP_TICKS: u32 = 7;

pub struct LevelView {
    /// The saved results from before this attempt.
    pub record: LevelRecord,
    /// `None` unless the run earns progress.
    pub ghost: Option<Ghost>,
    pub hud: Hud,
    effects: Effects,
    player_view: PlayerView,
    boss_view: BossView,
    lighting: LevelLighting,
    weather: Option<Weather>,
}

impl LevelView {
    pub fn load(game: &Platformer, art: &Art, assets: &mut Assets) -> Result<Self> {
        Ok(Self {
            record: LevelRecord::default(),
            ghost: None,
            hud: Hud::default(),
            effects: Effects::new(game),
            player_view: PlayerView::default(),
            boss_view: BossView::load(art, assets)?,
            lighting: LevelLighting::default(),
            weather: None,
        })
    }

    /// Rebuilds the weather and the occluders, if they no longer match the level.
    pub fn prepare_level(
        &mut self,
        game: &Platformer,
        scenery: &Scenery,
        art: &Art,
        assets: &mut Assets,
    ) -> Result<()> {
        if self.weather.as_ref().is_none_or(|weather| weather.mood() != scenery.mood) {
            self.weather = Some(Weather::new(scenery.mood, art, assets.atlas_mut())?);
        }
        Ok(self.lighting.update(game.level_state())?)
    }

    /// Advances by one tick.
    pub fn update(&mut self, game: &Platformer, art: &Art) {
        self.effects.update(game, art);
        self.player_view.update(game);
        self.boss_view.update(game.level_state().boss());
        self.hud.update(game);
        if let Some(ghost) = &mut self.ghost {
            ghost.record(game.level_state(), self.player_view.select_pose(game));
        }
    }

    /// Whether the boss's material is to be compiled now. It has a warm-up of its own, after the
    /// level's, so that the frames without it have a cheaper shader variant.
    pub fn needs_boss_warm_up(&self, game: &Platformer) -> bool {
        game.level_state().boss().is_some() && game.level_state().ticks() == BOSS_WARM_UP_TICKS
    }

    /// Draws one of each kind of quad that only some frames of the level have.
    pub fn warm_up(&self, frame: &mut Frame<'_>, art: &Art, theme: &Theme, game: &Platformer) {
        let level_state = game.level_state();
        if let Some(boss) = level_state.boss().filter(|_| level_state.ticks() >= BOSS_WARM_UP_TICKS)
        {
            self.boss_view.warm_up(frame, art, boss);
        }
        theme.draw_panel(frame, [0.0, 0.0, 64.0, 64.0]);
        frame.gradient([0.0, 0.0, 8.0, 8.0], Gradient::Vertical(Color::WHITE, Color::BLACK));
        art.glow().draw(frame, Place::at([0.0; 2]).rotation(0.5).flash(Color::WHITE));
    }

    pub fn draw(
        &mut self,
        frame: &mut Frame<'_>,
        (art, theme, scenery): (&Art, &Theme, &Scenery),
        game: &Platformer,
        presentation: Presentation,
    ) {
        let Self { record, ghost, hud, effects, player_view, boss_view, lighting, weather } = self;
        let render_cx = &RenderContext::new(game, effects.origin(), effects.shake(), presentation);
        let (level_state, now) = (game.level_state(), render_cx.now);
        let draw_actors = |frame: &mut Frame<'_>| {
            entities::draw(frame, art, game, record.gem_mask, render_cx);
            if let Some(boss) = level_state.boss() {
                boss_view.draw(frame, art, boss, render_cx);
            }
        };
        render_cx.with_map_camera(frame, |world| {
            lighting.apply(world, (level_state, scenery), render_cx, |world| {
                scenery.draw_background(world, now);
                world.without_shadows(|world| render_cx.with_local_origin(world, draw_actors));
                world.unlit(|world| {
                    if let Some(ghost) = ghost {
                        ghost.draw(world, art, level_state.ticks(), render_cx);
                    }
                    render_cx.with_local_origin(world, |frame| {
                        player_view.draw(frame, art, game, render_cx)
                    });
                });
                scenery.draw_foreground(world, now);
            });
            render_cx.with_local_origin(world, |frame| {
                if let Some(surface_y) = level_state.flood_y() {
                    flood::draw(frame, art, surface_y, render_cx);
                }
                effects.draw(frame, art, theme, render_cx);
            });
            if let Some(weather) = weather {
                weather.draw(world, now);
            }
        });
        hud.draw(frame, (art, theme), game, *record, render_cx);
    }
}
