//! Recording the visible part of a map, tile by tile.

use std::time::Duration;

use super::{Orientation, PaintOrder, Tile, TileFit, TileLayer, TileMap, VisibleCells};
use crate::math::Vec2;
use crate::{Color, Error, Frame, Place, Region, Sprite, Transform};

/// The most cells that one repeating layer or fill draws, which is more than any screen can show.
pub(in crate::batch) const MAX_REPEATS: u64 = 1 << 22;

impl Frame<'_> {
    /// Draws a map's layers, with its animated tiles as they are at time `now`.
    #[doc(alias = "draw_tilemap")]
    pub fn tiles(&mut self, map: &TileMap, now: Duration) {
        let placement = |layer: &TileLayer| (layer.offset, layer.parallax, layer.tint);
        for layers in map.layers.chunk_by(|lower, upper| placement(lower) == placement(upper)) {
            self.record_aligned_layers(map, layers, now);
        }
    }

    /// Draws one layer with the map's tiles, so that sprites can go between layers.
    pub fn tile_layer(&mut self, map: &TileMap, layer: &TileLayer, now: Duration) {
        self.record_aligned_layers(map, std::slice::from_ref(layer), now);
    }

    /// All `layers` have the offset, parallax and tint of the first.
    fn record_aligned_layers(&mut self, map: &TileMap, layers: &[TileLayer], now: Duration) {
        let TileLayer { offset, parallax, tint, .. } = layers[0];
        let record = |frame: &mut Self| {
            frame.record_tile_layers(map, layers.iter().filter(|layer| layer.visible), tint, now);
        };
        if (offset, parallax) == ([0.0; 2], [1.0; 2]) {
            return record(self);
        }
        let apply = |frame: &mut Self| {
            let state = &mut frame.batch.state;
            state.apply_parallax(parallax);
            state.to_canvas = state.to_canvas.pre_translate(offset.into());
        };
        self.with_state(apply, record);
    }

    /// Draws a layer in the current coordinates, ignoring its own offset, parallax, tint and blend
    /// mode.
    pub(crate) fn record_tile_layer(
        &mut self,
        map: &TileMap,
        layer: &TileLayer,
        tint: Color,
        now: Duration,
    ) {
        let Some(indices) = layer.used_indices() else { return };
        let overhang = map.overhangs.get_max(indices);
        let has_default_order =
            map.grid.orientation() == Orientation::Orthogonal(PaintOrder::RightDown);
        if !has_default_order || !overhang.has_default_fit || layer.is_endless() {
            return self.record_lattice(map, layer, tint, now, None);
        }
        let bounds = overhang.expand_visible(self.visible());
        let (cell_size, layer_size) = (map.grid.cell_box, Vec2::from(layer.size()));
        let cell_counts = layer_size
            .zip_with(layer.repeat.into(), |count, repeats: bool| (!repeats).then_some(count));
        let cells = VisibleCells::new(bounds, cell_size, cell_counts);
        let first = cells.range.start.zip_with(layer_size.cast(), i64::rem_euclid);
        self.with_cell_origin(cells, cell_size, |frame, counts| {
            let cells = Region::from_vectors(first.cast(), counts);
            frame.record_tile_block(map, layer, cells, Vec2::splat(0.0), tint, now);
        });
    }

    /// The sprite and fit of a tile, or `None` for an empty cell. A tile that the map lacks is
    /// rejected.
    #[inline]
    pub(super) fn resolve_tile<'m>(
        &mut self,
        map: &'m TileMap,
        tile: Tile,
        now: Duration,
    ) -> Option<(Sprite, &'m TileFit)> {
        let (animation, fit) =
            map.get_fitted_tile(tile.index()?).map_err(|reason| self.reject(reason)).ok()?;
        Some((animation.frame(now), fit))
    }

    /// Calls `draw` with the number of columns and rows, and with the first cell at the origin.
    /// Positions are then small integers, which are exact however far away the cells are.
    pub(crate) fn with_cell_origin(
        &mut self,
        VisibleCells { range, repeats }: VisibleCells,
        cell_size: Vec2<f64>,
        draw: impl FnOnce(&mut Self, Vec2<u32>),
    ) {
        if range.is_empty() {
            return;
        }
        let counts = range.size();
        if repeats && counts.x.saturating_mul(counts.y) > MAX_REPEATS {
            return self.reject(Error::TooManyRepeats { limit: MAX_REPEATS });
        }
        let transform = Transform::from_translation(range.start.cast::<f64>() * cell_size);
        self.with_transform(transform, |frame| draw(frame, counts.map(|count| count as u32)));
    }

    /// The fast path: an orthogonal grid in the default paint order, with the default fit. `cells`
    /// wraps around the layer's edges, and its first cell has its top left at `position`.
    pub(super) fn record_tile_block(
        &mut self,
        map: &TileMap,
        layer: &TileLayer,
        cells: Region,
        position: Vec2<f32>,
        tint: Color,
        now: Duration,
    ) {
        let cell_size = Vec2::from(map.cell_size()).cast::<f32>();
        for row in 0..cells.height {
            let tiles = layer.get_row((cells.y + row) % layer.size()[1]);
            let tiles = tiles[cells.x as usize..].iter().chain(tiles.iter().cycle());
            let bottom = position.y + (row + 1) as f32 * cell_size.y;
            let lefts = (0..cells.width as i32).map(|x| position.x + x as f32 * cell_size.x);
            self.record_tile_line(map, tiles.copied().zip(lefts), bottom, tint, now);
        }
    }

    /// Records tiles that have the default fit, each given by its bits and its left edge.
    #[inline]
    pub(super) fn record_tile_line(
        &mut self,
        map: &TileMap,
        tiles: impl Iterator<Item = (u32, f32)>,
        bottom: f32,
        tint: Color,
        now: Duration,
    ) {
        for (bits, left) in tiles {
            let tile = Tile::from_bits(bits);
            let Some(index) = tile.index() else { continue };
            match map.tiles.get(index as usize) {
                Some(animation) => {
                    let place = Place::at([left, bottom]).anchor([0.0, 1.0]);
                    self.sprite(animation.frame(now), place.flip(tile.flip()).tint(tint));
                }
                None => self.reject(Error::UnknownTile { index, count: map.tiles.len() }),
            }
        }
    }
}
