//! Finds an installed font for a character.

use std::cmp::Reverse;
use std::collections::HashSet;

use fontdb::{Database, FaceInfo, Style, Weight};
use onedraw::TrueTypeFont;
use read_fonts::{FontRef, TableProvider};

/// Names from a server may be in any number of scripts, and each font stays in memory.
const MAX_FONT_COUNT: usize = 16;
const EMOJI_BLOCKS: std::ops::RangeInclusive<char> = '\u{1f000}'..='\u{1faff}';

#[derive(Default)]
pub struct SystemFonts {
    /// The system's fonts are listed on first use, which most runs never reach.
    database: Option<Database>,
    searched_characters: HashSet<char>,
    font_count: usize,
}

impl SystemFonts {
    /// Returns `None` if no font has `character`, or if it has been searched for before.
    pub fn load_font_for(&mut self, character: char) -> Option<TrueTypeFont> {
        if self.font_count == MAX_FONT_COUNT || !self.searched_characters.insert(character) {
            return None;
        }
        let database = self.database.get_or_insert_with(|| {
            let mut database = Database::new();
            database.load_system_fonts();
            database
        });
        let mut faces: Vec<_> = database.faces().collect();
        faces.sort_by_key(|face| Reverse(rank_face(face, character)));
        let font = faces.iter().find_map(|face| {
            database.with_face_data(face.id, |bytes, index| {
                let glyph = FontRef::from_index(bytes, index)
                    .ok()?
                    .cmap()
                    .ok()?
                    .map_codepoint(character)?;
                (glyph.to_u32() != 0).then(|| TrueTypeFont::from_collection(bytes, index).ok())?
            })?
        })?;
        self.font_count += 1;
        Some(font)
    }
}

/// Greater is better. It prefers an upright, bold sans serif, which is closest to the pixel font.
fn rank_face(face: &FaceInfo, character: char) -> impl Ord {
    let name = &face.post_script_name;
    (
        name.contains("Emoji") == EMOJI_BLOCKS.contains(&character),
        face.style == Style::Normal,
        name.contains("Sans") && !face.monospaced,
        Reverse(face.weight.0.abs_diff(Weight::BOLD.0)),
        Reverse((name.len(), name.clone())),
    )
}

#[cfg(test)]
mod tests {
    use onedraw::Font;

    use super::*;

    #[test]
    fn a_font_is_found_once_for_a_character_that_the_system_has() {
        let mut fonts = SystemFonts::default();
        assert!(fonts.load_font_for('ж').unwrap().glyph('ж').is_some());
        assert!(fonts.load_font_for('ж').is_none() && fonts.load_font_for(char::MAX).is_none());
    }
}
