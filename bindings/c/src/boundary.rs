//! C's pointers as Rust's values, and back.

use std::borrow::Cow;
use std::ffi::{CStr, c_char};
use std::mem::MaybeUninit;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::{fmt, ptr};

use mime_sniff::{Claim, Format};

/// The library is not meant to panic. If it ever does, the caller gets a failure and goes on.
#[inline(always)]
pub fn guarded<T>(call: impl FnOnce() -> Option<T>) -> Option<T> {
    catch_unwind(AssertUnwindSafe(call)).unwrap_or_default()
}

/// NULL for a failure.
pub fn pointer<T>(call: impl FnOnce() -> Option<*const T>) -> *const T {
    guarded(call).unwrap_or(ptr::null())
}

/// As [`pointer`], with the cause in the caller's buffer.
///
/// # Safety
///
/// As for [`Buffer::new`].
pub unsafe fn explained<T>(
    error: *mut c_char,
    size: usize,
    call: impl FnOnce() -> Result<*const T, String>,
) -> *const T {
    let result = guarded(|| Some(call())).unwrap_or_else(|| Err("the library has panicked".into()));
    // SAFETY: the caller vouches for the room.
    if let Some(mut out) = unsafe { Buffer::new(error, size) } {
        let cause = result.as_ref().err().map_or(&[][..], String::as_bytes);
        out.push(&cause[..cause.len().min(size.saturating_sub(1))]);
        out.finish(true);
    }
    result.unwrap_or(ptr::null())
}

/// `None` for NULL with a length, and for a length that no object can have.
///
/// # Safety
///
/// Otherwise `start` points at `len` items that do not change during `'a`.
#[inline(always)]
pub unsafe fn slice<'a, T>(start: *const T, len: usize) -> Option<&'a [T]> {
    if start.is_null() || len > isize::MAX as usize / size_of::<T>() {
        return (len == 0).then_some(&[]);
    }
    // SAFETY: it is not NULL, and the caller vouches for the rest.
    Some(unsafe { std::slice::from_raw_parts(start, len) })
}

/// # Safety
///
/// `string` is NULL, or ends in NUL and does not change during `'a`.
pub unsafe fn c_string<'a>(string: *const c_char) -> Option<&'a [u8]> {
    // SAFETY: it is not NULL, and the caller vouches for the rest.
    (!string.is_null()).then(|| unsafe { CStr::from_ptr(string) }.to_bytes())
}

/// What is not UTF-8 is replaced.
///
/// # Safety
///
/// As for [`c_string`].
pub unsafe fn c_text<'a>(string: *const c_char) -> Option<Cow<'a, str>> {
    // SAFETY: the caller vouches for the string.
    unsafe { c_string(string) }.map(String::from_utf8_lossy)
}

/// # Safety
///
/// `list` is NULL, or points at strings that end in NUL and then at NULL.
pub unsafe fn c_strings(list: *const *const c_char) -> Vec<String> {
    // SAFETY: the walk stops at the first NULL, and the caller vouches for all before it.
    let entry = |index| unsafe { c_text(*list.add(index)) }.map(Cow::into_owned);
    if list.is_null() { Vec::new() } else { (0..).map_while(entry).collect() }
}

/// # Safety
///
/// As for [`c_string`].
pub unsafe fn format_named(name: *const c_char) -> Option<Format> {
    // SAFETY: the caller vouches for the string.
    let name = unsafe { c_text(name) };
    guarded(|| Format::from_name(&name?))
}

/// The text that a [`Claim`] borrows.
pub struct ClaimArguments<'a> {
    content_type: Option<Cow<'a, str>>,
    file_name: Option<Cow<'a, str>>,
}

impl ClaimArguments<'_> {
    /// # Safety
    ///
    /// As for [`c_string`].
    pub unsafe fn new(content_type: *const c_char, file_name: *const c_char) -> Self {
        // SAFETY: the caller vouches for the strings.
        unsafe { Self { content_type: c_text(content_type), file_name: c_text(file_name) } }
    }

    pub fn claim(&self) -> Claim<'_> {
        Claim::new().content_type(self.content_type.as_deref()).file_name(self.file_name.as_deref())
    }
}

#[inline(always)]
pub fn static_text(with_nul: Option<&'static str>) -> *const c_char {
    with_nul.map_or(ptr::null(), |text| text.as_ptr().cast())
}

/// Any bytes on Unix, and elsewhere UTF-8.
pub fn path(bytes: &[u8]) -> Option<&Path> {
    #[cfg(unix)]
    return Some(Path::new(<std::ffi::OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(bytes)));
    #[cfg(not(unix))]
    str::from_utf8(bytes).ok().map(Path::new)
}

/// The caller's buffer. It counts what does not fit, as `snprintf` does.
pub struct Buffer<'a> {
    room: &'a mut [MaybeUninit<u8>],
    len: usize,
}

impl Buffer<'_> {
    /// `None` for NULL with a size.
    ///
    /// # Safety
    ///
    /// Otherwise `start` has room for `size` bytes that nothing else uses while the buffer lives.
    pub unsafe fn new(start: *mut c_char, size: usize) -> Option<Self> {
        if start.is_null() || isize::try_from(size).is_err() {
            return (size == 0).then_some(Self { room: &mut [], len: 0 });
        }
        // SAFETY: it is not NULL, and the caller vouches for the rest.
        Some(Self { room: unsafe { std::slice::from_raw_parts_mut(start.cast(), size) }, len: 0 })
    }

    pub fn push(&mut self, bytes: &[u8]) {
        if let Some(room) = self.room.get_mut(self.len..self.len + bytes.len()) {
            room.iter_mut().zip(bytes).for_each(|(place, &byte)| *place = MaybeUninit::new(byte));
        }
        self.len += bytes.len();
    }

    /// Ends the string, or empties it if it is not whole. Gives its length, or -1 after a failure.
    pub fn finish(self, is_done: bool) -> isize {
        let end = if is_done && self.len < self.room.len() { self.len } else { 0 };
        if let Some(place) = self.room.get_mut(end) {
            place.write(0);
        }
        isize::try_from(self.len).ok().filter(|_| is_done).unwrap_or(-1)
    }
}

/// A header is bytes, and each character of a parsed type stands for one of them.
impl fmt::Write for Buffer<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        text.chars().try_for_each(|c| self.write_char(c))
    }

    fn write_char(&mut self, c: char) -> fmt::Result {
        self.push(&[u8::try_from(c).map_err(|_| fmt::Error)?]);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_panic_stays_on_our_side() {
        assert_eq!(super::guarded::<()>(|| panic!("a bug")), None);
    }
}
