//! Bidirectional order, line breaking and fallback.

use onedraw::{Atlas, Batch, Error, FontStack, SharedFont, TextLayout, TextStyle, View};

use crate::fonts::*;

/// The first character of each glyph's cluster, from left to right, with `|` between lines.
fn read_lines(font: &dyn SharedFont, text: &str, wrap: f32) -> String {
    let layout = create_layout(font, text, TextStyle::default().wrap(wrap));
    let (mut lines, mut line_top) = (String::new(), 0.0);
    for glyph in layout.glyphs() {
        let top = layout.get_caret(glyph.text_index).y;
        lines.extend((std::mem::replace(&mut line_top, top) != top).then_some('|'));
        lines.extend(text[glyph.text_index..].chars().next());
    }
    lines
}

fn measure_width(font: &dyn SharedFont, text: &str) -> f32 {
    TextStyle::default().measure(font, text)[0]
}

#[test]
fn each_line_is_reordered_after_breaking() {
    let font = open_font(DEJAVU);
    for (text, expected) in [
        ("ab אבג cd", "abגבאcd"),
        ("אב 12 cd גד!", "!דגcd12בא"),
        ("ab\nאב.", "ab|.בא"),
        ("a\u{202e}bc\u{202c}d", "acbd"),
    ] {
        assert_eq!(read_lines(&font, text, 1e4), expected);
    }
    assert_eq!(read_lines(&font, "אב גד הו", measure_width(&font, "אב גד")), "דגבא|וה");
    // A bracket is mirrored, so the leftmost glyph is an opening one either way.
    assert_eq!(list_glyph_indices(&font, "(אב)")[0], list_glyph_indices(&font, "(")[0]);
}

#[test]
fn japanese_lines_do_not_start_with_closing_punctuation() {
    let (text, expected) = ("今日は。「明日」も", "今日|は。|「明|日」も");
    assert_eq!(read_lines(&open_font(CJK), text, 48.0), expected);
    assert_eq!(
        read_lines(&create_square_font(&mut Atlas::default(), text.chars()), text, 12.0),
        expected
    );
}

#[test]
fn thai_breaks_between_words() {
    let font = open_noto("Thai");
    assert_eq!(read_lines(&font, "ภาษาไทยภาษา", measure_width(&font, "ภาษาไท")), "ภาษา|ไทย|ภาษา");
}

#[test]
fn a_soft_hyphen_shows_only_at_a_break() {
    let bitmap = create_square_font(&mut Atlas::default(), "abcd-\u{ad}".chars());
    for font in [&open_font(DEJAVU) as &dyn SharedFont, &bitmap] {
        assert_eq!(list_glyph_indices(font, "ab\u{ad}cd"), list_glyph_indices(font, "abcd"));
        let width = measure_width(font, "ab-") + 0.5;
        let layout = create_layout(font, "ab\u{ad}cd", TextStyle::default().wrap(width));
        let actual: Vec<_> = layout.glyphs().map(|glyph| glyph.glyph_index).collect();
        assert_eq!((actual, layout.line_count()), (list_glyph_indices(font, "ab-cd"), 2));
        assert!(layout.size()[0] <= width);
    }
}

#[test]
fn each_cluster_uses_the_first_font_that_has_all_of_it() {
    let [latin, hindi, emoji] = [open_font(DEJAVU), open_noto("Devanagari"), open_font(EMOJI)];
    let stack = FontStack::new(&latin).with_fallback(&FontStack::new(&hindi).with_fallback(&emoji));
    for (text, font) in [
        ("a1#", &latin),
        ("हिन्दी", &hindi),
        ("👨‍👩‍👧👍🏽🇯🇵1\u{fe0f}\u{20e3}", &emoji),
        // DejaVu has these too, so their presentation decides.
        ("😀❤\u{fe0f}", &emoji),
        ("❤😀\u{fe0e}", &latin),
    ] {
        assert_eq!(list_glyph_indices(&stack, text), list_glyph_indices(font, text), "{text}");
    }
    assert_eq!(list_glyph_indices(&stack, "👨‍👩‍👧").len(), 1);

    let mixed =
        FontStack::new(&create_square_font(&mut Atlas::default(), 'a'..='z')).with_fallback(&latin);
    let is_outline =
        list_glyph_indices(&mixed, "ae\u{301}b").into_iter().map(|index| index.is_some());
    assert_eq!(Vec::from_iter(is_outline), [false, true, false]);
    assert_eq!(measure_width(&mixed, "aé"), 4.0 + measure_width(&latin, "é") / 4.0);
}

#[test]
fn long_texts_and_deep_clusters_lose_no_glyph() {
    let font = open_font(DEJAVU);
    for (text, glyph_count) in [
        ("ab אב ".repeat(5000), 20_000),
        ("x".repeat(20_000), 20_000),
        (format!("x{}", "\u{301}".repeat(5000)), 5001),
    ] {
        assert_eq!(
            create_layout(&font, &text, TextStyle::default().wrap(100.0)).glyphs().count(),
            glyph_count
        );
    }
}

#[test]
fn a_text_above_the_limit_is_refused() {
    let (font, text) = (open_font(DEJAVU), "\0".repeat((64 << 20) + 1));
    assert!(matches!(TextLayout::new(&font, [&*text], [0.0; 2]), Err(Error::TextTooLong { .. })));
    let (mut atlas, mut batch) = (Atlas::default(), Batch::default());
    let mut frame = batch.begin(&mut atlas, View::new([64, 64]));
    frame.text(&font, &text, [0.0; 2]);
    assert!(matches!(frame.first_rejection(), Some(Error::TextTooLong { .. })));
}
