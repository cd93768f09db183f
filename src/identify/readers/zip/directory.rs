//! The central directory.

use core::ops::Range;

use super::end::{self, End, Statement, record};
use super::entry::{CENTRAL_HEADER, ENCRYPTED, LOCAL_HEADER, Label, Names, StoredEntry};
use super::{Visit, without_directory};
use crate::base::field::Field;
use crate::identify::cause::Cause::{Ambiguous, Broken};
use crate::identify::cause::{Ending, require};
use crate::identify::file::File;

/// How far from the file's end an end record is looked for. A comment has up to 64 KiB, and unzip looks a little further.
const SEARCHED: u64 = 128 << 10;

const HEADER_LEN: usize = 46;
const FLAGS: Field<2> = Field::at(8);
const METHOD: Field<2> = Field::at(10);
const COMPRESSED_SIZE: Field<4> = Field::at(20);
const SIZE: Field<4> = Field::at(24);
const NAME_LEN: Field<2> = Field::at(28);
const EXTRA_LEN: Field<2> = Field::at(30);
const COMMENT_LEN: Field<2> = Field::at(32);
const LOCAL_HEADER_AT: Field<4> = Field::at(42);

/// One way in which a program may find the directory.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Reading {
    start: u64,
    len: u64,
    /// How much data stands before the archive, which its own offsets do not count.
    leading: u64,
}

#[derive(Clone, Copy)]
pub struct Directory {
    /// An empty archive has none, and one that has two is ambiguous.
    readings: [Option<Reading>; 2],
    /// Where the end record is.
    record: u64,
    /// Behind that record and its comment.
    archive_end: u64,
    /// The record stands in the comment of another, which some programs take instead.
    is_in_a_comment: bool,
}

impl Directory {
    /// By the last end record that leads to one.
    pub fn find(file: &mut File<'_>) -> Option<Self> {
        let last = file.len().checked_sub(end::LEN as u64)?;
        Self::of(file, last).or_else(|| {
            let (mut at, mut latest) = (last.saturating_sub(SEARCHED), None::<Self>);
            while let Some(record) = file.find(end::SIGNATURE, at, last) {
                let is_in_a_comment = latest.is_some_and(|earlier| earlier.archive_end > record);
                latest = Self::of(file, record).map(|directory| Self { is_in_a_comment, ..directory }).or(latest);
                at = record + 1;
            }
            latest
        })
    }

    fn of(file: &mut File<'_>, record: u64) -> Option<Self> {
        let End { plain, wide, archive_end } = End::at(file, record)?;
        let mut directory = Self { readings: [None; 2], record, archive_end, is_in_a_comment: false };
        let mut is_plain_needed = true;
        for wide in wide.into_iter().flatten() {
            is_plain_needed &= !(directory.add(file, wide) && plain.defers_to(wide));
        }
        if is_plain_needed {
            directory.add(file, plain);
        }
        let is_empty_archive = record == 0 && plain.len == 0;
        (directory.readings[0].is_some() || is_empty_archive).then_some(directory)
    }

    /// Tells whether the statement leads to a directory.
    fn add(&mut self, file: &mut File<'_>, Statement { at, start: stated, len }: Statement) -> bool {
        let mut leads_to_one = false;
        // The directory ends where the record starts, so any difference is leading data. Python lets it be negative.
        for start in [stated, at.wrapping_sub(len)] {
            if start < at && file.array(start) == Some(*CENTRAL_HEADER) {
                let reading = Reading { start, len, leading: start.wrapping_sub(stated) };
                let is_free = |slot: &&mut Option<Reading>| {
                    slot.is_none_or(|it| (it.start, it.leading) == (start, reading.leading))
                };
                self.readings.iter_mut().filter(is_free).take(1).for_each(|slot| *slot = Some(reading));
                leads_to_one = true;
            }
        }
        leads_to_one
    }

    /// An archive that is put into another file has more behind it, and counts its offsets from its own start.
    pub(super) fn is_inner(self, file: &mut File<'_>) -> bool {
        self.archive_end < file.len() && self.readings.iter().flatten().all(|reading| reading.leading != 0)
    }

    /// From the archive's start to behind its end record.
    pub fn extent(self) -> Range<u64> {
        self.readings[0].map_or(0, |reading| reading.leading.min(reading.start))..self.record + end::LEN as u64
    }

    /// Where programs would see different entries, this visits those of each.
    pub(super) fn entries(self, file: &mut File<'_>, visit: Visit<'_>) -> Ending {
        let mut ending = require(self.readings[1].is_none() && !self.is_in_a_comment, Ambiguous);
        let mut lowest_header = u64::MAX;
        for reading in self.readings.into_iter().flatten() {
            ending = ending.and(reading.headers(file, &mut |file, name, entry| {
                lowest_header = lowest_header.min(entry.header);
                visit(file, name, entry)
            }));
        }
        // A program that reads from the front sees the first of two joined archives.
        let first = without_directory::first_header(file);
        if lowest_header > first && file.array(first) == Some(*LOCAL_HEADER) {
            _ = without_directory::entries(file, visit);
            return Err(Ambiguous);
        }
        ending
    }
}

impl Reading {
    /// The stated count and length may both be too small, so this goes on while there are headers.
    fn headers(self, file: &mut File<'_>, visit: Visit<'_>) -> Ending {
        let (mut at, mut names, mut ending) = (self.start, Names::new(), Ok(()));
        while let Some(header) = record::<HEADER_LEN>(file, at, CENTRAL_HEADER) {
            let (name_len, extra_len) = (NAME_LEN.le(&header), EXTRA_LEN.le(&header));
            let label = Label { at: at + HEADER_LEN as u64, name_len, extra_len };
            let narrow = [SIZE, COMPRESSED_SIZE, LOCAL_HEADER_AT].map(|field| field.le(&header));
            let [_, stored_len, local] = label.widened(file, narrow);
            let (method, is_encrypted) = (METHOD.le(&header) as u16, FLAGS.le(&header) & ENCRYPTED != 0);
            let entry = StoredEntry { header: local.wrapping_add(self.leading), stored_len, method, is_encrypted };
            ending = ending.and(names.visit(file, label, entry, visit));
            at = label.end() + COMMENT_LEN.le(&header);
        }
        ending.and(require(at >= self.start.saturating_add(self.len), Broken))
    }
}
