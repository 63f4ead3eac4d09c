//! Detects fills that abut.
//!
//! Two anti-aliased edges that each cover half a pixel would let a quarter of the background through.
//! So fills that share a corner get a [`PathTile::seam_alpha`], while all others keep exact coverage.

use std::collections::hash_map::Entry;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::contours::Contours;
use crate::encoding::{AuxData, PathTile};
use crate::math::Vec2;
use crate::shrink::{FrameVec, ShrinkPolicy};

/// Corners are compared on a grid with this many steps per pixel.
const STEPS_PER_PIXEL: f64 = 16.0;

struct Fill {
    /// The aux indices of its tiles. It is empty once they are marked.
    tiles: Range<u32>,
    alpha: u8,
}

#[derive(Default)]
pub(super) struct SeamDetector {
    fills: FrameVec<Fill>,
    /// The index in `fills` of the first with each corner.
    corners: FxHashMap<Vec2<i64>, u32>,
    shrink_policy: ShrinkPolicy,
}

impl SeamDetector {
    pub fn begin_frame(&mut self) {
        self.fills.begin_frame();
        let (length, entry_size) = (self.corners.len(), size_of::<(Vec2<i64>, u32)>());
        self.corners.clear();
        if let Some(capacity) =
            self.shrink_policy.update(length, self.corners.capacity(), entry_size)
        {
            self.corners.shrink_to(capacity);
        }
    }

    /// Adds a recorded fill, whose `contours` are in pixels. It marks that fill, and each earlier
    /// one, if they share a corner.
    pub fn add_fill(
        &mut self,
        contours: &Contours,
        tiles: Range<u32>,
        alpha: u8,
        aux_data: &mut AuxData,
    ) {
        let index = self.fills.len() as u32;
        self.fills.push(Fill { tiles, alpha });
        for point in contours.points().iter().filter(|point| point.is_corner) {
            match self.corners.entry((point.position * STEPS_PER_PIXEL + 0.5).cast()) {
                Entry::Vacant(entry) => _ = entry.insert(index),
                Entry::Occupied(entry) if *entry.get() != index => {
                    self.fills[*entry.get() as usize].mark_tiles(aux_data);
                    self.fills[index as usize].mark_tiles(aux_data);
                }
                Entry::Occupied(_) => {}
            }
        }
    }
}

impl Fill {
    fn mark_tiles(&mut self, aux_data: &mut AuxData) {
        while !self.tiles.is_empty() {
            let texel = &mut aux_data.texels_mut()[self.tiles.start as usize];
            let tile: &mut PathTile = bytemuck::cast_mut(texel);
            tile.seam_alpha = self.alpha.into();
            self.tiles.start = tile.lines_end;
        }
    }
}
