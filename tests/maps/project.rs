//! Tiled project files and Wang sets.

use onedraw::Color;
use onedraw::formats::map::{Map, MapOptions, WangKind};

use crate::common::*;

const PROJECT: &str = r##"{"propertyTypes": [
 {"name": "Enemy", "type": "class", "members": [
  {"name": "health", "type": "int", "value": 3},
  {"name": "speed", "type": "float", "value": 1},
  {"name": "sound", "type": "file", "value": "sounds/hit.wav"},
  {"name": "weapon", "type": "class", "propertyType": "Weapon", "value": {"damage": 5}}]},
 {"name": "Weapon", "type": "class", "members": [
  {"name": "damage", "type": "int", "value": 1},
  {"name": "glow", "type": "color", "value": "#ff00ff00"},
  {"name": "owner", "type": "class", "propertyType": "Enemy", "value": {}}]}]}"##;

const MAP: &str = r##"{"type": "map", "width": 1, "height": 1, "tilewidth": 8, "tileheight": 8,
 "properties": [{"name": "boss", "type": "class", "propertytype": "Enemy", "value": {"weapon": {"glow": "#ff0000ff"}}}],
 "layers": [{"type": "objectgroup", "class": "Weapon", "objects": [
  {"type": "Enemy", "properties": [{"name": "health", "type": "int", "value": 9}]}]}]}"##;

fn create_project() -> Project {
    create_color_project("maps/a.tmj", MAP)
}

#[test]
fn the_nearest_project_supplies_class_defaults() {
    let map = Map::open(create_project().with("game.tiled-project", PROJECT).asset("maps/a.tmj"))
        .unwrap();
    assert_eq!(map.warnings(), []);
    let enemy = &map.objects().next().unwrap().properties;
    assert_eq!(
        (enemy.int("health"), enemy.int("speed"), enemy.float("speed")),
        (Some(9), None, Some(1.0))
    );
    assert!(enemy.file("sound").unwrap().path().starts_with("sounds"));
    assert_eq!(enemy.class("weapon").unwrap().color("glow"), Some(Color::rgb(0, 255, 0)));
    assert_eq!(map.layers[0].properties.int("damage"), Some(1));
    let weapon = map.properties.class("boss").unwrap().class("weapon").unwrap();
    assert_eq!(
        (weapon.int("damage"), weapon.color("glow")),
        (Some(5), Some(Color::rgb(0, 0, 255)))
    );
}

#[test]
fn a_missing_or_invalid_project_is_reported() {
    let file = create_project().with("other/game.tiled-project", PROJECT).asset("maps/a.tmj");
    let warnings = format_warnings(Map::open(&file).unwrap().warnings());
    assert!(
        warnings[0].starts_with(r#"maps/a.tmj: class "Enemy": no .tiled-project file was found"#)
    );

    let open_with = |name| {
        Map::open_with(
            &file,
            &MapOptions { project: Some(file.resolve(name)), ..MapOptions::default() },
        )
    };
    assert_eq!(
        open_with("../other/game.tiled-project").unwrap().layers[0].properties.int("damage"),
        Some(1)
    );
    assert!(open_with("lost").unwrap_err().to_string().ends_with("lost: no such file"));

    let map =
        Map::open(create_project().with("game.tiled-project", "{").asset("maps/a.tmj")).unwrap();
    assert!(format_warnings(map.warnings())[0].contains("game.tiled-project: line 1, column 1"));
}

#[test]
fn wang_sets_are_read_from_every_syntax() {
    let current = r##"<tileset><wangsets><wangset name="ground" type="corner">
     <wangcolor name="road"/><wangcolor name="sand" color="#ff0000" probability="0.5"/>
     <wangtile tileid="4" wangid="1,2,0,2,0,0,0,0"/><wangtile tileid="5" wangid="0,0,0,2,0,0,0,0"/>
    </wangset></wangsets></tileset>"##;
    let old = r##"<tileset><wangsets><wangset name="ground" type="corner">
     <wangcornercolor name="sand" color="#ff0000" probability="0.5"/><wangedgecolor name="road"/>
     <wangtile tileid="4" wangid="0x1011"/><wangtile tileid="5" wangid="0x1000"/>
    </wangset></wangsets></tileset>"##;
    let json = r##"{"wangsets": [{"name": "ground", "type": "corner",
     "colors": [{"name": "road"}, {"name": "sand", "color": "#ff0000", "probability": 0.5}],
     "wangtiles": [{"tileid": 4, "wangid": [1, 2, 0, 2, 0, 0, 0, 0]}, {"tileid": 5, "wangid": [0,0,0,2,0,0,0,0]}]}]}"##;
    for tileset in [current, old, json] {
        let map = format_tmx([1, 1], "", r#"<tileset firstgid="1" source="set"/>"#);
        let map = Map::open(create_color_project("a.tmx", map).with("set", tileset).asset("a.tmx"))
            .unwrap();
        let set = &map.tilesets[0].wang_sets[0];
        assert_eq!(
            (&*set.name, set.kind, set.tiles[&4]),
            ("ground", WangKind::Corner, [1, 2, 0, 2, 0, 0, 0, 0])
        );
        assert_eq!((&*set.colors[1].name, set.colors[1].probability), ("sand", 0.5));
        let find_tiles = |top| {
            set.find_tiles([top, None, None, Some(2), None, None, None, None]).collect::<Vec<_>>()
        };
        assert_eq!((find_tiles(None), find_tiles(Some(0))), (vec![4, 5], vec![5]));
    }
}

#[test]
#[ignore = "needs the third-party corpus"]
fn corpus_maps_get_their_class_defaults() {
    for (path, _) in list_corpus_files(&["tiled-prop-test.tmx", "tiled-prop-test.tmj"]) {
        let map = Map::open(path).unwrap();
        let class = map.objects().next().unwrap().properties.class("objClassDefaults").unwrap();
        let nested = class.class("classClass").unwrap();
        assert_eq!(
            (nested.int("classInt"), nested.string("classEnumStr")),
            (Some(3), Some("STR2"))
        );
    }
}
