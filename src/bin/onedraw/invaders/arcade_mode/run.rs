//! One run of Arcade mode, and the order in which its frame is drawn.

use std::cell::RefCell;
use std::rc::Rc;

use onedraw::engine::{Assets, Result};
use onedraw::rules::invaders::arcade_mode::{
    ArcadeMode, Event, Phase, SECTORS, choose_autopilot_buttons,
};
use onedraw::rules::{Buttons, Game};
use onedraw::{Frame, Rect, Transform};

use super::art::Art;
use super::effects::Effects;
use super::progress::Progress;
use super::scenery::Scenery;
use super::sounds::Sounds;
use super::{banners, enemies, hud, lighting, projectiles, ships};
use crate::arcade::ui::{self, ART_SCALE};
use crate::arcade::{Cx, DrawCx, Run};
use crate::storage::Persistent;

/// One logical pixel is one texel of the art.
pub const LOGICAL_SIZE: [u32; 2] = [400, 300];

pub struct ArcadeModeRun {
    game: ArcadeMode,
    /// `None` for a demo or a replay.
    progress: Option<Rc<RefCell<Persistent<Progress>>>>,
    art: Art,
    scenery: Scenery,
    effects: Effects,
    sounds: Sounds,
}

/// What the drawing functions read.
#[derive(Clone, Copy)]
pub struct RenderContext<'a> {
    pub game: &'a ArcadeMode,
    pub art: &'a Art,
    pub cx: &'a DrawCx<'a>,
}

impl RenderContext<'_> {
    /// The scene's time in seconds, for oscillations.
    pub fn get_seconds(&self) -> f32 {
        self.cx.moment.elapsed().as_secs_f32()
    }

    /// The interpolated time since the phase began, in ticks.
    pub fn get_phase_ticks(&self) -> f32 {
        self.game.phase_elapsed_ticks() as f32 + self.cx.moment.fraction
    }

    pub fn reduces_flashing(&self) -> bool {
        self.cx.state.settings.reduce_flashing
    }
}

impl ArcadeModeRun {
    pub fn new(
        game: ArcadeMode,
        progress: Option<Rc<RefCell<Persistent<Progress>>>>,
        assets: &mut Assets,
    ) -> Result<Self> {
        let art = Art::load(assets)?;
        Ok(Self {
            game,
            progress,
            scenery: Scenery::load(assets, &art)?,
            effects: Effects::new(&art, assets.atlas_mut())?,
            sounds: Sounds::load(assets)?,
            art,
        })
    }

    fn save_progress(&self) {
        let has_cleared = self.game.events().contains(&Event::PhaseStarted(Phase::SectorCleared));
        if let Some(progress) = self.progress.as_ref().filter(|_| has_cleared) {
            let count = self.game.level() + 1;
            let change =
                move |it: &mut Progress| it.cleared_sectors = it.cleared_sectors.max(count);
            progress.borrow_mut().update(change);
        }
    }

    fn draw_playfield(&self, frame: &mut Frame<'_>, context: RenderContext<'_>, visible: Rect) {
        let Self { scenery, effects, .. } = self;
        lighting::with_scene_lighting(
            frame,
            context,
            scenery.get_setting().ambient_color,
            effects,
            |frame| {
                scenery.draw(frame, context, visible);
                frame.unlit(|frame| effects.draw_background(frame, context));
                enemies::draw(frame, context);
            },
        );
        enemies::draw_emissive_parts(frame, context);
        effects.draw(frame, context);
        projectiles::draw_shots_and_pickups(frame, context);
        ships::draw(frame, context);
        // Nothing may cover a bomb, or the part of a ship that it can hit.
        effects.draw_labels(frame, context);
        projectiles::draw_hazards(frame, context);
        ships::draw_hitboxes(frame, context);
    }
}

impl Run for ArcadeModeRun {
    fn game(&mut self) -> &mut dyn Game {
        &mut self.game
    }

    /// A run restarts in the sector that it reached, or from the beginning after the last.
    fn retry_level(&self) -> Option<u32> {
        let is_last_level = self.game.level() + 1 == ArcadeMode::LOOP_COUNT * SECTORS.len() as u32;
        let is_complete = is_last_level && self.game.ships().iter().any(|ship| ship.is_flying());
        Some(if is_complete && self.game.outcome().is_some() { 0 } else { self.game.level() })
    }

    fn next_demo_buttons(&mut self) -> Buttons {
        choose_autopilot_buttons(&self.game, 0, [])
    }

    fn after_tick(&mut self, cx: &mut Cx<'_>) -> Result<()> {
        self.save_progress();
        self.scenery.update(&self.game);
        self.effects.update(&self.game);
        self.sounds.update(&self.game, cx)
    }

    fn warm_up(&mut self, frame: &mut Frame<'_>, _: &DrawCx<'_>) {
        self.art.draw_every_feature(frame);
    }

    fn draw(&mut self, frame: &mut Frame<'_>, cx: &DrawCx<'_>, visible: Rect) {
        let context = RenderContext { game: &self.game, art: &self.art, cx };
        let visible = Rect::new(visible.x * ART_SCALE, 0.0, visible.width * ART_SCALE, ui::HEIGHT);
        frame.with_transform(Transform::IDENTITY.scale([1.0 / ART_SCALE; 2]), |frame| {
            frame.with_transform(self.effects.shake.get_transform(cx), |frame| {
                self.draw_playfield(frame, context, visible);
            });
            banners::draw(frame, context);
            hud::draw(frame, context);
        });
    }
}
