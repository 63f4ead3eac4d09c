//! Maps with defects that Tiled tolerates load with warnings, and draw everything else.

use std::time::Duration;

use onedraw::formats::Asset;
use onedraw::formats::map::{LoadedMap, Map, Shape};
use onedraw::{Atlas, Tile};

use crate::common::*;
use crate::files::format_warnings;

/// Asserts that `file` renders as `reference` does, with one warning that starts with `expected`.
#[track_caller]
fn assert_recovers(file: Asset, reference: Asset, expected: &str) -> LoadedMap {
    let (mut fixture, mut atlas) = (create_fixture(), Atlas::default());
    let map = LoadedMap::load(&mut atlas, file).unwrap();
    let warnings = format_warnings(map.warnings());
    assert!(matches!(&warnings[..], [warning] if warning.starts_with(expected)), "{warnings:?}");
    let actual = render_map(&mut fixture, &mut atlas, &map, Duration::ZERO);
    actual.assert_same(&render_file(&mut fixture, reference), expected);
    map
}

fn create_map(attributes: &str, body: &str) -> Asset {
    create_map_file(format_tmx([3, 1], attributes, &format!("{GROUND}{body}")))
}

#[test]
fn unknown_tiles_are_cleared_from_finite_and_infinite_layers() {
    let chunk = |cells: &str| {
        format_layer("", &format!(r#"<chunk x="-17" y="4" width="3" height="1">{cells}</chunk>"#))
    };
    for (attributes, body, reference, expected) in [
        (
            "",
            format_layer("", "1,7,2147483700"),
            format_layer("", "1,0,0"),
            "cell 1,0: tile id 7 is outside every tileset; cleared 2",
        ),
        (
            "",
            format_layer("", "1,268435455,2"),
            format_layer("", "1,0,2"),
            "cell 1,0: tile id above the limit is",
        ),
        ("infinite='1'", chunk("1,2,9"), chunk("1,2,0"), "cell -15,4: tile id 9 is"),
    ] {
        let [file, reference] = [body, reference].map(|body| create_map(attributes, &body));
        let expected = format!("map.tmx: layer \"ground\", {expected}");
        let loaded = assert_recovers(file.clone(), reference, &expected);
        assert_eq!(Map::open(file).unwrap().warnings(), loaded.warnings());
    }
}

#[test]
fn an_object_with_an_unknown_tile_becomes_a_rectangle() {
    let cells = format_layer("", "1,2,3");
    let objects = r#"<objectgroup name="a"><object id="4" gid="9" y="8"/></objectgroup>"#;
    let [file, reference] = [objects, ""].map(|body| create_map("", &format!("{cells}{body}")));
    let map = assert_recovers(file, reference, r#"map.tmx: layer "a", object 4: tile id 9 is"#);
    assert_eq!(map.map().objects().next().unwrap().shape, Shape::Rectangle);
}

#[test]
fn tiles_without_any_tileset_are_an_error() {
    let error =
        Map::open(create_map_file(format_tmx([2, 1], "", &format_layer("", "0,1")))).unwrap_err();
    assert_eq!(error.to_string(), r#"map.tmx: layer "ground", cell 1,0: the map has no tilesets"#);
}

#[test]
fn an_animation_plays_without_its_missing_frames() {
    let file = Project::new()
        .with_replacement("art/ground.tsx", r#"tileid="4""#, r#"tileid="6""#)
        .with("map.tmx", format_tmx([3, 1], "", &(GROUND.to_owned() + &format_layer("", "6,2,0"))));
    let expected =
        r#"art/ground.tsx: tileset "ground", tile 5: animation frame "6" does not exist"#;
    let map = assert_recovers(
        file.asset("map.tmx"),
        create_map("", &format_layer("", "1,2,0")),
        expected,
    );
    assert_eq!(map.tiles().tile(5).unwrap().frames().len(), 1);
}

#[test]
fn a_resource_that_fails_to_load_is_an_error_only_if_it_is_drawn() {
    let sheet = |image: &str| {
        let size = r#"tilewidth="8" tileheight="8""#;
        format!(r#"<tileset firstgid="7" name="x" {size}><image source="{image}"/></tileset>"#)
    };
    let collection = |tile: &str| {
        let animated = r#"<tile id="1"><image source="art/log.png"/>
            <animation><frame tileid="0" duration="1"/></animation></tile>"#;
        let animated = if tile.contains("gone") { animated } else { "" };
        format!(r#"<tileset firstgid="7" name="x"><tile id="0" {tile}</tile>{animated}</tileset>"#)
    };
    let external = |path: &str| format!(r#"<tileset firstgid="7" source="{path}"/>"#);
    for (tileset, used_id, cause) in [
        (external("gone.tsx"), 9, "gone.tsx: no such file"),
        (external("art/log.png"), 7, "neither XML nor JSON"),
        (sheet("gone.png"), 8, "gone.png: no such file"),
        (sheet("art/ground.tsx"), 7, "not an image"),
        (collection(r#"x="50"><image source="art/log.png"/>"#), 7, "is outside the 12x4 image"),
        (collection(r#"><image source="gone.png"/>"#), 8, "gone.png: no such file"),
    ] {
        let load = |body: &str| {
            LoadedMap::load(&mut Atlas::default(), create_map("", &format!("{tileset}{body}")))
        };
        let map = load(&format_layer("", "1,6,0")).unwrap();
        assert!(format_warnings(map.warnings())[0].contains(cause), "{:?}", map.warnings());
        assert_eq!(map.map().layers[0].tiles().unwrap().get([1, 0]), Tile::new(5));

        let object = format!(r#"<objectgroup><object gid="{used_id}"/></objectgroup>"#);
        for body in [format_layer("visible='0'", &format!("1,{used_id},0")), object] {
            let error = load(&body).unwrap_err().to_string();
            assert!(error.contains(cause), "{error}");
        }
    }
}

#[test]
fn a_missing_tileset_between_used_ones_keeps_its_ids() {
    let body = r#"<tileset firstgid="20" source="art/ground.tsx"/>
        <tileset firstgid="7" source="old.tsx"/>"#;
    let [file, reference] =
        [body.to_owned() + &format_layer("", "1,21,0"), format_layer("", "1,2,0")];
    let expected = r#"map.tmx: tileset "old": old.tsx: no such file"#;
    assert_recovers(create_map("", &file), create_map("", &reference), expected);
}

#[test]
fn a_hidden_image_layer_may_lack_its_image() {
    let sketch = r#"<imagelayer name="sketch" visible="0"><image source="gone.png"/></imagelayer>"#;
    let [file, reference] =
        [sketch, ""].map(|body| create_map("", &(format_layer("", "1,2,3") + body)));
    assert_recovers(file, reference, r#"map.tmx: layer "sketch": gone.png: no such file"#);
}
