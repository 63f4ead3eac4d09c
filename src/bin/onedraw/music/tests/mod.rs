//! Loading of tunes, and measurements of the built-in ones.

mod loudness;

use std::fs;
use std::path::Path;
use std::sync::Arc;

use onedraw::engine::{Assets, Audio};

use self::loudness::measure_loudness;
use super::score::{Note, Score};
use super::synthesizer::Synthesizer;
use super::{load_tune, open_score};
use crate::assets::open_source;

const FRAMES_PER_MS: usize = Audio::SAMPLE_RATE as usize / 1000;
/// In LUFS. The sound effects are from -31 to -14.
const TARGET_LOUDNESS: f64 = -21.0;
const MAX_PEAK: f32 = 0.7;
const ASSETS_DIRECTORY: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/assets");

/// The names of the built-in tunes.
pub(super) fn list_tunes() -> Vec<String> {
    let mut names = Vec::new();
    for directory in ["arcade", "invaders", "platformer"] {
        for entry in fs::read_dir(Path::new(ASSETS_DIRECTORY).join(directory)).unwrap() {
            let file_name = entry.unwrap().file_name().into_string().unwrap();
            names
                .extend(file_name.strip_suffix(".score").map(|stem| format!("{directory}/{stem}")));
        }
    }
    names.sort();
    assert!(names.len() >= 20, "{names:?}");
    names
}

fn open_built_in_scores() -> impl Iterator<Item = (String, Score)> {
    let source = open_source(None).unwrap();
    list_tunes().into_iter().map(move |name| {
        let score = open_score(&source.asset(&format!("{name}.score"))).unwrap();
        (name, score)
    })
}

/// Renders the first `duration_ms` of `score`.
pub(super) fn render_score(score: Score, duration_ms: u32) -> Vec<[f32; 2]> {
    let mut frames = vec![[0.0; 2]; duration_ms as usize * FRAMES_PER_MS];
    Synthesizer::new(Arc::new(score)).render_frames(&mut frames);
    frames
}

/// Keeps the first `kept_ms` of every `period_ms` of `score`, and joins those excerpts. Notes are
/// clipped to each excerpt that they overlap.
fn condense_score(score: Score, kept_ms: u32, period_ms: u32) -> Score {
    let (excerpt_count, mut notes) = (score.duration_ms.div_ceil(period_ms), Vec::new());
    for index in 0..excerpt_count {
        let first_ms = index * period_ms;
        notes.extend(score.notes.iter().filter_map(|&note| {
            let start_ms = note.start_ms.max(first_ms);
            let end_ms = (note.start_ms + note.duration_ms).min(first_ms + kept_ms);
            (start_ms < end_ms).then(|| Note {
                start_ms: start_ms - first_ms + index * kept_ms,
                duration_ms: end_ms - start_ms,
                ..note
            })
        }));
    }
    Score { notes, duration_ms: excerpt_count * kept_ms, ..score }
}

fn assert_levels(name: &str, frames: &[[f32; 2]], loudness_tolerance: f64) {
    let (samples, loudness) = (frames.as_flattened(), measure_loudness(frames));
    let peak = samples.iter().fold(0.0_f32, |peak, sample| peak.max(sample.abs()));
    let offset = samples.iter().copied().map(f64::from).sum::<f64>() / samples.len() as f64;
    let report = format!("{name}: {loudness:.1} LUFS, peak {peak:.2}, DC offset {offset:.0e}");
    println!("{report}");
    assert!((loudness - TARGET_LOUDNESS).abs() < loudness_tolerance, "{report}");
    assert!(peak < MAX_PEAK && offset.abs() < 1e-4, "{report}");
}

/// Mixes the first half second of the tune `name`, with `files` as `--assets`.
fn mix_with_overrides(name: &str, files: &[(&str, &[u8])]) -> Result<Vec<[f32; 2]>, String> {
    let directory = tempfile::tempdir().unwrap();
    for (path, bytes) in files {
        let path = directory.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    let overrides = (!files.is_empty()).then(|| directory.path());
    let mut assets = Assets::new(open_source(overrides).unwrap());
    let (mut audio, mut frames) = (Audio::default(), vec![[0.0; 2]; 500 * FRAMES_PER_MS]);
    audio.play_music(&load_tune(&mut assets, name).map_err(|error| error.to_string())?);
    audio.mix(&mut frames);
    Ok(frames)
}

#[test]
fn each_tune_lasts_90_seconds() {
    for (name, score) in open_built_in_scores() {
        assert!(score.duration_ms >= 90_000, "{name}: {} ms", score.duration_ms);
    }
}

#[test]
fn excerpts_of_each_tune_have_the_target_loudness() {
    for (name, score) in open_built_in_scores() {
        let excerpts = condense_score(score, 2000, 17_000);
        let duration_ms = excerpts.duration_ms;
        assert_levels(&name, &render_score(excerpts, duration_ms), 1.0);
    }
}

#[test]
#[ignore = "renders 35 minutes of audio"]
fn each_whole_tune_has_the_target_loudness() {
    for (name, score) in open_built_in_scores() {
        let duration_ms = score.duration_ms;
        assert_levels(&name, &render_score(score, duration_ms), 0.3);
    }
}

#[test]
fn a_loaded_tune_is_cached_and_mixes_without_allocating() {
    let (mut assets, mut audio) = (Assets::new(open_source(None).unwrap()), Audio::default());
    let music = load_tune(&mut assets, "invaders/boss").unwrap();
    assert_eq!(load_tune(&mut assets, "invaders/boss").unwrap(), music);
    audio.play_music(&music);
    let mut frames = vec![[0.0; 2]; 8000 * FRAMES_PER_MS];
    assert_eq!(allocation_counter::measure(|| audio.mix(&mut frames)).count_total, 0);
    assert!(measure_loudness(&frames) > TARGET_LOUDNESS - 6.0);
}

#[test]
fn a_recording_overrides_a_score() {
    let recording = fs::read(Path::new(ASSETS_DIRECTORY).join("arcade/won.ogg")).unwrap();
    let expected = mix_with_overrides("arcade/won", &[]).unwrap();
    for name in ["arcade/theme", "invaders/sector-3", "platformer/meadow"] {
        assert!(mix_with_overrides(name, &[]).unwrap() != expected, "{name}");
        let frames = mix_with_overrides(name, &[(&format!("{name}.ogg"), &recording)]);
        assert!(frames.unwrap() == expected, "{name}");
    }
}

#[test]
fn an_invalid_file_is_reported_with_its_name_and_line() {
    for (path, text, expected) in [
        ("arcade/theme.score", "tempo 90\ntempo fast", "theme.score: line 2: tempo must be"),
        (
            "arcade/instruments.txt",
            "\n\nflute wave",
            "instruments.txt: line 3: expected NAME=VALUE",
        ),
        ("arcade/theme.ogg", "text", "theme.ogg: "),
    ] {
        let message = mix_with_overrides("arcade/theme", &[(path, text.as_bytes())]).unwrap_err();
        assert!(message.contains(expected), "{message}");
    }
}
