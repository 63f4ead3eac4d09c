//! Vectors and bounding boxes for this package's own code. The public API takes arrays.

mod bounds;
mod bvh;
mod vec2;

pub(crate) use bounds::Bounds;
pub(crate) use bvh::Bvh;
pub use vec2::{Cast, Vec2};
