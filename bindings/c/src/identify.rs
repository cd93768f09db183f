//! What a file is, and what it holds.

use std::ffi::{c_char, c_int, c_void};
use std::fs::File;
use std::io;

use mime_sniff::{Charset, Format};

use crate::IDENTIFIER;
use crate::boundary::{self, c_string, c_text, format_named, guarded, pointer, slice, static_text};
use crate::headers::Headers;
use crate::owned::owned;
use crate::read_at::{ReadAt, reader};

/// A file's format, and what it holds.
#[repr(C)]
pub struct Inspection {
    pub format: *const c_char,
    /// Its name in the Encoding Standard, such as "UTF-8" or "Shift_JIS", or "UTF-32LE" or "UTF-32BE". NULL if the
    /// file is not text, or if its charset is not known.
    pub charset: *const c_char,
    /// Any of "code", "second-format", "unread", "cut", "encrypted" and "animated", and then NULL.
    pub findings: *const *const c_char,
    /// Why it is unread: "broken", "ambiguous", "unsupported" or "too-complex". Otherwise NULL.
    pub cause: *const c_char,
    /// An image's size in pixels, as stored. Both are 0 if it is not known.
    pub width: u32,
    pub height: u32,
    /// The charset under the name with which `iconv_open` reads the text as a browser does, or NULL.
    pub iconv_charset: *const c_char,
}

/// The format of a whole file, by its registered name. One that was cut short gives as much as it proves.
///
/// NULL only if `bytes` is NULL and `len` is not 0.
///
/// # Safety
///
/// As for `mime_sniff`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mime_sniff_identify(bytes: *const u8, len: usize) -> *const c_char {
    // SAFETY: the caller vouches for the bytes.
    let bytes = unsafe { slice(bytes, len) };
    static_text(guarded(|| Some(IDENTIFIER.identify(bytes?).as_str_with_nul())))
}

/// The same for the file at `path`, of which it reads only what it needs.
///
/// On failure it gives NULL, and unless `error` is NULL stores there the system's error number, or -1.
///
/// # Safety
///
/// `path` ends in NUL, and `error` is NULL or can be written.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mime_sniff_identify_file(path: *const c_char, error: *mut c_int) -> *const c_char {
    // SAFETY: the caller vouches for the path.
    let path = unsafe { c_string(path) };
    let result = guarded(|| Some(File::open(boundary::path(path?)?).and_then(|it| IDENTIFIER.identify_reader(it))));
    let result = result.unwrap_or(Err(io::ErrorKind::InvalidInput.into()));
    if let (Err(cause), false) = (&result, error.is_null()) {
        // SAFETY: it is not NULL, and the caller vouches that it can be written.
        unsafe { error.write(cause.raw_os_error().unwrap_or(-1)) };
    }
    static_text(result.ok().map(Format::as_str_with_nul))
}

/// The same for a file of `len` bytes, of which it reads only what it needs.
///
/// NULL if a read fails, or the file is shorter than that.
///
/// # Safety
///
/// `read_at` does as its type says.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mime_sniff_identify_at(read_at: ReadAt, context: *mut c_void, len: u64) -> *const c_char {
    // SAFETY: the caller vouches for the callback.
    let file = unsafe { reader(read_at, context, len) };
    static_text(guarded(|| Some(IDENTIFIER.identify_at(file?).ok()?.as_str_with_nul())))
}

/// The format of a whole file, its charset, its findings, and an image's width and height.
///
/// NULL only if `bytes` is NULL and `len` is not 0.
///
/// # Safety
///
/// As for `mime_sniff`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mime_sniff_inspect(bytes: *const u8, len: usize) -> *const Inspection {
    // SAFETY: the caller vouches for the bytes.
    let bytes = unsafe { slice(bytes, len) };
    pointer(|| Some(inspection(IDENTIFIER.inspect(bytes?))))
}

/// The same through a callback, as for `mime_sniff_identify_at`.
///
/// # Safety
///
/// `read_at` does as its type says.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mime_sniff_inspect_at(read_at: ReadAt, context: *mut c_void, len: u64) -> *const Inspection {
    // SAFETY: the caller vouches for the callback.
    let file = unsafe { reader(read_at, context, len) };
    pointer(|| Some(inspection(IDENTIFIER.inspect_at(file?).ok()?)))
}

fn inspection(found: mime_sniff::Inspection) -> *const Inspection {
    let (width, height) = found.dimensions().unwrap_or_default();
    owned(|parts| Inspection {
        format: static_text(Some(found.format().as_str_with_nul())),
        charset: parts.text_or_null(found.charset()),
        findings: parts.texts(found.findings()),
        cause: parts.text_or_null(found.cause()),
        width,
        height,
        iconv_charset: parts.text_or_null(iconv_name(found.charset())),
    })
}

pub fn iconv_name(charset: Option<&str>) -> Option<&'static str> {
    Charset::from_name(charset?).map(Charset::decoder_name)
}

/// The headers under which a file runs nothing, from the format and the charset of its inspection.
///
/// A browser saves it as `file_name`, which may come from the sender or be NULL. The result is NULL if `format`
/// names no format, or if no inspection gives that charset.
///
/// # Safety
///
/// The strings end in NUL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mime_sniff_serving_headers(
    format: *const c_char,
    charset: *const c_char,
    file_name: *const c_char,
) -> *const Headers {
    // SAFETY: the caller vouches for the strings.
    let (format, charset, file_name) = unsafe { (format_named(format), c_text(charset), c_text(file_name)) };
    pointer(|| {
        let charset = match charset {
            Some(name) => Some(Charset::from_name(&name)?),
            None => None,
        };
        let headers = format?.serving_headers(charset, file_name.as_deref());
        Some(owned(|parts| Headers::new(headers, parts)))
    })
}
