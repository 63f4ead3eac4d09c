//! Colours, and how they blend.

use crate::encoding::BlendMode;

/// An sRGB colour with straight alpha, one byte a channel.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(C, align(4))]
pub struct Color {
    /// Red.
    pub r: u8,
    /// Green.
    pub g: u8,
    /// Blue.
    pub b: u8,
    /// Alpha: 0 is transparent and 255 opaque.
    pub a: u8,
}

impl Color {
    /// Opaque white, which as a tint changes nothing.
    pub const WHITE: Self = Self::rgb(255, 255, 255);
    /// Opaque black.
    pub const BLACK: Self = Self::rgb(0, 0, 0);
    /// Fully transparent.
    pub const TRANSPARENT: Self = Self::rgba(0, 0, 0, 0);

    /// An opaque colour.
    #[inline]
    pub const fn rgb(r: u8, g: u8, b: u8) -> Self {
        Self { r, g, b, a: 255 }
    }

    /// A colour with straight alpha.
    #[inline]
    pub const fn rgba(r: u8, g: u8, b: u8, a: u8) -> Self {
        Self { r, g, b, a }
    }

    /// An opaque colour written as `0xRRGGBB`.
    pub const fn hex(rgb: u32) -> Self {
        let [_, r, g, b] = rgb.to_be_bytes();
        Self::rgb(r, g, b)
    }

    /// This colour with its alpha multiplied by `opacity`, from 0 to 1.
    #[inline]
    #[must_use]
    #[doc(alias = "with_opacity")]
    pub fn faded(self, opacity: f32) -> Self {
        Self { a: (f32::from(self.a) * opacity + 0.5) as u8, ..self }
    }

    /// This colour with [`Blend::Additive`].
    pub const fn additive(self) -> Paint {
        self.blend(Blend::Additive)
    }

    /// This colour with a blend mode.
    pub const fn blend(self, blend: Blend) -> Paint {
        Paint { color: self, blend }
    }

    /// The channels from 0 to 1, with the colour multiplied by alpha.
    pub(crate) fn to_premultiplied(self) -> [f32; 4] {
        let [red, green, blue, alpha] = <[u8; 4]>::from(self).map(|byte| f32::from(byte) / 255.0);
        [red * alpha, green * alpha, blue * alpha, alpha]
    }

    /// The four channels in one word, red in the lowest byte.
    #[inline]
    pub(crate) const fn to_rgba8(self) -> u32 {
        u32::from_le_bytes([self.r, self.g, self.b, self.a])
    }
}

impl From<[u8; 4]> for Color {
    #[inline]
    fn from([r, g, b, a]: [u8; 4]) -> Self {
        Self { r, g, b, a }
    }
}

impl From<Color> for [u8; 4] {
    fn from(color: Color) -> Self {
        color.to_rgba8().to_le_bytes()
    }
}

/// A blend mode: how a draw combines with the target. All modes share the one draw call,
/// except in a context without dual-source blending, where each change to or from one of the last
/// three starts another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[doc(alias = "BlendMode")]
#[non_exhaustive]
pub enum Blend {
    /// Source-over: covers the target in proportion to alpha.
    #[default]
    Normal,
    /// Adds its colour, weighted by alpha, and leaves the target's alpha as it was.
    Additive,
    /// Multiplies the target by its colour, weighted by alpha, which darkens. It leaves the target's
    /// alpha as it was.
    Multiply,
    /// Multiplies the complements of both colours, which lightens without saturating.
    Screen,
    /// Destination-out: makes the target transparent in proportion to alpha. It is meant for a
    /// target that is composited later, such as a fog of war.
    Erase,
}

impl Blend {
    #[inline]
    pub(super) const fn to_mode(self) -> BlendMode {
        match self {
            Self::Normal => BlendMode::NORMAL,
            Self::Additive => BlendMode::ADDITIVE,
            Self::Multiply => BlendMode::MULTIPLY,
            Self::Screen => BlendMode::SCREEN,
            Self::Erase => BlendMode::ERASE,
        }
    }
}

/// The colour and blend mode of a shape. A plain [`Color`] converts to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Paint {
    /// The colour.
    pub color: Color,
    /// How it blends.
    pub blend: Blend,
}

impl From<Color> for Paint {
    #[inline]
    fn from(color: Color) -> Self {
        Self { color, blend: Blend::Normal }
    }
}
