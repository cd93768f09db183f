//! The `ftyp` box of ISO base media files: a size, `ftyp`, a major brand, a version, more brands.

use super::{MOST_ITEMS, Values, array, starts_with_any};
use crate::base::scan;
use crate::base::slice::{clip, rest_from};
use crate::matcher::cursor::{Cursor, MatchSoFar};

pub const MAJOR_BRAND: usize = 8;
const SHORTEST: usize = 12;
const COMPATIBLE_BRANDS: usize = 16;
/// Few real files list more compatible brands than this.
const USUAL_BRANDS: usize = 8;

/// <https://mimesniff.spec.whatwg.org/#signature-for-mp4>
///
/// The row's pattern has already found `ftyp`.
#[inline(always)]
pub fn mp4(sequence: &[u8], prefixes: Values<'_>, cursor: &mut Cursor) -> MatchSoFar {
    let box_size = u32::from_be_bytes(array(sequence, 0)?) as usize;
    if !box_size.is_multiple_of(4) || box_size > cursor.window {
        return Some(false);
    }
    if sequence.len() < SHORTEST || sequence.len() < box_size {
        return (cursor.is_streaming && no_brand_can_match(sequence, box_size, prefixes)).then_some(false);
    }
    let major = array(sequence, MAJOR_BRAND)?;
    let compatible = box_size.saturating_sub(COMPATIBLE_BRANDS) / 4;
    for prefix in prefixes {
        let prefix = Prefix::new(prefix);
        if prefix.starts(&major) | any_compatible_brand(sequence, compatible, prefix) {
            return Some(true);
        }
    }
    Some(false)
}

/// The standard's loop over the `count` brands after the version.
#[inline(always)]
fn any_compatible_brand(sequence: &[u8], count: usize, prefix: Prefix) -> bool {
    let (slots, _) = rest_from(sequence, COMPATIBLE_BRANDS).as_chunks();
    // It never stops early, which would keep it from vectorizing.
    let any = || slots[..slots.len().min(count)].iter().fold(false, |found, brand| found | prefix.starts(brand));
    any_of_few_brands(slots, count, prefix).unwrap_or_else(any)
}

/// Fast path: the end of a loop mispredicts, since files list different numbers of brands. So this
/// always tests the same number of slots, and then drops those that lie past the box.
#[inline(always)]
fn any_of_few_brands(slots: &[[u8; 4]], count: usize, prefix: Prefix) -> Option<bool> {
    let slots = slots.first_chunk::<USUAL_BRANDS>().filter(|_| count <= USUAL_BRANDS)?;
    let matching = slots.iter().zip(0..).fold(0, |bits, (slot, index)| bits | u32::from(prefix.starts(slot)) << index);
    let inside_box = (1 << count) - 1;
    Some(matching & inside_box != 0)
}

/// Lets a stream decide before the box is whole: every brand has begun, and each has begun wrongly.
#[inline(always)]
fn no_brand_can_match(start: &[u8], box_size: usize, prefixes: Values<'_>) -> bool {
    let all_have_begun = box_size <= COMPATIBLE_BRANDS || start.len() + 4 > box_size;
    let fails = |brand| starts_with_any(brand, prefixes) == Some(false);
    all_have_begun && fails(rest_from(start, MAJOR_BRAND)) && rest_from(start, COMPATIBLE_BRANDS).chunks(4).all(fails)
}

/// The start of a brand, as a word and a mask.
#[derive(Clone, Copy)]
struct Prefix {
    pattern: u32,
    mask: u32,
}

impl Prefix {
    #[inline(always)]
    fn new(bytes: &[u8]) -> Self {
        let pattern = core::array::from_fn(|index| bytes.get(index).copied().unwrap_or(0));
        let mask = core::array::from_fn(|index| if index < bytes.len() { 0xFF } else { 0 });
        Self { pattern: u32::from_ne_bytes(pattern), mask: u32::from_ne_bytes(mask) }
    }

    #[inline(always)]
    fn starts(self, brand: &[u8; 4]) -> bool {
        u32::from_ne_bytes(*brand) & self.mask == self.pattern
    }
}

/// Whether the box lists one of `brands`. Unlike [`mp4`], it does not wait for the whole box.
#[inline(always)]
pub fn ftyp_brand(bytes: &[u8], brands: Values<'_>, cursor: &mut Cursor) -> MatchSoFar {
    let box_size = u32::from_be_bytes(array(bytes, 0)?) as usize;
    if !box_size.is_multiple_of(4) || box_size < SHORTEST {
        return Some(false);
    }
    if is_one_of(&array(bytes, MAJOR_BRAND)?, brands) {
        return Some(true);
    }
    let end = box_size.min(COMPATIBLE_BRANDS + 4 * MOST_ITEMS);
    cursor.at = cursor.at.max(COMPATIBLE_BRANDS);
    let (listed, _) = rest_from(clip(bytes, end), cursor.at).as_chunks();
    let is_short = listed.len() <= USUAL_BRANDS;
    if is_short && short_list_has(listed, brands) || !is_short && long_list_has(listed, brands) {
        return Some(true);
    }
    cursor.at += size_of_val(listed);
    (cursor.at >= end).then_some(false)
}

#[inline(always)]
fn is_one_of(brand: &[u8; 4], brands: Values<'_>) -> bool {
    starts_with_any(brand, brands) == Some(true)
}

/// A plain loop, since a closure is not inlined for every row, and then compares by calling out.
#[inline(always)]
fn short_list_has(listed: &[[u8; 4]], brands: Values<'_>) -> bool {
    let mut found = false;
    for brand in listed {
        found |= is_one_of(brand, brands);
    }
    found
}

/// Fast path: a vector compares several brands of a long list at once.
#[inline(never)]
fn long_list_has(listed: &[[u8; 4]], brands: Values<'_>) -> bool {
    brands.iter().filter_map(|brand| brand.first_chunk()).any(|brand| scan::has_word(listed, *brand))
}
