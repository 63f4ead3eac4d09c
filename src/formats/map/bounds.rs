//! The bounds of an image of a whole map.

use std::ops::Range;

use super::{Layer, LayerKind, Map};
use crate::batch::tiles::CellRange;
use crate::math::Vec2;
use crate::{Orientation, Stagger, TileLayer};

/// The world rectangle that an image of a whole map covers.
#[doc(alias = "ImageBounds")]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PictureBounds {
    /// Its top left.
    pub origin: [f64; 2],
    /// Its width and height in pixels, saturated at `u32::MAX`.
    pub size: [u32; 2],
}

impl Map {
    /// The canvas that Tiled 1.8's `tmxrasterizer` uses: the map's cells, or an infinite map's
    /// occupied chunks, extended by the offset of every layer, including hidden ones. For an LDtk
    /// level it is the level's rectangle.
    #[doc(alias = "image_bounds")]
    pub fn picture_bounds(&self) -> PictureBounds {
        self.extend_by_offsets(|layer| !matches!(layer.kind, LayerKind::Group))
    }

    /// The rectangle that a viewer should fit: as [`picture_bounds`](Self::picture_bounds), but
    /// extended only by the offsets of visible tile layers that have no parallax.
    pub fn content_bounds(&self) -> PictureBounds {
        self.extend_by_offsets(|layer| {
            let placement = self.placement_of(layer);
            layer.tiles().is_some() && placement.visible && placement.parallax == [1.0; 2]
        })
    }

    fn extend_by_offsets(&self, is_included: impl Fn(&Layer) -> bool) -> PictureBounds {
        if let Some(size) = self.pixel_size {
            return PictureBounds { origin: [0.0; 2], size };
        }
        let cell_range = self.cell_range();
        let (origin, size) = (self.compute_origin(&cell_range), self.compute_size(cell_range));
        let (mut min_offset, mut max_offset) = (Vec2::splat(0.0_f64), Vec2::splat(0.0_f64));
        for layer in self.layers.iter().filter(|layer| is_included(layer)) {
            let offset = Vec2::from(self.placement_of(layer).offset);
            min_offset = min_offset.min(offset.floor());
            max_offset = max_offset.max(offset.ceil());
        }
        PictureBounds {
            origin: (Vec2::from(origin) + min_offset).into(),
            size: (size - min_offset + max_offset).cast().into(),
        }
    }

    /// The column and row ranges that the image covers. Never empty.
    fn cell_range(&self) -> [Range<i64>; 2] {
        let spans = self.layers.iter().filter_map(Layer::tiles).map(TileLayer::span);
        let cell_range = match self.is_infinite {
            true => spans.map(CellRange::from).fold(CellRange::default(), CellRange::union).into(),
            false => self.size.map(|side| 0..side.into()),
        };
        cell_range.map(|Range { start, end }| start..end.max(start + 1))
    }

    fn compute_origin(&self, cell_range: &[Range<i64>; 2]) -> [f64; 2] {
        let first = [cell_range[0].start, cell_range[1].start];
        if let Orientation::Isometric { .. } = self.grid.orientation() {
            // Matches Tiled, although for an infinite map it may not enclose the cells.
            let diagonal = (first[0] + first[1]) as f64;
            return self.grid.cell_size().map(|side| (diagonal * f64::from(side) / 2.0).trunc());
        }
        if let Orientation::Oblique { .. } = self.grid.orientation() {
            return self.grid.bounds_of(cell_range.clone())[0];
        }
        // Two rows and columns include an unstaggered one.
        self.grid.bounds_of(first.map(|start| start..start + 2))[0]
    }

    fn compute_size(&self, cell_range: [Range<i64>; 2]) -> Vec2<f64> {
        let [min, max] = self.grid.bounds_of(cell_range);
        let mut size = (Vec2::from(max) - Vec2::from(min)).floor();
        if let Orientation::Hexagonal { stagger, side } = self.grid.orientation() {
            // Tiled truncates the last hexagon's tip to whole pixels.
            let axis = usize::from(matches!(stagger, Stagger::OddRows | Stagger::EvenRows));
            size[axis] -= f64::from(side % 2);
        }
        size
    }
}
