//! Loading a folder of tables, by the steps of the program's `--dir`.

use std::path::{Path, PathBuf};
use std::thread;

use mime_sniff::codegen::folder::{Folder, Report};
use mime_sniff::codegen::tables::problem::{Problems, printable};
use mime_sniff::codegen::{interpret, interpret_formats};
use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;

use crate::format::Identifier;
use crate::sniff::Profile;

/// As much as the program's main thread has.
const STACK: usize = 8 << 20;

/// Also gives the warnings.
#[pyfunction]
pub fn load_identifier(py: Python<'_>, folder: PathBuf, profile: Option<&str>) -> PyResult<(Identifier, Vec<String>)> {
    load(py, &folder, |folder, messages| {
        folder.with_tree(profile, messages, |tree| Identifier(interpret_formats(tree).using_heap()))
    })
}

/// Also gives the warnings.
#[pyfunction]
pub fn load_profile(py: Python<'_>, folder: PathBuf, profile: Option<&str>) -> PyResult<(Profile, Vec<String>)> {
    load(py, &folder, |folder, messages| Some(Profile(interpret(&folder.load_for_sniffing(profile, messages)?))))
}

/// On a thread of its own, since the caller's may have too little stack for the parser.
fn load<T: Send>(
    py: Python<'_>,
    path: &Path,
    job: impl FnOnce(&Folder, &mut Messages) -> Option<T> + Send,
) -> PyResult<(T, Vec<String>)> {
    let mut messages = Messages::default();
    let work = || job(&Folder::new(Some(path), &mut messages)?, &mut messages);
    let joined = py.detach(|| {
        thread::scope(|scope| thread::Builder::new().stack_size(STACK).spawn_scoped(scope, work).map(|it| it.join()))
    })?;
    let loaded = joined.map_err(|_| PyRuntimeError::new_err("the loader of tables has panicked"))?;
    loaded.map(|it| (it, messages.warnings)).ok_or_else(|| PyValueError::new_err(messages.errors.join("\n")))
}

#[derive(Default)]
struct Messages {
    errors: Vec<String>,
    warnings: Vec<String>,
}

impl Report for Messages {
    fn error(&mut self, cause: &str) {
        self.errors.push(printable(cause));
    }

    fn warning(&mut self, cause: &str) {
        self.warnings.push(printable(cause));
    }

    fn problems(&mut self, problems: &Problems) {
        self.errors.extend(problems.iter().map(ToString::to_string));
        self.warnings.extend(problems.warnings().map(ToString::to_string));
    }
}
