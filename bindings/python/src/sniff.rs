//! `sniff` and `compute`. They keep the GIL, since giving it up costs more than they do.

use mime_sniff::{Context, Metadata, Sniffer};
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::input::{header_bytes, invalid, plain_header, with_bytes};
use crate::kept::{KnownHeader, interned, serialized};

const PROFILES: [Sniffer; 4] = [Sniffer::STANDARD, Sniffer::EXTENDED, Sniffer::WHATWG_2018, Sniffer::HTML5_2007];

/// The type that a browser computes for these bytes when there is no Content-Type.
///
/// `profile` is standard, extended, whatwg-2018 or html5-2007.
#[pyfunction]
#[pyo3(signature = (data, *, profile = Sniffer::STANDARD), text_signature = "(data, *, profile='standard')")]
pub fn sniff<'py>(
    data: &Bound<'py, PyAny>,
    #[pyo3(from_py_with = profile_named)] profile: Sniffer,
) -> PyResult<Bound<'py, PyString>> {
    Ok(interned(data.py(), with_bytes(data, |bytes| profile.sniff(bytes))?))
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
    if (profile.name(), context) == (Sniffer::STANDARD.name(), Context::Browsing)
        && let Some(header) = content_type.and_then(plain_header)
        && let Ok(body) = data.cast_exact()
        && let Some(answer) = KnownHeader::of(data.py(), header, no_sniff).and_then(|known| known.compute(body))
    {
        return Ok(Some(answer));
    }
    let header = content_type.map(header_bytes).transpose()?;
    let metadata = header.as_deref().map_or(Metadata::new(), Metadata::from_content_type);
    let computed = with_bytes(data, |bytes| profile.compute(metadata.no_sniff(no_sniff).context(context), bytes))?;
    Ok(match computed.detected() {
        Some(essence) => Some(interned(data.py(), essence)),
        None => serialized(data.py(), computed),
    })
}

fn context_named(name: &Bound<'_, PyAny>) -> PyResult<Context> {
    name.extract::<&str>()?.parse().map_err(|cause| invalid("context", cause))
}

fn profile_named(name: &Bound<'_, PyAny>) -> PyResult<Sniffer> {
    let name = name.extract::<&str>()?.trim();
    let is_named = |sniffer: &Sniffer| name.eq_ignore_ascii_case(sniffer.name());
    let unknown = || invalid("profile", format_args!("expected one of {}", PROFILES.map(Sniffer::name).join(", ")));
    PROFILES.into_iter().find(is_named).ok_or_else(unknown)
}
