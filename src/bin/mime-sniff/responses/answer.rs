//! What is said of one response. Nothing reassuring may rest on bytes that were not there.

use std::io::{self, Read};

use mime_sniff::browsers::{Audit, Destination, Request};
use mime_sniff::encoding::{self, Encoding};
use mime_sniff::{Agreement, Claim, Format, Inspection, Metadata, MimeType, Sniffer, identify_reader};

use super::body::{Body, End};
use super::budget::Budget;
use super::head::{Head, number};
use crate::spool::Spool;

pub struct Response<'a> {
    pub url: Option<String>,
    /// `None` if it did not come over HTTP.
    pub status: Option<u16>,
    pub head: &'a Head,
    /// With its codings undone.
    pub body: Body<'a>,
}

pub struct Answer {
    pub url: Option<String>,
    pub status: Option<u16>,
    pub supplied: Option<String>,
    /// The computed type and its rule.
    pub computed: Option<(String, &'static str)>,
    pub encoding: Option<Encoding>,
    pub format: Option<Format>,
    pub agreement: Option<Agreement>,
    /// As a document. It is, or may be.
    pub is_active: bool,
    pub evidence: Evidence,
    /// What is wrong with the body.
    pub error: Option<String>,
}

/// What there was of the body.
#[derive(Clone, Copy, PartialEq)]
pub enum Evidence {
    /// As much as the answer needs.
    Read,
    AlreadyDecoded,
    Cut,
    Missing,
    Undecodable,
}

impl Evidence {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Read => "read",
            Self::AlreadyDecoded => "already-decoded",
            Self::Cut => "cut",
            Self::Missing => "missing",
            Self::Undecodable => "undecodable",
        }
    }

    fn is_enough(self) -> bool {
        matches!(self, Self::Read | Self::AlreadyDecoded)
    }
}

impl Response<'_> {
    pub fn answer(self, budget: &Budget) -> Answer {
        let Self { url, status, head, mut body } = self;
        let (range_starts_late, range_ends_early) = missing_parts(status, head);
        if range_starts_late {
            body = Body::missing();
        }
        let window = Audit::window().max(encoding::PRESCAN_LEN);
        let (format, start, end) = match read(&mut body, window, budget) {
            Err(error) => (None, Vec::new(), Some(End::Undecodable(format!("cannot keep the body: {error}")))),
            Ok(_) if matches!(body.end(), Some(End::Undecodable(_))) => (None, Vec::new(), body.end().cloned()),
            Ok((None, start)) => (None, start, Some(End::OverBudget)),
            Ok((format, start)) => (format, start, body.end().cloned()),
        };
        let evidence = match &end {
            Some(End::Undecodable(_)) => Evidence::Undecodable,
            Some(End::OverBudget) => Evidence::Cut,
            Some(end) if *end != End::Whole || range_ends_early => match start[..] {
                [] => Evidence::Missing,
                _ => Evidence::Cut,
            },
            _ if body.is_assumed => Evidence::AlreadyDecoded,
            _ => Evidence::Read,
        };
        let format = format.filter(|_| evidence.is_enough() || !start.is_empty());
        let knows_start = evidence.is_enough() || start.len() >= window;

        let content_type = head.last("content-type").unwrap_or_default();
        let mut stream = Sniffer::STANDARD.stream(match status {
            Some(_) => Metadata::from_headers_decoded(head.fields()),
            None => MimeType::parse_bytes(content_type).map_or(Metadata::new(), Metadata::from_supplied),
        });
        stream.push(&start);
        let so_far = stream.finish();
        let computed = Some(so_far).filter(|_| knows_start || stream.decided().is_some());

        // The type of a redirect or of "no content" describes nothing.
        let has_no_content = start.is_empty() && matches!(status, Some(100..200 | 204 | 205 | 300..400));
        let agreement = format.map(|it| it.check(Claim::new().content_type(&*String::from_utf8_lossy(content_type))));
        Answer {
            status,
            supplied: so_far.supplied().map(|supplied| supplied.to_string()),
            computed: computed.and_then(|it| Some((it.mime_type()?.to_string(), it.rule().id()))),
            encoding: encoding::determine(so_far, &start),
            format,
            agreement: agreement.filter(|&it| it == Agreement::Unclaimed || (evidence.is_enough() && !has_no_content)),
            is_active: head.is_malformed
                || is_active(url.as_deref(), head, (knows_start && !body.is_assumed).then_some(&start)),
            evidence,
            error: end.and_then(|end| match end {
                End::Early(cause) | End::Undecodable(cause) => Some(cause),
                End::Whole | End::Cut | End::OverBudget => None,
            }),
            url,
        }
    }
}

/// The format if the budget allows, and the first `window` bytes or more: `identify` wants its own window in any case.
fn read(body: &mut Body<'_>, window: usize, budget: &Budget) -> io::Result<(Option<Format>, Vec<u8>)> {
    let len = window.max(Sniffer::EXTENDED.window());
    let mut start = Vec::with_capacity(len);
    body.take(len as u64).read_to_end(&mut start)?;
    if start.len() < len {
        return Ok((budget.identify(&start), start));
    }
    let run = || (identify_reader(Spool::new(&mut start.chain(&mut *body))), body.taken());
    Ok((budget.identify_with(&start, run).transpose()?, start))
}

/// With no `start`, the body may be any.
fn is_active(url: Option<&str>, head: &Head, start: Option<&[u8]>) -> bool {
    let is_undone =
        |name: &[u8]| [&b"transfer-encoding"[..], b"content-encoding"].iter().any(|it| name.eq_ignore_ascii_case(it));
    let headers = head.fields().filter(|(name, _)| !is_undone(name));
    let request = url.and_then(|url| Request::new().url(url).ok()).unwrap_or_default();
    // A crawl is full of scripts that are meant as such. What is asked is which responses are pages.
    Audit::judge(request.destination(Destination::Document), headers, start, Inspection::of_unknown_data()).is_active()
}

/// Whether a partial response lacks the start of its resource, and whether it lacks the end.
fn missing_parts(status: Option<u16>, head: &Head) -> (bool, bool) {
    let Some(range) = head.last("content-range").filter(|_| status == Some(206)) else { return (false, false) };
    let mut numbers = range.rsplit(|byte| b" =-/".contains(byte)).map(number);
    let [len, last, first] = [(); 3].map(|()| numbers.next().flatten());
    (first != Some(0), len.is_none() || last.and_then(|last| last.checked_add(1)) != len)
}
