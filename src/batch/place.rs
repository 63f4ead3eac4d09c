//! The draw parameters of one sprite.

use super::{Blend, Color, Flip, Paint, Rect};
use crate::encoding::{QuadInstance, SourceRef, Style};
use crate::math::Vec2;

/// A sprite's draw parameters: position, size, rotation and colour. A point or a [`Rect`] converts
/// to it.
///
/// A draw with a NaN or an infinity in it is rejected.
///
/// ```
/// # use onedraw::{Color, Flip, Place};
/// # let facing_left = true;
/// let on_its_feet = Place::at([320.0, 400.0])
///     .anchor([0.5, 1.0])
///     .scale(2.0)
///     .flip(Flip::X.when(facing_left))
///     .tint(Color::WHITE.faded(0.8));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
#[doc(alias = "DrawParams")]
pub struct Place {
    position: Vec2<f32>,
    /// The size itself if `is_sized`.
    scale: Vec2<f32>,
    rotation: f32,
    tint: u32,
    style: Style,
    flash: u32,
    anchor: Vec2<f32>,
    is_sized: bool,
    /// The anchor is none of the nine that a [`Style`] can hold.
    has_custom_anchor: bool,
}

impl Place {
    /// The image at its own size, with its anchor, by default the top-left corner, at `position`.
    #[inline]
    pub fn at(position: impl Into<[f32; 2]>) -> Self {
        Self {
            position: position.into().into(),
            scale: Vec2::splat(1.0),
            rotation: 0.0,
            tint: Color::WHITE.to_rgba8(),
            style: Style::DEFAULT,
            flash: 0,
            anchor: Vec2::splat(0.0),
            is_sized: false,
            has_custom_anchor: false,
        }
    }

    /// The image with its centre at `position`.
    #[inline]
    pub fn centered(position: impl Into<[f32; 2]>) -> Self {
        Self::at(position).anchor([0.5; 2])
    }

    /// The pivot: the point of the image that lies at the position, as fractions of its width and
    /// height. Scale and rotation are about it.
    #[inline]
    #[doc(alias = "pivot", alias = "origin")]
    pub fn anchor(self, anchor: impl Into<[f32; 2]>) -> Self {
        let anchor = Vec2::from(anchor.into());
        let to_halves = |fraction: f32| match fraction {
            0.0 => Some(0),
            0.5 => Some(1),
            1.0 => Some(2),
            _ => None,
        };
        let halves = to_halves(anchor.x).zip(to_halves(anchor.y)).map(|(x, y)| Vec2::new(x, y));
        let style = self.style.with_anchor(halves.unwrap_or_default());
        Self { anchor, style, has_custom_anchor: halves.is_none(), ..self }
    }

    /// Draws the image at `factor` times its size.
    #[inline]
    pub const fn scale(self, factor: f32) -> Self {
        Self { scale: Vec2::splat(factor), is_sized: false, ..self }
    }

    /// A scale for each axis. A negative one mirrors about the anchor.
    #[inline]
    pub fn scale_xy(self, scale: impl Into<[f32; 2]>) -> Self {
        Self { scale: scale.into().into(), is_sized: false, ..self }
    }

    /// Stretches the image to `size`, replacing any scale.
    #[inline]
    pub fn size(self, size: impl Into<[f32; 2]>) -> Self {
        Self { is_sized: true, ..self.scale_xy(size) }
    }

    /// Rotates the image clockwise about its anchor, in radians.
    #[inline]
    pub const fn rotation(self, rotation: f32) -> Self {
        Self { rotation, ..self }
    }

    /// Mirrors the image within its rectangle, which stays where it is.
    #[inline]
    pub const fn flip(self, flip: Flip) -> Self {
        Self { style: self.style.with_flip(flip.to_flags()), ..self }
    }

    /// Multiplies the image by a colour, whose alpha fades it.
    #[inline]
    pub const fn tint(self, tint: Color) -> Self {
        Self { tint: tint.to_rgba8(), ..self }
    }

    /// Sets the blend mode.
    #[inline]
    pub const fn blend(self, blend: Blend) -> Self {
        Self { style: self.style.with_blend(blend.to_mode()), ..self }
    }

    /// Short for [`Blend::Additive`].
    #[inline]
    pub const fn additive(self) -> Self {
        self.blend(Blend::Additive)
    }

    /// Mixes `color` into the tinted image, by that colour's alpha, and keeps the image's own alpha.
    /// Opaque white gives a hit flash.
    #[inline]
    pub const fn flash(self, color: Color) -> Self {
        Self { flash: if color.a == 0 { 0 } else { color.to_rgba8() }, ..self }
    }

    #[inline]
    pub(super) const fn paint(self, paint: Paint) -> Self {
        self.tint(paint.color).blend(paint.blend)
    }

    /// Only what applies differently to each image: the anchor, the flip, the flash, and whether it is
    /// sized.
    pub(super) fn to_layout(self) -> Self {
        let (position, scale) = (Vec2::splat(0.0), Vec2::splat(1.0));
        Self { position, scale, rotation: 0.0, ..self }.paint(Color::WHITE.into())
    }

    pub(super) const fn position(&self) -> Vec2<f32> {
        self.position
    }

    /// The flash colour as RGBA8, or 0 for none.
    #[inline]
    pub(super) const fn flash_color(&self) -> u32 {
        self.flash
    }

    /// Whether [`to_fast_path_quad`](Self::to_fast_path_quad) describes it completely.
    #[inline(always)]
    pub(super) const fn is_fast_path(&self) -> bool {
        !self.has_custom_anchor & (self.flash == 0)
    }

    /// The instance for `source`, an image of `image_size`, relative to `origin`. It ignores a
    /// custom anchor.
    #[inline(always)]
    pub(super) fn to_fast_path_quad(
        self,
        source: SourceRef,
        image_size: Vec2<f32>,
        origin: Vec2<f32>,
    ) -> QuadInstance {
        let unscaled_size = match self.is_sized {
            true => Vec2::splat(1.0),
            false => Flip::from_flags(self.style.flip()).orient(image_size),
        };
        QuadInstance {
            position: (self.position - origin).into(),
            size: (unscaled_size * self.scale).into(),
            rotation: self.rotation,
            tint: self.tint,
            source,
            style: self.style,
        }
    }

    /// As [`to_fast_path_quad`](Self::to_fast_path_quad), for any anchor. It is always inlined,
    /// because a call would force the fast path to keep all of `self` in memory.
    #[inline(always)]
    pub(super) fn to_quad(
        self,
        source: SourceRef,
        image_size: Vec2<f32>,
        origin: Vec2<f32>,
    ) -> QuadInstance {
        let quad = self.to_fast_path_quad(source, image_size, origin);
        if !self.has_custom_anchor {
            return quad;
        }
        let to_anchor = self.anchor * Vec2::from(quad.size);
        let position = compute_top_left(quad.position.into(), to_anchor, quad.rotation);
        QuadInstance { position: position.into(), ..quad }
    }
}

fn compute_top_left(position: Vec2<f32>, to_anchor: Vec2<f32>, rotation: f32) -> Vec2<f32> {
    position - to_anchor.rotate(Vec2::<f32>::from_angle(rotation))
}

#[allow(dead_code, reason = "only the C interface, an optional layer, uses them")]
impl Place {
    #[inline(always)]
    pub(crate) fn with_position(self, position: [f32; 2]) -> Self {
        Self { position: position.into(), ..self }
    }

    /// As [`anchor`](Self::anchor), with 0, 1 or 2 halves of the size on each axis.
    #[inline(always)]
    pub(crate) fn with_anchor_halves(self, halves: Vec2<u32>) -> Self {
        let (anchor, style) = (halves.cast::<f32>() * 0.5, self.style.with_anchor(halves));
        Self { anchor, style, has_custom_anchor: false, ..self }
    }
}

impl<P: Into<[f32; 2]>> From<P> for Place {
    /// [`Place::at`].
    #[inline]
    fn from(position: P) -> Self {
        Self::at(position)
    }
}

impl From<Rect> for Place {
    /// The image stretched over the rectangle.
    #[inline]
    fn from(rect: Rect) -> Self {
        Self::at(rect.position()).size(rect.size())
    }
}

impl From<&Place> for Place {
    #[inline]
    fn from(place: &Place) -> Self {
        *place
    }
}
