//! The tracks of a Matroska or WebM file, by [RFC 9559](https://www.rfc-editor.org/rfc/rfc9559).

use core::ops::Range;

use super::{Found, STILL};
use crate::base::field::big_endian;
use crate::base::slice::{clip, rest_from};
use crate::base::vint;
use crate::identify::cause::Cause::Broken;
use crate::identify::cause::Ending;
use crate::identify::file::File;
use crate::identify::tree::Fact;
use crate::identify::word::Word;

const WIDEST_INTEGER: usize = 8;
const SEGMENT: u64 = 0x1853_8067;
const TRACKS: u64 = 0x1654_AE6B;
const TRACK_ENTRY: u64 = 0xAE;
const TRACK_NUMBER: u64 = 0xD7;
const TRACK_TYPE: u64 = 0x83;
const CODEC: u64 = 0x86;
/// How the names for JPEG and for Windows' codecs start. FFmpeg stores a PNG as one of those.
const PICTURE_CODECS: [&[u8; 7]; 2] = [b"V_MJPEG", b"V_MS/VF"];
const VIDEO: u8 = 1;
const CLUSTER: u64 = 0x1F43_B675;
const BLOCK_GROUP: u64 = 0xA0;
const BLOCK: u64 = 0xA1;
const SIMPLE_BLOCK: u64 = 0xA3;
/// About a minute of sound. A picture that lasts so long is a cover.
const TELLING_BLOCKS: usize = 2000;

pub fn read(file: &mut File<'_>, found: Found<'_>) -> Ending {
    let segment = child(file, 0..u64::MAX, SEGMENT).ok_or(Broken)?;
    let mut tracks = child(file, segment.clone(), TRACKS).ok_or(Broken)?;
    let clusters = tracks.end..segment.end;
    while !tracks.is_empty() {
        if let (TRACK_ENTRY, entry) = next_element(file, &mut tracks).ok_or(Broken)? {
            let kind = small_number(file, entry.clone(), TRACK_TYPE).ok_or(Broken)?;
            let is_still = kind == VIDEO
                && has_picture_codec(file, entry.clone())
                && small_number(file, entry, TRACK_NUMBER)
                    .is_some_and(|track| has_one_frame(file, clusters.clone(), track) == Some(true));
            let number = Word::of_number(kind.into());
            found(Fact::EbmlTrack, if is_still { STILL } else { &number });
        }
    }
    Ok(())
}

/// The last byte of a child, however wide its number is written.
fn small_number(file: &mut File<'_>, parent: Range<u64>, id: u64) -> Option<u8> {
    let value = child(file, parent, id)?;
    file.array(value.max()?).map(|[last]| last)
}

fn has_picture_codec(file: &mut File<'_>, entry: Range<u64>) -> bool {
    child(file, entry, CODEC)
        .and_then(|codec| file.array(codec.start))
        .is_some_and(|start| PICTURE_CODECS.contains(&&start))
}

/// `None` if the file ends too soon to tell.
fn has_one_frame(file: &mut File<'_>, mut rest: Range<u64>, track: u8) -> Option<bool> {
    let (mut own, mut others) = (0, 0);
    while !rest.is_empty() && own < 2 && others < TELLING_BLOCKS {
        match next_element(file, &mut rest)? {
            // An element's children follow it, so stepping in needs no stack.
            (CLUSTER | BLOCK_GROUP, content) => rest.start = content.start,
            // A block starts with its track's number, whose marker is the top bit.
            (BLOCK | SIMPLE_BLOCK, block) if file.array(block.start)? == [0x80 | track] => own += 1,
            (BLOCK | SIMPLE_BLOCK, _) => others += 1,
            _ => {}
        }
    }
    Some(own == 1)
}

fn child(file: &mut File<'_>, mut rest: Range<u64>, wanted: u64) -> Option<Range<u64>> {
    core::iter::from_fn(|| next_element(file, &mut rest)).find(|&(id, _)| id == wanted).map(|(_, content)| content)
}

/// Takes an element from the start of `rest`, and gives its ID and where its content is.
#[inline]
fn next_element(file: &mut File<'_>, rest: &mut Range<u64>) -> Option<(u64, Range<u64>)> {
    let mut buffer = [0; 2 * WIDEST_INTEGER];
    let header = file.read(rest.start, &mut buffer);
    let (_, id_len) = vint::read_valid(header)?;
    // An ID is written with its marker bit.
    let id = big_endian(clip(header, id_len));
    let (size, size_len) = vint::read_valid(rest_from(header, id_len))?;
    let all_ones = (1 << (7 * size_len)) - 1;
    let start = Some(rest.start + (id_len + size_len) as u64).filter(|&start| start <= rest.end)?;
    // A recorder does not know the size in advance, and writes all ones.
    let end = if size == all_ones { rest.end } else { start.checked_add(size).filter(|&end| end <= rest.end)? };
    rest.start = end;
    Some((id, start..end))
}
