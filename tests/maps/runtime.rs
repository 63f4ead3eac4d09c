//! A map in a running game: cameras, time, changes, and what a frame costs.

use std::time::Duration;

use onedraw::formats::map::LoadedMap;
use onedraw::{Atlas, Camera, Color, Tile};

use crate::common::*;
use crate::support::{Format, RenderFixture, TestImage};

struct MapFixture {
    fixture: RenderFixture,
    atlas: Atlas,
}

impl MapFixture {
    fn new(size: [u32; 2]) -> Self {
        let mut fixture = create_fixture();
        fixture.retarget(size, Format::Rgba8);
        Self { fixture, atlas: Atlas::default() }
    }

    fn load(&mut self, size: [u32; 2], attributes: &str, body: &str) -> LoadedMap {
        let text = format_tmx(size, attributes, &format!("{GROUND}{body}"));
        LoadedMap::load(&mut self.atlas, create_map_file(text)).unwrap()
    }

    fn render(&mut self, map: &LoadedMap, camera: Camera, milliseconds: u64) -> TestImage {
        self.fixture.render(&mut self.atlas, self.fixture.view(), Color::TRANSPARENT, |frame| {
            frame.with_camera(camera, |world| world.map(map, Duration::from_millis(milliseconds)));
        })
    }

    /// Renders a map of one row of `cells`.
    fn render_row(&mut self, cells: &str) -> TestImage {
        let map = self.load([cells.split(',').count() as u32, 1], "", &format_layer("", cells));
        self.render(&map, Camera::default(), 0)
    }
}

#[test]
fn animated_tiles_keep_their_durations() {
    let mut maps = MapFixture::new([16, 8]);
    let object = r#"<objectgroup><object gid="6" x="8" y="8"/></objectgroup>"#;
    let map = maps.load([1, 1], "", &(format_layer("", "6") + object));
    for (time, cells) in [(99, "5,5"), (100, "1,1"), (399, "1,1"), (3_600_000, "5,5")] {
        maps.render(&map, Camera::default(), time).assert_same(&maps.render_row(cells), cells);
    }
}

#[test]
fn an_animation_stops_at_a_frame_of_no_duration() {
    let mut maps = MapFixture::new([8, 8]);
    let file = Project::new()
        .with_replacement("art/ground.tsx", r#"duration="300""#, r#"duration="0""#)
        .with("map.tmx", format_tmx([1, 1], "", &(GROUND.to_owned() + &format_layer("", "6"))));
    let map = LoadedMap::load(&mut maps.atlas, file.asset("map.tmx")).unwrap();
    for (time, cells) in [(0, "5"), (150, "1"), (9000, "1")] {
        maps.render(&map, Camera::default(), time).assert_same(&maps.render_row(cells), cells);
    }
}

#[test]
fn parallax_multiplies_through_groups_and_counts_from_its_origin() {
    let mut maps = MapFixture::new([16, 8]);
    let cells = format_layer(r#"parallaxx="0.5""#, "1,2,3,4");
    let body = format!(r#"<group parallaxx="0.5">{cells}</group>"#);
    let map = maps.load([4, 1], r#"parallaxoriginx="16""#, &body);
    for (x, cells) in [(16.0, "2,3"), (48.0, "3,4"), (-16.0, "1,2")] {
        maps.render(&map, Camera::centered_on([x, 4.0]), 0)
            .assert_same(&maps.render_row(cells), cells);
    }
}

#[test]
fn the_background_and_a_repeating_image_reach_any_distance() {
    let mut maps = MapFixture::new([20, 20]);
    let sky = r#"<imagelayer repeatx="1"><image source="art/sky.png"/></imagelayer>"#;
    let map = maps.load([1, 1], r##"backgroundcolor="#102030""##, sky);
    let near = maps.render(&map, Camera::default(), 0);
    // The background shows below the image, and through two transparent texels in each of its three
    // copies.
    assert_eq!(near.count(Color::hex(0x10_2030)), 20 * 15 + 2 * 3);
    maps.render(&map, Camera::scrolled_to([-7e6, 0.0]), 0).assert_same(&near, "far away");
}

#[test]
fn cells_placement_and_visibility_can_be_changed() {
    let mut maps = MapFixture::new([16, 8]);
    let object = r#"<objectgroup><object gid="4" x="8" y="8" class="enemy"/></objectgroup>"#;
    let mut map = maps.load([2, 1], "", &(format_layer("", "1,2") + object));
    let mut expect = |map: &LoadedMap, cells| {
        maps.render(map, Camera::default(), 0).assert_same(&maps.render_row(cells), cells);
    };
    expect(&map, "1,4");
    map.hide_objects(|object| &*object.class == "enemy");
    expect(&map, "1,2");
    map.cells_mut(0).unwrap().set([0, 0], Tile::new(2)).unwrap();
    expect(&map, "3,2");
    map.placement_mut(0).unwrap().offset = [8.0, 0.0];
    expect(&map, "0,3");
    assert!(map.hide_layer("Ground") && !map.hide_layer("sky"));
    expect(&map, "0,0");
}

#[test]
fn a_small_view_matches_its_region_of_the_full_image() {
    let (mut maps, mut random) = (MapFixture::new([5, 5]), fastrand::Rng::with_seed(1));
    for name in ["flips", "objects", "isometric", "staggered-columns", "infinite-hexagonal"] {
        let map = LoadedMap::load(&mut maps.atlas, sample_path(&format!("{name}.tmx"))).unwrap();
        let full_image = read_premultiplied(&sample_path(&format!("{name}.png")));
        let origin = map.map().picture_bounds().origin;
        for _ in 0..40 {
            let [left, top] = full_image.size.map(|side| random.u32(..side - 5));
            let camera = Camera::scrolled_to([origin[0] + left as f64, origin[1] + top as f64]);
            let expected = TestImage::from_fn([5, 5], |[x, y]| full_image[[left + x, top + y]]);
            maps.render(&map, camera, 0).assert_close(
                &expected,
                2,
                &format!("{name} at {left},{top}"),
            );
        }
    }
}

#[test]
fn a_frame_visits_only_the_visible_objects() {
    let mut maps = MapFixture::new([16, 16]);
    let object = |n: u32| format!(r#"<object gid="1" x="{}" y="{}"/>"#, n % 100 * 8, n / 100 * 8);
    let objects =
        format!("<objectgroup>{}</objectgroup>", String::from_iter((0..10_000).map(object)));
    let map = maps.load([100, 100], "", &objects);
    maps.render(&map, Camera::scrolled_to([404.0, 404.0]), 0);
    assert_eq!((maps.fixture.stats.sprites, maps.fixture.stats.culled), (9, 0));
}
