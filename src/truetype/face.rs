//! One font at one size, variation and set of features, as layout uses it.

use std::ops::Range;
use std::sync::OnceLock;

use harfrust::GlyphId;
use harfrust::unicode::{Decomposed, compose, decompose};
use icu_properties::CodePointSetData;
use icu_properties::props::{Emoji, EmojiPresentation};

use super::segmenter::UnicodeSegmenter;
use super::shaping::{RawGlyph, RunShaper, ScriptRun, ShapingConfig, find_script_run};
use super::simple_shaping::SimpleShaper;
use super::{color, raster};
use crate::batch::text::face::{GlyphBitmap, GlyphSource, Segmenter, ShapedGlyph, Shaper, Support};
use crate::batch::text::measure::MeasuringCache;
use crate::{FontId, FontMetrics};

pub(super) struct Face {
    pub id: FontId,
    pub metrics: FontMetrics,
    /// Pixels per design unit at the native size.
    pub pixels_per_unit: f32,
    pub shaper: RunShaper,
    pub measuring_cache: MeasuringCache,
    /// Built on first use, because it reads the font's lookups.
    simple_shaper: OnceLock<SimpleShaper>,
    /// The shaper also uses it for invisible characters.
    space_index: Option<u32>,
}

impl Face {
    pub fn new(config: ShapingConfig, size: f32) -> Self {
        let pixels_per_unit = size / f32::from(config.font.units_per_em());
        let line = config
            .font
            .metrics()
            .h_line()
            .map(|line| [line.ascender, line.descender, line.line_gap]);
        let [ascender, descender, gap] =
            line.unwrap_or_default().map(|length| length.to_f64() as f32 * pixels_per_unit);
        Self {
            id: FontId::unique(),
            metrics: FontMetrics {
                size,
                ascent: ascender + gap / 2.0,
                line_height: ascender - descender + gap,
            },
            pixels_per_unit,
            space_index: config.font.charmap().map_unicode(' ').map(GlyphId::to_u32),
            shaper: RunShaper::new(config),
            measuring_cache: MeasuringCache::default(),
            simple_shaper: OnceLock::new(),
        }
    }

    #[inline]
    fn convert_glyph(
        &self,
        RawGlyph { index, cluster, advance, offset: [x, y] }: RawGlyph,
    ) -> ShapedGlyph {
        let source = match index {
            0 => GlyphSource::Missing,
            _ if Some(index) == self.space_index => GlyphSource::Blank,
            _ => GlyphSource::Index(self.id, index),
        };
        let scale = self.pixels_per_unit;
        let (advance, offset) = (advance as f32 * scale, [x as f32 * scale, y as f32 * -scale]);
        ShapedGlyph { cluster, advance, kerning: 0.0, offset, source }
    }

    /// Whether the font has `code`, or every part of its canonical decomposition.
    fn can_draw(&self, code: u32) -> bool {
        self.shaper.config.font.charmap().map_unicode(code).is_some()
            || decompose(code).is_some_and(|parts| match parts {
                Decomposed::Singleton(only) => self.can_draw(only),
                Decomposed::Pair(base, mark) => self.can_draw(base) && self.can_draw(mark),
            })
    }
}

impl Shaper for Face {
    fn shape(
        &self,
        paragraph: &str,
        mut range: Range<usize>,
        is_rtl: bool,
        glyphs: &mut Vec<ShapedGlyph>,
    ) {
        let simple_shaper =
            self.simple_shaper.get_or_init(|| SimpleShaper::new(&self.shaper.config));
        while !range.is_empty() {
            let (script, length) = find_script_run(&paragraph[range.clone()]);
            let run =
                ScriptRun { paragraph, range: range.start..range.start + length, script, is_rtl };
            let glyph_count = glyphs.len();
            if !simple_shaper
                .try_shape_run(&self.shaper, &run, |glyph| glyphs.push(self.convert_glyph(glyph)))
            {
                glyphs.truncate(glyph_count);
                self.shaper.shape_run(run, |glyph| glyphs.push(self.convert_glyph(glyph)));
            }
            range.start += length;
        }
    }

    fn rasterize_index(&self, glyph_index: u32, scale: f32) -> Option<GlyphBitmap> {
        let (font, glyph) = (&self.shaper.config.font, GlyphId::new(glyph_index));
        let scale = scale * self.pixels_per_unit;
        color::rasterize(font, glyph, scale).or_else(|| {
            Some(GlyphBitmap { coverage: raster::rasterize(font, glyph, scale)?, rgba: None })
        })
    }

    fn get_support(&self, cluster: &str) -> Support {
        let font = &self.shaper.config.font;
        let mut codes = cluster.chars().map(u32::from);
        let Some(first) = codes.next() else { return Support::None };
        match Support::from_characters(cluster, |character| self.can_draw(character.into())) {
            Support::Full => {}
            _ if codes.try_fold(first, compose).is_some_and(|code| self.can_draw(code)) => {}
            support => return support,
        }
        if cluster.len() == 1 || !CodePointSetData::new::<Emoji>().contains32(first) {
            return Support::Full;
        }
        let is_skin_tone = |character| matches!(character, '\u{1f3fb}'..='\u{1f3ff}');
        let prefers_color = cluster
            .contains(|character| character == '\u{fe0f}' || is_skin_tone(character))
            || CodePointSetData::new::<EmojiPresentation>().contains32(first)
                && !cluster.contains('\u{fe0e}');
        let is_color = font
            .charmap()
            .map_unicode(first)
            .is_some_and(|glyph| color::is_color_glyph(font, glyph));
        if is_color == prefers_color { Support::Full } else { Support::OtherPresentation }
    }

    fn get_segmenter(&self) -> &'static dyn Segmenter {
        &UnicodeSegmenter
    }
}
