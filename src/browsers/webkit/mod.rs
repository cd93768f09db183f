//! WebKitGTK's steps. Its data is in `signatures/browsers/webkit/`.
//!
//! Two layers read the headers, each in its own way. libsoup takes the last of each, and WebKit the first.

mod soup;
pub(super) mod tables;

use super::disposition::Disposition;
use super::engine::{Engine, unblocked};
use super::request::{Destination, Request};
use super::url::FileName;
use super::verdict::{LoadsAs, RuledType, Verdict};
use crate::base::compare::is_name;
use crate::mime_type::{Essence, MimeType};
use crate::sniff::headers::Flags;

#[derive(Default)]
pub(super) struct Model<'a> {
    first_content_type: Option<&'a [u8]>,
    last_content_type: &'a [u8],
    /// WebKit's nosniff, which is Fetch's.
    flags: Flags,
    /// libsoup's, which must be the whole value, in lower case.
    soup_no_sniff: bool,
    disposition: Disposition<'a>,
}

impl<'a> Engine<'a> for Model<'a> {
    fn add_header(&mut self, name: &[u8], value: &'a [u8]) {
        self.flags.add(name, value);
        if is_name(name, b"content-type") {
            self.first_content_type.get_or_insert(value);
            self.last_content_type = value;
        } else if is_name(name, b"x-content-type-options") {
            self.soup_no_sniff = value == b"nosniff";
        } else if is_name(name, b"content-disposition") {
            self.disposition.add(value);
        }
    }

    fn navigate(&self, name: FileName<'_>, body: &[u8]) -> Verdict<'a> {
        let ruled = self.compute(body);
        let verdict = match ruled.essence {
            [] => by_extension(name),
            essence => Verdict::new(ruled, tables::loads_as(essence)),
        };
        verdict.block_if(self.is_attachment(), "attachment")
    }

    fn subresource(&self, request: Request<'_>, body: &[u8]) -> Verdict<'a> {
        let (first, no_sniff) = (cut(self.first_content_type.unwrap_or_default()), self.flags.no_sniff());
        let typed = |essence: &'a [u8]| unblocked((!essence.is_empty()).then_some(essence), request.destination);
        let needs_javascript = |essence: &'a [u8]| match essence {
            [] => by_extension(request.file_name.unwrap_or_default()),
            _ => typed(essence).block_if(!tables::is_javascript(essence), "not-javascript"),
        };
        let is_refused_by_no_sniff = no_sniff && !tables::is_javascript(first);
        let verdict = match request.destination {
            Destination::Style | Destination::StyleQuirks => {
                let is_untyped = tables::is_untyped(first) || MimeType::parse_bytes(first).is_err();
                typed(first)
                    .block_if(no_sniff && !tables::is_css(first), "no-sniff")
                    .block_if(!(tables::is_css(first) || is_untyped || request.takes_any_style()), "not-css")
            }
            Destination::Module => needs_javascript(self.compute(body).essence),
            // A worker is not sniffed.
            Destination::Worker => {
                needs_javascript(cut(self.last_content_type)).block_if(is_refused_by_no_sniff, "no-sniff")
            }
            _ => typed(first)
                .block_if(tables::is_never_script(first), "blocked-type")
                .block_if(is_refused_by_no_sniff, "no-sniff"),
        };
        // The parts of a stream stand in for it here too.
        match tables::loads_as(cut(self.last_content_type)) {
            LoadsAs::Unknown => verdict.overrule(LoadsAs::Unknown, "supplied"),
            _ => verdict,
        }
    }
}

impl<'a> Model<'a> {
    fn compute(&self, body: &[u8]) -> RuledType<'a> {
        let sniffed = soup::sniff(self.last_content_type, self.soup_no_sniff, body);
        RuledType { essence: cut(sniffed.essence), ..sniffed }
    }

    /// Several headers are joined, so only a semicolon keeps the next one out of the first one's type.
    fn is_attachment(&self) -> bool {
        let is_whole = !self.disposition.is_repeated() || self.disposition.value().contains(&b';');
        is_whole && is_name(self.disposition.kind().trim_ascii(), b"attachment")
    }
}

/// The start of a `Content-Type`, which WebKit does not check.
fn cut(content_type: &[u8]) -> &[u8] {
    content_type.split(|&byte| tables::TYPE_END.contains(byte)).next().unwrap_or_default()
}

/// With an empty type, WebKit looks the URL's extension up in the system's list, which is not modelled.
fn by_extension(name: FileName<'_>) -> Verdict<'static> {
    let verdict = Verdict::new(RuledType::new(Essence::APPLICATION_OCTET_STREAM, "no-type"), LoadsAs::Inactive);
    if name.0.iter().any(|byte| matches!(byte, b'.' | b'%')) {
        verdict.unknown_if_inactive("url-file-name")
    } else {
        verdict
    }
}
