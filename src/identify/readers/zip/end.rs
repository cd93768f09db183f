//! The records at the end of an archive, which lead to its directory.

use super::entry::IN_ZIP64;
use crate::base::field::Field;
use crate::identify::file::File;

pub const SIGNATURE: &[u8; 4] = b"PK\x05\x06";
pub const LEN: usize = 22;
const DIRECTORY_LEN: Field<4> = Field::at(12);
const DIRECTORY_START: Field<4> = Field::at(16);
const COMMENT_LEN: Field<2> = Field::at(20);

/// In a ZIP64 archive, a wider end record and then its locator stand before the plain end record.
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

/// What one record says of the directory.
#[derive(Clone, Copy)]
pub struct Statement {
    /// Where the record is, and so where the directory should end.
    pub at: u64,
    pub start: u64,
    pub len: u64,
}

pub struct End {
    pub plain: Statement,
    /// Programs look for the ZIP64 record just before its locator, or else where the locator says.
    pub wide: [Option<Statement>; 2],
    /// Behind the comment.
    pub archive_end: u64,
}

impl End {
    pub fn at(file: &mut File<'_>, at: u64) -> Option<Self> {
        let plain = record::<LEN>(file, at, SIGNATURE)?;
        Some(Self {
            plain: Statement { at, start: DIRECTORY_START.le(&plain), len: DIRECTORY_LEN.le(&plain) },
            wide: wide_records(file, at).unwrap_or_default(),
            archive_end: at + LEN as u64 + COMMENT_LEN.le(&plain),
        })
    }
}

impl Statement {
    /// Whether this plain record says nothing but what the ZIP64 record says.
    pub fn defers_to(self, wide: Self) -> bool {
        [wide.start, IN_ZIP64].contains(&self.start) && [wide.len, IN_ZIP64].contains(&self.len)
    }
}

fn wide_records(file: &mut File<'_>, plain_at: u64) -> Option<[Option<Statement>; 2]> {
    let locator_at = plain_at.checked_sub(zip64::LOCATOR_LEN as u64)?;
    let locator = record::<{ zip64::LOCATOR_LEN }>(file, locator_at, zip64::LOCATOR_SIGNATURE)?;
    Some([locator_at.saturating_sub(zip64::END_LEN as u64), zip64::END_START.le(&locator)].map(|at| {
        let wide = record::<{ zip64::END_LEN }>(file, at, zip64::END_SIGNATURE)?;
        Some(Statement { at, start: zip64::DIRECTORY_START.le(&wide), len: zip64::DIRECTORY_LEN.le(&wide) })
    }))
}

pub fn record<const LEN: usize>(file: &mut File<'_>, at: u64, signature: &[u8; 4]) -> Option<[u8; LEN]> {
    file.array(at).filter(|record| record.starts_with(signature))
}
