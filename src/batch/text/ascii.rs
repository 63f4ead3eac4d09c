//! The fast path for a line of printable ASCII in a bitmap font, which needs no layout or cache.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::quads::{create_instance, get_sprite_features};
use super::{Glyph, GlyphImage};
use crate::encoding::ShaderFeatures;
use crate::math::Vec2;
use crate::{Atlas, Frame, Paint};

/// A line of at most this many bytes is culled whole, and a longer one glyph by glyph.
const MAX_LABEL_LENGTH: usize = 32;
/// The `slot` of a glyph with no image.
const BLANK: u32 = u32::MAX - 1;
/// The `slot` of a byte that needs the general path.
const UNSUPPORTED: u32 = u32::MAX;

#[derive(Clone, Copy)]
#[repr(align(32))]
struct Entry {
    /// The position and size, from the pen position at the top of the line.
    rect: [f32; 4],
    slot: u32,
    advance: f32,
}

/// The ASCII glyphs of a bitmap font, indexed by byte.
#[derive(Clone)]
pub struct AsciiTable {
    entries: [Entry; 256],
    glyphs: [Option<Glyph>; 128],
    /// Indexed by first and second byte. Empty if the font has no ASCII pairs.
    kerning: Vec<[f32; 128]>,
    features: ShaderFeatures,
    /// An upper bound on the distance from the pen position to a corner of any glyph.
    max_radius: f32,
    validated_stamp: ValidatedStamp,
}

/// The [`Atlas::edit_stamp`] at which every sprite of a table was last found in the atlas.
#[derive(Default)]
struct ValidatedStamp(AtomicU64);

impl Clone for ValidatedStamp {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl AsciiTable {
    pub(super) fn new() -> Self {
        Self {
            entries: [Entry { rect: [0.0; 4], slot: UNSUPPORTED, advance: 0.0 }; 256],
            glyphs: [None; 128],
            kerning: Vec::new(),
            features: ShaderFeatures::empty(),
            max_radius: 0.0,
            validated_stamp: ValidatedStamp::default(),
        }
    }

    #[inline]
    pub(super) fn get_glyph(&self, byte: u8) -> Option<Glyph> {
        self.glyphs[usize::from(byte)]
    }

    pub(super) fn set_glyph(&mut self, byte: u8, glyph: Glyph) {
        self.glyphs[usize::from(byte)] = Some(glyph);
        self.validated_stamp = ValidatedStamp::default();
        let (mut rect, mut slot) = ([0.0; 4], UNSUPPORTED);
        match glyph.image {
            _ if byte.is_ascii_control() || !glyph.advance.is_finite() => {}
            GlyphImage::Blank => slot = BLANK,
            GlyphImage::Sprite { sprite, offset: [x, y] } if (x + y).is_finite() => {
                if let Some(features) = get_sprite_features(sprite) {
                    (rect, slot) = ([x, y, sprite.size()[0], sprite.size()[1]], sprite.slot());
                    self.features |= features;
                    self.max_radius = self.max_radius.max(rect.map(f32::abs).iter().sum());
                }
            }
            _ => {}
        }
        self.entries[usize::from(byte)] = Entry { rect, slot, advance: glyph.advance };
    }

    pub(super) fn set_kerning(&mut self, first: u8, second: u8, amount: f32) {
        self.kerning.resize(128, [0.0; 128]);
        self.kerning[usize::from(first)][usize::from(second)] = amount;
    }

    /// Whether every sprite of the fast path is in `atlas`.
    #[inline]
    fn is_valid_in(&self, atlas: &Atlas) -> bool {
        self.validated_stamp.0.load(Relaxed) == atlas.edit_stamp() || self.validate(atlas)
    }

    #[cold]
    fn validate(&self, atlas: &Atlas) -> bool {
        let is_valid = self.glyphs.iter().zip(&self.entries).all(|(glyph, entry)| match glyph {
            Some(Glyph { image: GlyphImage::Sprite { sprite, .. }, .. }) => {
                entry.slot == UNSUPPORTED || atlas.contains(*sprite)
            }
            _ => true,
        });
        if is_valid {
            self.validated_stamp.0.store(atlas.edit_stamp(), Relaxed);
        }
        is_valid
    }
}

impl std::fmt::Debug for AsciiTable {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let glyphs = (0_u8..).map(char::from).zip(&self.glyphs).take(128);
        f.debug_map().entries(glyphs.filter(|(_, glyph)| glyph.is_some())).finish()
    }
}

/// Where and how a line is drawn.
#[derive(Clone, Copy)]
pub(super) struct AsciiLine {
    /// The top left corner, relative to the scope's origin.
    pub start: Vec2<f32>,
    pub scale: f32,
    pub paint: Paint,
}

/// These return `false`, having recorded nothing, if `text` needs the general path.
impl Frame<'_> {
    /// Draws a short line that has no kerning and starts in view.
    #[inline(always)]
    pub(super) fn try_draw_ascii_label(
        &mut self,
        table: &AsciiTable,
        text: &str,
        line: AsciiLine,
    ) -> bool {
        let (visible, radius) = (self.scope.visible_bounds(), table.max_radius * line.scale);
        // A NaN or an infinity fails these comparisons.
        (text.len() <= MAX_LABEL_LENGTH)
            & table.kerning.is_empty()
            & (line.scale > 0.0)
            & visible.min.cast::<f32>().all_lt(line.start + radius)
            & line.start.all_lt(visible.max.cast())
            && self.try_push_ascii::<true>(table, text, line)
    }

    /// Draws a line of any length, whose parameters are finite.
    pub(super) fn try_draw_ascii_line(
        &mut self,
        table: &AsciiTable,
        text: &str,
        line: AsciiLine,
    ) -> bool {
        self.try_push_ascii::<false>(table, text, line)
    }

    #[inline(always)]
    fn try_push_ascii<const IS_LABEL: bool>(
        &mut self,
        table: &AsciiTable,
        text: &str,
        AsciiLine { start, scale, paint }: AsciiLine,
    ) -> bool {
        let (batch, scope) = (&mut *self.batch, self.scope);
        let is_within_guard_band = table.max_radius * scale < scope.max_radius;
        if !is_within_guard_band || !table.is_valid_in(self.atlas) {
            return false;
        }
        let instance_count = batch.instances.len();
        let (mut pen_x, mut kerning_row) = (0.0, None::<&[f32; 128]>);
        let mut culled_count = 0;
        for byte in text.bytes().map(usize::from) {
            let Entry { rect: [x, y, width, height], slot, advance } = table.entries[byte];
            if !IS_LABEL {
                pen_x += kerning_row.map_or(0.0, |row| row[byte % 128]);
                kerning_row = table.kerning.get(byte);
            }
            if slot < BLANK {
                let position = Vec2::new(x + pen_x, y) * scale + start;
                let quad = create_instance(slot, position, Vec2::new(width, height) * scale, paint);
                if IS_LABEL || scope.may_be_visible(&quad) {
                    batch.push(&scope, quad);
                } else {
                    culled_count += 1;
                }
            } else if slot == UNSUPPORTED {
                batch.instances.truncate(instance_count);
                return false;
            }
            pen_x += advance;
        }
        batch.culled_count += culled_count;
        batch.features |= table.features;
        true
    }
}
