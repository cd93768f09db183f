//! An open regular file, which is read without Python and without moving its position.

use std::fs::File;
use std::io;
use std::mem::ManuallyDrop;

use mime_sniff::ReadAt;
use pyo3::prelude::*;

use crate::source::ended_early;

/// It borrows the descriptor of a Python file, and lives only as long as one call that holds that file.
#[pyclass(frozen, module = "mime_sniff._native")]
pub struct SystemFile {
    file: ManuallyDrop<File>,
    size: u64,
}

#[pymethods]
impl SystemFile {
    /// None unless the system knows the file's size. Those in /proc claim to be empty.
    #[staticmethod]
    fn of(descriptor: i32) -> Option<Self> {
        let file = system::borrow(descriptor)?;
        let size = file.metadata().ok().filter(|it| it.is_file() && it.len() > 0)?.len();
        Some(Self { file, size })
    }
}

impl ReadAt for &SystemFile {
    type Error = io::Error;

    fn size(&mut self) -> io::Result<u64> {
        Ok(self.size)
    }

    /// `ReadAhead` asks for nothing past the size.
    fn read_at(&mut self, offset: u64, buffer: &mut [u8]) -> io::Result<usize> {
        match system::read_exact_at(&self.file, buffer, offset) {
            Ok(()) => Ok(buffer.len()),
            Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => Err(ended_early(self.size)),
            Err(error) => Err(error),
        }
    }
}

#[cfg(unix)]
mod system {
    use std::os::fd::FromRawFd;
    use std::os::unix::fs::FileExt;

    use super::{File, ManuallyDrop, io};

    pub fn borrow(descriptor: i32) -> Option<ManuallyDrop<File>> {
        // SAFETY: the caller holds the open file that owns the descriptor, and we never close it.
        (descriptor >= 0).then(|| ManuallyDrop::new(unsafe { File::from_raw_fd(descriptor) }))
    }

    pub fn read_exact_at(file: &File, buffer: &mut [u8], offset: u64) -> io::Result<()> {
        file.read_exact_at(buffer, offset)
    }
}

/// On Windows a read at an offset moves the position, so Python's methods read the file there.
#[cfg(not(unix))]
mod system {
    use super::{File, ManuallyDrop, io};

    pub fn borrow(_: i32) -> Option<ManuallyDrop<File>> {
        None
    }

    pub fn read_exact_at(_: &File, _: &mut [u8], _: u64) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }
}
