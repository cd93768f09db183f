//! What `_formats.py` builds on. A format crosses over as its name.

use std::fmt::Display;

use mime_sniff::{Cause, Charset, Finding};
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict, PyString, PyTuple};

use crate::input::{ClaimArguments, invalid};
use crate::names::interned;
use crate::source::examine;

/// The format, the charset's name in the standard, and the other fields of `Inspection`.
type Found<'py> = (Bound<'py, PyString>, Option<&'static str>, Details<'py>);
type Details<'py> = (Option<&'static str>, Bound<'py, PyTuple>, Option<&'static str>, Option<(u32, u32)>);

/// A tree of formats.
#[pyclass(frozen, module = "mime_sniff._native")]
pub struct Identifier(pub mime_sniff::Identifier);

#[pymethods]
impl Identifier {
    /// The built-in one. A thread may have as little as 64 KiB of stack.
    #[new]
    pub fn built_in() -> Self {
        Self(mime_sniff::Identifier::BUILT_IN.using_heap())
    }

    fn identify<'py>(&self, source: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyString>> {
        let format = examine(source, |bytes| self.0.identify(bytes), |file| self.0.identify_at(file))?;
        Ok(interned(source.py(), format.as_str()))
    }

    fn inspect<'py>(&self, source: &Bound<'py, PyAny>) -> PyResult<Found<'py>> {
        let py = source.py();
        let found = examine(source, |bytes| self.0.inspect(bytes), |file| self.0.inspect_at(file))?;
        let (findings, cause) = (finding_names(py, found.findings())?, found.cause().map(Cause::as_str));
        let details = (decoder_name(found.charset()), findings, cause, found.dimensions());
        Ok((interned(py, found.format().as_str()), found.charset(), details))
    }

    fn named(&self, name: &Bound<'_, PyString>) -> Option<Record> {
        self.0.format_named(&name.to_string_lossy()).map(Record)
    }

    fn with_extension(&self, extension: &Bound<'_, PyString>) -> Option<Record> {
        self.0.format_with_extension(&extension.to_string_lossy()).map(Record)
    }
}

/// All that is known of one format.
#[pyclass(frozen, module = "mime_sniff._native")]
pub struct Record(mime_sniff::Format);

#[pymethods]
impl Record {
    #[getter]
    fn name(&self) -> &'static str {
        self.0.as_str()
    }

    #[getter]
    fn description(&self) -> &'static str {
        self.0.description()
    }

    #[getter]
    fn extensions<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, self.0.extensions())
    }

    #[getter]
    fn parent(&self) -> Option<&'static str> {
        self.0.parent().map(mime_sniff::Format::as_str)
    }

    #[getter]
    fn can_run_code(&self) -> bool {
        self.0.can_run_code()
    }

    /// The index of the name, so that the caller gets its own object back.
    fn closest(&self, names: Vec<Bound<'_, PyString>>) -> Option<usize> {
        let names = Vec::from_iter(names.iter().map(|name| name.to_string_lossy()));
        let closest = self.0.closest(&names)?;
        names.iter().position(|name| name == closest)
    }

    fn check(
        &self,
        content_type: Option<&Bound<'_, PyAny>>,
        file_name: Option<&Bound<'_, PyString>>,
    ) -> PyResult<&'static str> {
        Ok(self.0.check(ClaimArguments::new(content_type, file_name)?.claim()).as_str())
    }

    fn refine(
        &self,
        content_type: Option<&Bound<'_, PyAny>>,
        file_name: Option<&Bound<'_, PyString>>,
    ) -> PyResult<&'static str> {
        Ok(self.0.refine(ClaimArguments::new(content_type, file_name)?.claim()).as_str())
    }

    fn serving_headers<'py>(
        &self,
        py: Python<'py>,
        charset: Option<&str>,
        file_name: Option<&Bound<'py, PyString>>,
    ) -> PyResult<Bound<'py, PyDict>> {
        let file_name = file_name.map(|name| name.to_string_lossy());
        let known = |name| Charset::from_name(name).ok_or_else(|| invalid("charset", "inspect gives no such charset"));
        header_dict(py, self.0.serving_headers(charset.map(known).transpose()?, file_name.as_deref()))
    }
}

/// The name under which `bytes.decode` reads the text as a browser does.
pub fn decoder_name(charset: Option<&str>) -> Option<&'static str> {
    Charset::from_name(charset?).map(Charset::decoder_name)
}

pub fn finding_names(py: Python<'_>, findings: impl Iterator<Item = Finding>) -> PyResult<Bound<'_, PyTuple>> {
    PyTuple::new(py, Vec::from_iter(findings.map(Finding::as_str)))
}

pub fn header_dict(
    py: Python<'_>,
    headers: impl Iterator<Item = (&'static str, impl Display)>,
) -> PyResult<Bound<'_, PyDict>> {
    headers.map(|(name, value)| (name, value.to_string())).into_py_dict(py)
}
