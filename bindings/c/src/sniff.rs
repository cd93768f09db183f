//! The type that a browser computes.

use std::ffi::c_char;
use std::fmt::Write;

use mime_sniff::{Context, Metadata, Sniffer};

use crate::boundary::{Buffer, c_string, guarded, slice, static_text};

/// `mime_sniff` and `mime_sniff_compute` look at no more than this many bytes.
#[unsafe(no_mangle)]
pub extern "C" fn mime_sniff_window() -> usize {
    Sniffer::STANDARD.window()
}

/// The type that a browser computes for these bytes when there is no Content-Type.
///
/// NULL only if `bytes` is NULL and `len` is not 0.
///
/// # Safety
///
/// `bytes` points at `len` bytes that do not change during the call.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mime_sniff(bytes: *const u8, len: usize) -> *const c_char {
    // SAFETY: the caller vouches for the bytes.
    let bytes = unsafe { slice(bytes, len) };
    static_text(guarded(|| Some(mime_sniff::sniff(bytes?).as_str_with_nul())))
}

/// Writes the type that a browser computes for a response into `out`, serialized and with a NUL.
///
/// `content_type` is the last Content-Type header's value, or NULL. `context` is NULL for "browsing", or
/// "image", "audio-video", "font", "plugin", "style", "script", "text-track" or "cache-manifest".
///
/// Gives the type's length without the NUL, 0 if the standard leaves it undefined, or -1 for an unknown
/// context or a NULL with a length. Unless the result is 1 to `size` - 1, `out` holds the empty string,
/// since a type that is cut short may be another type.
///
/// # Safety
///
/// As for `mime_sniff`. The strings end in NUL. `out` has room for `size` bytes, and overlaps no input.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mime_sniff_compute(
    bytes: *const u8,
    len: usize,
    content_type: *const c_char,
    no_sniff: bool,
    context: *const c_char,
    out: *mut c_char,
    size: usize,
) -> isize {
    // SAFETY: the caller vouches for all four.
    let (bytes, content_type, context, out) =
        unsafe { (slice(bytes, len), c_string(content_type), c_string(context), Buffer::new(out, size)) };
    let Some(mut out) = out else { return -1 };
    let written = guarded(|| {
        let context = context.map_or(Some(Context::Browsing), |name| str::from_utf8(name).ok()?.parse().ok())?;
        let metadata = content_type.map_or(Metadata::new(), Metadata::from_content_type);
        let computed = Sniffer::STANDARD.compute(metadata.no_sniff(no_sniff).context(context), bytes?);
        match (computed.detected(), computed.mime_type()) {
            // Most answers are static text, and need no serializing.
            (Some(essence), _) => out.push(essence.as_str().as_bytes()),
            (None, Some(mime_type)) => write!(out, "{mime_type}").ok()?,
            (None, None) => {}
        }
        Some(())
    });
    out.finish(written.is_some())
}
