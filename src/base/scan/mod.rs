//! Scans for bytes. The only module with `unsafe`.
//!
//! `build.rs` picks the back end for the target. `vector` and `portable` have the same functions.

#[cfg(any(feature = "identify", test))]
pub(crate) mod blocks;
mod class;
mod portable;
#[cfg(test)]
mod tests;
#[cfg(not(scan = "portable"))]
#[allow(unsafe_code)]
mod vector;
mod words;

#[cfg(any(feature = "identify", test))]
pub(crate) use backend::in_blocks;
pub(crate) use backend::{choose, has_word, members};
pub use class::Class;
#[cfg(scan = "portable")]
use portable as backend;
#[cfg(not(scan = "portable"))]
use vector as backend;
pub(crate) use words::find_byte;

/// How many offsets are tried in place first, because most searches end sooner than a call returns.
const NEAR: usize = 4;

/// Whether any byte is in the class.
#[inline(always)]
pub(crate) fn any<const N: usize>(bytes: &[u8], class: &Class<N>) -> bool {
    *choose(bytes, class, &[false, true])
}

/// How many bytes at the start are in the class.
#[inline(always)]
pub(crate) fn span<const N: usize>(bytes: &[u8], class: &Class<N>) -> usize {
    let near = bytes.first_chunk::<NEAR>().and_then(|start| start.iter().position(|&byte| !class.contains(byte)));
    near.unwrap_or_else(|| far_span(bytes, class))
}

#[inline(never)]
fn far_span<const N: usize>(bytes: &[u8], class: &Class<N>) -> usize {
    backend::span(bytes, class)
}

/// Where `needle` first stands whole. An array is quicker than a slice, as its loop unrolls.
#[inline(always)]
pub(crate) fn find(bytes: &[u8], needle: &(impl AsRef<[u8]> + ?Sized)) -> Option<usize> {
    // The longer the needle, the more each try costs.
    let len = needle.as_ref().len().max(1);
    let near = bytes.windows(len).take(NEAR / len).position(|window| window == needle.as_ref());
    near.or_else(|| backend::find(bytes, needle))
}

/// The first place that has room for `needle`, and its first and last byte in either case. It may also be a place that
/// differs from those in the bit of case alone.
#[cfg(any(feature = "identify", test))]
#[inline(always)]
pub(crate) fn find_ends(bytes: &[u8], needle: &[u8]) -> Option<usize> {
    if bytes.len() < 128 { words::for_text::find_ends(bytes, needle) } else { in_blocks(bytes, blocks::Ends(needle)) }
}
