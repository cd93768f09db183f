//! Python's buffers and strings as Rust's.

use std::borrow::Cow;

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

/// Fast path of [`header_bytes`], for a header whose bytes can be borrowed.
#[inline(always)]
pub fn plain_header<'a>(header: &'a Bound<'_, PyAny>) -> Option<&'a [u8]> {
    match header.cast_exact::<PyBytes>() {
        Ok(bytes) => Some(bytes.as_bytes()),
        Err(_) => header.cast_exact::<PyString>().ok()?.to_str().ok().filter(|text| text.is_ascii()).map(str::as_bytes),
    }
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

/// Names the argument and the cause.
pub fn invalid(argument: &str, cause: impl std::fmt::Display) -> PyErr {
    PyValueError::new_err(format!("{argument}: {cause}"))
}
