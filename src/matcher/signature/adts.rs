//! AAC in the Audio Data Transport Stream of ISO/IEC 13818-7.

use super::{array, starts_with};
use crate::base::slice::rest_from;
use crate::matcher::cursor::{Cursor, MatchSoFar};

const HEADER_LEN: usize = 7;
const SAMPLE_RATES: u8 = 13;

/// Two frames in a row. The start of the header is the same in every frame of a stream.
#[inline]
pub fn adts(bytes: &[u8], cursor: &mut Cursor) -> MatchSoFar {
    let header: [u8; 6] = array(bytes, 0)?;
    let [_, _, third, high, middle, low] = header;
    let sample_rate = third >> 2 & 0b1111;
    // Thirteen bits, which start two before the end of the fourth byte.
    let frame_len = usize::from(high & 0b11) << 11 | usize::from(middle) << 3 | usize::from(low >> 5);
    if sample_rate >= SAMPLE_RATES || !(HEADER_LEN..cursor.window).contains(&frame_len) {
        return Some(false);
    }
    starts_with(rest_from(bytes, frame_len), &header[..3])
}
