//! The arcade and its tools, built on the library's public API alone.

#![cfg_attr(not(test), windows_subsystem = "windows")]

mod arcade;
mod assets;
mod bench;
mod cli;
#[cfg(windows)]
mod console;
mod document;
mod error;
mod invaders;
mod launch;
mod music;
mod online;
mod output;
#[cfg_attr(target_family = "wasm", path = "platform/web.rs")]
#[cfg_attr(not(target_family = "wasm"), path = "platform/native.rs")]
mod platform;
mod platformer;
mod play;
mod render;
mod replay;
mod run_args;
mod storage;
#[cfg(test)]
mod test_support;
#[cfg(test)]
mod tests;
mod units;
mod view;

use std::process::ExitCode;

use onedraw::terminal;

use self::cli::Cli;
use self::error::Error;

fn main() -> ExitCode {
    #[cfg(windows)]
    console::attach_to_parent();
    match terminal::parse_arguments::<Cli>().map(Cli::run) {
        Ok(Ok(())) => ExitCode::SUCCESS,
        Ok(Err(error)) => {
            terminal::log_error(&error);
            match error {
                Error::UnknownMode { .. } => ExitCode::from(terminal::USAGE_EXIT_CODE),
                _ => ExitCode::FAILURE,
            }
        }
        Err(usage_code) => usage_code,
    }
}
