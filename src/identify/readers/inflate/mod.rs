//! Inflating a part of a file.
//!
//! The parts that tell a format are a few hundred bytes long. Inflaters from libraries are made for long streams, and
//! take longer to set up their tables and their window than such a part takes to decode.

mod bits;
mod code;
mod decoder;
#[cfg(test)]
mod tests;

use decoder::{Decoder, OVERRUN, Stop};

use crate::base::slice::{clip, rest_from};
use crate::identify::file::{Buffers, File, cost};

/// How far back a match can reach.
const HISTORY: usize = 32 << 10;
/// So much is decoded before it is handed on.
const STEP: usize = 4 << 10;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Extent {
    /// So many bytes.
    Start(usize),
    Whole,
}

impl Extent {
    pub const LONGEST_START: Self = Self::Start(HISTORY);

    pub fn most_bytes(self) -> usize {
        match self {
            Self::Start(len) => len,
            Self::Whole => usize::MAX,
        }
    }
}

/// Gives the output of a deflate stream to `take`. `None` unless it came to the end.
pub fn raw(file: &mut File<'_>, at: u64, extent: Extent, take: &mut dyn FnMut(&[u8])) -> Option<()> {
    matches!(inflate(file, at, extent, take)?, Stop::End(_)).then_some(())
}

/// Whether the file starts with a [zlib](https://www.rfc-editor.org/rfc/rfc1950) stream that is sound to its checksum, or
/// for 32 KiB of output.
pub fn is_zlib(file: &mut File<'_>) -> bool {
    const DEFLATE: u8 = 8;
    const HAS_DICTIONARY: u8 = 1 << 5;
    const MODULUS: u32 = 65521;
    let &[method, flags, ..] = file.head else { return false };
    let is_checked = u16::from_be_bytes([method, flags]).is_multiple_of(31);
    // The top bit would ask for a window of over 32 KiB.
    if !is_checked || method & 0x8F != DEFLATE || flags & HAS_DICTIONARY != 0 {
        return false;
    }
    let (mut sum, mut sum_of_sums) = (1, 0);
    let stop = inflate(file, 2, Extent::LONGEST_START, &mut |bytes| {
        // So few bytes cannot overflow the sums.
        for piece in bytes.chunks(STEP) {
            piece
                .iter()
                .for_each(|&byte| (sum, sum_of_sums) = (sum + u32::from(byte), sum_of_sums + sum + u32::from(byte)));
            (sum, sum_of_sums) = (sum % MODULUS, sum_of_sums % MODULUS);
        }
    });
    match stop {
        Some(Stop::End(at)) => file.array(at).map(u32::from_be_bytes) == Some(sum_of_sums << 16 | sum),
        stop => stop.is_some(),
    }
}

/// `None` if the stream is broken or cut short. Not inlined, so that only files that need its stack use it.
#[inline(never)]
fn inflate(file: &mut File<'_>, at: u64, extent: Extent, take: &mut dyn FnMut(&[u8])) -> Option<Stop> {
    const LARGE: usize = HISTORY + STEP + OVERRUN;
    #[inline(never)]
    fn on_stack(job: &mut dyn FnMut(&mut [u8]) -> Option<Stop>) -> Option<Stop> {
        job(&mut [0; LARGE])
    }

    let (buffers, mut decoder, mut wanted) = (file.buffers, Decoder::new(file, at), extent.most_bytes());
    // Decodes behind the first `len` bytes, and tells whether more is to come.
    let mut step = |window: &mut [u8], len: &mut usize| {
        let start = *len;
        let stop = decoder.fill(window, len, start + wanted.min(STEP));
        let output = clip(rest_from(clip(window, *len), start), wanted);
        decoder.spend(cost::BYTE * output.len());
        take(output);
        wanted -= output.len();
        (stop, stop == Some(Stop::Full) && wanted > 0)
    };

    // Fast path: most parts end within one step, and need not wait for a whole window to be cleared.
    let (mut first, mut len) = ([0; STEP + OVERRUN], 0);
    if let (stop, false) = step(&mut first, &mut len) {
        return stop;
    }
    let rest = &mut |window: &mut [u8]| {
        *window.first_chunk_mut()? = first;
        loop {
            if len > HISTORY {
                window.copy_within(len - HISTORY..len, 0);
                len = HISTORY;
            }
            if let (stop, false) = step(window, &mut len) {
                return stop;
            }
        }
    };
    match buffers {
        Buffers::OnStack => on_stack(rest),
        #[cfg(feature = "alloc")]
        Buffers::OnHeap => rest(&mut alloc::vec![0; LARGE]),
    }
}
