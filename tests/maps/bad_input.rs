//! An invalid map gives a one-line error with the file, position and cause, and leaves the atlas
//! unchanged.

use std::time::Duration;

use onedraw::formats::map::{LoadedMap, Map};
use onedraw::formats::{Asset, Source};
use onedraw::{Atlas, AtlasLimits, Batch, Camera, View};

use crate::common::*;
use crate::files::{create_directory, encode_zip, mutate};

#[track_caller]
fn load_error(file: Asset) -> String {
    let mut atlas = create_atlas(64);
    let before = measure_occupancy(&atlas);
    let error = LoadedMap::load(&mut atlas, file).unwrap_err();
    assert_eq!(measure_occupancy(&atlas), before, "{error}");
    error.to_string()
}

#[test]
fn xml_errors_name_the_position_and_the_cause() {
    let encoded_layer = |compression: &str, encoded: &str| {
        format!(
            r#"<layer><data encoding="base64" compression="{compression}">{encoded}</data></layer>"#
        )
    };
    let cases = [
        (format_layer("", "1,x"), r#"line 3, column 23: cell 1,0: "x" is not a tile id"#),
        (format_layer("", "1"), "line 3, column 23: 2x1 cells expected, but 1 found"),
        (format_layer("", "1,1,1"), "line 3, column 23: 2x1 cells expected, but more found"),
        (
            format_layer("opacity='NaN'", "1,1"),
            r#"line 3, column 1: opacity is "NaN", which is not a number"#,
        ),
        (encoded_layer("lzma", "AAAA"), r#"line 3, column 8: compression "lzma" is not supported"#),
        (encoded_layer("", "AAAA"), "line 3, column 8: the cell data is not a multiple of 4 bytes"),
        (encoded_layer("zlib", "AAAA"), "line 3, column 8: corrupt cell data: "),
        (encoded_layer("", "A?AA"), "line 3, column 8: invalid base64: "),
        (
            r#"<imagelayer name="sky"><image source="gone.png"/></imagelayer>"#.into(),
            r#"layer "sky": gone.png: no such file"#,
        ),
        (
            r#"<tileset firstgid="9" source="gone.tsx"/>"#.to_owned() + &format_layer("", "1,20"),
            "line 3, column 1: gone.tsx: no such file",
        ),
        (
            r#"<tileset firstgid="9" name="part"><tile id="2" x="12" width="4" height="4">
               <image source="art/log.png"/></tile></tileset>"#
                .to_owned()
                + &format_layer("", "1,11"),
            r#"tileset "part", tile 2: region 4x4 at 12,0 is outside the 12x4 image"#,
        ),
    ];
    for (body, expected) in cases {
        let message =
            load_error(create_map_file(format_tmx([2, 1], "", &format!("{GROUND}\n{body}"))));
        assert!(message.starts_with(&format!("map.tmx: {expected}")), "{message}");
    }
}

#[test]
fn json_errors_name_the_position_and_the_cause() {
    let cases = [
        ("2147483650", "-1", r#"line 28, column 103: cell 1,0: "-1" is not a tile id"#),
        (
            "\"orthogonal\"",
            "\"spherical\"",
            r#"line 1, column 1: orientation "spherical" is not supported"#,
        ),
        (
            "\"x\": 4,",
            "\"x\": \"4\",",
            r#"line 34, column 53: invalid type: string "4", expected f64"#,
        ),
        ("\"cave\",", "\"cave\"", "line 2, column 33: expected `,` or `}`"),
    ];
    for (old, new, expected) in cases {
        let project = Project::new().with_replacement("model.tmj", old, new);
        assert_eq!(load_error(project.asset("model.tmj")), format!("model.tmj: {expected}"));
    }
}

#[test]
fn an_error_in_a_referenced_file_names_both_files() {
    let missing = load_error(Project::new().without("art/tree.png").asset("flips.tmx"));
    let cause = r#"art/props.tsx: tileset "props", tile 0: art/tree.png: no such file"#;
    assert_eq!(missing, format!("flips.tmx: {cause}"));
}

#[test]
fn a_cyclic_reference_is_rejected() {
    let cases = [
        ("model.tmx", "art/ground.tsx", "model.tmx", r#"expected a Tiled tileset, found "map""#),
        ("model.tmx", "art/guard.tx", "model.tmx", r#"expected a Tiled template, found "map""#),
        ("art/ground.tsx", "<tileset ", r#"<tileset source="ground.tsx" "#, "another tileset"),
        ("art/guard.tx", "<object ", r#"<object template="guard.tx" "#, "another template"),
    ];
    for (file, old, new, cause) in cases {
        let message =
            load_error(Project::new().with_replacement(file, old, new).asset("model.tmx"));
        assert!(message.starts_with("model.tmx: line ") && message.ends_with(cause), "{message}");
    }
}

#[test]
fn a_reference_never_escapes_a_zip() {
    let map = format_tmx([1, 1], "", r#"<imagelayer><image source="../log.png"/></imagelayer>"#);
    let zip = encode_zip(&[("map.tmx", map.as_bytes())]);
    let disk =
        create_directory(&[("maps.zip", &zip), ("log.png", &Project::new().0["art/log.png"])]);
    let message = load_error(Source::open(disk.path().join("maps.zip")).unwrap().asset("map.tmx"));
    assert!(message.ends_with("the path is outside the zip archive"), "{message}");
}

#[test]
fn a_full_atlas_keeps_nothing_of_the_map() {
    let mut atlas = Atlas::new(AtlasLimits { page_size: [32, 16], max_pages: 1 }).unwrap();
    let before = measure_occupancy(&atlas);
    assert!(LoadedMap::load(&mut atlas, sample_path("flips.tmx")).is_err());
    assert_eq!(measure_occupancy(&atlas), before);
}

#[test]
fn a_truncated_file_names_a_line() {
    for name in ["model.tmx", "model.tmj"] {
        let original: &[u8] = Project::new().0[name].clone().leak().trim_ascii_end();
        for length in 0..original.len() {
            let truncated = Source::embedded([(name, &original[..length])]);
            let message = Map::open(truncated.asset(name)).unwrap_err().to_string();
            assert!(message.starts_with(&format!("{name}: line ")), "{message}");
        }
    }
}

/// Copies of `file`, each with one number replaced by a boundary value of some numeric type.
fn with_boundary_numbers(file: &[u8]) -> impl Iterator<Item = Vec<u8>> {
    const BOUNDARY_VALUES: [&str; 9] =
        ["0", "-1", "1", "65536", "2147483647", "-2147483648", "4294967295", "1e38", "-1e308"];
    let starts = (1..file.len())
        .filter(|&at| file[at].is_ascii_digit() && matches!(file[at - 1], b'"' | b' '));
    starts.flat_map(|start| {
        let length = file[start..].iter().take_while(|byte| byte.is_ascii_digit()).count();
        BOUNDARY_VALUES
            .map(|number| [&file[..start], number.as_bytes(), &file[start + length..]].concat())
    })
}

#[test]
fn no_mutation_panics_or_leaks_sprites() {
    let cases = [
        ("model.tmx", "model.tmx"),
        ("model.tmj", "model.tmj"),
        ("model.tmx", "art/guard.tx"),
        ("encodings.tmx", "encodings.tmx"),
        ("layers.tmx", "layers.tmx"),
        ("isometric.tmx", "isometric.tmx"),
        ("infinite-hexagonal.tmx", "infinite-hexagonal.tmx"),
        ("objects.tmx", "art/ground.tsx"),
        ("objects.tmj", "art/props.tsj"),
    ];
    let (project, mut batch, mut outcomes) = (Project::new(), Batch::default(), [0; 2]);
    let clean = project.clone().asset("").source().clone();
    for (name, mutated) in cases {
        let file = &project.0[mutated];
        for bytes in mutate(file, file.len(), 200).chain(with_boundary_numbers(file)) {
            let source = Source::embedded([(mutated, &*bytes.leak())]).over(clean.clone());
            let mut atlas = create_atlas(64);
            let before = measure_occupancy(&atlas);
            let result = LoadedMap::load(&mut atlas, source.asset(name));
            outcomes[usize::from(result.is_ok())] += 1;
            match result {
                Ok(map) => {
                    let mut frame = batch.begin(&mut atlas, View::new([64, 64]));
                    frame.map_picture(&map, Duration::ZERO);
                    frame.with_camera(Camera::default(), |world| world.map(&map, Duration::MAX));
                    map.unload(&mut atlas);
                }
                Err(error) => assert!(error.to_string().starts_with(name), "{error}"),
            }
            assert_eq!(measure_occupancy(&atlas), before);
        }
    }
    assert!(outcomes.iter().all(|&count| count > 1000), "{outcomes:?}");
}
