//! Assembles the arcade from its games and the command-line options, and runs it.

mod args;
mod registry;

use onedraw::engine::{Assets, Settings, Stage};
use onedraw::formats::Image;
use serde_json::json;

pub use self::args::ArcadeArgs;
use crate::arcade::Arcade;
use crate::assets;
use crate::error::Result;
use crate::output::print_json;
use crate::storage::Store;

/// Loads the stored files and the assets that the menus need.
pub fn load_arcade(args: &ArcadeArgs) -> Result<(Assets, Arcade)> {
    let mut assets = Assets::new(assets::open_source(args.assets.as_deref())?);
    let store = Store::new(args.data_dir.as_deref());
    let plugins = registry::load_plugins(&mut assets, &store, args.level.as_deref())?;
    let arcade = Arcade::new(plugins, &mut assets, store, args.run.seed_or_random())?;
    Ok((assets, arcade))
}

/// Runs `stage` until it ends, shuts the arcade down, and returns its final state.
pub fn run_arcade(
    args: &ArcadeArgs,
    mut settings: Settings,
    mut stage: Stage<Arcade>,
) -> Result<Arcade> {
    settings.fullscreen = stage.state.settings.fullscreen;
    settings.icon = Some(Image::open(stage.assets.source().asset("arcade/icon.png"))?);
    let first_seed = stage.state.seed;
    stage.state.apply_volumes(&mut stage.audio);
    let summary = stage.run(&settings);
    let mut arcade = stage.state;
    let shutdown_result = arcade.shut_down();
    let summary = summary?;
    shutdown_result?;
    if args.stats {
        print_json(&json!({
            "frames": summary.frames,
            "ticks": summary.ticks,
            "draw_calls": summary.draw_calls,
            "score": arcade.last_run.map_or(0, |(_, result)| result.score),
            "seed": arcade.last_run.map_or(first_seed, |(config, _)| config.seed),
        }))?;
    }
    Ok(arcade)
}
