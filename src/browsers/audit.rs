//! The standard and every browser on one response.

use super::browser::{ENGINES, with_engines};
use super::judge::judge;
use super::serve::Serving;
use super::{Browser, Request, Verdict};
use crate::identify::{Format, Identifier, Inspection, Job, Wanted};
use crate::read_at::{ReadAt, fill};
use crate::sniff::{Header, Sniffer};

/// Room for the longest [window](Audit::window).
const START_LEN: usize = 8192;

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
    serving: Serving,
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
        let inspection = Identifier::BUILT_IN.examine(body, &mut ForHeaders);
        Self::judge(request, headers, Some(body), inspection)
    }

    /// As [`for_request`](Self::for_request), for a body that is not in memory. `identifier` names it for the
    /// [safe headers](Self::safe_headers), and is usually [`Identifier::BUILT_IN`].
    ///
    /// # Errors
    ///
    /// The file's first error.
    pub fn for_file<F: ReadAt>(
        identifier: Identifier,
        request: Request<'_>,
        headers: impl IntoIterator<Item: Header<'a>>,
        mut file: F,
    ) -> Result<Self, F::Error> {
        let mut start = [0; START_LEN];
        let len = fill(&mut file, 0, &mut start[..Self::window()])?;
        let inspection = identifier.examine_at(file, &mut ForHeaders)?;
        Ok(Self::judge(request, headers, start.get(..len), inspection))
    }

    /// As [`for_request`](Self::for_request), when the body is not known: the response is inactive only if it would be
    /// with every body.
    ///
    /// ```
    /// use mime_sniff::browsers::{Audit, Request};
    ///
    /// let sniffed = [("Content-Type", "text/plain")];
    /// assert!(Audit::for_any_body(Request::new(), sniffed).is_active());
    /// let fixed = [("Content-Type", "text/plain"), ("X-Content-Type-Options", "nosniff")];
    /// assert!(!Audit::for_any_body(Request::new(), fixed).is_active());
    /// ```
    pub fn for_any_body(request: Request<'_>, headers: impl IntoIterator<Item: Header<'a>>) -> Self {
        Self::judge(request, headers, None, Inspection::of_unknown_data())
    }

    /// For the program, which has inspected the whole file, and has only its start at hand. `None` is any body.
    #[doc(hidden)]
    pub fn judge(
        request: Request<'_>,
        headers: impl IntoIterator<Item: Header<'a>>,
        start: Option<&[u8]>,
        inspection: Inspection,
    ) -> Self {
        Self {
            verdicts: with_engines(|engines| judge(engines, request, headers, start)),
            serving: Serving::of(inspection),
        }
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
    /// They are the [serving headers](Inspection::serving_headers) of the body. Of a body that was cut short, they go by
    /// what its start proves, and are as safe. They name a charset only if it is one of Unicode's.
    pub fn safe_headers(&self) -> impl Iterator<Item = (&'static str, &'static str)> + use<> {
        self.serving.headers(None).map(|(name, value)| (name, value.text))
    }
}

/// Reads only what the safe headers depend on.
struct ForHeaders;

impl Job for ForHeaders {
    fn wanted(&mut self, format: Format) -> Wanted {
        if format.is_served_as_text() { Wanted::Charset } else { Wanted::Format }
    }
}
