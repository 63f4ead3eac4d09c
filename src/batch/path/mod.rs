//! Filled and stroked paths.
//!
//! A path is [flattened](flatten) to polylines. Those of a stroke are then [dashed](dash) and
//! [expanded](stroker) to an outline, which is filled. The [tiler] bins a fill's lines into tiles
//! of the window, and the fragment shader computes each pixel's coverage from its tile. Tiles are
//! disjoint, so no pixel is blended twice. The geometry is in `f64`, and only what is in view is
//! subdivided, so the cost and the precision do not depend on the zoom.

mod builder;
mod contours;
mod dash;
mod draw;
mod flatten;
mod record;
mod seams;
mod segment;
mod space;
mod stroke;
mod stroker;
mod tiler;

pub use builder::{FillRule, Path};
pub(super) use record::{PathBuffers, PathStyle};
pub(super) use segment::{Arc, Segment, to_closed_segments};
pub use stroke::{LineCap, LineJoin, Stroke};
