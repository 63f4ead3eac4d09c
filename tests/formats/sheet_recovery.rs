//! Sheets with defects that their exporters or engines tolerate.

use onedraw::Atlas;
use onedraw::formats::{Sheet, Warning, WarningCause};
use serde_json::{Value, json};

use crate::aseprite::writer;
use crate::common::{CLEAR, SpriteRenderer, create_zip, format_warnings};
use crate::sheet::{create_frame, create_rect, create_sample, load_sheet, original_frame};
use crate::support::TestImage;

#[test]
fn a_frame_that_extends_past_any_edge_keeps_its_remaining_pixels_in_position() {
    let mut renderer = SpriteRenderer::new();
    let mut load = |bounds: [i32; 4], rotated: bool| {
        let frames = json!([{"frame": create_rect(bounds), "rotated": rotated}]);
        let json = json!({"frames": frames, "meta": {"image": "page.png"}});
        let sheet = load_sheet(&mut renderer.atlas, &json).unwrap();
        (renderer.render_sprite(sheet.frames()[0].sprite), format_warnings(sheet.warnings()))
    };
    // The page is 8x5. These regions exceed it by 1, 2, 3 and 4 at the left, top, right and bottom.
    for (rotated, page, enlarged, [left, top]) in [
        (false, [0, 0, 8, 5], [-1, -2, 12, 11], [1, 2]),
        (true, [0, 0, 5, 8], [-1, -2, 11, 12], [2, 3]),
    ] {
        let ((page, no_warnings), (actual, warnings)) =
            (load(page, rotated), load(enlarged, rotated));
        let expected = TestImage::from_fn(actual.size, |[x, y]| {
            let [x, y] = [x.wrapping_sub(left), y.wrapping_sub(top)];
            if x < page.size[0] && y < page.size[1] { page[[x, y]] } else { CLEAR }
        });
        assert_eq!(actual.size, [enlarged[2] as u32, enlarged[3] as u32]);
        actual.assert_same(&expected, &format!("rotated: {rotated}"));
        let message = "region 12x11 at -1,-2 extends past the 8x5 image; clipped it";
        assert_eq!(warnings, [format!("art.zip/a.json: frame \"0\": {message}")]);
        assert!(no_warnings.is_empty());
    }
}

#[test]
fn the_offset_of_an_untrimmed_frame_is_ignored() {
    let mut renderer = SpriteRenderer::new();
    let expected = TestImage::from_fn([3, 2], |[x, y]| original_frame()[[x + 4, y + 1]]);
    for (trimmed, source_size) in
        [(json!(false), json!({"w": 3, "h": 2})), (Value::Null, Value::Null)]
    {
        let mut json = create_sample();
        json["frames"][1]["trimmed"] = trimmed;
        json["frames"][1]["sourceSize"] = source_size;
        let sheet = load_sheet(&mut renderer.atlas, &json).unwrap();
        renderer.render_sprite(sheet.frames()[1].sprite).assert_same(&expected, "untrimmed");
    }
}

/// Loads frames named by `pattern` with `#` replaced by each of `numbers`, and one tag.
fn load_numbered(app: &str, pattern: &str, numbers: &[u32], [from, to]: [u32; 2]) -> Sheet {
    let frames = numbers.iter().map(|n| create_frame(&pattern.replace('#', &n.to_string()), false));
    let keys =
        [0, 3].map(|number| json!({"frame": number, "bounds": create_rect([number, 0, 1, 1])}));
    let meta = json!({
        "app": app, "image": "page.png",
        "frameTags": [{"name": "run", "from": from, "to": to}],
        "slices": [{"name": "hit", "keys": keys}],
    });
    let json = json!({"frames": Vec::from_iter(frames), "meta": meta});
    load_sheet(&mut Atlas::default(), &json).unwrap()
}

#[test]
fn tags_use_original_frame_numbers_only_if_an_aseprite_export_omits_frames() {
    const ASEPRITE: &str = "https://www.aseprite.org/";
    for (app, pattern, numbers, range, expected, warning_count) in [
        (ASEPRITE, "fox #.aseprite", &[0, 2, 3, 4][..], [2, 3], &[1, 2][..], 0),
        ("", "fox #.ase", &[0, 2, 3, 4], [0, 2], &[0, 1], 1),
        (ASEPRITE, "fox #.aseprite", &[1, 2, 3], [2, 3], &[1, 2], 0),
        (ASEPRITE, "fox #.aseprite", &[1, 2, 3], [0, 3], &[0, 1, 2], 1),
        (ASEPRITE, "#", &[0, 5, 6], [5, 6], &[1, 2], 0),
        (ASEPRITE, "#", &[4, 5, 6], [5, 6], &[1, 2], 0),
        // Names that count from 1, or that are not frame numbers.
        (ASEPRITE, "fox #.aseprite", &[1, 2, 3], [0, 1], &[0, 1], 0),
        (ASEPRITE, "fox_#.png", &[1, 2, 3], [1, 2], &[1, 2], 0),
        ("script", "angle_#", &[0, 45, 90], [0, 2], &[0, 1, 2], 0),
    ] {
        let sheet = load_numbered(app, pattern, numbers, range);
        let actual = (&sheet.tag("run").unwrap().frames[..], sheet.warnings().len());
        assert_eq!(actual, (expected, warning_count), "{pattern} {numbers:?} {range:?}");
    }
}

#[test]
fn slice_keys_use_original_frame_numbers_too() {
    let sheet = load_numbered("", "fox #.aseprite", &[0, 2, 4], [0, 0]);
    let slice = sheet.slice("hit").unwrap();
    assert_eq!([0, 1, 2].map(|index| slice.key(index).unwrap().position[0]), [0, 0, 3]);
}

#[test]
fn tags_and_animations_skip_missing_frames_and_are_dropped_if_none_remain() {
    let mut json = create_sample();
    json["meta"]["scale"] = "auto".into();
    json["meta"]["frameTags"] =
        json!([{"name": "run", "from": 1, "to": 9}, {"name": "jump", "from": 3, "to": 4}]);
    json["animations"] = json!({"spin": ["c", "gone", "b"]});
    let sheet = load_sheet(&mut Atlas::default(), &json).unwrap();
    let tags: Vec<_> = sheet.tags().iter().map(|tag| (&*tag.name, &tag.frames[..])).collect();
    assert_eq!((tags, sheet.scale()), (vec![("run", &[1, 2][..]), ("spin", &[2, 0])], 1.0));
    let expected = [
        r#"scale: scale "auto" is not a positive number; used 1"#,
        r#"tag "run": the sheet has 2 of frames 1 to 9; skipped the others"#,
        r#"tag "jump": the sheet has 0 of frames 3 to 4; dropped the tag"#,
        r#"animation "spin": animation frame "gone" does not exist; skipped it"#,
    ];
    assert_eq!(format_warnings(sheet.warnings()), expected.map(|w| format!("art.zip/a.json: {w}")));
}

#[test]
fn a_tag_of_an_aseprite_file_is_clipped_too() {
    let file =
        writer::encode_file([1, 1], 32, &[vec![writer::encode_tag("run", [1, 5], 0, 0)], vec![]]);
    let sheet = Sheet::load(&mut Atlas::default(), create_zip(&[("a", &file)]).asset("a")).unwrap();
    assert_eq!(sheet.tag("run").unwrap().frames, [1]);
    let cause = WarningCause::IncompleteTag { from: 1, to: 5, frame_count: 1 };
    assert_eq!(sheet.warnings()[0].cause, cause);
}

#[test]
fn warnings_beyond_the_limit_are_counted() {
    let mut json = create_sample();
    json["animations"] = json!({"spin": vec!["gone"; 5000]});
    let sheet = load_sheet(&mut Atlas::default(), &json).unwrap();
    let [last] = &sheet.warnings()[Warning::MAX_PER_LOAD..] else { panic!("wrong warning count") };
    assert_eq!(last.cause, WarningCause::Omitted { count: 4900 });
}
