//! Generates the GLSL constants from their Rust definitions.

use std::fmt::{self, Write};

use super::{
    BlendMode, DATA_TEXTURE_WIDTH, FlipFlags, LIGHT_GRID_SIDE, MotionFlags, PSEUDO_ANGLE_TURN,
    QuadKind, ScopeIndex, ScopeLinks, ShaderFeatures, SourceRef, SpriteSource, Style, TexelGrid,
};
use crate::Filter;
use crate::atlas::HOST_PAGE;

const CONSTANTS: &[(&str, u32)] = &[
    ("DATA_TEXTURE_WIDTH_LOG2", DATA_TEXTURE_WIDTH.ilog2()),
    ("HOST_PAGE", HOST_PAGE),
    ("FILTER_NEAREST", SpriteSource::encode_filter(Filter::Nearest)),
    ("FILTER_DISTANCE_FIELD", SpriteSource::encode_filter(Filter::DistanceField)),
    ("FILTER_MIPMAP", SpriteSource::encode_filter(Filter::Mipmap)),
    ("SOURCE_INDEX_MASK", SourceRef::INDEX_MASK),
    ("SOURCE_IS_AUX", SourceRef::IS_AUX),
    ("SOURCE_IS_UNSMOOTHED", SourceRef::IS_UNSMOOTHED),
    ("SOURCE_IS_IMAGE", SourceRef::IS_IMAGE),
    ("SOURCE_KIND_SHIFT", SourceRef::KIND_SHIFT),
    ("KIND_SPRITE", QuadKind::SPRITE.0),
    ("KIND_NINE_SLICE", QuadKind::NINE_SLICE.0),
    ("KIND_VERTICES", QuadKind::VERTICES.0),
    ("KIND_BAKED_CHUNK", QuadKind::BAKED_CHUNK.0),
    ("KIND_TILE_LOOKUP", QuadKind::TILE_LOOKUP.0),
    ("TILE_TABLE_OFFSET", super::texel_count::<super::TileLookupSource>() as u32),
    ("KIND_ANIMATED", QuadKind::ANIMATED.0),
    ("MOTION_LOOPS", MotionFlags::LOOPS.bits()),
    ("MOTION_REVERSES", MotionFlags::REVERSES.bits()),
    ("MOTION_WRAPS", MotionFlags::WRAPS.bits()),
    ("MOTION_BOUNCES", MotionFlags::BOUNCES.bits()),
    ("IGNORES_SHADOWS", super::IGNORES_SHADOWS),
    ("LIGHT_GRID_SIDE", LIGHT_GRID_SIDE as u32),
    ("PSEUDO_ANGLE_TURN", PSEUDO_ANGLE_TURN),
    ("KIND_ROUNDED_RECT", QuadKind::ROUNDED_RECT.0),
    ("KIND_LINE", QuadKind::LINE.0),
    ("KIND_STYLED_SHAPE", QuadKind::STYLED_SHAPE.0),
    ("KIND_PATH_TILE", QuadKind::PATH_TILE.0),
    ("PATH_TILE_SIZE", super::PATH_TILE_SIZE),
    ("PATH_TILE_STEPS", super::PATH_TILE_STEPS),
    ("COVERAGE_ALIASED", super::CoverageFlags::ALIASED.bits()),
    ("COVERAGE_ELLIPSE", super::CoverageFlags::ELLIPSE.bits()),
    ("COVERAGE_EVEN_ODD", super::CoverageFlags::EVEN_ODD.bits()),
    ("CLIP_SHAPE", super::ClipFlags::SHAPE.bits()),
    ("CLIP_IMAGE", super::ClipFlags::IMAGE.bits()),
    ("CLIP_PATH", super::ClipFlags::PATH.bits()),
    ("CLIP_INVERTED", super::ClipFlags::INVERTED.bits()),
    ("CLIP_UNBIASED", super::ClipFlags::UNBIASED.bits()),
    ("FLIP_X", FlipFlags::X.bits()),
    ("FLIP_Y", FlipFlags::Y.bits()),
    ("FLIP_DIAGONAL", FlipFlags::DIAGONAL.bits()),
    ("STYLE_ANCHOR_SHIFT", Style::ANCHOR_SHIFT),
    ("STYLE_BLEND_SHIFT", Style::BLEND_SHIFT),
    ("STYLE_BLEND_MASK", Style::BLEND_MASK),
    ("STYLE_SCOPE_SHIFT", Style::SCOPE_SHIFT),
    ("SCOPE_ALIGNMENT", ScopeIndex::ALIGNMENT as u32),
    ("SCOPE_CLIP_MASK", ScopeLinks::CLIP_MASK),
    ("SCOPE_HAS_TEXEL_GRID", ScopeLinks::HAS_TEXEL_GRID),
    ("SCOPE_HAS_SHADING", ScopeLinks::HAS_SHADING),
    ("GRID_FRACTION_BITS", TexelGrid::FRACTION_BITS),
    ("BLEND_NORMAL", BlendMode::NORMAL.0),
    ("BLEND_ADDITIVE", BlendMode::ADDITIVE.0),
    ("BLEND_MULTIPLY", BlendMode::MULTIPLY.0),
    ("BLEND_SCREEN", BlendMode::SCREEN.0),
    ("BLEND_ERASE", BlendMode::ERASE.0),
];

/// Writes a `#define OD_NAME` for each of `features`, and one with a `uint` value for each constant.
pub(crate) fn write_glsl_defines(glsl: &mut impl Write, features: ShaderFeatures) -> fmt::Result {
    features.iter_names().try_for_each(|(name, _)| writeln!(glsl, "#define OD_{name}"))?;
    CONSTANTS.iter().try_for_each(|(name, value)| writeln!(glsl, "#define OD_{name} {value}u"))
}
