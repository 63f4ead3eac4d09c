//! Tile baking: static tiles are composited ahead of time into a few large images.
//!
//! A [`TileStack`] is divided into square *chunks*. A chunk that is unchanged from one frame to the
//! next is painted into an evictable sprite, and is then one quad in place of hundreds, with no
//! overdraw. Cells that cannot be baked are recorded tile by tile, with the same result.

mod cache;
mod contents;
mod prefetch;

use std::hash::Hasher;

pub(super) use cache::ChunkCache;
use cache::ChunkLookup;
use contents::CellKind;
use prefetch::{PREFETCH_INTERVAL, find_upcoming_chunks};
use rustc_hash::FxHasher;

use crate::batch::tiles::{BAKED_CELL_SIDES, TileBaker, TileStack, VisibleCells};
use crate::encoding::{
    BakedChunkSource, DrawList, QuadInstance, QuadKind, SourceRect, SourceRef, read_aux,
};
use crate::math::{Bounds, Vec2};
use crate::{Atlas, Frame, Region};

/// The side of a chunk's image, in texels.
const BAKED_CHUNK_SIDE: u32 = 256;

impl TileBaker for ChunkCache {
    fn begin_frame(&mut self, atlas: &Atlas) {
        self.advance_frame(atlas);
    }

    fn record(&mut self, frame: &mut Frame<'_>, stack: TileStack<'_>) -> bool {
        if !frame.atlas().supports_evictable(BAKED_CHUNK_SIDE)
            || !stack.map.cell_size().iter().all(|side| BAKED_CELL_SIDES.contains(side))
            || frame.max_quad_radius() <= (2 * BAKED_CHUNK_SIDE) as f32
        {
            return false;
        }
        let cell_size = Vec2::from(stack.map.cell_size());
        let cells_per_chunk = Vec2::splat(BAKED_CHUNK_SIDE) / cell_size;
        let chunk_size = (cells_per_chunk * cell_size).cast::<f64>();
        let stack_size = stack.size();
        let chunk_counts = stack_size.zip_with(cells_per_chunk, u32::div_ceil);
        let visible = VisibleCells::new(frame.visible(), chunk_size, chunk_counts.map(Some));
        if visible.range.is_empty() {
            return true;
        }
        // The most chunks that the view overlaps at any position, so that scrolling needs no more.
        let max_visible =
            ((frame.visible().size() / chunk_size).ceil() + 1.0).min(chunk_counts.cast());
        let cell_count = (cells_per_chunk.x * cells_per_chunk.y) as usize;
        if !self.reserve(max_visible.cast(), cell_count, stack.layers.len()) {
            return false;
        }

        let mut version = FxHasher::default();
        version.write_u64(frame.atlas().edit_count());
        stack.hash_versions(&mut version);
        let get_cells = move |chunk: Vec2<i64>| {
            Region::from_vectors(chunk.cast::<u32>() * cells_per_chunk, cells_per_chunk)
        };
        let origin = visible.range.start.cast::<u32>() * cells_per_chunk;
        frame.with_cell_origin(visible, chunk_size, |frame, _| {
            let bounds = frame.visible().translate((origin * cell_size).cast());
            let range = VisibleCells::new(bounds, cell_size.cast(), stack_size.map(Some)).range;
            let visible_cells = match range.is_empty() {
                true => Region::default(),
                false => Region::from_vectors(range.start.cast(), (range.end - range.start).cast()),
            };
            let recorder =
                ChunkRecorder { stack, version: version.finish(), origin, visible_cells };
            for chunk in visible.range.cells() {
                recorder.record_chunk(frame, self, get_cells(chunk));
            }
        });

        let bounds =
            Bounds { min: frame.visible().min / chunk_size, max: frame.visible().max / chunk_size };
        let velocity = self.track_view((bounds.min + bounds.max) / 2.0);
        if self.frame_number().is_multiple_of(PREFETCH_INTERVAL) {
            let stride = velocity * PREFETCH_INTERVAL as f64;
            for upcoming in find_upcoming_chunks(bounds, stride, visible.range, chunk_counts) {
                let chunks = upcoming.range.cells().map(get_cells);
                self.prefetch(
                    frame.atlas_mut(),
                    stack,
                    version.finish(),
                    chunks,
                    upcoming.step_count,
                );
            }
        }
        true
    }
}

/// Records the chunks of one stack.
struct ChunkRecorder<'m> {
    stack: TileStack<'m>,
    /// Changes with anything that the stack's image depends on.
    version: u64,
    /// The cell at the origin of the current coordinates.
    origin: Vec2<u32>,
    visible_cells: Region,
}

impl ChunkRecorder<'_> {
    #[inline]
    fn record_chunk(&self, frame: &mut Frame<'_>, cache: &mut ChunkCache, chunk_cells: Region) {
        let (chunk_index, image) =
            match cache.look_up(frame.atlas_mut(), self.stack, self.version, chunk_cells) {
                ChunkLookup::Baked { chunk_index, image } => (chunk_index, image),
                ChunkLookup::Unbaked(cells) => return self.record_unbaked(frame, cells),
            };
        let cell_size = Vec2::from(self.stack.map.cell_size());
        for (&(part, kind), part_index) in cache.get_contents(chunk_index).parts.iter().zip(0..) {
            let cells = part.translate(chunk_cells.position().into());
            if kind == CellKind::Unbakeable {
                self.record_unbaked(frame, cells);
            } else if cells.intersection(self.visible_cells).is_some() {
                let texels = Region::from_vectors(
                    part.position() * cell_size,
                    Vec2::from(part.size()) * cell_size,
                );
                let rect = SourceRect::new(image.slot(), texels, 0);
                let source =
                    BakedChunkSource { rect, chunk_index, part_index, cell_size: cell_size.into() };
                frame.push_baked_chunk(source, self.to_position(cells), self.stack.tint);
            }
        }
    }

    fn record_unbaked(&self, frame: &mut Frame<'_>, cells: Region) {
        if let Some(cells) = cells.intersection(self.visible_cells) {
            frame.record_stack_cells(self.stack, cells, self.to_position(cells));
        }
    }

    /// The top left of `cells` in the current coordinates.
    fn to_position(&self, cells: Region) -> Vec2<f32> {
        ((cells.position() - self.origin) * Vec2::from(self.stack.map.cell_size())).cast()
    }
}

impl ChunkCache {
    /// Appends the instances of `list` to `output`, with each baked chunk replaced by its tiles.
    pub fn expand_baked_chunks(&self, list: &DrawList<'_>, output: &mut Vec<QuadInstance>) {
        for &instance in list.instances {
            if instance.source.kind() != QuadKind::BAKED_CHUNK {
                output.push(instance);
                continue;
            }
            let source: &BakedChunkSource = read_aux(list.aux_data, instance.source.index());
            let contents = self.get_contents(source.chunk_index);
            let (part, cell_size) =
                (contents.parts[source.part_index as usize].0, contents.cell_size.cast::<f32>());
            for (cell, tiles) in contents.cells_in(part) {
                let offset = (cell - part.position()).cast::<f32>() * cell_size;
                output.extend(tiles.map(|tile| QuadInstance {
                    position: (Vec2::from(instance.position) + offset).into(),
                    size: cell_size.into(),
                    source: SourceRef::from_slot(tile.slot()),
                    style: instance.style.with_flip(tile.flip().to_flags()),
                    ..instance
                }));
            }
        }
    }
}
