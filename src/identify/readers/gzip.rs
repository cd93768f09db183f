//! The start of what a gzip file holds, by [RFC 1952](https://www.rfc-editor.org/rfc/rfc1952).

use super::Found;
use super::inflate::{self, Extent};
use crate::identify::file::File;
use crate::identify::tree::Fact;
use crate::identify::word::{LONGEST, Word};

const HEADER_LEN: u64 = 10;
const FLAGS_AT: usize = 3;
const HAS_CHECKSUM: u8 = 1 << 1;
const HAS_EXTRA: u8 = 1 << 2;
const HAS_NAME: u8 = 1 << 3;
const HAS_COMMENT: u8 = 1 << 4;

pub fn read(file: &mut File<'_>, found: Found<'_>) -> Option<()> {
    let (flags, mut at) = (*file.head.get(FLAGS_AT)?, HEADER_LEN);
    if flags & HAS_EXTRA != 0 {
        at += 2 + u64::from(u16::from_le_bytes(file.array(at)?));
    }
    for _ in [HAS_NAME, HAS_COMMENT].into_iter().filter(|flag| flags & flag != 0) {
        at = file.find(&[0], at, u64::MAX)? + 1;
    }
    if flags & HAS_CHECKSUM != 0 {
        at += 2;
    }
    let mut start = Word::new();
    inflate::raw(file, at, Extent::Start(LONGEST), &mut |bytes| start.push_all(bytes));
    found(Fact::GzipStart, &start);
    Some(())
}
