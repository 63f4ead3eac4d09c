//! Recording sprites, whole and in part.
//!
//! The *fast path* turns a sprite into one instance that names its slot. The *slow path* handles
//! the rest: parts, flashes, custom anchors, padded and split sprites, and invalid input.

use super::scope::Scope;
use super::vertex_quad::{QuadTexture, Vertex};
use super::{Batch, Flip, Frame, Place, Transform};
use crate::atlas::SpriteFlags;
use crate::encoding::{QuadInstance, ShaderFeatures, SourceRect, SourceRef};
use crate::math::{Bounds, Vec2};
use crate::{Error, Region, Sprite};

impl Frame<'_> {
    /// Draws a sprite at a point, over a [`Rect`](super::Rect), or as a [`Place`] says.
    ///
    /// # Performance
    /// It uploads 32 bytes. A flash adds 16, and each visible piece of a split sprite takes 112.
    #[inline(always)]
    #[doc(alias = "draw_sprite", alias = "draw_texture")]
    pub fn sprite(&mut self, sprite: Sprite, place: impl Into<Place>) {
        let place = place.into();
        if let Some(slot) = self.atlas.find_slot(sprite, self.fast_path_filter)
            && self.batch.try_push_sprite(&self.scope, slot, sprite.extent(), place)
        {
            return;
        }
        std::hint::cold_path();
        let quad = place.to_quad(to_source(sprite), sprite.extent(), self.scope.origin);
        // On a copy, so that the compiler can keep `self` in registers through a caller's loop.
        let mut copy = Frame { batch: self.batch, atlas: self.atlas, ..*self };
        copy.record_slow_path_sprite(sprite.to_id(), sprite.extent(), quad, place.flash_color());
        self.fast_path_filter = copy.fast_path_filter;
    }

    /// Draws many copies of one sprite, with the same result as [`sprite`](Self::sprite) for each.
    #[inline]
    #[doc(alias = "draw_sprites", alias = "bulk")]
    pub fn sprites(&mut self, sprite: Sprite, places: impl IntoIterator<Item: Into<Place>>) {
        let mut places = places.into_iter().map(Into::into);
        while let Some(place) = match self.atlas.find_slot(sprite, self.fast_path_filter) {
            Some(_) => push_fast_path_run(self.batch, self.scope, sprite, &mut places),
            None => places.next(),
        } {
            self.sprite(sprite, place);
        }
    }

    /// Draws a region of a sprite as if it were the whole: the anchor and flips are the region's,
    /// and no texel outside it shows. A region that leaves the sprite is rejected.
    #[inline]
    #[doc(alias = "source_rect")]
    pub fn sprite_part(
        &mut self,
        sprite: Sprite,
        part: impl Into<Region>,
        place: impl Into<Place>,
    ) {
        let (part, place) = (part.into(), place.into());
        if !self.validate_sprite(sprite) || part.area() == 0 {
            return;
        }
        match part.check_inside(sprite.pixel_size()) {
            Ok(()) => {
                let size = Vec2::from(part.size()).cast();
                let quad = place.to_quad(to_source(sprite), size, self.scope.origin);
                self.push_part(sprite, part, quad, place.flash_color());
            }
            Err(reason) => self.reject(reason),
        }
    }

    /// Not `#[cold]`, which would optimise it for size: every trimmed sprite comes here. It takes
    /// the sprite in two parts that fit registers, so that the fast path need not store it.
    #[inline(never)]
    fn record_slow_path_sprite(
        &mut self,
        id: u64,
        size: Vec2<f32>,
        quad: QuadInstance,
        flash: u32,
    ) {
        let sprite = Sprite::from_id(id, size.into());
        if flash != 0 || !self.try_push_trimmed(sprite, quad) {
            self.record_whole_sprite(sprite, quad, flash);
        }
    }

    /// The fast path for a padded sprite. Returns `false`, having recorded nothing, for any other.
    #[inline(always)]
    fn try_push_trimmed(&mut self, sprite: Sprite, quad: QuadInstance) -> bool {
        let mut filter = self.fast_path_filter;
        filter.allow(SpriteFlags::PADDED);
        sprite.flags().contains(SpriteFlags::PADDED)
            && self.atlas.find_slot(sprite, filter).is_some()
            && self.batch.try_push(
                &self.scope,
                trim_quad(quad, sprite.extent().cast(), self.atlas.trimmed_rect(sprite)),
            )
    }

    #[inline(never)]
    fn record_whole_sprite(&mut self, sprite: Sprite, quad: QuadInstance, flash: u32) {
        if self.validate_sprite(sprite) {
            self.push_part(sprite, Region::whole(sprite.pixel_size()), quad, flash);
        }
    }

    /// Records `part` of a validated sprite, stretched over `quad`, which must name the sprite's
    /// slot. `part` must be inside the sprite.
    #[inline(always)]
    pub(super) fn push_part(
        &mut self,
        sprite: Sprite,
        part: Region,
        quad: QuadInstance,
        flash: u32,
    ) {
        let trimmed_rect = self.atlas.trimmed_rect(sprite);
        let (part, quad) = match sprite.flags().contains(SpriteFlags::PADDED) {
            false => (part, quad),
            true => match trimmed_rect.intersection(part) {
                Some(content) if content != part => {
                    let part_size = Vec2::from(part.size()).cast();
                    (content, trim_quad(quad, part_size, content.relative_to(part)))
                }
                Some(_) => (part, quad),
                None => return,
            },
        };
        let is_visible = self.scope.may_be_visible(&quad);
        if !is_visible || !self.scope.is_within_guard_band(&quad) {
            let [[x, y], [width, height]] = [quad.position, quad.size];
            if !self
                .validate_finite("position, size or rotation", [x, y, width, height, quad.rotation])
            {
                return;
            }
            if !is_visible {
                self.batch.culled_count += 1;
                return;
            }
            return self.push_pieces(sprite, part, quad, flash);
        }
        if sprite.flags().contains(SpriteFlags::SPLIT) {
            self.push_split_part(sprite, part, quad, flash);
        } else if part == trimmed_rect && flash == 0 {
            self.batch.push(&self.scope, quad);
        } else {
            let rect = SourceRect::new(sprite.slot(), part.relative_to(trimmed_rect), flash);
            let source = self.push_source_rect(rect).with_unsmoothed(quad.source.is_unsmoothed());
            self.batch.push(&self.scope, QuadInstance { source, ..quad });
        }
    }

    /// A material or a mipmap may sample anywhere in the sprite, so it needs one quad for all pieces.
    #[inline(never)]
    fn push_split_part(&mut self, sprite: Sprite, part: Region, quad: QuadInstance, flash: u32) {
        if self.batch.state.shading.material == 0 && !sprite.flags().contains(SpriteFlags::MIPMAP) {
            self.push_pieces(sprite, part, quad, flash);
        } else if let Some(source) = self.push_image_source(sprite, part, flash) {
            let source = source.with_unsmoothed(quad.source.is_unsmoothed());
            self.batch.push(&self.scope, QuadInstance { source, ..quad });
        }
    }

    /// Records each piece of the sprite as a vertex quad. Adjacent pieces compute their shared
    /// corners identically, so no seam can open.
    #[inline(never)]
    fn push_pieces(&mut self, sprite: Sprite, part: Region, quad: QuadInstance, flash: u32) {
        let to_scope = compute_texel_transform(part, &quad);
        let is_unsmoothed =
            quad.source.is_unsmoothed() || self.view().is_sharp() && !self.smooths(to_scope);
        let mut next_slot = Some(sprite.slot());
        while let Some((slot, piece)) =
            next_slot.and_then(|slot| Some((slot, self.atlas.piece(slot)?)))
        {
            next_slot = self.atlas.next_slot(slot);
            let split = piece.split;
            let (Some(drawn), Some(sampled)) =
                (split.content_rect.intersection(part), split.padded_rect.intersection(part))
            else {
                continue;
            };
            let min = drawn.position().cast();
            let corners =
                Bounds { min, max: min + Vec2::from(drawn.size()).cast::<f64>() }.corners();
            let vertices = corners.map(|texel| Vertex {
                position: to_scope.apply_to_point(texel),
                texel: (texel - sampled.position().cast::<f64>()).cast(),
                color: quad.tint,
            });
            let rect = SourceRect::new(slot, sampled.relative_to(split.padded_rect), flash);
            let texel_offset = sampled.relative_to(part).position();
            self.push_vertex_quad(
                vertices,
                quad.style.blend(),
                Some(QuadTexture { rect, texel_offset, is_unsmoothed }),
            );
        }
    }

    #[inline]
    pub(super) fn push_source_rect(&mut self, rect: SourceRect) -> SourceRef {
        self.batch.features |= ShaderFeatures::SOURCE_RECTS;
        if rect.flash != 0 {
            self.batch.features |= ShaderFeatures::FLASH;
        }
        SourceRef::from_aux(self.batch.aux_data.push(rect))
    }

    /// A source for `part` of a validated sprite that one quad can show, even if the sprite is split.
    /// `part` must be inside the sprite's trimmed rectangle. It rejects a part that reaches further
    /// than a [`SourceRect`] can.
    pub(super) fn push_image_source(
        &mut self,
        sprite: Sprite,
        part: Region,
        flash: u32,
    ) -> Option<SourceRef> {
        let part = part.relative_to(self.atlas.trimmed_rect(sprite));
        let (size, limit) = ([part.right(), part.bottom()], u16::MAX.into());
        if size[0].max(size[1]) > limit {
            self.reject(Error::BadSize { size, limit });
            return None;
        }
        let source = self.push_source_rect(SourceRect::new(sprite.slot(), part, flash));
        if !sprite.flags().contains(SpriteFlags::SPLIT) {
            return Some(source);
        }
        self.batch.features |= ShaderFeatures::IMAGES | ShaderFeatures::IMAGE_SOURCES;
        Some(source.with_image())
    }
}

impl Batch {
    /// The fast path for the whole piece in `slot`, an image of `size`. Returns `false`, having
    /// recorded nothing, if `place` needs the slow path.
    #[inline(always)]
    pub(super) fn try_push_sprite(
        &mut self,
        scope: &Scope,
        slot: u32,
        size: Vec2<f32>,
        place: Place,
    ) -> bool {
        let quad = place.to_fast_path_quad(SourceRef::from_slot(slot), size, scope.origin);
        place.is_fast_path() && self.try_push(scope, quad)
    }
}

#[inline(always)]
pub(super) fn to_source(sprite: Sprite) -> SourceRef {
    SourceRef::from_slot(sprite.slot())
}

/// Records `places` up to the first that needs the slow path, and returns that one. It takes `scope`
/// by value, so that the compiler keeps it in registers.
#[inline]
fn push_fast_path_run(
    batch: &mut Batch,
    scope: Scope,
    sprite: Sprite,
    places: impl Iterator<Item = Place>,
) -> Option<Place> {
    for place in places {
        // With `find`, the closure is not inlined and reloads its captures for each sprite.
        let is_recorded = batch.try_push_sprite(&scope, sprite.slot(), sprite.extent(), place);
        if !is_recorded {
            return Some(place);
        }
    }
    None
}

/// The part of `quad`, which shows an image of `outer_size`, that shows the region `inner` of it.
#[inline(always)]
pub(super) fn trim_quad(quad: QuadInstance, outer_size: Vec2<f64>, inner: Region) -> QuadInstance {
    let flip = Flip::from_flags(quad.style.flip());
    let [outer_size, inner_size, leading] =
        [outer_size, Vec2::from(inner.size()).cast(), inner.position().cast()]
            .map(|pair| flip.orient(pair));
    let margin = Vec2::select(flip.mirrored_axes(), outer_size - inner_size - leading, leading);
    let texel_size = Vec2::from(quad.size).cast::<f64>() / outer_size;
    let mut offset = (margin - quad.style.anchor().cast::<f64>() * outer_size) * texel_size;
    if quad.rotation != 0.0 {
        offset = offset.rotate(Vec2::<f64>::from_angle(quad.rotation.into()));
    }
    QuadInstance {
        position: (Vec2::from(quad.position).cast::<f64>() + offset).cast().into(),
        size: (inner_size * texel_size).cast().into(),
        style: quad.style.with_anchor(Vec2::splat(0)),
        ..quad
    }
}

/// The transform from a sprite's texels to the scope, when `part` of it is drawn as `quad`.
pub(super) fn compute_texel_transform(part: Region, quad: &QuadInstance) -> Transform {
    let flip = Flip::from_flags(quad.style.flip());
    let is_mirrored = flip.mirrored_axes();
    let size = Vec2::from(quad.size).cast::<f64>();
    let translation = (is_mirrored.map(f64::from) - quad.style.anchor().cast::<f64>()) * size;
    let step = size / flip.orient(Vec2::from(part.size())).cast::<f64>();
    let step = Vec2::select(is_mirrored, -step, step);
    let axes = flip.orient(Vec2::new(Vec2::new(step.x, 0.0), Vec2::new(0.0, step.y)));
    (Transform::at(quad.position).rotate(quad.rotation)
        * Transform { x_axis: axes.x, y_axis: axes.y, translation })
    .pre_translate(-part.position().cast::<f64>())
}
