//! Kerning, from the pair adjustments of `GPOS`, or else from the older `kern` table.

use skrifa::raw::tables::gpos::{PairPos, PositionSubtables};
use skrifa::raw::tables::kern::{Subtable0, SubtableKind};
use skrifa::raw::tables::layout::CoverageTable;
use skrifa::raw::{ReadError, TableProvider};
use skrifa::{GlyphId, GlyphId16, Tag};

/// Lookups and subtables beyond this many are ignored, so that no file can make a pair slow to find.
const MOST_TABLES: usize = 256;

pub(super) struct Kerning {
    /// The lookups of every `kern` feature, whatever its script.
    lookups: Vec<u16>,
}

impl Kerning {
    pub fn new(file: &skrifa::Font) -> Self {
        let mut lookups = Vec::new();
        if let Ok(features) = file.tables().gpos().and_then(|gpos| gpos.feature_list()) {
            let records = features.feature_records().iter().filter(|record| record.feature_tag() == Tag::new(b"kern"));
            for feature in records.take(MOST_TABLES).filter_map(|record| record.feature(features.offset_data()).ok()) {
                for index in feature.lookup_list_indices().iter().take(MOST_TABLES).map(|index| index.get()) {
                    if lookups.len() < MOST_TABLES && !lookups.contains(&index) {
                        lookups.push(index);
                    }
                }
            }
        }
        Self { lookups }
    }

    /// Whether a glyph may be the first of a pair.
    pub fn starts_with(&self, file: &skrifa::Font, first: GlyphId) -> bool {
        if self.lookups.is_empty() {
            let has_first =
                |table: Subtable0<'_>| table.pairs().binary_search_by_key(&first, |pair| pair.left().into()).is_ok();
            return old_tables(file).any(has_first);
        }
        self.pair_tables(file).any(|(_, table)| coverage(&table).is_some_and(|coverage| coverage.get(first).is_some()))
    }

    /// The font units added between two glyphs.
    ///
    /// Within a lookup, the first subtable that has the pair decides. The first lookup that moves it is the only one
    /// used, as the others may be the same kerning again for another script.
    pub fn amount(&self, file: &skrifa::Font, first: GlyphId, second: GlyphId) -> i16 {
        if self.lookups.is_empty() {
            return old_tables(file).find_map(|table| table.kerning(first, second)).unwrap_or(0) as i16;
        }
        let mut decided = None;
        for (lookup, table) in self.pair_tables(file) {
            match adjustment(&table, first, second).filter(|_| decided != Some(lookup)) {
                Some(0) => decided = Some(lookup),
                Some(amount) => return amount,
                None => {}
            }
        }
        0
    }

    /// Each subtable of pair adjustments, with its lookup.
    fn pair_tables<'a>(&self, file: &'a skrifa::Font) -> impl Iterator<Item = (u16, PairPos<'a>)> {
        let list = file.tables().gpos().and_then(|gpos| gpos.lookup_list()).ok();
        let of_lookup = move |&index: &u16| match list.as_ref()?.lookups().get(index.into()).ok()?.subtables().ok()? {
            PositionSubtables::Pair(tables) => Some(tables.iter().map(move |table| Ok((index, table?)))),
            _ => None,
        };
        self.lookups.iter().filter_map(of_lookup).flatten().take(MOST_TABLES).filter_map(Result::<_, ReadError>::ok)
    }
}

fn coverage<'a>(table: &PairPos<'a>) -> Option<CoverageTable<'a>> {
    match table {
        PairPos::Format1(pairs) => pairs.coverage().ok(),
        PairPos::Format2(classes) => classes.coverage().ok(),
        _ => None,
    }
}

/// What a subtable adds to the first glyph's advance, if it has the pair.
fn adjustment(table: &PairPos<'_>, first: GlyphId, second: GlyphId) -> Option<i16> {
    let index = coverage(table)?.get(first)?;
    let advance = match table {
        PairPos::Format1(pairs) => {
            let set = pairs.pair_sets().get(index as usize).ok()?;
            set.find_pair_value_record(GlyphId16::try_from(second).ok()?)?.value_record1().x_advance()
        }
        PairPos::Format2(classes) => {
            let (row, column) = (classes.class_def1().ok()?.get(first), classes.class_def2().ok()?.get(second));
            classes.value_record_refs(row.try_into().ok()?, column.try_into().ok()?)?[0].x_advance()
        }
        _ => None,
    };
    Some(advance.unwrap_or(0))
}

/// The lists of pairs in the `kern` table.
fn old_tables(file: &skrifa::Font) -> impl Iterator<Item = Subtable0<'_>> {
    let tables = file.tables().kern().into_iter().flat_map(|kern| kern.subtables().take(MOST_TABLES)).flatten();
    tables.filter(|table| table.is_horizontal() && !table.is_cross_stream()).filter_map(|table| match table.kind() {
        Ok(SubtableKind::Format0(pairs)) => Some(pairs),
        _ => None,
    })
}
