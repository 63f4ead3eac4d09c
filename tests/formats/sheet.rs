//! Sheets in JSON.

use std::collections::BTreeMap;
use std::time::Duration;

use onedraw::formats::{Result, Sheet};
use onedraw::{Atlas, Color, Filter, Flip, Place};
use serde_json::{Value, json};

use crate::common::{CLEAR, SpriteRenderer, all_flips, create_zip, encode_png};
use crate::support::TestImage;

/// A frame before packing: 8x4, with 3x2 opaque pixels at 4,1.
pub fn original_frame() -> TestImage {
    TestImage::from_fn([8, 4], |[x, y]| match (x, y) {
        (4..7, 1..3) => [x as u8 * 40, y as u8 * 100, 9, 255],
        _ => CLEAR,
    })
}

/// The opaque pixels at 1,1 and, rotated clockwise, at 5,1, on magenta.
pub fn encode_page() -> Vec<u8> {
    let original_frame = original_frame();
    encode_png(&TestImage::from_fn([8, 5], |[x, y]| match (x, y) {
        (1..=3, 1..=2) => original_frame[[x + 3, y]],
        (5..=6, 1..=3) => original_frame[[y + 3, 7 - x]],
        _ => [255, 0, 255, 255],
    }))
}

pub fn create_rect([x, y, w, h]: [i32; 4]) -> Value {
    json!({"x": x, "y": y, "w": w, "h": h})
}

pub fn create_frame(name: &str, rotated: bool) -> Value {
    json!({
        "filename": name, "rotated": rotated, "trimmed": true,
        "frame": create_rect([if rotated { 5 } else { 1 }, 1, 3, 2]),
        "spriteSourceSize": create_rect([4, 1, 3, 2]), "sourceSize": {"w": 8, "h": 4},
        "pivot": {"x": 0.625, "y": 0.25},
    })
}

/// Three frames, a tag and a slice.
pub fn create_sample() -> Value {
    let key = json!({"frame": 1, "bounds": create_rect([3, 1, 4, 3]), "center": create_rect([2, 1, 1, 1])});
    json!({
        "frames": [create_frame("b", false), create_frame("a", true), create_frame("c", false)],
        "meta": {
            "image": "page.png",
            "frameTags": [{"name": "run", "from": 0, "to": 2}],
            "slices": [{"name": "panel", "keys": [{"frame": 2, "bounds": create_rect([0; 4])}, key]}],
        },
    })
}

pub fn load_sheet(atlas: &mut Atlas, json: &Value) -> Result<Sheet> {
    let source =
        create_zip(&[("a.json", json.to_string().as_bytes()), ("page.png", &encode_page())]);
    Sheet::load(atlas, source.asset("a.json"))
}

#[test]
fn a_packed_frame_matches_the_original_under_every_flip_and_filter() {
    let source = create_zip(&[
        ("a.json", create_sample().to_string().as_bytes()),
        ("page.png", &encode_page()),
    ]);
    for filter in [Filter::Nearest, Filter::Linear] {
        let mut renderer = SpriteRenderer::new();
        let original = renderer.atlas.add(original_frame().as_pixels().filter(filter)).unwrap();
        let sheet =
            Sheet::load_filtered(&mut renderer.atlas, source.asset("a.json"), filter).unwrap();
        for (packed, flip) in
            sheet.frames().iter().flat_map(|f| all_flips().map(move |flip| (f, flip)))
        {
            let draw_params = packed.place([32.0; 2], flip).scale(4.0);
            let [actual, expected] = [packed.sprite, original]
                .map(|sprite| renderer.draw([64; 2], |frame| frame.sprite(sprite, draw_params)));
            actual.assert_close(&expected, 1, &format!("{} {flip:?} {filter:?}", packed.name));
        }
    }
}

#[test]
fn a_frame_flips_about_its_pivot() {
    let mut renderer = SpriteRenderer::new();
    let sheet = load_sheet(&mut renderer.atlas, &create_sample()).unwrap();
    let packed = sheet.frame("a").unwrap();
    // The pixel below and right of the pivot stays beside it.
    for (flip, at) in [(Flip::NONE, [8, 8]), (Flip::X, [7, 8]), (Flip::DIAGONAL | Flip::Y, [8, 7])]
    {
        let draw_params = packed.place([8.0; 2], flip);
        assert_eq!(
            renderer.draw([16; 2], |frame| frame.sprite(packed.sprite, draw_params))[at],
            original_frame()[[5, 1]]
        );
    }
}

#[test]
fn a_hash_keeps_its_order_and_equal_frames_share_a_sprite() {
    let [b, a] = [false, true].map(|rotated| create_frame("", rotated));
    let text = format!(r#"{{"frames": {{"z": {b}, "a": {a}, "m": {b}}}}}"#);
    let source = create_zip(&[("a.json", text.as_bytes()), ("a.png", &encode_page())]);
    let sheet = Sheet::load(&mut Atlas::default(), source.asset("a.json")).unwrap();
    assert!(sheet.frames().iter().map(|frame| &frame.name).eq(["z", "a", "m"]));
    assert_eq!(sheet.frames()[0].sprite, sheet.frame("m").unwrap().sprite);
    assert!(sheet.frame("q").unwrap_err().to_string().ends_with("a.json: there is no frame \"q\""));
}

#[test]
fn tags_play_in_every_direction_and_as_often_as_they_say() {
    for (direction, repeat, expected) in [
        ("forward", "0", [0, 1, 2, 0, 1, 2, 0, 1]),
        ("reverse", "0", [2, 1, 0, 2, 1, 0, 2, 1]),
        ("pingpong", "0", [0, 1, 2, 1, 0, 1, 2, 1]),
        ("pingpong_reverse", "0", [2, 1, 0, 1, 2, 1, 0, 1]),
        ("forward", "2", [0, 1, 2, 0, 1, 2, 2, 2]),
        ("pingpong", "2", [0, 1, 2, 1, 0, 0, 0, 0]),
    ] {
        let mut json = create_sample();
        json["meta"]["frameTags"][0]["direction"] = direction.into();
        json["meta"]["frameTags"][0]["repeat"] = repeat.into();
        let sheet = load_sheet(&mut Atlas::default(), &json).unwrap();
        let run = sheet.tag("run").unwrap();
        for (step, index) in (0..).zip(expected) {
            let now = Sheet::DEFAULT_FRAME_TIME * step;
            assert_eq!(run.frame_index(now), index, "{direction} x{repeat}");
            assert_eq!(run.animation.frame(now), sheet.frames()[index].sprite);
        }
    }
}

#[test]
fn frames_keep_their_durations() {
    let mut json = create_sample();
    json["frames"][0]["duration"] = 250.into();
    let sheet = load_sheet(&mut Atlas::default(), &json).unwrap();
    for animation in [sheet.animation("run").unwrap(), &sheet.whole_animation()] {
        assert_eq!(
            [249, 250, 350].map(|ms| animation.frame_index(Duration::from_millis(ms))),
            [0, 1, 2]
        );
    }
}

#[test]
fn a_slice_is_cropped_from_the_untrimmed_frame_and_stretches_as_a_nine_slice() {
    let (mut renderer, original_frame) = (SpriteRenderer::new(), original_frame());
    let sheet = load_sheet(&mut renderer.atlas, &create_sample()).unwrap();
    let slice = sheet.slice("panel").unwrap();
    assert_eq!(
        [0, 1, 2].map(|frame| slice.key(frame).map(|key| key.position)),
        [None, Some([3, 1]), None]
    );
    renderer
        .render_sprite(slice.sprite)
        .assert_same(&TestImage::from_fn([4, 3], |[x, y]| original_frame[[x + 3, y + 1]]), "cut");

    let panel = sheet.nine_slice("panel").unwrap();
    let stretched =
        renderer.draw([6, 4], |frame| frame.nine_slice(&panel, [0.0, 0.0, 6.0, 4.0], Color::WHITE));
    let expected = |[x, y]: [u32; 2]| {
        original_frame[[[3, 4, 5, 5, 5, 6][x as usize], [1, 2, 2, 3][y as usize]]]
    };
    stretched.assert_same(&TestImage::from_fn([6, 4], expected), "panel");
}

#[test]
fn the_image_is_found_next_to_the_sheet_when_its_path_is_stale() {
    for (reference, image) in [
        (json!(r"C:\Users\Zoë\page.png"), "my art/page.png"),
        (json!("/home/zoe/old name.png"), "my art/héros.PNG"),
        (json!(r"..\images\page.png"), "images/Page.png"),
        (Value::Null, "my art/héros.png"),
    ] {
        let mut json = create_sample();
        json["meta"]["image"] = reference;
        let text = format!("\u{feff}{json:#}").replace('\n', "\r\n");
        let source = create_zip(&[
            ("top/my art/héros.JSON", text.as_bytes()),
            (&format!("top/{image}"), &encode_page()),
        ]);
        let mut renderer = SpriteRenderer::new();
        let sheet = Sheet::load(&mut renderer.atlas, source.asset("my art/héros.JSON")).unwrap();
        renderer.render_sprite(sheet.frames()[1].sprite).assert_same(&original_frame(), image);
    }
}

#[test]
fn phaser_and_pixi_multipacks_load_as_one_sheet() {
    let mut bordered = create_frame("b", true);
    bordered["borders"] = json!({"left": 1, "top": 1, "right": 2, "bottom": 1});
    let phaser = json!({"textures": [
        {"image": "1.png", "frames": [create_frame("a", false)]}, {"image": "2.png", "frames": [bordered]},
    ]});
    let pixi = |frame: &Value, image: &str| {
        let meta = json!({"image": image, "related_multi_packs": ["1.json", "2.json"]});
        json!({"frames": [frame], "animations": {"go": ["b", "a"]}, "meta": meta}).to_string()
    };
    let source = create_zip(&[
        ("phaser.json", phaser.to_string().as_bytes()),
        ("1.json", pixi(&create_frame("a", false), "1.png").as_bytes()),
        ("2.json", pixi(&bordered, "2.png").as_bytes()),
        ("1.png", &encode_png(&TestImage::filled([4, 3], CLEAR))),
        ("2.png", &encode_page()),
    ]);
    let mut renderer = SpriteRenderer::new();
    let sheets = ["phaser.json", "1.json"]
        .map(|name| Sheet::load(&mut renderer.atlas, source.asset(name)).unwrap());
    for sheet in &sheets {
        renderer
            .render_sprite(sheet.frame("b").unwrap().sprite)
            .assert_same(&original_frame(), "second image");
        assert_eq!(sheet.slice("b").unwrap().keys[0].borders, Some([1, 1, 2, 1]));
    }
    assert_eq!(sheets[1].tag("go").unwrap().frames, [1, 0]);
}

#[test]
fn inner_padding_and_empty_frames_keep_the_untrimmed_image() {
    let mut json = create_sample();
    json["frames"][0]["frame"] = create_rect([0, 0, 5, 4]);
    json["frames"][2]["frame"] = create_rect([0; 4]);
    let mut renderer = SpriteRenderer::new();
    let sheet = load_sheet(&mut renderer.atlas, &json).unwrap();
    let padded =
        renderer.draw([8, 4], |frame| frame.sprite(sheet.frames()[0].sprite, Place::at([0.0; 2])));
    assert_eq!(
        [padded[[4, 1]], padded[[6, 2]]],
        [original_frame()[[4, 1]], original_frame()[[6, 2]]]
    );
    renderer
        .render_sprite(sheet.frames()[2].sprite)
        .assert_same(&TestImage::filled([8, 4], CLEAR), "empty");
}

#[test]
fn numbered_frames_keep_their_tags_after_a_tool_has_sorted_the_keys() {
    let names: Vec<_> = (0..12).map(|number| format!("hero2 {number}.ase")).collect();
    let frames: BTreeMap<_, _> = names.iter().map(|name| (name, create_frame("", false))).collect();
    let tags = json!([{"name": "run", "from": 2.0, "to": 3.0}]);
    let json = json!({"frames": frames, "meta": {"image": "page.png", "frameTags": tags}});
    let sheet = load_sheet(&mut Atlas::default(), &json).unwrap();
    assert!(sheet.frames().iter().map(|frame| &frame.name).eq(&names));
    assert_eq!(sheet.tag("run").unwrap().frames, [2, 3]);
}

#[test]
fn place_divides_the_size_by_the_scale() {
    let mut renderer = SpriteRenderer::new();
    let unscaled = load_sheet(&mut renderer.atlas, &create_sample()).unwrap();
    assert_eq!(unscaled.scale(), 1.0);
    for (value, scale) in [(json!("2"), 2.0), (json!(0.25), 0.25), (json!("0.5"), 0.5)] {
        let mut single = create_sample();
        single["meta"]["scale"] = value.clone();
        let texture = json!({"image": "page.png", "frames": single["frames"], "scale": value});
        for json in [single, json!({"textures": [texture]})] {
            let sheet = load_sheet(&mut renderer.atlas, &json).unwrap();
            let frame = &sheet.frames()[0];
            assert_eq!(
                (sheet.scale(), frame.scale, frame.sprite.size()),
                (scale, scale, [8.0, 4.0])
            );
            let expected = unscaled.frames()[0].place([9.0; 2], Flip::X).scale(1.0 / scale);
            assert_eq!(frame.place([9.0; 2], Flip::X), expected);
        }
    }
}
