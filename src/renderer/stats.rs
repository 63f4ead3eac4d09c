//! The counters of one draw.

/// The counts for one [`Renderer::draw`](super::Renderer::draw).
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Stats {
    /// GL draw calls made: one, or none if there was nothing to draw, and one more for each
    /// [pass](crate::Frame::draw_to). A context may need more for [blend modes](crate::Blend).
    pub draw_calls: u32,
    /// Quads drawn: one for each sprite, tile, glyph, or part of a shape or split sprite.
    pub sprites: usize,
    /// Quads left out by view culling, for lying outside the view or a clip. Tiles
    /// and lines of text that are out of view are never visited, and so are not counted.
    pub culled: usize,
    /// Quads left out by [occlusion culling](super::Renderer::set_skips_hidden).
    pub hidden: usize,
    /// Draws that were rejected, such as those with a stale handle or a NaN.
    /// [`Frame::first_rejection`](crate::Frame::first_rejection) gives the reason.
    pub rejected: usize,
    /// Everything sent to GL: the frame's instances, changes to the atlas, and the index buffer
    /// when it is resized.
    pub bytes_uploaded: usize,
    /// The part of that which was atlas pixels.
    pub atlas_bytes_uploaded: usize,
    /// The atlas's pages.
    pub pages: usize,
    /// How full they are on average, from 0 to 1. [`Atlas::pages`](crate::Atlas::pages) has each.
    pub page_fill: f32,
}
