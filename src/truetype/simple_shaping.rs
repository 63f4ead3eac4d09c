//! A fast path for runs in which nothing applies but the character map and pair kerning, such as
//! changing scores and most Chinese and Japanese. It gives the same result as full shaping.

use harfrust::{GlyphId, Script};
use icu_properties::props::{DefaultIgnorableCodePoint, GeneralCategory, GeneralCategoryGroup};
use icu_properties::{CodePointMapData, CodePointSetData};
use read_fonts::collections::IntSet;

use super::lookup_cache::LookupCache;
use super::lookups::LookupSummary;
use super::shaping::{RawGlyph, RunShaper, ScriptRun, ShapingConfig, get_script};

/// The scripts whose shapers neither reorder nor join. Kerning may differ between them.
const SIMPLE_SCRIPTS: [Option<Script>; 8] = [
    Some(Script::LATIN),
    None,
    Some(Script::HAN),
    Some(Script::HIRAGANA),
    Some(Script::KATAKANA),
    Some(Script::HANGUL),
    Some(Script::CYRILLIC),
    Some(Script::GREEK),
];
/// The blocks in which simple characters are looked for.
const SIMPLE_BLOCKS: [std::ops::RangeInclusive<char>; 6] = [
    ' '..='\u{52f}',
    '\u{1e00}'..='\u{2043}',
    '\u{2045}'..='\u{27bf}',
    '\u{3000}'..='\u{30ff}',
    '\u{4e00}'..='\u{d7a3}',
    '\u{ff00}'..='\u{ff9d}',
];

/// A cached character holds its glyph index in bits 0 to 15, its advance in bits 16 to 31, and these.
const IS_SIMPLE: u64 = 1 << 32;
const STARTS_PAIR: u64 = 1 << 33;
/// A cached pair holds its kerning in bits 0 to 15, and this.
const IS_PLAIN_PAIR: u64 = 1 << 16;

pub(super) struct SimpleShaper {
    /// `None` if the font has tables that the summary cannot describe.
    summary: Option<LookupSummary>,
    characters: LookupCache<13, 22>,
    /// By script index and two glyph indices.
    pairs: LookupCache<14, 36>,
}

impl SimpleShaper {
    pub fn new(config: &ShapingConfig) -> Self {
        let charmap = config.font.charmap();
        let characters = SIMPLE_BLOCKS.into_iter().flatten();
        let glyphs: IntSet<GlyphId> = characters
            .filter_map(|c| charmap.map_unicode(c).filter(|_| is_simple_character(c)))
            .collect();
        let summary = LookupSummary::new(config, &glyphs);
        Self { summary, characters: LookupCache::new(), pairs: LookupCache::new() }
    }

    /// Visits the glyphs of `run`. Returns `false`, perhaps after visiting some, if it needs full
    /// shaping.
    #[inline]
    pub fn try_shape_run(
        &self,
        shaper: &RunShaper,
        run: &ScriptRun<'_>,
        mut visit: impl FnMut(RawGlyph),
    ) -> bool {
        let script_index = SIMPLE_SCRIPTS.iter().position(|&script| script == run.script);
        let (Some(summary), Some(script_index), false) = (&self.summary, script_index, run.is_rtl)
        else {
            return false;
        };
        let mut previous = None::<(RawGlyph, char, u64)>;
        for (offset, character) in run.paragraph[run.range.clone()].char_indices() {
            let entry = self.characters.get_or_insert_with(character.into(), || {
                describe_character(&shaper.config, summary, character).unwrap_or(0)
            });
            if entry & IS_SIMPLE == 0 {
                return false;
            }
            let (index, advance) = (u32::from(entry as u16), i32::from((entry >> 16) as u16));
            let glyph = RawGlyph {
                index,
                cluster: (run.range.start + offset) as u32,
                advance,
                offset: [0; 2],
            };
            if let Some((mut first, first_character, first_entry)) =
                previous.replace((glyph, character, entry))
            {
                if first_entry & STARTS_PAIR != 0 {
                    let key = (script_index as u64) << 32 | u64::from(first.index << 16 | index);
                    let pair = self.pairs.get_or_insert_with(key, || {
                        let is_ligature = summary.ligature_pairs.contains(&[first.index, index]);
                        let kerning =
                            compute_kerning(shaper, [first_character, character], run.script);
                        let kerning = kerning
                            .filter(|_| !is_ligature)
                            .and_then(|units| i16::try_from(units).ok());
                        kerning.map_or(0, |units| u64::from(units.cast_unsigned()) | IS_PLAIN_PAIR)
                    });
                    if pair & IS_PLAIN_PAIR == 0 {
                        return false;
                    }
                    first.advance += i32::from(pair as i16);
                }
                visit(first);
            }
        }
        previous.into_iter().for_each(|(last, ..)| visit(last));
        true
    }
}

/// The kerning of two characters in design units. Returns `None` if shaping them does anything else.
#[cold]
pub(super) fn compute_kerning(
    shaper: &RunShaper,
    characters: [char; 2],
    script: Option<Script>,
) -> Option<i32> {
    let mut text = [0; 8];
    let first_length = characters[0].encode_utf8(&mut text).len();
    let length = first_length + characters[1].encode_utf8(&mut text[first_length..]).len();
    let paragraph = str::from_utf8(&text[..length]).ok()?;
    let (mut glyphs, mut glyph_count) = ([RawGlyph::default(); 2], 0);
    shaper.shape_run(ScriptRun { paragraph, range: 0..length, script, is_rtl: false }, |glyph| {
        glyphs[glyph_count % 2] = glyph;
        glyph_count += 1;
    });

    let [first, second] = glyphs;
    let nominal = characters.map(|character| get_nominal_glyph(&shaper.config, character));
    let [(first_index, first_advance), (second_index, second_advance)] = [nominal[0]?, nominal[1]?];
    // A `kern` table puts half of the amount in the second glyph's offset and advance.
    let is_plain = (glyph_count, first.index, second.index) == (2, first_index, second_index)
        && (first.offset, second.offset[1]) == ([0; 2], 0)
        && second.advance.checked_sub(second.offset[0]) == Some(second_advance);
    first.advance.checked_add(second.offset[0])?.checked_sub(first_advance).filter(|_| is_plain)
}

/// The glyph index of `character`, and its advance in design units.
pub(super) fn get_nominal_glyph(config: &ShapingConfig, character: char) -> Option<(u32, i32)> {
    let glyph = config.font.charmap().map_unicode(character)?;
    Some((glyph.to_u32(), harfrust::ShaperFont::new(&config.font).glyph_h_advance(glyph)))
}

/// The cache entry of a simple character.
#[cold]
fn describe_character(
    config: &ShapingConfig,
    summary: &LookupSummary,
    character: char,
) -> Option<u64> {
    let is_candidate = SIMPLE_BLOCKS.iter().any(|block| block.contains(&character))
        && is_simple_character(character);
    let (index, advance) = get_nominal_glyph(config, character).filter(|_| is_candidate)?;
    let (glyph, index, advance) =
        (GlyphId::new(index), u16::try_from(index).ok()?, u16::try_from(advance).ok()?);
    let flags = IS_SIMPLE | if summary.pair_starts.contains(glyph) { STARTS_PAIR } else { 0 };
    (!summary.complex_glyphs.contains(glyph))
        .then(|| flags | u64::from(advance) << 16 | u64::from(index))
}

/// Whether `character` is visible, and forms a cluster of its own in a simple script.
fn is_simple_character(character: char) -> bool {
    let category = CodePointMapData::<GeneralCategory>::new().get(character);
    !GeneralCategoryGroup::Mark.union(GeneralCategoryGroup::Other).contains(category)
        && !is_default_ignorable(character)
        && SIMPLE_SCRIPTS.contains(&get_script(character))
}

fn is_default_ignorable(character: char) -> bool {
    CodePointSetData::new::<DefaultIgnorableCodePoint>().contains(character)
}
