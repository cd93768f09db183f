//! The native half of the Python package. Its comments are the docstrings.

mod audit;
mod file;
mod format;
mod input;
mod kept;
mod mime_type;
mod sniff;

#[pyo3::pymodule(name = "_native", module = "mime_sniff", gil_used = true)]
mod native {
    #[pymodule_export]
    use super::{
        audit::audit,
        format::{Format, identify},
        mime_type::{MimeType, parse},
        sniff::{compute, sniff},
    };

    #[pymodule_export]
    const RESOURCE_HEADER_LEN: usize = mime_sniff::RESOURCE_HEADER_LEN;
}
