//! Names that ignore case.

use core::cmp::Ordering;
use core::fmt;
use core::hash::{Hash, Hasher};

use super::serialize::pad;

/// A type, subtype, essence or parameter name. It compares, hashes and prints as lower case.
///
/// It borrows input that may be in upper case, so it is no `&str`: a `match` on one would miss
/// `TEXT/HTML`.
///
/// ```
/// let essence = mime_sniff::MimeType::parse("TEXT/HTML")?.essence();
/// assert_eq!(essence, "text/html");
/// assert_eq!(essence.to_string(), "text/html");
/// # Ok::<(), mime_sniff::ParseError>(())
/// ```
#[derive(Clone, Copy)]
pub struct Token<'a>(pub(crate) &'a [u8]);

impl<'a> Token<'a> {
    /// The characters, in lower case.
    pub fn chars(self) -> impl Iterator<Item = char> + Clone + 'a {
        self.0.iter().map(|byte| char::from(byte.to_ascii_lowercase()))
    }
}

impl PartialEq for Token<'_> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        crate::base::compare::is_name(self.0, other.0)
    }
}

impl Eq for Token<'_> {}

impl PartialEq<str> for Token<'_> {
    #[inline]
    fn eq(&self, other: &str) -> bool {
        *self == Token(other.as_bytes())
    }
}

impl PartialEq<&str> for Token<'_> {
    #[inline]
    fn eq(&self, other: &&str) -> bool {
        self == *other
    }
}

impl PartialEq<Token<'_>> for &str {
    #[inline]
    fn eq(&self, other: &Token<'_>) -> bool {
        other == self
    }
}

impl Ord for Token<'_> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.chars().cmp(other.chars())
    }
}

impl PartialOrd for Token<'_> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Hash for Token<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.iter().for_each(|byte| state.write_u8(byte.to_ascii_lowercase()));
        // No token has this byte, so it marks the end.
        state.write_u8(0xFF);
    }
}

impl fmt::Display for Token<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        pad(f, |out| self.chars().try_for_each(|c| out.write_char(c)))
    }
}

impl fmt::Debug for Token<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        super::serialize::debug(f, |out| write!(out, "{self}"))
    }
}
