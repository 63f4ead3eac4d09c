//! Machine-readable output.

use std::io::Write;

use onedraw::terminal::stdout;

use crate::error::{Error, Result};

/// Unlike `println!`, this returns an error if standard output is closed.
pub fn print_json(line: &serde_json::Value) -> Result<()> {
    writeln!(stdout(), "{line}").map_err(Error::Output)
}
