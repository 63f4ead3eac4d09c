//! Hit-testing, carets and selections.

use fastrand::Rng;
use onedraw::{Align, Atlas, FontStack, Rect, Span, TextLayout, TextStyle};

use crate::fonts::*;

fn list_carets(layout: &TextLayout) -> Vec<usize> {
    let find_next =
        |&index: &usize| (index < layout.text().len()).then(|| layout.find_next_caret(index));
    std::iter::successors(Some(0), find_next).collect()
}

#[test]
fn carets_follow_wrapping_newlines_and_spans() {
    let font = create_square_font(&mut Atlas::default(), 'a'..='z');
    let layout = TextLayout::new(
        &font,
        [Span::new("ab "), Span::new("cd\n\n")],
        TextStyle::at([10.0, 20.0]).wrap(12.0),
    );
    let layout = layout.unwrap();
    let carets = [0, 2, 3, 5, 6, 7, 99].map(|index| layout.get_caret(index).position());
    assert_eq!(
        carets,
        [
            [10.0, 20.0],
            [18.0, 20.0],
            [10.0, 24.0],
            [18.0, 24.0],
            [10.0, 28.0],
            [10.0, 32.0],
            [10.0, 32.0]
        ]
    );
    let points = [[-5.0, -5.0], [13.0, 21.0], [99.0, 21.0], [99.0, 25.0], [99.0, 99.0]];
    assert_eq!(points.map(|point| layout.hit_test(point)), [0, 1, 2, 5, 7]);
    assert_eq!(
        [[11.0, 21.0], [15.0, 25.0], [19.0, 25.0]].map(|point| layout.find_span(point)),
        [Some(0), Some(1), None]
    );
    assert_eq!(
        Vec::from_iter(layout.get_selection(1..4)),
        [Rect::new(14.0, 20.0, 8.0, 4.0), Rect::new(10.0, 24.0, 4.0, 4.0)]
    );
}

#[test]
fn a_caret_enters_a_ligature_but_not_a_grapheme_cluster() {
    let layout = create_layout(&open_noto(""), "fiq\u{301}", TextStyle::default());
    assert_eq!((layout.glyphs().count(), list_carets(&layout)), (3, vec![0, 1, 2, 5]));
    assert_eq!(layout.get_caret(1).x, layout.get_caret(2).x / 2.0);
    assert_eq!(layout.get_caret(3), layout.get_caret(2));
}

#[test]
fn right_to_left_carets_move_left_and_hit_testing_inverts_them() {
    let layout = create_layout(&open_font(DEJAVU), "שלום עולם", TextStyle::default());
    let carets = list_carets(&layout);
    assert!(carets.is_sorted_by(|&a, &b| layout.get_caret(a).x > layout.get_caret(b).x));
    assert!(
        carets.iter().all(|&index| layout.hit_test(layout.get_caret(index).position()) == index)
    );
}

#[test]
fn random_text_has_consistent_carets_and_sizes() {
    let font = FontStack::new(&open_font(DEJAVU)).with_fallback(&open_noto("Devanagari"));
    let alphabet: Vec<char> =
        "afi -\t\n\r\u{ad}\u{301}\u{200d}\u{202e}\u{2067}\u{2029}אבلا1(कि्日😀".chars().collect();
    let mut rng = Rng::with_seed(1);
    for _ in 0..1000 {
        let mut create_text = |_| -> String {
            (0..rng.usize(..8)).map(|_| alphabet[rng.usize(..alphabet.len())]).collect()
        };
        let texts = [0, 1, 2].map(&mut create_text);
        let spans = texts
            .each_ref()
            .map(|text| Span::new(text).size(rng.choice([16.0, 16.0, 30.0]).unwrap()));
        let style = TextStyle::default().wrap(rng.f32() * 100.0).align(Align::Center);
        let layout = TextLayout::new(&font, spans, style).unwrap();
        assert_eq!(layout.size(), style.measure_spans(&font, &spans));
        let carets = list_carets(&layout);
        assert!(
            carets.windows(2).all(|pair| layout.find_previous_caret(pair[1]) == pair[0]),
            "{texts:?}"
        );
        assert!(
            carets.contains(&layout.hit_test([rng.f32() * 100.0, rng.f32() * 100.0])),
            "{texts:?}"
        );
    }
}
