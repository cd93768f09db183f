//! The chunks of a WAVE or AVI file. The length of the whole is often wrong, so those of the chunks count.

use super::{is_name, unsigned};
use crate::identify::cause::Fault::{self, Broken, Cut};
use crate::identify::cause::require;
use crate::identify::file::File;
use crate::identify::readers::audio::end_of_id3;

const HEADER_LEN: u64 = 12;
const CHUNK_HEADER_LEN: u64 = 8;
const LEN_AT: u64 = 4;
/// RF64 has the length of its samples here, in eight bytes.
const WIDE_DATA_LEN_AT: u64 = 28;
/// A list's length counts its type.
const EMPTY_LIST_LEN: u64 = 4;

pub fn measure(file: &mut File<'_>) -> Result<(), Fault> {
    let start = end_of_id3(file);
    // Behind a tag and some junk, the header's place is not known.
    let (is_big_endian, is_wide) = match &file.array(start).ok_or(Cut)? {
        b"RIFF" => (false, false),
        b"RIFX" => (true, false),
        b"RF64" | b"BW64" => (false, true),
        _ => return Err(Broken),
    };
    let stated_end = start + CHUNK_HEADER_LEN + unsigned(file, start + LEN_AT, 4, is_big_endian)?;
    let (mut at, mut has_media) = (start + HEADER_LEN, false);
    while let Some([name @ .., _, _, _, _]) = file.array::<8>(at) {
        // A large AVI file goes on in further RIFF chunks. All else behind the end is a trailer.
        if has_media && (!is_name(&name) || at >= stated_end && name != *b"RIFF") {
            break;
        }
        let is_media = name == *b"data" || name == *b"LIST" && file.array(at + CHUNK_HEADER_LEN) == Some(*b"movi");
        let len = match is_wide && is_media {
            true => unsigned(file, start + WIDE_DATA_LEN_AT, 8, false)?,
            false => unsigned(file, at + LEN_AT, 4, is_big_endian)?,
        };
        if is_media && is_unknown(len, is_wide) {
            return Ok(());
        }
        let end = (at + CHUNK_HEADER_LEN).saturating_add(len);
        require(end <= file.len(), if is_name(&name) { Cut } else { Broken })?;
        (at, has_media) = (end + len % 2, has_media || is_media);
    }
    require(has_media, Cut)
}

/// A program that writes to a pipe cannot go back to fill in the length. It leaves none, or about the largest number,
/// signed or not.
fn is_unknown(len: u64, is_wide: bool) -> bool {
    let is_largest = match is_wide {
        true => len >= i64::MAX as u64,
        false => matches!(len, 0x7FFF_0000..=0x8000_FFFF | 0xFFFF_0000..),
    };
    len <= EMPTY_LIST_LEN || is_largest
}
