//! LDtk projects.

use std::time::Duration;

use onedraw::formats::map::{
    Body, Collider, LoadedMap, LoadedWorld, Map, MapOptions, Value, World,
};
use onedraw::formats::{Asset, Kind};
use onedraw::{Atlas, Color, Transform};
use serde_json::{Value as Json, json};

use crate::common::*;
use crate::files::mutate;

/// `fields` override those of `base`.
fn merge(mut base: Json, fields: Json) -> Json {
    base.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    base
}

fn create_layer(fields: Json) -> Json {
    let base = json!({"__identifier": "Ground", "__type": "Tiles", "__cWid": 3, "__cHei": 1,
        "__gridSize": 2, "__tilesetDefUid": 7, "layerDefUid": 1});
    merge(base, fields)
}

/// A tile of colour `index`, from red at 0.
fn create_tile(x: i32, index: u32) -> Json {
    json!({"px": [x, 0], "src": [2 * index, 0]})
}

fn create_level(name: &str, layers: &[Json]) -> Json {
    json!({"identifier": name, "iid": format!("{name}-iid"), "pxWid": 6, "pxHei": 2,
        "__bgColor": "#000000", "layerInstances": layers})
}

fn create_root(fields: Json) -> Json {
    let tilesets = json!([
        {"uid": 6, "identifier": "Icons", "relPath": null, "pxWid": 8, "pxHei": 8, "tileGridSize": 2},
        {"uid": 7, "identifier": "Colors", "relPath": "colors.png", "pxWid": 7, "pxHei": 2, "tileGridSize": 2,
         "customData": [{"tileId": 1, "data": "slow"}], "enumTags": [{"enumValueId": "Grass", "tileIds": [1]}]},
        {"uid": 8, "identifier": "Unused", "relPath": "lost.png", "pxWid": 8, "pxHei": 8, "tileGridSize": 2}]);
    let layers = json!([
        {"uid": 1, "intGridValues": [{"value": 2, "identifier": "water", "color": "#0000FF"}]},
        {"uid": 2, "parallaxFactorX": 0.5, "parallaxFactorY": 0.5, "parallaxScaling": true}]);
    merge(
        json!({"jsonVersion": "1.5.3", "defaultGridSize": 2, "defs": {"tilesets": tilesets, "layers": layers}}),
        fields,
    )
}

fn create_file(level: Json) -> Asset {
    create_color_project("a.ldtk", create_root(json!({"levels": [level]})).to_string())
        .asset("a.ldtk")
}

fn load_level(level: Json) -> (Atlas, LoadedMap) {
    let mut atlas = Atlas::default();
    let map = LoadedMap::load(&mut atlas, create_file(level)).unwrap();
    (atlas, map)
}

#[track_caller]
fn render_layers(layers: &[Json]) -> String {
    format_pixels(&render_file(&mut create_fixture(), create_file(create_level("A", layers))))
        .remove(0)
}

#[test]
fn tiles_keep_their_order_when_stacked_flipped_partial_or_off_the_grid() {
    let flipped = |x, index| merge(create_tile(x, index), json!({"f": 1}));
    for (tiles, expected) in [
        (vec![create_tile(0, 0), create_tile(0, 3), flipped(4, 3)], "WRKKKW"),
        (
            vec![create_tile(0, 0), create_tile(1, 1), create_tile(2, 2), create_tile(5, 0)],
            "RGBBKR",
        ),
        ((0..20).map(|index| create_tile(0, index % 3)).collect(), "GGKKKK"),
        (vec![create_tile(-1, 1), merge(create_tile(2, 0), json!({"a": 0.5}))], "GK??KK"),
    ] {
        assert_eq!(render_layers(&[create_layer(json!({"autoLayerTiles": tiles}))]), expected);
    }
}

#[test]
fn layers_are_listed_from_the_top_with_their_offset_visibility_and_grid() {
    let with_tile = |x, index, fields| {
        merge(create_layer(json!({"gridTiles": [create_tile(x, index)]})), fields)
    };
    let layers = [
        with_tile(0, 2, json!({"visible": false})),
        with_tile(0, 1, json!({"__pxTotalOffsetX": 1})),
        with_tile(0, 0, json!({})),
        with_tile(3, 2, json!({"__gridSize": 3, "__cWid": 2})),
    ];
    assert_eq!(render_layers(&layers), "RGGBBK");
}

#[test]
fn a_layer_on_another_grid_than_the_default_is_drawn_on_its_own() {
    let level = create_level(
        "A",
        &[create_layer(json!({"gridTiles": [create_tile(2, 1)], "__opacity": 0.5}))],
    );
    let root = create_root(json!({"defaultGridSize": 16, "levels": [level]}));
    let image = render_file(
        &mut create_fixture(),
        create_color_project("a.ldtk", root.to_string()).asset("a.ldtk"),
    );
    assert_eq!(format_pixels(&image), ["KK??KK"; 2]);
    assert!(image.pixels[2][1].abs_diff(128) <= 1);
}

#[test]
fn a_background_is_cropped_scaled_and_repeated() {
    for (mode, left, scale, crop_x, expected) in
        [("Cover", 0, 2, 1, "RRGGGG"), ("Repeat", 2, 1, 0, "BWRRGG")]
    {
        let layout =
            json!({"topLeftPx": [left, 0], "scale": [scale, scale], "cropRect": [crop_x, 0, 3, 1]});
        let level = merge(
            create_level("A", &[]),
            json!({"bgRelPath": "colors.png", "bgPos": mode, "__bgPos": layout}),
        );
        assert_eq!(
            format_pixels(&render_file(&mut create_fixture(), create_file(level)))[0],
            expected
        );
    }
}

#[test]
fn parallax_scales_a_layer_about_the_centre_of_its_level() {
    let layer = create_layer(
        json!({"layerDefUid": 2, "gridTiles": [create_tile(2, 0), create_tile(4, 1)]}),
    );
    let (mut atlas, map) = load_level(create_level("A", &[layer]));
    let image = render_frame(&mut atlas, [8, 4], |frame| {
        frame.with_transform(Transform::at([0.0, 1.0]), |frame| frame.map(&map, Duration::ZERO));
    });
    assert_eq!(format_pixels(&image)[1..3].iter().filter(|row| *row == "KKKRGKKK").count(), 1);
}

#[test]
fn int_grid_values_are_readable_editable_and_solid_but_not_drawn() {
    let layer = create_layer(
        json!({"__type": "IntGrid", "__gridSize": 3, "__cWid": 2, "intGridCsv": [1, 2]}),
    );
    assert_eq!(render_layers(std::slice::from_ref(&layer)), "KKKKKK");
    let (_, mut map) = load_level(create_level("A", &[layer]));
    let values = map.map().layers[0].int_grid.as_ref().unwrap();
    assert_eq!(
        (values.get([1, 0]), values.get([2, 0]), values.find_value("water")),
        (2, 0, Some(2))
    );
    let water = [Collider::IntGrid { layer: 0, value: 2 }];
    assert_eq!([2.5, 3.5].map(|x| map.overlaps(&water, Body::point([x, 1.0]))), [false, true]);
    map.int_grid_mut(0).unwrap().set([1, 0], 0).unwrap();
    let is_solid = |x| map.overlaps(&[Collider::Cells(0)], Body::point([x, 1.0]));
    assert_eq!([2.5, 3.5].map(is_solid), [true, false]);
}

#[test]
fn entities_are_objects_with_typed_fields() {
    let fields = [
        ("health", "Int", json!(3)),
        ("speed", "Float", json!(2)),
        ("glow", "Color", json!("#00FF00")),
        ("script", "FilePath", json!("scripts/a.lua")),
        ("loot", "Array<LocalEnum.Item>", json!(["Key", null])),
        ("target", "Point", json!({"cx": 4, "cy": 5})),
        ("unset", "String", json!(null)),
    ];
    let fields = fields
        .map(|(name, kind, value)| json!({"__identifier": name, "__type": kind, "__value": value}));
    let entity = json!({"__identifier": "Chest", "iid": "c", "px": [3, 2], "width": 2, "height": 2, "__pivot": [0.5, 1],
        "__tile": {"tilesetUid": 7, "x": 1, "y": 0, "w": 3, "h": 1}, "fieldInstances": fields});
    let layers = [
        create_layer(json!({"__type": "Entities", "entityInstances": [entity]})),
        create_layer(json!({"gridTiles": [create_tile(0, 1)]})),
    ];
    let (mut atlas, map) = load_level(create_level("A", &layers));
    let chest = map.map().objects().next().unwrap();
    let properties = &chest.properties;
    assert_eq!((&*chest.class, &*chest.name, chest.top_left()), ("Chest", "c", [2.0, 0.0]));
    assert_eq!(
        (properties.int("health"), properties.int("speed"), properties.float("speed")),
        (Some(3), None, Some(2.0))
    );
    assert_eq!(properties.color("glow"), Some(Color::rgb(0, 255, 0)));
    assert!(
        properties.file("script").unwrap().path().ends_with("a.lua")
            && properties.get("unset").is_none()
    );
    assert!(
        matches!(properties.list("loot").unwrap(), [item] if item.custom_type == "Item" && matches!(&item.value, Value::String(name) if name == "Key"))
    );
    assert_eq!(properties.class("target").unwrap().int("cy"), Some(5));
    let sprite = map
        .tiles()
        .tile(properties.tile("__tile").unwrap().index().unwrap())
        .unwrap()
        .frame(Duration::ZERO);
    assert_eq!(
        format_pixels(&render_frame(&mut atlas, [3, 1], |frame| frame.sprite(sprite, [0.0; 2]))),
        ["RGG"]
    );

    let grass =
        &map.map().tile_info(map.map().layers[0].tiles().unwrap().at([0, 0])).unwrap().properties;
    assert_eq!((grass.bool("Grass"), grass.string("__data")), (Some(true), Some("slow")));
}

#[test]
fn levels_are_found_in_every_world_and_in_external_files() {
    let [first, second, external] = [("A", 0), ("B", 1), ("A", 2)].map(|(name, index)| {
        create_level(name, &[create_layer(json!({"gridTiles": [create_tile(0, index)]}))])
    });
    let stub = merge(
        external.clone(),
        json!({"layerInstances": null, "externalRelPath": "a/A.ldtkl", "worldX": 9}),
    );
    let worlds = json!([{"identifier": "Up", "worldLayout": "LinearHorizontal", "levels": [first, second]}, {"identifier": "Down", "levels": [stub]}]);
    let project =
        create_color_project("a.ldtk", create_root(json!({"worlds": worlds})).to_string());
    let file = project.with("a/A.ldtkl", external.to_string()).asset("a.ldtk");
    assert_eq!(
        [Kind::of(&file).unwrap(), Kind::of(file.resolve("a/A.ldtkl")).unwrap()],
        [Kind::World, Kind::Map]
    );
    let open = |level: &str| {
        Map::open_with(&file, &MapOptions { level: Some(level.into()), ..MapOptions::default() })
    };
    let get_index = |map: Map| map.layers[0].tiles().unwrap().at([0, 0]).index().unwrap();
    assert_eq!(["A", "B-iid", "Down/A"].map(|level| get_index(open(level).unwrap())), [0, 1, 2]);
    assert_eq!(get_index(Map::open(file.resolve("a/A.ldtkl")).unwrap()), 2);
    assert_eq!(open("C").unwrap_err().to_string(), r#"a.ldtk: there is no level "C""#);

    let mut worlds = World::open_all(&file).unwrap();
    assert_eq!((&*worlds[1].name, worlds[1].maps[0].position), ("Down", [9.0, 0.0]));
    let (mut atlas, mut world) = (Atlas::default(), LoadedWorld::new(worlds.remove(0)));
    world.load_area(&mut atlas, [[0.0; 2], [99.0; 2]]).unwrap();
    let image = render_frame(&mut atlas, [13, 1], |frame| frame.world(&world, Duration::ZERO));
    assert_eq!(format_pixels(&image), ["RRKKKKGGKKKK."]);
}

#[test]
fn tiles_that_cannot_be_drawn_are_warnings() {
    let layers = [
        json!({"gridTiles": [create_tile(0, 9)]}),
        json!({"__tilesetDefUid": 6, "gridTiles": [create_tile(0, 0)]}),
    ];
    let (_, map) = load_level(create_level("A", &layers.map(create_layer)));
    let warnings = format_warnings(map.warnings());
    assert!(warnings[0].contains("a tileset with no image file"), "{warnings:?}");
    assert_eq!(
        warnings[1],
        r#"a.ldtk: level "A", layer "Ground": 1 tiles are outside the layer's tileset; skipped them"#
    );
}

#[test]
fn invalid_levels_are_errors_with_a_position() {
    for (fields, expected) in [
        (
            json!({"__cWid": 1_000_000, "__cHei": 1_000_000}),
            r#"layer "Ground": more than the limit of 268435456 cells"#,
        ),
        (json!({"layerDefUid": 9}), r#"layer "Ground": there is no layer definition "9""#),
        (json!({"__type": "IntGrid", "intGridCsv": [1]}), r#"level "A", layer "Ground": "#),
        (json!({"gridTiles": [{"px": [0, 0]}]}), "a.ldtk: line 1, column "),
        (json!({"__tilesetDefUid": 8, "gridTiles": [create_tile(0, 0)]}), "lost.png: no such file"),
    ] {
        let file = create_file(create_level("A", &[create_layer(fields)]));
        let message = LoadedMap::load(&mut Atlas::default(), file).unwrap_err().to_string();
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn mutated_projects_load_or_fail_with_their_name() {
    let layer = create_layer(
        json!({"__type": "IntGrid", "intGridCsv": [1, 0, 2], "autoLayerTiles": [create_tile(10, 1), create_tile(2, 3)]}),
    );
    let text = create_root(json!({"levels": [create_level("A", &[layer])]})).to_string();
    for bytes in mutate(text.as_bytes(), usize::MAX, 1500) {
        if let Err(error) = LoadedMap::load(
            &mut Atlas::default(),
            create_color_project("a.ldtk", bytes).asset("a.ldtk"),
        ) {
            assert!(error.path.ends_with("a.ldtk"), "{error}");
        }
    }
}

#[test]
#[ignore = "needs the third-party corpus"]
fn corpus_levels_load_and_match_the_editors_exports() {
    let mut fixture = create_fixture();
    for (path, features) in list_corpus_files(&[".ldtk"]) {
        let levels: Vec<_> =
            World::open_all(&path).unwrap().into_iter().flat_map(|world| world.maps).collect();
        assert_eq!(features.split(' ').nth(1).unwrap().parse(), Ok(levels.len()), "{path:?}");
        for level in levels {
            let (mut atlas, options) = (
                Atlas::default(),
                MapOptions { level: Some(level.name.clone()), ..MapOptions::default() },
            );
            let map = LoadedMap::load_with(&mut atlas, &path, &options).unwrap();
            assert_eq!(
                map.warnings().is_empty(),
                !path.ends_with("2.5D.ldtk"),
                "{:?}",
                map.warnings()
            );
            let actual = render_map(&mut fixture, &mut atlas, &map, Duration::ZERO);
            if features.contains("editor exports") {
                let read = |suffix| {
                    read_premultiplied(
                        &path.with_file_name(format!("levelBgs/png/{}_{suffix}.png", level.name)),
                    )
                };
                let mut expected = read("bg");
                for (pixel, tile) in expected.pixels.iter_mut().zip(read("_Collisions").pixels) {
                    *pixel = std::array::from_fn(|channel| {
                        tile[channel]
                            + (u16::from(pixel[channel]) * u16::from(255 - tile[3]) / 255) as u8
                    });
                }
                actual.assert_close(&expected, 2, &level.name);
            }
        }
    }
}
