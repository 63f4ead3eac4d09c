//! Finds the glyphs that a font's default OpenType lookups can change.

use read_fonts::collections::IntSet;
use read_fonts::tables::gpos::{
    CursivePos, MarkBasePos, MarkLigPos, MarkMarkPos, PairPos, PositionSubtables, SinglePos,
};
use read_fonts::tables::gsub::{
    AlternateSubst, LigatureSubst, LigatureSubstFormat1, ReverseChainSingleSubst, SingleSubst,
    SubstitutionSubtables,
};
use read_fonts::tables::kern::SubtableKind;
use read_fonts::tables::layout::{
    ChainedSequenceContext, CoverageTable, LookupFlag, SequenceContext,
};
use read_fonts::types::{GlyphId, Tag};
use read_fonts::{ReadError, TableProvider};
use rustc_hash::FxHashSet;

use super::shaping::ShapingConfig;

/// The features that HarfBuzz applies to horizontal text of a simple script.
const DEFAULT_FEATURES: [&[u8; 4]; 22] = [
    b"rvrn", b"ltra", b"ltrm", b"rand", b"Harf", b"HARF", b"Buzz", b"BUZZ", b"abvm", b"blwm",
    b"ccmp", b"locl", b"mark", b"mkmk", b"rlig", b"calt", b"clig", b"curs", b"dist", b"kern",
    b"liga", b"rclt",
];
/// Apple's layout tables, which the summary does not read.
const AAT_TABLES: [&[u8; 4]; 4] = [b"morx", b"mort", b"kerx", b"trak"];
/// The most subtables, glyphs and ligatures to read, which bounds the cost of a malformed font.
const MAX_ITEM_COUNT: usize = 1 << 20;

/// What can happen in a text that has only certain glyphs.
#[derive(Default)]
pub(super) struct LookupSummary {
    /// The glyphs at which a lookup other than pair kerning or a ligature may apply.
    pub complex_glyphs: IntSet<GlyphId>,
    /// The first glyphs of kerning pairs and ligatures.
    pub pair_starts: IntSet<GlyphId>,
    /// The first two glyph indices of each ligature.
    pub ligature_pairs: FxHashSet<[u32; 2]>,
    item_count: usize,
}

type Result<T = ()> = std::result::Result<T, ReadError>;

/// For what only full shaping handles, such as the subtable formats with 24-bit glyph indices.
const UNSUPPORTED: ReadError = ReadError::ValidationError;

/// Marks the glyphs in the `$coverage` of each of `$tables` as complex, if it has a `$format`.
macro_rules! add_coverages {
    ($summary:ident, $tables:ident, $coverage:ident, $($format:path),+) => {
        $tables.iter().try_for_each(|table| match table? {
            $($format(table) => $summary.add_complex(table.$coverage()),)+
            _ => Err(UNSUPPORTED),
        })
    };
}

impl LookupSummary {
    /// Summarises the lookups that can match a text of `glyphs`. Returns `None` if a table is
    /// malformed or unsupported.
    pub fn new(config: &ShapingConfig, glyphs: &IntSet<GlyphId>) -> Option<Self> {
        let tables = config.font.tables();
        if AAT_TABLES.iter().any(|tag| tables.data_for_tag(Tag::new(tag)).is_some()) {
            return None;
        }
        let mut features: IntSet<Tag> = DEFAULT_FEATURES.into_iter().map(Tag::new).collect();
        features.extend(config.features.iter().map(|feature| feature.tag));
        let languages = if config.language.is_some() { IntSet::all() } else { IntSet::empty() };
        let mut summary = Self::default();
        let mut read_tables = || {
            if let Ok(gsub) = tables.gsub() {
                let selected = gsub.collect_lookups(&gsub.collect_features(
                    &IntSet::all(),
                    &languages,
                    &features,
                )?)?;
                let mut active = selected.clone();
                gsub.closure_lookups(glyphs, &mut active)?;
                active.intersect(&selected);
                for index in active.iter() {
                    let lookup = gsub.lookup_list()?.lookups().get(index.into())?;
                    check_flags(lookup.lookup_flag())?;
                    summary.add_substitutions(lookup.subtables()?)?;
                }
            }
            if let Ok(gpos) = tables.gpos() {
                let selected = gpos.collect_lookups(&gpos.collect_features(
                    &IntSet::all(),
                    &languages,
                    &features,
                )?)?;
                let mut active = selected.clone();
                gpos.closure_lookups(glyphs, &mut active)?;
                active.intersect(&selected);
                for index in active.iter() {
                    let lookup = gpos.lookup_list()?.lookups().get(index.into())?;
                    summary.add_positioning(lookup.subtables()?, lookup.lookup_flag())?;
                }
            }
            for subtable in tables.kern().iter().flat_map(|kern| kern.subtables()) {
                let SubtableKind::Format0(table) = subtable?.kind()? else {
                    return Err(UNSUPPORTED);
                };
                summary.count_items(table.pairs().len())?;
                summary
                    .pair_starts
                    .extend(table.pairs().iter().map(|pair| GlyphId::from(pair.left())));
            }
            // Lookups may skip ligatures (class 2) and marks (class 3).
            if let Some(classes) =
                tables.gdef().ok().and_then(|gdef| gdef.glyph_class_def()).transpose()?
            {
                summary
                    .complex_glyphs
                    .extend(glyphs.iter().filter(|&glyph| classes.get(glyph) > 1));
            }
            Ok(())
        };
        read_tables().ok()?;
        Some(summary)
    }

    fn add_substitutions(&mut self, subtables: SubstitutionSubtables<'_>) -> Result {
        use SubstitutionSubtables::*;
        match subtables {
            Single(tables) => {
                add_coverages!(self, tables, coverage, SingleSubst::Format1, SingleSubst::Format2)
            }
            Multiple(tables) => {
                tables.iter().try_for_each(|table| self.add_complex(table?.coverage()))
            }
            Alternate(tables) => add_coverages!(self, tables, coverage, AlternateSubst::Format1),
            Reverse(tables) => {
                add_coverages!(self, tables, coverage, ReverseChainSingleSubst::Format1)
            }
            Ligature(tables) => tables.iter().try_for_each(|table| match table? {
                LigatureSubst::Format1(table) => self.add_ligatures(table),
                _ => Err(UNSUPPORTED),
            }),
            Contextual(tables) => tables.iter().try_for_each(|table| self.add_context(table?)),
            ChainContextual(tables) => {
                tables.iter().try_for_each(|table| self.add_chained_context(table?))
            }
            EmptyExtension => Ok(()),
        }
    }

    fn add_positioning(&mut self, subtables: PositionSubtables<'_>, flags: LookupFlag) -> Result {
        use PositionSubtables::*;
        match subtables {
            Single(tables) => {
                add_coverages!(self, tables, coverage, SinglePos::Format1, SinglePos::Format2)
            }
            Pair(tables) => check_flags(flags)
                .and_then(|()| tables.iter().try_for_each(|table| self.add_pairs(table?))),
            Cursive(tables) => add_coverages!(self, tables, coverage, CursivePos::Format1),
            MarkToBase(tables) => add_coverages!(self, tables, mark_coverage, MarkBasePos::Format1),
            MarkToLig(tables) => add_coverages!(self, tables, mark_coverage, MarkLigPos::Format1),
            MarkToMark(tables) => {
                add_coverages!(self, tables, mark1_coverage, MarkMarkPos::Format1)
            }
            Contextual(tables) => tables.iter().try_for_each(|table| self.add_context(table?)),
            ChainContextual(tables) => {
                tables.iter().try_for_each(|table| self.add_chained_context(table?))
            }
            EmptyExtension => Ok(()),
        }
    }

    fn add_pairs(&mut self, table: PairPos<'_>) -> Result {
        let coverage = match &table {
            PairPos::Format1(table) => table.coverage()?,
            PairPos::Format2(table) => table.coverage()?,
            _ => return Err(UNSUPPORTED),
        };
        // A subtable that adjusts the second glyph also skips it, so pairs are not independent.
        if !table.value_format2().is_empty() {
            return self.add_complex(Ok(coverage));
        }
        self.count_items(coverage.population())?;
        self.pair_starts.extend(coverage.iter());
        Ok(())
    }

    fn add_ligatures(&mut self, table: LigatureSubstFormat1<'_>) -> Result {
        self.count_items(table.ligature_sets().len())?;
        for (first, ligatures) in table.coverage()?.iter().zip(table.ligature_sets().iter()) {
            self.pair_starts.insert(first);
            for ligature in ligatures?.ligatures().iter() {
                self.count_items(0)?;
                match ligature?.component_glyph_ids().first() {
                    Some(second) => {
                        self.ligature_pairs.insert([first.to_u32(), second.get().to_u32()])
                    }
                    None => self.complex_glyphs.insert(first),
                };
            }
        }
        Ok(())
    }

    fn add_context(&mut self, table: SequenceContext<'_>) -> Result {
        self.add_complex(match table {
            SequenceContext::Format1(table) => table.coverage(),
            SequenceContext::Format2(table) => table.coverage(),
            SequenceContext::Format3(table) => table.coverages().get(0),
            _ => Err(UNSUPPORTED),
        })
    }

    fn add_chained_context(&mut self, table: ChainedSequenceContext<'_>) -> Result {
        self.add_complex(match table {
            ChainedSequenceContext::Format1(table) => table.coverage(),
            ChainedSequenceContext::Format2(table) => table.coverage(),
            ChainedSequenceContext::Format3(table) => table.input_coverages().get(0),
            _ => Err(UNSUPPORTED),
        })
    }

    fn add_complex(&mut self, coverage: Result<CoverageTable<'_>>) -> Result {
        let coverage = coverage?;
        self.count_items(coverage.population())?;
        self.complex_glyphs.extend(coverage.iter());
        Ok(())
    }

    /// Counts one table of `item_count` items against [`MAX_ITEM_COUNT`].
    fn count_items(&mut self, item_count: usize) -> Result {
        self.item_count += 1 + item_count;
        if self.item_count > MAX_ITEM_COUNT { Err(UNSUPPORTED) } else { Ok(()) }
    }
}

/// Fails for a lookup that skips base glyphs, because its pairs need not be adjacent.
fn check_flags(flags: LookupFlag) -> Result {
    if flags.contains(LookupFlag::IGNORE_BASE_GLYPHS) { Err(UNSUPPORTED) } else { Ok(()) }
}
