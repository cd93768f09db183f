//! The chunks of a [PNG](https://www.w3.org/TR/png-3/) file.

use super::Found;
use crate::base::field::Field;
use crate::identify::cause::Fault::{self, Broken, Cut};
use crate::identify::cause::{Ending, require};
use crate::identify::file::File;
use crate::identify::structure::Sizes;
use crate::identify::tree::Fact;

pub const SIGNATURE_LEN: u64 = 8;
const CHUNK_LEN: Field<4> = Field::at(0);
const CHUNK_HEADER_LEN: u64 = 8;
const CHECKSUM_LEN: u64 = 4;
const LAST_CHUNK: &[u8; 12] = b"\0\0\0\0IEND\xAE\x42\x60\x82";

const IMAGE_HEADER_LEN: u64 = 13;
const WIDTH: Field<4> = Field::at(0);
const HEIGHT: Field<4> = Field::at(4);
/// The low four bits of a zlib stream's first byte.
const DEFLATE: u8 = 8;

/// Reports each name up to the image, and also `frames` if the chunk that controls an animation counts several.
pub fn read(file: &mut File<'_>, found: Found<'_>) -> Ending {
    let mut at = SIGNATURE_LEN;
    loop {
        let chunk = next_chunk(file, &mut at)?;
        found(Fact::PngChunk, &chunk.name);
        match &chunk.name {
            b"IDAT" => return Ok(()),
            b"acTL" if u32::from_be_bytes(file.need(chunk.data_at)?) > 1 => found(Fact::PngChunk, b"frames"),
            _ => {}
        }
    }
}

pub fn measure(file: &mut File<'_>, sizes: &mut Sizes) -> Result<(), Fault> {
    let mut at = SIGNATURE_LEN;
    let (width, height) = headers(file, &mut at)?;
    sizes.note(width, height)?;
    if !file.ends_with(LAST_CHUNK) {
        while next_chunk(file, &mut at)?.name != *b"IEND" {}
    }
    Ok(())
}

/// Reads up to the first chunk that has image data, and gives the largest size that a header states.
pub fn headers(file: &mut File<'_>, at: &mut u64) -> Result<(u64, u64), Fault> {
    let (mut largest, mut is_apples) = (None, false);
    loop {
        let chunk = next_chunk(file, at)?;
        match &chunk.name {
            b"IHDR" => {
                require(chunk.len >= IMAGE_HEADER_LEN, Broken)?;
                let header = file.array::<8>(chunk.data_at).ok_or(Cut)?;
                let size = (WIDTH.be(&header), HEIGHT.be(&header));
                largest = largest.into_iter().chain([size]).max_by_key(|(width, height)| width * height);
            }
            // The images in an iOS app have no zlib header.
            b"CgBI" => is_apples = true,
            b"IDAT" if chunk.len > 0 => {
                let [method] = file.array(chunk.data_at).ok_or(Cut)?;
                return largest.filter(|_| is_apples || method & 0x0F == DEFLATE).ok_or(Broken);
            }
            b"IEND" => return Err(Broken),
            _ => {}
        }
    }
}

struct Chunk {
    name: [u8; 4],
    data_at: u64,
    len: u64,
}

/// Leaves `at` behind the chunk.
fn next_chunk(file: &mut File<'_>, at: &mut u64) -> Result<Chunk, Fault> {
    let header @ [_, _, _, _, name @ ..] = file.array::<8>(*at).ok_or(Cut)?;
    require(name.iter().all(u8::is_ascii_alphanumeric), Broken)?;
    let chunk = Chunk { name, data_at: *at + CHUNK_HEADER_LEN, len: CHUNK_LEN.be(&header) };
    *at = chunk.data_at + chunk.len + CHECKSUM_LEN;
    Ok(chunk)
}
