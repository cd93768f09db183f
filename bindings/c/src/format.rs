//! What is known of a format.

use std::ffi::c_char;

use crate::boundary::{ClaimArguments, c_strings, c_text, format_named, guarded, pointer, static_text};
use crate::owned::owned;

/// All that is known of a format.
#[repr(C)]
pub struct Format {
    /// Its MIME type: the registered one, where there is one.
    pub name: *const c_char,
    /// What people call it, in UTF-8.
    pub description: *const c_char,
    /// Without the dot. The usual one is first, and NULL is last.
    pub extensions: *const *const c_char,
    /// The more general format that every such file also has, or NULL.
    pub parent: *const c_char,
    pub can_run_code: bool,
}

/// The format that has this name or synonym, or that an extension with its dot usually means. NULL if there is none.
///
/// # Safety
///
/// The string ends in NUL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mime_sniff_format(name: *const c_char) -> *const Format {
    // SAFETY: the caller vouches for the string.
    let name = unsafe { c_text(name) };
    pointer(|| {
        let name = name?;
        let find =
            if name.starts_with('.') { mime_sniff::Format::from_extension } else { mime_sniff::Format::from_name };
        let format = find(&name)?;
        Some(owned(|parts| Format {
            name: static_text(Some(format.as_str_with_nul())),
            description: parts.text(format.description()),
            extensions: parts.texts(format.extensions()),
            parent: static_text(format.parent().map(mime_sniff::Format::as_str_with_nul)),
            can_run_code: format.can_run_code(),
        }))
    })
}

/// How a sender's claim stands to a format: "agrees", "compatible", "contradicts" or "unclaimed".
///
/// The claim is a Content-Type, a file name or both; leave one out with NULL. The result is NULL if
/// `format` names no format.
///
/// # Safety
///
/// The strings end in NUL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mime_sniff_check(
    format: *const c_char,
    content_type: *const c_char,
    file_name: *const c_char,
) -> *const c_char {
    // SAFETY: the caller vouches for the strings.
    let (format, claimed) = unsafe { (format_named(format), ClaimArguments::new(content_type, file_name)) };
    static_text(guarded(|| {
        let agreement = format?.check(claimed.claim()).as_str();
        let mut names = "agrees\0compatible\0contradicts\0unclaimed\0".split_inclusive('\0');
        names.find(|name| name.strip_suffix('\0') == Some(agreement))
    }))
}

/// The best format for a file of this one, given the same claim. A claim may add what bytes cannot show, as that
/// text is Markdown, and never overrules them. NULL if `format` names no format.
///
/// # Safety
///
/// The strings end in NUL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mime_sniff_refine(
    format: *const c_char,
    content_type: *const c_char,
    file_name: *const c_char,
) -> *const c_char {
    // SAFETY: the caller vouches for the strings.
    let (format, claimed) = unsafe { (format_named(format), ClaimArguments::new(content_type, file_name)) };
    static_text(guarded(|| Some(format?.refine(claimed.claim()).as_str_with_nul())))
}

/// The one of `names` that means this format, or else its nearest ancestor. The list ends with NULL.
///
/// Synonyms count. A format that can run code never goes by an ancestor that cannot. The result is the caller's own
/// pointer, or NULL if there is none or if `format` names no format.
///
/// # Safety
///
/// The list ends with NULL and the strings in NUL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mime_sniff_closest(format: *const c_char, names: *const *const c_char) -> *const c_char {
    // SAFETY: the caller vouches for the string and the list.
    let (format, listed) = unsafe { (format_named(format), c_strings(names)) };
    pointer(|| {
        let closest = format?.closest(&listed)?;
        let index = listed.iter().position(|name| name == closest)?;
        // SAFETY: `listed` has a string for each of the list's entries.
        Some(unsafe { *names.add(index) })
    })
}

/// Whether a format is scriptable, macro-enabled, a script or an executable. It is also true if
/// `format` is NULL or names no format, since nothing is known then.
///
/// # Safety
///
/// The string ends in NUL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mime_sniff_can_run_code(format: *const c_char) -> bool {
    // SAFETY: the caller vouches for the string.
    unsafe { format_named(format) }.is_none_or(mime_sniff::Format::can_run_code)
}
