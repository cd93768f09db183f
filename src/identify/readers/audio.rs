//! Audio that does not start at the start: behind a tag, or recorded from the middle of a stream.

use super::Found;
use crate::base::scan::find_byte;
use crate::base::slice::{clip, rest_from};
use crate::identify::Format;
use crate::identify::cause::Cause::Broken;
use crate::identify::cause::Ending;
use crate::identify::file::{BLOCK, File};
use crate::identify::tree::{Fact, Tree};

const TAG_HEADER_LEN: u64 = 10;
const HAS_FOOTER: u8 = 0x10;
/// Bits of a frame's third byte that stay the same throughout a stream.
const SAMPLE_RATE: u8 = 0x0C;
/// A row asks for two frames in a row, which other data has now and then by chance.
const FRAMES_NEEDED: usize = 3;
const LONGEST_FRAME: usize = 2048;
/// A row reads no more of the next frame.
const FRAME_HEADER_LEN: usize = 8;
const ID3V1_LEN: usize = 128;

/// Reports the format that the rows give to what follows the [ID3v2](https://id3.org/id3v2.4.0-structure) tags.
pub fn behind_id3(file: &mut File<'_>, tree: &'static Tree, found: Found<'_>) -> Ending {
    let (at, mut buffer) = (end_of_id3(file), None::<[u8; 2 * BLOCK]>);
    let rest = file.read_long(at, &mut buffer);
    // The tag shows that this is audio, so behind some junk one match will do.
    let format = tree.match_rows(rest).map(|row| row.format).or_else(|| of_frames(rest, 1, tree));
    let format = format.or_else(|| of_lone_frame(rest, tree)).ok_or(Broken)?;
    found(Fact::BehindId3, format.as_str().as_bytes());
    Ok(())
}

pub fn end_of_id3(file: &mut File<'_>) -> u64 {
    let mut at = 0;
    while let Some([b'I', b'D', b'3', _, _, flags, size @ ..]) = file.array::<10>(at) {
        let size = size.iter().fold(0, |size, &byte| size << 7 | u64::from(byte & 0x7F));
        at += TAG_HEADER_LEN + size + if flags & HAS_FOOTER == 0 { 0 } else { TAG_HEADER_LEN };
    }
    // Some programs pad beyond the size that they state.
    file.behind_zeros(at)
}

/// Reports the format that the rows give to several frames whose headers start alike, or to a file of one frame.
pub fn frames(head: &[u8], tree: &'static Tree, found: Found<'_>) -> Ending {
    let format = of_frames(head, FRAMES_NEEDED, tree).or_else(|| of_lone_frame(head, tree));
    format.inspect(|format| found(Fact::Frames, format.as_str().as_bytes()));
    Ok(())
}

/// MPEG audio and ADTS frames start with eleven set bits. Runs of set bits are common, and no frame.
fn is_sync(bytes: &[u8]) -> bool {
    matches!(bytes, [0xFF, 0xE0..=0xFE, ..])
}

/// A row looks for the next header where a frame ends. With the frame's own header put behind the file, it matches if
/// the frame ends just where the file does.
#[inline(never)]
fn of_lone_frame(file: &[u8], tree: &'static Tree) -> Option<Format> {
    let header = file.first_chunk::<FRAME_HEADER_LEN>().filter(|header| is_sync(*header))?;
    let untagged = file.split_last_chunk::<ID3V1_LEN>().filter(|(_, tag)| tag.starts_with(b"TAG"));
    let frame = untagged.map_or(file, |(frame, _)| frame);
    let mut buffer = [0; BLOCK];
    let both = buffer.get_mut(..frame.len() + FRAME_HEADER_LEN)?;
    both.iter_mut().zip(frame.iter().chain(header)).for_each(|(place, &byte)| *place = byte);
    Some(tree.match_rows(both)?.format)
}

fn of_frames(head: &[u8], count: usize, tree: &'static Tree) -> Option<Format> {
    let mut rest = head;
    let mut frames = core::iter::from_fn(|| {
        let next_ones = |at: usize| Some(at + find_byte(rest_from(clip(rest, LONGEST_FRAME), at), [0xFF])?);
        let places = core::iter::successors(next_ones(0), |at| next_ones(at + 1));
        let mut starts = places.map(|at| rest_from(rest, at)).filter(|bytes| is_sync(bytes));
        let (frame, format) = starts.find_map(|frame| Some((frame, tree.match_rows(frame)?.format)))?;
        rest = rest_from(frame, 1);
        Some((format, *frame.get(1)?, frame.get(2)? & SAMPLE_RATE))
    });
    let first = frames.next()?;
    (1..count).all(|_| frames.next() == Some(first)).then_some(first.0)
}
