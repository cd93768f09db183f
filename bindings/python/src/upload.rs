//! What `_upload.py` builds on.

use mime_sniff::{Cause, Finding};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyInt, PyString, PyTuple};

use crate::format::{Identifier, decoder_name, finding_names, header_dict};
use crate::input::{ClaimArguments, invalid};
use crate::names::interned;
use crate::source::examine;

#[pyclass(frozen, module = "mime_sniff._native")]
pub struct Policy(mime_sniff::Policy);

#[pymethods]
impl Policy {
    #[new]
    fn new(
        identifier: &Identifier,
        allow: Vec<String>,
        permit: Vec<String>,
        refuse: Vec<String>,
        max_bytes: Option<&Bound<'_, PyAny>>,
        max_pixels: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<Self> {
        let policy = mime_sniff::Policy::with_formats(identifier.0, &allow).map_err(|error| {
            let entry = allow.get(error.index()).map(|entry| format!(" {entry:?}")).unwrap_or_default();
            invalid(&format!("allow{entry}"), error.cause())
        })?;
        let policy = findings("permit", &permit)?.into_iter().fold(policy, mime_sniff::Policy::permit);
        let mut policy = findings("refuse", &refuse)?.into_iter().fold(policy, mime_sniff::Policy::refuse);
        if let Some(most) = max_bytes {
            policy = policy.max_bytes(limit("max_bytes", most)?);
        }
        if let Some(most) = max_pixels {
            policy = policy.max_pixels(limit("max_pixels", most)?);
        }
        Ok(Self(policy))
    }

    #[getter]
    fn extensions<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, Vec::from_iter(self.0.extensions()))
    }

    /// An `Accepted`, or else the arguments of `Refused`.
    fn accept<'py>(
        &self,
        name: Option<&Bound<'py, PyString>>,
        content_type: Option<&Bound<'py, PyAny>>,
        source: &Bound<'py, PyAny>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let (py, arguments) = (source.py(), ClaimArguments::new(content_type, name)?);
        let claim = arguments.claim();
        match examine(source, |bytes| self.0.accept(bytes, claim), |file| self.0.accept_at(file, claim))? {
            Ok(accepted) => Accepted(accepted).into_bound_py_any(py),
            Err(it) => {
                let (format, cause) = (interned(py, it.format().as_str()), it.cause().map(Cause::as_str));
                (it.to_string(), it.reason().as_str(), format, cause, it.limit(), it.dimensions()).into_bound_py_any(py)
            }
        }
    }
}

fn findings(argument: &str, names: &[String]) -> PyResult<Vec<Finding>> {
    names.iter().map(|name| name.parse().map_err(|cause| invalid(&format!("{argument} {name:?}"), cause))).collect()
}

fn limit(argument: &str, most: &Bound<'_, PyAny>) -> PyResult<u64> {
    if !most.is_instance_of::<PyInt>() {
        return Err(PyTypeError::new_err(format!("{argument}: expected an int, not {}", most.get_type().name()?)));
    }
    most.extract().map_err(|_| invalid(argument, format_args!("expected 0 to 2**64 - 1, not {most}")))
}

/// Each part is worked out when it is asked for.
#[pyclass(frozen, module = "mime_sniff._native")]
pub struct Accepted(mime_sniff::Accepted);

#[pymethods]
impl Accepted {
    #[getter]
    fn format<'py>(&self, py: Python<'py>) -> Bound<'py, PyString> {
        interned(py, self.0.format().as_str())
    }

    #[getter]
    fn file_name(&self) -> &str {
        self.0.file_name()
    }

    #[getter]
    fn charset(&self) -> Option<&'static str> {
        decoder_name(self.0.charset())
    }

    #[getter]
    fn dimensions(&self) -> Option<(u32, u32)> {
        self.0.dimensions()
    }

    #[getter]
    fn findings<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        finding_names(py, self.0.findings())
    }

    #[getter]
    fn headers<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        header_dict(py, self.0.headers())
    }

    #[getter]
    fn preview_headers<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        header_dict(py, self.0.preview_headers())
    }
}
