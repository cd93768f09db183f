//! Which responses the layer sniffs, and what it writes on them.

use http::header::{CONTENT_RANGE, CONTENT_TYPE, TRANSFER_ENCODING, X_CONTENT_TYPE_OPTIONS};
use http::{HeaderMap, HeaderValue, Method, Response, StatusCode};
use http_body::Body;

use super::SniffLayer;
use crate::sniff::headers::Flags;
use crate::sniff::{Metadata, Stream};

impl SniffLayer {
    /// The metadata to sniff a response with, or `None` to leave it alone.
    pub(super) fn metadata(&self, method: &Method, response: &Response<impl Body>) -> Option<Metadata<'static>> {
        let headers = response.headers();
        let ranged = response.status() == StatusCode::PARTIAL_CONTENT || headers.contains_key(CONTENT_RANGE);
        if headers.contains_key(CONTENT_TYPE) || ranged || is_bodiless(method, response) || is_transfer_coded(headers) {
            return None;
        }
        let flags = Flags::read(headers, |_| {});
        flags.unencoded().ok()?;
        Some(Metadata::new().no_sniff(flags.no_sniff() || !self.scriptable))
    }

    pub(super) fn label(&self, headers: &mut HeaderMap, stream: &Stream<'_>) {
        let bytes = stream.buffered();
        if let Some(mut essence) = stream.finish().detected().filter(|_| !bytes.is_empty()) {
            // The 2007 profile has no no-sniff flag to keep these out.
            if essence.mime_type().is_scriptable() && (!self.scriptable || Flags::read(&*headers, |_| {}).no_sniff()) {
                essence = self.sniffer.text_or_binary(bytes);
            }
            headers.insert(CONTENT_TYPE, essence.into());
        }
        if self.nosniff {
            headers.insert(X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
        }
    }
}

fn is_bodiless(method: &Method, response: &Response<impl Body>) -> bool {
    let status = response.status();
    method == Method::HEAD
        || (method == Method::CONNECT && status.is_success())
        || status.is_informational()
        || matches!(status, StatusCode::NO_CONTENT | StatusCode::RESET_CONTENT | StatusCode::NOT_MODIFIED)
        || response.body().is_end_stream()
        || response.body().size_hint().exact() == Some(0)
}

/// Servers apply `chunked` themselves. Any other coding is in the body already.
fn is_transfer_coded(headers: &HeaderMap) -> bool {
    headers.get_all(TRANSFER_ENCODING).iter().any(|coding| !coding.as_bytes().eq_ignore_ascii_case(b"chunked"))
}
