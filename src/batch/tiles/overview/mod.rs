//! Overviews: layers of mipmapped tiles that are zoomed far out are filtered as one image.
//!
//! A tile's own levels end at one texel, and its edges are hard, so a map of small tiles would still
//! shimmer. An overview is the two mipmap levels of the whole stack that the zoom needs, in square
//! *chunks* around the view. Its memory thus depends on the view, and not on the zoom.

mod cache;
mod painter;
mod thumbnails;

use std::hash::Hasher;

pub(super) use cache::OverviewCache;
use rustc_hash::FxHasher;

use super::{CellRange, TileLayer, TileMap, TileStack};
use crate::atlas::SpriteFlags;
use crate::batch::vertex_quad::{QuadTexture, Vertex};
use crate::encoding::{BlendMode, SourceRect};
use crate::math::{Bounds, Vec2};
use crate::{Frame, Region, Sprite, Transform};

/// The largest cell, in pixels, that an overview shows. An overview is not animated, so animated
/// tiles stay out of it for longer.
const MAX_CELL_PIXELS: f64 = 8.0;
const MAX_ANIMATED_CELL_PIXELS: f64 = 4.0;
/// No layer has more cells along a side than 2 to the power of this, negated.
const MIN_LEVEL: i32 = -30;

/// The side of a chunk's image, in texels.
const IMAGE_SIDE: i64 = 256;
/// The texels at each edge of that image that repeat the neighbouring chunk, for filtering. They are
/// whole cells at every level.
const APRON: i64 = MAX_CELL_PIXELS as i64;
const CHUNK_SIDE: i64 = IMAGE_SIDE - 2 * APRON;
/// Chunks within this many texels of the view are painted ahead of time.
const PREFETCH_DISTANCE: f64 = 64.0;

/// The resolution of an overview: the base-2 logarithm of its texels per cell, along each axis.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Level(Vec2<i32>);

impl Level {
    /// This and the next are at least 1.
    fn texels_per_cell(self) -> Vec2<i64> {
        self.0.map(|level| 1 << level.max(0))
    }

    fn cells_per_texel(self) -> Vec2<i64> {
        self.0.map(|level| 1 << (-level).max(0))
    }

    /// The cells that a chunk's image shows, with its apron.
    fn get_chunk_cells(self, chunk: Vec2<i64>) -> CellRange {
        let to_cells = |texels: Vec2<i64>| texels * self.cells_per_texel() / self.texels_per_cell();
        CellRange::new(to_cells(chunk * CHUNK_SIDE - APRON), to_cells(Vec2::splat(IMAGE_SIDE)))
    }
}

/// All that the texels of an overview depend on.
#[derive(Clone, Copy)]
struct OverviewSource<'m> {
    stack: TileStack<'m>,
    /// Changes with the image of any tile that the stack may show.
    tiles_version: u64,
    level: Level,
}

impl Frame<'_> {
    /// The level whose texels are from half a pixel to one pixel. `None` if the stackable `layer` is
    /// not drawn as an overview.
    pub(super) fn find_overview_level(&self, map: &TileMap, layer: &TileLayer) -> Option<Level> {
        let animations = map.get_tiles(layer.used_indices()?)?;
        let is_mipmapped = |sprite: Sprite| {
            sprite == Sprite::NONE
                || sprite.flags().contains(SpriteFlags::MIPMAP) && self.atlas.contains(sprite)
        };
        if !is_mipmapped(animations.first()?.first_frame()) {
            return None;
        }
        let Transform { x_axis, y_axis, .. } = self.to_canvas();
        let scale = Vec2::new(x_axis.length(), y_axis.length());
        let cell_pixels = scale * map.grid.cell_box;
        let fits = |max_pixels: f64| cell_pixels.all(|pixels| pixels <= max_pixels);
        let is_overview = scale.all(|scale| scale < 1.0)
            && fits(MAX_CELL_PIXELS)
            && !self.view().is_projected()
            && !self.has_material()
            && animations.iter().all(|animation| {
                is_mipmapped(animation.first_frame())
                    && (animation.frames().len() <= 1 || fits(MAX_ANIMATED_CELL_PIXELS))
            });
        is_overview
            .then(|| Level(cell_pixels.map(|pixels| (pixels.log2().ceil() as i32).max(MIN_LEVEL))))
    }

    /// Returns `false`, having recorded nothing, if the atlas cannot hold the chunks in view.
    pub(super) fn record_overview(&mut self, stack: TileStack<'_>, level: Level) -> bool {
        if !self.atlas.supports_evictable(IMAGE_SIDE as u32) {
            return false;
        }
        let texels_per_cell = level.0.map(|level| f64::from(level).exp2());
        let texel_size = stack.map.grid.cell_box / texels_per_cell;
        let extent = (stack.size().cast::<f64>() * texels_per_cell).ceil();
        let Bounds { min, max } = self.visible();
        let find_texels = |margin: f64| {
            let bounds = Bounds { min: min / texel_size - margin, max: max / texel_size + margin };
            // The filter spreads the stack by up to two texels.
            let bounds = bounds.intersection(Bounds { min: Vec2::splat(-2.0), max: extent + 2.0 });
            CellRange { start: bounds.min.floor().cast(), end: bounds.max.ceil().cast() }
        };
        let texels = find_texels(0.0);
        if self.visible().is_empty() || texels.is_empty() {
            return true;
        }
        let [chunks, nearby_chunks] = [texels, find_texels(PREFETCH_DISTANCE)]
            .map(|texels| texels.to_blocks(Vec2::splat(CHUNK_SIDE)));
        let source = OverviewSource { stack, tiles_version: self.hash_tile_images(stack), level };
        if !self.batch.tile_buffers.overviews.update(self.atlas, source, chunks, nearby_chunks) {
            return false;
        }

        let to_local = Transform::from_scale(texel_size).pre_translate(texels.start.cast());
        self.with_transform(to_local, |frame| {
            for chunk in chunks.cells() {
                if let Some(image) = frame.batch.tile_buffers.overviews.get_image(source, chunk)
                    && frame.validate_sprite(image)
                {
                    let start = chunk * CHUNK_SIDE;
                    let [min, max, image_origin] = [
                        start.max(texels.start),
                        (start + CHUNK_SIDE).min(texels.end),
                        start - APRON,
                    ]
                    .map(|point| (point - texels.start).cast());
                    frame.push_overview_chunk(stack, image, Bounds { min, max }, image_origin);
                }
            }
        });
        true
    }

    fn hash_tile_images(&self, stack: TileStack<'_>) -> u64 {
        let mut hasher = FxHasher::default();
        hasher.write_u64(stack.map.version);
        let ranges =
            stack.layers.iter().filter_map(|layer| stack.map.get_tiles(layer.used_indices()?));
        let revisions =
            ranges.flatten().map(|tile| self.atlas.slot_revision(tile.first_frame().slot()));
        hasher.write_u64(revisions.max().unwrap_or(0));
        hasher.finish()
    }

    /// Fills `bounds` with `image`, whose top left is at `image_origin`, at one texel per unit.
    fn push_overview_chunk(
        &mut self,
        stack: TileStack<'_>,
        image: Sprite,
        bounds: Bounds,
        image_origin: Vec2<f64>,
    ) {
        let vertices = bounds.corners().map(|corner| Vertex {
            position: corner - self.scope.origin.cast::<f64>(),
            texel: (corner - image_origin).cast(),
            color: stack.tint.to_rgba8(),
        });
        let rect = SourceRect::new(image.slot(), Region::whole(image.pixel_size()), 0);
        let texture = QuadTexture { rect, texel_offset: Vec2::splat(0), is_unsmoothed: true };
        self.push_vertex_quad(vertices, BlendMode::NORMAL, Some(texture));
    }
}
