//! What is said of one response. Nothing reassuring may rest on bytes that were not there.

use std::io::{self, Read};

use mime_sniff::browsers::{Audit, Destination, Request};
use mime_sniff::encoding::{self, Encoding};
use mime_sniff::fetch::Extracted;
use mime_sniff::{Agreement, Claim, Format, Inspection, Metadata, MimeType, Sniffer};

use super::body::{Body, End};
use super::budget::Budget;
use super::head::{Head, number};

/// The units of the budget that judging a response costs, and each byte of its head, which every browser's model reads anew.
const RESPONSE: u64 = 2048;
const HEAD_BYTE: u64 = 32;

pub struct Response<'a> {
    pub url: Option<String>,
    /// `None` if the response did not come over HTTP, or has no status line.
    pub status: Option<u16>,
    pub head: &'a Head,
    /// The body, with its codings undone.
    pub body: Body<'a>,
}

pub struct Judged {
    pub url: Option<String>,
    pub status: Option<u16>,
    pub supplied: Option<String>,
    /// The computed type and its rule.
    pub computed: Option<(String, &'static str)>,
    pub encoding: Option<Encoding>,
    pub format: Option<Format>,
    pub agreement: Option<Agreement>,
    /// Whether the response is active as a document, or may be.
    pub is_active: bool,
    pub evidence: Evidence,
    /// What is wrong with the body.
    pub error: Option<String>,
}

/// What there was of the body.
#[derive(Clone, Copy, PartialEq)]
pub enum Evidence {
    /// The body had all that the answer needs.
    Read,
    AlreadyDecoded,
    Cut,
    Missing,
    Undecodable,
}

impl Evidence {
    /// `end` is `None` if the answer was known before the body ended.
    fn of(body: &Body<'_>, start: &[u8], end: Option<&End>, range_ends_early: bool) -> Self {
        let lacks_its_rest = end.is_some_and(|end| *end != End::Whole || range_ends_early);
        match end {
            Some(End::Undecodable(_)) => Self::Undecodable,
            Some(End::OverBudget) => Self::Cut,
            _ if lacks_its_rest && start.is_empty() => Self::Missing,
            _ if lacks_its_rest => Self::Cut,
            _ if body.lacks_a_coding => Self::AlreadyDecoded,
            _ => Self::Read,
        }
    }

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

impl Judged {
    /// The answer for a response that the budget cannot pay for.
    fn unknown(url: Option<String>, status: Option<u16>) -> Self {
        let (supplied, computed, encoding, format, agreement, error) = Default::default();
        let (is_active, evidence) = (true, Evidence::Cut);
        Self { url, status, supplied, computed, encoding, format, agreement, is_active, evidence, error }
    }
}

impl<'a> Response<'a> {
    pub fn judge(self, budget: &'a Budget) -> Judged {
        let Self { url, status, head, mut body } = self;
        let head_len = head.len() + url.as_ref().map_or(0, String::len);
        if budget.pay(RESPONSE + head_len as u64 * HEAD_BYTE).is_err() {
            return Judged::unknown(url, status);
        }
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
        let evidence = Evidence::of(&body, &start, end.as_ref(), range_ends_early);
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

        let agreement = format.map(|it| it.check(Claim::new().content_type(&*String::from_utf8_lossy(content_type))));
        let agreement = agreement.filter(|&agreement| is_well_founded(agreement, evidence, &start, status));
        // Browsers take the charset from all the `Content-Type` headers together, as Fetch says.
        let extracted = status.map(|_| Extracted::from_headers(head.fields()));
        let as_fetched =
            extracted.as_ref().map_or(so_far, |it| Sniffer::STANDARD.compute(it.metadata_decoded(), &start));
        let trusted_start = (knows_start && !body.lacks_a_coding).then_some(&start[..]);
        Judged {
            status,
            supplied: so_far.supplied().map(|supplied| supplied.to_string()),
            computed: computed.and_then(|it| Some((it.mime_type()?.to_string(), it.rule().id()))),
            encoding: encoding::determine(as_fetched, &start),
            format,
            agreement,
            is_active: may_be_shown(status, head)
                && (head.is_malformed || is_active(url.as_deref(), head, trusted_start)),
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
fn read<'a>(body: &mut Body<'a>, window: usize, budget: &'a Budget) -> io::Result<(Option<Format>, Vec<u8>)> {
    let len = window.max(Sniffer::EXTENDED.window());
    let mut start = Vec::with_capacity(len);
    body.take(len as u64).read_to_end(&mut start)?;
    body.charge_to(budget);
    let rest = (start.len() == len).then_some(body as &mut dyn Read);
    Ok((budget.identify(&start, rest)?, start))
}

/// Whether there was enough of a body to say how it stands to its type.
fn is_well_founded(agreement: Agreement, evidence: Evidence, start: &[u8], status: Option<u16>) -> bool {
    match agreement {
        Agreement::Unclaimed => true,
        _ if !evidence.is_enough() => false,
        _ if !start.is_empty() => true,
        // An empty body contradicts nothing, and the type of an empty redirect or 204 describes nothing.
        Agreement::Contradicts => false,
        _ => !matches!(status, Some(..200 | 204 | 205 | 300..400)),
    }
}

/// A browser makes no document of a 204, a 205 or a 304, nor of a redirect that it follows.
fn may_be_shown(status: Option<u16>, head: &Head) -> bool {
    match status {
        Some(204 | 205 | 304) => false,
        Some(301..=303 | 307 | 308) => {
            head.is_malformed || head.last("location").is_none() || !head.all("location").all(is_web_address)
        }
        _ => true,
    }
}

/// Whether a location is a relative URL or an HTTP one. A browser that cannot follow a `Location` may show the body instead.
fn is_web_address(location: &[u8]) -> bool {
    let before_path = location.split(|byte| b"/?#".contains(byte)).next().unwrap_or_default();
    let is_http = [&b"http:"[..], b"https:"].iter().any(|scheme| before_path.eq_ignore_ascii_case(scheme));
    is_http || !(location.is_empty() || before_path.contains(&b':'))
}

/// Whether the response is active as a document. With no `start`, the answer must hold for any body.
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
