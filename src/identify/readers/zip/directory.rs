//! The central directory, and the end record that leads to it.

use super::entry::{CENTRAL_HEADER, ENCRYPTED, Entry, LOCAL_HEADER, Label, Names};
use super::{Visit, without_directory};
use crate::base::field::Field;
use crate::identify::file::File;

mod end {
    use super::Field;

    pub const SIGNATURE: &[u8; 4] = b"PK\x05\x06";
    pub const LEN: usize = 22;
    pub const DIRECTORY_LEN: Field<4> = Field::at(12);
    pub const DIRECTORY_START: Field<4> = Field::at(16);
    pub const COMMENT_LEN: Field<2> = Field::at(20);
    pub const LONGEST_COMMENT: u64 = u16::MAX as u64;
}

/// In a ZIP64 archive, a wider end record and then its locator stand before the usual end record.
mod zip64 {
    use super::Field;

    pub const LOCATOR_SIGNATURE: &[u8; 4] = b"PK\x06\x07";
    pub const LOCATOR_LEN: usize = 20;
    pub const END_START: Field<8> = Field::at(8);

    pub const END_SIGNATURE: &[u8; 4] = b"PK\x06\x06";
    pub const END_LEN: usize = 56;
    pub const DIRECTORY_LEN: Field<8> = Field::at(40);
    pub const DIRECTORY_START: Field<8> = Field::at(48);
}

mod central {
    use super::Field;

    pub const LEN: usize = 46;
    pub const FLAGS: Field<2> = Field::at(8);
    pub const METHOD: Field<2> = Field::at(10);
    pub const COMPRESSED_SIZE: Field<4> = Field::at(20);
    pub const SIZE: Field<4> = Field::at(24);
    pub const NAME_LEN: Field<2> = Field::at(28);
    pub const EXTRA_LEN: Field<2> = Field::at(30);
    pub const COMMENT_LEN: Field<2> = Field::at(32);
    pub const LOCAL_HEADER: Field<4> = Field::at(42);
}

#[derive(Clone, Copy)]
pub struct Directory {
    /// Where the end record says that it starts.
    stated: Option<u64>,
    /// Where it starts if data stands before the archive, whose own offsets do not count that data. And how much.
    shifted: Option<(u64, u64)>,
    len: u64,
    /// Behind the end record and its comment.
    archive_end: u64,
}

impl Directory {
    /// By the last end record that leads to one. A comment may follow that record.
    pub fn find(file: &mut File<'_>) -> Option<Self> {
        let last = file.len().checked_sub(end::LEN as u64)?;
        Self::of(file, last).or_else(|| {
            let (mut at, mut directory) = (last.saturating_sub(end::LONGEST_COMMENT), None);
            while let Some(record) = file.find(end::SIGNATURE, at, last) {
                (at, directory) = (record + 1, Self::of(file, record).or(directory));
            }
            directory
        })
    }

    fn of(file: &mut File<'_>, record_at: u64) -> Option<Self> {
        let record = record::<{ end::LEN }>(file, record_at, end::SIGNATURE)?;
        let narrow = (record_at, end::DIRECTORY_LEN.le(&record), end::DIRECTORY_START.le(&record));
        let (end, len, stated) = zip64_end(file, record_at).unwrap_or(narrow);

        // The directory ends where the end record starts, so the difference is leading data. Python lets it be negative.
        let shifted =
            end.checked_sub(len).filter(|&actual| actual != stated).map(|actual| (actual, actual.wrapping_sub(stated)));
        let is_empty_archive = record_at == 0 && len == 0;
        let mut has_header = |at| at < end && file.array(at) == Some(*CENTRAL_HEADER);
        let shifted = shifted.filter(|&(actual, _)| has_header(actual));
        let stated = Some(stated).filter(|&stated| has_header(stated));
        let archive_end = record_at + end::LEN as u64 + end::COMMENT_LEN.le(&record);
        (stated.is_some() || shifted.is_some() || is_empty_archive).then_some(Self {
            stated,
            shifted,
            len,
            archive_end,
        })
    }

    /// An archive that is put into another file has more behind it, and counts its offsets from its own start.
    pub(super) fn is_inner(self, file: &mut File<'_>) -> bool {
        self.archive_end < file.len() && self.stated.is_none()
    }

    /// Where programs would see different entries, this visits those of each, and marks the file as ambiguous.
    pub(super) fn entries(self, file: &mut File<'_>, visit: Visit<'_>) -> Option<()> {
        let mut lowest_header = u64::MAX;
        for (start, leading) in self.stated.map(|start| (start, 0)).into_iter().chain(self.shifted) {
            lowest_header = lowest_header.min(self.headers(file, start, leading, visit)?);
        }
        if self.stated.is_some() && self.shifted.is_some() {
            file.mark_ambiguous();
        }
        // A program that reads from the front sees the first of two joined archives.
        let first = without_directory::first_header(file);
        if lowest_header > first && file.array(first) == Some(*LOCAL_HEADER) {
            file.mark_ambiguous();
            without_directory::entries(file, visit)?;
        }
        Some(())
    }

    /// The stated count and length may both be too small, so this goes on while there are headers. It gives the
    /// lowest offset of an entry.
    fn headers(self, file: &mut File<'_>, start: u64, leading: u64, visit: Visit<'_>) -> Option<u64> {
        let (mut at, mut lowest_header, mut names) = (start, u64::MAX, Names::new());
        while let Some(header) = record::<{ central::LEN }>(file, at, CENTRAL_HEADER) {
            let (name_len, extra_len) = (central::NAME_LEN.le(&header), central::EXTRA_LEN.le(&header));
            let label = Label { at: at + central::LEN as u64, name_len, extra_len };
            let narrow = [central::SIZE, central::COMPRESSED_SIZE, central::LOCAL_HEADER].map(|it| it.le(&header));
            let [_, stored_len, local] = label.widened(file, narrow);
            let method = central::METHOD.le(&header) as u16;
            let is_encrypted = central::FLAGS.le(&header) & ENCRYPTED != 0;
            let entry = Entry { header: local.wrapping_add(leading), stored_len, method, is_encrypted };
            names.visit(file, label, entry, visit)?;
            (at, lowest_header) = (label.end() + central::COMMENT_LEN.le(&header), lowest_header.min(entry.header));
        }
        (at >= start.saturating_add(self.len)).then_some(lowest_header)
    }
}

/// Where the ZIP64 end record is, and the length and the start that it gives the directory.
fn zip64_end(file: &mut File<'_>, usual_end: u64) -> Option<(u64, u64, u64)> {
    let locator_at = usual_end.checked_sub(zip64::LOCATOR_LEN as u64)?;
    let locator = record::<{ zip64::LOCATOR_LEN }>(file, locator_at, zip64::LOCATOR_SIGNATURE)?;
    // Behind leading data the locator's offset is wrong too, so the record is first looked for just before it.
    [locator_at.checked_sub(zip64::END_LEN as u64)?, zip64::END_START.le(&locator)].into_iter().find_map(|at| {
        let record = record::<{ zip64::END_LEN }>(file, at, zip64::END_SIGNATURE)?;
        Some((at, zip64::DIRECTORY_LEN.le(&record), zip64::DIRECTORY_START.le(&record)))
    })
}

#[inline(always)]
fn record<const LEN: usize>(file: &mut File<'_>, at: u64, signature: &[u8; 4]) -> Option<[u8; LEN]> {
    file.array(at).filter(|record| record.starts_with(signature))
}
