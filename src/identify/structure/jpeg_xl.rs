//! The size in a JPEG XL image's header, as [libjxl](https://github.com/libjxl/libjxl) reads it in `headers.cc`.

use super::Sizes;
use crate::identify::cause::Fault::{self, Broken, Cut};
use crate::identify::cause::require;
use crate::identify::file::File;
use crate::identify::readers::mp4::next_box;

const SIGNATURE: [u8; 2] = [0xFF, 0x0A];
/// A box with a part of the codestream starts with that part's number.
const PART_NUMBER_LEN: u64 = 4;
/// The signature and the longest header of a size. No image is shorter.
const HEADER_LEN: usize = 11;
/// Widths as fractions of the height. A header names one by its place, counted from one.
const RATIOS: [(u64, u64); 7] = [(1, 1), (12, 10), (4, 3), (3, 2), (16, 9), (5, 4), (2, 1)];

pub fn measure(file: &mut File<'_>, sizes: &mut Sizes) -> Result<(), Fault> {
    let at = if file.head.starts_with(&SIGNATURE) { 0 } else { codestream(file)? };
    let [first, second, rest @ ..] = file.array::<HEADER_LEN>(at).ok_or(Cut)?;
    require([first, second] == SIGNATURE, Broken)?;
    let mut bits = Bits(rest.iter().rfold(0, |bits, &byte| bits << 8 | u128::from(byte)));
    let is_small = bits.take(1) == 1;
    let height = bits.side(is_small);
    let width = match (bits.take(3) as usize).checked_sub(1).and_then(|place| RATIOS.get(place)) {
        Some((numerator, denominator)) => height * numerator / denominator,
        None => bits.side(is_small),
    };
    sizes.note(width, height)
}

/// Where it starts in a file of boxes.
fn codestream(file: &mut File<'_>) -> Result<u64, Fault> {
    let mut rest = 0..file.len();
    loop {
        let (name, content) = next_box(file, &mut rest).ok_or(Cut)?;
        match &name {
            b"jxlc" => return Ok(content.start),
            b"jxlp" => return Ok(content.start + PART_NUMBER_LEN),
            _ => {}
        }
    }
}

/// The lowest bit is read first.
struct Bits(u128);

impl Bits {
    fn take(&mut self, count: u32) -> u64 {
        let taken = self.0 & ((1 << count) - 1);
        self.0 >>= count;
        taken as u64
    }

    fn side(&mut self, is_small: bool) -> u64 {
        if is_small {
            return 8 * (self.take(5) + 1);
        }
        let count = [9, 13, 18, 30][self.take(2) as usize % 4];
        self.take(count) + 1
    }
}
