//! Numbered screenshot files, for F12.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use crate::engine::{Canvas, Notice, Result};
use crate::formats;

pub(in crate::engine) fn save_screenshot(canvas: &Canvas, directory: &Path) -> Notice {
    let save = || -> Result<PathBuf> {
        let image = canvas.screenshot()?;
        let path = create_numbered_file(directory)
            .map_err(|cause| formats::Error::new(directory, cause))?;
        image.save(&path).inspect_err(|_| drop(fs::remove_file(&path)))?;
        Ok(path)
    };
    save().map_or_else(|error| Notice::NoScreenshot(error.to_string()), Notice::Screenshot)
}

/// Atomically creates the file with the lowest unused number, so that concurrent processes never
/// overwrite each other's screenshots.
fn create_numbered_file(directory: &Path) -> io::Result<PathBuf> {
    fs::create_dir_all(directory)?;
    let mut number = 1;
    loop {
        let path = directory.join(format!("screenshot-{number:03}.png"));
        match File::create_new(&path) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => number += 1,
            created => return created.map(|_| path),
        }
    }
}
