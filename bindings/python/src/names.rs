//! The tables' names as Python's strings. Each is made once, since that costs as much as sniffing does.

use std::sync::OnceLock;

use pyo3::prelude::*;
use pyo3::types::PyString;

/// The built-in tables have fewer than a third as many names.
const PLACES: usize = 4096;
const TRIED_PLACES: usize = 4;

/// A name is found by its address. One that finds no place is made each time.
#[inline(always)]
pub fn interned<'py>(py: Python<'py>, name: &'static str) -> Bound<'py, PyString> {
    static NAMES: [OnceLock<(&str, Py<PyString>)>; PLACES] = [const { OnceLock::new() }; PLACES];
    // A name is longer than four bytes, so neighbours get places of their own.
    let first = name.as_ptr().addr() / 4;
    let new = || (name, PyString::intern(py, name).unbind());
    let mut tried = (first..first + TRIED_PLACES).map(|index| NAMES[index % PLACES].get_or_init(new));
    match tried.find(|(kept, _)| std::ptr::eq(*kept, name)) {
        Some((_, string)) => string.bind(py).clone(),
        None => PyString::new(py, name),
    }
}
