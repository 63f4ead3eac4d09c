//! The work per frame is independent of the level's size.

use std::fs;
use std::time::Duration;

use onedraw::formats::Source;
use onedraw::formats::map::LoadedMap;
use onedraw::rules::platformer::{Level, Platformer};
use onedraw::rules::{Buttons, Game, PIXEL};
use onedraw::{Atlas, Batch, Camera, Fit, View};

use crate::level_builder::LevelBuilder;

/// The active entity count and the map's quad count in each tick of a walk below a row of enemies.
fn measure_work(screen_count: usize) -> Vec<[usize; 2]> {
    let rows = ["|..b..o.x..f..z|", "################", "................", "################"];
    let mut rows = rows.map(|row| row.repeat(screen_count));
    rows[2].replace_range(..1, "@");
    rows[2].replace_range(screen_count * 16 - 1.., "D");
    let directory = tempfile::tempdir().unwrap();
    fs::write(
        directory.path().join("long.tmx"),
        LevelBuilder::new(&rows.join(" ")).with_height(12).to_tmx(),
    )
    .unwrap();
    let tiles = Source::folder(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/platformer"));
    let file = Source::folder(directory.path()).over(tiles).asset("long.tmx");

    let (mut atlas, mut batch) = (Atlas::default(), Batch::default());
    let map = LoadedMap::load(&mut atlas, &file).unwrap();
    let mut game = Platformer::from_level(Level::from_map(map.map(), &file).unwrap());
    let tick = |_| {
        game.tick(Buttons::RIGHT);
        let centre = game.level_state().view().centre;
        let camera =
            Camera::centered_on([centre.x, centre.y].map(|units| f64::from(units / PIXEL)));
        let mut frame = batch.begin(&mut atlas, View::fitted([640, 480], [640, 480], Fit::Contain));
        frame.with_camera(camera, |world| world.map(&map, Duration::ZERO));
        [game.level_state().entities().len(), frame.len()]
    };
    (0..1500).map(tick).collect()
}

#[test]
fn frame_work_is_equal_in_levels_of_3000_and_10_screens() {
    let long = measure_work(3000);
    assert_eq!(long, measure_work(10));
    for [active_count, quad_count] in long {
        assert!(
            (5..=21).contains(&active_count) && (1..=17 * 3).contains(&quad_count),
            "{active_count}, {quad_count}"
        );
    }
}
