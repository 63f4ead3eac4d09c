//! Handles.

use bytemuck::Zeroable;

use super::font::AnyFont;
use super::table::{Handle, Table};
use crate::formats::map::{LoadedMap, LoadedWorld};
use crate::formats::{Image, Sheet, Source};
use crate::{
    AnimatedGroup, Animation, Bloom, Blur, Color, Effect, Group, Light, Material, MeshVertex,
    Occluders, Path, Renderer, Span, TextLayout, TileMap, TileObjects,
};

/// The GL objects that draw frames in one GL context.
#[repr(C)]
#[derive(Clone, Copy, Zeroable)]
pub struct od_renderer {
    pub id: u64,
}

/// A virtual file system: a directory, a zip archive or files in memory.
#[repr(C)]
#[derive(Clone, Copy, Zeroable)]
pub struct od_source {
    pub id: u64,
}

/// Decoded RGBA pixels.
#[repr(C)]
#[derive(Clone, Copy, Zeroable)]
pub struct od_image {
    pub id: u64,
}

/// A sequence of sprites with durations. It has no playback state.
#[repr(C)]
#[derive(Clone, Copy, Zeroable)]
pub struct od_animation {
    pub id: u64,
}

/// The frames, tags and slices of a sprite sheet.
#[repr(C)]
#[derive(Clone, Copy, Zeroable)]
pub struct od_sheet {
    pub id: u64,
}

/// A TrueType font, a bitmap font, or a stack of fonts.
#[repr(C)]
#[derive(Clone, Copy, Zeroable)]
pub struct od_font {
    pub id: u64,
}

/// A text that is laid out once, for drawing many times, hit-testing and carets.
#[repr(C)]
#[derive(Clone, Copy, Zeroable)]
pub struct od_text_layout {
    pub id: u64,
}

/// Contours of lines, curves and arcs.
#[repr(C)]
#[derive(Clone, Copy, Zeroable)]
pub struct od_path {
    pub id: u64,
}

/// A static batch: sprites that are uploaded once.
#[repr(C)]
#[derive(Clone, Copy, Zeroable)]
pub struct od_group {
    pub id: u64,
}

/// Sprites or particles that are uploaded once, and that the vertex shader animates.
#[repr(C)]
#[derive(Clone, Copy, Zeroable)]
pub struct od_animated_group {
    pub id: u64,
}

/// Tiles and layers of cells that the program builds.
#[repr(C)]
#[derive(Clone, Copy, Zeroable)]
pub struct od_tile_map {
    pub id: u64,
}

/// Tiles that are off the grid, with a spatial index.
#[repr(C)]
#[derive(Clone, Copy, Zeroable)]
pub struct od_tile_objects {
    pub id: u64,
}

/// A Tiled map or an LDtk level.
#[repr(C)]
#[derive(Clone, Copy, Zeroable)]
pub struct od_map {
    pub id: u64,
}

/// A Tiled world or an LDtk project, of which only the nearby maps are loaded.
#[repr(C)]
#[derive(Clone, Copy, Zeroable)]
pub struct od_world {
    pub id: u64,
}

/// Static line segments that cast shadows, with a spatial index.
#[repr(C)]
#[derive(Clone, Copy, Zeroable)]
pub struct od_occluders {
    pub id: u64,
}

/// GLSL that shades some draws, with values for its uniforms.
#[repr(C)]
#[derive(Clone, Copy, Zeroable)]
pub struct od_material {
    pub id: u64,
}

/// GLSL that shades a whole frame, with values for its uniforms.
#[repr(C)]
#[derive(Clone, Copy, Zeroable)]
pub struct od_effect {
    pub id: u64,
}

/// A Gaussian blur and its two render targets.
#[repr(C)]
#[derive(Clone, Copy, Zeroable)]
pub struct od_blur {
    pub id: u64,
}

/// A glow around bright pixels, and its two render targets.
#[repr(C)]
#[derive(Clone, Copy, Zeroable)]
pub struct od_bloom {
    pub id: u64,
}

macro_rules! define_tables {
    ($($field:ident: $handle:ident => $object:ty,)+) => {
        /// All that a context owns beside its atlas and its frame.
        #[derive(Default)]
        pub struct Objects {
            $(pub $field: Table<$handle>,)+
            pub buffers: ConversionBuffers,
        }

        $(impl Handle for $handle {
            type Object = $object;
            const TYPE_NAME: &str = stringify!($handle);

            fn from_id(id: u64) -> Self {
                Self { id }
            }

            fn id(self) -> u64 {
                self.id
            }
        })+
    };
}

define_tables! {
    renderers: od_renderer => Renderer,
    sources: od_source => Source,
    images: od_image => Image,
    animations: od_animation => Animation,
    sheets: od_sheet => Sheet,
    fonts: od_font => AnyFont,
    text_layouts: od_text_layout => TextLayout,
    paths: od_path => Path,
    groups: od_group => Group,
    animated_groups: od_animated_group => AnimatedGroup,
    tile_maps: od_tile_map => TileMap,
    tile_objects: od_tile_objects => TileObjects,
    maps: od_map => LoadedMap,
    worlds: od_world => LoadedWorld,
    occluders: od_occluders => Occluders,
    materials: od_material => Material,
    effects: od_effect => Effect,
    blurs: od_blur => Blur,
    blooms: od_bloom => Bloom,
}

/// Arrays whose elements differ between C and Rust are converted into these, so that a steady frame
/// allocates nothing.
#[derive(Default)]
pub struct ConversionBuffers {
    pub lights: Vec<Light>,
    pub vertices: Vec<MeshVertex>,
    pub shaded_points: Vec<([f32; 2], Color)>,
    /// Always empty. Only its allocation is kept.
    pub spans: Vec<Span<'static>>,
}
