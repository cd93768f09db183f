//! The top-level boxes and the tracks of an ISO base media or QuickTime file.

use core::ops::Range;

use super::content::within;
use super::{Found, STILL};
use crate::base::field::Field;
use crate::identify::cause::Cause::Broken;
use crate::identify::cause::Ending;
use crate::identify::file::File;
use crate::identify::tree::Fact;

const BOX_SIZE: Field<4> = Field::at(0);
/// A handler box has its version, its flags and a reserved number first.
const HANDLER_TYPE_AT: u64 = 8;
/// In a track's header, behind two times of four bytes or, from version 1, of eight.
const TRACK_ID_AT: u64 = 12;
const WIDE_TRACK_ID_AT: u64 = 20;
const SAMPLE_COUNT_AT: u64 = 8;
/// In the box that describes the samples, behind its count and its first entry's size.
const CODEC_AT: u64 = 12;
/// FFmpeg stores a JPEG in MP4 under the last of these.
const PICTURE_CODECS: [&[u8; 4]; 3] = [b"jpeg", b"png ", b"mp4v"];

/// Reads up to the end of the movie box, which may follow the media.
pub fn read(file: &mut File<'_>, found: Found<'_>) -> Ending {
    let mut rest = 0..u64::MAX;
    let mut movie = loop {
        let (name, content) = next_box(file, &mut rest).ok_or(Broken)?;
        found(Fact::Mp4Box, &name);
        if name == *b"moov" {
            break content;
        }
    };
    // The sound comes before the track of its chapters' pictures.
    let mut chapters = [0; 16];
    while has_box(&movie) {
        let (name, track) = next_box(file, &mut movie).ok_or(Broken)?;
        if name == *b"trak" {
            let media = child(file, track.clone(), b"mdia").ok_or(Broken)?;
            let handler = child(file, media.clone(), b"hdlr").ok_or(Broken)?;
            let handler = file.need::<4>(handler.start.saturating_add(HANDLER_TYPE_AT))?;
            let is_still = handler == *b"vide"
                && (is_listed(file, track.clone(), &chapters) || is_one_picture(file, media) == Some(true));
            found(Fact::Mp4Track, if is_still { STILL } else { &handler });
            if let Some(ids) = descendant(file, track, &[b"tref", b"chap"]) {
                file.copy(ids.start, within(&mut chapters, ids.start, ids.end));
            }
        }
    }
    Ok(())
}

/// Whether the track's ID is among these.
fn is_listed(file: &mut File<'_>, track: Range<u64>, ids: &[u8; 16]) -> bool {
    let id = |file: &mut File<'_>| {
        let header = child(file, track, b"tkhd")?.start;
        let [version] = file.array(header)?;
        file.array::<4>(header.saturating_add(if version == 0 { TRACK_ID_AT } else { WIDE_TRACK_ID_AT }))
    };
    *ids != [0; 16] && id(file).is_some_and(|id| ids.as_chunks().0.contains(&id))
}

/// A clip of one frame in a codec for video is still a video.
fn is_one_picture(file: &mut File<'_>, media: Range<u64>) -> Option<bool> {
    let table = descendant(file, media, &[b"minf", b"stbl"])?;
    let mut field = |name, offset| {
        let content = child(file, table.clone(), name)?;
        file.array::<4>(content.start.checked_add(offset)?)
    };
    Some(
        PICTURE_CODECS.contains(&&field(b"stsd", CODEC_AT)?)
            && u32::from_be_bytes(field(b"stsz", SAMPLE_COUNT_AT)?) == 1,
    )
}

pub fn descendant(file: &mut File<'_>, content: Range<u64>, path: &[&[u8; 4]]) -> Option<Range<u64>> {
    path.iter().try_fold(content, |content, name| child(file, content, name))
}

/// QuickTime may end a list with four zeros.
fn has_box(rest: &Range<u64>) -> bool {
    rest.end.saturating_sub(rest.start) >= 8
}

pub fn child(file: &mut File<'_>, mut rest: Range<u64>, wanted: &[u8; 4]) -> Option<Range<u64>> {
    core::iter::from_fn(|| next_box(file, &mut rest)).find(|(name, _)| name == wanted).map(|(_, content)| content)
}

/// Takes a box from the start of `rest`, and gives its type and where its content is.
pub fn next_box(file: &mut File<'_>, rest: &mut Range<u64>) -> Option<([u8; 4], Range<u64>)> {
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
