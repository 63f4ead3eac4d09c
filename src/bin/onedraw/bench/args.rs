//! The options of `onedraw bench`, and their validation.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::error::ErrorKind;
use clap::{ArgMatches, Args, Command, FromArgMatches};
use onedraw::benchmark::{DrawMethod, Scene, SceneKind};

/// Bounds memory use to about 1 GB.
pub const MAX_SPRITE_COUNT: usize = 8_000_000;

#[derive(Debug, Args)]
pub struct Options {
    /// The scene [default: each in turn]
    pub scene: Option<SceneKind>,
    /// Draw offscreen, with no window
    #[arg(long)]
    pub headless: bool,
    /// Draw N sprites instead of the scene's default, and skip the 60 fps search
    #[arg(
        long,
        value_name = "N",
        value_parser = clap::value_parser!(u32).range(..=MAX_SPRITE_COUNT as i64)
    )]
    pub count: Option<u32>,
    /// Time exactly N frames of each scene, with no warm-up, time limit or 60 fps search
    #[arg(long, value_name = "N")]
    pub frames: Option<NonZeroUsize>,
    /// The renderer's API to record sprites with
    #[arg(long, value_enum, default_value_t)]
    pub calls: DrawMethod,
    /// The seed of the images and the layout
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub seed: u64,
    /// Print each scene's results as a line of JSON
    #[arg(long)]
    pub json: bool,
    /// Save the results as a chart
    #[arg(long, value_name = "OUT.svg")]
    pub chart: Option<PathBuf>,
    /// Save the last timed frame
    #[arg(long, value_name = "OUT.png")]
    pub screenshot: Option<PathBuf>,
    /// Run until Esc, with keys that change the scene and the sprite count
    #[arg(long, conflicts_with_all = ["headless", "frames", "json", "chart"])]
    pub interactive: bool,
}

impl Options {
    pub fn create_scene(&self, kind: SceneKind) -> Scene {
        Scene::new(kind, self.seed, self.count.map(|count| count as usize))
    }

    fn validate(&self) -> Result<(), clap::Error> {
        if let Some(kind) = self.scene
            && self.calls != DrawMethod::Single
            && !self.calls.applies_to(&Scene::new(kind, self.seed, Some(0)))
        {
            let message = format!("'--calls {}' does not apply to the scene '{kind}'", self.calls);
            return Err(clap::Error::raw(ErrorKind::ArgumentConflict, message));
        }
        Ok(())
    }
}

/// [`Options`], validated during parsing so that a conflict is reported as a usage error.
#[derive(Debug)]
pub struct BenchArgs(pub(super) Options);

impl FromArgMatches for BenchArgs {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let options = Options::from_arg_matches(matches)?;
        options.validate().map(|()| Self(options))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        self.0.update_from_arg_matches(matches)?;
        self.0.validate()
    }
}

impl Args for BenchArgs {
    fn augment_args(command: Command) -> Command {
        Options::augment_args(command)
    }

    fn augment_args_for_update(command: Command) -> Command {
        Options::augment_args_for_update(command)
    }
}
