//! The files that `_sources.py` hands over, and when other threads run while one is examined.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use mime_sniff::ReadAt;
use mime_sniff::adapter::ReadAhead;
use pyo3::exceptions::PyOSError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyString};

use crate::system_file::SystemFile;

/// Up to this many bytes, a call is over sooner than a busy interpreter would give the GIL back.
pub const SHORT_FILE: usize = 16 << 10;

/// Asks one question in the form that suits the source: `bytes`, a `SystemFile`, a path as a `str`, or a `Source`.
pub fn examine<T: Send>(
    source: &Bound<'_, PyAny>,
    of_bytes: impl FnOnce(&[u8]) -> T + Send,
    of_file: impl FnOnce(&mut dyn ReadAt<Error = io::Error>) -> io::Result<T> + Send,
) -> PyResult<T> {
    let py = source.py();
    if let Ok(bytes) = source.cast::<PyBytes>() {
        let bytes = bytes.as_bytes();
        return Ok(if bytes.len() <= SHORT_FILE { of_bytes(bytes) } else { py.detach(|| of_bytes(bytes)) });
    }
    if let Ok(file) = source.cast_exact::<SystemFile>() {
        // A call into the system costs more than to copy a block twice does.
        let file = file.get();
        return Ok(py.detach(|| of_file(&mut ReadAhead::over(file)?))?);
    }
    if source.is_instance_of::<PyString>() {
        let path: PathBuf = source.extract()?;
        return py.detach(|| of_file(&mut open(&path)?)).map_err(|error| naming(source, error));
    }
    let knows_its_size = source.getattr(intern!(py, "knows_its_size"))?.is_truthy()?;
    let mut file = Source { object: source.as_unbound(), knows_its_size };
    if knows_its_size {
        Ok(py.detach(|| of_file(&mut ReadAhead::over(file)?))?)
    } else {
        // Reading ahead would ask for the size, and so drain the stream. Each block runs Python code, and
        // with it other threads.
        Ok(of_file(&mut file)?)
    }
}

/// To open a named pipe would wait for a writer, and a device may never end. A folder gets the system's own error.
fn open(path: &Path) -> io::Result<File> {
    let metadata = fs::metadata(path)?;
    if metadata.is_file() || metadata.is_dir() {
        return File::open(path);
    }
    Err(io::Error::other(format!("{path:?} is not a regular file: open it, and pass the stream")))
}

/// With a number, Python picks the subclass and words the message as `open` does.
fn naming(path: &Bound<'_, PyAny>, error: io::Error) -> PyErr {
    let Some(number) = error.raw_os_error() else { return error.into() };
    let (message, path) = (error.to_string().replace(&format!(" (os error {number})"), ""), path.clone().unbind());
    // Only Windows looks at the last argument, and then not at the first.
    PyOSError::new_err((number, message, path, number))
}

pub fn ended_early(size: u64) -> io::Error {
    io::Error::other(format!("the file ends before its size of {size} bytes"))
}

struct Source<'a> {
    object: &'a Py<PyAny>,
    knows_its_size: bool,
}

/// pyo3 carries an exception through `io::Error` and back.
fn attached<T>(call: impl FnOnce(Python<'_>) -> PyResult<T>) -> io::Result<T> {
    Python::attach(call).map_err(io::Error::other)
}

impl ReadAt for Source<'_> {
    type Error = io::Error;

    fn size(&mut self) -> io::Result<u64> {
        attached(|py| self.object.bind(py).call_method0(intern!(py, "size"))?.extract())
    }

    fn read_at(&mut self, offset: u64, buffer: &mut [u8]) -> io::Result<usize> {
        let len = attached(|py| {
            let chunk = self.object.bind(py).call_method1(intern!(py, "read_at"), (offset, buffer.len()))?;
            Ok(chunk.cast::<PyBytes>()?.as_bytes().read(buffer)?)
        })?;
        // `ReadAhead` asks for nothing past the size.
        if len == 0 && self.knows_its_size {
            return Err(ended_early(self.size()?));
        }
        Ok(len)
    }
}
