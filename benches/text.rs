//! Times text, with no GL: `cargo bench --bench text`. The counters are in glyphs or bytes.

use std::fmt::Write;

use divan::{Bencher, black_box};
use onedraw::{
    Atlas, Batch, BitmapFont, Color, Frame, Grid, Pixels, TextLayout, TextStyle, TrueTypeFont, View,
};

/// `scripts/test` installs these.
const LATIN: &str = "/usr/share/fonts/truetype/noto/NotoSans-Regular.ttf";
const CJK: &str = "/usr/share/fonts/truetype/wqy/wqy-microhei.ttc";
const ARABIC: &str = "/usr/share/fonts/truetype/noto/NotoSansArabic-Regular.ttf";
const SCRIPTS: [&str; 3] = ["latin", "cjk", "arabic"];
const LINE_COUNT: usize = 30;

fn main() {
    divan::main();
}

/// A font, and `LINE_COUNT` different lines of about 50 characters.
fn create_sample(script: &str) -> (TrueTypeFont, Vec<String>) {
    let create_line = |index: usize| match script {
        "latin" => format!("{index} Every frame, however busy, is only one call to draw."),
        "arabic" => format!("كل إطار مهما كان مزدحما هو استدعاء واحد فقط للرسم {index}"),
        _ => ('\u{4e00}'..).skip(50 * index).take(50).collect(),
    };
    let path = [LATIN, CJK, ARABIC][SCRIPTS.iter().position(|&name| name == script).unwrap()];
    let font = TrueTypeFont::new(std::fs::read(path).expect(path)).unwrap();
    (font, (0..LINE_COUNT).map(create_line).collect())
}

/// Times the recording of one frame, after warm-up, and counts its quads.
fn bench_frames(bencher: Bencher, mut atlas: Atlas, mut draw: impl FnMut(&mut Frame<'_>, usize)) {
    let (mut batch, mut frame_number) = (Batch::default(), 0);
    let mut record = || {
        let mut frame = batch.begin(&mut atlas, View::new([1280, 720]));
        frame_number += 1;
        draw(&mut frame, frame_number);
        assert_eq!(frame.first_rejection(), None);
        black_box(frame.len())
    };
    let glyph_count = (0..12).map(|_| record()).last().unwrap();
    bencher.counter(glyph_count).bench_local(record);
}

fn create_line_style(line_index: usize) -> TextStyle {
    TextStyle::at([4.0, 23.0 * line_index as f32])
}

#[divan::bench(args = SCRIPTS, max_time = 1)]
fn unchanged(bencher: Bencher, script: &str) {
    let (font, lines) = create_sample(script);
    bench_frames(bencher, Atlas::default(), |frame, _| {
        lines
            .iter()
            .enumerate()
            .for_each(|(index, line)| frame.text(&font, line, create_line_style(index)));
    });
}

#[divan::bench(max_time = 1)]
fn outlined_with_shadow(bencher: Bencher) {
    let (font, lines) = create_sample("latin");
    bench_frames(bencher, Atlas::default(), |frame, _| {
        for (index, line) in lines.iter().enumerate() {
            frame.text(
                &font,
                line,
                create_line_style(index).outline(2.0, Color::BLACK).shadow([2.0; 2], Color::BLACK),
            );
        }
    });
}

#[divan::bench(args = SCRIPTS, max_time = 1)]
fn retained(bencher: Bencher, script: &str) {
    let (font, lines) = create_sample(script);
    let layout = TextLayout::new(&font, [&*lines.join("\n")], [0.0; 2]).unwrap();
    bench_frames(bencher, Atlas::default(), |frame, _| frame.text_layout(&layout, [0.0; 2]));
}

/// Every line is new in every frame.
#[divan::bench(args = SCRIPTS, max_time = 1)]
fn changing(bencher: Bencher, script: &str) {
    let ((font, lines), mut text) = (create_sample(script), String::new());
    bench_frames(bencher, Atlas::default(), |frame, frame_number| {
        for (index, line) in lines.iter().enumerate() {
            text.clone_from(line);
            write!(text, " {frame_number}").unwrap();
            frame.text(&font, &text, create_line_style(index));
        }
    });
}

/// The size moves between 12 and 24 pixels. Read the mean, which includes rasterisation.
#[divan::bench(args = SCRIPTS, sample_count = 480, sample_size = 1)]
fn zooming(bencher: Bencher, script: &str) {
    let (font, lines) = create_sample(script);
    bench_frames(bencher, Atlas::default(), |frame, frame_number| {
        let size = 12.0 + (frame_number % 240).abs_diff(120) as f32 / 10.0;
        lines
            .iter()
            .enumerate()
            .for_each(|(index, line)| frame.text(&font, line, create_line_style(index).size(size)));
    });
}

#[divan::bench(max_time = 1)]
fn bitmap_labels(bencher: Bencher) {
    let (mut atlas, rgba) = (Atlas::default(), [200; 128 * 48 * 4]);
    let font = BitmapFont::from_sheet(
        &mut atlas,
        Pixels::new(128, 48, &rgba).unwrap(),
        Grid::cell_size(8, 8),
        ' '..='~',
    );
    let (font, labels) =
        (font.unwrap(), Vec::from_iter((0..1000).map(|index| &"LABEL123"[..4 + index % 5])));
    bench_frames(bencher, atlas, |frame, _| {
        labels
            .iter()
            .zip(0_u16..)
            .for_each(|(label, index)| frame.text(&font, label, [index, index / 2].map(f32::from)));
    });
}

/// The time per byte should not depend on the length.
#[divan::bench_group(sample_count = 3)]
mod layout {
    use super::*;

    const LENGTHS: [usize; 2] = [10_000, 1_000_000];

    fn bench_layout(bencher: Bencher, path: &str, text: &str) {
        let font = TrueTypeFont::new(std::fs::read(path).expect(path)).unwrap();
        let style = TextStyle::default().wrap(600.0);
        bencher.counter(text.len()).bench_local(|| TextLayout::new(&font, [text], style).unwrap());
    }

    #[divan::bench(args = LENGTHS)]
    fn latin(bencher: Bencher, length: usize) {
        bench_layout(bencher, LATIN, &"The office. ".repeat(length / 12));
    }

    #[divan::bench(args = LENGTHS)]
    fn bidirectional(bencher: Bencher, length: usize) {
        bench_layout(bencher, ARABIC, &"سلام (12) ".repeat(length / 14));
    }

    #[divan::bench(args = LENGTHS)]
    fn stacked_marks(bencher: Bencher, length: usize) {
        bench_layout(bencher, LATIN, &format!("x{}", "\u{301}\u{323}".repeat(length / 4)));
    }
}
