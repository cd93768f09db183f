//! The rows of a text, and how many fields each has.

use crate::base::scan;
use crate::base::scan::blocks::{self, LEN, Lanes, Places, Scan};
use crate::base::slice::{clip, rest_from};
use crate::identify::text::Text;

/// Enough for the longest preamble, and a body with the most other rows among its own.
const MOST_ROWS: usize = u64::BITS as usize;
/// Two such steps cover the longest preamble, and three a body.
const ROWS_AT_ONCE: usize = 7;
const LONGEST_FIELD: usize = 4096;

#[derive(Clone, Copy, Default)]
pub struct Row {
    start: u32,
    end: u32,
    /// None if a quote is not closed.
    pub columns: u32,
}

/// The rows that are not empty, without a last one that may go on.
pub struct Rows<'a> {
    text: &'a [u8],
    is_whole: bool,
    pub delimiter: u8,
    /// Where the next one starts, if there is one.
    unread: Option<usize>,
    /// A body may start at any row, so each is kept for the next try.
    read: [Row; MOST_ROWS],
    count: usize,
}

impl<'a> Rows<'a> {
    #[inline(always)]
    pub fn new(text: &Text<'a>, delimiter: u8) -> Self {
        let read = [Row::default(); MOST_ROWS];
        Self { text: text.bytes, is_whole: text.is_whole, delimiter, unread: Some(0), read, count: 0 }
    }

    /// Each must be asked for before the next.
    #[inline(always)]
    pub fn get(&mut self, index: usize) -> Option<Row> {
        if index == self.count && self.unread.is_some() {
            self.unread = scan::in_blocks(self.text, &mut *self);
        }
        self.read.get(index).copied().filter(|_| index < self.count)
    }

    /// The text of a row that was read, without its indentation.
    #[inline(always)]
    pub fn line(&self, index: usize) -> &'a [u8] {
        let Row { start, end, .. } = self.read.get(index).copied().unwrap_or_default();
        rest_from(clip(self.text, end as usize), start as usize)
    }

    #[inline(always)]
    fn add(&mut self, start: usize, end: usize, columns: u32) -> Option<()> {
        let indent = rest_from(clip(self.text, end), start).iter().take_while(|&&byte| byte == b' ').count();
        if start + indent < end {
            let columns = if self.delimiter == b' ' { columns.saturating_sub(indent as u32) } else { columns };
            *self.read.get_mut(self.count)? = Row { start: (start + indent) as u32, end: end as u32, columns };
            self.count += 1;
        }
        Some(())
    }
}

/// Reads some more rows, and gives where the next one starts.
impl Scan for &mut Rows<'_> {
    type Output = Option<usize>;

    #[inline(always)]
    fn run(self, lanes: impl Lanes, text: &[u8]) -> Option<usize> {
        let (mut start, mut columns, enough) = (self.unread?, 1, self.count + ROWS_AT_ONCE);
        // Where the field in quotes started, and where the last one ended.
        let (mut quoted, mut closed, mut spare) = (None, (0, 0), [0; LEN]);
        for block_at in (start..text.len()).step_by(LEN) {
            let block = lanes.padded(rest_from(text, block_at), &mut spare);
            let mut delimiters = block.any_of([self.delimiter]) & blocks::first(text.len() - block_at);
            let quotes = block.any_of([b'"']);
            for place in Places(quotes | block.any_of(*b"\r\n")) {
                let (at, before) = (block_at + place, delimiters & blocks::first(place));
                delimiters ^= before;
                columns += if quoted.is_none() { before.count_ones() } else { 0 };
                match (quoted, quotes >> place & 1 == 1) {
                    (None, false) => {
                        self.add(start, at, columns)?;
                        (start, columns) = (at + 1, 1);
                        if self.count == enough {
                            return Some(start);
                        }
                    }
                    // A doubled quote stands for one.
                    (None, true) if closed.1 == at => quoted = Some(closed.0),
                    (None, true) => {
                        quoted = is_at_field(rest_from(clip(text, at), start), self.delimiter).then_some(at)
                    }
                    (Some(opened), true) => (quoted, closed) = (None, (opened, at + 1)),
                    (Some(_), false) => {}
                }
            }
            columns += if quoted.is_none() { delimiters.count_ones() } else { 0 };
        }
        // A field may go on past the window, but not for as long as that.
        if self.is_whole || quoted.is_some_and(|opened| text.len() - opened > LONGEST_FIELD) {
            self.add(start, text.len(), if quoted.is_some() { 0 } else { columns });
        }
        None
    }
}

/// A quote opens a field only at its start. Elsewhere it stands for inches, or the like.
#[inline(always)]
fn is_at_field(before: &[u8], delimiter: u8) -> bool {
    before.last() == Some(&delimiter) || before.trim_ascii_end().last().is_none_or(|&last| last == delimiter)
}

#[cfg(test)]
mod tests {
    use std::vec::Vec;

    use super::{MOST_ROWS, Rows, Text, is_at_field};

    /// The first row of a whole text and its columns, one byte after another.
    fn plain_row(text: &[u8], delimiter: u8) -> (&[u8], u32) {
        let (mut columns, mut is_quoted, mut has_just_closed) = (1, false, false);
        for (at, &byte) in text.iter().enumerate() {
            let was_quoted = is_quoted;
            match byte {
                b'"' => is_quoted = !is_quoted && (has_just_closed || is_at_field(&text[..at], delimiter)),
                b'\r' | b'\n' if !is_quoted => return (&text[..at], columns),
                _ => columns += u32::from(byte == delimiter && !is_quoted),
            }
            has_just_closed = was_quoted && !is_quoted;
        }
        (text, if is_quoted { 0 } else { columns })
    }

    #[test]
    fn blocks_give_the_rows_that_single_bytes_do() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..20_000 {
            let (delimiter, rarity) = (b",\t "[rng.usize(..3)], 1 << rng.u8(..6));
            let len = rng.usize(..700);
            let byte = |_| if rng.u8(..rarity) == 0 { b",,\t \n\r\"\""[rng.usize(..8)] } else { b'a' };
            let text = Vec::from_iter((0..len).map(byte));
            let (mut rows, mut rest) = (Rows::new(&Text::of_binary(&text, true), delimiter), &text[..]);
            for index in 0..MOST_ROWS {
                rest = &rest[rest.iter().take_while(|byte| b"\r\n ".contains(byte)).count()..];
                let expected = (!rest.is_empty()).then(|| plain_row(rest, delimiter));
                assert_eq!(
                    rows.get(index).map(|row| (rows.line(index), row.columns)),
                    expected,
                    "{}",
                    text.escape_ascii()
                );
                rest = &rest[expected.map_or(0, |(line, _)| line.len())..];
            }
        }
    }
}
