//! Per-pixel tile lookup: a layer that is zoomed far out is one quad, and the cells in view are aux
//! data. It keeps no state, and it streams at most one cell per pixel at any zoom.

use std::ops::{Range, RangeInclusive};

use bytemuck::Pod;

use super::{Tile, TileLayer, TileStack, VisibleCells};
use crate::atlas::SpriteFlags;
use crate::encoding::{
    AuxData, LookupTile, PixelMapping, QuadKind, ShaderFeatures, SourceRect, SourceRef, Texel,
    TexelGrid, TileLookupSource, texel_count,
};
use crate::math::Vec2;
use crate::{Frame, Place, Rect, Region, Sprite, Transform};

/// With fewer cells in view, a quad for each tile is faster.
const MIN_CELL_COUNT: u64 = 1 << 16;
/// Twice this side still fits the shader's fixed-point format.
const MAX_CELL_SIDE: u32 = 255;
/// Pixels per texel. The least keeps a [`PixelMapping`] from overflowing.
const SCALES: Range<f64> = 1e-18..1.0;

/// The pixels along one axis that show a layer, and the cells that they show.
#[derive(Clone, Copy)]
struct SampledAxis {
    first_pixel: u32,
    pixel_count: u32,
    /// These three are in fixed-point texels. `start` is the first pixel's position in the layer.
    start: i128,
    step: i128,
    cell_side: i128,
}

impl SampledAxis {
    /// `mapping` counts from the first of `cells`. `None` if no pixel below `pixel_limit` shows them.
    fn new(
        mapping: PixelMapping,
        cells: Range<i64>,
        cell_side: u32,
        pixel_limit: u16,
    ) -> Option<Self> {
        let PixelMapping { step, offset } = mapping;
        let cell_side = i128::from(cell_side) << TexelGrid::FRACTION_BITS;
        let [first_pixel, end_pixel] = [0, cells.end - cells.start].map(|cell| {
            let pixel = -(offset - i128::from(cell) * cell_side).div_euclid(step);
            pixel.clamp(0, pixel_limit.into()) as u32
        });
        let start = i128::from(cells.start) * cell_side + i128::from(first_pixel) * step + offset;
        let pixel_count = end_pixel - first_pixel;
        (pixel_count > 0).then_some(Self { first_pixel, pixel_count, start, step, cell_side })
    }

    fn is_decimated(self) -> bool {
        self.step > self.cell_side
    }

    /// The cell that the pixel `pixel_index` after the first shows.
    fn get_cell(self, pixel_index: u32) -> u32 {
        ((self.start + i128::from(pixel_index) * self.step) / self.cell_side) as u32
    }

    /// Each cell that a pixel shows, once.
    fn cells(self) -> impl ExactSizeIterator<Item = u32> {
        let range = match self.is_decimated() {
            true => 0..self.pixel_count,
            false => self.get_cell(0)..self.get_cell(self.pixel_count - 1) + 1,
        };
        range.map(move |index| if self.is_decimated() { self.get_cell(index) } else { index })
    }
}

impl Frame<'_> {
    /// Whether `stack` is minified along the canvas's axes, and has enough cells in view for lookup.
    pub(super) fn suits_lookup(&self, stack: TileStack<'_>) -> bool {
        let (to_canvas, cell_size) = (self.to_canvas(), Vec2::from(stack.map.cell_size()));
        let has_enough_cells = || {
            let visible =
                VisibleCells::new(self.visible(), cell_size.cast(), stack.size().map(Some));
            let counts = visible.range.size();
            !visible.range.is_empty() && counts.x.saturating_mul(counts.y) >= MIN_CELL_COUNT
        };
        [to_canvas.x_axis.x, to_canvas.y_axis.y].iter().all(|scale| SCALES.contains(scale))
            && to_canvas.is_diagonal()
            && cell_size.all(|side| side <= MAX_CELL_SIDE)
            && !self.view().is_projected()
            && !self.has_material()
            && has_enough_cells()
    }

    /// Records one layer of a stack that [suits lookup](Self::suits_lookup). Returns `false`, having
    /// recorded nothing, if the shader cannot draw one of its tiles.
    pub(super) fn record_layer_lookup(&mut self, stack: TileStack<'_>, layer: &TileLayer) -> bool {
        let Some(indices) = layer.used_indices() else { return true };
        let Some(animations) = stack.map.get_tiles(indices.clone()) else { return false };
        let sprites = animations.iter().map(|animation| animation.frame(stack.now));
        let is_supported = |sprite: Sprite| {
            sprite == Sprite::NONE
                || self.atlas.contains(sprite)
                    && (SpriteFlags::LINEAR | SpriteFlags::PADDED).contains(sprite.flags())
                    && !(self.is_lit() && self.atlas.has_normal_map(sprite))
        };
        if !sprites.clone().all(is_supported) {
            return false;
        }
        let cell_size = Vec2::from(stack.map.cell_size());
        let Some(axes) = self.find_sampled_axes(cell_size, layer) else { return true };
        let (to_canvas, is_smoothed) = (self.to_canvas(), self.smooths(Transform::IDENTITY));
        let (position, size) =
            (axes.map(|axis| axis.first_pixel), axes.map(|axis| axis.pixel_count));
        let table_length = animations.len() + 1;
        let is_wide = table_length > 1 << (u16::BITS - Tile::FLIP_BITS);
        let source = TileLookupSource {
            rect: SourceRect::new(self.atlas.white_sprite().slot(), Region::whole(size.into()), 0),
            step: axes.map(|axis| ((axis.step - 1) % axis.cell_side + 1) as u32).into(),
            offset: axes.map(|axis| (axis.start % axis.cell_side) as u32).into(),
            cell_size: cell_size.map(|side| side as u16).into(),
            column_count: axes.x.cells().len() as u32,
            cell_bits_log2: if is_wide { u32::BITS } else { u16::BITS }.ilog2(),
            cells_offset: (texel_count::<TileLookupSource>() + table_length) as u32,
            texels_per_pixel: [to_canvas.x_axis.x, to_canvas.y_axis.y]
                .map(|scale| scale.recip() as f32),
            is_decimated: axes.map(|axis| axis.is_decimated().into()).into(),
            is_smoothed: is_smoothed.into(),
        };

        self.with_state(
            |frame| {
                frame.batch.state.to_canvas = Transform::IDENTITY;
                frame.batch.state.has_texel_grid = false;
            },
            |frame| {
                let aux_index = frame.batch.aux_data.push(source);
                frame.batch.aux_data.push(LookupTile::default());
                sprites.for_each(|sprite| frame.push_lookup_tile(sprite));
                let (aux_data, buffers) =
                    (&mut frame.batch.aux_data, &mut frame.batch.tile_buffers);
                let columns = &mut buffers.sampled_columns;
                columns.clear();
                columns.extend(axes.x.cells());
                match is_wide {
                    true => push_cells(aux_data, layer, &indices, columns, axes.y, |bits| bits),
                    false => {
                        push_cells(aux_data, layer, &indices, columns, axes.y, |bits| bits as u16)
                    }
                }

                let [Vec2 { x, y }, size] = [position, size].map(Vec2::cast::<f32>);
                let place = Place::from(Rect::new(x, y, size.x, size.y)).tint(stack.tint);
                let source = SourceRef::from_aux(aux_index).with_kind(QuadKind::TILE_LOOKUP);
                let quad =
                    place.to_fast_path_quad(source.with_unsmoothed(true), size, frame.scope.origin);
                frame.batch.push(&frame.scope, quad);
            },
        );
        self.batch.features |= ShaderFeatures::TILE_LOOKUP | ShaderFeatures::SOURCE_RECTS;
        if is_smoothed {
            self.batch.features |= ShaderFeatures::LINEAR_FILTER;
        }
        true
    }

    /// `None` if no pixel shows `layer`.
    fn find_sampled_axes(
        &self,
        cell_size: Vec2<u32>,
        layer: &TileLayer,
    ) -> Option<Vec2<SampledAxis>> {
        let cell_counts = Vec2::from(layer.size()).map(Some);
        let cells = VisibleCells::new(self.visible(), cell_size.cast(), cell_counts).range;
        if cells.is_empty() {
            return None;
        }
        let to_canvas =
            self.to_canvas().pre_translate(cells.start.cast::<f64>() * cell_size.cast::<f64>());
        let scale = Vec2::new(to_canvas.x_axis.x, to_canvas.y_axis.y);
        let view_size = self.batch.state.view_bounds.max;
        let [x, y] = [0, 1].map(|axis| {
            let mapping =
                PixelMapping::new(scale[axis], to_canvas.translation[axis], view_size[axis]);
            SampledAxis::new(mapping, cells.along(axis), cell_size[axis], view_size[axis] as u16)
        });
        Some(Vec2::new(x?, y?))
    }

    fn push_lookup_tile(&mut self, sprite: Sprite) {
        let tile = self.validate_sprite(sprite).then(|| LookupTile {
            slot: sprite.slot(),
            size: sprite.pixel_size().map(|side| side as u16),
            offset: self.atlas.trimmed_rect(sprite).position().map(|start| start as u16).into(),
            padding: 0,
        });
        self.batch.aux_data.push(tile.unwrap_or_default());
    }
}

/// Appends the cells of `layer` at `columns`, which ascend, and at `rows`. The table that they index
/// has no tile and then those of `indices`.
fn push_cells<T: Pod>(
    aux_data: &mut AuxData,
    layer: &TileLayer,
    indices: &RangeInclusive<u32>,
    columns: &[u32],
    rows: SampledAxis,
    narrow: impl Fn(u32) -> T,
) {
    let (first_column, first_index) = (columns[0] as usize, *indices.start());
    let is_contiguous = columns[columns.len() - 1] as usize + 1 - first_column == columns.len();
    let byte_count = rows.cells().len() * columns.len() * size_of::<T>();
    let texels = aux_data.push_zeroed(byte_count.div_ceil(size_of::<Texel>()));
    let encode = |bits: u32| narrow(Tile::from_bits(bits).to_table_key(first_index));
    for (output, row) in
        bytemuck::cast_slice_mut(texels).chunks_mut(columns.len()).zip(rows.cells())
    {
        let (output, row): (&mut [T], _) = (output, layer.get_row(row));
        // The first loop is vectorised.
        if is_contiguous {
            output
                .iter_mut()
                .zip(&row[first_column..])
                .for_each(|(cell, &bits)| *cell = encode(bits));
        } else {
            output.iter_mut().zip(columns).for_each(|(cell, &x)| *cell = encode(row[x as usize]));
        }
    }
}
