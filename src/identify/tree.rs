//! A tree of formats: its tables, and the code that goes with them. Not part of the API.

#![allow(missing_docs, reason = "what is public here is so for generated code alone")]

use super::Format;
pub use super::dispatch::Readers;
pub(super) use super::globs::Globs;
use crate::base::compare::is_name;
use crate::base::key::key;
use crate::base::scan::{self, Class};
pub use crate::catalogue::fact::{Check, Detail, Fact, Finding, Holder, NameList, Structure};
pub use crate::catalogue::index::*;
pub use crate::catalogue::sieve::Sieve;
pub use crate::catalogue::strategy::Strategy;
pub use crate::catalogue::tables::*;
use crate::matcher::Matcher;

pub struct Tree {
    pub tables: Tables,
    /// The matcher numbers the rows as the tables do.
    pub rows: Matcher,
    /// Only those that some test needs, so that the linker can drop the others.
    pub readers: Readers,
    /// False only if the bytes are all text. A vector scan tells that sooner than the table does.
    pub may_not_be_text: fn(&[u8]) -> bool,
    /// The strings take the place of the table of that name.
    pub own_extensions: &'static [&'static str],
    /// Without its hash, a table of names is searched by halves.
    pub types_hash: Option<Hash>,
    pub extensions_hash: Option<Hash>,
    pub special_names_hash: Option<Hash>,
}

/// A perfect hash from a name's key to its index.
pub struct Hash {
    pub seed: u32,
    pub map: phf::Map<u32, u32>,
}

/// Why a file got a format.
#[derive(Clone, Copy)]
pub enum Reason {
    Empty,
    Row(RowId),
    Text,
    Binary,
    Match(RefinementId),
}

#[derive(Clone, Copy)]
pub(super) struct MatchedRow {
    pub format: Format,
    pub id: RowId,
    pub scriptable: Scriptable,
}

impl MatchedRow {
    pub fn is_scriptable(self) -> bool {
        self.scriptable != Scriptable::Nowhere
    }
}

pub fn has_any<const N: usize>(bytes: &[u8], class: &Class<N>) -> bool {
    scan::any(bytes, class)
}

impl Tree {
    pub(crate) fn format(&'static self, id: FormatId) -> Format {
        // The builder gives no other index, and this way a look-up can neither fail nor panic.
        static NONE: Record = Record::NONE;
        Format { tree: self, record: self.tables.formats.get(id.index()).unwrap_or(&NONE), id }
    }

    pub(crate) fn formats(&'static self) -> impl Iterator<Item = Format> + Clone {
        (0..self.tables.formats.len()).map(|index| self.format(FormatId::new(index)))
    }

    pub(crate) fn formats_in(&'static self, ids: Span<FormatId>) -> impl Iterator<Item = Format> + Clone {
        ids.of(self.tables.format_ids).iter().map(|&id| self.format(id))
    }

    pub(crate) fn window(&self) -> usize {
        self.tables.header.window
    }

    pub(crate) fn bytes(&self, text: Text) -> &'static [u8] {
        text.of(self.tables.pool.as_bytes())
    }

    pub(super) fn texts(&'static self, texts: Span<Text>) -> impl Iterator<Item = &'static [u8]> {
        texts.of(self.tables.texts).iter().map(|&text| self.bytes(text))
    }

    pub(super) fn is_not_text(&self, byte: u8) -> bool {
        self.tables.header.not_text[usize::from(byte / 64)] >> (byte % 64) & 1 == 1
    }

    pub(super) fn globs(&'static self, span: Span<Glob>) -> Globs {
        Globs::new(&self.tables, span)
    }

    pub(super) fn globs_of(&'static self, fact: Fact) -> Globs {
        self.globs(self.tables.globs_of_facts.get(fact as usize).copied().unwrap_or_default())
    }

    pub(crate) fn detail(&self, sign: Option<SignId>) -> Option<Detail> {
        self.tables.signs.get(sign?.index())?.detail
    }

    /// The first matching row.
    pub(super) fn match_rows(&'static self, bytes: &[u8]) -> Option<MatchedRow> {
        let id = RowId::new(self.rows.number(bytes)?);
        let row = self.tables.rows.get(id.index())?;
        Some(MatchedRow { format: self.format(row.format), id, scriptable: row.scriptable })
    }

    /// The formats that a type may stand for.
    pub(crate) fn meanings_of_type(&self, name: &[u8]) -> &'static [Meaning] {
        self.meanings(self.look_up(self.tables.types, &self.types_hash, name), self.tables.header.other_types, name)
    }

    pub(crate) fn meanings_of_extension(&self, extension: &str) -> &'static [Meaning] {
        let own = self.look_up(self.tables.extensions, &self.extensions_hash, extension.as_bytes());
        self.meanings(own, self.tables.header.other_extensions, extension.as_bytes())
    }

    /// The lists of `names.toml` that have this name.
    #[cfg(feature = "upload")]
    pub(crate) fn lists_with(&self, name: &str) -> NameLists {
        self.look_up(self.tables.special_names, &self.special_names_hash, name.as_bytes()).unwrap_or_default()
    }

    fn meanings(&self, own: Option<Span<Meaning>>, others: Others, name: &[u8]) -> &'static [Meaning] {
        let is_other = || self.bytes(others.names).split(|&byte| byte == b' ').any(|other| is_name(name, other));
        let meanings = own.or_else(|| (!name.is_empty() && is_other()).then_some(others.meaning));
        meanings.unwrap_or_default().of(self.tables.meanings)
    }

    fn look_up<T: Copy>(&self, table: &[Named<T>], hash: &Option<Hash>, name: &[u8]) -> Option<T> {
        let order =
            |named: &Named<T>| self.bytes(named.name).iter().copied().cmp(name.iter().map(u8::to_ascii_lowercase));
        let index = match hash {
            Some(Hash { seed, map }) => *map.get(&key(name, *seed))? as usize,
            None => table.binary_search_by(order).ok()?,
        };
        table.get(index).filter(|named| is_name(name, self.bytes(named.name))).map(|named| named.value)
    }
}

impl Reason {
    /// A row's id, or the key of a match's first test. `format` is the one that it led to.
    pub fn rule(self, format: Format) -> &'static str {
        let tables = &format.tree.tables;
        let first_test = |id: RefinementId| {
            let condition = tables.refinements.get(id.index())?.conditions.of(tables.conditions).first()?;
            tables.tests.get(condition.tests.of(tables.questions).first()?.test.index())
        };
        match self {
            Self::Empty => "empty",
            Self::Text => "text",
            Self::Binary => "binary",
            Self::Row(id) => tables.rows.get(id.index()).map_or("row", |row| row.id.in_pool(tables.pool)),
            Self::Match(id) => first_test(id).map_or("match", |test| test.fact.key()),
        }
    }
}
