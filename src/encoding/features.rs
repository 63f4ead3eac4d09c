//! The shader features that a frame uses.

bitflags::bitflags! {
    /// Selects a shader variant. Each flag `NAME` is `#define OD_NAME` in GLSL, so a frame does not
    /// pay for code that it does not use.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(crate) struct ShaderFeatures: u64 {
        /// A source has [`Filter::Linear`](crate::Filter::Linear).
        const LINEAR_FILTER = 1;
        /// The view is [sharp](crate::View::sharp), and a quad may need smoothing.
        const SHARP_FILTER = 1 << 1;
        /// A source is the host's texture.
        const HOST_TEXTURE = 1 << 2;
        /// A source is a [`SourceRect`](super::SourceRect).
        const SOURCE_RECTS = 1 << 3;
        /// A [`SourceRect`](super::SourceRect) has a flash colour.
        const FLASH = 1 << 4;
        /// A quad is a [`QuadKind::VERTICES`](super::QuadKind::VERTICES).
        const VERTEX_QUADS = 1 << 5;
        /// A quad is a [`QuadKind::NINE_SLICE`](super::QuadKind::NINE_SLICE).
        const NINE_SLICES = 1 << 6;
        /// A quad is a [`QuadKind::STATIC_BATCH`](super::QuadKind::STATIC_BATCH).
        const STATIC_BATCHES = 1 << 7;
        /// A scope has a clip.
        const CLIP = 1 << 8;
        /// A scope has a [`ClipNode`](super::ClipNode).
        const CLIP_CHAIN = 1 << 9;
        /// A quad that is not axis-aligned may be under a clip.
        const ROTATED_UNDER_CLIP = 1 << 10;
        /// The target encodes to sRGB, so the shader must output linear light.
        const SRGB_DECODE = 1 << 11;
        /// A scope has a [`TexelGrid`](super::TexelGrid).
        const TEXEL_GRID = 1 << 12;
        /// The sharp filter applies to a baked chunk, and must not blend across its cells.
        const SHARP_BAKED_CHUNKS = 1 << 13;
        /// Each quad is drawn as one point primitive.
        const POINTS = 1 << 14;
        /// A quad is a rounded rectangle, a line or a styled shape.
        const SHAPES = 1 << 15;
        /// A quad or a mask has a [`ShapeData`](super::ShapeData) that may be an ellipse, outlined or
        /// blurred.
        const STYLED_SHAPES = 1 << 16;
        /// A quad or a mask has a [`PathTile`](super::PathTile).
        const PATHS = 1 << 17;
        /// A [`ClipNode`](super::ClipNode) is a shape, a sprite or a path.
        const MASKS = 1 << 18;
        /// A styled shape is an ellipse.
        const ELLIPSES = 1 << 40;
        /// Every quad shows the white texel, so no source is sampled. Unlike the others, it removes code.
        const UNTEXTURED = 1 << 41;
        /// A source has [`Filter::Mipmap`](crate::Filter::Mipmap).
        const MIPMAPS = 1 << 23;
        /// A quad is a [`QuadKind::TILE_LOOKUP`](super::QuadKind::TILE_LOOKUP).
        const TILE_LOOKUP = 1 << 24;
        /// A source is a glyph of a distance-field font. It needs `LINEAR_FILTER`.
        const DISTANCE_FIELDS = 1 << 26;

        /// A scope has a [light set](super::LightSetHeader).
        const LIGHTS = 1 << 19;
        /// A light may have a shadow map.
        const SHADOWS = 1 << 20;
        /// A lit sprite may have a normal map. It requires `LIGHTS` and `IMAGES`.
        const NORMAL_MAPS = 1 << 21;
        /// A quad is a [`QuadKind::ANIMATED`](super::QuadKind::ANIMATED).
        const ANIMATION = 1 << 22;

        /// A quad's blend mode [needs](super::BlendMode::needs_dual_source) dual-source blending.
        const DUAL_SOURCE = 1 << 27;
        /// The fragment shader samples by slot, with `shaders/image.glsl`.
        const IMAGES = 1 << 28;
        /// Such a sprite may be split.
        const SPLIT_IMAGES = 1 << 29;
        /// A source is an [image source](super::SourceRef::with_image).
        const IMAGE_SOURCES = 1 << 30;
        /// A scope has a material.
        const MATERIALS = 1 << 31;
    }
}

impl ShaderFeatures {
    /// The variants that are prepared at load. Each adds work for every fragment to those that it
    /// contains. The last has every feature that needs no warm-up frame.
    pub const PREPARED: [Self; 10] = {
        let points = Self::POINTS.union(Self::SOURCE_RECTS).union(Self::FLASH);
        let basic = Self::SOURCE_RECTS.union(Self::CLIP);
        let vertices = basic.union(Self::VERTEX_QUADS).union(Self::FLASH);
        let shapes = vertices.union(Self::SHAPES);
        let filters = vertices.union(Self::LINEAR_FILTER).union(Self::SHARP_FILTER);
        let far_tiles = filters.union(Self::TILE_LOOKUP);
        let zoomed_tiles = filters.union(Self::TEXEL_GRID).union(Self::SHARP_BAKED_CHUNKS);
        let styled_shapes = zoomed_tiles.union(Self::SHAPES).union(Self::STYLED_SHAPES);
        let all_sprites = zoomed_tiles
            .union(Self::NINE_SLICES)
            .union(Self::STATIC_BATCHES)
            .union(Self::CLIP_CHAIN)
            .union(Self::ROTATED_UNDER_CLIP)
            .union(Self::DUAL_SOURCE);
        let standard = all_sprites
            .union(styled_shapes)
            .union(far_tiles)
            .union(Self::ELLIPSES)
            .union(Self::PATHS)
            .union(Self::MASKS);
        [
            points,
            basic,
            vertices,
            shapes,
            filters,
            far_tiles,
            zoomed_tiles,
            styled_shapes,
            all_sprites,
            standard,
        ]
    };

    /// What a mipmapped sprite needs. The shader treats it as an image source.
    pub const FOR_MIPMAPS: Self = Self::MIPMAPS
        .union(Self::LINEAR_FILTER)
        .union(Self::SOURCE_RECTS)
        .union(Self::IMAGES)
        .union(Self::IMAGE_SOURCES);

    /// These change the image, or need GL state, even in a frame that does not use them.
    const EXACT_MATCH: Self = Self::SRGB_DECODE.union(Self::POINTS).union(Self::HOST_TEXTURE);

    /// Whether a variant with these features draws the same image as one with only `required`.
    pub fn can_replace(self, required: Self) -> bool {
        self.contains(required - Self::UNTEXTURED)
            && !(self - required).intersects(Self::EXACT_MATCH | Self::UNTEXTURED)
    }

    /// Whether the pages must be sampled with a bilinear filter.
    pub fn needs_bilinear_sampler(self) -> bool {
        self.intersects(Self::LINEAR_FILTER | Self::SHARP_FILTER)
    }
}

/// Whether `pixels_per_texel` or its reciprocal is an integer, so that the sharp filter does not
/// apply. It has half the tolerance of its twin in `shaders/sprite.vert`, so it implies that one.
#[inline]
pub(crate) fn is_integer_ratio(pixels_per_texel: f32) -> bool {
    let ratio = pixels_per_texel.abs().max(pixels_per_texel.abs().recip());
    (ratio - (ratio + 0.5) as i32 as f32).abs() < 5e-5 * ratio
}
