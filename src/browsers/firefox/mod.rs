//! Firefox's steps. Its data is in `signatures/browsers/firefox/`.
//!
//! The type is the one in an iframe. At top level, `application/octet-stream` is not sniffed for
//! media, and goes to the PDF viewer if its name says so.

mod media;
pub(super) mod pdf_name;
pub(super) mod tables;

use super::disposition::Disposition;
use super::engine::{Engine, WORST_BODY, lenient_type, unblocked};
use super::request::{Destination, Request};
use super::url::FileName;
use super::verdict::{LoadsAs, RuledType, Verdict};
use crate::base::compare::{is_name, starts};
use crate::matcher::List;
use crate::mime_type::list::{Splitter, split};
use crate::mime_type::{Essence, MimeType};
use crate::sniff::headers::Flags;
use pdf_name::IsPdf;
use tables::PROFILE;

#[derive(Default)]
pub(super) struct Model<'a> {
    supplied: Supplied<'a>,
    flags: Flags,
    disposition: Disposition<'a>,
}

impl<'a> Engine<'a> for Model<'a> {
    fn add_header(&mut self, name: &[u8], value: &'a [u8]) {
        self.flags.add(name, value);
        if is_name(name, b"content-type") {
            self.supplied.add(value);
        } else if is_name(name, b"content-disposition") {
            self.disposition.add(value);
        }
    }

    fn navigate(&self, name: FileName<'_>, body: &[u8]) -> Verdict<'a> {
        let verdict = self.disposition.apply(self.navigate_inline(name, body), self.is_attachment());
        let may_open_after_download = !verdict.is_active() && self.downloads_pdf(verdict.ruled, name);
        Verdict { may_open_after_download, ..verdict }
    }

    fn subresource(&self, request: Request<'_>, body: &[u8]) -> Verdict<'a> {
        let (verdict, no_sniff) = (unblocked(self.supplied.given(), request.destination), self.flags.no_sniff());
        let essence = verdict.ruled.essence;
        let verdict = match request.destination {
            Destination::Style | Destination::StyleQuirks if tables::is_css(essence) => verdict,
            Destination::Style | Destination::StyleQuirks => {
                self.style_that_is_not_css(verdict.block_if(no_sniff, "no-sniff"), request, body)
            }
            _ if tables::is_javascript(essence) => verdict,
            Destination::Module | Destination::Worker => verdict.block("not-javascript"),
            _ => verdict
                .block_if(tables::is_never_script(essence) || tables::csv::starts(essence), "blocked-type")
                .block_if(no_sniff, "no-sniff")
                .block_if(request.cross_origin && tables::is_never_cross_origin(essence), "opaque-response"),
        };
        self.disposition.apply(verdict, false)
    }

    fn may_be_active(&self, name: FileName<'_>) -> bool {
        // One media signature gives `application/octet-stream`, which a name can make a PDF.
        let binary = self.load(RuledType::new(Essence::APPLICATION_OCTET_STREAM, "binary"), name);
        (self.sniffs_media() && self.disposition.apply(binary, self.is_attachment()).is_active())
            || self.navigate(name, WORST_BODY).is_active()
    }
}

impl<'a> Model<'a> {
    fn navigate_inline(&self, name: FileName<'_>, body: &[u8]) -> Verdict<'a> {
        let without_media = self.load(self.compute(body), name);
        let is_octet_stream = self.supplied.given().is_some_and(|given| is_name(given, b"application/octet-stream"));
        match self.sniffs_media().then(|| media::sniff(body)).flatten() {
            None => without_media,
            Some(ruled) if !without_media.is_active() => self.load(ruled, name),
            // This type reaches the viewer at top level, where it is not sniffed.
            Some(ruled) if is_octet_stream => {
                Verdict::new(RuledType { rule: without_media.rule(), ..ruled }, without_media.loads_as)
            }
            // The media sniffer sees only the first bytes to arrive, so it cannot be trusted to disarm a type.
            Some(ruled) => Verdict::new(ruled, LoadsAs::Unknown),
        }
    }

    fn sniffs_media(&self) -> bool {
        !self.flags.no_sniff() || self.supplied.essence().is_none_or(tables::is_application)
    }

    /// The type when no media signature overrides it.
    fn compute(&self, body: &[u8]) -> RuledType<'a> {
        let (no_sniff, scan) = (self.flags.no_sniff(), |list| RuledType::scan(PROFILE.matcher(list), body));
        match self.supplied.essence() {
            None if no_sniff => scan(List::TextOrBinary),
            None => scan(List::UnknownScriptable),
            Some(_) if self.supplied.is_apache_bug && !no_sniff => scan(List::TextOrBinary),
            Some(essence) => {
                tables::rename(essence).map_or(RuledType::supplied(essence), |to| RuledType::new(to, "renamed"))
            }
        }
    }

    /// What Firefox does with a final type, if it is not an attachment.
    fn load(&self, ruled: RuledType<'a>, name: FileName<'_>) -> Verdict<'a> {
        let verdict = Verdict::new(ruled, tables::loads_as(ruled.essence));
        if !ruled.has_essence(Essence::APPLICATION_OCTET_STREAM) {
            return verdict;
        }
        match (pdf_name::in_url(name), pdf_name::in_disposition(self.disposition.value())) {
            (IsPdf::Yes, _) => verdict.overrule(LoadsAs::Pdf, "url-file-name"),
            (_, IsPdf::Yes) => verdict.overrule(LoadsAs::Pdf, "inline-file-name"),
            (IsPdf::Maybe, _) => verdict.unknown_if_inactive("url-file-name"),
            (_, IsPdf::Maybe) => verdict.unknown_if_inactive("inline-file-name"),
            _ => verdict,
        }
    }

    /// Any first word means a download, but for `inline` and a file name that has no type before it.
    fn is_attachment(&self) -> bool {
        let word = self.disposition.kind().split(|&byte| tables::TYPE_END.contains(byte)).next().unwrap_or_default();
        !word.is_empty() && !is_name(word, b"inline") && !starts(word, b"filename")
    }

    /// Whether an inactive response may be saved as a PDF, by its type or its name.
    fn downloads_pdf(&self, ruled: RuledType<'_>, name: FileName<'_>) -> bool {
        let may_download = self.is_attachment() || tables::is_application(ruled.essence);
        may_download
            && (ruled.has_essence(Essence::APPLICATION_PDF) || pdf_name::when_saved(self.disposition.value(), name))
    }

    fn style_that_is_not_css(&self, verdict: Verdict<'a>, request: Request<'_>, body: &[u8]) -> Verdict<'a> {
        if !request.cross_origin {
            return verdict.block_if(self.supplied.essence().is_some() && !request.takes_any_style(), "not-css");
        }
        // What looks like an image or media is taken for one, if its first bytes arrive together.
        let signature = RuledType::find(PROFILE.matcher(List::Image), body).or_else(|| media::sniff(body));
        let verdict = verdict.block_if(self.supplied.given().is_some(), "not-css");
        signature.map_or(verdict, |signature| verdict.unknown_if_active(signature.rule))
    }
}

/// The last valid MIME type in all `Content-Type` headers joined, as in Fetch. Only if there is none
/// does an older, lenient parser get its turn, on the last header alone.
#[derive(Default)]
struct Supplied<'a> {
    splitter: Splitter,
    valid: Option<&'a [u8]>,
    lenient: Option<&'a [u8]>,
    /// Whether any value so far was not empty. Until then, nothing is joined.
    started: bool,
    is_apache_bug: bool,
}

impl<'a> Supplied<'a> {
    fn add(&mut self, value: &'a [u8]) {
        let parsed = self.splitter.pieces(value).filter_map(|piece| MimeType::parse_bytes(piece).ok());
        let valid = parsed.map(|mime_type| mime_type.essence().0).filter(|essence| !tables::is_wildcard(essence));
        self.valid = valid.last().or(self.valid);

        let lenient = split(value).filter_map(|piece| lenient_type(piece, tables::TYPE_END));
        self.lenient = lenient.filter(|essence| !tables::is_lenient_wildcard(essence)).last();

        self.is_apache_bug = !self.started && PROFILE.is_apache_bug(value);
        self.started |= !value.is_empty();
    }

    fn given(&self) -> Option<&'a [u8]> {
        self.valid.or(self.lenient)
    }

    /// As [`given`](Self::given), unless that is Firefox's own name for no type.
    fn essence(&self) -> Option<&'a [u8]> {
        self.given().filter(|essence| !PROFILE.is_unknown(essence))
    }
}
