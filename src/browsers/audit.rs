//! The standard and every browser on one response.

use super::browser::{ENGINES, with_engines};
use super::judge::judge;
use super::{Browser, Request, Verdict};
use crate::mime_type::Essence;
use crate::sniff::{Header, Sniffer, sniff};

/// Whether a response is active content for the standard or for any browser that is modelled.
///
/// ```
/// use mime_sniff::browsers::Audit;
///
/// let upload = b"GIF89a<script></script>";
/// let audit = Audit::new([("Content-Type", "image/gif, text/html")], upload);
/// assert!(audit.is_active());
///
/// let safe: Vec<_> = audit.safe_headers().collect();
/// assert_eq!(safe, [("Content-Type", "image/gif"), ("X-Content-Type-Options", "nosniff")]);
/// assert!(!Audit::new(safe, upload).is_active());
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Audit<'a> {
    /// Each browser's, and last the standard's.
    verdicts: [Verdict<'a>; ENGINES],
    safe_type: Essence,
}

impl<'a> Audit<'a> {
    /// Judges a response as a document and as a classic script, from all its headers, in order, and
    /// its body or the first [`window`](Self::window) bytes of it.
    ///
    /// Headers that are not modelled, such as `Content-Security-Policy`, never make a response safe.
    /// Under a `Content-Encoding`, a response is inactive only if it would be with any body. For an
    /// exact answer, decode the body and leave that header out.
    pub fn new(headers: impl IntoIterator<Item: Header<'a>>, body: &[u8]) -> Self {
        Self::for_request(Request::new(), headers, body)
    }

    /// As [`new`](Self::new), for the response to this request.
    ///
    /// ```
    /// use mime_sniff::browsers::{Audit, Destination, Request};
    ///
    /// let script = Request::new().destination(Destination::Script).cross_origin(true);
    /// let headers = [("Content-Type", "text/plain"), ("Content-Disposition", "attachment")];
    /// let audit = Audit::for_request(script, headers, b"alert(1)");
    /// assert!(audit.is_active());
    /// assert!(!Audit::for_request(script, audit.safe_headers(), b"alert(1)").is_active());
    /// ```
    pub fn for_request(request: Request<'_>, headers: impl IntoIterator<Item: Header<'a>>, body: &[u8]) -> Self {
        let verdicts = with_engines(|engines| judge(engines, request, headers, body));
        Self { verdicts, safe_type: safe_type(sniff(body)) }
    }

    /// How many bytes of a body an audit may look at, and so how many to read for it.
    pub fn window() -> usize {
        Browser::all().map(Browser::window).fold(Sniffer::STANDARD.window(), usize::max)
    }

    /// The standard's verdict. For a document, every scriptable type is active, even as an
    /// attachment. For a script or a style sheet, all is active that Fetch blocks neither due to its
    /// MIME type nor due to nosniff.
    pub fn standard(&self) -> Verdict<'a> {
        self.verdicts[ENGINES - 1]
    }

    /// One browser's verdict.
    pub fn browser(&self, browser: Browser) -> Verdict<'a> {
        self.verdicts[browser.index()]
    }

    /// Whether any verdict is active or [runs as a script](Verdict::runs_as_script).
    ///
    /// ```
    /// use mime_sniff::browsers::{Audit, Destination, Request};
    ///
    /// let headers = [("Content-Type", "text/plain")];
    /// let audit = Audit::new(headers, b"alert(1)");
    /// assert!(audit.is_active() && audit.standard().runs_as_script() && !audit.standard().is_active());
    ///
    /// let document = Request::new().destination(Destination::Document);
    /// assert!(!Audit::for_request(document, headers, b"alert(1)").is_active());
    /// ```
    pub fn is_active(&self) -> bool {
        self.verdicts.iter().any(|verdict| verdict.is_active() || verdict.runs_as_script())
    }

    /// Names and values to send **instead of** the audited headers, under which the body is inactive.
    ///
    /// Images, audio and video keep the type that their bytes show, text and markup are shown as
    /// text, and all else is downloaded. This knows only the standard's few signatures: with the
    /// feature `identify`, `serving_headers` keeps the type of many more files.
    pub fn safe_headers(&self) -> impl Iterator<Item = (&'static str, &'static str)> + use<> {
        // Without this, Firefox opens a URL that ends in `.pdf` in its viewer, even with nosniff.
        // With it, the viewer gets only the downloaded copy, as a local file.
        let attachment =
            (self.safe_type == Essence::APPLICATION_OCTET_STREAM).then_some(("Content-Disposition", "attachment"));
        [("Content-Type", self.safe_type.as_str()), ("X-Content-Type-Options", "nosniff")].into_iter().chain(attachment)
    }
}

/// The type to serve a body with. An image may be scriptable too, as SVG is.
fn safe_type(sniffed: Essence) -> Essence {
    let mime_type = sniffed.mime_type();
    if sniffed == Essence::TEXT_PLAIN || mime_type.is_html() || mime_type.is_xml() {
        Essence::TEXT_PLAIN
    } else if (mime_type.is_image() || mime_type.is_audio_or_video()) && !mime_type.may_load_as_active() {
        sniffed
    } else {
        Essence::APPLICATION_OCTET_STREAM
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// No row of the standard gives these today, so no body can show it.
    #[test]
    fn a_scriptable_type_is_never_the_safe_one() {
        assert_eq!([Essence::IMAGE_SVG_XML, Essence::APPLICATION_RSS_XML].map(safe_type), [Essence::TEXT_PLAIN; 2]);
    }
}
