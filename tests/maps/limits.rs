//! Large maps load, and those that exceed a limit are rejected before allocation.

use std::io::Write;

use base64::Engine;
use flate2::write::ZlibEncoder;
use onedraw::formats::WarningCause;
use onedraw::formats::map::{LoadedMap, Map};
use onedraw::{Atlas, Tile};

use crate::common::*;
use crate::files::encode_png;
use crate::support::TestImage;

/// A zlib-compressed layer of `cells` cells with tile id 1.
fn compressed_layer(cells: usize) -> String {
    let mut encoder = ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    let row = [1, 0, 0, 0].repeat(4096);
    (0..cells / 4096).for_each(|_| encoder.write_all(&row).unwrap());
    let encoded = base64::prelude::BASE64_STANDARD.encode(encoder.finish().unwrap());
    format!(r#"<layer><data encoding="base64" compression="zlib">{encoded}</data></layer>"#)
}

/// Returns the result of opening `text`, and the peak allocated bytes.
fn open_and_measure(text: String) -> (Result<Map, String>, u64) {
    let (file, mut result) = (create_map_file(text), None);
    let memory = allocation_counter::measure(|| result = Some(Map::open(file)));
    (result.unwrap().map_err(|error| error.to_string()), memory.bytes_max)
}

#[test]
fn a_map_of_4096_squared_loads_in_little_more_than_its_cells() {
    let (map, bytes) = open_and_measure(format_tmx(
        [4096; 2],
        "",
        &(GROUND.to_owned() + &compressed_layer(1 << 24)),
    ));
    assert_eq!(map.unwrap().layers[0].tiles().unwrap().get([4095; 2]), Tile::new(0));
    assert!(bytes < 7 << 24, "{bytes}");
}

#[test]
fn a_small_file_cannot_cause_a_large_allocation() {
    let chunk = r#"<layer><data><chunk x="0" y="0" width="1" height="99999999"/></data></layer>"#;
    let far_tile = r#"<tileset firstgid="1"><tile id="99999999"/></tileset>"#;
    let cases = [
        (format_tmx([u32::MAX; 2], "", "<layer/>"), "limit of 268435456 cells"),
        (format_tmx([4096; 2], "", &"<layer/>".repeat(17)), "limit of 268435456 cells"),
        (format_tmx([1; 2], r#"infinite="1""#, chunk), "limit of 268435456 cells"),
        (
            format_tmx([16384; 2], "", &format_layer("", "0")),
            "16384x16384 cells expected, but 1 found",
        ),
        (format_tmx([2; 2], "", &compressed_layer(1 << 22)), "2x2 cells expected, but more found"),
        (format_tmx([1; 2], "", far_tile), "limit of 2097152 tile ids"),
        (format_tmx([1; 2], "", &GROUND.repeat(4097)), "limit of 4096 tilesets"),
        (format_tmx([1; 2], "", &"<group>".repeat(10_000)), "limit of 64 levels of nesting"),
        (r#"{"layers":["#.repeat(10_000) + &"]}".repeat(10_000), "limit of 64 levels of nesting"),
    ];
    for (text, cause) in cases {
        let (result, bytes) = open_and_measure(text);
        let message = result.unwrap_err();
        assert!(message.starts_with("map.tmx: line ") && message.ends_with(cause), "{message}");
        assert!(bytes < 4 << 20, "{bytes} bytes for {message}");
    }
}

#[test]
fn tilesets_with_the_same_ids_are_limited_together() {
    let tileset = |size| {
        let size = format!(r#"tilewidth="{size}" tileheight="{size}""#);
        format!(r#"<tileset firstgid="1" {size}><image source="big.png"/></tileset>"#)
    };
    let project = Project::new()
        .with("big.png", encode_png(&TestImage::filled([2048, 1024], [0; 4])))
        .with("map.tmx", format_tmx([1; 2], "", &(tileset(1024) + &tileset(1))));
    let error = LoadedMap::load(&mut Atlas::default(), project.asset("map.tmx")).unwrap_err();
    assert!(error.to_string().ends_with("limit of 2097152 tile ids"), "{error}");
}

#[test]
fn elements_are_limited() {
    let objects = format!("<objectgroup>{}</objectgroup>", "<object/>".repeat(1 << 20));
    let message = open_and_measure(format_tmx([1; 2], "", &objects)).0.unwrap_err();
    assert!(message.ends_with("limit of 1048576 elements"), "{message}");
}

#[test]
fn a_million_unknown_tiles_give_one_warning_in_little_memory() {
    let tileset = r#"<tileset firstgid="2" source="art/ground.tsx"/>"#;
    let text = format_tmx([1024; 2], "", &(tileset.to_owned() + &compressed_layer(1 << 20)));
    let (map, bytes) = open_and_measure(text);
    let map = map.unwrap();
    let [warning] = map.warnings() else { panic!("{:?}", map.warnings()) };
    assert_eq!(warning.cause, WarningCause::UnknownTile { id: Some(1), count: 1 << 20 });
    assert!(bytes < 9 << 20, "{bytes}");
}
