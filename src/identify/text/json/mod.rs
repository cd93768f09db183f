//! Whether text is JSON, and which keys it has.

mod carry;
mod grammar;
mod path;
mod token;

use grammar::Reader;
use path::Path;

use super::Text;
use crate::base::scan::{self, blocks};
use crate::identify::cause::Cause::Broken;
use crate::identify::cause::{Ending, Fault, require};
use crate::identify::file::{BLOCK, File, cost};
use crate::identify::readers::Found;
use crate::identify::tree::{Fact, Globs};
use crate::identify::word::LONGEST;

/// A longer file is judged by this much.
const LIMIT: u64 = 256 << 10;
/// So much sound JSON proves a file that was cut short.
const TELLING_LEN: u64 = 1024;

/// Reports `value` for one object or array, and `lines` for one on each line. Keys are reported as `outer.inner`, and
/// with a string as `outer.inner=text`, unless none of the `wanted` globs starts so.
pub fn read(file: &mut File<'_>, text: &Text<'_>, wanted: Globs, found: Found<'_>) -> Ending {
    if !text.may_start_with(b"{[") {
        return Ok(());
    }
    let mut reader = Reader::new(Path::new(Some(wanted), found));
    let Some(at) = feed(&mut reader, file, text, LIMIT) else { return Ok(()) };
    let (roots, is_closed) = reader.roots();
    let is_cut = !is_closed && at >= TELLING_LEN;
    if roots > 0 && (is_closed || is_cut) {
        found(Fact::Json, if roots == 1 { b"value" } else { b"lines" });
    }
    require(!is_cut, Broken)
}

/// The end does not settle it, since a cut may follow the bracket that closes an inner value.
pub fn measure(file: &mut File<'_>, text: &Text<'_>) -> Result<(), Fault> {
    let ignore: Found<'_> = &mut |_, _| {};
    let mut reader = Reader::new(Path::new(None, ignore));
    let is_strict = feed(&mut reader, file, text, u64::MAX).is_some();
    let (_, is_closed) = reader.roots();
    require(is_closed || !is_strict && ends_with_bracket(file), Fault::Cut)
}

/// For JSON with the liberties that some programs take, such as `NaN`.
fn ends_with_bracket(file: &mut File<'_>) -> bool {
    let mut buffer = [0; blocks::LEN];
    let at = file.len().saturating_sub(buffer.len() as u64);
    // The zeros are halves of wide characters.
    let last = file.copy(at, &mut buffer).iter().rfind(|&&byte| byte != 0 && !byte.is_ascii_whitespace());
    matches!(last, Some(b'}' | b']'))
}

/// Gives the reader about `limit` bytes, and tells where it stopped. `None` if they are not JSON.
#[inline(never)]
fn feed(reader: &mut Reader<'_>, file: &mut File<'_>, text: &Text<'_>, limit: u64) -> Option<u64> {
    let (mut raw, mut decoded) = (None, None);
    let (mut window, mut is_last, mut at) = (text.bytes, text.is_whole, text.encoding.mark_len());
    loop {
        // The end of a window is read with the next, so that no key is cut off.
        let len = if is_last { window.len() } else { window.len().saturating_sub(LONGEST) / blocks::LEN * blocks::LEN };
        file.spend(cost::BYTE * len);
        scan::in_blocks(window, (&mut *reader, len))?;
        at += text.encoding.bytes_of(len);
        if is_last || at >= limit {
            return Some(at);
        }
        let bytes = file.read_long::<BLOCK>(at, &mut raw);
        (window, is_last) = (text.encoding.narrowed::<BLOCK>(bytes, &mut decoded).0, bytes.len() < BLOCK);
    }
}
