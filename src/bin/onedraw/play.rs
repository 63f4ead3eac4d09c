//! `onedraw`, `onedraw invaders` and `onedraw platformer`.

use std::path::PathBuf;
use std::rc::Rc;

use clap::Args;
use onedraw::engine::{Scene, Stage};

use crate::arcade::{Arcade, GamePlugin, Intro, Play, Recorder};
use crate::error::{Error, Result};
use crate::launch::{self, ArcadeArgs};
use crate::storage::ServerUrl;

// In a browser any link can supply arguments, so those that redirect the player's data are skipped.
#[derive(Debug, Args)]
pub struct PlayArgs {
    #[command(flatten)]
    pub arcade: ArcadeArgs,
    /// Start in this mode: `classic` or `arcade` for invaders, `normal` or `relaxed` for platformer
    /// [default: classic, normal]
    #[arg(long, value_name = "MODE")]
    pub mode: Option<String>,
    /// Let the game play itself
    #[arg(long)]
    pub demo: bool,
    /// Save the run as a replay
    #[cfg_attr(not(target_family = "wasm"), arg(long, value_name = "FILE"))]
    #[cfg_attr(target_family = "wasm", arg(skip))]
    pub record: Option<PathBuf>,
    /// Send finished runs to this score server, and show its tables [default: the one in Options]
    #[cfg_attr(not(target_family = "wasm"), arg(long, value_name = "URL"))]
    #[cfg_attr(target_family = "wasm", arg(skip))]
    pub server: Option<ServerUrl>,
}

/// Opens the arcade in the game named `game`, or else at the intro.
pub fn play(args: &PlayArgs, game: Option<&str>) -> Result<()> {
    launch::run_arcade(&args.arcade, args.arcade.to_settings(), create_stage(args, game)?).map(drop)
}

pub fn create_stage(args: &PlayArgs, game: Option<&str>) -> Result<Stage<Arcade>> {
    let (assets, mut arcade) = launch::load_arcade(&args.arcade)?;
    arcade.recorder = args.record.as_deref().map(Recorder::new).transpose()?;
    arcade.set_server(args.server.clone().or_else(|| arcade.settings.server.clone()));
    let first_scene: Box<dyn Scene<Arcade>> =
        match select_plugin(&arcade, game, args.mode.as_deref())? {
            Some(plugin) if args.demo => Box::new(Play::demo_loop(vec![plugin])),
            Some(plugin) => Box::new(Play::at_default_level(plugin)),
            None if args.demo => Box::new(Play::demo_loop(arcade.list_scored_modes())),
            None => Box::new(Intro::default()),
        };
    Ok(Stage::new(assets, arcade, first_scene))
}

/// The plugin named `game`, or the one for `mode` among that game's modes.
fn select_plugin(
    arcade: &Arcade,
    game: Option<&str>,
    mode: Option<&str>,
) -> Result<Option<Rc<dyn GamePlugin>>> {
    let plugin = game.and_then(|name| arcade.find_plugin(name));
    let Some(mode) = mode else { return Ok(plugin) };
    let title = plugin.ok_or(Error::ModeWithoutGame)?.title();
    let modes = arcade.plugins.iter().filter(|plugin| plugin.title() == title);
    match modes.clone().find(|plugin| plugin.mode_title().eq_ignore_ascii_case(mode)) {
        Some(plugin) => Ok(Some(plugin.clone())),
        None => {
            let expected = modes.map(|plugin| plugin.mode_title().to_lowercase()).collect();
            Err(Error::UnknownMode { found: mode.to_owned(), expected })
        }
    }
}
