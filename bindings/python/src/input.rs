//! Python's buffers and strings as Rust's.

use std::borrow::Cow;

use mime_sniff::Claim;
use pyo3::buffer::PyUntypedBuffer;
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyMemoryView, PyString};

/// Lends the bytes of any buffer to `read`, which must not run Python code.
#[inline(always)]
pub fn with_bytes<T>(data: &Bound<'_, PyAny>, read: impl FnOnce(&[u8]) -> T) -> PyResult<T> {
    let (buffer, copy);
    // The buffer protocol costs more than sniffing does.
    let bytes = if let Ok(bytes) = data.cast_exact::<PyBytes>() {
        bytes.as_bytes()
    } else {
        let view = PyMemoryView::from(data)?;
        buffer = PyUntypedBuffer::get(&view).ok().filter(|it| it.is_c_contiguous() && it.len_bytes() > 0);
        if let Some(buffer) = &buffer {
            // SAFETY: the buffer is contiguous and not empty, and cannot be freed or resized while we hold it.
            // We keep the GIL, so no Python code writes to it.
            unsafe { std::slice::from_raw_parts(buffer.buf_ptr().cast(), buffer.len_bytes()) }
        } else {
            copy = view.call_method0("tobytes")?.cast_into::<PyBytes>()?;
            copy.as_bytes()
        }
    };
    Ok(read(bytes))
}

/// A header's bytes. In a `str`, each character stands for the byte of its number, as in HTTP. One that
/// stands for none becomes DEL, which is no more valid in a header than the character.
#[inline]
pub fn header_bytes<'a>(header: &'a Bound<'_, PyAny>) -> PyResult<Cow<'a, [u8]>> {
    if let Ok(bytes) = header.cast::<PyBytes>() {
        return Ok(bytes.as_bytes().into());
    }
    match header.cast::<PyString>().map(|string| string.to_string_lossy()) {
        Ok(Cow::Borrowed(ascii)) if ascii.is_ascii() => Ok(ascii.as_bytes().into()),
        Ok(text) => Ok(text.chars().map(|c| u8::try_from(c).unwrap_or(0x7F)).collect()),
        Err(_) => Err(PyTypeError::new_err(format!("expected str or bytes, not {}", header.get_type().name()?))),
    }
}

/// The text that a [`Claim`] borrows.
pub struct ClaimArguments<'a> {
    content_type: Option<Cow<'a, str>>,
    file_name: Option<Cow<'a, str>>,
}

impl<'a> ClaimArguments<'a> {
    pub fn new(
        content_type: Option<&'a Bound<'_, PyAny>>,
        file_name: Option<&'a Bound<'_, PyString>>,
    ) -> PyResult<Self> {
        let content_type = content_type.map(header_bytes).transpose()?.map(|header| match header {
            Cow::Borrowed(bytes) => String::from_utf8_lossy(bytes),
            Cow::Owned(bytes) => String::from_utf8_lossy(&bytes).into_owned().into(),
        });
        Ok(Self { content_type, file_name: file_name.map(|name| name.to_string_lossy()) })
    }

    pub fn claim(&self) -> Claim<'_> {
        Claim::new().content_type(self.content_type.as_deref()).file_name(self.file_name.as_deref())
    }
}

/// Names the argument and the cause.
pub fn invalid(argument: &str, cause: impl std::fmt::Display) -> PyErr {
    PyValueError::new_err(format!("{argument}: {cause}"))
}
