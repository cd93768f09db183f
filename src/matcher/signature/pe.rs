//! [Executables behind an MS-DOS stub](https://learn.microsoft.com/en-us/windows/win32/debug/pe-format#ms-dos-stub-image-only).

use super::{Values, array, starts_with_any};
use crate::base::slice::rest_from;
use crate::matcher::cursor::{Cursor, MatchSoFar};

/// Where the stub holds the offset of the real header.
pub const POINTER: usize = 0x3C;

#[inline]
pub fn pe(bytes: &[u8], signatures: Values<'_>, cursor: &mut Cursor) -> MatchSoFar {
    let offset = u32::from_le_bytes(array(bytes, POINTER)?) as usize;
    if offset < cursor.window { starts_with_any(rest_from(bytes, offset), signatures) } else { Some(false) }
}
