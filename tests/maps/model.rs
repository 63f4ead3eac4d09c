//! The data that a game reads from a map.

use std::path::Path;

use onedraw::formats::map::{Map, Object, Shape, TextAlign, Value};
use onedraw::{Color, Flip, Tile};

use crate::common::*;

/// The sample in each syntax, from a project with no images at all.
fn open_maps() -> [Map; 2] {
    let mut project = Project::new();
    project.0.retain(|name, _| !name.ends_with(".png"));
    ["model.tmx", "model.tmj"].map(|name| Map::open(project.clone().asset(name)).unwrap())
}

fn find_object(map: &Map, id: u32) -> &Object {
    map.objects().find(|object| object.id == id).unwrap()
}

#[test]
fn properties_keep_their_types() {
    for Map { properties, .. } in open_maps() {
        assert_eq!(properties.iter().count(), 10);
        assert_eq!(properties.bool("dark"), Some(true));
        assert_eq!(properties.object("door"), Some(2));
        assert_eq!(properties.color("fog"), Some(Color::rgba(255, 0, 0, 128)));
        assert_eq!((properties.float("gravity"), properties.int("gravity")), (Some(-9.5), None));
        assert_eq!(properties.int("lives"), Some(-3));
        assert_eq!(properties.file("next").unwrap().path(), Path::new("flips.tmx"));
        assert!(matches!(properties.get("no colour").unwrap().value, Value::Color(None)));
        assert_eq!(properties.string("story"), Some("Fish & chips\ncafé"));

        let Value::List(loot) = &properties.get("loot").unwrap().value else { panic!() };
        let loot: Vec<_> = loot.iter().map(|item| &item.value).collect();
        assert!(matches!(loot[..], [Value::Int(5), Value::String(key)] if key == "key"));

        let wind = properties.class("wind").unwrap();
        assert_eq!(properties.get("wind").unwrap().custom_type, "Force");
        assert_eq!(wind.int("gusts"), Some(2));
        assert_eq!(wind.class("along").unwrap().float("x"), Some(0.5));
    }
}

#[test]
fn layers_and_tiles_have_classes() {
    for map in open_maps() {
        assert_eq!((&*map.class, &*map.tilesets[0].class), ("cave", "set"));
        assert_eq!(map.background, Some(Color::rgba(0x10, 0x20, 0x30, 0x80)));
        let layers: Vec<_> = map.layers.iter().map(|it| (it.id, &*it.name, it.group)).collect();
        assert_eq!(layers, [(1, "ground", None), (2, "all", None), (3, "things", Some(1))]);

        let ground = map.layer("ground").unwrap();
        let [coin, plain] = [0, 1].map(|column| ground.tiles().unwrap().get([column, 0]));
        assert_eq!((&*ground.class, plain), ("solid", Tile::new(1).flipped(Flip::X)));
        assert_eq!(map.tileset_of(plain).map(|(set, id)| (&*set.name, id)), Some(("ground", 0)));
        let coin = map.tile_info(coin).unwrap();
        assert_eq!((&*coin.class, coin.properties.int("worth")), ("coin", Some(1)));
        assert_eq!((coin.collision[0].position, coin.collision[0].size), ([1.0, 2.0], [3.0, 4.0]));
    }
}

#[test]
fn objects_have_every_shape() {
    for map in open_maps() {
        let zone = find_object(&map, 1);
        assert_eq!((&*zone.name, &*zone.class, &zone.shape), ("box", "zone", &Shape::Rectangle));
        assert_eq!((zone.position, zone.size), ([1.5, 2.0], [3.0, 4.0]));
        assert_eq!(zone.rotation, std::f64::consts::PI);
        let shapes = [
            Shape::Ellipse,
            Shape::Point,
            Shape::Polygon([[0.0, 0.0], [4.0, -1.5], [2.0, 3.0]].into()),
            Shape::Polyline([[0.0, 0.0], [1.0, 1.0]].into()),
        ];
        assert_eq!([2, 3, 4, 5].map(|id| find_object(&map, id).shape.clone()), shapes);
        let Shape::Text(text) = &find_object(&map, 6).shape else { panic!() };
        assert_eq!((&*text.text, text.pixel_size, text.wrap), (" a < b", 9, true));
        assert_eq!((text.color, text.align[0]), (Color::rgb(1, 2, 3), TextAlign::End));
    }
}

#[test]
fn an_object_inherits_from_its_tile() {
    for map in open_maps() {
        let coin = find_object(&map, 7);
        assert_eq!((&*coin.class, coin.size, coin.top_left()), ("coin", [8.0; 2], [16.0; 2]));
        assert_eq!(coin.properties.bool("shiny"), Some(true));
        assert_eq!(coin.properties.int("worth"), Some(10));
    }
}

#[test]
fn an_object_inherits_from_its_template() {
    for map in open_maps() {
        let [guard, chief] = [8, 9].map(|id| find_object(&map, id));
        assert_eq!((&*guard.name, guard.size, guard.position), ("guard", [12.0, 4.0], [8.0, 16.0]));
        assert_eq!((&*chief.name, chief.size, &*chief.class), ("chief", [20.0, 4.0], "enemy"));
        assert_eq!([guard, chief].map(|it| it.properties.int("speed")), [Some(1), Some(3)]);
        assert_eq!(chief.properties.file("portrait").unwrap().path(), Path::new("art/tree.png"));
        let tile = guard.tile().unwrap();
        assert_eq!(map.tileset_of(tile).map(|(set, id)| (&*set.name, id)), Some(("props", 3)));
        assert_eq!((tile.flip(), map.tilesets.len()), (Flip::X, 3));
    }
}

#[test]
fn json_from_before_tiled_1_2_is_read() {
    let old = r#"{"width": 1, "height": 1, "tilewidth": 8, "tileheight": 8,
        "properties": {"title": "Old", "lives": 3},
        "tilesets": [{"firstgid": 1, "tiles": {"4": {"image": "art/log.png", "type": "log"}},
            "tileproperties": {"4": {"floats": true}}}],
        "layers": [{"type": "tilelayer", "width": 1, "height": 1, "data": [5]}]}"#;
    let map = Map::open(create_map_file(old)).unwrap();
    assert_eq!(map.properties.string("title"), Some("Old"));
    assert_eq!(map.properties.int("lives"), Some(3));
    let log = map.tile_info(Tile::new(4)).unwrap();
    assert_eq!((&*log.class, log.properties.bool("floats")), ("log", Some(true)));
}

#[test]
fn legacy_animation_properties_apply_unless_there_is_an_animation_element() {
    let properties = r#"<properties>
        <property name="animation-frame0" value="3"/><property name="animation-delay0" value="20"/>
        <property name="animation-frame1" type="int" value="4"/>
        <property name="animation-delay1" type="int" value="5"/>
        <property name="animation-frame2" value="1"/></properties>"#;
    let element = r#"<animation><frame tileid="2" duration="7"/></animation>"#;
    for (body, expected) in [("", &[(3, 200), (4, 50)][..]), (element, &[(2, 7)])] {
        let tileset =
            format!(r#"<tileset firstgid="1"><tile id="0">{properties}{body}</tile></tileset>"#);
        let map = Map::open(create_map_file(format_tmx([1, 1], "", &tileset))).unwrap();
        let frames = &map.tile_info(Tile::new(0)).unwrap().animation;
        assert_eq!(
            Vec::from_iter(frames.iter().map(|&(id, time)| (id, time.as_millis()))),
            expected
        );
    }
}
