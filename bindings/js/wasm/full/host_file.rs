//! The file that a call is about, which stays in JavaScript's hands. `../../src/host.js` is the other side.
//!
//! JavaScript may pause a call in either import, and make others meanwhile. So nothing of `exchange` may be borrowed
//! while this file is read.

use std::io::{self, ErrorKind, Read, Seek, SeekFrom};

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    /// Copies up to `len` bytes of the file from `position`. Gives how many, which is 0 at its end.
    fn read_at(position: f64, into: *mut u8, len: usize) -> usize;
    safe fn size() -> f64;
}

#[derive(Default)]
pub struct HostFile {
    position: u64,
}

impl Read for HostFile {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        // SAFETY: the host writes no more bytes than `buffer` has room for.
        let count = unsafe { read_at(self.position as f64, buffer.as_mut_ptr(), buffer.len()) };
        self.position += count as u64;
        Ok(count)
    }
}

impl Seek for HostFile {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let position = match to {
            SeekFrom::Start(position) => Some(position),
            SeekFrom::End(offset) => (size() as u64).checked_add_signed(offset),
            SeekFrom::Current(offset) => self.position.checked_add_signed(offset),
        };
        self.position = position.ok_or(ErrorKind::InvalidInput)?;
        Ok(self.position)
    }
}
