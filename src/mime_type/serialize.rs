//! <https://mimesniff.spec.whatwg.org/#serializing-a-mime-type>

use core::fmt::{self, Alignment, Write};

use super::parse::is_token;
use super::{MimeType, Token, Value};

impl MimeType<'_> {
    /// [Serializes to bytes](https://mimesniff.spec.whatwg.org/#serialize-a-mime-type-to-bytes),
    /// which are Latin-1 and fit for a header value.
    ///
    /// ```
    /// let mime_type = mime_sniff::MimeType::parse("x/y; name=é")?;
    /// assert_eq!(mime_type.to_bytes(), b"x/y;name=\"\xE9\"");
    /// # Ok::<(), mime_sniff::ParseError>(())
    /// ```
    #[cfg(feature = "alloc")]
    pub fn to_bytes(self) -> alloc::vec::Vec<u8> {
        self.tokens_to_bytes()
            .unwrap_or_else(|| alloc::string::ToString::to_string(&self).chars().map(|c| c as u8).collect())
    }

    /// Fast path: where each value is a token, nothing is escaped, and whole pieces can be copied.
    #[cfg(feature = "alloc")]
    #[inline]
    fn tokens_to_bytes(self) -> Option<alloc::vec::Vec<u8>> {
        let mut bytes = alloc::vec::Vec::with_capacity(self.essence.len() + ";".len() + self.parameters.len());
        bytes.extend(self.essence.iter().map(u8::to_ascii_lowercase));
        if self.parameters.is_empty() {
            return Some(bytes);
        }
        for (name, value) in &mut self.parameters() {
            if !super::parse::is_whole_token(value.raw) {
                return None;
            }
            bytes.push(b';');
            bytes.extend(name.0.iter().map(u8::to_ascii_lowercase));
            bytes.push(b'=');
            bytes.extend_from_slice(value.raw);
        }
        Some(bytes)
    }
}

impl fmt::Display for MimeType<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        pad(f, |out| {
            write_chars(out, self.essence().chars())?;
            self.parameters().try_for_each(|(name, value)| parameter(out, name, value))
        })
    }
}

impl fmt::Debug for MimeType<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        debug(f, |out| write!(out, "{self}"))
    }
}

pub(super) fn parameter(out: &mut dyn Write, name: Token<'_>, value: Value<'_>) -> fmt::Result {
    out.write_char(';')?;
    write_chars(out, name.chars())?;
    out.write_char('=')?;
    if !value.raw.is_empty() && value.code_points().all(is_token) {
        return write_chars(out, value.chars());
    }
    out.write_char('"')?;
    for c in value.chars() {
        if matches!(c, '"' | '\\') {
            out.write_char('\\')?;
        }
        out.write_char(c)?;
    }
    out.write_char('"')
}

/// With `write!`, each character would pass through one more formatter.
fn write_chars(out: &mut dyn Write, mut chars: impl Iterator<Item = char>) -> fmt::Result {
    chars.try_for_each(|c| out.write_char(c))
}

/// Honours a width, as `Formatter::pad` does, for text that exists in no one slice.
pub(super) fn pad(f: &mut fmt::Formatter<'_>, text: impl Fn(&mut dyn Write) -> fmt::Result) -> fmt::Result {
    let Some(mut room) = f.width() else { return text(f) };
    text(&mut EachChar(|_| {
        room = room.saturating_sub(1);
        Ok(())
    }))?;
    let before = match f.align() {
        Some(Alignment::Right) => room,
        Some(Alignment::Center) => room / 2,
        _ => 0,
    };
    let fill = f.fill();
    (0..before).try_for_each(|_| f.write_char(fill))?;
    text(f)?;
    (before..room).try_for_each(|_| f.write_char(fill))
}

/// Quotes and escapes, as a string's `Debug` does.
pub(super) fn debug(f: &mut fmt::Formatter<'_>, text: impl Fn(&mut dyn Write) -> fmt::Result) -> fmt::Result {
    f.write_char('"')?;
    text(&mut EachChar(|c: char| write!(f, "{}", c.escape_debug())))?;
    f.write_char('"')
}

struct EachChar<F>(F);

impl<F: FnMut(char) -> fmt::Result> Write for EachChar<F> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        text.chars().try_for_each(&mut self.0)
    }
}
