//! The lines at the start of a file.

use super::Text;
use crate::base::scan::{self, blocks::AnyOf};
use crate::base::slice::{clip, rest_from};
use crate::identify::cause::Cause::Broken;
use crate::identify::cause::Ending;
use crate::identify::readers::Found;
use crate::identify::tree::{Comment, Fact, Span, Tree};
use crate::identify::word::{LONGEST, Word};

/// The comments that a test of lines skips.
#[derive(Clone, Copy)]
pub struct Comments {
    all: &'static [Comment],
    pool: &'static [u8],
}

impl Comments {
    pub const NONE: Self = Self { all: &[], pool: &[] };

    pub fn new(tree: &Tree, comments: Span<Comment>) -> Self {
        Self { all: comments.of(tree.tables.comments), pool: tree.tables.pool.as_bytes() }
    }
}

impl<'a> Text<'a> {
    /// Trimmed, and without those that are empty or comments. A last line that may go on is left
    /// out, unless enough of it is there.
    pub fn lines(&self, comments: Comments) -> impl Iterator<Item = &'a [u8]> + use<'a> {
        let (mut rest, is_whole) = (self.bytes, self.is_whole);
        core::iter::from_fn(move || {
            rest = rest.trim_ascii_start();
            while let Some((open, close)) = comment_at(rest, comments) {
                let inside = rest_from(rest, open.len());
                let end = if close.is_empty() { line_end(inside) } else { scan::find(inside, close) };
                rest = rest_from(inside, end? + close.len()).trim_ascii_start();
            }
            let end = line_end(rest).or((is_whole || rest.len() > LONGEST).then_some(rest.len()))?;
            let line = clip(rest, end).trim_ascii_end();
            rest = rest_from(rest, end);
            (!line.is_empty()).then_some(clip(line, LONGEST))
        })
    }

    #[inline]
    pub fn starts_with_comment(&self, comments: Comments) -> bool {
        comment_at(self.bytes.trim_ascii_start(), comments).is_some()
    }

    /// With their indentation, and with the empty ones. A last line that may go on is left out.
    pub fn raw_lines(&self) -> impl Iterator<Item = &'a [u8]> + use<'a> {
        let (mut rest, is_whole) = (self.bytes, self.is_whole);
        core::iter::from_fn(move || {
            let end = line_end(rest).or((is_whole && !rest.is_empty()).then_some(rest.len()))?;
            let (line, after) = rest.split_at_checked(end)?;
            rest = after.strip_prefix(b"\r\n").unwrap_or(rest_from(after, 1));
            Some(line)
        })
    }

    /// Reports the first line of each field, as far as the text starts with a header as mail has it.
    pub fn read_header(&self, found: Found<'_>) -> Ending {
        let lines = self.raw_lines().map(<[u8]>::trim_ascii_end).skip_while(|line| line.is_empty());
        for line in lines.take_while(|line| !line.is_empty()).filter(|line| !matches!(line, [b' ' | b'\t', ..])) {
            let name = clip(line, line.iter().take_while(|&&byte| byte.is_ascii_graphic() && byte != b':').count());
            // The obsolete syntax of RFC 5322 allows spaces before the colon.
            let rest = Some(rest_from(line, name.len()).trim_ascii_start())
                .filter(|rest| rest.starts_with(b":") && !name.is_empty())
                .ok_or(Broken)?;
            let mut field = Word::new();
            [name, rest].into_iter().for_each(|piece| field.push_all(piece));
            found(Fact::Header, &field);
        }
        Ok(())
    }
}

/// What opens and what closes it. Few get past their first byte, so a call of `memcmp` would take longer.
fn comment_at(text: &[u8], comments: Comments) -> Option<(&'static [u8], &'static [u8])> {
    let mut pairs =
        comments.all.iter().map(|comment| (comment.open.of(comments.pool), comment.close.of(comments.pool)));
    pairs.find(|(open, _)| open.iter().eq(clip(text, open.len())))
}

fn line_end(bytes: &[u8]) -> Option<usize> {
    scan::in_blocks(bytes, AnyOf(*b"\r\n"))
}
