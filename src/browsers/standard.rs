//! The standard as one more engine, for which every scriptable type is active, and all that Fetch does not block.

use super::engine::{Engine, unblocked};
use super::request::Request;
use super::url::FileName;
use super::verdict::{LoadsAs, RuledType, Verdict};
use crate::base::compare::is_name;
use crate::fetch::blocking::{Kind, is_blocked_due_to_mime_type, is_blocked_due_to_nosniff};
use crate::mime_type::list::Splitter;
use crate::mime_type::{Essence, MimeType};
use crate::sniff::headers::Flags;
use crate::sniff::{Metadata, Sniffer};

#[derive(Default)]
pub(super) struct Standard<'a> {
    content_type: &'a [u8],
    splitter: Splitter,
    /// <https://fetch.spec.whatwg.org/#concept-header-extract-mime-type>, but for the charset.
    extracted: Option<MimeType<'a>>,
    flags: Flags,
}

impl<'a> Engine<'a> for Standard<'a> {
    fn add_header(&mut self, name: &[u8], value: &'a [u8]) {
        self.flags.add(name, value);
        if is_name(name, b"content-type") {
            self.content_type = value;
            let parsed = self.splitter.pieces(value).filter_map(|piece| MimeType::parse_bytes(piece).ok());
            self.extracted = parsed.filter(|mime_type| mime_type.essence() != "*/*").last().or(self.extracted);
        }
    }

    fn navigate(&self, _: FileName<'_>, body: &[u8]) -> Verdict<'a> {
        let computed =
            Sniffer::STANDARD.compute(self.flags.apply(Metadata::from_content_type(self.content_type)), body);
        // Only other contexts than browsing can leave the type undefined.
        let mime_type = computed.mime_type().unwrap_or(Essence::APPLICATION_OCTET_STREAM.mime_type());
        let loads_as = match mime_type {
            _ if mime_type.is_html() => LoadsAs::Html,
            _ if mime_type.is_xml() => LoadsAs::Xml,
            _ if mime_type.is_scriptable() => LoadsAs::Pdf,
            _ => LoadsAs::Inactive,
        };
        Verdict::new(RuledType { essence: mime_type.essence().0, rule: computed.rule().id() }, loads_as)
    }

    fn subresource(&self, request: Request<'_>, _: &[u8]) -> Verdict<'a> {
        let kind = if request.destination.is_style() { Kind::Style } else { Kind::ScriptLike };
        unblocked(self.extracted.map(|mime_type| mime_type.essence().0), request.destination)
            .block_if(is_blocked_due_to_mime_type(kind, self.extracted), "blocked-type")
            .block_if(is_blocked_due_to_nosniff(kind, self.extracted, self.flags.no_sniff()), "no-sniff")
    }

    fn heeds_origin(&self) -> bool {
        false
    }
}
