//! The tracks of a Matroska or WebM file, by [RFC 9559](https://www.rfc-editor.org/rfc/rfc9559).

use core::ops::Range;

use super::Found;
use crate::base::field::big_endian;
use crate::base::slice::{clip, from};
use crate::identify::file::File;
use crate::identify::tree::Fact;
use crate::identify::word::Word;

const WIDEST_INTEGER: usize = 8;
const SEGMENT: u64 = 0x1853_8067;
const TRACKS: u64 = 0x1654_AE6B;
const TRACK_ENTRY: u64 = 0xAE;
const TRACK_TYPE: u64 = 0x83;

pub fn read(file: &mut File<'_>, found: Found<'_>) -> Option<()> {
    let segment = child(file, 0..u64::MAX, SEGMENT)?;
    let mut tracks = child(file, segment, TRACKS)?;
    while !tracks.is_empty() {
        if let (TRACK_ENTRY, entry) = next_element(file, &mut tracks)? {
            let value = child(file, entry, TRACK_TYPE)?;
            // Every type fits in the last byte, however wide the number is written.
            let [kind] = file.array(value.max()?)?;
            found(Fact::EbmlTrack, &Word::of_number(kind.into()));
        }
    }
    Some(())
}

fn child(file: &mut File<'_>, mut rest: Range<u64>, wanted: u64) -> Option<Range<u64>> {
    core::iter::from_fn(|| next_element(file, &mut rest)).find(|&(id, _)| id == wanted).map(|(_, content)| content)
}

/// Takes an element from the start of `rest`, and gives its ID and where its content is.
#[inline]
fn next_element(file: &mut File<'_>, rest: &mut Range<u64>) -> Option<(u64, Range<u64>)> {
    let mut buffer = [0; 2 * WIDEST_INTEGER];
    let header = file.read(rest.start, &mut buffer);
    let (id, id_len) = variable_integer(header)?;
    let (marked_size, size_len) = variable_integer(from(header, id_len))?;
    let all_ones = (1 << (7 * size_len)) - 1;
    let start = Some(rest.start + (id_len + size_len) as u64).filter(|&start| start <= rest.end)?;
    // A recorder does not know the size in advance, and writes all ones.
    let end = match marked_size & all_ones {
        size if size == all_ones => rest.end,
        size => start.checked_add(size).filter(|&end| end <= rest.end)?,
    };
    rest.start = end;
    Some((id, start..end))
}

/// Its value with the marker bit, and its length.
fn variable_integer(bytes: &[u8]) -> Option<(u64, usize)> {
    let len = bytes.first()?.leading_zeros() as usize + 1;
    (len <= bytes.len().min(WIDEST_INTEGER)).then(|| (big_endian(clip(bytes, len)), len))
}
