//! Text in several scripts, with spans, an outline, a shadow, revealing and a selection.
//!
//! It uses Debian's fonts-noto-core, fonts-noto-color-emoji and fonts-wqy-microhei.

mod common;

use std::ops::ControlFlow;

use onedraw::engine::{App, Input, Moment};
use onedraw::{
    Align, Atlas, Batch, Color, Fit, FontStack, Frame, Span, TextLayout, TextStyle, TrueTypeFont,
    View,
};

use common::{Result, SIZE};

const FONT_DIRECTORY: &str = "/usr/share/fonts/truetype";
const FALLBACKS: [&str; 6] = [
    "noto/NotoSansArabic-Regular.ttf",
    "noto/NotoSansHebrew-Regular.ttf",
    "noto/NotoSansDevanagari-Regular.ttf",
    "noto/NotoSansThai-Regular.ttf",
    "noto/NotoColorEmoji.ttf",
    "wqy/wqy-microhei.ttc",
];
const GREETINGS: &str = "Tiếng Việt · Ελληνικά · Русский · שלום\nالسَّلَامُ عَلَيْكُمْ · नमस्ते दुनिया · สวัสดี\nこんにちは。 👋🏽 🎮 🇯🇵";
const GOLD: Color = Color::hex(0xffd866);

struct Dialogue {
    atlas: Atlas,
    batch: Batch,
    font: FontStack,
    speech: TextLayout,
    tick_count: usize,
}

impl App for Dialogue {
    fn update(&mut self, _: &Input) -> ControlFlow<()> {
        self.tick_count += 1;
        self.speech.set_reveal(4 * self.tick_count);
        ControlFlow::Continue(())
    }

    fn draw(&mut self, size: [u32; 2], _: Moment) -> Frame<'_> {
        let mut frame = self.batch.begin(&mut self.atlas, View::fitted(size, SIZE, Fit::Contain));
        frame.fill_view(Color::hex(0x3b5b8c));
        let centered = |y| TextStyle::at([240.0, y]).align(Align::Center);
        let title = centered(4.0)
            .size(44.0)
            .outline(3.0, Color::hex(0x120c26))
            .shadow([0.0, 4.0], Color::BLACK.faded(0.4));
        frame.spans(&self.font, &["Any ".into(), Span::new("language").color(GOLD)], title);
        frame.text(&self.font, GREETINGS, centered(80.0).size(22.0).line_spacing(1.15));

        frame.fill([16.0, 200.0, 448.0, 104.0], Color::hex(0x120c26));
        self.speech.get_selection(4..10).for_each(|rect| frame.fill(rect, Color::hex(0x5a4bd1)));
        frame.text_layout(&self.speech, [0.0; 2]);
        frame
    }
}

fn main() -> Result {
    let open = |name: &str| TrueTypeFont::open(format!("{FONT_DIRECTORY}/{name}"));
    let mut font = FontStack::new(&open("noto/NotoSans-Regular.ttf")?);
    for name in FALLBACKS {
        font = font.with_fallback(&open(name)?);
    }
    let serif = open("noto/NotoSerif-BoldItalic.ttf")?;
    let spans = [
        Span::new("The office door is locked. Find the "),
        Span::new("golden key").font(&serif).size(24.0).color(GOLD),
        Span::new(" 🔑 behind the sign that says מפתח 12, and come back before the tide turns."),
    ];
    let speech = TextLayout::new(
        &font,
        spans,
        TextStyle::at([28.0, 208.0]).size(18.0).wrap(424.0).reveal(0),
    )?;
    common::run(&mut Dialogue {
        atlas: Atlas::default(),
        batch: Batch::default(),
        font,
        speech,
        tick_count: 0,
    })
}
