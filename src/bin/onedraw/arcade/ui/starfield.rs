//! The background: tile layers that scroll down with parallax.

use std::ops::Range;
use std::time::Duration;

use onedraw::engine::{Assets, Result};
use onedraw::math::Vec2;
use onedraw::{Animation, Camera, Flip, Frame, Grid, Sprite, Tile, TileLayer, TileMap};
use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

use super::ART_SCALE;

const TILE_SIZE: u32 = 32;
/// The width of the sheet and of the nebula, in tiles.
const COLUMNS: u32 = 13;
const ROWS: u32 = 15;
/// The speed of the nearest layer, in texels per second.
const SCROLL_SPEED: f64 = 24.0;

// The layout of the sheet.
const NEBULA_ROWS: u32 = 10;
const FAR_STARS: Range<u32> = tile_index([0, 10])..tile_index([8, 10]);
const NEAR_STARS: Range<u32> = tile_index([8, 10])..tile_index([13, 10]);
/// Three stars, each a sequence of frames from faint to bright.
const TWINKLES: Range<u32> = tile_index([0, 11])..tile_index([12, 11]);
const TWINKLE_FRAMES: usize = 4;

/// A block of the sheet's tiles, and its top-left cell in the layer.
struct Planet {
    sheet_cell: [u32; 2],
    size: [u32; 2],
    layer_cell: [u32; 2],
}

const PLANETS: [Planet; 6] = [
    Planet { sheet_cell: [0, 12], size: [4, 3], layer_cell: [8, 4] },
    Planet { sheet_cell: [4, 12], size: [2, 2], layer_cell: [1, 19] },
    Planet { sheet_cell: [6, 12], size: [1, 1], layer_cell: [2, 5] },
    // These are beside the field, and visible only in a wide window.
    Planet { sheet_cell: [6, 12], size: [1, 1], layer_cell: [13, 1] },
    Planet { sheet_cell: [4, 12], size: [2, 2], layer_cell: [15, 13] },
    Planet { sheet_cell: [0, 12], size: [4, 3], layer_cell: [31, 15] },
];
const PLANET_LAYER_SIZE: [u32; 2] = [36, 24];
/// Coprime with the other layers' sizes, so that the combined pattern has a long period.
const STAR_LAYER_SIZE: [u32; 2] = [23, 31];

pub struct Starfield(TileMap);

impl Starfield {
    pub fn load(assets: &mut Assets) -> Result<Self> {
        let sprites = assets.sprites("arcade/space.png", Grid::cells(COLUMNS, ROWS))?;
        let mut map = TileMap::new([TILE_SIZE; 2], sprites.iter().copied())?;
        let twinkles = add_twinkles(&mut map, &sprites);

        let mut rng = Pcg32::new(1, 0);
        let layers = [
            (0.12, create_nebula_layer()?),
            (0.2, create_star_layer(&mut rng, &FAR_STARS.map(Tile::new).collect::<Vec<_>>(), 70)?),
            (0.27, create_star_layer(&mut rng, &twinkles, 9)?),
            (0.36, create_planet_layer()?),
            (1.0, create_star_layer(&mut rng, &NEAR_STARS.map(Tile::new).collect::<Vec<_>>(), 12)?),
        ];
        for (speed, mut layer) in layers {
            layer.parallax = [speed; 2];
            layer.repeat = [true; 2];
            map.layers.push(layer);
        }
        Ok(Self(map))
    }

    pub fn draw(&self, frame: &mut Frame<'_>, now: Duration) {
        let camera = Camera::scrolled_to([0.0, -SCROLL_SPEED * now.as_secs_f64()]).zoom(ART_SCALE);
        frame.with_camera(camera, |frame| frame.tiles(&self.0, now));
    }
}

const fn tile_index([column, row]: [u32; 2]) -> u32 {
    row * COLUMNS + column
}

/// Each star has a different frame time, so that they do not blink in phase.
fn add_twinkles(map: &mut TileMap, sprites: &[Sprite]) -> Vec<Tile> {
    let stars = sprites[TWINKLES.start as usize..TWINKLES.end as usize].chunks(TWINKLE_FRAMES);
    let add_tile = |(frames, millis): (&[Sprite], u64)| {
        let twinkle = Animation::ping_pong(frames.iter().copied());
        map.add_tile(twinkle.frame_time(Duration::from_millis(millis)))
    };
    stars.zip([170, 230, 310]).map(add_tile).collect()
}

/// The nebula tiles only vertically, so every second repetition across is mirrored.
fn create_nebula_layer() -> onedraw::Result<TileLayer> {
    TileLayer::from_fn([2 * COLUMNS, NEBULA_ROWS], |[column, row]| {
        let sheet_column = column.min(2 * COLUMNS - 1 - column);
        Tile::new(tile_index([sheet_column, row])).flipped(Flip::X.when(column >= COLUMNS))
    })
}

/// A layer with one of `tiles` in about `percent` of its cells.
fn create_star_layer(rng: &mut Pcg32, tiles: &[Tile], percent: u32) -> onedraw::Result<TileLayer> {
    TileLayer::from_fn(STAR_LAYER_SIZE, |_| {
        let tile = tiles[rng.next_u32() as usize % tiles.len()];
        if rng.next_u32() % 100 < percent { tile } else { Tile::EMPTY }
    })
}

fn create_planet_layer() -> onedraw::Result<TileLayer> {
    let mut layer = TileLayer::new(PLANET_LAYER_SIZE)?;
    for Planet { sheet_cell, size: [columns, rows], layer_cell } in PLANETS {
        for row in 0..rows {
            for column in 0..columns {
                let offset =
                    |corner: [u32; 2]| (Vec2::from(corner) + Vec2::new(column, row)).to_array();
                layer.set(offset(layer_cell), Tile::new(tile_index(offset(sheet_cell))))?;
            }
        }
    }
    Ok(layer)
}
