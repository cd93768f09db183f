//! Which charset a whole text is in.

use super::Text;
use crate::identify::file::{File, cost};
use crate::identify::{Charset, Claim, Format};

/// ASCII is no evidence of a charset. A text that starts with this much of it has none that is known.
const MOST_ASCII: u64 = 16 << 20;
/// A text is judged by this much from its first byte that is not ASCII.
pub const JUDGED_LEN: u64 = 1 << 20;
const LONGEST_CHARACTER: usize = 4;
/// ISO 2022 goes over to characters of two bytes with this. The escapes of terminals start otherwise.
const ESCAPE: &[u8; 2] = b"\x1B$";

/// What a search for the first byte that is not ASCII has found.
#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "charset"), expect(dead_code, reason = "only a guess needs the offsets"))]
pub enum Start {
    AllAscii,
    /// The text is all ASCII, but has an escape of ISO 2022 here.
    Escape(u64),
    NotAscii(u64),
    TooLong,
}

impl Text<'_> {
    #[cfg_attr(not(feature = "charset"), expect(unused_variables, reason = "they tell only of legacy charsets"))]
    pub fn charset(&self, file: &mut File<'_>, format: Format, claim: Claim<'_>) -> Option<Charset> {
        self.encoding.charset().or_else(|| match skip_ascii(file) {
            Start::AllAscii => Some(Charset::UTF_8),
            Start::NotAscii(at) if is_utf_8(file, at) => Some(Charset::UTF_8),
            #[cfg(feature = "charset")]
            start => super::legacy::charset(file, start, format, claim),
            #[cfg(not(feature = "charset"))]
            _ => None,
        })
    }
}

fn skip_ascii(file: &mut File<'_>) -> Start {
    let (mut at, mut escape) = (0, None);
    while let piece @ [_, ..] = file.piece(at) {
        // The first test is for many bytes at once.
        if !piece.is_ascii() {
            return Start::NotAscii(at + piece.iter().take_while(|byte| byte.is_ascii()).count() as u64);
        }
        let len = piece.len();
        file.spend(cost::passed(len));
        escape = escape.or_else(|| file.find(ESCAPE, at, at + len as u64));
        at += len as u64;
        if at > MOST_ASCII {
            return Start::TooLong;
        }
    }
    if file.is_over_budget() { Start::TooLong } else { escape.map_or(Start::AllAscii, Start::Escape) }
}

fn is_utf_8(file: &mut File<'_>, start: u64) -> bool {
    let mut at = start;
    while at < start + JUDGED_LEN
        && let piece @ [_, ..] = file.piece(at)
    {
        let (valid, len) = (str::from_utf8(piece).map_or_else(|error| error.valid_up_to(), str::len), piece.len());
        file.spend(len);
        at += valid as u64;
        // The block may end inside a character.
        if valid < len {
            let mut buffer = [0; LONGEST_CHARACTER];
            match str::from_utf8(file.copy(at, &mut buffer)) {
                Ok(text) => at += text.len() as u64,
                Err(error) if error.valid_up_to() > 0 => at += error.valid_up_to() as u64,
                // A cut file may end inside one too. One such byte alone is more likely a letter of another charset.
                Err(error) => return error.error_len().is_none() && at > start,
            }
        }
    }
    !file.is_over_budget()
}
