//! The operations that generated matchers are made of.

use super::rows::{Found, Row};
use crate::base::compare;
use crate::base::slice::{clip, rest_from};

/// The [pattern matching algorithm](https://mimesniff.spec.whatwg.org/#pattern-matching-algorithm)
/// on up to eight bytes at once.
#[inline(always)]
pub fn word<const N: usize>(bytes: &[u8], at: usize, pattern: &[u8; N], mask: &[u8; N]) -> bool {
    let bytes = rest_from(bytes, at).first_chunk::<N>();
    bytes.is_some_and(|bytes| compare::word(bytes) & compare::word(mask) == compare::word(pattern))
}

/// Numbers the arms of a dispatch from 1, by byte. A `match` on so dense a number is one jump, where
/// a `match` on the byte would be a tree of branches that each mispredict.
pub const fn arms(arms: &[&[u8]]) -> [u8; 256] {
    let (mut table, mut arm) = ([0; 256], 0);
    while arm < arms.len() {
        let mut bytes = arms[arm];
        arm += 1;
        while let [byte, rest @ ..] = bytes {
            (table[*byte as usize], bytes) = (arm as u8, rest);
        }
    }
    table
}

#[inline(always)]
pub fn arm(bytes: &[u8], at: usize, arms: &[u8; 256]) -> usize {
    bytes.get(at).map_or(0, |&byte| arms[usize::from(byte)].into())
}

/// A short pattern row as data, so that it can be compared without a jump to its code.
pub struct Candidate {
    pattern: [u8; 16],
    mask: [u8; 16],
    row: &'static Row,
    len: u8,
    /// An offset and the two bytes that it accepts, for a class such as `TT` that no mask describes.
    either: Option<(u8, [u8; 2])>,
}

impl Candidate {
    pub const fn new(row: &'static Row, len: u8, pattern: &[u8; 16], mask: &[u8; 16]) -> Self {
        Self { pattern: *pattern, mask: *mask, row, len, either: None }
    }

    pub const fn either(self, at: u8, bytes: &[u8; 2]) -> Self {
        Self { either: Some((at, *bytes)), ..self }
    }
}

/// The row of the candidate that `cell` names, if it matches.
#[inline(never)]
pub fn pick(bytes: &[u8], cell: usize, cells: &[u8], candidates: &[Candidate]) -> Found {
    let candidate = candidates.get(usize::from(*cells.get(cell)?))?;
    let head = match bytes.first_chunk() {
        Some(head) => u128::from_le_bytes(*head),
        None => short_head(bytes),
    };
    let (at, [a, b]) = candidate.either.unwrap_or_default();
    let byte = *bytes.get(usize::from(at))?;
    let matches = (bytes.len() >= candidate.len.into())
        & (head & u128::from_le_bytes(candidate.mask) == u128::from_le_bytes(candidate.pattern))
        & (candidate.either.is_none() | (byte == a) | (byte == b));
    matches.then_some(candidate.row)
}

#[cold]
#[inline(never)]
fn short_head(bytes: &[u8]) -> u128 {
    let (mut head, bytes) = ([0; 16], clip(bytes, 16));
    head[..bytes.len()].copy_from_slice(bytes);
    u128::from_le_bytes(head)
}

/// Whether a byte that has arrived contradicts the pattern.
#[inline]
pub fn differs(bytes: &[u8], at: usize, pattern: &[u8], mask: &[u8]) -> bool {
    rest_from(bytes, at).iter().zip(pattern).zip(mask).any(|((byte, pattern), mask)| byte & mask != *pattern)
}
