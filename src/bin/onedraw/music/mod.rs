//! The tunes of the menu and the games: text scores, and the synthesiser that plays them.

mod score;
mod synthesizer;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use onedraw::engine::{self, Assets, Context, Music};
use onedraw::formats::{Asset, Cause, Result};

use self::score::{ParseError, Score, parse_instruments, parse_score};
use self::synthesizer::Synthesizer;
use crate::assets::get_recording_path;

const INSTRUMENTS_FILE: &str = "arcade/instruments.txt";

/// Loops the tune `name`, an asset path without an extension. If it is already current, it resumes.
pub fn play_tune<S>(cx: &mut Context<'_, S>, name: &str) -> engine::Result<()> {
    cx.audio.play_music(&load_tune(cx.assets, name)?);
    Ok(())
}

/// Loads `NAME.ogg` if it exists, and otherwise `NAME.score`.
fn load_tune(assets: &mut Assets, name: &str) -> Result<Music> {
    let score_path = format!("{name}.score");
    if let Some(path) = get_recording_path(&score_path)
        && assets.source().asset(&path).exists()
    {
        return assets.music(&path);
    }
    let music = assets.load(&score_path, |file, _| open_score(file).map(create_music))?;
    Ok(Music::clone(&music))
}

fn open_score(file: &Asset) -> Result<Score> {
    let instruments = parse_file(&file.source().asset(INSTRUMENTS_FILE), parse_instruments)?;
    parse_file(file, |text| parse_score(text, &instruments))
}

fn parse_file<T>(file: &Asset, parse: impl FnOnce(&str) -> Result<T, ParseError>) -> Result<T> {
    parse(&file.text()?).map_err(|ParseError { line_number, message }| {
        file.error(Cause::Malformed(message)).at(format_args!("line {line_number}"))
    })
}

fn create_music(score: Score) -> Music {
    let score = Arc::new(score);
    Music::from_generator(move || {
        let mut synthesizer = Synthesizer::new(Arc::clone(&score));
        move |frames: &mut [[f32; 2]]| synthesizer.render_frames(frames)
    })
}
