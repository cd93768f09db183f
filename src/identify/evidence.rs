//! Answers the tests of the tree about one file. A reader runs once, when a test first needs it, and
//! what it finds is held against all the tests for it.

use super::file::File;
use super::readers::{self, Found, zip};
use super::text::{self, Text};
use super::tree::{Condition, Fact, Question, Refinement, Sieve, Test, Tree};
use crate::matcher::fact::MOST_PARTS;

const READINGS: usize = Fact::ALL.len() + MOST_PARTS;

/// Whether a test passes. `None` if the file does not show it.
type Answer = Option<bool>;

/// How far a reader came.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Reach {
    /// What it found is there, but what it did not find may be too.
    Part,
    Whole,
}

impl Reach {
    fn of(end: Option<()>, file: &File<'_>) -> Self {
        if end.is_some() && !file.is_over_budget() { Self::Whole } else { Self::Part }
    }
}

pub struct Evidence<'a> {
    tree: &'static Tree,
    file: File<'a>,
    text: Text<'a>,
    passed: Passed<'a>,
    /// How far each came, once it is done.
    readings: [Option<Reach>; READINGS],
    archive: Option<zip::Archive>,
}

impl<'a> Evidence<'a> {
    /// `bits` has a clear one for each test.
    #[inline(always)]
    pub fn new(tree: &'static Tree, file: File<'a>, text: Text<'a>, bits: &'a mut [u64]) -> Self {
        let passed = Passed(bits);
        Self { tree, file, text, passed, readings: [None; READINGS], archive: None }
    }

    #[inline(always)]
    pub fn proves(&mut self, refinement: &Refinement) -> bool {
        // Fast path: most fail at one test that is already answered, and need no further look.
        refinement.needs.and_then(|needed| self.known(needed)).is_none_or(|answer| answer == Some(true))
            && refinement.conditions.iter().all(|condition| self.meets(condition))
            && self.may_be_given(refinement.format)
    }

    /// If the file may hide something, a format that cannot run code would promise too much.
    fn may_be_given(&self, format: u16) -> bool {
        !self.file.may_hide_something() || self.tree.format(format).is_some_and(|format| format.can_run_code())
    }

    /// What could not be read meets no condition, negated or not.
    #[inline(always)]
    fn meets(&mut self, condition: &Condition) -> bool {
        let mut answers = condition.tests.iter().map(|&it| self.known(it).unwrap_or_else(|| self.find_out(it)));
        if condition.is_negated { answers.all(|it| it == Some(false)) } else { answers.any(|it| it == Some(true)) }
    }

    #[inline(always)]
    fn known(&self, question: Question) -> Option<Answer> {
        Some(self.passed.answer(question.test.into(), (*self.readings.get(usize::from(question.reading))?)?))
    }

    /// For a test whose reader has not run, or that has none.
    #[inline(never)]
    fn find_out(&mut self, question: Question) -> Answer {
        let index = usize::from(question.test);
        let test = self.tree.tests.get(index)?;
        let (text, file) = (&self.text, &mut self.file);
        let fits = |found: &[u8]| test.fits(found);
        let reach = match test.fact {
            Fact::Pattern => return Some(readers::pattern::at_start(file, test.pattern?)),
            Fact::Trailer => return Some(readers::pattern::at_end(file, test.pattern?)),
            Fact::FirstLine if !test.comments.is_empty() => {
                return Some(text.lines(test.comments).next().is_some_and(fits));
            }
            Fact::SecondLine => return Some(text.lines(test.comments).nth(1).is_some_and(fits)),
            Fact::Line => return Some(text.lines(test.comments).any(fits)),
            Fact::EveryLine => return Some(text.lines(test.comments).all(fits)),
            Fact::EveryElement => return Some(text::element_names(text).all(fits)),
            Fact::NearStart => return Some(fits(text.near_start())),
            Fact::Delimiter => return Some(test.globs.iter().any(|delimiter| text::is_table(text, delimiter))),
            Fact::Holds => return Some(test.globs.iter().any(|check| readers::checks::holds(check, file, text))),
            Fact::ZipStart | Fact::ZipWord => self.read_part(test.part?)?,
            fact => self.read(fact)?,
        };
        self.passed.answer(index, reach)
    }

    /// Runs the reader that finds this fact, unless it has run.
    fn read(&mut self, fact: Fact) -> Option<Reach> {
        let directory = if fact == Fact::ZipRelationship { self.read(Fact::ZipEntry)? } else { Reach::Whole };
        let Self { tree, file, text, passed, readings, archive } = self;
        let reach = readings.get_mut(fact.reader() as usize)?;
        let found: Found<'_> = &mut |fact, value| {
            tree.sieves.get(fact as usize).inspect(|sieve| passed.note(tree.tests, sieve, value));
        };
        if reach.is_none() {
            let end = match fact.reader() {
                Fact::FirstLine => text.read_first_line(found),
                Fact::Header => text.read_header(found),
                Fact::Prolog => text::markup(file, text, found),
                Fact::Element => text::elements(text, found),
                Fact::Settings => text::settings(text, found),
                Fact::GzipStart => readers::gzip::read(file, found),
                Fact::ProtobufField => readers::protobuf::read(file, found),
                Fact::Json => text::json(file, text, found),
                Fact::Der => readers::der::read(file.head, found),
                Fact::ZipEntry => archive.insert(zip::Archive::new(file)).read(file, tree.parts, found),
                Fact::ZipRelationship => zip::relationships::read(file, archive.as_ref()?, found),
                Fact::CompoundClass => readers::compound::read(file, found),
                Fact::Mp4Box => readers::mp4::read(file, found),
                Fact::EbmlTrack => readers::ebml::read(file, found),
                Fact::AsfStream => readers::asf::read(file, found),
                Fact::OggStream => readers::ogg::read(file, found),
                Fact::PngChunk => readers::png::read(file, found),
                Fact::TiffTag => readers::tiff::read(file, found),
                Fact::MobiVersion => readers::mobi::read(file, found),
                Fact::BehindId3 => readers::audio::behind_id3(file, tree, found),
                Fact::Frames => readers::audio::frames(file.head, tree, found),
                _ => return None,
            };
            *reach = Some(directory.min(Reach::of(end, file)));
        }
        *reach
    }

    fn read_part(&mut self, part: u8) -> Option<Reach> {
        let directory = self.read(Fact::ZipEntry)?;
        let Self { tree, file, passed, archive, readings, .. } = self;
        let index = usize::from(part);
        let (wanted, place) = (tree.parts.get(index)?, *archive.as_ref()?.places.get(index)?);
        let found = |fact, value: &[u8]| {
            passed.note(tree.tests, if fact == Fact::ZipStart { &wanted.start } else { &wanted.words }, value);
        };
        let reach = directory.min(Reach::of(zip::part::read(file, wanted, place, found), file));
        Some(*readings.get_mut(Fact::ALL.len() + index)?.insert(reach))
    }
}

/// A bit for each test.
struct Passed<'a>(&'a mut [u64]);

impl Passed<'_> {
    #[inline(always)]
    fn note(&mut self, tests: &[Test], sieve: &Sieve, value: &[u8]) {
        let mut candidates = sieve.candidates(value);
        while candidates != 0 {
            let mut index = sieve.tests.start + candidates.trailing_zeros() as usize;
            while index < sieve.tests.end {
                if !self.contains(index)
                    && tests.get(index).is_some_and(|test| test.fits(value))
                    && let Some(bits) = self.0.get_mut(index / 64)
                {
                    *bits |= 1 << (index % 64);
                }
                index += Sieve::BITS;
            }
            candidates &= candidates - 1;
        }
    }

    #[inline]
    fn contains(&self, index: usize) -> bool {
        self.0.get(index / 64).is_some_and(|bits| bits >> (index % 64) & 1 == 1)
    }

    #[inline]
    fn answer(&self, index: usize, reach: Reach) -> Answer {
        match (reach, self.contains(index)) {
            (Reach::Part, false) => None,
            (_, has_passed) => Some(has_passed),
        }
    }
}
