//! The segments of a [JPEG](https://www.w3.org/Graphics/JPEG/itu-t81.pdf) file.

use super::Found;
use crate::base::field::Field;
use crate::base::scan::find_byte;
use crate::identify::cause::Fault::{self, Broken, Cut};
use crate::identify::cause::{Ending, require};
use crate::identify::file::{File, cost};
use crate::identify::structure::Sizes;
use crate::identify::tree::Fact;
use crate::identify::word::hex;

const MARKER: u8 = 0xFF;
const START_OF_IMAGE: u8 = 0xD8;
const END_OF_IMAGE: u8 = 0xD9;
const START_OF_SCAN: u8 = 0xDA;

// The offsets count from a segment's marker.
const LEN: Field<2> = Field::at(2);
const HEIGHT: Field<2> = Field::at(5);
const WIDTH: Field<2> = Field::at(7);
/// The least that the header of a frame and of a scan take, which is for one component.
const SHORTEST_FRAME: u64 = 11;
const SHORTEST_SCAN: u64 = 8;

/// Reports each marker up to the first scan, in hex and without its first byte.
pub fn read(file: &mut File<'_>, found: Found<'_>) -> Ending {
    let mut at = 0;
    loop {
        let segment = next_segment(file, &mut at)?;
        found(Fact::JpegMarker, &hex(segment.code));
        if segment.code == START_OF_SCAN {
            return Ok(());
        }
    }
}

pub fn measure(file: &mut File<'_>, sizes: &mut Sizes) -> Result<(), Fault> {
    let mut at = 0;
    let (width, height) = headers(file, &mut at)?;
    // A scanner may tell the height only behind the scan.
    if height > 0 {
        sizes.note(width, height)?;
    }
    if file.ends_with(&[MARKER, END_OF_IMAGE]) {
        return Ok(());
    }
    // Phones put a video or their own notes behind the image, and a gain map or a second view as another image.
    while next_segment(file, &mut at)?.code != END_OF_IMAGE || starts_an_image(file, at) {}
    Ok(())
}

fn starts_an_image(file: &mut File<'_>, at: u64) -> bool {
    let behind_padding = file.behind_zeros(at);
    file.array(behind_padding) == Some([MARKER, START_OF_IMAGE, MARKER])
}

/// Reads up to the data of the first scan, and gives the size of its frame. A thumbnail is inside a segment.
fn headers(file: &mut File<'_>, at: &mut u64) -> Result<(u64, u64), Fault> {
    let mut largest = None;
    loop {
        let segment = next_segment(file, at)?;
        match segment.code {
            START_OF_SCAN => return largest.filter(|_| segment.len >= SHORTEST_SCAN).ok_or(Broken),
            // The starts of a frame. The last is that of JPEG-LS.
            0xC0..=0xC3 | 0xC5..=0xC7 | 0xC9..=0xCB | 0xCD..=0xCF | 0xF7 => {
                let header = file.array::<9>(segment.at).ok_or(Cut)?;
                let size = (WIDTH.be(&header), HEIGHT.be(&header));
                require(segment.len >= SHORTEST_FRAME && size.0 > 0, Broken)?;
                largest = largest.into_iter().chain([size]).max_by_key(|(width, height)| width * height);
            }
            _ => {}
        }
    }
}

struct Segment {
    code: u8,
    at: u64,
    /// Without the marker.
    len: u64,
}

/// Passes over the data of a scan, and over junk as decoders do. Leaves `at` behind the segment.
fn next_segment(file: &mut File<'_>, at: &mut u64) -> Result<Segment, Fault> {
    loop {
        let mut buffer = [0; 4];
        let header = file.read(*at, &mut buffer);
        let (code, len) = match *header {
            [MARKER, END_OF_IMAGE, ..] => (END_OF_IMAGE, 0),
            // The other codes stand for data, fill a gap, or have no content.
            [MARKER, code @ (0xC0..=0xCF | START_OF_SCAN..=0xFE), _, _] => (code, LEN.be(header)),
            _ => {
                *at = next_marker(file, *at + 1)?;
                continue;
            }
        };
        let segment = Segment { code, at: *at, len };
        *at += 2 + len;
        return Ok(segment);
    }
}

fn next_marker(file: &mut File<'_>, mut at: u64) -> Result<u64, Fault> {
    loop {
        let piece = file.piece(at);
        let found = find_byte(piece, [MARKER]);
        require(!piece.is_empty(), Cut)?;
        let passed = found.unwrap_or(piece.len());
        file.spend(cost::passed(passed));
        at += passed as u64;
        if found.is_some() {
            return Ok(at);
        }
    }
}
