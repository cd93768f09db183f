//! What may stand inside a string, a number or a word of JSON.

use super::carry::Carry;
use crate::base::scan::blocks::{Block, Lanes, Places};
use crate::base::scan::find_byte;
use crate::base::slice::{clip, rest_from};
use crate::identify::word::LONGEST;

/// The bytes that are escaped, and those of them that must not be.
#[inline(always)]
pub fn escapes(carry: &mut Carry, block: &Block<'_, impl Lanes>) -> (u64, u64) {
    let escaped = carry.escaped(block.any_of([b'\\']));
    (escaped, if escaped == 0 { 0 } else { escaped & !block.any_of(*b"\"\\/bfnrtu") })
}

/// From behind its opening quote, as far as a test can need it.
#[inline(never)]
pub fn string(inside: &[u8]) -> &[u8] {
    let (inside, mut len) = (clip(inside, LONGEST), 0);
    while let Some(plain) = find_byte(rest_from(inside, len), [b'"', b'\\']) {
        len += plain;
        if inside.get(len) == Some(&b'"') {
            return clip(inside, len);
        }
        len += 2;
    }
    inside
}

/// One carry for each step through a number.
pub type Numbers = [Carry; 8];

/// Where one of the scalars at these `starts` is no number and no word. `text` starts with the block.
#[inline(always)]
pub fn scalar_faults(
    carries: &mut Numbers,
    block: &Block<'_, impl Lanes>,
    text: &[u8],
    starts: u64,
    inside: u64,
) -> u64 {
    let [minus, zero, whole, point, fraction, mark, sign, exponent] = carries;
    let (digits, minuses, points, marks) =
        (block.digits(), block.any_of([b'-']), block.any_of([b'.']), block.caseless(b'e'));

    let wholes = starts & digits | minus.behind(starts & minuses);
    let behind_whole = whole.through(wholes, digits);
    let fractions = point.behind(behind_whole & points);
    let behind_digits = behind_whole & !points | fraction.through(fractions, digits);
    let (behind_mark, signs) = (mark.behind(behind_digits & marks), minuses | block.any_of([b'+']));
    let exponents = behind_mark & !signs | sign.behind(behind_mark & signs);

    let missing_digits = (wholes | fractions | exponents) & !digits;
    let leading_zeros = zero.behind(wholes & block.any_of([b'0'])) & digits;
    let behind_numbers = behind_digits & !marks | exponent.through(exponents, digits);
    let trailing_junk = behind_numbers & inside;
    let mut faults = missing_digits | leading_zeros | trailing_junk;
    for at in Places(starts & !(digits | minuses)) {
        faults |= u64::from(!is_word(rest_from(text, at))) << at;
    }
    faults
}

/// Also one that the end of the text cuts off.
#[inline(always)]
fn is_word(text: &[u8]) -> bool {
    match text {
        [b't', b'r', b'u', b'e', next, ..]
        | [b'f', b'a', b'l', b's', b'e', next, ..]
        | [b'n', b'u', b'l', b'l', next, ..] => matches!(next, b',' | b']' | b'}') || next.is_ascii_whitespace(),
        _ => ["true", "false", "null"].iter().any(|word| word.as_bytes().starts_with(text)),
    }
}
