//! Whether Firefox reads a name as that of a PDF.

use crate::base::compare::{ends, is_name};
use crate::browsers::url::{FileName, percent_decode};
use crate::mime_type::tables::HTTP_TAB_OR_SPACE;

const EXTENSION: &[u8; 4] = b".pdf";

#[derive(Clone, Copy, PartialEq)]
pub(super) enum IsPdf {
    Yes,
    No,
    /// The answer depends on something that is not modelled.
    Maybe,
}

/// Firefox ignores case here, and does not decode the URL. Servers do, so an encoded name is in
/// doubt: whoever makes the link can spell it plainly.
pub(super) fn in_url(name: FileName<'_>) -> IsPdf {
    if name.has_extension() && ends(name.0, EXTENSION) {
        return IsPdf::Yes;
    }
    let is_encoded = name.0.contains(&b'%') && is_nearly_pdf(name.0);
    if is_encoded { IsPdf::Maybe } else { IsPdf::No }
}

/// Here the viewer heeds case, and escapes are undone. Only the plain forms of the header are followed.
pub(super) fn in_disposition(header: &[u8]) -> IsPdf {
    // RFC 2047's encoded words, RFC 2231's continuations and other charsets can spell anything.
    let has_other_charset = parameters(header).any(|(key, value)| is_name(key, b"filename*") && !is_utf_8(value));
    if has_other_charset || header.contains(&b'?') || header.windows(2).any(|pair| pair == b"*0") {
        return IsPdf::Maybe;
    }
    if !mentions_pdf(header) {
        return IsPdf::No;
    }
    let Some(name) = file_name(header) else { return IsPdf::Maybe };
    if endings(name).last() == Some(*EXTENSION) {
        // Whether a second decoding is due depends on the parameter.
        return if name.windows(3).any(|escape| escape == b"%25") { IsPdf::Maybe } else { IsPdf::Yes };
    }
    // Firefox may settle on another parameter, or guess the type from a name that is nearly right.
    if parameters(header).count() == 1 && !is_nearly_pdf(name) { IsPdf::No } else { IsPdf::Maybe }
}

/// Whether a download may be saved under a name that ends in `.pdf`, in any case.
pub(super) fn when_saved(header: &[u8], name: FileName<'_>) -> bool {
    in_disposition(header) != IsPdf::No || is_nearly_pdf(file_name(header).unwrap_or(name.0))
}

/// Whether `.pdf` is anywhere in it, however it is spelt.
pub(in crate::browsers) fn mentions_pdf(name: &[u8]) -> bool {
    endings(name).any(|ending| is_name(&ending, EXTENSION))
}

/// Whether it ends in `.pdf`, in any case and before any final dots.
fn is_nearly_pdf(name: &[u8]) -> bool {
    endings(name).filter(|&[.., last]| last != b'.').last().is_some_and(|ending| is_name(&ending, EXTENSION))
}

/// `filename*` if there is one, and otherwise the first `filename`.
fn file_name(header: &[u8]) -> Option<&[u8]> {
    let find = |name: &[u8]| parameters(header).find(|(key, _)| is_name(key, name));
    let (_, value) = find(b"filename*").or_else(|| find(b"filename"))?;
    match value.strip_prefix(b"\"") {
        Some(quoted) => quoted.strip_suffix(b"\"").filter(|inside| !inside.contains(&b'"')),
        None => Some(value),
    }
}

/// Splits at every semicolon, so a quoted value that has one is left with an open quote.
fn parameters(header: &[u8]) -> impl Iterator<Item = (&[u8], &[u8])> {
    header.split(|&byte| byte == b';').filter_map(|parameter| {
        let mut parts = parameter.splitn(2, |&byte| byte == b'=').map(|part| HTTP_TAB_OR_SPACE.trim(part));
        parts.next().zip(parts.next())
    })
}

fn is_utf_8(extended_value: &[u8]) -> bool {
    extended_value.split(|&byte| byte == b'\'').next().is_some_and(|charset| is_name(charset, b"utf-8"))
}

/// The last four bytes at each point of a name, once its escapes are undone. Firefox decodes `filename*` twice.
fn endings(name: &[u8]) -> impl Iterator<Item = [u8; 4]> {
    let unescaped = name.iter().copied().filter(|&byte| byte != b'\\');
    percent_decode(percent_decode(unescaped)).scan([0; 4], |last, byte| {
        *last = [last[1], last[2], last[3], byte];
        Some(*last)
    })
}
