//! The tables of tests: what the conditions ask, and the shortcuts that rule most matches out.

use std::collections::{BTreeMap, BTreeSet};
use std::prelude::v1::*;

use super::Owned;
use crate::catalogue::fact::{BATCH, FIRST_COMMENTS_READER, FIRST_PART_READER, Fact, MOST_COMMENT_READERS, test_bit};
use crate::catalogue::index::{FormatId, PartId, ReaderId, Span, TestId, span};
use crate::catalogue::sieve::{self, Sieve};
use crate::catalogue::strategy::Strategy;
use crate::catalogue::tables::{self as flat, Tables};
use crate::codegen::tables::model::{Match, Test};

type Comments = Vec<(String, String)>;

pub struct Tests<'a> {
    /// In order, and each once.
    all: Vec<&'a Test>,
    parts: Vec<&'a String>,
    /// The lists of comments that tests of the first line skip, as far as they get a reader.
    comments: Vec<&'a Comments>,
}

impl<'a> Tests<'a> {
    /// Adds the tests of these matches to the tables. `is_read_whole` has each part of a ZIP archive that they read.
    pub fn add(
        tables: &mut Tables<Owned>,
        matches: impl Iterator<Item = &'a Match>,
        is_read_whole: &BTreeMap<String, bool>,
    ) -> Self {
        let all = BTreeSet::from_iter(matches.flat_map(|it| &it.conditions).flat_map(|condition| &condition.tests));
        let parts = BTreeSet::from_iter(all.iter().filter_map(|test| test.part.as_ref()));
        let comments = BTreeSet::from_iter(all.iter().filter(|it| it.fact == Fact::FirstLine).map(|it| &it.comments));
        let comments = comments.into_iter().take(MOST_COMMENT_READERS).collect();
        let tests = Self { all: all.into_iter().collect(), parts: parts.into_iter().collect(), comments };

        for (index, test) in tests.all.iter().enumerate() {
            let test = tests.flat_test(tables, TestId::new(index), test);
            tables.tests.add([test]);
        }
        let globs = |chunk: &[flat::Glob]| Sieve::of(chunk.iter().map(|glob| glob.text.of(tables.pool.all.as_bytes())));
        tables.sieves.add(tables.globs.items.chunks(sieve::WIDTH).map(globs));

        let of_facts = Fact::ALL.map(|(fact, _)| tests.globs_of(tables, fact, None, &Comments::new()));
        tables.globs_of_facts.add(of_facts);
        for &list in &tests.comments {
            let globs = tests.globs_of(tables, Fact::FirstLine, None, list);
            let comments = add_comments(tables, list);
            tables.first_lines.add([flat::FirstLine { comments, globs }]);
        }
        for &name in &tests.parts {
            let [start, words] =
                [Fact::ZipStart, Fact::ZipWord].map(|it| tests.globs_of(tables, it, Some(name), &Comments::new()));
            tables.parts.add([flat::Part {
                name: tables.pool.add(name),
                is_read_whole: is_read_whole[name],
                start,
                words,
            }]);
        }
        tests
    }

    fn flat_test(&self, tables: &mut Tables<Owned>, id: TestId, test: &Test) -> flat::Test {
        let glob = |glob: &String| flat::Glob {
            text: tables.pool.add(glob),
            strategy: Strategy::of(glob.as_bytes()),
            test: id,
        };
        // A pattern's globs are only how it was written.
        let globs = tables.globs.add(test.globs.iter().filter(|_| test.pattern.is_none()).map(glob));
        let bytes = test.pattern.iter().flat_map(|pattern| &pattern.sets).map(|&(offset, set)| flat::PatternByte {
            offset: offset as u32,
            accepts: tables.ranges.add_once(set.ranges()),
        });
        flat::Test {
            fact: test.fact,
            globs,
            pattern: tables.pattern_bytes.add_once(bytes.collect()),
            pattern_len: test.pattern.as_ref().map_or(0, |pattern| pattern.len as u32),
            except: super::add_texts(tables, &test.except),
            comments: add_comments(tables, &test.comments),
            part: self.part_of(test),
        }
    }

    /// The globs of the tests of a fact that read this part of a ZIP archive and skip these comments.
    fn globs_of(
        &self,
        tables: &Tables<Owned>,
        fact: Fact,
        part: Option<&String>,
        comments: &Comments,
    ) -> Span<flat::Glob> {
        let is_alike = |test: &Test| (test.fact, test.part.as_ref(), &test.comments) == (fact, part, comments);
        let alike = self.all.iter().zip(&tables.tests.items).filter(|(test, _)| is_alike(test));
        // The order of the tests puts these side by side.
        let ends =
            alike.map(|(_, test)| (test.globs.start(), test.globs.end())).reduce(|first, last| (first.0, last.1));
        ends.map_or(Span::default(), |(start, end)| span(start as u32, (end - start) as u32))
    }

    fn part_of(&self, test: &Test) -> Option<PartId> {
        self.parts.iter().position(|&part| Some(part) == test.part.as_ref()).map(PartId::new)
    }

    fn question(&self, test: &Test) -> flat::Question {
        let reader = match self.part_of(test) {
            Some(part) => Some(FIRST_PART_READER + part.index()),
            None if test.fact == Fact::FirstLine => {
                self.comments.iter().position(|&list| *list == test.comments).map(|list| FIRST_COMMENTS_READER + list)
            }
            None => Some(test.fact.reader() as usize),
        };
        let test = TestId::new(self.all.binary_search(&test).expect("every test is listed"));
        flat::Question { test, reader: reader.map(ReaderId::new) }
    }

    pub fn add_conditions(&self, tables: &mut Tables<Owned>, written: &Match) -> Span<flat::Condition> {
        let conditions = written.conditions.iter().map(|condition| flat::Condition {
            tests: tables.questions.add_once(condition.tests.iter().map(|test| self.question(test)).collect()),
            is_negated: condition.is_negated,
        });
        tables.conditions.add_once(conditions.collect())
    }

    /// Adds the matches under one format, each with the format that it gives.
    pub fn add_refinements(
        &self,
        tables: &mut Tables<Owned>,
        matches: &[(FormatId, &Match)],
    ) -> Span<flat::Refinement> {
        let mut all = Vec::from_iter(matches.iter().map(|&(format, written)| {
            let first = written.conditions.first().filter(|first| !first.is_negated);
            let questions = Vec::from_iter(first.iter().flat_map(|it| &it.tests).map(|test| self.question(test)));
            let reader = questions.first().and_then(|question| question.reader);
            flat::Refinement {
                format,
                conditions: self.add_conditions(tables, written),
                needs: reader.filter(|_| questions.iter().all(|question| question.reader == reader)),
                any_of: questions.iter().fold(0, |bits, question| bits | test_bit(question.test)),
                alike: 0,
            }
        }));
        for batch in all.chunks_mut(BATCH) {
            let needs = Vec::from_iter(batch.iter().map(|refinement| refinement.needs));
            for refinement in batch {
                refinement.alike =
                    needs.iter().rfold(0, |bits, &other| bits << 1 | u64::from(other == refinement.needs));
            }
        }
        tables.refinements.add(all)
    }
}

fn add_comments(tables: &mut Tables<Owned>, comments: &Comments) -> Span<flat::Comment> {
    let comment =
        |(open, close): &(String, String)| flat::Comment { open: tables.pool.add(open), close: tables.pool.add(close) };
    tables.comments.add_once(comments.iter().map(comment).collect())
}
