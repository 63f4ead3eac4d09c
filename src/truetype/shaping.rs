//! Script itemisation, and OpenType shaping with HarfRust.

use std::ops::Range;
use std::sync::Mutex;

use harfrust::{
    Buffer, BufferFlags, Direction, Feature, Font, Language, Script, ShapeOptions, ShapePlan,
    ShaperFont,
};

use crate::sync::lock;

/// A font at one variation, with the options that select its lookups.
#[derive(Clone)]
pub(super) struct ShapingConfig {
    pub font: Font,
    pub features: Vec<Feature>,
    pub language: Option<Language>,
}

/// A shaped glyph. Lengths are in design units, with y up.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct RawGlyph {
    pub index: u32,
    pub cluster: u32,
    pub advance: i32,
    pub offset: [i32; 2],
}

/// Text of one script and direction.
#[derive(Clone)]
pub(super) struct ScriptRun<'a> {
    pub paragraph: &'a str,
    pub range: Range<usize>,
    pub script: Option<Script>,
    pub is_rtl: bool,
}

/// Shapes runs, and reuses the buffer and the plans.
pub(super) struct RunShaper {
    pub config: ShapingConfig,
    state: Mutex<(Buffer, Vec<ShapePlan>)>,
}

impl RunShaper {
    pub fn new(config: ShapingConfig) -> Self {
        Self { config, state: Mutex::default() }
    }

    /// Visits the glyphs of `run` in logical order.
    pub fn shape_run(&self, run: ScriptRun<'_>, visit: impl FnMut(RawGlyph)) {
        let ScriptRun { paragraph, range, script, is_rtl } = run;
        let ShapingConfig { font, features, language } = &self.config;
        let direction = if is_rtl { Direction::RightToLeft } else { Direction::LeftToRight };
        let (buffer, plans) = &mut *lock(&self.state);
        // There are at most two plans for each Unicode script.
        let is_match = |plan: &ShapePlan| (plan.script(), plan.direction()) == (script, direction);
        let plan_index = plans.iter().position(is_match).unwrap_or_else(|| {
            plans.push(ShapePlan::new(font, direction, script, language.as_ref(), features));
            plans.len() - 1
        });

        buffer.clear();
        buffer.push_str(&paragraph[range.clone()]);
        buffer.set_pre_context(&paragraph[..range.start]);
        buffer.set_post_context(&paragraph[range.end..]);
        buffer.set_direction(direction);
        buffer.set_script(script);
        buffer.set_language(language.clone());
        buffer.set_flags(BufferFlags::empty());
        let options = ShapeOptions::new().plan(Some(&plans[plan_index])).features(features);
        if harfrust::shape(&ShaperFont::new(font), buffer, options).is_err() {
            // Only a font that exceeds the shaper's limits fails. Its text shows as missing.
            let clusters =
                paragraph[range.clone()].char_indices().map(|(index, _)| range.start + index);
            return clusters
                .map(|index| RawGlyph { cluster: index as u32, ..RawGlyph::default() })
                .for_each(visit);
        }
        if is_rtl {
            buffer.reverse();
        }
        let glyphs = buffer.glyph_infos().iter().zip(buffer.glyph_positions());
        let glyphs = glyphs.map(|(info, position)| RawGlyph {
            index: info.glyph_id,
            cluster: range.start as u32 + info.cluster,
            advance: position.x_advance,
            offset: [position.x_offset, position.y_offset],
        });
        glyphs.for_each(visit);
    }
}

/// The script of `character`, or `None` if it takes that of its neighbours.
#[inline]
pub(super) fn get_script(character: char) -> Option<Script> {
    if character.is_ascii() {
        return character.is_ascii_alphabetic().then_some(Script::LATIN);
    }
    let script = harfrust::unicode::script(character.into());
    (![Script::COMMON, Script::INHERITED, Script::UNKNOWN].contains(&script)).then_some(script)
}

/// The script of the run that starts `text`, and that run's length. Kanji and kana form one run.
#[inline]
pub(super) fn find_script_run(text: &str) -> (Option<Script>, usize) {
    let mut scripts = text.char_indices().filter_map(|(index, c)| Some((index, get_script(c)?)));
    let Some((_, first)) = scripts.next() else { return (None, text.len()) };
    // The limit keeps itemising a long text linear.
    if text.len() <= 256 && text.is_ascii() {
        return (Some(first), text.len());
    }
    let is_japanese = |script| [Script::HAN, Script::HIRAGANA, Script::KATAKANA].contains(&script);
    let end = scripts
        .find(|&(_, script)| script != first && !(is_japanese(script) && is_japanese(first)));
    (Some(first), end.map_or(text.len(), |(index, _)| index))
}
