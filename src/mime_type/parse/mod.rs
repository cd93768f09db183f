//! <https://mimesniff.spec.whatwg.org/#parsing-a-mime-type>
//!
//! The standard's loop over the parameters cannot fail, so it runs only when they are asked for.

mod collect;
mod fast;

use collect::until;
pub(super) use collect::{is_token, is_whole_token, quoted_string, split_at, token};

use super::error::{Cause, ParseError, Part};
use super::tables::HTTP_WHITESPACE;
use super::{Encoding, MimeType, Token, Value};
use crate::base::compare;

#[inline(always)]
pub(super) fn mime_type(input: &[u8], encoding: Encoding) -> Result<MimeType<'_>, ParseError> {
    let (essence, parameters) = match fast::short_essence(input) {
        Some(parts) => parts,
        None => essence(input)?,
    };
    Ok(MimeType { essence, parameters, encoding })
}

/// The steps before the loop. Gives the essence, and what follows its semicolon.
fn essence(input: &[u8]) -> Result<(&[u8], &[u8]), ParseError> {
    let failure = |cause, rest: &[u8]| Err(ParseError { cause, offset: input.len() - rest.len() });

    // Leading whitespace is removed here, and trailing whitespace by whichever part comes last.
    let start = HTTP_WHITESPACE.trim_start(input);

    // The type runs up to a slash, and must be a token.
    let (type_, rest) = token(start);
    let after_slash = match rest {
        [] | [b'/', ..] if type_.is_empty() => return failure(Cause::Empty(Part::Type), rest),
        [b'/', rest @ ..] => rest,
        [] | [b';', ..] => return failure(Cause::NoSlash, rest),
        _ => return failure(Cause::NotToken(Part::Type), rest),
    };

    // The subtype runs up to a semicolon, and without its trailing whitespace must be a token.
    let (subtype, rest) = token(after_slash);
    let parameters = match HTTP_WHITESPACE.trim_start(rest) {
        [] | [b';', ..] if subtype.is_empty() => return failure(Cause::Empty(Part::Subtype), rest),
        [] => &[],
        [b';', parameters @ ..] => parameters,
        _ => return failure(Cause::NotToken(Part::Subtype), rest),
    };
    Ok((&start[..type_.len() + "/".len() + subtype.len()], parameters))
}

/// The loop: takes parameters off `rest`, up to the first valid one whose name is wanted. Callers
/// see to it that a name counts only once.
#[inline(always)]
pub(super) fn next_parameter<'a>(
    rest: &mut &'a [u8],
    encoding: Encoding,
    is_wanted: impl Fn(&[u8]) -> bool,
) -> Option<(Token<'a>, Value<'a>)> {
    while !rest.is_empty() {
        // The name follows any whitespace, and runs up to a semicolon or an equals sign.
        let (name, after_name) = until(HTTP_WHITESPACE.trim_start(rest), *b";=");
        let (raw, quoted, after_value) = match after_name {
            [b'=', b'"', string @ ..] => {
                // Trailing whitespace shows only in a string that is left open.
                let (raw, ignored) = quoted_string(HTTP_WHITESPACE.trim_end(string));
                (raw, true, split_at(ignored, b';').1)
            }
            [b'=', unquoted @ ..] => {
                let (raw, after_value) = split_at(unquoted, b';');
                (HTTP_WHITESPACE.trim_end(raw), false, after_value)
            }
            no_value => (&[][..], false, split_at(no_value, b';').1),
        };
        *rest = after_value;

        let has_value = quoted || !raw.is_empty();
        if has_value && is_wanted(name) && is_whole_token(name) && raw.iter().all(|&byte| encoding.allows(byte)) {
            return Some((Token(name), Value { raw, quoted, encoding }));
        }
    }
    None
}

/// The value under `name`. Inlined, so that a literal name is compared as words.
#[inline(always)]
pub(super) fn find_parameter<'a>(mut parameters: &'a [u8], encoding: Encoding, name: &[u8]) -> Option<Value<'a>> {
    if let Some(raw) = fast::first_parameter(parameters, name) {
        return Some(Value { raw, quoted: false, encoding });
    }
    next_parameter(&mut parameters, encoding, |found| compare::is_name(found, name)).map(|(_, value)| value)
}
