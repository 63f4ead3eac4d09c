//! Procedural tile maps.

use fastrand::Rng;

use super::SCENE_SIZE;
use super::image::{Image, distance_from_center, random_light_color, shade};
use crate::math::Vec2;

/// The sheet is square. Its upper half has opaque tiles, and its lower half alpha-masked ones.
const SHEET_COLUMNS: u32 = 8;
const OPAQUE_TILE_COUNT: u8 = 32;
/// The columns and rows of the hall, which is a little larger than the scene.
const HALL_SIZE: [u32; 2] = [84, 49];
/// The hall has a pillar of two by two cells at each multiple of this.
const PILLAR_SPACING: u32 = 7;

/// An orthogonal map of three layers that share one tile sheet.
pub struct Map {
    /// The index of the tile sheet in the scene's images.
    pub sheet: usize,
    /// The number of columns and rows.
    pub size: [u32; 2],
    /// Tile indices in row-major order, bottom layer first.
    pub layers: [Vec<Option<u8>>; 3],
    /// Screen pixels per texel.
    pub zoom: f32,
}

impl Map {
    /// The side of a tile, in texels.
    pub const TILE_SIZE: u32 = 16;

    /// A map whose bottom layer has a tile in every cell.
    pub(super) fn dense(zoom: f32, images: &mut Vec<Image>, rng: &mut Rng) -> Self {
        Self::new([1024, 512], zoom, images, rng, |_, _| true)
    }

    /// A floor, and pillars in the second layer.
    pub(super) fn hall(images: &mut Vec<Image>, rng: &mut Rng) -> Self {
        let mut map = Self::new(HALL_SIZE, 1.0, images, rng, |_, _| false);
        for index in 0..HALL_SIZE[0] * HALL_SIZE[1] {
            let cell = Vec2::new(index % HALL_SIZE[0], index / HALL_SIZE[0]);
            map.layers[0][index as usize] = Some(rng.u8(..2));
            map.layers[1][index as usize] =
                cell.all(|value| value % PILLAR_SPACING < 2).then_some(2);
        }
        map
    }

    /// The four sides of each of the hall's pillars, in pixels.
    pub(in crate::benchmark) fn iter_pillar_edges() -> impl Iterator<Item = [Vec2<f32>; 2]> {
        let [columns, rows] = HALL_SIZE.map(|count| (0..count).step_by(PILLAR_SPACING as usize));
        let cells =
            rows.flat_map(move |row| columns.clone().map(move |column| Vec2::new(column, row)));
        cells.flat_map(|cell| {
            let corners = [[0, 0], [2, 0], [2, 2], [0, 2]]
                .map(|offset| ((cell + Vec2::from(offset)) * Self::TILE_SIZE).cast());
            (0..4).map(move |side| [corners[side], corners[(side + 1) % 4]])
        })
    }

    /// Rolling ground and platforms, with sky above.
    pub(super) fn landscape(images: &mut Vec<Image>, rng: &mut Rng) -> Self {
        Self::new([2048, 48], 1.0, images, rng, |column, row| {
            let ground =
                29.0 + 4.0 * (column as f32 / 9.0).sin() + 3.0 * (column as f32 / 23.0).sin();
            row as f32 > ground || row == 12 + column / 14 % 3 * 4 && column % 14 < 8
        })
    }

    fn new(
        size: [u32; 2],
        zoom: f32,
        images: &mut Vec<Image>,
        rng: &mut Rng,
        has_tiles: impl Fn(u32, u32) -> bool,
    ) -> Self {
        images.push(create_sheet(rng));
        // Per layer: the fraction of cells with a tile, and the fraction of those that are opaque.
        let layers =
            [(1.0, 1.0), (0.6, 0.75), (0.2, 0.0)].map(|(fill_fraction, opaque_fraction)| {
                let cell = |index| {
                    let first = if rng.f32() < opaque_fraction { 0 } else { OPAQUE_TILE_COUNT };
                    let is_filled =
                        rng.f32() < fill_fraction && has_tiles(index % size[0], index / size[0]);
                    is_filled.then(|| first + rng.u8(..OPAQUE_TILE_COUNT))
                };
                (0..size[0] * size[1]).map(cell).collect()
            });
        Self { sheet: images.len() - 1, size, layers, zoom }
    }

    /// The largest camera position, in screen pixels.
    pub(super) fn scroll_range(&self) -> Vec2<f64> {
        let extent = (Vec2::from(self.size) * Self::TILE_SIZE).cast::<f64>() * f64::from(self.zoom);
        extent - (Vec2::from(SCENE_SIZE) + 1).cast::<f64>()
    }
}

fn create_sheet(rng: &mut Rng) -> Image {
    let colors: Vec<_> =
        (0..SHEET_COLUMNS * SHEET_COLUMNS).map(|_| random_light_color(rng)).collect();
    Image::from_fn([SHEET_COLUMNS * Map::TILE_SIZE; 2], |x, y| {
        let tile = y / Map::TILE_SIZE * SHEET_COLUMNS + x / Map::TILE_SIZE;
        let [dx, dy] =
            distance_from_center([Map::TILE_SIZE; 2], x % Map::TILE_SIZE, y % Map::TILE_SIZE);
        let color = colors[tile as usize];
        match tile < OPAQUE_TILE_COUNT.into() {
            true => shade(color, 0.6 - 0.25 * dx.max(dy) + 0.05 * rng.f32(), 255),
            false if dx + dy < 1.05 => shade(color, 1.0 - 0.3 * dy, 255),
            false => [0; 4],
        }
    })
}
