//! BMFont files.

use onedraw::{Atlas, BitmapFont, Filter, TextStyle};

use crate::aseprite::writer::{encode_dwords, encode_words};
use crate::common::{
    BLUE, CLEAR, GREEN, RED, SpriteRenderer, WHITE, create_zip, encode_png, format_warnings,
};
use crate::support::TestImage;

pub const TEXT: &str = r#"info face="My Font" size=-2 unicode="" spacing=-2,-2 outline=0
common lineHeight=2 base=2 pages=2 packed=0
page id=0 file="page 0.png"
page id=1 file="page 1.png"
chars count=4
char id=65 letter=""" x=0 y=0 width=1 height=1 xoffset=0 yoffset=1 xadvance=2 page=0 chnl=15
char id=233 letter=" " x=0 y=0 width=1 height=1 xoffset=1 yoffset=0 xadvance=2.0 page=1 chnl=15
char id=32 x=0 y=0 width=0 height=0 xoffset=0 yoffset=0 xadvance=1 page=0 chnl=15
char id=-1 x=1 y=0 width=1 height=1 xoffset=0 yoffset=0 xadvance=1 page=0 chnl=15
kernings count=1
kerning first=65 second=233 amount=-1
"#;

pub const XML: &str = r#"<?xml version="1.0"?>
<font>
  <info face="A &amp; B" size="2"/> <common lineHeight="2" base="2"/>
  <pages><page id="1" file="page&#32;1.png"/><page id="0" file="C:\art\page 0.png"/></pages>
  <chars>
    <char id="65" letter="&" x="0" y="0" width="1" height="1" xoffset="0" yoffset="1" xadvance="2"/>
    <char id="233" x="0" y="0" width="1" height="1" xoffset="1" yoffset="0" xadvance="2" page="1"/>
    <char id="32" x="0" y="0" width="0" height="0" xoffset="0" yoffset="0" xadvance="1"></char>
    <char id="-1" x="1" y="0" width="1" height="1" xoffset="0" yoffset="0" xadvance="1"/>
  </chars>
  <kernings count="1"><kerning first="65" second="233" amount="-1"/></kernings>
</font>"#;

pub fn encode_binary() -> Vec<u8> {
    let encode_glyph = |id, fields: [i32; 7], page| {
        [encode_dwords(&[id]), encode_words(&fields), vec![page, 15]].concat()
    };
    let glyphs = [
        encode_glyph(65, [0, 0, 1, 1, 0, 1, 2], 0),
        encode_glyph(233, [0, 0, 1, 1, 1, 0, 2], 1),
        encode_glyph(32, [0, 0, 0, 0, 0, 0, 1], 0),
        encode_glyph(u32::MAX, [1, 0, 1, 1, 0, 0, 1], 0),
    ];
    let blocks = [
        [&encode_words(&[-2, 0, 100, 0, 0, 0, 0])[..], b"My Font\0"].concat(),
        [encode_words(&[2, 2, 2, 1, 2]), vec![0; 5]].concat(),
        b"page 0.png\0page 1.png\0".to_vec(),
        glyphs.concat(),
        [encode_dwords(&[65, 233]), encode_words(&[-1])].concat(),
    ];
    let blocks = (1..)
        .zip(blocks)
        .flat_map(|(kind, body)| [vec![kind], encode_dwords(&[body.len() as u32]), body].concat());
    b"BMF\x03".iter().copied().chain(blocks).collect()
}

pub fn encode_pages() -> [Vec<u8>; 2] {
    [vec![RED, GREEN], vec![BLUE, BLUE]]
        .map(|pixels| encode_png(&TestImage { size: [2, 1], pixels }))
}

fn render_text(
    font: &[u8],
    [first, second]: &[Vec<u8>; 2],
    filter: Filter,
    text: &str,
) -> Vec<[u8; 4]> {
    let source = create_zip(&[("a.fnt", font), ("page 0.png", first), ("page 1.png", second)]);
    let mut renderer = SpriteRenderer::new();
    let font =
        BitmapFont::load_filtered(&mut renderer.atlas, source.asset("a.fnt"), filter).unwrap();
    let size = TextStyle::default().size(2.0).measure(&font, text).map(|side| side as u32);
    renderer.draw(size, |frame| frame.text(&font, text, [0.0; 2])).pixels
}

#[test]
fn every_syntax_gives_the_same_text_with_pages_kerning_and_a_fallback_glyph() {
    let expected = [[CLEAR, CLEAR, BLUE, CLEAR, GREEN], [RED, CLEAR, CLEAR, CLEAR, CLEAR]].concat();
    let from_windows = format!("\u{feff}{}", TEXT.replace('\n', "\r\n"));
    let old_mac = TEXT.replace('\n', "\r");
    let unspaced_text = [(" x=", "x="), (" y", "y"), (" size", "size"), (" xadvance", "xadvance")]
        .iter()
        .fold(TEXT.to_owned(), |text, (from, to)| text.replace(from, to));
    let unspaced_xml = XML.replace("\" x", "\"x");
    for font in [TEXT, &from_windows, &old_mac, &unspaced_text, XML, &unspaced_xml]
        .map(str::as_bytes)
        .into_iter()
        .chain([&*encode_binary()])
    {
        for filter in [Filter::Nearest, Filter::Linear] {
            assert_eq!(render_text(font, &encode_pages(), filter, "Aé ?"), expected);
        }
    }
}

#[test]
fn coverage_in_any_channel_becomes_white() {
    let (packed, encoded) = (("packed=0", "packed=1"), ("packed=0", "alphaChnl=2"));
    let outlined = ("outline=0", "outline=1");
    for (changes, pixel, expected) in [
        (&[][..], [90, 90, 90, 255], [90; 4]),
        (&[], [90; 4], [90; 4]),
        (&[], [0, 0, 0, 90], [0, 0, 0, 90]),
        (&[("packed=0", "alphaChnl=3")], [90, 90, 90, 0], [90; 4]),
        (&[packed, ("chnl=15", "chnl=1")], [10, 20, 30, 40], [30; 4]),
        (&[packed, ("chnl=15", "chnl=8")], [10, 20, 30, 40], [40; 4]),
        (&[encoded, outlined], [255, 255, 255, 50], [0, 0, 0, 100]),
        (&[encoded, outlined], WHITE, WHITE),
    ] {
        let font = changes.iter().fold(TEXT.to_owned(), |font, (from, to)| font.replace(from, to));
        let pages = [(); 2].map(|()| encode_png(&TestImage::filled([2, 1], pixel)));
        assert_eq!(
            render_text(font.as_bytes(), &pages, Filter::Nearest, "A")[2],
            expected,
            "{changes:?}"
        );
    }
}

#[test]
fn an_outline_in_the_page_survives_wrong_channel_attributes() {
    const BLACK: [u8; 4] = [0, 0, 0, 255];
    let pages = [(); 2]
        .map(|()| encode_png(&TestImage { size: [3, 1], pixels: vec![BLACK, WHITE, CLEAR] }));
    for (alpha_content, outline) in (0..=4).flat_map(|content| [(content, 0), (content, 1)]) {
        let font = TEXT
            .replace("packed=0", &format!("alphaChnl={alpha_content}"))
            .replace("outline=0", &format!("outline={outline}"));
        let pixels = render_text(font.as_bytes(), &pages, Filter::Nearest, "A?");
        assert_eq!([pixels[3], pixels[2]], [BLACK, WHITE], "{alpha_content} {outline}");
    }
}

#[test]
fn a_glyph_that_extends_past_its_page_is_clipped_with_a_warning() {
    let text = TEXT.replace("id=-1 x=1 y=0 width=1 height=1", "id=-1 x=1 y=0 width=1 height=2");
    assert_eq!(render_text(text.as_bytes(), &encode_pages(), Filter::Nearest, "?"), [GREEN, CLEAR]);

    let [first, second] = encode_pages();
    let source =
        create_zip(&[("a.fnt", text.as_bytes()), ("page 0.png", &first), ("page 1.png", &second)]);
    let (atlas, file) = (&mut Atlas::default(), source.asset("a.fnt"));
    let (_, warnings) = BitmapFont::load_with_warnings(atlas, file, Filter::Nearest).unwrap();
    assert_eq!(
        format_warnings(&warnings),
        ["art.zip/a.fnt: char -1: region 1x2 at 1,0 extends past the 2x1 image; clipped it"]
    );
}
