//! The top-level boxes and the tracks of an ISO base media or QuickTime file.

use core::ops::Range;

use super::Found;
use crate::base::field::Field;
use crate::identify::file::File;
use crate::identify::tree::Fact;

const BOX_SIZE: Field<4> = Field::at(0);
/// A handler box has its version, its flags and a reserved number first.
const HANDLER_TYPE_AT: u64 = 8;

/// Reads up to the end of the movie box, which may follow the media.
pub fn read(file: &mut File<'_>, found: Found<'_>) -> Option<()> {
    let mut rest = 0..u64::MAX;
    let mut movie = loop {
        let (name, content) = next_box(file, &mut rest)?;
        found(Fact::Mp4Box, &name);
        if name == *b"moov" {
            break content;
        }
    };
    while has_box(&movie) {
        let (name, track) = next_box(file, &mut movie)?;
        if name == *b"trak" {
            let media = child(file, track, b"mdia")?;
            let handler = child(file, media, b"hdlr")?;
            found(Fact::Mp4Track, &file.array::<4>(handler.start.checked_add(HANDLER_TYPE_AT)?)?);
        }
    }
    Some(())
}

/// QuickTime may end a list with four zeros.
fn has_box(rest: &Range<u64>) -> bool {
    rest.end.saturating_sub(rest.start) >= 8
}

fn child(file: &mut File<'_>, mut rest: Range<u64>, wanted: &[u8; 4]) -> Option<Range<u64>> {
    core::iter::from_fn(|| next_box(file, &mut rest)).find(|(name, _)| name == wanted).map(|(_, content)| content)
}

/// Takes a box from the start of `rest`, and gives its type and where its content is.
#[inline(always)]
fn next_box(file: &mut File<'_>, rest: &mut Range<u64>) -> Option<([u8; 4], Range<u64>)> {
    let header = file.array::<8>(rest.start).filter(|_| has_box(rest))?;
    let (header_len, len) = match BOX_SIZE.be(&header) {
        0 => (8, rest.end - rest.start),
        1 => (16, u64::from_be_bytes(file.array(rest.start + 8)?)),
        len => (8, len),
    };
    let end = rest.start.checked_add(len).filter(|&end| len >= header_len && end <= rest.end)?;
    let content = rest.start + header_len..end;
    rest.start = end;
    Some((*header.last_chunk()?, content))
}
