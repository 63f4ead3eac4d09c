//! Rectangles, and the shapes that are one quad with a signed distance function. All are drawn with
//! the atlas's white texel.

mod draw;
mod geometry;
mod rects;
mod shape;

pub(crate) use draw::SavedAntialiasing;
pub(super) use geometry::ShapeGeometry;
pub(super) use rects::ColoredPoint;
pub use rects::Gradient;
pub use shape::Shape;
