//! The files that `_sources.py` hands over, and when other threads run while one is examined.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::PathBuf;

use mime_sniff::adapter::ReadAhead;
use pyo3::exceptions::PyOSError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyString};

/// Up to this many bytes, a call is over sooner than a busy interpreter would give the GIL back.
pub const SHORT_FILE: usize = 16 << 10;

pub trait ReadSeek: Read + Seek {}
impl<T: Read + Seek> ReadSeek for T {}

/// Asks one question in the form that suits the source: `bytes`, a path as a `str`, or a `Source`.
pub fn examine<T: Send>(
    source: &Bound<'_, PyAny>,
    of_bytes: impl FnOnce(&[u8]) -> T + Send,
    of_reader: impl FnOnce(&mut dyn ReadSeek) -> io::Result<T> + Send,
) -> PyResult<T> {
    let py = source.py();
    if let Ok(bytes) = source.cast::<PyBytes>() {
        let bytes = bytes.as_bytes();
        return Ok(if bytes.len() <= SHORT_FILE { of_bytes(bytes) } else { py.detach(|| of_bytes(bytes)) });
    }
    if source.is_instance_of::<PyString>() {
        let path: PathBuf = source.extract()?;
        return py.detach(|| of_reader(&mut File::open(path)?)).map_err(|error| naming(source, error));
    }
    let mut reader = Reader { source: source.as_unbound(), position: 0 };
    if source.getattr(intern!(py, "knows_its_size"))?.is_truthy()? {
        Ok(py.detach(|| of_reader(&mut ReadAhead::new(reader)?))?)
    } else {
        // Reading ahead would ask for the size, and so drain the stream. Each block runs Python code, and
        // with it other threads.
        Ok(of_reader(&mut reader)?)
    }
}

/// With a number, Python picks the subclass and words the message as `open` does.
fn naming(path: &Bound<'_, PyAny>, error: io::Error) -> PyErr {
    let Some(number) = error.raw_os_error() else { return error.into() };
    let (message, path) = (error.to_string().replace(&format!(" (os error {number})"), ""), path.clone().unbind());
    // Only Windows looks at the last argument, and then not at the first.
    PyOSError::new_err((number, message, path, number))
}

struct Reader<'a> {
    source: &'a Py<PyAny>,
    position: u64,
}

/// pyo3 carries an exception through `io::Error` and back.
fn attached<T>(call: impl FnOnce(Python<'_>) -> PyResult<T>) -> io::Result<T> {
    Python::attach(call).map_err(io::Error::other)
}

impl Read for Reader<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = attached(|py| {
            let chunk = self.source.bind(py).call_method1(intern!(py, "read_at"), (self.position, buffer.len()))?;
            Ok(chunk.cast::<PyBytes>()?.as_bytes().read(buffer)?)
        })?;
        self.position += len as u64;
        Ok(len)
    }
}

impl Seek for Reader<'_> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let size = || attached(|py| self.source.bind(py).call_method0(intern!(py, "size"))?.extract::<u64>());
        let position = match to {
            SeekFrom::Start(position) => Some(position),
            SeekFrom::Current(offset) => self.position.checked_add_signed(offset),
            SeekFrom::End(offset) => size()?.checked_add_signed(offset),
        };
        self.position = position.ok_or(io::ErrorKind::InvalidInput)?;
        Ok(self.position)
    }
}
