//! The module for the main entry: `sniff`, `compute` and `parse`.

use core::fmt::{self, Display, Write};

use mime_sniff::{MimeType, RESOURCE_HEADER_LEN, Sniffer};

use crate::compute::serialize;
use crate::exchange::{Answer, with_arguments, with_bytes, with_latin1};

#[unsafe(no_mangle)]
extern "C" fn window() -> usize {
    RESOURCE_HEADER_LEN
}

#[unsafe(no_mangle)]
extern "C" fn sniff(len: usize) -> Answer {
    Answer::name(with_bytes(len, mime_sniff::sniff).as_str())
}

/// Takes a context and a `Content-Type`.
#[unsafe(no_mangle)]
extern "C" fn compute(len: usize, no_sniff: bool) -> Answer {
    with_arguments(|arguments| crate::compute::compute(Sniffer::STANDARD, len, no_sniff, arguments))
}

/// Takes a MIME type, and gives its serialization, or null if it does not parse.
#[unsafe(no_mangle)]
extern "C" fn parse() -> Answer {
    with_mime_type(&serialize)
}

/// Takes a MIME type, and gives its parameters.
#[unsafe(no_mangle)]
extern "C" fn parameters() -> Answer {
    with_mime_type(&|parsed, _| Answer::text(ParameterLines(parsed)))
}

/// A line for each name and one for its value, since neither can hold a line feed.
struct ParameterLines<'a>(MimeType<'a>);

impl Display for ParameterLines<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (name, value) in self.0.parameters() {
            name.chars().chain(['\n']).chain(value.chars()).chain(['\n']).try_for_each(|c| f.write_char(c))?;
        }
        Ok(())
    }
}

/// An export for each group. It takes a MIME type, and gives null unless that is a member.
macro_rules! groups {
    ($($group:ident)*) => {$(
        #[unsafe(no_mangle)]
        extern "C" fn $group() -> Answer {
            with_mime_type(&|parsed, _| if parsed.$group() { Answer::name("") } else { Answer::Null })
        }
    )*};
}

groups!(is_image is_audio_or_video is_font is_zip_based is_archive is_xml is_html is_scriptable is_javascript is_json);

#[inline(never)]
fn with_mime_type(then: &dyn Fn(MimeType<'_>, &[u8]) -> Answer) -> Answer {
    with_arguments(|mut arguments| {
        // Printing a `ParseError` would take a kilobyte of code.
        with_latin1(arguments.units(), |text| {
            let text = text.unwrap_or_default();
            MimeType::parse_bytes(text).map_or(Answer::Null, |parsed| then(parsed, text))
        })
    })
}
