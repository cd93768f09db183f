//! Whether a browser would load a response as active content.

use std::ffi::c_char;

use mime_sniff::browsers::{self, Browser, Request};

use crate::IDENTIFIER;
use crate::boundary::{c_string, c_text, explained, slice};
use crate::headers::{Header, Headers};
use crate::owned::{Parts, owned};

/// What the standard or one browser does with a response.
#[repr(C)]
pub struct Verdict {
    /// "standard", or the browser's name, such as "firefox".
    pub engine: *const c_char,
    /// It may hold any byte of the header, so escape it before you show it.
    pub computed_type: *const c_char,
    pub rule: *const c_char,
    /// "inactive", "html", "xml", "pdf", "script", "style" or "unknown".
    pub loads_as: *const c_char,
    pub is_active: bool,
    /// No URL was given, and some URL would make it active.
    pub depends_on_url: bool,
    /// No destination was given, and it would or may run as a classic script. The rest is then about a document.
    pub runs_as_script: bool,
    /// It is a download that the browser may then open in its PDF viewer, outside the site's origin.
    pub may_open_after_download: bool,
}

/// The verdicts on one response.
#[repr(C)]
pub struct Audit {
    /// Whether any verdict is active or runs as a script.
    pub is_active: bool,
    pub count: usize,
    /// The standard's is first.
    pub verdicts: *const Verdict,
    /// To send instead, under which the body is inactive.
    pub safe_headers: Headers,
}

/// Asks the standard and a model of each browser about a response, given its body and its `count` headers in order.
///
/// `url` may be NULL. `destination` is "document", "script", "module", "worker", "style" or "style-quirks"; with
/// NULL, the audit covers documents and classic scripts. `cross_origin` is whether the page that asks has another
/// origin.
///
/// Gives NULL for an argument that is wrong, and writes its name and the cause into `error`.
///
/// # Safety
///
/// As for `mime_sniff`. There are `count` headers, the strings end in NUL, and `error` has room for `size` bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mime_sniff_audit(
    bytes: *const u8,
    len: usize,
    headers: *const Header,
    count: usize,
    url: *const c_char,
    destination: *const c_char,
    cross_origin: bool,
    error: *mut c_char,
    size: usize,
) -> *const Audit {
    // SAFETY: the caller vouches for all four.
    let (body, headers, url, destination) =
        unsafe { (slice(bytes, len), slice(headers, count), c_text(url), c_text(destination)) };
    // SAFETY: the caller vouches for the strings.
    let pair = |header: &Header| unsafe { c_string(header.name).zip(c_string(header.value)) };
    let headers = headers.and_then(|headers| headers.iter().map(pair).collect::<Option<Vec<_>>>());
    let judge = || {
        let body = body.ok_or("bytes: NULL with a length")?;
        let headers = headers.ok_or("headers: the list, a name or a value is NULL")?;
        let mut request = Request::new().cross_origin(cross_origin);
        if let Some(destination) = &destination {
            request = request.destination(destination.parse().map_err(|cause| format!("destination: {cause}"))?);
        }
        if let Some(url) = &url {
            request = request.url(url).map_err(|cause| format!("url: {cause}"))?;
        }
        let Ok(judged) = browsers::Audit::for_file(IDENTIFIER, request, headers, body);
        Ok(owned(|parts| audit(&judged, parts)))
    };
    // SAFETY: the caller vouches for the room.
    unsafe { explained(error, size, judge) }
}

fn audit(audit: &browsers::Audit<'_>, parts: &mut Parts) -> Audit {
    let mut verdicts = vec![verdict("standard", audit.standard(), parts)];
    verdicts.extend(Browser::all().map(|browser| verdict(browser.name(), audit.browser(browser), parts)));
    Audit {
        is_active: audit.is_active(),
        count: verdicts.len(),
        verdicts: parts.array(verdicts),
        safe_headers: Headers::new(audit.safe_headers(), parts),
    }
}

fn verdict(engine: &str, verdict: browsers::Verdict<'_>, parts: &mut Parts) -> Verdict {
    Verdict {
        engine: parts.text(engine),
        // Each character stands for a byte of the header.
        computed_type: parts.bytes(verdict.computed_type().chars().map(|c| c as u8)),
        rule: parts.text(verdict.rule()),
        loads_as: parts.text(verdict.loads_as()),
        is_active: verdict.is_active(),
        depends_on_url: verdict.depends_on_url(),
        runs_as_script: verdict.runs_as_script(),
        may_open_after_download: verdict.may_open_after_download(),
    }
}
