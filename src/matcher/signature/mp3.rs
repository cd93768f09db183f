//! <https://mimesniff.spec.whatwg.org/#signature-for-mp3-without-id3>
//!
//! As written, those steps match nothing (whatwg/mimesniff#70). We take them to mean two frame
//! headers in a row, both inside the resource header. `docs/conformance.md` has the details.

use crate::base::slice::rest_from;
use crate::matcher::cursor::{Cursor, MatchSoFar};

const HEADER_LEN: usize = 4;
const MPEG_1: usize = 3;
const MPEG_2: usize = 2;
const RESERVED_VERSION: usize = 1;
const MPEG_2_5: usize = 0;
const LAYER_III: u8 = 1;
const LAYER_II: u8 = 2;
const LAYER_I: u8 = 3;
/// Layer I counts in slots of so many bytes, and the others in bytes.
const LAYER_I_SLOT: u16 = 4;

/// Each frame's size before padding, by version and by the two rate indices. Working these out at
/// compile time saves a division.
pub struct Rates([[u16; 64]; 4]);

impl Rates {
    /// Takes the standard's tables. The sizes are for Layer III.
    ///
    /// <https://mimesniff.spec.whatwg.org/#compute-an-mp3-frame-size>
    pub const fn mp3(mpeg_1: [u32; 15], mpeg_2: [u32; 15], sample: [u32; 3]) -> Self {
        Self::new(mpeg_1, mpeg_2, sample, 72)
    }

    /// The same for Layer II, whose frames are not halved in MPEG-2.
    pub const fn mp2(mpeg_1: [u32; 15], mpeg_2: [u32; 15], sample: [u32; 3]) -> Self {
        Self::new(mpeg_1, mpeg_2, sample, 144)
    }

    /// The same for Layer I, which is only met in MPEG-1.
    pub const fn mp1(mpeg_1: [u32; 15], _: [u32; 15], sample: [u32; 3]) -> Self {
        let (mut rates, mut index) = (Self::new(mpeg_1, [0; 15], sample, 0), 0);
        // A frame has a third as many samples as in Layer II.
        while index < rates.0[MPEG_1].len() {
            rates.0[MPEG_1][index] = rates.0[MPEG_1][index] / 3 / LAYER_I_SLOT * LAYER_I_SLOT;
            index += 1;
        }
        rates
    }

    /// From the second and the third byte of a header.
    #[inline(always)]
    pub(crate) fn frame_size(&self, second: u8, third: u8) -> usize {
        let unpadded = self.0[usize::from(VERSION.of(second))][usize::from(BOTH_RATES.of(third))];
        let slot = if LAYER.of(second) == LAYER_I && unpadded > 0 { LAYER_I_SLOT } else { 1 };
        usize::from(unpadded) + usize::from(u16::from(PADDING.of(third)) * slot)
    }

    const fn new(mpeg_1: [u32; 15], mpeg_2: [u32; 15], sample: [u32; 3], mpeg_2_scale: u32) -> Self {
        /// A size that cannot be worked out or stored becomes one that no window holds.
        const fn size(bits: u32, sample_rate: u32) -> u16 {
            match bits.checked_div(sample_rate) {
                Some(size) if size < u16::MAX as u32 => size as u16,
                _ => u16::MAX,
            }
        }
        let (mut sizes, mut index) = ([[0; 64]; 4], 0);
        while index < mpeg_1.len() * sample.len() {
            let (bit_rate, rate) = (index / sample.len(), index % sample.len());
            let both = bit_rate << SAMPLE_RATE.0.count_ones() | rate;
            sizes[MPEG_1][both] = size(mpeg_1[bit_rate] * 144, sample[rate]);
            sizes[MPEG_2][both] = size(mpeg_2[bit_rate] * mpeg_2_scale, sample[rate] / 2);
            sizes[MPEG_2_5][both] = size(mpeg_2[bit_rate] * mpeg_2_scale, sample[rate] / 4);
            index += 1;
        }
        Self(sizes)
    }
}

#[inline(always)]
pub fn mp3(bytes: &[u8], rates: &Rates, cursor: &mut Cursor) -> MatchSoFar {
    two_frames(bytes, LAYER_III, rates, cursor.window)
}

#[inline(always)]
pub fn mp2(bytes: &[u8], rates: &Rates, cursor: &mut Cursor) -> MatchSoFar {
    two_frames(bytes, LAYER_II, rates, cursor.window)
}

#[inline(always)]
pub fn mp1(bytes: &[u8], rates: &Rates, cursor: &mut Cursor) -> MatchSoFar {
    two_frames(bytes, LAYER_I, rates, cursor.window)
}

#[inline(always)]
fn two_frames(sequence: &[u8], layer: u8, rates: &Rates, window: usize) -> MatchSoFar {
    if !matches_header(sequence, layer)? {
        return Some(false);
    }
    let [_, second, third] = *sequence.first_chunk()?;
    let frame_size = rates.frame_size(second, third);
    if frame_size < HEADER_LEN || frame_size + HEADER_LEN > window {
        return Some(false);
    }
    if !matches_header(rest_from(sequence, frame_size), layer)? {
        return Some(false);
    }
    (frame_size + HEADER_LEN <= sequence.len()).then_some(true)
}

/// <https://mimesniff.spec.whatwg.org/#match-an-mp3-header>. The fourth byte may be anything.
#[inline(always)]
fn matches_header(bytes: &[u8], layer: u8) -> MatchSoFar {
    // Each byte's fields are joined by `&`, which costs one branch and not several.
    let second_fits =
        |byte| SYNC.is_all_ones(byte) & (LAYER.of(byte) == layer) & (usize::from(VERSION.of(byte)) != RESERVED_VERSION);
    let third_fits = |byte| !BIT_RATE.is_all_ones(byte) & !SAMPLE_RATE.is_all_ones(byte);
    Some(*bytes.first()? == u8::MAX && second_fits(*bytes.get(1)?) && third_fits(*bytes.get(2)?))
}

/// Some bits of one byte of a frame header.
#[derive(Clone, Copy)]
struct Field(u8);

// The first byte is all sync bits. The second has:
const SYNC: Field = Field(0b1110_0000);
const VERSION: Field = Field(0b0001_1000);
const LAYER: Field = Field(0b0000_0110);
// The third has:
const BIT_RATE: Field = Field(0b1111_0000);
const SAMPLE_RATE: Field = Field(0b0000_1100);
const PADDING: Field = Field(0b0000_0010);
const BOTH_RATES: Field = Field(BIT_RATE.0 | SAMPLE_RATE.0);

impl Field {
    #[inline(always)]
    fn of(self, byte: u8) -> u8 {
        (byte & self.0) >> self.0.trailing_zeros()
    }

    #[inline(always)]
    fn is_all_ones(self, byte: u8) -> bool {
        byte & self.0 == self.0
    }
}
