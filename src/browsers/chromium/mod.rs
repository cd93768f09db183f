//! Chromium's steps. Its data is in `signatures/browsers/chromium/`.

pub(super) mod tables;

use super::disposition::Disposition;
use super::engine::{Engine, lenient_type, unblocked};
use super::request::{Destination, Request};
use super::url::FileName;
use super::verdict::{LoadsAs, RuledType, Verdict};
use crate::base::compare::is_name;
use crate::base::slice::clip;
use crate::matcher::List;
use crate::mime_type::list::{Splitter, split};
use crate::mime_type::tables::HTTP_TOKEN;
use crate::mime_type::{Essence, MimeType};
use crate::sniff::Sniffer;
use crate::sniff::headers::Flags;
use tables::PROFILE;

const SNIFFER: Sniffer = Sniffer(PROFILE);

/// How many tags the search for a feed looks at.
const FEED_TAGS: usize = 5;

#[derive(Default)]
pub(super) struct Model<'a> {
    splitter: Splitter,
    /// The type of the last piece that has one, in all `Content-Type` headers joined.
    supplied: Option<&'a [u8]>,
    flags: Flags,
    disposition: Disposition<'a>,
}

impl<'a> Engine<'a> for Model<'a> {
    fn add_header(&mut self, name: &[u8], value: &'a [u8]) {
        self.flags.add(name, value);
        if is_name(name, b"content-type") {
            let pieces = self.splitter.pieces(value).filter(|piece| !tables::is_wildcard(piece));
            self.supplied = pieces.filter_map(|piece| lenient_type(piece, tables::TYPE_END)).last().or(self.supplied);
        } else if is_name(name, b"content-disposition") {
            split(value).for_each(|piece| self.disposition.add(piece));
        }
    }

    fn navigate(&self, _: FileName<'_>, body: &[u8]) -> Verdict<'a> {
        let ruled = compute(self.supplied, self.flags.no_sniff(), body);
        let is_attachment = is_attachment(self.disposition.kind());
        // A download never reaches the renderer, which may change the type.
        let verdict = if is_attachment { Verdict { ruled, ..load(ruled) } } else { load(ruled) };
        self.disposition.apply(verdict, is_attachment)
    }

    fn subresource(&self, request: Request<'_>, _: &[u8]) -> Verdict<'a> {
        let (verdict, no_sniff) = (unblocked(self.supplied, request.destination), self.flags.no_sniff());
        let essence = verdict.ruled.essence;
        let verdict = match request.destination {
            Destination::Style | Destination::StyleQuirks => {
                let is_untyped = self.supplied.is_none_or(tables::is_untyped);
                verdict
                    .block_if(no_sniff && !tables::is_css(essence), "no-sniff")
                    .block_if(!(tables::is_css(essence) || is_untyped || request.takes_any_style()), "not-css")
            }
            _ if tables::is_javascript(essence) => verdict,
            Destination::Module => verdict.block("not-javascript"),
            _ => {
                let renamed = tables::rename(essence).map_or(essence, |renamed| renamed.as_str().as_bytes());
                verdict
                    .block_if(tables::is_never_script(essence) || tables::csv::starts(essence), "blocked-type")
                    .block_if(no_sniff, "no-sniff")
                    .block_if(request.cross_origin && tables::is_never_cross_origin(renamed), "opaque-response")
            }
        };
        self.disposition.apply(verdict, false)
    }
}

/// Any token but `inline` means a download, and what is no token is ignored.
fn is_attachment(kind: &[u8]) -> bool {
    !kind.is_empty() && kind.iter().all(|&byte| HTTP_TOKEN.contains(byte)) && !is_name(kind, b"inline")
}

/// What Chromium does with a final type.
fn load(ruled: RuledType<'_>) -> Verdict<'_> {
    let essence = ruled.essence;

    // Chromium decides by a loose test to show these as text. The renderer, which is stricter, then
    // fails to recognize them and falls back on HTML.
    let is_json = tables::is_application(essence) && tables::is_json_suffix(essence);
    if (is_json || tables::is_text(essence)) && !essence.is_ascii() {
        Verdict::new(RuledType::new(Essence::TEXT_HTML, "non-ascii-type"), LoadsAs::Html)
    } else if is_json && MimeType::parse_bytes(essence).is_err() {
        Verdict::new(RuledType { essence, rule: "invalid-json-type" }, LoadsAs::Html)
    } else {
        Verdict::new(ruled, tables::loads_as(essence))
    }
}

fn compute<'a>(supplied: Option<&'a [u8]>, no_sniff: bool, body: &[u8]) -> RuledType<'a> {
    let Some(essence) = supplied else {
        return match no_sniff {
            true => RuledType::new(Essence::TEXT_PLAIN, "no-sniff"),
            false => RuledType::scan(PROFILE.matcher(List::UnknownScriptable), body),
        };
    };
    let supplied = RuledType::supplied(essence);
    let corrected = if let Some(renamed) = tables::rename(essence) {
        Some(RuledType::new(renamed, "renamed"))
    } else if no_sniff {
        None
    } else if PROFILE.is_unknown(essence) {
        RuledType::find(PROFILE.matcher(List::UnknownScriptable), body)
    } else if supplied.has_essence(Essence::TEXT_PLAIN) {
        mislabelled_binary(body)
    } else if tables::is_generic_xml(essence) {
        feed(body)
    } else if tables::is_office(essence) && !may_be_office(body) {
        Some(RuledType::new(Essence::APPLICATION_OCTET_STREAM, "not-office"))
    } else {
        None
    };
    corrected.unwrap_or(supplied)
}

/// What `text/plain` becomes if its body is binary. A PDF is left as text rather than made active.
fn mislabelled_binary(body: &[u8]) -> Option<RuledType<'static>> {
    let is_text = SNIFFER.text_or_binary(body) == Essence::TEXT_PLAIN;
    let stays = is_text || SNIFFER.sniff(body) == Essence::APPLICATION_PDF;
    (!stays).then(|| RuledType::scan(PROFILE.matcher(List::Unknown), body))
}

fn feed(body: &[u8]) -> Option<RuledType<'static>> {
    let body = clip(body, tables::tag::WINDOW);
    let tags = (0..body.len()).filter_map(|at| body.get(at..)).filter(|rest| tables::tag::starts(rest));
    let is_declaration = |tag| tables::xml_declaration::starts(tag) || tables::doctype::starts(tag);
    RuledType::find(PROFILE.matcher(List::Feed), tags.take(FEED_TAGS).find(|tag| !is_declaration(tag))?)
}

fn may_be_office(body: &[u8]) -> bool {
    body.len() < tables::compound_file::WINDOW
        || tables::compound_file::starts(body)
        || SNIFFER.match_archive(body) == Some(Essence::APPLICATION_ZIP)
}
