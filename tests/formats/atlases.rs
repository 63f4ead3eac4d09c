//! libGDX, Spine and Starling atlases.

use onedraw::formats::{Asset, Kind, Sheet};
use onedraw::{Atlas, BitmapFont, Font};

use crate::common::*;
use crate::support::TestImage;

/// A 2x2 page: red, green above blue, white.
fn create_file(text: impl AsRef<[u8]>) -> Asset {
    let page = encode_png(&TestImage { size: [2, 2], pixels: vec![RED, GREEN, BLUE, WHITE] });
    let glow = encode_png(&TestImage { size: [1, 1], pixels: vec![[100, 50, 0, 100]] });
    let font = "common lineHeight=2 base=2\npage id=0 file=\"digits.png\"\nchar id=49 x=1 y=0 width=1 height=2 xoffset=0 yoffset=0 xadvance=1";
    let files = [
        ("ui.atlas", text.as_ref()),
        ("BM.png", &page),
        ("glow.png", &glow),
        ("digits.fnt", font.as_bytes()),
    ];
    create_zip(&files).asset("ui.atlas")
}

fn render_frames(text: &str) -> Vec<Vec<[u8; 4]>> {
    let (mut renderer, file) = (SpriteRenderer::new(), create_file(text));
    assert_eq!(Kind::of(&file).unwrap(), Kind::Sheet);
    let sheet = Sheet::load(&mut renderer.atlas, file).unwrap();
    sheet.frames().iter().map(|frame| renderer.render_sprite(frame.sprite).pixels).collect()
}

fn load_sheet(text: &str) -> Sheet {
    Sheet::load(&mut Atlas::default(), create_file(text)).unwrap()
}

#[test]
fn libgdx_rotations_are_counter_clockwise_also_when_clipped() {
    for (angle, expected, clipped) in [
        ("false", [RED, GREEN, BLUE, WHITE], [WHITE, CLEAR, CLEAR, CLEAR]),
        ("true", [BLUE, RED, WHITE, GREEN], [CLEAR, WHITE, CLEAR, CLEAR]),
        ("180", [WHITE, BLUE, GREEN, RED], [CLEAR, CLEAR, CLEAR, WHITE]),
        ("270", [GREEN, WHITE, RED, BLUE], [CLEAR, CLEAR, WHITE, CLEAR]),
    ] {
        let text =
            format!("BM.png\na\nbounds:0,0,2,2\nrotate:{angle}\nb\nbounds:1,1,2,2\nrotate:{angle}");
        assert_eq!(render_frames(&text), [expected, clipped], "{angle}");
    }
}

#[test]
fn both_libgdx_syntaxes_restore_whitespace_from_the_bottom_left() {
    let old = "\r\nBM.png\r\nsize: 2,2\r\na\r\n  rotate: true\r\n  xy: 0, 0\r\n  size: 1, 2\r\n  orig: 2, 3\r\n  offset: 1, 0\r\n  index: -1\r\n";
    let new = "\u{feff}C:\\art\\BM.png\n\tsize: 2, 2\n\na\n\tbounds: 0, 0, 1, 2\n\toffsets: 1, 0, 2, 3\n\trotate: 90";
    for text in [old, new] {
        assert_eq!(render_frames(text), [[CLEAR, CLEAR, CLEAR, RED, CLEAR, GREEN]]);
    }
}

#[test]
fn a_premultiplied_page_is_not_multiplied_again() {
    let text = "glow.png\na\nbounds:0,0,1,1\n\nglow.png\npma:true\nb\nbounds:0,0,1,1";
    assert_eq!(render_frames(text), [[[39, 20, 0, 100]], [[100, 50, 0, 100]]]);
}

#[test]
fn indexed_regions_are_an_animation_in_order_of_index() {
    let format_region = |(name, index)| format!("{name}\nbounds:0,0,1,1\nindex:{index}\n");
    let regions = [("run", 10), ("logo", 0), ("run", 2), ("sky", -1)].map(format_region).concat();
    let sheet = load_sheet(&format!("BM.png\nscale:2\n{regions}"));
    let names: Vec<_> = sheet.frames().iter().map(|frame| &*frame.name).collect();
    assert_eq!(names, ["run_10", "logo", "run_2", "sky"]);
    assert_eq!((&sheet.tag("run").unwrap().frames[..], sheet.scale()), (&[2, 0][..], 2.0));
    assert!(sheet.tag("sky").is_err());
}

#[test]
fn splits_are_nine_slices_with_padding() {
    let sheet = load_sheet("BM.png\npanel\nbounds:0,0,2,2\nsplit:1,0,0,1\npad:-1,5,6,7");
    let key = sheet.slice("panel").unwrap().keys[0];
    assert_eq!((key.borders, key.padding), (Some([1, 0, 0, 1]), Some([1, 6, 5, 7])));
    assert!(sheet.nine_slice("panel").is_ok());
}

const STARLING: &str = r#"<?xml version="1.0" encoding="UTF-16"?>
<TextureAtlas imagePath="BM.png">
 <SubTexture name="run 0010.png" x="0" y="0" width="2" height="1" rotated="true" pivotX="1" pivotY="1"
   frameX="-1" frameY="0" frameWidth="2" frameHeight="2"/>
 <SubTexture name="run 0002.png" x="0.0" y="1" width="2" height="1"/>
 <SubTexture name="empty" x="0" y="0" width="0" height="0"/>
</TextureAtlas>"#;

#[test]
fn starling_frames_are_unrotated_untrimmed_and_grouped_by_name() {
    assert_eq!(
        render_frames(STARLING),
        [vec![CLEAR, GREEN, CLEAR, RED], vec![BLUE, WHITE], vec![CLEAR]]
    );
    let sheet = load_sheet(STARLING);
    assert_eq!((sheet.tags().len(), &sheet.tag("run").unwrap().frames[..]), (1, &[1, 0][..]));
    let pivots: Vec<_> = sheet.frames().iter().map(|frame| frame.pivot).collect();
    assert_eq!(pivots, [[0.5, 0.5], [0.5, 1.0], [0.0, 0.0]]);
}

#[test]
fn a_font_page_may_be_a_trimmed_region_of_an_atlas() {
    let file = create_file("BM.png\nfonts/digits\nbounds:0,0,1,2\noffsets:1,0,2,2");
    let mut renderer = SpriteRenderer::new();
    let font = BitmapFont::load(&mut renderer.atlas, file.resolve("digits.fnt")).unwrap();
    assert_eq!(renderer.draw([1, 2], |frame| frame.text(&font, "1", [0.0; 2])).pixels, [RED, BLUE]);
}

#[test]
fn errors_give_the_position_and_leave_the_atlas_unchanged() {
    for (text, expected) in [
        ("BM.png\na\nbounds:0,0,x,1", r#"line 3: bounds is "0,0,x,1", which is not 4 of type u32"#),
        ("BM.png\na\nxy:0,0", "line 2: the region has neither bounds nor xy and size"),
        ("BM.png\na\nbounds:0,0,1,1\nrotate:45", r#"line 4: rotate "45" is not supported"#),
        ("a\nbounds:0,0,1,1", "line 1: the region has no page"),
        ("lost.png\na\nbounds:0,0,1,1", "lost.png: no such file"),
        ("BM.png\na\nbounds:9,9,1,1", "is outside the 2x2 image"),
        (&STARLING.replace(r#" y="1""#, ""), "line 5, column 2: the SubTexture has no y"),
        ("<TextureAtlas><sprite/></TextureAtlas>", "TexturePacker's generic XML is not supported"),
    ] {
        let mut atlas = Atlas::default();
        let message = Sheet::load(&mut atlas, create_file(text)).unwrap_err().to_string();
        assert!(message.ends_with(expected), "{message}");
        assert_eq!(measure_occupancy(&atlas), measure_occupancy(&Atlas::default()));
    }
}

#[test]
fn mutated_files_load_or_fail_with_their_name() {
    let libgdx =
        "BM.png\npma:true\na\nbounds:0,0,2,1\noffsets:1,0,4,4\nrotate:90\nindex:1\nsplit:1,0,0,1";
    for text in [libgdx, STARLING] {
        for bytes in mutate(text.as_bytes(), usize::MAX, 300) {
            if let Err(error) = Sheet::load(&mut Atlas::default(), create_file(bytes)) {
                assert!(error.path.ends_with("ui.atlas"), "{error}");
            }
        }
    }
}

#[test]
#[ignore = "needs the third-party corpus"]
fn corpus_atlases_load_and_agree_across_formats() {
    let mut renderer = SpriteRenderer::new();
    for (path, features) in list_corpus_files(&[".atlas", ".atlas.txt", ".xml"]) {
        let sheet = Sheet::load(&mut renderer.atlas, &path).unwrap();
        let count = features.split(' ').find_map(|word| word.parse().ok());
        assert_eq!((Some(sheet.frames().len()), sheet.warnings()), (count, &[][..]), "{path:?}");
        if features.contains("the same seven sprites") {
            let json =
                Sheet::load(&mut renderer.atlas, path.with_file_name("atlas-test.json")).unwrap();
            for (frame, expected) in sheet.frames().iter().zip(json.frames()) {
                let expected = renderer.render_sprite(expected.sprite);
                renderer.render_sprite(frame.sprite).assert_close(&expected, 0, &frame.name);
            }
        }
    }
    for (path, _) in list_corpus_files(&["-export.fnt"]) {
        assert!(BitmapFont::load(&mut renderer.atlas, path).unwrap().glyph('A').is_some());
    }
}
