//! The one builder of the flat tables. The emitter prints what it gives, and loading keeps it.

mod only;
mod pool;
mod questions;

use std::collections::{BTreeMap, BTreeSet};
use std::prelude::v1::*;

use only::Selection;
pub use pool::Owned;
use questions::Tests;

use super::model::{BINARY, EMPTY, Group, Match, Row, TEXT};
use super::tree::{Meanings, Node, Tree};
use crate::catalogue::fact::{Check, Fact, Holder, NameList, Structure};
use crate::catalogue::index::{RowId, SignsId, Span, Text};
use crate::catalogue::tables::{
    Header, Inline, Kept, Meaning, NameLists, Named, Others, Record, RowRecord, Sign, Tables,
};

pub struct Flat<'t> {
    pub tables: Tables<Owned>,
    /// In the order in which they are tried. Rivals that `only` keeps share their records.
    pub rows: Vec<(&'t Row, RowId)>,
    /// What the items of these two tables were made from, in their order.
    pub refinements: Vec<&'t Match>,
    pub signs: Vec<&'t Match>,
}

/// What a tree's tests need.
#[derive(Default)]
pub struct Needs {
    pub facts: BTreeSet<Fact>,
    pub checks: BTreeSet<Check>,
    pub holders: BTreeSet<Holder>,
    pub structures: BTreeSet<Structure>,
}

impl<'t> Flat<'t> {
    /// `active` has the types that some browser would not leave inactive, even under nosniff.
    pub fn new(tree: &'t Tree<'_>, active: &Group) -> Self {
        Self::of(tree, Selection::of(tree, tree.listed.clone()), active)
    }

    /// The same, whatever `only` says.
    pub fn whole(tree: &'t Tree<'_>, active: &Group) -> Self {
        Self::of(tree, Selection::of(tree, None), active)
    }

    fn of(tree: &'t Tree<'_>, selection: Selection<'t>, active: &Group) -> Self {
        let mut flat = Self { tables: Tables::empty(), rows: Vec::new(), refinements: Vec::new(), signs: Vec::new() };
        let matches = selection.nodes().flat_map(|node| {
            let signs = selection.signs(node).into_iter().flat_map(|list| &tree.signs[list]);
            selection.refinements(node).iter().map(|(_, written)| written).chain(signs)
        });
        let tests = Tests::add(&mut flat.tables, matches, &tree.parts);

        let mut sign_lists = BTreeMap::new();
        for node in selection.nodes() {
            let matches = Vec::from_iter(selection.refinements(node).iter().map(|(to, it)| (selection.id(*to), it)));
            flat.refinements.extend(matches.iter().map(|&(_, written)| written));
            let mut signs_of = |list: usize| flat.add_signs(&tree.signs[list], &tests);
            // A format that has no signs refers to the first list.
            sign_lists.entry(0).or_insert_with(|| signs_of(0));
            let inspected = Some(&tree.nodes[node].format).filter(|_| selection.is_inspected(node));
            let record = Record {
                structure: inspected.and_then(|format| format.structure),
                size: inspected.and_then(|format| format.size),
                signs: selection.signs(node).map(|list| *sign_lists.entry(list).or_insert_with(|| signs_of(list))),
                refinements: tests.add_refinements(&mut flat.tables, &matches),
                inline: inline(&tree.nodes[node].format.name, active),
                kept: selection.kept(node),
                with_charsets: add_texts(&mut flat.tables, &with_charsets(tree, node)),
                ..flat.record(&tree.nodes[node], &selection)
            };
            flat.tables.formats.add([record]);
        }
        for (is_text, runs_code) in selection.stand_ins() {
            let (name, description) = (flat.tables.pool.add_name(BINARY), flat.tables.pool.add("another format"));
            flat.tables.formats.add([Record { name, description, is_text, runs_code, ..Record::NONE }]);
        }
        for (row, node, scriptable) in selection.rows() {
            let id = flat.tables.pool.add(if selection.has(node) { &row.id } else { "" });
            let record = RowRecord { id, format: selection.id(node), scriptable };
            let place = if selection.has(node) {
                flat.tables.rows.add([record])
            } else {
                flat.tables.rows.add_once(vec![record])
            };
            flat.rows.push((row, RowId::new(place.start())));
        }
        flat.add_names(tree, &selection, active);
        flat
    }

    fn add_signs(&mut self, matches: &'t [Match], tests: &Tests<'_>) -> SignsId {
        self.signs.extend(matches);
        let sign =
            |written| Sign { conditions: tests.add_conditions(&mut self.tables, written), detail: written.detail };
        let signs = Vec::from_iter(matches.iter().map(sign));
        let list = self.tables.signs.add(signs);
        SignsId::new(self.tables.sign_lists.add([list]).start())
    }

    /// All of a record that needs no test.
    fn record(&mut self, node: &Node, selection: &Selection<'_>) -> Record {
        let (format, tables) = (&node.format, &mut self.tables);
        let ids = |nodes: &[usize]| nodes.iter().map(|&node| selection.id(node)).collect();
        Record {
            name: tables.pool.add_name(&format.name),
            synonyms: tables.pool.add(&format.synonyms.join(" ")),
            description: tables.pool.add(&format.description),
            extensions: tables.own_extensions.add(format.extensions.iter().map(|it| tables.pool.add(it))),
            parent: node.parent.map(|parent| selection.id(parent)),
            looks_like: tables.format_ids.add_once(ids(&node.looks_like)),
            encrypts: tables.format_ids.add_once(ids(&node.encrypts)),
            refined_by: add_texts(tables, &format.refined_by),
            runs_code: format.runs_code,
            is_text: node.is_text,
            is_unprovable: format.is_unprovable,
            is_guessed: format.is_guessed(),
            is_macro_enabled: format.is_macro_enabled,
            is_searched_for_code: format.is_searched_for_code,
            ..Record::NONE
        }
    }

    fn add_names(&mut self, tree: &Tree<'_>, selection: &Selection<'_>, active: &Group) {
        // A policy asks only whether a type that was left out is that of a page or a script.
        let is_page = |name: &str, first: usize| active.contains(name) && tree.nodes[first].is_text;
        let (types, other_types) = self.meanings(tree.type_meanings(), selection, is_page);
        let (extensions, other_extensions) = self.meanings(tree.extension_meanings(), selection, |_, _| true);
        self.tables.types.add(types);
        self.tables.extensions.add(extensions);

        for (name, members) in &tree.groups {
            let value = self.tables.format_ids.add_once(members.iter().map(|&node| selection.id(node)).collect());
            self.tables.groups.add([Named { name: self.tables.pool.add(name), value }]);
        }

        let mut special = BTreeMap::<_, NameLists>::new();
        for (list, key) in NameList::ALL {
            for name in tree.vocabulary.names.get(key).into_iter().flatten() {
                special.insert(name, special.get(name).copied().unwrap_or_default().with(list));
            }
        }
        let named = special.into_iter().map(|(name, value)| Named { name: self.tables.pool.add(name), value });
        self.tables.special_names.add(named);

        let [empty, text, binary] = [EMPTY, TEXT, BINARY].map(|name| selection.id(tree.names[name]));
        let mut not_text = [0; 4];
        tree.not_text.iter().for_each(|byte| not_text[usize::from(byte / 64)] |= 1 << (byte % 64));
        self.tables.header =
            Header { window: tree.window, not_text, empty, text, binary, other_extensions, other_types };
    }

    /// A name that means only formats that were left out goes among the others, if it `matters` with its first meaning.
    fn meanings(
        &mut self,
        all: Meanings<'_>,
        selection: &Selection<'_>,
        matters: impl Fn(&str, usize) -> bool,
    ) -> (Vec<Named<Span<Meaning>>>, Others) {
        let (tables, mut named, mut others) = (&mut self.tables, Vec::new(), Vec::new());
        for (name, meanings) in all {
            if meanings.iter().any(|meaning| selection.has(meaning.format.index())) {
                let flat = meanings.iter().map(|it| Meaning { format: selection.id(it.format.index()), ..*it });
                named.push(Named { name: tables.pool.add(name), value: tables.meanings.add_once(flat.collect()) });
            } else if matters(name, meanings[0].format.index()) {
                others.push(name.as_str());
            }
        }
        let meaning = selection.stand_in(true, true).map(|format| Meaning { format, is_own: true });
        (named, Others { names: tables.pool.add(&others.join(" ")), meaning: tables.meanings.add(meaning) })
    }

    pub fn needs(&self) -> Needs {
        let structures = self.tables.formats.items.iter().filter_map(|record| record.structure).collect();
        let mut needs = Needs { structures, ..Needs::default() };
        for test in &self.tables.tests.items {
            let values =
                test.globs.of(&self.tables.globs.items).iter().map(|glob| glob.text.in_pool(&self.tables.pool.all));
            needs.facts.insert(test.fact);
            match test.fact {
                Fact::Holds => needs.checks.extend(values.filter_map(Check::named)),
                Fact::ZipInside => needs.holders.extend(values.filter_map(Holder::named)),
                _ => {}
            }
        }
        needs
    }

    /// Whether `only` has left something out.
    pub fn is_partial(&self) -> bool {
        self.tables.formats.items.iter().any(|record| record.kept != Kept::Whole)
    }
}

fn add_texts(tables: &mut Tables<Owned>, texts: &[String]) -> Span<Text> {
    tables.texts.add_once(texts.iter().map(|text| tables.pool.add(text)).collect())
}

fn with_charsets(tree: &Tree<'_>, node: usize) -> Vec<String> {
    let (name, is_text) = (&tree.nodes[node].format.name, tree.nodes[node].is_text);
    let charsets = ["utf-8", "utf-16le", "utf-16be"].iter().filter(|_| is_text && !tree.vocabulary.is_scriptable(name));
    charsets.map(|charset| format!("{name}; charset={charset}")).collect()
}

/// A test holds this rule against the models of the browsers.
fn inline(name: &str, active: &Group) -> Inline {
    match name {
        // Firefox opens unknown data as a PDF if its URL ends so.
        _ if active.contains(name) || name == BINARY => Inline::Never,
        // Firefox sniffs these types for media in spite of nosniff, and one signature makes them unknown data.
        _ if name.starts_with("application/") => Inline::UnlessNamedAsPdf,
        _ => Inline::Always,
    }
}
