//! Command-line parsing and error output for this package's programs.

#[cfg_attr(target_family = "wasm", path = "web.rs")]
#[cfg_attr(not(target_family = "wasm"), path = "native.rs")]
mod platform;

use std::fmt::Display;
use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;

pub use self::platform::{stderr, stdout};

/// The exit code for invalid arguments.
pub const USAGE_EXIT_CODE: u8 = 2;

/// Parses the process's arguments.
///
/// # Errors
/// The exit code, after printing the help or the version, or after logging a usage error on one line
/// without clap's tips and usage.
pub fn parse_arguments<Cli: Parser>() -> Result<Cli, ExitCode> {
    Cli::try_parse_from(platform::get_arguments()).map_err(|error| {
        if !error.use_stderr() {
            // A closed standard output is no reason to fail.
            let _ = platform::print_help(&error);
            return ExitCode::SUCCESS;
        }
        let message = error.to_string();
        let lines = message.trim_start_matches("error: ").lines().map(str::trim);
        let line = lines.take_while(|line| !line.is_empty()).collect::<Vec<_>>().join(" ");
        log_error(format_args!("{line} (see --help)"));
        ExitCode::from(USAGE_EXIT_CODE)
    })
}

/// Writes `message` to standard error, prefixed with the program's name. Unlike `eprintln!`, it
/// does not panic if the stream is closed.
pub fn log_error(message: impl Display) {
    let program = PathBuf::from(platform::get_arguments().next().unwrap_or_default());
    let program_name = program.file_stem().unwrap_or_default().display();
    let _ = writeln!(stderr(), "{program_name}: {message}");
}
