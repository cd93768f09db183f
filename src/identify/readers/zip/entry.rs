//! What the central and the local header of an entry have in common: a name, and extra fields.

use super::Visit;
use crate::base::field::Field;
use crate::base::scan::find_byte;
use crate::base::slice::clip;
use crate::identify::file::File;
pub use crate::matcher::runtime::zip_local as local;

pub const LOCAL_HEADER: &[u8; 4] = b"PK\x03\x04";
pub const CENTRAL_HEADER: &[u8; 4] = b"PK\x01\x02";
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

/// Only the start of a longer name is tested.
const LONGEST_NAME: usize = 1024;

#[derive(Clone, Copy, Default)]
pub struct Entry {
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
    #[inline(always)]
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

    /// Gives `visit` the entry under each name that a program could know it by. `None` if the name is cut off.
    #[inline(always)]
    pub fn visit(&mut self, file: &mut File<'_>, label: Label, entry: Entry, visit: Visit<'_>) -> Option<()> {
        // Fast path: most names need no mending, and so no copy.
        let len = label.name_len as usize;
        file.spend(len.min(LONGEST_NAME));
        let stored = self.0.get_mut(..len).map(|buffer| file.read(label.at, buffer));
        match stored.filter(|name| name.len() == len && find_byte(name, [b'\\', 0]).is_none()) {
            Some(name) => visit(without_root(name), entry),
            None => visit(self.read(file, label.at, label.name_len)?, entry),
        }
        if let Some((at, len)) = label.extra_field(file, UNICODE_PATH) {
            let name = self.read(file, label.at, label.name_len)?;
            let mut other = Self::new();
            let other = other.read(file, at + BEFORE_UNICODE_PATH, len.saturating_sub(BEFORE_UNICODE_PATH));
            other.filter(|other| *other != name).inspect(|other| visit(other, entry));
        }
        Some(())
    }

    /// The name as the most lenient program takes it: `\word\a.xml` and `./word/a.xml` are `word/a.xml`, and a
    /// NUL ends it.
    #[inline(never)]
    fn read(&mut self, file: &mut File<'_>, at: u64, len: u64) -> Option<&[u8]> {
        if len > LONGEST_NAME as u64 {
            file.mark_ambiguous();
        }
        let buffer = self.0.get_mut(..LONGEST_NAME.min(len as usize))?;
        file.spend(buffer.len());
        (file.copy(at, buffer).len() == buffer.len()).then_some(())?;
        buffer.iter_mut().for_each(|byte| *byte = if *byte == b'\\' { b'/' } else { *byte });
        Some(without_root(clip(buffer, find_byte(buffer, [0]).unwrap_or(buffer.len()))))
    }
}

fn without_root(mut name: &[u8]) -> &[u8] {
    while let [b'/', rest @ ..] | [b'.', b'/', rest @ ..] = name {
        name = rest;
    }
    name
}
