//! The bodies of a mail or a web archive, by [RFC 2045](https://www.rfc-editor.org/rfc/rfc2045).
//!
//! Programs differ on faulty boundaries and headers. So a body is taken to start behind each line that could end a
//! header, and is decoded in each way that a header could name.

use super::Found;
use super::content::FileRange;
use super::cursor::Cursor;
use crate::identify::cause::Ending;
use crate::identify::file::{File, cost};
use crate::identify::tree::Fact;
use crate::identify::word::Word;

const START_LEN: usize = 12;

/// Reports the first 12 bytes of each body.
pub fn read(file: &mut File<'_>, found: Found<'_>) -> Ending {
    let whole = &mut FileRange::to_the_end(0);
    let (mut input, mut line) = (Cursor::new(file, whole), Word::new());
    // A body with no encoding starts as it would in quoted-printable.
    let (mut base64, mut quoted) = (Starts::<6>::default(), Starts::<8>::default());
    loop {
        line.truncate(0);
        let end = input.until(*b"\r\n", |piece| {
            line.push_all(piece);
            base64.push_all(piece.iter().copied().filter_map(base64_value), found);
        });
        if end == Some(b'\r') {
            input.eat(b"\n");
        }
        input.file.spend(cost::READ);
        let (text, line_break) =
            line.trim_ascii_end().strip_suffix(b"=").map_or((&*line, Some(b'\n')), |it| (it, None));
        quoted.push_all(super::unescaped(text, b'=').chain(line_break), found);
        // Python ends a header at the first line that is no field, even with no empty line before it.
        if line.first().is_none_or(u8::is_ascii_whitespace) || line.contains(&b':') || line.starts_with(b"--") {
            input.file.spend(4 * cost::READ);
            base64.mark();
            quoted.mark();
        }
        if end.is_none() {
            return input.ending();
        }
    }
}

/// Gathers the starts of bodies, which may overlap, from units of `BITS` bits.
#[derive(Default)]
struct Starts<const BITS: usize> {
    /// The latest units, of which the last is lowest.
    bits: u128,
    /// Bit `n` is set if a body started `n` units ago, and has not been reported.
    waiting: u32,
}

impl<const BITS: usize> Starts<BITS> {
    const WHOLE: u32 = 1 << (8 * START_LEN / BITS);

    /// A body may start with the next unit.
    fn mark(&mut self) {
        self.waiting |= 1;
    }

    fn push_all(&mut self, mut units: impl Iterator<Item = u8>, found: Found<'_>) {
        while self.waiting != 0
            && let Some(unit) = units.next()
        {
            (self.bits, self.waiting) = (self.bits << BITS | u128::from(unit), self.waiting << 1);
            if self.waiting & Self::WHOLE != 0 {
                self.waiting -= Self::WHOLE;
                found(Fact::MimeBody, &self.bits.to_be_bytes()[size_of::<u128>() - START_LEN..]);
            }
        }
    }
}

/// Decoders must pass over any other character.
pub fn base64_value(character: u8) -> Option<u8> {
    match character {
        b'A'..=b'Z' => Some(character - b'A'),
        b'a'..=b'z' => Some(character - b'a' + 26),
        b'0'..=b'9' => Some(character - b'0' + 52),
        b'+' => Some(62),
        b'/' => Some(63),
        _ => None,
    }
}
