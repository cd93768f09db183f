//! Inputs whose answer changes. Each function gives the line that shows one, if it finds one among the examples.

use mime_sniff::__private::List;
use mime_sniff::codegen::tables::model::{Profile, Row};
use mime_sniff::codegen::tables::tree::Tree;
use mime_sniff::codegen::{Example, MatchExamples, MatchId, RowExamples};

use crate::tables::examples::how_to_reach;
use crate::tables::show::input_text;

/// Two matches that an input is to pass at once have many candidates, of which the first are the likeliest.
const MOST_JOINT: usize = 16;

/// One side's profile, ready to run.
pub struct Side<'a> {
    pub profile: &'a Profile,
    pub tree: Option<&'a Tree<'a>>,
    rows: RowExamples<'a>,
    pub matches: Option<MatchExamples<'a>>,
}

impl<'a> Side<'a> {
    pub fn new(profile: &'a Profile, tree: Option<&'a Tree<'a>>) -> Self {
        let rows = RowExamples::new(profile);
        Self { profile, tree, matches: tree.map(|tree| MatchExamples::new(tree, &rows)), rows }
    }

    /// A file for each row and each match of its tree that has one.
    pub fn examples(&self) -> Vec<Vec<u8>> {
        let (Some(tree), Some(matches)) = (self.tree, &self.matches) else { return Vec::new() };
        let of_rows = tree.rows.iter().filter_map(|(row, _)| Some(self.rows.of(row)?.bytes));
        of_rows.chain(MatchId::all(tree).filter_map(|id| Some(matches.of(id)?.into()))).collect()
    }
}

pub struct Sides<'a> {
    pub old: Side<'a>,
    pub new: Side<'a>,
}

impl Sides<'_> {
    /// An input that the row decides on one side.
    pub fn for_row(&self, old: Option<&Row>, new: Option<&Row>) -> Option<String> {
        let differs = |example: &Example| self.sniffed(example).is_some();
        let find = |side: &Side<'_>, row: Option<&Row>, rival| side.rows.find(row?, rival, &differs);
        self.sniffed(&find(&self.old, old, new).or_else(|| find(&self.new, new, old))?)
    }

    /// An input for a row that `identify` uses on one side alone.
    pub fn for_row_of_tree(&self, row: &Row) -> Option<String> {
        let differs = |example: &Example| self.identified(&example.bytes).is_some();
        self.identified(&self.new.rows.find(row, None, &differs)?.bytes)
    }

    /// An input that matches both rows of the new side.
    pub fn for_rows(&self, a: &Row, b: &Row) -> Option<String> {
        let both = a.anchored().and(&b.anchored()).example(0);
        let lists = List::ALL.into_iter().filter(|&list| self.new.profile.list(list).iter().any(|row| row.id == a.id));
        lists.into_iter().find_map(|list| self.sniffed(&Example { list, bytes: both.clone() }))
    }

    /// A file that the match decides on one side.
    pub fn for_match(&self, old: Option<MatchId>, new: Option<MatchId>) -> Option<String> {
        let find = |side: &Side<'_>, id: Option<MatchId>| {
            let (id, tree, examples) = (id?, side.tree?, side.matches.as_ref()?);
            let written = id.get(tree);
            let under = written.under.iter().map(|name| tree.names[&name.value]);
            let files = under.flat_map(|format| examples.candidates(format, written.conditions.iter().collect()));
            files.filter(|file| examples.decider(file) == Some(id)).find_map(|file| self.identified(&file))
        };
        find(&self.old, old).or_else(|| find(&self.new, new))
    }

    /// A file of a format that passes both matches of the new side.
    pub fn for_matches(&self, format: usize, both: [MatchId; 2]) -> Option<String> {
        let (tree, examples) = (self.new.tree?, self.new.matches.as_ref()?);
        let files = examples.candidates(format, both.iter().flat_map(|id| &id.get(tree).conditions).collect());
        let is_decided = |file: &Vec<u8>| examples.decider(file).is_some_and(|id| both.contains(&id));
        files.take(MOST_JOINT).filter(is_decided).find_map(|file| self.identified(&file))
    }

    fn sniffed(&self, example: &Example) -> Option<String> {
        let answers = [&self.old, &self.new].map(|side| side.rows.answer(example));
        let answers = answers.map(|answer| answer.map_or("matched by no row", |essence| essence.as_str()));
        self.shown(&example.bytes, answers, || how_to_reach(example.list, self.new.profile))
    }

    /// The file's format on the old side and on the new.
    pub fn formats_of(&self, file: &[u8]) -> Option<[&'static str; 2]> {
        let answer = |side: &Side<'_>| Some(side.matches.as_ref()?.identifier.identify(file).as_str());
        Some([answer(&self.old)?, answer(&self.new)?])
    }

    fn identified(&self, file: &[u8]) -> Option<String> {
        self.shown(file, self.formats_of(file)?, String::new)
    }

    fn shown(&self, input: &[u8], [old, new]: [&str; 2], how: impl Fn() -> String) -> Option<String> {
        let name = &self.new.profile.name;
        (old != new).then(|| format!("In {name}{}, this was {old} and is now {new}: {}", how(), input_text(input)))
    }
}
