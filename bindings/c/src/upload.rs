//! Deciding an upload.

use std::ffi::{c_char, c_void};
use std::ptr::null;

use mime_sniff::{Accepted, Finding, Refused};

use crate::IDENTIFIER;
use crate::boundary::{ClaimArguments, c_strings, explained, pointer, slice, static_text};
use crate::headers::Headers;
use crate::identify::iconv_name;
use crate::owned::owned;
use crate::read_at::{ReadAt, reader};

/// Which uploads to take. It never changes, so threads may share it.
pub struct Policy {
    rules: mime_sniff::Policy,
    extensions: *const *const c_char,
}

/// The decision on an upload. If it is refused, it has no name, charset, findings or headers.
#[repr(C)]
pub struct Upload {
    pub accepted: bool,
    /// What it is taken as, or what it is if it is refused.
    pub format: *const c_char,
    /// "not-allowed", "disguised", "empty", "too-large", "too-many-pixels" or a finding's name. NULL
    /// if it is accepted.
    pub reason: *const c_char,
    /// A sentence that can be shown to the sender. NULL if it is accepted.
    pub message: *const c_char,
    /// A name in UTF-8 that is safe to store it under. It is not unique.
    pub file_name: *const c_char,
    /// As in an inspection, but that the claimed type's charset also counts.
    pub charset: *const c_char,
    /// As in an inspection.
    pub findings: *const *const c_char,
    /// To serve it with. Under these it runs nothing.
    pub headers: Headers,
    /// The same, but a PDF opens in the browser's viewer, which may run the scripts in it.
    pub preview_headers: Headers,
    /// As in an inspection, if the reason is "unread". Otherwise NULL.
    pub cause: *const c_char,
    /// The bytes or the pixels that are allowed, if the reason is "too-large" or "too-many-pixels". Otherwise 0.
    pub limit: u64,
    /// As in an inspection. A file may be refused before its size is read.
    pub width: u32,
    pub height: u32,
    /// As in an inspection.
    pub iconv_charset: *const c_char,
}

/// Makes a policy from three lists that each end with NULL. The last two may also be NULL themselves.
///
/// An entry of `allow` is a group ("web-image", "photo" or "office"), a type, a wildcard such as "audio/" with a
/// star, or an extension with its dot. `permit` lets in files that have these findings, and `refuse` keeps them out.
///
/// Gives NULL if an entry names nothing that is known, and writes its index and the cause into `error`.
///
/// # Safety
///
/// The lists end with NULL and the strings in NUL. `error` has room for `size` bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mime_sniff_policy(
    allow: *const *const c_char,
    permit: *const *const c_char,
    refuse: *const *const c_char,
    error: *mut c_char,
    size: usize,
) -> *const Policy {
    // SAFETY: the caller vouches for the same.
    unsafe { mime_sniff_policy_with_limits(allow, permit, refuse, 0, 0, error, size) }
}

/// As `mime_sniff_policy`, with limits on a file's length and on an image's width times its height.
///
/// 0 leaves a limit at its default: any length, and 16,383 by 16,383 pixels. With any other `max_pixels`, an image
/// whose size cannot be told is refused.
///
/// # Safety
///
/// As for `mime_sniff_policy`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mime_sniff_policy_with_limits(
    allow: *const *const c_char,
    permit: *const *const c_char,
    refuse: *const *const c_char,
    max_bytes: u64,
    max_pixels: u64,
    error: *mut c_char,
    size: usize,
) -> *const Policy {
    // SAFETY: the caller vouches for the lists.
    let [allow, permit, refuse] = [allow, permit, refuse].map(|list| unsafe { c_strings(list) });
    let make = || {
        let policy = mime_sniff::Policy::with_formats(IDENTIFIER, &allow)
            .map_err(|error| format!("allow[{}]: {}", error.index(), error.cause()))?;
        let policy = findings("permit", &permit)?.into_iter().fold(policy, mime_sniff::Policy::permit);
        let policy = findings("refuse", &refuse)?.into_iter().fold(policy, mime_sniff::Policy::refuse);
        let policy = if max_bytes == 0 { policy } else { policy.max_bytes(max_bytes) };
        let policy = if max_pixels == 0 { policy } else { policy.max_pixels(max_pixels) };
        Ok(owned(|parts| Policy { extensions: parts.texts(policy.extensions()), rules: policy }))
    };
    // SAFETY: the caller vouches for the room.
    unsafe { explained(error, size, make) }
}

fn findings(list: &str, names: &[String]) -> Result<Vec<Finding>, String> {
    let parse = |(index, name): (usize, &String)| name.parse().map_err(|cause| format!("{list}[{index}]: {cause}"));
    names.iter().enumerate().map(parse).collect()
}

/// The extensions of the formats that a policy takes, without the dot, and then NULL. They are part of the policy, and
/// are freed with it. NULL if `policy` is NULL.
///
/// # Safety
///
/// The policy is not freed yet.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mime_sniff_policy_extensions(policy: *const Policy) -> *const *const c_char {
    // SAFETY: the caller vouches for the policy.
    unsafe { policy.as_ref() }.map_or(null(), |policy| policy.extensions)
}

/// Decides on a whole file. `file_name` and `content_type` are what its sender claims, or NULL.
///
/// NULL only if `policy` is NULL, or `bytes` is NULL and `len` is not 0.
///
/// # Safety
///
/// As for `mime_sniff`. The policy is not freed yet, and the strings end in NUL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mime_sniff_accept(
    policy: *const Policy,
    bytes: *const u8,
    len: usize,
    file_name: *const c_char,
    content_type: *const c_char,
) -> *const Upload {
    // SAFETY: the caller vouches for all three.
    let (policy, bytes, claimed) =
        unsafe { (policy.as_ref(), slice(bytes, len), ClaimArguments::new(content_type, file_name)) };
    pointer(|| Some(upload(policy?.rules.accept(bytes?, claimed.claim()))))
}

/// The same for a file of `len` bytes, of which it reads only what it needs. NULL also if a read fails, or the
/// file is shorter than that.
///
/// # Safety
///
/// As for `mime_sniff_accept`, and `read_at` does as its type says.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mime_sniff_accept_at(
    policy: *const Policy,
    read_at: ReadAt,
    context: *mut c_void,
    len: u64,
    file_name: *const c_char,
    content_type: *const c_char,
) -> *const Upload {
    // SAFETY: the caller vouches for all three.
    let (policy, file, claimed) =
        unsafe { (policy.as_ref(), reader(read_at, context, len), ClaimArguments::new(content_type, file_name)) };
    pointer(|| Some(upload(policy?.rules.accept_at(file?, claimed.claim()).ok()?)))
}

fn upload(decision: Result<Accepted, Refused>) -> *const Upload {
    let (width, height) = decision.as_ref().map_or_else(Refused::dimensions, Accepted::dimensions).unwrap_or_default();
    owned(|parts| match decision {
        Ok(upload) => Upload {
            accepted: true,
            format: static_text(Some(upload.format().as_str_with_nul())),
            reason: null(),
            message: null(),
            file_name: parts.text(upload.file_name()),
            charset: parts.text_or_null(upload.charset()),
            findings: parts.texts(upload.findings()),
            headers: Headers::new(upload.headers(), parts),
            preview_headers: Headers::new(upload.preview_headers(), parts),
            cause: null(),
            limit: 0,
            width,
            height,
            iconv_charset: parts.text_or_null(iconv_name(upload.charset())),
        },
        Err(refused) => Upload {
            accepted: false,
            format: static_text(Some(refused.format().as_str_with_nul())),
            reason: parts.text(refused.reason()),
            message: parts.text(refused),
            file_name: null(),
            charset: null(),
            findings: parts.texts(None::<Finding>),
            headers: Headers { count: 0, at: null() },
            preview_headers: Headers { count: 0, at: null() },
            cause: parts.text_or_null(refused.cause()),
            limit: refused.limit().unwrap_or(0),
            width,
            height,
            iconv_charset: null(),
        },
    })
}
