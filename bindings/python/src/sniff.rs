//! `sniff` and `compute`. They keep the GIL, since giving it up costs more than they do.

use mime_sniff::{Context, Metadata, Sniffer};
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::input::{header_bytes, invalid, with_bytes};
use crate::names::interned;

const PROFILES: [Sniffer; 4] = [Sniffer::STANDARD, Sniffer::EXTENDED, Sniffer::WHATWG_2018, Sniffer::HTML5_2007];

/// A profile that was loaded from a folder.
#[pyclass(frozen, module = "mime_sniff._native")]
pub struct Profile(pub Sniffer);

/// The type that a browser computes for these bytes when there is no Content-Type.
///
/// `profile` is standard, extended, whatwg-2018 or html5-2007.
#[pyfunction]
#[pyo3(signature = (data, *, profile = Sniffer::STANDARD), text_signature = "(data, *, profile='standard')")]
pub fn sniff<'py>(
    data: &Bound<'py, PyAny>,
    #[pyo3(from_py_with = profile_named)] profile: Sniffer,
) -> PyResult<Bound<'py, PyString>> {
    Ok(interned(data.py(), with_bytes(data, |bytes| profile.sniff(bytes))?.as_str()))
}

/// The type that a browser computes for a response, or None where the standard leaves it undefined.
///
/// `content_type` is the last Content-Type header's value, and `data` the start of the decoded body.
/// `context` is browsing, image, audio-video, font, plugin, style, script, text-track or cache-manifest.
#[pyfunction]
#[pyo3(
    signature = (data, content_type = None, *, no_sniff = false, context = Context::Browsing, profile = Sniffer::STANDARD),
    text_signature = "(data, content_type=None, *, no_sniff=False, context='browsing', profile='standard')"
)]
pub fn compute<'py>(
    data: &Bound<'py, PyAny>,
    content_type: Option<&Bound<'py, PyAny>>,
    no_sniff: bool,
    #[pyo3(from_py_with = context_named)] context: Context,
    #[pyo3(from_py_with = profile_named)] profile: Sniffer,
) -> PyResult<Option<Bound<'py, PyString>>> {
    let header = content_type.map(header_bytes).transpose()?;
    let metadata = header.as_deref().map_or(Metadata::new(), Metadata::from_content_type);
    let computed = with_bytes(data, |bytes| profile.compute(metadata.no_sniff(no_sniff).context(context), bytes))?;
    match computed.detected() {
        Some(essence) => Ok(Some(interned(data.py(), essence.as_str()))),
        None => computed.mime_type().map(|mime_type| latin_1(data.py(), &mime_type.to_bytes())).transpose(),
    }
}

fn latin_1<'py>(py: Python<'py>, bytes: &[u8]) -> PyResult<Bound<'py, PyString>> {
    // SAFETY: the length is that of the slice. The call gives a new `str`, or NULL with an exception.
    unsafe {
        let text = pyo3::ffi::PyUnicode_DecodeLatin1(bytes.as_ptr().cast(), bytes.len() as isize, std::ptr::null());
        Ok(Bound::from_owned_ptr_or_err(py, text)?.cast_into_unchecked())
    }
}

fn context_named(name: &Bound<'_, PyAny>) -> PyResult<Context> {
    name.extract::<&str>()?.parse().map_err(|cause| invalid("context", cause))
}

fn profile_named(name: &Bound<'_, PyAny>) -> PyResult<Sniffer> {
    if let Ok(loaded) = name.cast_exact::<Profile>() {
        return Ok(loaded.get().0);
    }
    let name = name.extract::<&str>()?.trim();
    let is_named = |sniffer: &Sniffer| name.eq_ignore_ascii_case(sniffer.name());
    let unknown = || invalid("profile", format_args!("expected one of {}", PROFILES.map(Sniffer::name).join(", ")));
    PROFILES.into_iter().find(is_named).ok_or_else(unknown)
}
