//! What is kept from call to call, since making a `str` or parsing a header costs as much as sniffing does.
//!
//! Places are few, and stay with what came first. What finds none is worked out each time.

use std::sync::OnceLock;

use mime_sniff::{Computed, Essence, Metadata, Sniffer};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyString};

const PLACES: usize = 1024;
const TRIED_PLACES: usize = 4;
const LONGEST_HEADER: usize = 128;

type Places<T> = [OnceLock<T>; PLACES];

#[inline(always)]
fn find<T>(places: &Places<T>, hash: usize, is_it: impl Fn(&T) -> bool, new: impl Fn() -> T) -> Option<&T> {
    (hash..hash + TRIED_PLACES).map(|index| places[index % PLACES].get_or_init(&new)).find(|kept| is_it(kept))
}

/// The type's name, found by its address.
#[inline(always)]
pub fn interned(py: Python<'_>, essence: Essence) -> Bound<'_, PyString> {
    static NAMES: Places<(&str, Py<PyString>)> = [const { OnceLock::new() }; PLACES];
    let name = essence.as_str();
    let new = || (name, PyString::intern(py, name).unbind());
    // A name is longer than four bytes, so neighbours get places of their own.
    match find(&NAMES, name.as_ptr().addr() / 4, |kept| std::ptr::eq(kept.0, name), new) {
        Some((_, string)) => string.bind(py).clone(),
        None => PyString::new(py, name),
    }
}

pub fn serialized<'py>(py: Python<'py>, computed: Computed<'_>) -> Option<Bound<'py, PyString>> {
    computed.mime_type().map(|mime_type| PyString::new(py, &mime_type.to_string()))
}

/// The fast path of `compute`: a `Content-Type` that was seen before, in the default profile and context.
pub struct KnownHeader {
    bytes: &'static [u8],
    no_sniff: bool,
    /// `None` if the body does not matter.
    metadata: Option<Metadata<'static>>,
    /// The answer if the body does not decide.
    undetected: Option<Py<PyString>>,
}

impl KnownHeader {
    #[inline(always)]
    pub fn of(py: Python<'_>, header: &[u8], no_sniff: bool) -> Option<&'static Self> {
        static HEADERS: Places<KnownHeader> = [const { OnceLock::new() }; PLACES];
        // Types differ most at their ends.
        let end = header.last_chunk().filter(|_| header.len() <= LONGEST_HEADER)?;
        let hash = (u64::from_le_bytes(*end) ^ header.len() as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 48;
        // Calling `memcmp` would take longer.
        let is_it = |kept: &Self| {
            (kept.bytes.len(), kept.no_sniff, kept.bytes.last_chunk()) == (header.len(), no_sniff, Some(end))
                && kept.bytes.as_chunks::<8>().0.iter().zip(header.as_chunks().0).all(|(a, b)| a == b)
        };
        find(&HEADERS, hash as usize, is_it, || Self::new(py, header.to_vec().leak(), no_sniff))
    }

    fn new(py: Python<'_>, bytes: &'static [u8], no_sniff: bool) -> Self {
        let metadata = Metadata::from_content_type(bytes).no_sniff(no_sniff);
        let without_body = Sniffer::STANDARD.stream(metadata);
        let undetected = Some(without_body.finish()).filter(|computed| computed.detected().is_none());
        Self {
            bytes,
            no_sniff,
            metadata: without_body.decided().is_none().then_some(metadata),
            undetected: undetected.and_then(|computed| serialized(py, computed)).map(Bound::unbind),
        }
    }

    #[inline(always)]
    pub fn compute<'py>(&self, body: &Bound<'py, PyBytes>) -> Option<Bound<'py, PyString>> {
        match self.metadata.as_ref().and_then(|&it| Sniffer::STANDARD.compute(it, body.as_bytes()).detected()) {
            Some(essence) => Some(interned(body.py(), essence)),
            None => Some(self.undetected.as_ref()?.bind(body.py()).clone()),
        }
    }
}
