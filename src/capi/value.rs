//! Points, rectangles and colours.

use bytemuck::{CheckedBitPattern, NoUninit, Pod, Zeroable};

use super::arguments::convert_enum;
use crate::{Blend, Color, Rect, Region};

/// A point or a vector.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct od_vec2 {
    pub x: f32,
    pub y: f32,
}

/// A point or a vector that stays precise far from the origin.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct od_dvec2 {
    pub x: f64,
    pub y: f64,
}

/// A size in pixels or in cells.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct od_size {
    pub width: u32,
    pub height: u32,
}

/// A rectangle, from its top left corner.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct od_rect {
    pub x: f32,
    pub y: f32,
    pub width: f32,
    pub height: f32,
}

/// A rectangle of pixels in an image, from its top left corner.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct od_region {
    pub x: u32,
    pub y: u32,
    pub width: u32,
    pub height: u32,
}

/// An axis-aligned box in the world.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct od_bounds {
    pub min: od_dvec2,
    pub max: od_dvec2,
}

/// A width in pixels for each edge.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct od_insets {
    pub left: u32,
    pub top: u32,
    pub right: u32,
    pub bottom: u32,
}

/// An sRGB colour with straight alpha.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct od_color {
    pub r: u8,
    pub g: u8,
    pub b: u8,
    pub a: u8,
}

impl od_color {
    pub const WHITE: Self = Self { r: 255, g: 255, b: 255, a: 255 };
}

/// How a draw combines with the target.
#[repr(u8)]
#[derive(Clone, Copy, CheckedBitPattern, NoUninit)]
pub enum od_blend {
    /// Covers the target in proportion to alpha.
    Normal,
    /// Adds its colour, weighted by alpha.
    Additive,
    /// Multiplies the target by its colour, which darkens.
    Multiply,
    /// Multiplies the complements of both colours, which lightens.
    Screen,
    /// Makes the target transparent in proportion to alpha.
    Erase,
}

convert_enum!(od_blend => Blend: Normal, Additive, Multiply, Screen, Erase);
convert_enum!(Blend => od_blend: Normal, Additive, Multiply, Screen, Erase);

/// Implements `From` in both directions, for types of the same layout.
macro_rules! convert_array {
    ($($value:ty => $array:ty,)+) => {$(
        impl From<$value> for $array {
            #[inline(always)]
            fn from(value: $value) -> Self {
                bytemuck::cast(value)
            }
        }

        impl From<$array> for $value {
            #[inline(always)]
            fn from(array: $array) -> Self {
                bytemuck::cast(array)
            }
        }
    )+};
}

convert_array! {
    od_vec2 => [f32; 2],
    od_dvec2 => [f64; 2],
    od_size => [u32; 2],
    od_bounds => [[f64; 2]; 2],
    od_insets => [u32; 4],
}

impl From<od_rect> for Rect {
    #[inline]
    fn from(od_rect { x, y, width, height }: od_rect) -> Self {
        Self { x, y, width, height }
    }
}

impl From<Rect> for od_rect {
    fn from(Rect { x, y, width, height }: Rect) -> Self {
        Self { x, y, width, height }
    }
}

impl From<od_region> for Region {
    #[inline]
    fn from(od_region { x, y, width, height }: od_region) -> Self {
        Self { x, y, width, height }
    }
}

impl From<od_color> for Color {
    #[inline(always)]
    fn from(od_color { r, g, b, a }: od_color) -> Self {
        Self { r, g, b, a }
    }
}

impl From<Color> for od_color {
    fn from(Color { r, g, b, a }: Color) -> Self {
        Self { r, g, b, a }
    }
}

impl From<od_color> for crate::Paint {
    #[inline(always)]
    fn from(color: od_color) -> Self {
        Color::from(color).into()
    }
}
