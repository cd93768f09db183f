//! Answers the tests of the tree about one file.
//!
//! Take the test `zip-entry = "doc.kml"`. Its *fact* is `zip-entry`: the kind of thing that it looks at. The first test
//! of that fact starts the reader for ZIP, which reports each entry's name. Every name is held against all the tests of
//! the fact, and a bit is set for each that passes. So the reader runs once, and later tests only look at their bit.

use super::cause::{Cause, Ending, Fault};
use super::dispatch::{FactReader, Input};
use super::file::File;
use super::globs::Globs;
use super::structure::{self, Sizes};
use super::text::{Comments, Text};
use super::tree::{
    Condition, Fact, FormatId, Question, ReaderId, Refinement, RefinementId, Sign, SignId, Span, TestId, Tree,
};
use super::{Charset, Claim, Format, glob};
use crate::base::scan::blocks;
use crate::catalogue::fact::{BATCH, FIRST_COMMENTS_READER, READERS, test_bit};

/// The outcome of a test, a condition or a match. They are in the order in which `all` takes the least, and `any` the most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Outcome {
    Failed,
    /// What would pass was not found, but the reader did not see everything.
    Unknown(Cause),
    Passed,
}

impl Outcome {
    fn of(has_passed: bool) -> Self {
        if has_passed { Self::Passed } else { Self::Failed }
    }

    fn negated(self) -> Self {
        self.into_result().map_or(self, |has_passed| Self::of(!has_passed))
    }

    /// Whether it has passed, or why that is not known.
    pub fn into_result(self) -> Result<bool, Cause> {
        match self {
            Self::Unknown(cause) => Err(cause),
            known => Ok(known == Self::Passed),
        }
    }
}

pub struct Evidence<'a> {
    input: Input<'a>,
    passed: Passed<'a>,
    /// How each reader ended, once it has run.
    endings: [Option<Ending>; READERS],
    /// Why another program could see something in the file that no reader did.
    doubt: Option<Cause>,
    /// The first line, once it is known. Most lists of comments leave it the first.
    first_line: Option<Option<&'a [u8]>>,
}

impl<'a> Evidence<'a> {
    /// `bits` has a clear one for each test.
    pub fn new(tree: &'static Tree, file: File<'a>, text: Text<'a>, bits: &'a mut [u64]) -> Self {
        let (input, passed) = (Input { tree, file, text, archive: None }, Passed { bits, any: 0 });
        Self { input, passed, endings: [None; READERS], doubt: None, first_line: None }
    }

    /// The first of the refinements whose conditions the file meets, and the format that it gives.
    ///
    /// ```text
    /// for each refinement:
    ///     if the file meets all its conditions, give it
    /// ```
    ///
    /// Most of them need a reader that has found none of what they ask for first, which one comparison tells. And while
    /// no test at all has passed, all that need the same reader are dropped in one step.
    pub fn first_proved(&mut self, refinements: Span<Refinement>) -> Option<(RefinementId, FormatId)> {
        for (number, batch) in refinements.of(self.input.tree.tables.refinements).chunks(BATCH).enumerate() {
            let mut left = blocks::first(batch.len());
            while let place = left.trailing_zeros() as usize
                && let Some(refinement) = batch.get(place)
            {
                left &= left - 1;
                match self.is_ruled_out(refinement) {
                    true if self.passed.any == 0 => left &= !refinement.alike,
                    false if self.proves(refinement) => {
                        return Some((
                            RefinementId::new(refinements.start() + number * BATCH + place),
                            refinement.format,
                        ));
                    }
                    _ => {}
                }
            }
        }
        None
    }

    fn is_ruled_out(&self, refinement: &Refinement) -> bool {
        self.ending(refinement.needs).is_some() && self.passed.any & refinement.any_of == 0
    }

    fn proves(&mut self, refinement: &Refinement) -> bool {
        let tree = self.input.tree;
        refinement.conditions.of(tree.tables.conditions).iter().all(|condition| self.meets(condition) == Outcome::Passed)
            // If the file may hide something, a format that cannot run code would promise too much.
            && (self.doubt().is_none() || tree.format(refinement.format).can_run_code())
    }

    /// Why the file may hide something, whichever tests were asked.
    pub fn doubt(&self) -> Option<Cause> {
        self.input.file.check_budget().err().or(self.doubt)
    }

    /// Whether the file shows one of these signs. Also gives the first that it shows, or else one that is undecided.
    pub fn any_of(&mut self, signs: Span<Sign>) -> (Outcome, Option<SignId>) {
        let (tables, mut best) = (&self.input.tree.tables, (Outcome::Failed, None));
        for (sign, index) in signs.of(tables.signs).iter().zip(signs.start()..) {
            let outcome = all(sign.conditions.of(tables.conditions).iter().map(|condition| self.meets(condition)));
            if outcome > best.0 {
                best = (outcome, Some(SignId::new(index)));
            }
            if outcome == Outcome::Passed {
                break;
            }
        }
        best
    }

    pub fn charset(&mut self, format: Format, claim: Claim<'_>) -> Option<Charset> {
        self.input.text.charset(&mut self.input.file, format, claim)
    }

    /// Walks the structure that the format's record names, if any.
    pub fn measure(&mut self, format: Format, sizes: &mut Sizes) -> Result<(), Fault> {
        let Input { tree, file, text, .. } = &mut self.input;
        let ending = structure::measure(format, &tree.readers.of_structures, file, text, sizes);
        // A file whose budget is spent seems cut off, but that is a `doubt`.
        if file.is_over_budget() { Ok(()) } else { ending }
    }

    fn meets(&mut self, condition: &Condition) -> Outcome {
        let questions = condition.tests.of(self.input.tree.tables.questions).iter();
        let answers = questions.map(|&question| self.known(question).or_else(|| self.find_out(question)));
        let outcome = any(answers.map(|answer| answer.unwrap_or(Outcome::Unknown(Cause::Unsupported))));
        if condition.is_negated { outcome.negated() } else { outcome }
    }

    /// `None` unless the reader has run.
    fn ending(&self, reader: Option<ReaderId>) -> Option<Ending> {
        *self.endings.get(reader?.index())?
    }

    /// `None` unless the test's reader has run.
    fn known(&self, question: Question) -> Option<Outcome> {
        Some(match self.ending(question.reader)? {
            _ if self.passed.contains(question.test) => Outcome::Passed,
            Ok(()) => Outcome::Failed,
            Err(cause) => Outcome::Unknown(cause),
        })
    }

    /// Runs the test's reader, or tries the test alone. `None` is for tables that name what they lack.
    #[inline(never)]
    fn find_out(&mut self, question: Question) -> Option<Outcome> {
        let tree = self.input.tree;
        let test = tree.tables.tests.get(question.test.index())?;
        let of_entries = if test.fact.reads_entries() { self.read(Fact::ZipEntry)? } else { Ok(()) };
        let Self { input, passed, .. } = self;
        let ending = match tree.readers.of(test.fact)? {
            FactReader::Shared(read) => read(input, &mut |fact, value| passed.note(tree, tree.globs_of(fact), value)),
            FactReader::OfPart(read) => {
                let part = tree.tables.parts.get(test.part?.index())?;
                let globs = |fact| tree.globs(if fact == Fact::ZipStart { part.start } else { part.words });
                read(input, test.part?, &mut |fact, value| passed.note(tree, globs(fact), value))
            }
            FactReader::Alone(_) if test.fact == Fact::FirstLine && question.reader.is_some() => {
                self.read_first_line(question.reader?)?
            }
            FactReader::Alone(passes) => return Some(Outcome::of(passes(input, test))),
        };
        self.finish(question.reader?, of_entries.and(ending));
        self.known(question)
    }

    /// Runs a reader that others build on, unless it has run.
    fn read(&mut self, fact: Fact) -> Option<Ending> {
        let (tree, id) = (self.input.tree, ReaderId::new(fact as usize));
        if let (None, FactReader::Shared(read)) = (self.ending(Some(id)), tree.readers.of(fact)?) {
            let ending = read(&mut self.input, &mut |fact, value| self.passed.note(tree, tree.globs_of(fact), value));
            self.finish(id, ending);
        }
        self.ending(Some(id))
    }

    /// Fast path: finds the line once for all the tests that skip the same comments.
    fn read_first_line(&mut self, reader: ReaderId) -> Option<Ending> {
        let Input { tree, text, .. } = self.input;
        let tests = tree.tables.first_lines.get(reader.index().checked_sub(FIRST_COMMENTS_READER)?)?;
        let comments = Comments::new(tree, tests.comments);
        let line = match text.starts_with_comment(comments) {
            true => text.lines(comments).next(),
            false => *self.first_line.get_or_insert_with(|| text.lines(Comments::NONE).next()),
        };
        line.inspect(|line| self.passed.note(tree, tree.globs(tests.globs), line));
        Some(Ok(()))
    }

    /// Notes how a reader ended. To a reader, a file whose budget is spent seems cut off, so that cause comes first.
    fn finish(&mut self, reader: ReaderId, ending: Ending) {
        let ending = self.input.file.check_budget().and(ending);
        // The other two causes may only mean that the file is not what this reader is for.
        if let Err(cause @ (Cause::Ambiguous | Cause::TooComplex)) = ending {
            self.doubt.get_or_insert(cause);
        }
        if let Some(slot) = self.endings.get_mut(reader.index()) {
            *slot = Some(ending);
        }
    }
}

/// Stops at the first that has passed.
fn any(mut outcomes: impl Iterator<Item = Outcome>) -> Outcome {
    let best = outcomes.try_fold(Outcome::Failed, |best, next| (next != Outcome::Passed).then_some(best.max(next)));
    best.unwrap_or(Outcome::Passed)
}

/// Stops at the first that has failed.
fn all(mut outcomes: impl Iterator<Item = Outcome>) -> Outcome {
    let worst = outcomes.try_fold(Outcome::Passed, |worst, next| (next != Outcome::Failed).then_some(worst.min(next)));
    worst.unwrap_or(Outcome::Failed)
}

/// A bit for each test.
struct Passed<'a> {
    bits: &'a mut [u64],
    /// The words of `bits`, ORed together.
    any: u64,
}

impl Passed<'_> {
    /// Sets the bit of each test that the value passes.
    #[inline(never)]
    fn note(&mut self, tree: &'static Tree, globs: Globs, value: &[u8]) {
        globs.any_match(value, |id| {
            if let (Some(test), Some(bits)) = (tree.tables.tests.get(id.index()), self.bits.get_mut(id.index() / 64)) {
                let bit = if glob::any(tree.texts(test.except), value) { 0 } else { test_bit(id) };
                (*bits, self.any) = (*bits | bit, self.any | bit);
            }
            false
        });
    }

    #[inline]
    fn contains(&self, test: TestId) -> bool {
        self.bits.get(test.index() / 64).is_some_and(|bits| bits & test_bit(test) != 0)
    }
}
