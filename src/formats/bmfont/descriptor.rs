//! The contents of a BMFont file, independent of its syntax.

use std::collections::HashMap;

use crate::Region;

#[derive(Default)]
pub(super) struct FontDescriptor {
    /// Negative for a character height, positive for a cell height, and 0 if absent.
    pub size: f32,
    pub line_height: f32,
    pub base: f32,
    pub has_outline: bool,
    pub is_packed: bool,
    pub alpha_content: u32,
    pub distance_field: Option<DistanceField>,
    pub pages: HashMap<u32, String>,
    pub glyphs: Vec<GlyphDescriptor>,
    pub kernings: Vec<([i64; 2], f32)>,
}

#[derive(Clone, Copy)]
pub(super) struct DistanceField {
    pub is_multichannel: bool,
    /// The distance between the values 0 and 255, in texels.
    pub range: f32,
}

impl DistanceField {
    /// The ranges that [`Filter::DistanceField`](crate::Filter::DistanceField) can encode.
    pub const RANGES: std::ops::RangeInclusive<f32> = 1.0..=64.0;
}

pub(super) struct GlyphDescriptor {
    pub id: i64,
    pub region: Region,
    pub offset: [f32; 2],
    pub advance: f32,
    pub page: u32,
    pub channel_mask: u32,
}

impl From<bmfont_rs::Font> for FontDescriptor {
    fn from(font: bmfont_rs::Font) -> Self {
        let glyphs = font.chars.iter().map(|glyph| GlyphDescriptor {
            id: glyph.id.into(),
            region: [glyph.x, glyph.y, glyph.width, glyph.height].map(u32::from).into(),
            offset: [glyph.xoffset, glyph.yoffset].map(f32::from),
            advance: glyph.xadvance.into(),
            page: glyph.page.into(),
            channel_mask: u8::from(glyph.chnl).into(),
        });
        let kernings = font.kernings.iter();
        Self {
            size: font.info.size.into(),
            line_height: font.common.line_height.into(),
            base: font.common.base.into(),
            has_outline: font.info.outline > 0,
            is_packed: font.common.packed,
            alpha_content: font.common.alpha_chnl as u32,
            distance_field: None,
            pages: (0..).zip(font.pages).collect(),
            glyphs: glyphs.collect(),
            kernings: kernings
                .map(|k| ([k.first.into(), k.second.into()], k.amount.into()))
                .collect(),
        }
    }
}
