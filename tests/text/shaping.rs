//! Glyph indices and positions, compared with HarfBuzz's `hb-shape`.

use std::io::Write;
use std::process::Command;

use fastrand::Rng;
use onedraw::{Error, Font, Span, TextLayout, TextStyle, TrueTypeFont};

use crate::fonts::*;

/// Asserts that each of `lines` has the glyphs of `hb-shape`, within `tolerance` design units.
#[track_caller]
fn assert_matches_harfbuzz(
    path: &str,
    font: TrueTypeFont,
    options: &[&str],
    lines: &[String],
    tolerance: f32,
) {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    // The first line gives the glyph index of a space, which layouts omit.
    writeln!(file, " \n{}", lines.join("\n")).unwrap();
    let mut command = Command::new("hb-shape");
    command.args(["--no-glyph-names", "--output-format=json", path]).args(options);
    let output = command.arg("--text-file").arg(file.path()).output().expect("hb-shape");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let results = serde_json::Deserializer::from_slice(&output.stdout).into_iter();
    let results: Vec<Vec<serde_json::Value>> = results.map(Result::unwrap).collect();
    assert_eq!(results.len(), lines.len() + 1);

    let bytes = std::fs::read(path).unwrap();
    let head_record = bytes.windows(4).position(|tag| tag == b"head").unwrap();
    let head = u32::from_be_bytes(bytes[head_record + 8..][..4].try_into().unwrap()) as usize;
    let font = font.with_size(u16::from_be_bytes([bytes[head + 18], bytes[head + 19]]).into());
    for (line, glyphs) in lines.iter().zip(&results[1..]) {
        let (mut pen, mut expected) = (0.0, Vec::new());
        for glyph in glyphs {
            let [index, dx, dy, advance] =
                ["g", "dx", "dy", "ax"].map(|key| glyph[key].as_f64().unwrap() as f32);
            if glyph["g"] != results[0][0]["g"] {
                expected.push((Some(index as u32), [pen + dx, font.metrics().ascent - dy]));
            }
            pen += advance;
        }
        let layout = create_layout(&font, line, TextStyle::default());
        let actual: Vec<_> =
            layout.glyphs().map(|glyph| (glyph.glyph_index, glyph.position)).collect();
        let is_close = |a: f32, b: f32| (a - b).abs() <= tolerance;
        let is_same = actual.len() == expected.len()
            && is_close(layout.size()[0], pen)
            && actual
                .iter()
                .zip(&expected)
                .all(|((a, p), (b, q))| a == b && is_close(p[0], q[0]) && is_close(p[1], q[1]));
        assert!(is_same, "{line:?} in {path}:\n{actual:?}, expected\n{expected:?}");
    }
}

#[test]
fn eleven_scripts_match_harfbuzz() {
    for (script, text) in [
        ("", "AVATAR office Tiếng Việt A\u{30a}\u{301} q\u{323}\u{307} soft\u{ad}hyphen"),
        ("", "Съешь же ещё этих мягких булок"),
        ("", "Ξεσκεπάζω την ψυχοφθόρα βδελυγμία"),
        ("Arabic", "السَّلَامُ عَلَيْكُمْ ورحمة الله لا"),
        ("Hebrew", "בְּרֵאשִׁית בָּרָא אֱלֹהִים"),
        ("Devanagari", "नमस्ते क्षत्रिय हिन्दी धर्म किताब"),
        ("Bengali", "বাংলা স্বাগতম কৌতুক ক্ষমা"),
        ("Tamil", "வணக்கம் தமிழ் கொண்டு"),
        ("Thai", "สวัสดี น้ำ ที่ปู่ กตัญญู"),
        ("Khmer", "សួស្តី ភាសាខ្មែរ"),
        ("Myanmar", "မင်္ဂလာပါ မြန်မာ"),
    ] {
        assert_matches_harfbuzz(
            &get_noto_path(script),
            open_noto(script),
            &[],
            &[text.into()],
            0.01,
        );
    }
}

/// Most of these strings take the fast path, which shapes only pairs.
#[test]
fn random_simple_text_matches_harfbuzz() {
    let mut rng = Rng::with_seed(1);
    let urw = "/usr/share/fonts/opentype/urw-base35/P052-Italic.otf";
    for (path, alphabets) in [
        (&*get_noto_path(""), &["AVTWYLPafijlortvy .,-'é", "0123456789 .,:/-", "ГТАУдлот .,"][..]),
        (DEJAVU, &["AVTWYLPafijlortvy .,-'é", "0123456789 .,:/-"]),
        (INTER, &["AVTx->=:()0123 "]),
        (urw, &["AVTWYLPafijlortvy .,-"]),
        (CJK, &["日本語のテキスト漢字、。「」", "AVTWYo .,"]),
    ] {
        for alphabet in alphabets {
            let alphabet: Vec<char> = alphabet.chars().collect();
            let mut create_line =
                |length| (0..length).map(|_| alphabet[rng.usize(..alphabet.len())]).collect();
            let lines: Vec<String> = (0..200).map(|index| create_line(1 + index % 9)).collect();
            assert_matches_harfbuzz(path, open_font(path), &[], &lines, 0.01);
        }
    }
}

#[test]
fn variations_features_languages_and_collections_match_harfbuzz() {
    let lines = ["Waffle 1171".to_owned(), "бгдпт".to_owned()];
    let inter = open_font(INTER);
    let noto = get_noto_path("");
    for (path, font, option) in [
        (
            INTER,
            inter.clone().with_weight(200.0).unwrap().with_weight(800.0),
            "--variations=wght=800",
        ),
        (INTER, inter.clone().with_feature("tnum", 1), "--features=tnum"),
        (&noto, open_noto("").with_feature("liga", 0), "--features=-liga"),
        (&noto, open_noto("").with_language("sr"), "--language=sr"),
        (CJK, Ok(TrueTypeFont::open_collection(CJK, 1).unwrap()), "--face-index=1"),
    ] {
        // Versions of HarfBuzz round interpolated advances differently.
        let tolerance = if option.contains("wght") { 4.0 } else { 0.01 };
        assert_matches_harfbuzz(path, font.unwrap(), &[option], &lines, tolerance);
    }
    let [light, bold] = [200.0, 800.0].map(|weight| {
        let coverage = inter.clone().with_weight(weight).unwrap().rasterize('l', 4.0).unwrap();
        coverage.alpha.into_iter().map(u32::from).sum::<u32>()
    });
    assert!(bold > 2 * light, "{bold} against {light}");
}

#[test]
fn an_invalid_setting_or_index_is_an_error() {
    let error = open_font(DEJAVU).with_weight(700.0).unwrap_err();
    assert!(error.to_string().contains("no variation axis \"wght\""), "{error}");
    assert!(matches!(open_font(INTER).with_weight(f32::NAN), Err(Error::NotFinite { .. })));
    assert!(matches!(
        open_font(INTER).with_feature("tabular", 1),
        Err(Error::BadFontSetting { .. })
    ));
    assert_eq!(TrueTypeFont::count_fonts(&std::fs::read(CJK).unwrap()), 2);
    let error = TrueTypeFont::open_collection(CJK, 2).unwrap_err().to_string();
    assert!(
        error.contains("wqy-microhei.ttc") && error.contains("index 2 is out of range"),
        "{error}"
    );
}

#[test]
fn a_change_of_colour_keeps_kerning_and_joining() {
    for (script, first, second) in [("", "A", "V"), ("Arabic", "سل", "ام")] {
        let font = open_noto(script);
        let spans = [Span::new(first), Span::new(second).color(onedraw::Color::BLACK)];
        let actual = TextLayout::new(&font, spans, TextStyle::default()).unwrap();
        let expected = create_layout(&font, &[first, second].concat(), TextStyle::default());
        assert_eq!(Vec::from_iter(actual.glyphs()), Vec::from_iter(expected.glyphs()));
    }
}
