//! Parts of a slice, taken in ways that cannot panic.

use super::scan::{self, Class};

/// At most the first `window` bytes.
#[inline]
pub fn clip(bytes: &[u8], window: usize) -> &[u8] {
    &bytes[..bytes.len().min(window)]
}

/// The bytes from `offset` on, which may be none.
#[inline]
pub fn rest_from(bytes: &[u8], offset: usize) -> &[u8] {
    bytes.get(offset..).unwrap_or_default()
}

/// What follows the bytes of the class at the start.
#[inline]
pub fn skip<'a, const N: usize>(bytes: &'a [u8], class: &Class<N>) -> &'a [u8] {
    rest_from(bytes, scan::span(bytes, class))
}
