//! The file that a call is about, which stays in JavaScript's hands. `../../src/host.js` is the other side.
//!
//! JavaScript may pause a call in either import, and make others meanwhile. So nothing of `exchange` may be borrowed
//! while a file is read from there.

use core::convert::Infallible;

use mime_sniff::ReadAt;

use crate::exchange::{CAPACITY, with_bytes};

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    /// Copies up to `len` bytes of the file from `position`. Gives how many, which is 0 at its end.
    fn read_at(position: f64, into: *mut u8, len: usize) -> usize;
    safe fn size() -> f64;
}

/// If a read fails, the file seems to end, and JavaScript throws the error in place of the answer.
pub struct HostFile<'a> {
    /// Fast path: a short file is passed whole, which saves the calls back to JavaScript and the buffers for them.
    passed: Option<&'a [u8]>,
}

#[unsafe(no_mangle)]
extern "C" fn bytes_capacity() -> usize {
    CAPACITY
}

/// `passed_len` is negative unless the file was passed whole.
pub fn with_file<T>(passed_len: isize, then: impl FnOnce(HostFile<'_>) -> T) -> T {
    match usize::try_from(passed_len) {
        Ok(len) => with_bytes(len, |bytes| then(HostFile { passed: Some(bytes) })),
        Err(_) => then(HostFile { passed: None }),
    }
}

impl ReadAt for HostFile<'_> {
    type Error = Infallible;

    fn size(&mut self) -> Result<u64, Infallible> {
        Ok(self.passed.map_or_else(|| size() as u64, |bytes| bytes.len() as u64))
    }

    fn read_at(&mut self, offset: u64, buffer: &mut [u8]) -> Result<usize, Infallible> {
        match &mut self.passed {
            Some(bytes) => bytes.read_at(offset, buffer),
            // SAFETY: the host writes no more bytes than `buffer` has room for.
            None => Ok(unsafe { read_at(offset as f64, buffer.as_mut_ptr(), buffer.len()) }),
        }
    }

    fn as_slice(&self) -> Option<&[u8]> {
        self.passed
    }
}
