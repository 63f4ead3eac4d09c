//! Each feature renders as it does in Tiled.
//!
//! Each sample `NAME.tmx` has a JSON equivalent and a reference image from Tiled 1.8's
//! `tmxrasterizer --no-smoothing NAME.tmx NAME.png`. Newer features are compared with an equivalent
//! map that does not use them.

use std::time::Duration;

use base64::Engine;
use onedraw::formats::map::LoadedMap;

use crate::common::*;

#[test]
fn every_sample_matches_tmxrasterizer_in_both_syntaxes() {
    let (mut fixture, mut compared) = (create_fixture(), 0);
    for reference in list_samples("").filter(|name| name.ends_with(".png")) {
        let expected = read_premultiplied(&sample_path(&reference));
        for map in ["tmx", "tmj"].map(|syntax| sample_path(&reference).with_extension(syntax)) {
            render_file(&mut fixture, &map).assert_close(&expected, 2, &map.display().to_string());
            compared += 1;
        }
    }
    assert_eq!(compared, 28);
}

#[test]
fn tiles_that_are_split_over_pages_render_the_same() {
    let mut fixture = create_fixture();
    for name in ["flips", "objects", "layers"] {
        let mut atlas = create_atlas(4);
        let map = LoadedMap::load(&mut atlas, sample_path(&format!("{name}.tmx"))).unwrap();
        let expected = read_premultiplied(&sample_path(&format!("{name}.png")));
        render_map(&mut fixture, &mut atlas, &map, Duration::ZERO).assert_close(&expected, 2, name);
    }
}

#[track_caller]
fn assert_equivalent(body: &str, reference_body: &str) {
    let mut fixture = create_fixture();
    let [actual, expected] = [body, reference_body]
        .map(|body| render_file(&mut fixture, create_map_file(format_tmx([2, 2], "", body))));
    assert!(expected.count([0; 4]) < expected.pixels.len());
    actual.assert_same(&expected, body);
}

fn format_collection(attributes: &str, tile: &str, image: &str) -> String {
    format!(r#"<tileset firstgid="1" {attributes}><tile id="0" {tile}>{image}</tile></tileset>"#)
}

fn format_objects(attributes: &str) -> String {
    format!(r#"<objectgroup><object gid="1" {attributes}/></objectgroup>"#)
}

const LOG: &str = r#"<image source="art/log.png"/>"#;

#[test]
fn a_sub_rectangle_is_that_part_of_its_image() {
    let part = r#"x="11" y="1" width="8" height="8""#;
    let tileset = format_collection("", part, r#"<image source="art/ground.png"/>"#);
    assert_equivalent(
        &(tileset + &format_layer("", "0,1,0,0")),
        &(GROUND.to_owned() + &format_layer("", "0,2,0,0")),
    );
}

#[test]
fn tiles_scale_to_the_grid_stretched_or_in_proportion() {
    let (cells, reference_body) = (format_layer("", "1,0,0,0"), format_collection("", "", LOG));
    let stretched = format_collection(r#"tilerendersize="grid""#, "", LOG);
    assert_equivalent(
        &(stretched + &cells),
        &(reference_body.clone() + &format_objects(r#"y="8" width="8" height="8""#)),
    );

    let fitted = format_collection(r#"fillmode="preserve-aspect-fit""#, "", LOG);
    let in_a_tall_box = format_objects(r#"y="16" width="12" height="12""#);
    assert_equivalent(&(fitted + &in_a_tall_box), &(reference_body + &format_objects(r#"y="12""#)));
}

#[test]
fn a_tileset_chooses_where_its_objects_are_anchored() {
    let reference_body = format_collection("", "", LOG) + &format_objects(r#"x="2" y="10""#);
    let rows = [("top", 6), ("", 8), ("bottom", 10)];
    for ((row, y), (column, x)) in
        rows.into_iter().flat_map(|row| [("left", 2), ("", 8), ("right", 14)].map(|x| (row, x)))
    {
        let name = if (x, y) == (8, 8) { "center".to_owned() } else { format!("{row}{column}") };
        let tileset = format_collection(&format!(r#"objectalignment="{name}""#), "", LOG);
        assert_equivalent(
            &(tileset + &format_objects(&format!(r#"x="{x}" y="{y}""#))),
            &reference_body,
        );
    }
}

#[test]
fn an_image_may_be_embedded() {
    let encoded = base64::prelude::BASE64_STANDARD.encode(&Project::new().0["art/log.png"]);
    let image = format!(r#"<image format="png"><data encoding="base64">{encoded}</data></image>"#);
    let [embedded, reference_body] =
        [&image, LOG].map(|image| format_collection("", "", image) + &format_objects("y='8'"));
    assert_equivalent(&embedded, &reference_body);
}

#[test]
fn a_sheet_is_sliced_by_its_actual_size_and_not_the_declared_one() {
    let stale = r#"<tileset firstgid="1" tilewidth="8" tileheight="8" margin="1" spacing="2"
        tilecount="1" columns="1"><image source="art/ground.png" width="9" height="9"/></tileset>"#;
    let cells = format_layer("", "1,3,4,5");
    assert_equivalent(&(stale.to_owned() + &cells), &(GROUND.to_owned() + &cells));
}

#[test]
fn a_template_adds_a_tileset_that_the_map_lacks() {
    let from_template = r#"<objectgroup><object template="art/guard.tx" y="8"/></objectgroup>"#;
    let reference_body = r#"<tileset firstgid="1" source="art/props.tsx"/>
        <objectgroup><object gid="2147483652" y="8"/></objectgroup>"#;
    assert_equivalent(&(GROUND.to_owned() + from_template), reference_body);
}
