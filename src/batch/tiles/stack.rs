//! Groups layers into stacks that can be drawn together, and offers those to the baking pass.

use std::any::Any;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::time::Duration;

use super::{Orientation, Tile, TileLayer, TileMap};
use crate::encoding::{BakedChunkSource, QuadKind, ShaderFeatures, SourceRef};
use crate::math::Vec2;
use crate::{Atlas, Blend, Color, Frame, Place, Rect, Region, Sprite, Transform};

const MAX_STACK_DEPTH: usize = 8;

/// Orthogonal, bounded layers with one position and tint, bottom first. No tile leaves its cell, so
/// the cells may be painted in any order.
#[derive(Clone, Copy)]
pub(crate) struct TileStack<'m> {
    pub map: &'m TileMap,
    pub layers: &'m [&'m TileLayer],
    pub tint: Color,
    pub now: Duration,
}

/// The baking pass as a batch sees it. It runs during recording, because the work that it saves is
/// the recording of each tile.
pub(crate) trait TileBaker: Any + Send + Sync + UnwindSafe + RefUnwindSafe {
    fn begin_frame(&mut self, atlas: &Atlas);

    /// Records the visible part of `stack`. Returns `false`, having recorded nothing, if it cannot.
    fn record(&mut self, frame: &mut Frame<'_>, stack: TileStack<'_>) -> bool;
}

impl TileStack<'_> {
    /// Equal only for stacks with the same tile set and the same cells.
    pub fn hash_versions(&self, hasher: &mut impl std::hash::Hasher) {
        hasher.write_u64(self.map.version);
        self.layers.iter().for_each(|layer| hasher.write_u64(layer.versions.latest));
    }

    /// The most columns and rows that a layer has.
    pub fn size(&self) -> Vec2<u32> {
        self.layers
            .iter()
            .map(|layer| Vec2::from(layer.size()))
            .fold(Vec2::splat(0), Vec2::<u32>::max)
    }

    /// The sprite of a tile that is in the map and is not animated.
    #[inline]
    pub fn get_static_sprite(&self, tile: Tile) -> Option<Sprite> {
        self.map.tiles.get(tile.index()? as usize)?.as_static()
    }
}

impl Frame<'_> {
    /// Draws layers in the current coordinates, ignoring their own offsets, parallax and tints.
    pub(crate) fn record_tile_layers<'m>(
        &mut self,
        map: &TileMap,
        layers: impl Iterator<Item = &'m TileLayer>,
        tint: Color,
        now: Duration,
    ) {
        let mut layers = layers.filter(|layer| layer.used_indices().is_some()).peekable();
        while let Some(first) = layers.next() {
            self.with_blend(first.blend, |frame| {
                if !is_stackable(map, first) {
                    return frame.record_tile_layer(map, first, tint, now);
                }
                let level = frame.find_overview_level(map, first);
                // Fading, other blend modes, the sharp filter and overexposure by lights each give
                // another result on a composite than on each layer.
                let can_composite = tint.a == u8::MAX
                    && frame.is_source_over()
                    && (level.is_some() || !frame.smooths(Transform::IDENTITY) && !frame.is_lit());
                let can_stack = |next: &&TileLayer| {
                    next.blend == Blend::Normal
                        && is_stackable(map, next)
                        && frame.find_overview_level(map, next) == level
                };
                let (mut stack, mut depth) = ([first; MAX_STACK_DEPTH], 1);
                while can_composite
                    && depth < MAX_STACK_DEPTH
                    && let Some(next) = layers.next_if(can_stack)
                {
                    stack[depth] = next;
                    depth += 1;
                }
                let stack = TileStack { map, layers: &stack[..depth], tint, now };
                if !level.is_some_and(|level| frame.record_overview(stack, level)) {
                    frame.record_tile_stack(stack);
                }
            });
        }
    }

    /// Records a stack baked, by lookup or tile by tile, which all give the same pixels.
    fn record_tile_stack(&mut self, stack: TileStack<'_>) {
        let suits_lookup = self.suits_lookup(stack);
        let alignment = self.find_texel_alignment(stack, suits_lookup);
        let record_layers = |frame: &mut Self, uses_lookup: bool| {
            for layer in stack.layers {
                if !(uses_lookup && frame.record_layer_lookup(stack, layer)) {
                    frame.record_tile_layer(stack.map, layer, stack.tint, stack.now);
                }
            }
        };
        // Without an alignment, separate tiles have no exact pixels for lookup to keep.
        let Some(alignment) = alignment else { return record_layers(self, suits_lookup) };
        self.with_texel_alignment(alignment, |frame| {
            let is_enabled = frame.batch.bakes_tiles && !frame.has_material();
            let mut baker = frame.batch.tile_baker.take();
            let is_baked =
                is_enabled && baker.as_mut().is_some_and(|baker| baker.record(frame, stack));
            frame.batch.tile_baker = baker;
            if !is_baked {
                record_layers(frame, is_enabled && suits_lookup);
            }
        });
    }

    /// Records the `cells` of a stack tile by tile, with the first one's top left at `position`.
    pub(crate) fn record_stack_cells(
        &mut self,
        stack: TileStack<'_>,
        cells: Region,
        position: Vec2<f32>,
    ) {
        for layer in stack.layers {
            if let Some(cells) = cells.intersection(Region::whole(layer.size())) {
                self.record_tile_block(stack.map, layer, cells, position, stack.tint, stack.now);
            }
        }
    }

    /// Records one rectangle of a baked chunk, at its own size, with its top left at `position`.
    #[inline]
    pub(crate) fn push_baked_chunk(
        &mut self,
        source: BakedChunkSource,
        position: Vec2<f32>,
        tint: Color,
    ) {
        let [width, height] = source.rect.size.map(f32::from);
        let place = Place::from(Rect::new(position.x, position.y, width, height)).tint(tint);
        let source =
            SourceRef::from_aux(self.batch.aux_data.push(source)).with_kind(QuadKind::BAKED_CHUNK);
        let quad = place.to_fast_path_quad(source, Vec2::splat(1.0), self.scope.origin);
        self.batch.push(&self.scope, quad);
        self.batch.features |= ShaderFeatures::SOURCE_RECTS;
        if self.smooths(Transform::IDENTITY) {
            self.batch.features |= ShaderFeatures::SHARP_BAKED_CHUNKS;
        }
    }

    /// The bounding radius from which a quad exceeds the guard band, in the current coordinates.
    pub(crate) fn max_quad_radius(&self) -> f32 {
        self.scope.max_radius
    }

    /// For painting chunks. The caller must not remove a sprite that this frame has drawn.
    pub(crate) fn atlas_mut(&mut self) -> &mut Atlas {
        self.atlas
    }
}

fn is_stackable(map: &TileMap, layer: &TileLayer) -> bool {
    matches!(map.grid.orientation(), Orientation::Orthogonal(_))
        && !layer.is_endless()
        && layer.repeat == [false; 2]
        && layer
            .used_indices()
            .is_some_and(|indices| map.overhangs.get_max(indices).is_zero(layer.may_transpose()))
}
