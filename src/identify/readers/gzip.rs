//! What a gzip file holds, by [RFC 1952](https://www.rfc-editor.org/rfc/rfc1952).

use super::Found;
use super::content::{Content, FileRange};
use super::inflate::Inflater;
use crate::base::slice::clip;
use crate::identify::cause::Cause::{self, Broken};
use crate::identify::cause::Ending;
use crate::identify::file::File;
use crate::identify::tree::Fact;
use crate::identify::word::LONGEST;

const HEADER_LEN: usize = 10;
const FLAGS_AT: usize = 3;
const HAS_CHECKSUM: u8 = 1 << 1;
const HAS_EXTRA: u8 = 1 << 2;
const HAS_NAME: u8 = 1 << 3;
const HAS_COMMENT: u8 = 1 << 4;
const TRAILER_LEN: u64 = 8;

/// Reports the start of what it holds.
pub fn read(file: &mut File<'_>, found: Found<'_>) -> Ending {
    let data = &mut FileRange::to_the_end(data_start(file, 0)?);
    Inflater::lend(file, |file, inflater| {
        let (mut start, mut inflated) = ([0; LONGEST], inflater.open(data));
        let copied = inflated.copy(file, 0, &mut start);
        // A file that was cut short still shows what it held.
        let len = copied.unwrap_or_else(|_| inflated.given() as usize);
        found(Fact::GzipStart, clip(&start, len));
        copied.map(drop)
    })
}

/// Where the data of the last member ends. Several members may stand one after another.
pub fn end(file: &mut File<'_>) -> Result<u64, Cause> {
    Inflater::lend(file, |file, inflater| {
        let mut member = 0;
        loop {
            let data = data_start(file, member)?;
            let end = data + inflater.open(&mut FileRange::to_the_end(data)).deflated_len(file)?;
            member = end + TRAILER_LEN;
            if file.array::<2>(member).as_ref() != file.head.first_chunk() {
                return Ok(end);
            }
        }
    })
}

fn data_start(file: &mut File<'_>, member: u64) -> Result<u64, Cause> {
    let (flags, mut at) = (file.need::<HEADER_LEN>(member)?[FLAGS_AT], member + HEADER_LEN as u64);
    if flags & HAS_EXTRA != 0 {
        at += 2 + u64::from(u16::from_le_bytes(file.need(at)?));
    }
    for _ in [HAS_NAME, HAS_COMMENT].into_iter().filter(|flag| flags & flag != 0) {
        at = file.find(&[0], at, u64::MAX).ok_or(Broken)? + 1;
    }
    Ok(if flags & HAS_CHECKSUM != 0 { at + 2 } else { at })
}
