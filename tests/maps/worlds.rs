//! Tiled worlds, and streaming their maps.

use std::time::Duration;

use onedraw::formats::Kind;
use onedraw::formats::map::{LoadedWorld, World};
use onedraw::{Atlas, Transform};

use crate::common::*;

const PATTERNS: &str = r#"{"maps": [{"fileName": "start.tmx", "x": -2, "y": 0}],
 "patterns": [{"regexp": "map_(\\d+)_(\\d+)\\.tmx", "multiplierX": 2, "multiplierY": 2, "offsetX": 1}]}"#;

fn create_project(world: &str) -> Project {
    let maps =
        [("start.tmx", "1"), ("map_0_0.tmx", "2"), ("map_1_0.tmx", "3"), ("map_50_0.tmx", "1")];
    maps.into_iter().fold(create_color_project("a.world", world), |project, (name, cell)| {
        project.with(name, format_color_map([1, 1], "", &format_layer("", cell)))
    })
}

fn list_loaded_names(world: &LoadedWorld) -> Vec<&str> {
    world.maps().map(|(index, _)| &*world.world().maps[index].name).collect()
}

#[test]
fn maps_are_placed_by_list_and_by_pattern() {
    let file = create_project(PATTERNS).asset("a.world");
    assert_eq!(Kind::of(&file).unwrap(), Kind::World);
    let world = World::open(file).unwrap();
    assert_eq!(world.get_bounds(), Some([[-2.0, 0.0], [103.0, 2.0]]));
    assert_eq!([[3.0, 1.0], [0.5, 1.0]].map(|point| world.find_map_at(point)), [Some(2), None]);

    let (mut atlas, mut world) = (Atlas::default(), LoadedWorld::new(world));
    world.load_area(&mut atlas, [[-2.0, 0.0], [5.0, 2.0]]).unwrap();
    let image = render_frame(&mut atlas, [7, 1], |frame| {
        frame
            .with_transform(Transform::at([2.0, 0.0]), |frame| frame.world(&world, Duration::ZERO));
    });
    assert_eq!(format_pixels(&image), ["RR.GGBB"]);
}

#[test]
fn maps_stream_around_an_area_and_share_their_sprites() {
    let mut atlas = Atlas::default();
    let empty_occupancy = measure_occupancy(&atlas);
    let mut world =
        LoadedWorld::new(World::open(create_project(PATTERNS).asset("a.world")).unwrap());
    let mut occupancies = Vec::new();
    for (left, expected) in [
        (-2.0, &["start.tmx"][..]),
        (0.5, &["start.tmx", "map_0_0.tmx"]),
        (3.0, &["map_0_0.tmx", "map_1_0.tmx"]),
        (50.0, &[]),
        (100.0, &["map_50_0.tmx"]),
    ] {
        let area = [[left, 0.0], [left + 2.0, 2.0]];
        world.load_area(&mut atlas, area).unwrap();
        assert_eq!(list_loaded_names(&world), expected);
        assert_eq!(
            allocation_counter::measure(|| world.load_area(&mut atlas, area).unwrap()).count_total,
            0
        );
        occupancies.push(measure_occupancy(&atlas));
    }
    let one_map = occupancies[0];
    assert_eq!(occupancies, [one_map, one_map, one_map, empty_occupancy, one_map]);
    world.unload(&mut atlas);
    assert_eq!(measure_occupancy(&atlas), empty_occupancy);
}

#[test]
fn a_broken_map_fails_once_and_the_others_load() {
    let file = create_project(PATTERNS).with("map_0_0.tmx", "broken").asset("a.world");
    let (mut atlas, mut world) = (Atlas::default(), LoadedWorld::new(World::open(file).unwrap()));
    let area = [[-2.0, 0.0], [5.0, 2.0]];
    assert!(world.load_area(&mut atlas, area).unwrap_err().path.ends_with("map_0_0.tmx"));
    world.load_area(&mut atlas, area).unwrap();
    assert_eq!(list_loaded_names(&world), ["start.tmx", "map_1_0.tmx"]);
}

#[test]
fn an_invalid_world_is_an_error() {
    for (text, expected) in [
        ("{}", "a.world: the world has neither maps nor patterns"),
        (
            r#"{"patterns": [{"regexp": "(a)"}]}"#,
            "a.world: pattern 0: regexp must have two capture groups",
        ),
        (r#"{"patterns": [{"regexp": "("}]}"#, "a.world: pattern 0: invalid regexp"),
        (r#"{"maps": [{"fileName": "lost.tmx"}]}"#, "a.world: lost.tmx: no such file"),
    ] {
        let message = World::open(create_project(text).asset("a.world")).unwrap_err().to_string();
        assert!(message.starts_with(expected), "{message}");
    }
}

#[test]
#[ignore = "needs the third-party corpus"]
fn a_corpus_world_matches_tmxrasterizer() {
    let (path, _) = list_corpus_files(&["orthogonal.world"]).remove(0);
    let expected = read_premultiplied(&path.with_extension("world.ref.png"));
    let (mut atlas, mut world) = (Atlas::default(), LoadedWorld::new(World::open(path).unwrap()));
    let area = world.world().get_bounds().unwrap();
    world.load_area(&mut atlas, area).unwrap();
    let actual = render_frame(&mut atlas, expected.size, |frame| {
        frame.with_transform(Transform::at(area[0].map(|edge| -edge as f32)), |frame| {
            frame.world(&world, Duration::ZERO)
        });
    });
    actual.assert_close(&expected, 2, "orthogonal.world");
}
