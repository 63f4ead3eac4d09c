use super::arrangement::collect_events;
use super::parser::Document;
use super::parser::InstrumentLibrary;
use super::pattern::Symbol;
use super::{ParseError, Score, parse_instruments, parse_score};
use crate::assets::open_source;
use crate::music::INSTRUMENTS_FILE;
use crate::music::tests::list_tunes;

/// Lines 1 to 3. A beat lasts 1000 ms.
const HEADER: &str = "tempo 60\ntrack a plain\ntrack b plain octave=-1 harmonize=1\n";

fn parse_body(body: &str) -> Result<Score, ParseError> {
    parse_score(&format!("{HEADER}{body}"), &parse_instruments("plain gate=1").unwrap())
}

/// The start, the duration and the pitch of each note.
fn list_notes(body: &str) -> Vec<(u32, u32, i16)> {
    let score = parse_body(body).unwrap();
    score.notes.iter().map(|note| (note.start_ms, note.duration_ms, note.pitch)).collect()
}

fn list_pitches(body: &str) -> Vec<i16> {
    list_notes(body).into_iter().map(|(_, _, pitch)| pitch).collect()
}

fn read_built_in(path: &str) -> String {
    open_source(None).unwrap().asset(path).text().unwrap()
}

fn read_built_in_library() -> InstrumentLibrary {
    parse_instruments(&read_built_in(INSTRUMENTS_FILE)).unwrap()
}

#[test]
fn symbols_divide_their_beat_and_ties_cross_bars() {
    let notes = list_notes("section s\nchords C | %\na C4 D#4--Eb5 . .Bb3 | - . . .\norder s");
    assert_eq!(notes, [(0, 1000, 60), (1000, 750, 63), (1750, 250, 75), (3500, 1500, 58)]);
}

#[test]
fn swing_delays_eighth_notes_but_not_triplets() {
    let notes = list_notes("swing 0.6\nbeats 2\nsection s\nchords C\na xx xxx\norder s");
    assert_eq!(Vec::from_iter(notes.iter().map(|note| note.0)), [0, 600, 1000, 1333, 1667]);
}

#[test]
fn chord_tones_follow_the_chord() {
    let pitches = list_pitches("section s\nchords Dm G7 C/E Am\na 1358 75, 13' *\norder s");
    assert_eq!(pitches, [62, 65, 69, 74, 77, 62, 64, 79, 60, 64, 69]);
    let tied = list_notes("section s\nchords C F\na 1 - - -\norder s");
    assert_eq!(tied, [(0, 2000, 60), (2000, 2000, 65)]);
}

#[test]
fn sections_inherit_refer_and_transpose() {
    let body = "beats 1\nsection s\nchords C | %\na E5\na G5\nb x\n\
        section t from s\na @s:1 | C5\nmute b\n\
        section u\nchords @s\nb @s.a\n\
        order s+2 t\norder u-1";
    assert_eq!(list_pitches(body), [78, 60, 81, 60, 76, 72, 59, 63]);
    assert_eq!(parse_body(body).unwrap().duration_ms, 6000);
}

#[test]
fn an_error_names_its_line() {
    let long_part = format!("section s\nchords C{}", " | %".repeat(64));
    let long_order = format!("section s\nchords C\norder{}", " s".repeat(65));
    let dense_part = format!(
        "section s\nchords C{}\na{}\norder{}",
        " | %".repeat(63),
        " ********".repeat(4),
        " s".repeat(11)
    );
    let many_tracks = String::from_iter((0..23).map(|index| format!("track t{index} plain\n")));
    for (body, line_number, expected) in [
        ("tempo NaN", 4, "tempo must be a number from 30 to 400"),
        ("volume 3", 4, "unknown statement \"volume\""),
        ("track c tuba", 4, "unknown instrument \"tuba\""),
        ("track a plain", 4, "already defined"),
        ("track c plain attack=0", 4, "attack must be a number from 0.001"),
        ("track c plain colour=1", 4, "unknown instrument parameter"),
        ("track c plain pitch=H2", 4, "pitch must be a note"),
        ("section s\nsection s", 5, "already defined"),
        ("section s from t", 4, "unknown section \"t\""),
        ("section s\nchords C D E", 5, "has 3 chords, expected a divisor of 4"),
        ("section s\nchords C |", 5, "has 0 chords"),
        ("section s\nchords Cx", 5, "unknown chord \"Cx\""),
        ("section s\na x x x", 5, "has 3 beats, expected 4"),
        ("section s\na x x x C", 5, "invalid note at \"C\""),
        ("section s\na x x x é", 5, "invalid note"),
        ("section s\na x x x xxxxxxxxx", 5, "more than 8 symbols"),
        ("section s\nc x x x x", 5, "unknown track \"c\""),
        ("section s\na %", 5, "no previous bar"),
        ("section s\na @s.b", 5, "no part for track \"b\""),
        ("section s\nchords C\nchords @s:2", 6, "from 1 to 1"),
        ("section s\norder s", 5, "has no chords"),
        ("section s\nchords C\na x x x x | %\norder s", 7, "on line 6 has 2 bars"),
        ("section s\nchords C\norder s+13", 6, "from -12 to 12"),
        ("section s\nchords C\norder s\nsection t", 7, "only order lines"),
        ("section s\nchords C", 5, "no order line"),
        (&long_part, 5, "more than 64 bars"),
        (&long_order, 6, "more than 64 entries"),
        (&dense_part, 7, "more than 65536 notes"),
        (&many_tracks, 26, "more than 24 tracks"),
        (&"\n".repeat(2000), 2001, "more than 2000 lines"),
    ] {
        let error = parse_body(body).unwrap_err();
        assert!(error.line_number == line_number && error.message.contains(expected), "{error:?}");
    }
}

#[test]
fn a_mutated_score_is_rejected_or_has_ordered_notes() {
    let (library, mut rng) = (read_built_in_library(), fastrand::Rng::with_seed(1));
    let original = Vec::from_iter(read_built_in("platformer/gloom.score").chars());
    let mut accepted_count = 0;
    for _ in 0..1000 {
        let mut characters = original.clone();
        characters[rng.usize(..original.len())] = rng.choice(original.iter().copied()).unwrap();
        if let Ok(score) = parse_score(&String::from_iter(characters), &library) {
            assert!(score.notes.is_sorted_by_key(|note| note.start_ms));
            assert!(score.notes.iter().all(|note| note.start_ms < score.duration_ms));
            accepted_count += 1;
        }
    }
    assert!((50..950).contains(&accepted_count), "{accepted_count}");
}

/// A strong beat is the first of a bar, or any at which the chord changes.
#[test]
fn built_in_melodies_fit_their_chords() {
    let library = read_built_in_library();
    for name in list_tunes() {
        let text = read_built_in(&format!("{name}.score"));
        let document = Document::parse(&text, &library).unwrap();
        let (mut strong_count, mut chord_tone_count) = (0, 0);
        for (section_name, section) in &document.sections {
            let beats_per_bar = section.chords.bars[0].len();
            let chords = section.chords.bars.concat();
            let events =
                section.parts.values().flat_map(|part| collect_events(part, &section.chords));
            for event in events {
                let Symbol::Pitch(pitch) = event.symbol else { continue };
                // A tied note is checked against each chord under it.
                for beat in event.start.ceil() as usize..event.end.ceil() as usize {
                    let chord = chords[beat];
                    if !beat.is_multiple_of(beats_per_bar) && chord == chords[beat - 1] {
                        continue;
                    }
                    strong_count += 1;
                    chord_tone_count += usize::from(chord.contains(pitch));
                    assert!(
                        chord.contains(pitch) || !chord.contains(pitch - 1),
                        "{name}, {section_name}, beat {beat}: {pitch} is a minor ninth above {chord:?}"
                    );
                }
            }
        }
        println!("{name}: {chord_tone_count} of {strong_count} strong beats have a chord tone");
        assert!(strong_count > 30 && chord_tone_count * 100 >= strong_count * 85, "{name}");
    }
}
