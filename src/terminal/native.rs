//! The process's arguments and standard streams.

use std::ffi::OsString;
pub use std::io::{stderr, stdout};

pub(super) fn get_arguments() -> impl Iterator<Item = OsString> {
    std::env::args_os()
}

/// Uses colours if standard output is a terminal.
pub(super) fn print_help(help: &clap::Error) -> std::io::Result<()> {
    help.print()
}
