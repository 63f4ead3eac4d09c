//! Resolves the glyphs of a layout to sprites and rectangles, and caches the result.

use rustc_hash::FxHashMap;

use super::Font;
use super::face::GlyphSource;
use super::glyph_image::{GlyphRequest, MAX_OUTLINE_RADIUS};
use super::layout::{Layout, PositionedGlyph, clear_vector};
use super::raster::{RasterParams, round_to_integer};
use crate::atlas::SpriteFlags;
use crate::encoding::{QuadInstance, ShaderFeatures, SourceRef, Style};
use crate::math::Vec2;
use crate::{Atlas, Paint, Result, Sprite};

/// A glyph's image and where it is drawn.
#[derive(Clone, Copy)]
pub(super) struct GlyphQuad {
    pub sprite: Sprite,
    /// From its line's origin, in layout units.
    pub position: Vec2<f32>,
    pub size: Vec2<f32>,
    /// Whether it has colours of its own, so that only the tint's alpha applies.
    pub is_color: bool,
}

/// What the glyphs of one segment share when they are resolved.
#[derive(Clone, Copy)]
pub(super) struct GlyphResolver<'a> {
    face: &'a dyn Font,
    /// [`Segment::scale`](super::layout::Segment::scale).
    segment_scale: f32,
    raster_scale: f32,
    radius: f32,
    /// The size of a rasterised pixel in layout units.
    texel_size: f32,
    texels_per_unit: f32,
    is_pixel_aligned: bool,
}

impl<'a> GlyphResolver<'a> {
    /// With a positive `outline_width`, in layout units, rasterised glyphs resolve to their outline.
    pub fn new(
        face: &'a dyn Font,
        segment_scale: f32,
        raster: RasterParams,
        outline_width: f32,
    ) -> Self {
        let native_size = face.metrics().size;
        let size = native_size * segment_scale;
        let (pixel_size, is_pixel_aligned) = raster.compute_pixel_size(size);
        let texels_per_unit = if is_pixel_aligned { raster.density } else { pixel_size / size };
        let radius = match outline_width > 0.0 {
            true => round_to_integer(outline_width * texels_per_unit * 4.0).max(1.0) / 4.0,
            false => 0.0,
        };
        Self {
            face,
            segment_scale,
            raster_scale: pixel_size / native_size,
            radius: radius.min(MAX_OUTLINE_RADIUS),
            texel_size: texels_per_unit.recip(),
            texels_per_unit,
            is_pixel_aligned,
        }
    }

    /// Rasterises `glyph` if the atlas does not have it.
    #[inline]
    pub fn resolve(
        &self,
        glyph: &PositionedGlyph,
        atlas: &mut Atlas,
        frame_number: u64,
    ) -> Result<GlyphQuad> {
        let (position, source) = (Vec2::from(glyph.position), glyph.source);
        if let GlyphSource::Sprite(sprite) | GlyphSource::InlineSprite(sprite) = source {
            let size = sprite.extent() * self.segment_scale;
            return Ok(GlyphQuad { sprite, position, size, is_color: false });
        }
        let request =
            GlyphRequest { face: self.face, source, scale: self.raster_scale, radius: self.radius };
        let image = request.get_or_add(atlas, frame_number)?;
        let pen = position * self.texels_per_unit;
        let pen = if self.is_pixel_aligned { pen.map(round_to_integer) } else { pen };
        Ok(GlyphQuad {
            sprite: image.sprite,
            position: (pen + Vec2::from(image.offset)) * self.texel_size,
            size: image.sprite.extent() * self.texel_size,
            is_color: image.is_color,
        })
    }
}

/// A [`GlyphQuad`] whose sprite is known to be valid, in the form that the drawing loop reads.
#[derive(Clone, Copy)]
pub(super) struct CachedQuad {
    pub position: Vec2<f32>,
    pub size: Vec2<f32>,
    /// An atlas slot, [`BLANK`](Self::BLANK) or [`UNRESOLVED`](Self::UNRESOLVED).
    pub slot: u32,
    /// Is combined with the tint by bitwise or.
    pub tint_mask: u32,
    pub cluster: u32,
}

impl CachedQuad {
    /// The glyph has no pixels.
    pub const BLANK: u32 = u32::MAX - 1;
    /// The glyph has not been in view, or needs the slow path.
    pub const UNRESOLVED: u32 = u32::MAX;

    const NONE: Self = Self {
        position: Vec2::splat(0.0),
        size: Vec2::splat(0.0),
        slot: Self::UNRESOLVED,
        tint_mask: 0,
        cluster: 0,
    };
}

/// The quads of one layout at one size and outline width.
pub(super) struct QuadSet {
    /// The index in [`QuadCache::quads`] of the quad of the layout's first glyph.
    pub start: usize,
    /// The [`Atlas::removal_stamp`] for which the slots are valid.
    pub stamp: u64,
    pub features: ShaderFeatures,
}

/// The quads for the layouts of one arena.
#[derive(Default)]
pub(super) struct QuadCache {
    pub quads: Vec<CachedQuad>,
    /// By the index of the layout's first line, its raster parameters and its outline width.
    sets: FxHashMap<(u32, u32, bool, u32), QuadSet>,
}

impl QuadCache {
    /// The set for `layout`, and its quads. Those that `atlas` may have lost are unresolved.
    #[inline]
    pub fn get_or_insert(
        &mut self,
        layout: &Layout,
        raster: RasterParams,
        outline_width: f32,
        atlas: &Atlas,
    ) -> (&mut QuadSet, &mut [CachedQuad]) {
        let (first_line, glyph_count) = (layout.lines.start as u32, layout.glyphs.len());
        let key = (
            first_line,
            raster.density.to_bits(),
            raster.is_pixel_aligned,
            outline_width.to_bits(),
        );
        let set = self.sets.entry(key).or_insert_with(|| {
            let start = self.quads.len();
            self.quads.resize(start + glyph_count, CachedQuad::NONE);
            QuadSet { start, stamp: atlas.removal_stamp(), features: ShaderFeatures::empty() }
        });
        let quads = &mut self.quads[set.start..][..glyph_count];
        set.invalidate_if_stale(quads, atlas);
        (set, quads)
    }

    /// Counts quads and sets.
    pub fn compute_cost(&self) -> usize {
        self.quads.len() + self.sets.len()
    }

    /// Removes every set, and frees the memory that `max_cost` does not need.
    pub fn clear(&mut self, max_cost: usize) {
        clear_vector(&mut self.quads, max_cost);
        self.sets.clear();
        self.sets.shrink_to(max_cost);
    }
}

impl QuadSet {
    /// Marks `quads` as unresolved if `atlas` has lost any sprite since they were resolved.
    #[inline]
    pub fn invalidate_if_stale(&mut self, quads: &mut [CachedQuad], atlas: &Atlas) {
        if self.stamp != atlas.removal_stamp() {
            self.stamp = atlas.removal_stamp();
            quads.fill(CachedQuad::NONE);
        }
    }
}

/// The shader features that `sprite` needs. Returns `None` if it is not one plain instance.
#[inline]
pub(super) fn get_sprite_features(sprite: Sprite) -> Option<ShaderFeatures> {
    match sprite.flags() {
        _ if sprite == Sprite::NONE => None,
        flags if flags.is_empty() => Some(ShaderFeatures::empty()),
        SpriteFlags::LINEAR => Some(ShaderFeatures::LINEAR_FILTER),
        flags if flags == SpriteFlags::LINEAR | SpriteFlags::DISTANCE_FIELD => {
            Some(ShaderFeatures::LINEAR_FILTER | ShaderFeatures::DISTANCE_FIELDS)
        }
        _ => None,
    }
}

/// The instance of the whole piece in `slot`, with its top left corner at `position`.
#[inline(always)]
pub(super) fn create_instance(
    slot: u32,
    position: Vec2<f32>,
    size: Vec2<f32>,
    paint: Paint,
) -> QuadInstance {
    QuadInstance {
        position: position.into(),
        size: size.into(),
        rotation: 0.0,
        tint: paint.color.to_rgba8(),
        source: SourceRef::from_slot(slot),
        style: Style::DEFAULT.with_blend(paint.blend.to_mode()),
    }
}
