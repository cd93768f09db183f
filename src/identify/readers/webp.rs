//! The first frames of a [WebP](https://www.rfc-editor.org/rfc/rfc9649) file.

use super::Found;
use crate::base::field::Field;
use crate::identify::cause::Fault::{self, Broken, Cut};
use crate::identify::cause::{Ending, require};
use crate::identify::file::File;
use crate::identify::structure::Sizes;
use crate::identify::tree::Fact;

const HEADER_LEN: u64 = 12;
const CHUNK_HEADER_LEN: u64 = 8;
/// The file is a chunk too.
const CHUNK_LEN: Field<4> = Field::at(4);

// The offsets count from a chunk's start. All but the lossy size are stored less one.
const CANVAS_WIDTH: Field<3> = Field::at(12);
const CANVAS_HEIGHT: Field<3> = Field::at(15);
const FRAME_WIDTH: Field<3> = Field::at(14);
const FRAME_HEIGHT: Field<3> = Field::at(17);
const LOSSY_WIDTH: Field<2> = Field::at(14);
const LOSSY_HEIGHT: Field<2> = Field::at(16);
const LOSSLESS_SIZE: Field<4> = Field::at(9);
/// A coded image has so many bits for each side.
const SIDE_BITS: u32 = 14;
const SIDE: u64 = (1 << SIDE_BITS) - 1;

/// Reports `1` and `2`, as far as there are frames.
pub fn read(file: &mut File<'_>, found: Found<'_>) -> Ending {
    let mut at = HEADER_LEN;
    for number in [b"1", b"2"] {
        let frame = next_frame(file, &mut at)?;
        found(Fact::WebpFrame, number);
        if frame.is_still {
            break;
        }
    }
    Ok(())
}

/// Later frames are not read, since decoders refuse one that is larger than the canvas.
pub fn measure(file: &mut File<'_>, sizes: &mut Sizes) -> Result<(), Fault> {
    let mut at = HEADER_LEN;
    let frame = next_frame(file, &mut at)?;
    if let Some(first @ [b'V', b'P', b'8', b'X', ..]) = file.array::<18>(HEADER_LEN) {
        sizes.note(CANVAS_WIDTH.le(&first) + 1, CANVAS_HEIGHT.le(&first) + 1)?;
    }
    sizes.note(frame.width, frame.height)?;
    // Some encoders leave out the byte that pads the last chunk.
    let end = at.max(CHUNK_HEADER_LEN + CHUNK_LEN.le(file.head));
    require(file.len() + 1 >= end, Cut)
}

struct Frame {
    is_still: bool,
    width: u64,
    height: u64,
}

/// Leaves `at` behind the frame.
fn next_frame(file: &mut File<'_>, at: &mut u64) -> Result<Frame, Fault> {
    loop {
        let mut buffer = [0; 20];
        let chunk = file.read(*at, &mut buffer);
        *at += CHUNK_HEADER_LEN + CHUNK_LEN.le(chunk).next_multiple_of(2);
        // A still image has the signature of its coding behind the chunk's length.
        let (is_still, width, height) = match chunk.split_first_chunk().ok_or(Cut)? {
            (b"ANMF", _) => (false, FRAME_WIDTH.le(chunk) + 1, FRAME_HEIGHT.le(chunk) + 1),
            (b"VP8 ", [_, _, _, _, _, _, _, 0x9D, 0x01, 0x2A, ..]) => {
                (true, LOSSY_WIDTH.le(chunk) & SIDE, LOSSY_HEIGHT.le(chunk) & SIDE)
            }
            (b"VP8L", [_, _, _, _, 0x2F, ..]) => {
                let size = LOSSLESS_SIZE.le(chunk);
                (true, (size & SIDE) + 1, (size >> SIDE_BITS & SIDE) + 1)
            }
            (b"VP8 " | b"VP8L", _) => return Err(Broken),
            _ => continue,
        };
        return Ok(Frame { is_still, width, height });
    }
}
