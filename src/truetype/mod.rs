//! TrueType and OpenType fonts: shaping, segmentation and rasterisation.

mod color;
mod face;
mod file;
mod lookup_cache;
mod lookups;
mod raster;
mod segmenter;
mod shaping;
mod simple_shaping;

use std::sync::Arc;

use harfrust::{Feature, Language, Script, Tag};

use self::face::Face;
use self::shaping::{ShapingConfig, get_script};
use self::simple_shaping::{compute_kerning, get_nominal_glyph};
use crate::batch::text::face::{FontKind, Shaper};
use crate::batch::text::measure::MeasuringCache;
use crate::{Coverage, Error, Font, FontId, FontMetrics, Glyph, GlyphImage, Result};

/// A TrueType or OpenType font. Text in it is shaped, ordered and wrapped by Unicode's rules, and
/// rasterised at its size on screen. **Requires the `truetype` feature.**
///
/// It is independent of any atlas. A glyph is rasterised into the frame's atlas on first use at
/// each size, and is evicted from that glyph cache when unused, so the font needs no unloading. A
/// size is the em size in pixels, as in CSS. Clones share the file's data.
///
/// ```no_run
/// # use onedraw::{Atlas, Batch, TextStyle, TrueTypeFont, View};
/// # let (mut atlas, mut batch) = (Atlas::default(), Batch::default());
/// let font = TrueTypeFont::new(std::fs::read("Inter.var.ttf")?)?;
/// let bold = font.clone().with_weight(700.0)?;
///
/// let mut frame = batch.begin(&mut atlas, View::new([640, 480]));
/// frame.text(&bold, "Wave 2", TextStyle::at([20.0, 20.0]).size(48.0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct TrueTypeFont {
    face: Arc<Face>,
    variations: Arc<[(Tag, f32)]>,
}

// Its caches are consistent at every point where a panic can unwind.
impl std::panic::UnwindSafe for TrueTypeFont {}
impl std::panic::RefUnwindSafe for TrueTypeFont {}

impl TrueTypeFont {
    /// The default text size, which [`with_size`](Self::with_size) overrides.
    pub const DEFAULT_SIZE: f32 = 16.0;

    /// Parses a `.ttf` or `.otf` file, or the first font of a `.ttc`.
    ///
    /// # Errors
    /// [`Error::BadFont`] if `bytes` is not such a font, or has no supported character map, or has
    /// neither outlines nor colour bitmaps.
    pub fn new(bytes: impl Into<Vec<u8>>) -> Result<Self> {
        Self::from_collection(bytes, 0)
    }

    /// Parses the font at 0-based `index` of a `.ttc` file.
    ///
    /// # Errors
    /// As for [`TrueTypeFont::new`], or if `index` is out of range.
    pub fn from_collection(bytes: impl Into<Vec<u8>>, index: u32) -> Result<Self> {
        let font =
            file::parse_font(bytes.into(), index).map_err(|reason| Error::BadFont { reason })?;
        let config = ShapingConfig { font, features: Vec::new(), language: None };
        Ok(Self {
            face: Arc::new(Face::new(config, Self::DEFAULT_SIZE)),
            variations: Arc::default(),
        })
    }

    /// The number of fonts in a file: 1 unless it is a collection, and 0 if it is no font.
    pub fn count_fonts(bytes: &[u8]) -> u32 {
        file::count_fonts(bytes)
    }

    /// Sets the text size that applies when a style has none.
    #[must_use]
    pub fn with_size(self, size: f32) -> Self {
        Self { face: Arc::new(Face::new(self.get_config().clone(), size)), ..self }
    }

    /// Sets the weight of a variable font, where 400 is regular and 700 is bold.
    ///
    /// # Errors
    /// As for [`with_variation`](Self::with_variation).
    pub fn with_weight(self, weight: f32) -> Result<Self> {
        self.with_variation("wght", weight)
    }

    /// Sets an axis of a variable font, such as `"wdth"` or `"slnt"`. The value is clamped to the
    /// axis's range.
    ///
    /// # Errors
    /// [`Error::BadFontSetting`] if the font has no such axis, and [`Error::NotFinite`].
    pub fn with_variation(self, axis: &str, value: f32) -> Result<Self> {
        let (tag, font) = (parse_tag(axis)?, self.get_config().font.clone());
        if font.axes().get_by_tag(tag).is_none() {
            let axes: Vec<_> = font.axes().iter().map(|axis| axis.tag().to_string()).collect();
            let reason = format!("the font has no variation axis {axis:?}; its axes are {axes:?}");
            return Err(Error::BadFontSetting { reason });
        }
        if !value.is_finite() {
            return Err(Error::NotFinite { parameter: "font variation" });
        }
        let others = self.variations.iter().copied().filter(|variation| variation.0 != tag);
        let variations: Arc<[_]> = others.chain([(tag, value)]).collect();
        let font = font.instance_builder().variations(variations.iter().copied()).build();
        Ok(Self { variations, ..self.with_config(|config| config.font = font) })
    }

    /// Sets an OpenType feature: 0 disables it, 1 enables it, and more selects an alternate. For
    /// example, `"tnum"` gives digits of equal width. A feature that the font lacks has no effect.
    ///
    /// # Errors
    /// [`Error::BadFontSetting`] if `feature` is not an OpenType tag.
    pub fn with_feature(self, feature: &str, value: u32) -> Result<Self> {
        let feature = Feature::new(parse_tag(feature)?, value, ..);
        Ok(self.with_config(|config| config.features.push(feature)))
    }

    /// Selects the glyph forms of a language, by a BCP 47 tag such as `"ja"` or `"sr"`.
    ///
    /// # Errors
    /// [`Error::BadFontSetting`] if `language` is empty.
    pub fn with_language(self, language: &str) -> Result<Self> {
        let invalid =
            || Error::BadFontSetting { reason: format!("{language:?} is not a language tag") };
        let language = Language::new(language).ok_or_else(invalid)?;
        Ok(self.with_config(|config| config.language = Some(language)))
    }

    fn get_config(&self) -> &ShapingConfig {
        &self.face.shaper.config
    }

    fn with_config(self, modify: impl FnOnce(&mut ShapingConfig)) -> Self {
        let mut config = self.get_config().clone();
        modify(&mut config);
        Self { face: Arc::new(Face::new(config, self.face.metrics.size)), ..self }
    }
}

fn parse_tag(tag: &str) -> Result<Tag> {
    let invalid = |_| Error::BadFontSetting {
        reason: format!("{tag:?} is not a tag of 1 to 4 ASCII characters"),
    };
    Tag::new_checked(tag.as_bytes()).map_err(invalid)
}

/// Layout shapes whole runs. The methods that take characters serve other callers.
impl Font for TrueTypeFont {
    #[inline]
    fn metrics(&self) -> FontMetrics {
        self.face.metrics
    }

    fn glyph(&self, character: char) -> Option<Glyph> {
        let (_, advance) = get_nominal_glyph(self.get_config(), character)?;
        let image =
            if character == ' ' { GlyphImage::Blank } else { GlyphImage::Outline(self.face.id) };
        Some(Glyph { advance: advance as f32 * self.face.pixels_per_unit, image })
    }

    fn kerning(&self, first: char, second: char) -> f32 {
        let script = get_script(first).or(get_script(second)).unwrap_or(Script::LATIN);
        let kerning = compute_kerning(&self.face.shaper, [first, second], Some(script));
        kerning.unwrap_or(0) as f32 * self.face.pixels_per_unit
    }

    fn rasterize(&self, character: char, scale: f32) -> Option<Coverage> {
        let (glyph_index, _) = get_nominal_glyph(self.get_config(), character)?;
        Some(self.face.rasterize_index(glyph_index, scale)?.coverage)
    }

    #[inline]
    fn cache_id(&self) -> Option<FontId> {
        Some(self.face.id)
    }

    #[inline]
    fn kind(&self) -> FontKind<'_> {
        FontKind::Shaped(&*self.face)
    }

    fn measuring_cache(&self) -> Option<&MeasuringCache> {
        Some(&self.face.measuring_cache)
    }
}

impl std::fmt::Debug for TrueTypeFont {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut fields = f.debug_struct("TrueTypeFont");
        fields
            .field("glyphs", &self.get_config().font.num_glyphs())
            .field("size", &self.face.metrics.size);
        fields.finish_non_exhaustive()
    }
}
