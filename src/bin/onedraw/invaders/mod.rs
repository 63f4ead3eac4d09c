//! The rendering and audio of Invaders: Classic here, and Arcade mode in `arcade_mode`, which reuses
//! its art and sounds. Their simulations are in `onedraw::rules::invaders`.

mod arcade_mode;
mod art;
mod effects;
mod hud;
mod playfield;
mod shake;
mod sounds;

use onedraw::engine::{Assets, Result};
use onedraw::rules::invaders::{self, Invaders};
use onedraw::rules::{Buttons, Game, RunConfig};
use onedraw::{Frame, Rect, Sprite};

pub use self::arcade_mode::ArcadeModePlugin;
use self::art::Art;
use self::effects::Effects;
use self::sounds::Sounds;
use crate::arcade::{Cx, DrawCx, GamePlugin, InputMode, Run};

pub struct InvadersPlugin {
    thumbnail: Sprite,
}

impl InvadersPlugin {
    pub fn load(assets: &mut Assets) -> Result<Self> {
        Ok(Self { thumbnail: assets.sprite("invaders/card.png")? })
    }
}

impl GamePlugin for InvadersPlugin {
    fn name(&self) -> &'static str {
        invaders::NAME
    }

    fn title(&self) -> &'static str {
        "Invaders"
    }

    fn mode_title(&self) -> &'static str {
        "Classic"
    }

    fn mode_description(&self) -> &'static str {
        "One ship, four bunkers, and waves that never end"
    }

    fn thumbnail(&self) -> Sprite {
        self.thumbnail
    }

    fn size(&self) -> [u32; 2] {
        [invaders::WIDTH as u32, invaders::HEIGHT as u32]
    }

    fn fire_label(&self) -> &'static str {
        "fire"
    }

    fn create_run(
        &self,
        config: RunConfig,
        _: InputMode,
        assets: &mut Assets,
    ) -> Result<Option<Box<dyn Run>>> {
        let (art, sounds) = (Art::load(assets)?, Sounds::load(assets)?);
        let (game, effects) = (Invaders::new(config.seed), Effects::default());
        Ok((config.level == 0).then(|| Box::new(InvadersRun { game, art, sounds, effects }) as _))
    }
}

struct InvadersRun {
    game: Invaders,
    art: Art,
    sounds: Sounds,
    effects: Effects,
}

impl Run for InvadersRun {
    fn game(&mut self) -> &mut dyn Game {
        &mut self.game
    }

    fn next_demo_buttons(&mut self) -> Buttons {
        invaders::choose_autopilot_buttons(&self.game)
    }

    fn after_tick(&mut self, cx: &mut Cx<'_>) -> Result<()> {
        self.sounds.update(&self.game, cx)?;
        self.effects.update(&self.game);
        Ok(())
    }

    fn draw(&mut self, frame: &mut Frame<'_>, cx: &DrawCx<'_>, _: Rect) {
        let Self { game, art, effects, .. } = self;
        let theme = &cx.state.theme;
        theme.starfield.draw(frame, cx.moment.elapsed());
        frame.with_transform(effects.shake.get_transform(cx), |frame| {
            playfield::draw(frame, art, game, effects, cx);
            effects.draw(frame, art, theme, cx.moment);
        });
        hud::draw(frame, art, game, cx);
    }
}
