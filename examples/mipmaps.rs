//! An image and a tile map that are drawn far below their size, with each of the three filters.

mod common;

use std::ops::ControlFlow;

use onedraw::engine::{App, Input, Moment};
use onedraw::formats::Image;
use onedraw::{
    Atlas, Batch, Camera, Filter, Fit, Frame, Grid, Pixels, Rect, Sprite, Tile, TileLayer, TileMap,
    View,
};

use common::{Result, SIZE};

const RINGS_SIDE: u32 = 1024;

struct Filters {
    atlas: Atlas,
    batch: Batch,
    /// The same image and map for each filter.
    columns: Vec<(Sprite, TileMap)>,
}

impl App for Filters {
    fn update(&mut self, _: &Input) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }

    fn draw(&mut self, size: [u32; 2], moment: Moment) -> Frame<'_> {
        let mut frame = self.batch.begin(&mut self.atlas, View::fitted(size, SIZE, Fit::Contain));
        let zoom = 0.06 + 0.03 * (0.5 * moment.elapsed().as_secs_f32()).sin();
        for ((rings, map), left) in self.columns.iter().zip([6.0, 164.0, 322.0]) {
            frame.sprite(*rings, Rect::new(left, 6.0, 152.0, 152.0));
            let camera = Camera::scrolled_to([-left / zoom, -164.0 / zoom]).zoom(zoom);
            frame.with_clip([left, 164.0, 152.0, 150.0], |frame| {
                frame.with_camera(camera, |world| world.tiles(map, moment.elapsed()));
            });
        }
        frame
    }
}

/// A zone plate: rings whose frequency rises with their radius.
fn generate_rings() -> Vec<u8> {
    let pixels = (0..RINGS_SIDE * RINGS_SIDE).flat_map(|index| {
        let [x, y] =
            [index % RINGS_SIDE, index / RINGS_SIDE].map(|value| value.abs_diff(RINGS_SIDE / 2));
        let grey = (127.5 + 127.5 * ((x * x + y * y) as f32 / 600.0).cos()) as u8;
        [grey, grey, grey, 255]
    });
    pixels.collect()
}

/// Water, sand, grass or rock, by a height field.
fn get_ground_tile(cell: [u32; 2]) -> Tile {
    let [x, y] = cell.map(|index| index as f32);
    Tile::new(match (x * 0.07).sin() + (y * 0.09).cos() + 0.6 * (x * 0.13 + y * 0.11).sin() {
        ..-0.4 => 0,
        ..0.1 => 3,
        ..1.9 => 4,
        _ => 5,
    })
}

fn main() -> Result {
    let (mut atlas, rings) = (Atlas::default(), generate_rings());
    let sheet = Image::decode("tiles.png", include_bytes!("art/tiles.png"))?;
    let ground = TileLayer::from_fn([400; 2], get_ground_tile)?;
    let trees = TileLayer::from_fn([400; 2], |cell @ [x, y]| {
        let has_tree = get_ground_tile(cell) == Tile::new(4) && (x + y) % 2 == 0;
        if has_tree { Tile::new(6) } else { Tile::EMPTY }
    })?;

    let mut columns = Vec::new();
    for filter in [Filter::Nearest, Filter::Linear, Filter::Mipmap] {
        let tiles = atlas.add_grid(sheet.pixels().filter(filter), Grid::cell_size(16, 16))?;
        let mut map = TileMap::new([16, 16], tiles)?;
        map.layers = vec![ground.clone(), trees.clone()];
        columns
            .push((atlas.add(Pixels::new(RINGS_SIDE, RINGS_SIDE, &rings)?.filter(filter))?, map));
    }
    common::run(&mut Filters { atlas, batch: Batch::default(), columns })
}
