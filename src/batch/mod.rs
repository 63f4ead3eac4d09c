//! Records sprites, tiles, text and shapes into a draw list. No GL.

mod animated;
mod animation;
mod camera;
mod color;
mod draw_state;
mod effect;
mod flip;
mod frame;
mod group;
mod lights;
mod mask;
mod material;
mod mesh;
mod nine_slice;
mod offscreen;
mod path;
mod place;
mod post_process;
mod projection;
mod rect;
mod repeat;
mod saved_state;
mod scope;
mod shading;
mod shapes;
mod sort;
mod sprites;
mod storage;
mod strip;
pub(crate) mod suspend;
pub(crate) mod text;
pub(crate) mod tiles;
mod transform;
mod vertex_quad;
mod view;

pub use animated::{AnimatedGroup, AnimatedGroupBuilder, Motion, Spawn};
pub use animation::{Animation, Playback};
pub use camera::Camera;
pub use color::{Blend, Color, Paint};
pub use effect::{Effect, Uniform};
pub use flip::Flip;
pub use frame::Frame;
pub use group::Group;
pub use lights::{Light, Lighting, Occluders};
pub use mask::Mask;
pub use material::Material;
pub use mesh::MeshVertex;
pub use nine_slice::NineSlice;
pub(crate) use offscreen::OffscreenPass;
pub use path::{FillRule, LineCap, LineJoin, Path, Stroke};
pub use place::Place;
pub use post_process::{Bloom, Blur};
pub use rect::Rect;
pub use shapes::{Gradient, Shape};
pub use sort::Sorter;
pub use storage::Batch;
pub use strip::{StripMapping, StripPoint};
pub use text::{
    Align, BitmapFont, Coverage, Font, FontId, FontMetrics, FontStack, Glyph, GlyphImage,
    LayoutGlyph, SharedFont, Span, TextLayout, TextStyle,
};
pub use tiles::{
    Orientation, PaintOrder, Stagger, Tile, TileFit, TileGrid, TileLayer, TileMap, TileObject,
    TileObjects,
};
pub use transform::Transform;
pub use view::{Fit, View};
