//! `onedraw replay`.

use std::path::PathBuf;

use clap::Args;
use onedraw::engine::{Settings, Stage};
use onedraw::rules::{Replay, ReplayError, RunResult};
use serde_json::json;

use crate::arcade::{InputMode, Play};
use crate::error::{Error, Result};
use crate::launch::{self, ArcadeArgs};
use crate::output::print_json;
use crate::platform::read_input;

#[derive(Debug, Args)]
pub struct ReplayArgs {
    /// A file made by --record
    pub file: PathBuf,
    #[command(flatten)]
    pub arcade: ArcadeArgs,
}

pub fn replay(args: &ReplayArgs) -> Result<()> {
    let to_error = |cause| Error::Replay { path: args.file.clone(), cause };
    let bytes = read_input(&args.file, Replay::MAX_BYTES)?;
    let replay = Replay::from_bytes(&bytes).map_err(to_error)?;
    let (game, config) = (replay.ruleset_version().game.clone(), replay.config());
    let print_result = |RunResult { score, ticks, outcome }| {
        print_json(&json!({ "game": game, "score": score, "ticks": ticks, "outcome": outcome }))
    };
    // A replay that cannot be simulated prints its claimed result, unless the claim is known to be
    // false.
    let reject = |cause| {
        if !matches!(cause, ReplayError::ResultMismatch { .. }) {
            print_result(replay.claimed_result())?;
        }
        Err(to_error(cause))
    };

    let (mut assets, arcade) = launch::load_arcade(&args.arcade)?;
    let Some(plugin) = arcade.find_plugin(&game) else {
        return reject(ReplayError::UnknownGame(game.clone()));
    };
    let Some(mut run) = plugin.create_run(config, InputMode::Replay, &mut assets)? else {
        return reject(ReplayError::UnknownLevel(config.level));
    };
    match replay.play(run.game()) {
        Err(cause) => reject(cause),
        Ok(result) if !args.arcade.needs_frames() => print_result(result),
        Ok(result) => {
            let stage = Stage::new(assets, arcade, Play::replay(plugin, &replay));
            // A replay terminates, so the default headless frame limit does not apply.
            let settings = Settings { frames: args.arcade.run.frames, ..args.arcade.to_settings() };
            let arcade = launch::run_arcade(&args.arcade, settings, stage)?;
            print_result(arcade.last_run.map_or(result, |(_, partial_result)| partial_result))
        }
    }
}
