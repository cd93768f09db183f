//! A caller's callback as a reader.

use std::ffi::c_void;
use std::io::{self, ErrorKind, Read, Seek, SeekFrom};

use mime_sniff::adapter::ReadAhead;

/// Puts up to `size` bytes of a file, from `offset` on, into `buffer`, as `pread` does. Gives how many, or -1 on
/// failure. The library asks for few and large ranges, all within the file's length, so a call may be a request
/// to an object store. It is called on the caller's thread, and must not throw or jump out.
pub type ReadAt =
    Option<unsafe extern "C" fn(context: *mut c_void, offset: u64, buffer: *mut u8, size: usize) -> isize>;

pub struct Reader {
    read_at: ReadAt,
    context: *mut c_void,
    len: u64,
    position: u64,
}

/// # Safety
///
/// While the reader lives, `read_at` may be called with `context`, and writes no more than it is asked for.
pub unsafe fn reader(read_at: ReadAt, context: *mut c_void, len: u64) -> Option<ReadAhead<Reader>> {
    read_at?;
    ReadAhead::new(Reader { read_at, context, len, position: 0 }).ok()
}

impl Read for Reader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        // SAFETY: the buffer has that size, and the caller of `reader` vouches for the rest.
        let given =
            self.read_at.map(|it| unsafe { it(self.context, self.position, buffer.as_mut_ptr(), buffer.len()) });
        let len = given.and_then(|len| usize::try_from(len).ok()).filter(|&len| len <= buffer.len());
        len.inspect(|&len| self.position += len as u64).ok_or(ErrorKind::Other.into())
    }
}

impl Seek for Reader {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let position = match to {
            SeekFrom::Start(position) => Some(position),
            SeekFrom::Current(offset) => self.position.checked_add_signed(offset),
            SeekFrom::End(offset) => self.len.checked_add_signed(offset),
        };
        self.position = position.ok_or(ErrorKind::InvalidInput)?;
        Ok(self.position)
    }
}
