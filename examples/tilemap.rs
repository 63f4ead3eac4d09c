//! A map of a million cells in two layers, with moving water. The arrow keys scroll it.

mod common;

use std::ops::ControlFlow;

use onedraw::engine::{App, Input, Key, Moment};
use onedraw::formats::Image;
use onedraw::{Animation, Atlas, Batch, Camera, Fit, Frame, Grid, Tile, TileLayer, TileMap, View};

use common::{Result, SIZE};

const MAP_SIZE: [u32; 2] = [1000, 1000];
const WATER: Tile = Tile::new(0);
const SAND: Tile = Tile::new(3);
const GRASS: Tile = Tile::new(4);
const ROCK: Tile = Tile::new(5);
const TREE: Tile = Tile::new(6);
const FLOWERS: Tile = Tile::new(7);

struct Islands {
    atlas: Atlas,
    batch: Batch,
    map: TileMap,
    position: [f64; 2],
}

impl App for Islands {
    fn update(&mut self, input: &Input) -> ControlFlow<()> {
        let read_axis = |negative_key, positive_key| {
            f64::from(input.held(positive_key)) - f64::from(input.held(negative_key))
        };
        self.position[0] += 4.0 * read_axis(Key::ArrowLeft, Key::ArrowRight);
        self.position[1] += 4.0 * read_axis(Key::ArrowUp, Key::ArrowDown);
        ControlFlow::Continue(())
    }

    fn draw(&mut self, size: [u32; 2], moment: Moment) -> Frame<'_> {
        let view = View::fitted(size, SIZE, Fit::Contain).sharp();
        let mut frame = self.batch.begin(&mut self.atlas, view);
        frame.with_camera(Camera::centered_on(self.position), |world| {
            world.tiles(&self.map, moment.elapsed());
        });
        frame
    }
}

fn get_ground_tile(cell: [u32; 2]) -> Tile {
    let [x, y] = cell.map(|index| index as f32);
    match (x * 0.23).sin() + (y * 0.31).cos() + 0.6 * (x * 0.41 + y * 0.37).sin() {
        ..-0.4 => WATER,
        ..0.1 => SAND,
        ..1.9 => GRASS,
        _ => ROCK,
    }
}

fn get_plant_tile(cell @ [x, y]: [u32; 2]) -> Tile {
    match (x * x + 7 * y + x * y) % 11 {
        0 | 1 if get_ground_tile(cell) == GRASS => TREE,
        2 if get_ground_tile(cell) == GRASS => FLOWERS,
        _ => Tile::EMPTY,
    }
}

fn main() -> Result {
    let mut atlas = Atlas::default();
    let sheet = Image::decode("tiles.png", include_bytes!("art/tiles.png"))?;
    let tiles = atlas.add_grid(sheet.pixels(), Grid::cell_size(16, 16))?;
    let ripple = Animation::ping_pong(tiles[..3].to_vec());

    let mut map = TileMap::new([16, 16], tiles)?;
    map.set_tile(0, ripple)?;
    map.layers = vec![
        TileLayer::from_fn(MAP_SIZE, get_ground_tile)?,
        TileLayer::from_fn(MAP_SIZE, get_plant_tile)?,
    ];
    common::run(&mut Islands { atlas, batch: Batch::default(), map, position: [8000.0; 2] })
}
