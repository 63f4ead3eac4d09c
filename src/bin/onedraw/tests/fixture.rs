//! An arcade with a temporary data directory, whose on-screen text tests can read.

use std::ops::{Deref, DerefMut};
use std::path::PathBuf;

use clap::Parser;
use onedraw::engine::{Button, Driver, Key, MouseButton};
use tempfile::TempDir;

use crate::arcade::Arcade;
use crate::cli::Cli;
use crate::play::create_stage;

pub struct ArcadeFixture {
    driver: Driver<Arcade>,
    directory: TempDir,
}

impl ArcadeFixture {
    /// Opens at the intro, or in `game`. `{}` in `options` expands to the data directory.
    pub fn open(game: Option<&str>, options: &str) -> Self {
        Self::open_in(TempDir::new().unwrap(), game, options)
    }

    /// Opens at the intro, with the platformer's second level unlocked.
    pub fn with_progress(options: &str) -> Self {
        let directory = TempDir::new().unwrap();
        let progress = "version = 1\nbest_ticks.level-1 = 2500";
        std::fs::write(directory.path().join("platformer.toml"), progress).unwrap();
        Self::open_in(directory, None, options)
    }

    pub fn open_at_menu() -> Self {
        let mut fixture = Self::open(None, "");
        fixture.skip_intro();
        fixture
    }

    pub fn skip_intro(&mut self) {
        self.tap_each([Key::Tab]);
        self.assert_shows("Quit");
    }

    /// Closes the window and starts the program again, on the same files.
    pub fn reopen(mut self, game: Option<&str>, options: &str) -> Self {
        self.driver.close().unwrap();
        Self::open_in(self.directory, game, options)
    }

    pub fn open_in(directory: TempDir, game: Option<&str>, options: &str) -> Self {
        let command_line = format!("onedraw --seed 1 --data-dir {{}} {options}");
        let path = directory.path().to_str().unwrap();
        let cli =
            Cli::parse_from(command_line.split_whitespace().map(|arg| arg.replace("{}", path)));
        Self { driver: Driver::new(create_stage(&cli.play, game).unwrap()).unwrap(), directory }
    }

    /// The directory must outlive the arcade.
    pub fn into_parts(self) -> (Driver<Arcade>, TempDir) {
        (self.driver, self.directory)
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.directory.path().join(name)
    }

    pub fn arcade(&self) -> &Arcade {
        &self.stage.state
    }

    /// Records a frame, for [`Self::has_recorded_text`].
    pub fn record_frame(&mut self) {
        self.arcade().theme.drawn_text.borrow_mut().clear();
        self.driver.record();
    }

    /// Whether the last recorded frame drew exactly `text`.
    pub fn has_recorded_text(&self, text: &str) -> bool {
        self.arcade().theme.drawn_text.borrow().lines().any(|line| line == text)
    }

    /// Records a frame, and returns one line per drawn text.
    pub fn read_screen(&mut self) -> String {
        self.record_frame();
        self.arcade().theme.drawn_text.borrow().clone()
    }

    pub fn is_showing(&mut self, text: &str) -> bool {
        self.record_frame();
        self.has_recorded_text(text)
    }

    #[track_caller]
    pub fn assert_shows(&mut self, text: &str) {
        assert!(
            self.is_showing(text),
            "no {text:?} in {:?}",
            self.arcade().theme.drawn_text.borrow()
        );
    }

    /// Times out after ten minutes of simulated time.
    #[track_caller]
    pub fn tick_until_shown(&mut self, text: &str) {
        for _ in 0..10 * 60 * 60 {
            if self.is_showing(text) {
                return self.settle().unwrap();
            }
            self.tick(1).unwrap();
        }
        self.assert_shows(text);
    }

    /// Taps each button in turn.
    pub fn tap_each(&mut self, buttons: impl IntoIterator<Item: Into<Button>>) {
        for button in buttons {
            self.tap(button).unwrap();
            self.tick(1).unwrap();
        }
    }

    /// Moves the pointer to `position`, in physical pixels, and runs a tick.
    pub fn move_pointer(&mut self, position: [f64; 2]) {
        self.input.move_mouse(position);
        self.tick(1).unwrap();
    }

    pub fn click(&mut self, position: [f64; 2]) {
        self.move_pointer(position);
        self.tap_each([MouseButton::Left]);
    }

    /// The names and scores in a game's table.
    pub fn list_scores(&self, game: &str) -> Vec<(&str, u32)> {
        self.arcade().scores.table(game).iter().map(|entry| (&*entry.name, entry.score)).collect()
    }
}

impl Deref for ArcadeFixture {
    type Target = Driver<Arcade>;

    fn deref(&self) -> &Self::Target {
        &self.driver
    }
}

impl DerefMut for ArcadeFixture {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.driver
    }
}
