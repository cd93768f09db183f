//! The native half of the Python package. Its comments are the docstrings.

mod audit;
mod format;
mod input;
mod mime_type;
mod names;
mod sniff;
mod source;
mod system_file;
mod tables;
mod upload;

#[pyo3::pymodule(name = "_native", module = "mime_sniff", gil_used = true)]
mod native {
    #[pymodule_export]
    use super::{
        audit::audit,
        format::{Identifier, Record},
        mime_type::{MimeType, parse},
        sniff::{Profile, compute, sniff},
        system_file::SystemFile,
        tables::{load_identifier, load_profile},
        upload::{Accepted, Policy},
    };

    #[pymodule_export]
    const RESOURCE_HEADER_LEN: usize = mime_sniff::RESOURCE_HEADER_LEN;

    #[pymodule_export]
    const SHORT_FILE: usize = super::source::SHORT_FILE;
}
