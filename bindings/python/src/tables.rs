//! Loading a folder of tables, as the program's `--dir` does.

use std::path::PathBuf;
use std::thread;

use mime_sniff::codegen;
use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;

use crate::format::Identifier;
use crate::sniff::Profile;

/// As much as the program's main thread has.
const STACK: usize = 8 << 20;

type Loaded<T> = PyResult<(T, Vec<String>)>;

/// Also gives the warnings.
#[pyfunction]
pub fn load_identifier(py: Python<'_>, folder: PathBuf, profile: Option<&str>) -> Loaded<Identifier> {
    load(py, |warn| Ok(Identifier(codegen::load_identifier(folder, profile, warn)?.using_heap())))
}

/// Also gives the warnings.
#[pyfunction]
pub fn load_profile(py: Python<'_>, folder: PathBuf, profile: Option<&str>) -> Loaded<Profile> {
    load(py, |warn| codegen::load_sniffer(folder, profile, warn).map(Profile))
}

/// On a thread of its own, since the caller's may have too little stack for the parser.
fn load<T: Send>(
    py: Python<'_>,
    job: impl FnOnce(&mut dyn FnMut(&str)) -> Result<T, codegen::Error> + Send,
) -> Loaded<T> {
    let mut warnings = Vec::new();
    let work = || job(&mut |warning| warnings.push(warning.to_owned()));
    let joined = py.detach(|| {
        thread::scope(|scope| thread::Builder::new().stack_size(STACK).spawn_scoped(scope, work).map(|it| it.join()))
    })?;
    let loaded = joined.map_err(|_| PyRuntimeError::new_err("the loader of tables has panicked"))?;
    Ok((loaded.map_err(|error| PyValueError::new_err(error.to_string()))?, warnings))
}
