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
use crate::base::scan::{self, find_byte};
use crate::base::slice::{clip, from};

/// Chance does not make so many rows alike, so no more are read.
const TELLING_ROWS: usize = 20;
const MOST_PREAMBLE: usize = 12;
const MOST_NOTES: usize = 3;
const LONGEST_FIELD: usize = 4096;

pub fn is_table(text: &Text<'_>, delimiter: &str) -> bool {
    let &[delimiter] = delimiter.as_bytes() else { return false };
    if scan::find(text.bytes, &[delimiter]).is_none() {
        return false;
    }
    let mut rows = Rows { rest: text.bytes, delimiter, is_whole: text.is_whole };
    let mut preamble = 0;
    while let Some(first) = rows.next() {
        let Row::Fields(line, columns) = first else { return false };
        if columns > 1
            && Body::starting(line, columns, rows.clone()).is_some_and(|body| body.is_table(preamble, delimiter))
        {
            return true;
        }
        preamble += 1;
        // Programs line up all sorts of text under a comment.
        if preamble > MOST_PREAMBLE || looks_like_code(line) || delimiter != b',' && line.starts_with(b"#") {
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
#[derive(Clone)]
struct Rows<'a> {
    rest: &'a [u8],
    delimiter: u8,
    is_whole: bool,
}

impl<'a> Iterator for Rows<'a> {
    type Item = Row<'a>;

    fn next(&mut self) -> Option<Row<'a>> {
        let blank = self.rest.iter().take_while(|byte| matches!(byte, b'\r' | b'\n' | b' ')).count();
        let (row, mut len, mut count) = (from(self.rest, blank), 0, 1);
        self.rest = &[];
        loop {
            let unquoted = clip(from(row, len), find_byte(from(row, len), [b'\r', b'\n', b'"']).unwrap_or(usize::MAX));
            count += unquoted.iter().filter(|&&byte| byte == self.delimiter).count();
            len += unquoted.len();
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
        len += find_byte(from(field, len + 1), [b'"'])? + 2;
    }
    Some(len)
}

/// What is counted of the rows from some line on.
#[derive(Default)]
struct Body {
    columns: usize,
    /// The rows with that many fields, and the others among and behind them.
    rows: usize,
    odd_rows: usize,
    notes: usize,
    // How many of the first have each trait.
    spaced: usize,
    terse: usize,
    numeric: usize,
    indented: usize,
    open_ended: usize,
    sentences: usize,
    statements: usize,
    all_quoted: usize,
}

impl Body {
    fn starting(first: &[u8], columns: usize, mut rows: Rows<'_>) -> Option<Self> {
        let (mut body, delimiter) = (Self { columns, ..Self::default() }, rows.delimiter);
        body.add(first, delimiter);
        while body.rows < TELLING_ROWS
            && let Some(row) = rows.next()
        {
            match row {
                Row::Fields(line, count) if count == columns => {
                    body.odd_rows += core::mem::take(&mut body.notes);
                    body.add(line, delimiter);
                }
                // Some programs leave out the empty fields at the end of a row.
                Row::Fields(_, count) if columns >= 3 && count >= 2 && count.abs_diff(columns) <= columns / 2 => {
                    body.odd_rows += 1
                }
                _ => body.notes += 1,
            }
            if body.notes > MOST_NOTES || body.odd_rows > body.rows + 2 {
                return None;
            }
        }
        (!looks_like_code(first)).then_some(body)
    }

    fn add(&mut self, line: &[u8], delimiter: u8) {
        // A row's start shows its kind as well as the rest does.
        let fields = || line.split(|&byte| byte == delimiter).take(8);
        self.rows += 1;
        self.spaced +=
            usize::from(fields().skip(1).find(|field| !field.is_empty()).is_some_and(|it| it.starts_with(b" ")));
        self.terse += usize::from(fields().all(|field| field.trim_ascii().split(|&byte| byte == b' ').count() <= 2));
        self.numeric += usize::from(fields().any(is_number));
        self.indented += usize::from(line.first() == Some(&delimiter));
        self.open_ended += usize::from(line.last() == Some(&delimiter));
        self.sentences += usize::from(line.ends_with(b"."));
        self.statements += usize::from(
            line.ends_with(b");") || line.ends_with(b"),") || line.ends_with(b"},") || line.ends_with(b"],"),
        );
        self.all_quoted += usize::from(fields().all(|field| field.starts_with(b"\"")));
    }

    fn is_table(&self, preamble: usize, delimiter: u8) -> bool {
        let most = |count: usize| 2 * count > self.rows;
        let has_numbers = 2 * self.numeric >= self.rows;
        // A delimiter at the end of each line makes no column: statements end so.
        let columns = self.columns - usize::from(self.open_ended == self.rows);
        // The fewer the columns, the more rows it takes to rule out chance.
        let is_enough = match (self.rows, columns) {
            (_, ..2) => false,
            (1, _) => columns >= 8 || columns >= 3 && self.all_quoted == 1,
            (2, 2) => has_numbers && self.spaced == 0,
            _ => true,
        };
        // Prose and lists in code have a space behind each comma, and so may a table of numbers or names.
        let has_values = has_numbers || self.terse == self.rows && columns >= 3;
        let is_prose =
            most(self.spaced) && (!has_values || most(self.open_ended) || most(self.sentences) || self.rows < 3);
        // Most of any text can be explained away as other lines, so that takes more.
        let others = preamble + self.notes + self.odd_rows;
        let stands_out = || {
            let is_most_of_it = self.rows >= 3 && self.rows > preamble / 2 + 2 * self.odd_rows + self.notes;
            is_most_of_it && !most(self.spaced) && (has_numbers || columns >= 3 && delimiter != b'\t')
        };
        is_enough && !is_prose && !most(self.statements) && self.indented < self.rows && (others == 0 || stands_out())
    }
}

/// Also a date, a time or an amount.
fn is_number(field: &[u8]) -> bool {
    let field = field.trim_ascii();
    field.iter().all(|byte| matches!(byte, b'0'..=b'9' | b'.' | b',' | b'-' | b'+' | b'/' | b':' | b'%' | b'"'))
        && field.iter().any(u8::is_ascii_digit)
}

/// Asked of the preamble and of the first row. What stands in quotes may be anything.
fn looks_like_code(line: &[u8]) -> bool {
    let unquoted = || line.split(|&byte| byte == b'"').step_by(2).flatten();
    let count = |wanted: u8| unquoted().filter(|&&byte| byte == wanted).count();
    unquoted().any(|byte| matches!(byte, b'{' | b'}' | b'`'))
        || count(b'(') != count(b')')
        || count(b'[') != count(b']')
        || scan::find(line, b" = ").is_some()
        || matches!(
            line,
            [b'/', b'/' | b'*', ..]
                | [b'#', b'i' | b'd' | b'!', b'n' | b'e' | b'f' | b'/', ..]
                | [b'.', b'.', b' ', ..]
        )
}
