//! The chunks of a PNG file that come before its image.

use super::Found;
use crate::base::field::Field;
use crate::identify::file::File;
use crate::identify::tree::Fact;

const CHUNK_LEN: Field<4> = Field::at(0);
const SIGNATURE_LEN: u64 = 8;
/// A chunk's length, type and checksum.
const OVERHEAD: u64 = 12;

pub fn read(file: &mut File<'_>, found: Found<'_>) -> Option<()> {
    let mut at = SIGNATURE_LEN;
    loop {
        let header = file.array::<8>(at)?;
        match header.last_chunk()? {
            b"IDAT" => return Some(()),
            name => found(Fact::PngChunk, name),
        }
        at += OVERHEAD + CHUNK_LEN.be(&header);
    }
}
