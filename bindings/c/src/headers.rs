//! Headers, in both directions.

use std::ffi::c_char;
use std::fmt::Display;

use crate::owned::Parts;

/// One line of a response's head.
#[repr(C)]
pub struct Header {
    pub name: *const c_char,
    pub value: *const c_char,
}

/// Headers to send, in order. Each is printable ASCII.
#[repr(C)]
pub struct Headers {
    pub count: usize,
    pub at: *const Header,
}

impl Headers {
    pub fn new(headers: impl IntoIterator<Item = (&'static str, impl Display)>, parts: &mut Parts) -> Self {
        let header = |(name, value)| Header { name: parts.text(name), value: parts.text(value) };
        let headers = Vec::from_iter(headers.into_iter().map(header));
        Self { count: headers.len(), at: parts.array(headers) }
    }
}
