//! A profile's formats with their names resolved: what the checks look at, and what the flat tables are built from.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::prelude::v1::*;

use super::byte_set::ByteSet;
use super::model::{
    BINARY, BINARY_DATA, EMPTY, Format, Match, NOT_TEXT, Profile, Row, SCRIPTABLE, TEXT, Vocabulary, essence_of,
};
use super::problem::{Located, Place, Problems, did_you_mean};
use crate::catalogue::fact::{Fact, Finding, MOST_FORMATS, MOST_PARTS, MOST_TESTS};
use crate::catalogue::index::FormatId;
use crate::catalogue::tables::{Meaning, Scriptable};

pub struct Tree<'a> {
    pub window: usize,
    pub not_text: ByteSet,
    /// In match order, each with its format.
    pub rows: Vec<(&'a Row, usize)>,
    /// How many of the first rows are those by which a browser would load the file as active content.
    pub scriptable_rows: usize,
    /// How many of those are the standard's, and not only some browser's.
    standard_rows: usize,
    pub nodes: Vec<Node>,
    pub names: BTreeMap<String, usize>,
    /// The members of each group, in the order in which they are written.
    pub groups: BTreeMap<String, Vec<usize>>,
    /// The format that each fact's reader is for, unless it reads any file.
    pub homes: BTreeMap<Fact, usize>,
    /// The formats that `only` names, if the profile has that key.
    pub listed: Option<BTreeSet<usize>>,
    /// The lists of `names.toml`, and where each name stands.
    pub vocabulary: &'a Vocabulary,
    /// The parts of a ZIP archive that tests read, and whether one asks what the part lacks.
    pub parts: BTreeMap<String, bool>,
    /// Lists of the matches that show a finding. The first is empty.
    pub signs: Vec<Vec<Match>>,
    /// The layer of the profile that brought the first formats.
    first_layer: usize,
    place: Place,
    faults: Vec<(Place, String)>,
}

#[derive(Default)]
pub struct Node {
    /// `runs_code` is also set if it is scriptable, or if an ancestor can run code.
    pub format: Format,
    pub parent: Option<usize>,
    pub looks_like: Vec<usize>,
    pub encrypts: Vec<usize>,
    pub is_text: bool,
    /// The extensions that stand for it rather than for another format.
    pub usual_for: Vec<String>,
    /// For each finding, an index into the tree's `signs`.
    pub signs: [usize; Finding::ALL.len()],
    /// The findings whose signs take the place of the parent's. Only those of the first layer do, and a user's add.
    own_findings: BTreeSet<Finding>,
    /// Rows of a lower layer do not give it.
    rows_from_layer: usize,
    /// The matches that are tried on its files, each with the format that it gives.
    pub refinements: Vec<(usize, Match)>,
}

impl<'a> Tree<'a> {
    /// `more` is a profile without formats, whose own rows go before those of `profile`.
    pub fn new(profile: &'a Profile, more: Option<&'a Profile>) -> Self {
        let classes = &profile.settings.classes;
        let mut tree = Self {
            window: more.map_or(0, Profile::window).max(profile.window()),
            not_text: classes.get(NOT_TEXT).or(classes.get(BINARY_DATA)).map_or(ByteSet::EMPTY, |class| class.bytes),
            rows: Vec::new(),
            scriptable_rows: 0,
            nodes: Vec::new(),
            names: BTreeMap::new(),
            standard_rows: 0,
            groups: BTreeMap::new(),
            homes: BTreeMap::new(),
            listed: None,
            vocabulary: &more.unwrap_or(profile).vocabulary,
            parts: BTreeMap::new(),
            place: profile.place.clone(),
            signs: vec![Vec::new()],
            first_layer: profile.settings.formats.iter().flat_map(|it| it.records.first()).map(|it| it.layer).sum(),
            faults: Vec::new(),
        };
        profile
            .settings
            .formats
            .iter()
            .flat_map(|formats| &formats.records)
            .for_each(|format| tree.add(format.clone()));
        for name in [EMPTY, TEXT, BINARY] {
            tree.index_or_add(name, &profile.vocabulary);
        }
        let own = |sequence| {
            more.into_iter().flat_map(move |it| it.sequence(sequence)).filter(|row| !row.place.is_built_in())
        };
        let pages = profile.settings.formats.iter().flat_map(|formats| &formats.pages);
        tree.standard_rows = own(SCRIPTABLE).count() + profile.sequence(SCRIPTABLE).len();
        for row in own(SCRIPTABLE).chain(profile.sequence(SCRIPTABLE)).chain(pages) {
            let index = tree.index_or_add(&row.essence, &more.unwrap_or(profile).vocabulary);
            tree.rows.push((row, index));
        }
        tree.scriptable_rows = tree.rows.len();
        for row in own("unknown") {
            let index = tree.index_or_add(&row.essence, &more.unwrap_or(profile).vocabulary);
            tree.rows.push((row, index));
        }
        for row in profile.sequence("unknown") {
            let index = tree.index_or_add(&row.essence, &profile.vocabulary);
            if row.is_for_identify && row.layer >= tree.nodes[index].rows_from_layer {
                tree.rows.push((row, index));
            }
        }
        tree.link_parents(&profile.vocabulary);
        tree.link_findings();
        tree.link_matches();
        if let Some(formats) = &profile.settings.formats {
            tree.link_groups(&formats.groups);
            // A copy of the catalogue may have lost some formats, and nothing is then known of their tests.
            tree.homes =
                formats.homes.iter().filter_map(|(&fact, name)| Some((fact, *tree.names.get(&name.value)?))).collect();
        }
        let usual = tree.extension_meanings().into_iter().map(|(extension, all)| (extension.clone(), all[0]));
        for (extension, meaning) in Vec::from_iter(usual.filter(|(_, meaning)| meaning.is_own)) {
            tree.nodes[meaning.format.index()].usual_for.push(extension);
        }
        tree.listed = profile.settings.only.as_ref().map(|entries| tree.named_by(entries));
        tree
    }

    pub fn report(&self, problems: &mut Problems) {
        self.faults.iter().for_each(|(place, cause)| problems.add(place, cause));
        let conditions = self.matches().flat_map(|(written, _)| &written.conditions);
        let tests = BTreeSet::from_iter(conditions.flat_map(|condition| &condition.tests));
        let counts = [
            ("formats", self.nodes.len(), MOST_FORMATS),
            ("tests", tests.len(), MOST_TESTS),
            ("ZIP parts", self.parts.len(), MOST_PARTS),
        ];
        for (what, _, limit) in counts.into_iter().filter(|(_, count, limit)| count > limit) {
            problems.add(&self.place, format!("the formats have more than the limit of {limit} {what}"));
        }
    }

    /// Who would load a file that the row with this index matches as active content.
    pub fn scriptable(&self, row: usize) -> Scriptable {
        match row {
            _ if row < self.standard_rows => Scriptable::InTheStandard,
            _ if row < self.scriptable_rows => Scriptable::InSomeBrowser,
            _ => Scriptable::Nowhere,
        }
    }

    /// With the inherited ones.
    pub fn signs_of(&self, node: usize, finding: Finding) -> &[Match] {
        &self.signs[self.nodes[node].signs[finding as usize]]
    }

    /// Each with whether it is the sign of a finding.
    fn matches(&self) -> impl Iterator<Item = (&Match, bool)> {
        let of_formats = self.nodes.iter().flat_map(|node| &node.format.matches).map(|written| (written, false));
        of_formats.chain(self.signs.iter().flatten().map(|written| (written, true)))
    }

    /// The formats that a policy with these entries admits.
    fn named_by(&mut self, entries: &Located<Vec<Located<String>>>) -> BTreeSet<usize> {
        let mut listed = BTreeSet::new();
        for Located { value, place } in &entries.value {
            let named = self.named_by_entry(value);
            if named.is_empty() {
                let cause = format!(
                    "`{value}` names no format; write a group, a type, a wildcard, or an extension with its dot"
                );
                self.faults.push((place.clone(), cause));
            }
            listed.extend(named);
        }
        if entries.value.is_empty() {
            self.faults.push((entries.place.clone(), "`only` is empty, so it would leave no format".into()));
        }
        let encrypted =
            (0..self.nodes.len()).filter(|&it| self.nodes[it].encrypts.iter().any(|it| listed.contains(it)));
        &listed | &encrypted.collect()
    }

    fn named_by_entry(&self, entry: &str) -> Vec<usize> {
        let format = |node: usize| &self.nodes[node].format;
        if let Some(members) = self.groups.get(entry) {
            return members.clone();
        }
        if let Some(extension) = entry.strip_prefix('.') {
            let meanings = self.extension_meanings().remove(&String::from(extension)).unwrap_or_default();
            let is_admitted = |node| !format(node).runs_code && format(node).refined_by.is_empty();
            return meanings
                .iter()
                .map(|it| (it.format.index(), it.is_own))
                .filter(|&(node, is_own)| is_own || is_admitted(node))
                .map(|(node, _)| node)
                .collect();
        }
        match essence_of(entry).strip_suffix('*') {
            Some(start) => {
                let fits = |node| start == "*/" || start.ends_with('/') && format(node).name.starts_with(start);
                (0..self.nodes.len()).filter(|&node| fits(node) && !format(node).runs_code).collect()
            }
            None => self.names.get(&essence_of(entry)).copied().into_iter().collect(),
        }
    }

    /// A later layer wins a name, so that a user's format still loads once a release has it too.
    fn add(&mut self, mut format: Format) {
        let index = match self.names.get(&format.name) {
            Some(&index) => {
                let old = std::mem::take(&mut self.nodes[index].format);
                format.matches.extend(old.matches);
                format.synonyms.extend(old.synonyms.into_iter().chain([old.name]).filter(|name| *name != format.name));
                format.sent_as.extend(old.sent_as);
                format.saved_as.extend(old.saved_as);
                for (finding, inherited) in old.findings {
                    format.findings.entry(finding).or_default().splice(..0, inherited);
                }
                format.is_macro_enabled |= old.is_macro_enabled;
                format.is_searched_for_code |= old.is_searched_for_code;
                format.runs_code |= old.runs_code;
                format.parent = format.parent.or(old.parent);
                format.structure = format.structure.or(old.structure);
                format.size = format.size.or(old.size);
                index
            }
            None => {
                self.nodes.push(Node::default());
                self.nodes.len() - 1
            }
        };
        self.names.extend(format.synonyms.iter().chain([&format.name]).map(|name| (name.clone(), index)));
        if format.layer == self.first_layer {
            self.nodes[index].own_findings.extend(format.findings.keys());
        }
        if format.distrusts_rows {
            self.nodes[index].rows_from_layer = format.layer;
        }
        self.nodes[index].format = format;
    }

    /// A row's type that has no record becomes a format, with what `types.toml` says of it.
    fn index_or_add(&mut self, name: &str, vocabulary: &Vocabulary) -> usize {
        if !self.names.contains_key(name) {
            let entry = vocabulary.types.get(name);
            let aliases =
                entry.iter().flat_map(|entry| &entry.aliases).filter(|alias| !self.names.contains_key(*alias));
            self.add(Format {
                name: name.into(),
                synonyms: aliases.cloned().collect(),
                extensions: entry.iter().filter_map(|entry| entry.extension.clone()).collect(),
                description: name.into(),
                ..Format::default()
            });
        }
        self.names[name]
    }

    fn resolve(&mut self, name: &Located<String>) -> Option<usize> {
        let index = self.names.get(&name.value).copied();
        if index.is_none() {
            self.faults.push((
                name.place.clone(),
                format!("there is no format `{}`{}", name.value, did_you_mean(&name.value, self.names.keys())),
            ));
        }
        index
    }

    fn link_parents(&mut self, vocabulary: &Vocabulary) {
        for index in 0..self.nodes.len() {
            let others = self.nodes[index].format.looks_like.clone();
            self.nodes[index].looks_like = others.iter().filter_map(|name| self.resolve(name)).collect();
            let plain = self.nodes[index].format.encrypts.clone();
            self.nodes[index].encrypts = plain.iter().filter_map(|name| self.resolve(name)).collect();
            self.nodes[index].format.sent_as.extend(plain.into_iter().map(|name| name.value));
            let Some(name) = self.nodes[index].format.parent.clone() else { continue };
            let parent = self.resolve(&name);
            if self.lineage(parent).any(|ancestor| ancestor == index) {
                self.faults
                    .push((name.place, format!("the parent `{}` makes the format its own ancestor", name.value)));
            } else {
                self.nodes[index].parent = parent;
            }
        }
        let (scriptable, archives) = (vocabulary.members(SCRIPTABLE), vocabulary.members("archive"));
        for index in 0..self.nodes.len() {
            let root = self.lineage(Some(index)).last().filter(|&root| root != index);
            // Visio's packages have names that end in `+xml`, but no browser could parse them.
            let is_packed = root.is_some_and(|root| archives.contains(&self.nodes[root].format.name));
            let runs_code = |it: usize| {
                self.nodes[it].format.runs_code || !is_packed && scriptable.contains(&self.nodes[it].format.name)
            };
            let is_inherited = self.lineage(Some(index)).any(runs_code);
            self.nodes[index].format.runs_code = is_inherited;
            let records = || self.lineage(Some(index)).map(|it| &self.nodes[it].format);
            let (structure, size) = (records().find_map(|it| it.structure), records().find_map(|it| it.size));
            (self.nodes[index].format.structure, self.nodes[index].format.size) = (structure, size);
            self.nodes[index].is_text = root.unwrap_or(index) == self.names[TEXT];
        }
    }

    pub fn lineage(&self, first: Option<usize>) -> impl Iterator<Item = usize> {
        std::iter::successors(first, |&index| self.nodes[index].parent)
    }

    fn link_groups(&mut self, written: &BTreeMap<String, Vec<Located<String>>>) {
        for (name, own) in written {
            let (mut waiting, mut opened) = (VecDeque::from_iter(own), BTreeSet::from([name]));
            let mut members = Vec::new();
            while let Some(member) = waiting.pop_front() {
                match written.get(&member.value) {
                    Some(inner) if opened.insert(&member.value) => {
                        inner.iter().rev().for_each(|it| waiting.push_front(it))
                    }
                    Some(_) => {}
                    None => members.extend(self.resolve(member).filter(|node| !members.contains(node))),
                }
            }
            self.groups.insert(name.clone(), members);
        }
    }

    fn link_findings(&mut self) {
        for finding in Finding::ALL {
            // Formats whose signs come from the same records share one list.
            let mut lists = BTreeMap::from([(Vec::new(), 0)]);
            for index in 0..self.nodes.len() {
                let mut sources = Vec::new();
                for source in self.lineage(Some(index)).chain([self.names[BINARY]]) {
                    let node = &self.nodes[source];
                    sources.extend(
                        (node.format.findings.contains_key(&finding) && !sources.contains(&source)).then_some(source),
                    );
                    if node.own_findings.contains(&finding) {
                        break;
                    }
                }
                self.nodes[index].signs[finding as usize] = *lists.entry(sources).or_insert_with_key(|sources| {
                    let matches =
                        sources.iter().rev().flat_map(|&source| &self.nodes[source].format.findings[&finding]);
                    self.signs.push(matches.cloned().collect());
                    self.signs.len() - 1
                });
            }
        }
    }

    fn link_matches(&mut self) {
        let mut parts = BTreeMap::<_, bool>::new();
        for (written, is_sign) in self.matches() {
            for condition in &written.conditions {
                for part in condition.tests.iter().filter_map(|test| test.part.clone()) {
                    *parts.entry(part).or_default() |= condition.is_negated || is_sign;
                }
            }
        }
        self.parts = parts;
        for index in 0..self.nodes.len() {
            for written in self.nodes[index].format.matches.clone() {
                for name in &written.under {
                    if let Some(under) = self.resolve(name).filter(|&under| under != index) {
                        self.nodes[under].refinements.push((index, written.clone()));
                    }
                }
            }
        }
        // A user's matches go before the inherited ones, which may grow to cover them.
        self.nodes.iter_mut().for_each(|node| node.refinements.sort_by_key(|(_, it)| std::cmp::Reverse(it.layer)));
    }

    /// What each type may stand for: the format that it names, and then those that are sent as it.
    pub fn type_meanings(&self) -> Meanings<'_> {
        let own = self.names.iter().map(|(name, &index)| (name, index));
        self.meanings(own, |format| &format.sent_as)
    }

    /// The same for each extension. It usually means the format that says so, or else one that lists it earliest: of
    /// those the user's, or else the first.
    pub fn extension_meanings(&self) -> Meanings<'_> {
        let mut own = Vec::new();
        for (index, Node { format, .. }) in self.nodes.iter().enumerate() {
            for (position, extension) in format.extensions.iter().enumerate() {
                let position = Some(position).filter(|_| !format.usual_for.contains(extension));
                own.push((position, std::cmp::Reverse(format.layer), index, extension));
            }
        }
        own.sort();
        self.meanings(own.into_iter().map(|(.., index, extension)| (extension, index)), |format| &format.saved_as)
    }

    fn meanings<'t>(
        &'t self,
        own: impl Iterator<Item = (&'t String, usize)>,
        others: fn(&Format) -> &Vec<String>,
    ) -> Meanings<'t> {
        let others = self
            .nodes
            .iter()
            .enumerate()
            .flat_map(|(index, node)| others(&node.format).iter().map(move |name| (name, index, false)));
        let mut meanings = Meanings::new();
        for (name, index, is_own) in own.map(|(name, index)| (name, index, true)).chain(others) {
            meanings.entry(name).or_default().push(Meaning { format: FormatId::new(index), is_own });
        }
        meanings
    }
}

pub type Meanings<'a> = BTreeMap<&'a String, Vec<Meaning>>;
