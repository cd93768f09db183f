//! What the central and the local header of an entry have in common: a name, and extra fields.

use super::Visit;
use crate::base::field::Field;
use crate::base::scan::find_byte;
use crate::base::slice::clip;
use crate::identify::cause::Cause::{self, Broken, TooComplex};
use crate::identify::cause::{Ending, require};
use crate::identify::file::{File, cost};
pub use crate::matcher::runtime::zip_local as local;

pub const LOCAL_HEADER: &[u8; 4] = b"PK\x03\x04";
pub const CENTRAL_HEADER: &[u8; 4] = b"PK\x01\x02";
pub const DESCRIPTOR: &[u8; 4] = b"PK\x07\x08";
pub const LOCAL_METHOD: Field<2> = Field::at(8);

/// The flag of an entry that has a password.
pub const ENCRYPTED: u64 = 1;
/// A size or an offset whose value is in the ZIP64 field.
pub const IN_ZIP64: u64 = u32::MAX as u64;

const EXTRA_HEADER_LEN: u64 = 4;
const EXTRA_ID: Field<2> = Field::at(0);
const EXTRA_LEN: Field<2> = Field::at(2);
const ZIP64: u64 = 1;
/// Info-ZIP's field with another name, which some programs prefer and others ignore.
const UNICODE_PATH: u64 = 0x7075;
/// That field's version and checksum.
const BEFORE_UNICODE_PATH: u64 = 5;

const LONGEST_NAME: usize = 1024;

#[derive(Clone, Copy, Default)]
pub struct StoredEntry {
    /// Where its local header is.
    pub header: u64,
    pub stored_len: u64,
    pub method: u16,
    pub is_encrypted: bool,
}

/// Where an entry's name and its extra fields are.
#[derive(Clone, Copy)]
pub struct Label {
    pub at: u64,
    pub name_len: u64,
    pub extra_len: u64,
}

/// Room for the names of one entry after another.
pub struct Names([u8; LONGEST_NAME]);

impl Label {
    pub fn of_local(at: u64, header: &[u8]) -> Self {
        let (name_len, extra_len) = (local::NAME_LEN.le(header), local::EXTRA_LEN.le(header));
        Self { at: at + local::LEN as u64, name_len, extra_len }
    }

    pub fn end(self) -> u64 {
        self.at + self.name_len + self.extra_len
    }

    /// Replaces each value that is [`IN_ZIP64`]. They must be in the order of that field.
    pub fn widened<const N: usize>(self, file: &mut File<'_>, values: [u64; N]) -> [u64; N] {
        let field = if values.contains(&IN_ZIP64) { self.extra_field(file, ZIP64) } else { None };
        let Some((at, _)) = field else { return values };
        let mut wide = (at..).step_by(8).map(|at| file.array(at).map_or(IN_ZIP64, u64::from_le_bytes));
        values.map(|value| if value == IN_ZIP64 { wide.next().unwrap_or(value) } else { value })
    }

    /// Where the content of the field with this ID is, and its length.
    fn extra_field(self, file: &mut File<'_>, id: u64) -> Option<(u64, u64)> {
        let mut at = self.at + self.name_len;
        while at < self.end() {
            let header = file.array::<{ EXTRA_HEADER_LEN as usize }>(at)?;
            if EXTRA_ID.le(&header) == id {
                return Some((at + EXTRA_HEADER_LEN, EXTRA_LEN.le(&header)));
            }
            at += EXTRA_HEADER_LEN + EXTRA_LEN.le(&header);
        }
        None
    }
}

impl Names {
    pub fn new() -> Self {
        Self([0; LONGEST_NAME])
    }

    /// Gives `visit` the entry under each name that a program could know it by.
    pub fn visit(&mut self, file: &mut File<'_>, label: Label, entry: StoredEntry, visit: Visit<'_>) -> Ending {
        let name = self.read(file, label.at, label.name_len)?;
        let mut ending = visit(file, name, entry).and(require(label.name_len <= LONGEST_NAME as u64, TooComplex));
        if let Some((at, len)) = label.extra_field(file, UNICODE_PATH) {
            let (mut other, len) = (Self::new(), len.saturating_sub(BEFORE_UNICODE_PATH));
            let other = other.read(file, at + BEFORE_UNICODE_PATH, len)?;
            if other != name {
                ending = ending.and(visit(file, other, entry)).and(require(len <= LONGEST_NAME as u64, TooComplex));
            }
        }
        ending
    }

    /// The name as the most lenient program takes it: `\word\a.xml` and `./word/a.xml` are `word/a.xml`, and a
    /// NUL ends it. Of a name that is too long, this gives the start.
    fn read(&mut self, file: &mut File<'_>, at: u64, len: u64) -> Result<&[u8], Cause> {
        let name = &mut self.0[..len.min(LONGEST_NAME as u64) as usize];
        file.spend(cost::READ + cost::MATCHED_BYTE * name.len());
        require(file.copy(at, name).len() == name.len(), Broken)?;
        // Fast path: most names need no mending.
        if find_byte(name, [b'\\', 0]).is_none() {
            return Ok(without_root(name));
        }
        name.iter_mut().for_each(|byte| *byte = if *byte == b'\\' { b'/' } else { *byte });
        Ok(without_root(clip(name, find_byte(name, [0]).unwrap_or(name.len()))))
    }
}

fn without_root(mut name: &[u8]) -> &[u8] {
    while let [b'/', rest @ ..] | [b'.', b'/', rest @ ..] = name {
        name = rest;
    }
    name
}
