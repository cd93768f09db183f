//! For each row, a smallest input that the row decides.

use std::cell::RefCell;
use std::prelude::v1::*;

use super::shapes;
use crate::codegen::interpret::interpret;
use crate::codegen::tables::cover::{Gap, Search};
use crate::codegen::tables::model::{Profile, Row};
use crate::codegen::tables::pattern::Pattern;
use crate::matcher::{Cursor, List};
use crate::mime_type::Essence;
use crate::sniff::Sniffer;

/// What an example has where any byte will do. If another row's algorithm takes one, the next is tried.
const FILLERS: [u8; 3] = [0, b'x', 0xFF];
/// How many shapes that a row matches are tried against the rows before it.
const MOST_SHAPES: usize = 64;

/// An input, and how to make a row decide it.
pub struct Example {
    /// The first of [`List::ALL`] in which the row decides some input.
    pub list: List,
    /// The input.
    pub bytes: Vec<u8>,
}

/// Each row of the profile, with its example if one was found. The interpreter has confirmed each.
pub fn examples(profile: &Profile) -> Vec<(&Row, Option<Example>)> {
    let examples = RowExamples::new(profile);
    profile.rows.iter().map(|row| (row, examples.of(row))).collect()
}

/// Builds examples for the rows of one profile, as they are asked for.
pub struct RowExamples<'a> {
    sniffer: Sniffer,
    lists: [(List, Vec<&'a Row>); List::ALL.len()],
    search: RefCell<Search>,
}

impl<'a> RowExamples<'a> {
    /// The profile must have loaded with no error.
    pub fn new(profile: &'a Profile) -> Self {
        let lists = List::ALL.map(|list| (list, profile.list(list)));
        Self { sniffer: interpret(profile), lists, search: RefCell::default() }
    }

    /// A smallest input that the row decides.
    pub fn of(&self, row: &Row) -> Option<Example> {
        self.find(row, None, &|_| true)
    }

    /// The same among the wanted inputs. The search also looks outside of what `rival` matches.
    pub fn find(&self, row: &Row, rival: Option<&Row>, is_wanted: &dyn Fn(&Example) -> bool) -> Option<Example> {
        self.lists.iter().find_map(|&(list, ref rows)| {
            let index = rows.iter().position(|&other| std::ptr::eq(other, row))?;
            let matcher = self.sniffer.0.matcher(list);
            let is_matched = |input: &[u8]| matcher.probes[index].test(input, &mut Cursor::new(0)) == Some(true);
            let is_decided = |example: &Example| matcher.position(&example.bytes) == Some(index) && is_wanted(example);
            let fill = |shape: &Pattern| {
                FILLERS.into_iter().map(|filler| Example { list, bytes: shape.example(filler) }).find(is_decided)
            };
            let in_the_way: Vec<_> = rows[..index].iter().copied().chain(rival).collect();
            let gap = |shape: &Pattern| match self
                .search
                .borrow_mut()
                .within(shape, &in_the_way, |other| other.algorithm.is_none())
            {
                Err(Gap::Found(gap)) => Some(gap),
                _ => None,
            };
            let shapes = shapes::of(row).into_iter();
            let shapes = shapes.filter(|shape| FILLERS.iter().any(|&filler| is_matched(&shape.example(filler))));
            shapes.take(MOST_SHAPES).find_map(|shape| fill(&shape).or_else(|| fill(&gap(&shape)?)))
        })
    }

    /// The type that this profile's rows give to an example, which may be another profile's.
    pub fn answer(&self, example: &Example) -> Option<Essence> {
        self.sniffer.0.matcher(example.list).decide(&example.bytes).map(|(essence, _)| essence)
    }
}
