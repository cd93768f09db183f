//! Whether text is a table of separated values, as spreadsheets and other programs save one. Prose and code have
//! commas too, so this asks for more than RFC 4180 does.
//!
//! A table is a run of rows with the same number of fields. A few lines may stand before it and behind it:
//!
//! ```text
//! Account: 12345        the preamble
//! date,payee,amount     the body, with or without headings
//! 1 May,"Smith, J",5
//! 2 May,Jones,7
//! End of statement      a note
//! ```

use super::Text;
use crate::base::scan::{self, Class, find_byte};
use crate::base::slice::rest_from;

/// Chance does not make so many rows alike, so no more are read.
const TELLING_ROWS: usize = 20;
/// A row's start shows its kind as well as the rest does.
const TELLING_FIELDS: usize = 8;
const MOST_PREAMBLE: usize = 12;
const MOST_NOTES: usize = 3;
const LONGEST_FIELD: usize = 4096;

/// Enough for the longest preamble, and a body with the most other rows among its own.
const MOST_ROWS: usize = 64;

#[inline(never)]
pub fn is_table(text: &Text<'_>, delimiter: &str) -> bool {
    let &[delimiter] = delimiter.as_bytes() else { return false };
    if !scan::has_byte(text.bytes, delimiter) {
        return false;
    }
    let mut rows =
        Rows { rest: text.bytes, delimiter, is_whole: text.is_whole, read: [Row::Broken; MOST_ROWS], count: 0 };
    // Programs line up all sorts of text under a comment.
    let is_comment = |line: &[u8]| delimiter != b',' && line.starts_with(b"#");
    for preamble in 0..=MOST_PREAMBLE {
        let Some(Row::Fields(line, columns)) = rows.get(preamble) else { return false };
        if columns > 1 && Body::starting(preamble, columns, &mut rows).is_some_and(|body| body.is_table(preamble)) {
            let mut so_far = rows.read.iter().take(preamble + 1);
            return !so_far.any(|row| matches!(row, Row::Fields(line, _) if looks_like_code(line)));
        }
        if is_comment(line) {
            return false;
        }
    }
    false
}

#[derive(Clone, Copy)]
enum Row<'a> {
    /// The text, and how many fields it has.
    Fields(&'a [u8], usize),
    /// A quote is not closed.
    Broken,
}

/// The rows that are not empty, without a last one that may go on.
struct Rows<'a> {
    rest: &'a [u8],
    delimiter: u8,
    is_whole: bool,
    /// A body may start at any row, so each is kept for the next try.
    read: [Row<'a>; MOST_ROWS],
    count: usize,
}

impl<'a> Rows<'a> {
    #[inline(always)]
    fn get(&mut self, index: usize) -> Option<Row<'a>> {
        while self.count <= index {
            *self.read.get_mut(self.count)? = self.next()?;
            self.count += 1;
        }
        self.read.get(index).copied()
    }

    #[inline(never)]
    fn next(&mut self) -> Option<Row<'a>> {
        let blank = self.rest.iter().take_while(|byte| matches!(byte, b'\r' | b'\n' | b' ')).count();
        let (row, mut len, mut count) = (rest_from(self.rest, blank), 0, 1);
        self.rest = &[];
        loop {
            let (unquoted, delimiters) = scan::count_until(rest_from(row, len), self.delimiter, [b'\r', b'\n', b'"']);
            (len, count) = (len + unquoted, count + delimiters);
            let (before, after) = row.split_at_checked(len)?;
            len += match after {
                // A quote opens a field only at its start. Elsewhere it stands for inches, or the like.
                [b'"', ..]
                    if before.trim_ascii_end().last().is_some_and(|&last| last != self.delimiter)
                        && before.last() != Some(&self.delimiter) =>
                {
                    1
                }
                [b'"', ..] => match quoted_len(after) {
                    Some(quoted) => quoted,
                    // A field may go on past the window, but not for as long as that.
                    None => return (self.is_whole || after.len() > LONGEST_FIELD).then_some(Row::Broken),
                },
                [] if !self.is_whole || len == 0 => return None,
                _ => {
                    self.rest = after;
                    return Some(Row::Fields(before, count));
                }
            };
        }
    }
}

/// From the opening quote to the closing one. A doubled quote stands for one.
fn quoted_len(field: &[u8]) -> Option<usize> {
    let mut len = 0;
    while field.get(len) == Some(&b'"') {
        len += find_byte(rest_from(field, len + 1), [b'"'])? + 2;
    }
    Some(len)
}

/// The rows from some line on.
struct Body<'a> {
    delimiter: u8,
    columns: usize,
    /// Those with that many fields.
    lines: [&'a [u8]; TELLING_ROWS],
    rows: usize,
    /// How many others stand among them, and behind them.
    odd_rows: usize,
    notes: usize,
}

impl<'a> Body<'a> {
    fn starting(first: usize, columns: usize, rows: &mut Rows<'a>) -> Option<Self> {
        let mut body =
            Self { delimiter: rows.delimiter, columns, lines: [&[]; TELLING_ROWS], rows: 0, odd_rows: 0, notes: 0 };
        for index in first.. {
            let Some(place) = body.lines.get_mut(body.rows) else { break };
            match rows.get(index) {
                None => break,
                Some(Row::Fields(line, count)) if count == columns => {
                    body.odd_rows += core::mem::take(&mut body.notes);
                    (*place, body.rows) = (line, body.rows + 1);
                }
                // Some programs leave out the empty fields at the end of a row.
                Some(Row::Fields(_, count)) if columns >= 3 && count >= 2 && count.abs_diff(columns) <= columns / 2 => {
                    body.odd_rows += 1
                }
                _ => body.notes += 1,
            }
            if body.notes > MOST_NOTES || body.odd_rows > body.rows + 2 {
                return None;
            }
        }
        Some(body)
    }

    fn is_table(&self, preamble: usize) -> bool {
        let is_statement = |line: &[u8]| matches!(line, [.., b')', b';'] | [.., b')' | b'}' | b']', b',']);
        (preamble + self.notes + self.odd_rows == 0 || self.stands_out(preamble))
            && self.is_long_enough()
            && !self.is_prose()
            && !self.most(is_statement)
            && !self.all(|line| line.first() == Some(&self.delimiter))
    }

    /// Most of any text can be explained away as other lines, so a table among such lines takes more.
    fn stands_out(&self, preamble: usize) -> bool {
        self.rows >= 3
            && self.rows > preamble / 2 + 2 * self.odd_rows + self.notes
            && !self.most(|line| self.is_spaced(line))
            && (self.filled_columns() >= 3 && self.delimiter != b'\t' || self.has_numbers())
    }

    /// The fewer the columns, the more rows it takes to rule out chance.
    fn is_long_enough(&self) -> bool {
        match (self.rows, self.filled_columns()) {
            (_, ..2) | (1, 2) => false,
            (1, 3..8) => self.all(|line| self.fields(line).all(|field| field.starts_with(b"\""))),
            (2, 2) => self.has_numbers() && self.all(|line| !self.is_spaced(line)),
            _ => true,
        }
    }

    /// Prose and lists in code have a space behind each comma, and so may a table of numbers or names.
    fn is_prose(&self) -> bool {
        let is_terse = |field: &[u8]| scan::count(field.trim_ascii(), b' ') <= 1;
        let has_names = || self.filled_columns() >= 3 && self.all(|line| self.fields(line).all(is_terse));
        self.most(|line| self.is_spaced(line))
            && (self.rows < 3
                || self.most(|line| line.last() == Some(&self.delimiter))
                || self.most(|line| line.ends_with(b"."))
                || !(self.has_numbers() || has_names()))
    }

    /// A delimiter at the end of each line makes no column: statements end so.
    fn filled_columns(&self) -> usize {
        self.columns - usize::from(self.all(|line| line.last() == Some(&self.delimiter)))
    }

    fn has_numbers(&self) -> bool {
        2 * self.count(|line| self.fields(line).any(is_number)) >= self.rows
    }

    /// Whether a space follows the delimiter before the next field that is not empty.
    fn is_spaced(&self, line: &[u8]) -> bool {
        let behind_first = rest_from(line, find_byte(line, [self.delimiter]).unwrap_or(line.len()));
        behind_first.iter().take(TELLING_FIELDS).find(|&&byte| byte != self.delimiter) == Some(&b' ')
    }

    fn fields<'l>(&self, line: &'l [u8]) -> impl Iterator<Item = &'l [u8]> {
        line.split(|&byte| byte == self.delimiter).take(TELLING_FIELDS)
    }

    fn count(&self, has_trait: impl Fn(&[u8]) -> bool) -> usize {
        self.lines.iter().take(self.rows).filter(|line| has_trait(line)).count()
    }

    fn most(&self, has_trait: impl Fn(&[u8]) -> bool) -> bool {
        2 * self.count(has_trait) > self.rows
    }

    fn all(&self, has_trait: impl Fn(&[u8]) -> bool) -> bool {
        self.lines.iter().take(self.rows).all(|line| has_trait(line))
    }
}

/// Also a date, a time or an amount.
fn is_number(field: &[u8]) -> bool {
    let field = field.trim_ascii();
    field.iter().all(|byte| matches!(byte, b'0'..=b'9' | b'.' | b',' | b'-' | b'+' | b'/' | b':' | b'%' | b'"'))
        && field.iter().any(u8::is_ascii_digit)
}

const PUNCTUATION: &Class<7> =
    &Class::new([(b'"', b'"'), (b'(', b')'), (b'[', b'['), (b']', b']'), (b'`', b'`'), (b'{', b'{'), (b'}', b'}')]);

/// Asked of the preamble and of the first row. What stands in quotes may be anything.
fn looks_like_code(line: &[u8]) -> bool {
    let (mut is_quoted, mut has_block, mut parentheses, mut brackets) = (false, false, 0, 0);
    scan::for_each_member(line, PUNCTUATION, |at| match line.get(at) {
        Some(b'"') => is_quoted = !is_quoted,
        _ if is_quoted => {}
        Some(b'(') => parentheses += 1,
        Some(b')') => parentheses -= 1,
        Some(b'[') => brackets += 1,
        Some(b']') => brackets -= 1,
        _ => has_block = true,
    });
    has_block
        || (parentheses, brackets) != (0, 0)
        || scan::find(line, b" = ").is_some()
        || matches!(
            line,
            [b'/', b'/' | b'*', ..]
                | [b'#', b'i' | b'd' | b'!', b'n' | b'e' | b'f' | b'/', ..]
                | [b'.', b'.', b' ', ..]
        )
}
