//! Whether text is JSON, and which keys it has.

mod carry;
mod grammar;
mod path;
mod token;

use grammar::Grammar;
use path::Path;

use super::Text;
use crate::base::scan::{self, blocks};
use crate::base::slice::clip;
use crate::identify::cause::Cause::Broken;
use crate::identify::cause::{Ending, Fault, require};
use crate::identify::file::{BLOCK, File, cost};
use crate::identify::readers::Found;
use crate::identify::tree::{Fact, Globs};
use crate::identify::word::LONGEST;

/// A longer file is named by this much.
const LIMIT: u64 = 4096;
/// A longer first line is not searched for its end.
const LONGEST_LINE: u64 = 256 << 10;
/// Enough for a bracket and a line ending, also in UTF-32.
const NEAR_LINE_END: usize = 12;
/// A start that is sound JSON for this long proves the format, even if no bracket closes it.
const TELLING_LEN: u64 = 1024;

/// Reports `value` for one object or array, and `lines` for one on each line. Keys are reported as `outer.inner`, and
/// with a string as `outer.inner=text`, unless none of the `wanted` globs starts so.
pub fn read(file: &mut File<'_>, text: &Text<'_>, wanted: Globs, found: Found<'_>) -> Ending {
    if !text.may_start_with(b"{[") {
        return Ok(());
    }
    let mut grammar = Grammar::new(Path::new(Some(wanted), found));
    let Some(at) = feed(&mut grammar, file, text, LIMIT) else { return Ok(()) };
    let (roots, is_closed) = grammar.roots();
    let is_cut = !is_closed && at >= TELLING_LEN;
    if roots > 0 && (is_closed || is_cut) {
        found(Fact::Json, if roots > 1 || is_cut && has_long_lines(file, text, at) { b"lines" } else { b"value" });
    }
    require(!is_cut, Broken)
}

/// Whether the first line, which goes on past `at`, is a value that another follows.
fn has_long_lines(file: &mut File<'_>, text: &Text<'_>, at: u64) -> bool {
    let start = clip(text.bytes, LIMIT as usize).trim_ascii_start();
    let end = || file.find(b"\n", at, LONGEST_LINE);
    let Some(end) = scan::find(start, b"\n").is_none().then(end).flatten() else { return false };
    // A comma stands between two values that are inside another.
    let mut buffer = [0; 2 * NEAR_LINE_END];
    let around = file.copy(end.saturating_sub(NEAR_LINE_END as u64), &mut buffer);
    let (before, after) = around.split_at_checked(NEAR_LINE_END).unwrap_or_default();
    let is_visible = |byte: &&u8| byte.is_ascii_graphic();
    matches!((before.iter().rfind(is_visible), after.iter().find(is_visible)), (Some(b'}' | b']'), Some(b'{' | b'[')))
}

/// The end does not settle it, since a cut may follow the bracket that closes an inner value.
pub fn measure(file: &mut File<'_>, text: &Text<'_>) -> Result<(), Fault> {
    let ignore: Found<'_> = &mut |_, _| {};
    let mut grammar = Grammar::new(Path::new(None, ignore));
    let is_strict = feed(&mut grammar, file, text, u64::MAX).is_some();
    let (_, is_closed) = grammar.roots();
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

/// Gives the grammar about `limit` bytes, and tells where it stopped. `None` if they are not JSON.
#[inline(never)]
fn feed(grammar: &mut Grammar<'_>, file: &mut File<'_>, text: &Text<'_>, limit: u64) -> Option<u64> {
    let (mut raw, mut decoded) = (None, None);
    let mut window = clip(text.bytes, usize::try_from(limit).unwrap_or(usize::MAX).saturating_add(LONGEST));
    let (mut is_last, mut at) = (text.is_whole && window.len() == text.bytes.len(), text.encoding.mark_len());
    loop {
        // The end of a window is read with the next, so that no key is cut off.
        let len = if is_last { window.len() } else { window.len().saturating_sub(LONGEST) / blocks::LEN * blocks::LEN };
        file.spend(cost::BYTE * len);
        scan::in_blocks(window, (&mut *grammar, len))?;
        at += text.encoding.bytes_of(len);
        if is_last || at >= limit {
            return Some(at);
        }
        let bytes = file.read_long::<BLOCK>(at, &mut raw);
        (window, is_last) = (text.encoding.narrowed::<BLOCK>(bytes, &mut decoded).0, bytes.len() < BLOCK);
    }
}
