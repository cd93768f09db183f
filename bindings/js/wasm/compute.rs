//! `compute`, for the main entry and for `mime-sniff/profiles`.

use alloc::string::String;

use mime_sniff::{Context, Metadata, MimeType, Sniffer};

use crate::exchange::{Answer, Arguments, with_bytes, with_latin1};

/// Takes a context and a `Content-Type`.
#[inline(always)]
pub fn compute(sniffer: Sniffer, len: usize, no_sniff: bool, mut arguments: Arguments<'_>) -> Answer {
    let name = with_latin1(arguments.units(), |name| Some(String::from_iter(name?.iter().copied().map(char::from))));
    let context = match name.map(|name| name.parse::<Context>()).transpose() {
        Ok(context) => context.unwrap_or_default(),
        Err(error) => return Answer::error(error),
    };
    with_latin1(arguments.units(), |content_type| {
        let metadata = content_type.map_or(Metadata::new(), Metadata::from_content_type);
        let computed = with_bytes(len, |bytes| sniffer.compute(metadata.no_sniff(no_sniff).context(context), bytes));
        match computed.detected() {
            Some(essence) => Answer::name(essence.as_str()),
            None => computed.mime_type().map_or(Answer::Null, |it| serialize(it, content_type.unwrap_or_default())),
        }
    })
}

/// `given` is the text that the caller has passed.
#[inline(never)]
pub fn serialize(mime_type: MimeType<'_>, given: &[u8]) -> Answer {
    // Fast path: writing the text and making a string of it are most of a call's cost, and a type in lower case with no
    // parameters is its own serialization.
    let is_as_given = mime_type.essence().chars().eq(given.iter().copied().map(char::from));
    if is_as_given { Answer::AsGiven } else { Answer::text(mime_type) }
}
