//! A name that is safe to store a file under.

use core::fmt;

use crate::browsers::saved_name::{LONGEST_NAME, is_deceptive};
use crate::identify::{Agreement, Claim, Format};

/// For a file that came without a name.
const NAMELESS: &str = "upload";
const REPLACEMENT: char = '_';

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct FileName {
    bytes: [u8; LONGEST_NAME],
    len: u8,
}

impl FileName {
    /// The claimed name, with as little changed as makes it safe.
    ///
    /// | Claimed, for a JPEG | Stored |
    /// | --- | --- |
    /// | `a.JPEG` | `a.JPEG` |
    /// | `../a.png` | `a.jpg` |
    /// | `a.php.jpg` | `a_php.jpg` |
    /// | `a.html.pjp` | `a_html.pjp` |
    /// | `a.unheard` | `a_unheard.jpg` |
    pub fn new(format: Format, claim: Claim<'_>) -> Self {
        // A leading dot hides a file, and a command takes a name with a leading hyphen for an option.
        let is_unsafe_start = |c: char| matches!(c, '.' | '-') || c.is_whitespace();
        let name = claim.base_name().unwrap_or_default().trim_start_matches(is_unsafe_start);
        let usual = format.usual_extension();
        let (stem, last) = name.rsplit_once('.').unwrap_or((name, ""));
        let (stem, doubtful, extension) = match format.check_extension(last) {
            // A source map goes by `.map`, to which Apache may give a handler.
            _ if format.goes_by(last) && (format.can_run_code() || !format.tree.is_unsafe_inside(last, usual)) => {
                (stem, None, last)
            }
            Agreement::Contradicts => (stem, None, usual),
            // No list has every extension that runs somewhere, so one that is not known must not stay one.
            _ if !format.knows_extension(last) && last.contains(|c: char| c.is_alphabetic()) => {
                (stem, Some(last), usual)
            }
            _ => (name, None, usual),
        };

        // One byte is kept for a mark in front of a reserved name, and one for the dot.
        let (mut safe, room) =
            (Self { bytes: [0; LONGEST_NAME], len: 0 }, LONGEST_NAME.saturating_sub(extension.len() + 2));
        let mut pieces = if stem.is_empty() { NAMELESS } else { stem }.split('.');
        safe.push(pieces.next().unwrap_or_default(), room);
        for (piece, is_doubtful) in pieces.map(|piece| (piece, false)).chain(doubtful.map(|piece| (piece, true))) {
            let inner = as_extension(piece, room.saturating_sub(usize::from(safe.len) + 1));
            safe.push(if is_doubtful || format.tree.is_unsafe_inside(inner, extension) { "_" } else { "." }, room);
            safe.push(piece, room);
        }
        [".", extension].into_iter().for_each(|piece| safe.push(piece, LONGEST_NAME - 1));
        if format.tree.is_reserved(safe.as_str()) {
            safe.bytes.copy_within(..LONGEST_NAME - 1, 1);
            (safe.bytes[0], safe.len) = (REPLACEMENT as u8, safe.len + 1);
        }
        safe
    }

    pub fn as_str(&self) -> &str {
        str::from_utf8(&self.bytes[..self.len.into()]).unwrap_or_default()
    }

    /// As much as fits in `room` bytes in all.
    fn push(&mut self, text: &str, room: usize) {
        for c in text.chars().map(|c| if is_unsafe(c) { REPLACEMENT } else { c }) {
            let len = usize::from(self.len);
            let Some(place) = self.bytes.get_mut(len..len + c.len_utf8()).filter(|place| len + place.len() <= room)
            else {
                return;
            };
            self.len += c.encode_utf8(place).len() as u8;
        }
    }
}

/// What a server may read in a piece of the name, of which `room` bytes are kept. IIS ends an extension at a
/// semicolon, and a server may decode `%00`, so only the leading letters and digits count.
fn as_extension(piece: &str, room: usize) -> &str {
    let len = piece.bytes().take(room).take_while(u8::is_ascii_alphanumeric).count();
    piece.get(..len).unwrap_or_default()
}

/// What Windows forbids, what a reader cannot see, and what misleads one.
fn is_unsafe(c: char) -> bool {
    is_deceptive(c) || matches!(c, '<' | '>' | ':' | '"' | '|' | '*' | '\u{200B}' | '\u{2060}' | '\u{FEFF}')
}

impl fmt::Debug for FileName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_str().fmt(f)
    }
}
