//! The records of a PowerPoint 97-2003 document, by \[MS-PPT\].
//!
//! Each quick save appends what has changed, and then an edit: a record that leads to a directory of the new parts, and
//! to the edit before. The stream `Current User` leads to the last edit.

use core::ops::Range;

use super::open;
use super::stream::Stream;
use crate::base::field::Field;
use crate::identify::file::File;
use crate::identify::readers::Found;
use crate::identify::tree::Fact;
use crate::identify::word::Word;

const USER_LEN: usize = 20;
const USER_TOKEN: Field<4> = Field::at(12);
const USER_LAST_EDIT: Field<4> = Field::at(16);
const ENCRYPTED_TOKEN: u64 = 0xF3D1_C4DF;

const EDIT_LEN: usize = 28;
const EDIT_BEFORE: Field<4> = Field::at(16);
const EDIT_DIRECTORY: Field<4> = Field::at(20);
const EDIT_DOCUMENT_ID: Field<4> = Field::at(24);
/// A run of offsets in a directory starts with a number, whose low bits are the first ID and the rest their count.
const ID_BITS: u32 = 20;

const HEADER_LEN: usize = 8;
const VERSION: Field<1> = Field::at(0);
const TYPE: Field<2> = Field::at(2);
const LEN: Field<4> = Field::at(4);
/// The low bits of the version of a record that holds others.
const CONTAINER: u64 = 0xF;
const DOCUMENT: u64 = 1000;
const VBA_INFO: u64 = 1024;
const HAS_MACROS_AT: u64 = 4;
/// The record about VBA lies this deep in the document.
const DEPTH: u8 = 3;

/// Reports the type of each record in the document, or else `encrypted`. That about VBA has whether there are any
/// macros, as in `1024=1`.
pub fn read(file: &mut File<'_>, found: Found<'_>) -> Option<()> {
    let user = open(file, &["Current User"])?.array::<USER_LEN>(file, 0)?;
    if USER_TOKEN.le(&user) == ENCRYPTED_TOKEN {
        found(Fact::PowerPointRecord, b"encrypted");
        return Some(());
    }
    let stream = &mut open(file, &["PowerPoint Document"])?;
    let at = find_document(file, stream, USER_LAST_EDIT.le(&user))?;
    let header = stream.array(file, at).filter(|header| TYPE.le(header) == DOCUMENT)?;
    records(file, stream, content(at, &header), DEPTH, found)
}

/// In the latest directory that has it.
fn find_document(file: &mut File<'_>, stream: &mut Stream, last_edit: u64) -> Option<u64> {
    let mut edit = stream.array::<EDIT_LEN>(file, last_edit)?;
    let wanted = EDIT_DOCUMENT_ID.le(&edit);
    loop {
        let mut rest = content(EDIT_DIRECTORY.le(&edit), &stream.array(file, EDIT_DIRECTORY.le(&edit))?);
        while !rest.is_empty() {
            let run = number(file, stream, rest.start)?;
            let (first, count) = (run % (1 << ID_BITS), run >> ID_BITS);
            if (first..first + count).contains(&wanted) {
                return number(file, stream, rest.start + 4 * (1 + wanted - first));
            }
            rest.start += 4 * (1 + count);
        }
        edit = stream.array(file, Some(EDIT_BEFORE.le(&edit)).filter(|&before| before != 0)?)?;
    }
}

fn records(file: &mut File<'_>, stream: &mut Stream, mut rest: Range<u64>, depth: u8, found: Found<'_>) -> Option<()> {
    while rest.start + HEADER_LEN as u64 <= rest.end {
        let header = stream.array(file, rest.start)?;
        let (kind, inner) = (TYPE.le(&header), content(rest.start, &header));
        rest.start = inner.end;
        if kind == VBA_INFO {
            let has_macros = number(file, stream, inner.start + HAS_MACROS_AT)? != 0;
            found(Fact::PowerPointRecord, &Word::of_pair(kind, has_macros.into()));
        } else {
            found(Fact::PowerPointRecord, &Word::of_number(kind));
        }
        if depth > 1 && VERSION.le(&header) & CONTAINER == CONTAINER {
            records(file, stream, inner.start..inner.end.min(rest.end), depth - 1, found)?;
        }
    }
    Some(())
}

fn content(record: u64, header: &[u8; HEADER_LEN]) -> Range<u64> {
    let start = record + HEADER_LEN as u64;
    start..start + LEN.le(header)
}

fn number(file: &mut File<'_>, stream: &mut Stream, at: u64) -> Option<u64> {
    Some(u32::from_le_bytes(stream.array(file, at)?).into())
}
