//! The steps around each engine's own: origins, and all that puts a verdict in doubt.

use super::Verdict;
use super::engine::{Engine, WORST_BODY};
use super::request::{Destination, Request};
use super::url::FileName;
use crate::base::compare::is_name;
use crate::mime_type::tables::{HTTP_TAB_OR_SPACE, HTTP_TOKEN};
use crate::sniff::Header;
use crate::sniff::headers::Flags;
use crate::sniff::headers::sealed::Pair;

/// If any name makes a response active, this one does.
const WORST_NAME: FileName<'_> = FileName(b"a.pdf");

/// Each engine's verdict. A `body` of `None` may be any. The headers can be read only once, so all engines get them together.
pub(super) fn judge<'a, const N: usize>(
    mut engines: [&mut dyn Engine<'a>; N],
    request: Request<'_>,
    headers: impl IntoIterator<Item: Header<'a>>,
    body: Option<&[u8]>,
) -> [Verdict<'a>; N] {
    let mut response =
        Response { body: body.unwrap_or_default(), is_body_unknown: body.is_none(), ..Response::default() };
    for header in headers {
        let (name, value) = (Pair::name(&header), HTTP_TAB_OR_SPACE.trim(Pair::value(&header)));
        response.add_header(name, value);
        engines.iter_mut().for_each(|engine| engine.add_header(name, value));
    }
    engines.map(|engine| {
        let verdict = response.verdict(engine, request);
        let at_worst = || response.verdict(engine, Request { file_name: Some(WORST_NAME), ..request });
        let depends_on_url = request.file_name.is_none() && !verdict.is_active() && at_worst().is_active();
        let runs_as_script =
            request.may_be_script && response.verdict(engine, request.destination(Destination::Script)).is_active();
        Verdict { depends_on_url, runs_as_script, ..verdict }
    })
}

/// What all engines read alike.
#[derive(Default)]
struct Response<'a> {
    body: &'a [u8],
    flags: Flags,
    is_body_unknown: bool,
    is_malformed: bool,
    shared_with: Option<SharedWith>,
}

/// What `Access-Control-Allow-Origin` says.
#[derive(Clone, Copy)]
enum SharedWith {
    Nobody,
    /// The page's origin is not known, so it may be this one.
    One,
    All,
}

impl Response<'_> {
    fn add_header(&mut self, name: &[u8], value: &[u8]) {
        self.flags.add(name, value);
        self.is_body_unknown |= is_name(name, b"transfer-encoding");
        self.is_malformed |= !name.iter().all(|&byte| HTTP_TOKEN.contains(byte));
        self.is_malformed |= value.iter().any(|byte| matches!(byte, b'\0' | b'\r' | b'\n'));
        if is_name(name, b"access-control-allow-origin") {
            // A list is no origin, and two headers make one.
            self.shared_with = Some(match value {
                _ if self.shared_with.is_some() || value.contains(&b',') => SharedWith::Nobody,
                b"*" => SharedWith::All,
                _ => SharedWith::One,
            });
        }
    }

    fn verdict<'a>(&self, engine: &dyn Engine<'a>, request: Request<'_>) -> Verdict<'a> {
        let name = request.file_name.unwrap_or_default();
        let is_document = request.destination == Destination::Document;
        let verdict = match is_document {
            true => engine.navigate(name, self.body),
            false => self.subresource(engine, request, self.body),
        };
        let may_be_active = || match is_document {
            true => engine.may_be_active(name),
            false => self.subresource(engine, request, WORST_BODY).is_active(),
        };
        if self.is_malformed {
            // The browser may see other headers than ours.
            verdict.unknown_if_inactive("malformed-header")
        } else if (self.is_body_unknown || self.flags.unencoded().is_err()) && may_be_active() {
            // The engine may sniff other bytes than ours.
            verdict.unknown_if_inactive("encoded-body")
        } else {
            verdict
        }
    }

    fn subresource<'a>(&self, engine: &dyn Engine<'a>, request: Request<'_>, body: &[u8]) -> Verdict<'a> {
        let verdict = engine.subresource(request, body);
        if !request.cross_origin || !engine.heeds_origin() {
            return verdict;
        }
        let as_if_same_origin = || engine.subresource(request.cross_origin(false), body);
        match (request.destination, self.shared_with.unwrap_or(SharedWith::Nobody)) {
            (Destination::Worker, _) => verdict.block("cross-origin-worker"),
            // A module is always subject to the [CORS check](https://fetch.spec.whatwg.org/#concept-cors-check).
            (Destination::Module, SharedWith::Nobody) => verdict.block("cors"),
            (Destination::Module, SharedWith::One) => verdict.unknown_if_active("cors"),
            // Anything else is if the page adds `crossorigin`, and then counts as the page's own.
            (_, SharedWith::One | SharedWith::All) if as_if_same_origin().is_active() => {
                verdict.unknown_if_inactive("cors")
            }
            _ => verdict,
        }
    }
}
