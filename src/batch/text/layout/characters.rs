//! Shaping for fonts that have one glyph per character, and the character classes that it needs.

use std::ops::Range;

use crate::batch::text::face::{GlyphSource, ShapedGlyph};
use crate::{Font, Glyph, GlyphImage};

/// Appends one glyph for each character of `paragraph[range]`, with pair kerning.
pub(super) fn shape_characters(
    face: &dyn Font,
    paragraph: &str,
    range: Range<usize>,
    is_rtl: bool,
    glyphs: &mut Vec<ShapedGlyph>,
) {
    let (ascent, mut previous, mut cluster) = (face.metrics().ascent, None, range.start as u32);
    for (index, character) in paragraph[range.clone()].char_indices() {
        if !is_cluster_extender(character) {
            cluster = (range.start + index) as u32;
        }
        let character = if is_rtl { mirror_character(character) } else { character };
        if is_ignorable(character) {
            glyphs.push(create_blank(cluster, 0.0));
            continue;
        }
        let kerning =
            previous.replace(character).map_or(0.0, |first| face.kerning(first, character));
        let glyph = match face.glyph(character) {
            Some(glyph) => convert_glyph(glyph, character, ascent),
            None => ShapedGlyph { source: GlyphSource::Missing, ..create_blank(0, 0.0) },
        };
        glyphs.push(ShapedGlyph { cluster, kerning, ..glyph });
    }
}

/// The glyph for a control character, or for a `character` that `face` lacks. A tab gets the
/// advance of a space.
#[cold]
pub(super) fn create_substitute(face: &dyn Font, character: char, cluster: u32) -> ShapedGlyph {
    let metrics = face.metrics();
    if character.is_control() && character != '\t' {
        return create_blank(cluster, 0.0);
    }
    if character.is_whitespace() {
        return create_blank(cluster, face.glyph(' ').map_or(metrics.size / 3.0, |g| g.advance));
    }
    let glyph = match face.glyph(char::REPLACEMENT_CHARACTER) {
        Some(glyph) => convert_glyph(glyph, char::REPLACEMENT_CHARACTER, metrics.ascent),
        None => {
            let advance = (metrics.size * 0.625).round().max(1.0);
            ShapedGlyph { source: GlyphSource::Missing, ..create_blank(0, advance) }
        }
    };
    ShapedGlyph { cluster, ..glyph }
}

pub(super) fn create_blank(cluster: u32, advance: f32) -> ShapedGlyph {
    ShapedGlyph { cluster, advance, kerning: 0.0, offset: [0.0; 2], source: GlyphSource::Blank }
}

fn convert_glyph(Glyph { advance, image }: Glyph, character: char, ascent: f32) -> ShapedGlyph {
    let (source, offset) = match image {
        GlyphImage::Blank => (GlyphSource::Blank, [0.0; 2]),
        GlyphImage::Sprite { sprite, offset: [x, y] } => {
            (GlyphSource::Sprite(sprite), [x, y - ascent])
        }
        GlyphImage::Outline(font_id) => (GlyphSource::Character(font_id, character), [0.0; 2]),
    };
    ShapedGlyph { source, offset, ..create_blank(0, advance) }
}

/// The opposite bracket, which right-to-left text shows.
fn mirror_character(character: char) -> char {
    const PAIRS: [char; 10] = ['(', ')', '[', ']', '{', '}', '<', '>', '«', '»'];
    PAIRS.iter().position(|&c| c == character).map_or(character, |index| PAIRS[index ^ 1])
}

/// Whether `character` is invisible: a soft hyphen, joiner, direction control, variation selector,
/// tag or byte-order mark.
#[inline]
pub(in crate::batch::text) fn is_ignorable(character: char) -> bool {
    matches!(
        character,
        '\u{ad}'
            | '\u{34f}'
            | '\u{61c}'
            | '\u{200b}'..='\u{200f}'
            | '\u{202a}'..='\u{202e}'
            | '\u{2060}'..='\u{206f}'
            | '\u{fe00}'..='\u{fe0f}'
            | '\u{feff}'
            | '\u{e0000}'..='\u{e0fff}'
    )
}

/// Whether `character` is a common combining mark, joiner or variation selector.
#[inline]
pub(super) fn is_cluster_extender(character: char) -> bool {
    matches!(
        character,
        '\u{300}'..='\u{36f}' | '\u{200d}' | '\u{3099}'..='\u{309a}' | '\u{fe00}'..='\u{fe0f}'
    )
}

/// Whether `character` is white space that a line may end with.
#[inline]
pub(super) fn is_breaking_space(character: char) -> bool {
    let is_no_break = matches!(character, '\u{a0}' | '\u{2007}' | '\u{202f}');
    character.is_whitespace() && !is_no_break || character == '\u{200b}'
}
