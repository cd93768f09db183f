//! The one way in which whole files are read.

use core::convert::Infallible;

use crate::base::slice::{clip, rest_from};

/// A file that can be read at any offset, such as an object in a store or a region of flash memory.
///
/// With the feature `identify`, give one to `identify_at`, `inspect_at` or `Policy::accept_at`. They read a few KiB at
/// a time, so where each read is costly, wrap the file with `adapter::ReadAhead::over`.
///
/// ```
/// use mime_sniff::ReadAt;
///
/// struct Zeros(u64);
///
/// impl ReadAt for Zeros {
///     type Error = core::convert::Infallible;
///
///     fn size(&mut self) -> Result<u64, Self::Error> {
///         Ok(self.0)
///     }
///
///     fn read_at(&mut self, offset: u64, buffer: &mut [u8]) -> Result<usize, Self::Error> {
///         let len = self.0.saturating_sub(offset).min(buffer.len() as u64) as usize;
///         buffer[..len].fill(0);
///         Ok(len)
///     }
/// }
///
/// # #[cfg(feature = "identify")]
/// assert_eq!(mime_sniff::identify_at(Zeros(1 << 40))?, "application/octet-stream");
/// # Ok::<(), core::convert::Infallible>(())
/// ```
pub trait ReadAt {
    /// Why a call failed. The first failure is handed back in place of an answer.
    type Error;

    /// The file's length in bytes. It is asked only if the answer needs it, so a pipe may wait until then to drain.
    ///
    /// # Errors
    ///
    /// If it cannot be learned.
    fn size(&mut self) -> Result<u64, Self::Error>;

    /// Copies bytes from `offset` on to the start of `buffer`, and gives their number. It may give fewer than fit, but
    /// none only at or past the end. A damaged file can name an offset far past its end.
    ///
    /// # Errors
    ///
    /// If reading fails.
    fn read_at(&mut self, offset: u64, buffer: &mut [u8]) -> Result<usize, Self::Error>;

    /// The whole file, if it is in memory. It is then read in place, and the other methods are not called.
    fn as_slice(&self) -> Option<&[u8]> {
        None
    }

    /// For the program, which shares one budget among many files: is told of work that was done on the file, in about
    /// nanoseconds, and stops it by failing.
    #[doc(hidden)]
    fn charge(&mut self, _work: u64) -> Result<(), Self::Error> {
        Ok(())
    }
}

impl ReadAt for &[u8] {
    type Error = Infallible;

    #[inline]
    fn size(&mut self) -> Result<u64, Infallible> {
        Ok(self.len() as u64)
    }

    #[inline]
    fn read_at(&mut self, offset: u64, buffer: &mut [u8]) -> Result<usize, Infallible> {
        let bytes = clip(rest_from(self, usize::try_from(offset).unwrap_or(usize::MAX)), buffer.len());
        buffer[..bytes.len()].copy_from_slice(bytes);
        Ok(bytes.len())
    }

    #[inline]
    fn as_slice(&self) -> Option<&[u8]> {
        Some(self)
    }
}

impl<F: ReadAt + ?Sized> ReadAt for &mut F {
    type Error = F::Error;

    fn size(&mut self) -> Result<u64, F::Error> {
        (**self).size()
    }

    fn read_at(&mut self, offset: u64, buffer: &mut [u8]) -> Result<usize, F::Error> {
        (**self).read_at(offset, buffer)
    }

    fn as_slice(&self) -> Option<&[u8]> {
        (**self).as_slice()
    }

    fn charge(&mut self, work: u64) -> Result<(), F::Error> {
        (**self).charge(work)
    }
}

/// This moves the file's position.
#[cfg(feature = "std")]
impl ReadAt for std::fs::File {
    type Error = std::io::Error;

    #[inline]
    fn size(&mut self) -> std::io::Result<u64> {
        Seekable::new(self).size()
    }

    #[inline]
    fn read_at(&mut self, offset: u64, buffer: &mut [u8]) -> std::io::Result<usize> {
        Seekable::new(self).read_at(offset, buffer)
    }
}

/// Reads until the buffer is full or the file ends, and gives the length.
#[cfg(any(feature = "identify", feature = "std"))]
pub(crate) fn fill<F: ReadAt>(file: &mut F, offset: u64, buffer: &mut [u8]) -> Result<usize, F::Error> {
    let mut len = 0;
    while let Some(rest @ [_, ..]) = buffer.get_mut(len..) {
        match file.read_at(offset.saturating_add(len as u64), rest)? {
            0 => break,
            more => len += more.min(rest.len()),
        }
    }
    Ok(len)
}

#[cfg(feature = "std")]
pub(crate) use seekable::Seekable;

#[cfg(feature = "std")]
mod seekable {
    use std::io::{self, ErrorKind, Read, Seek, SeekFrom};

    /// `Read + Seek` as a [`ReadAt`](super::ReadAt).
    pub struct Seekable<R> {
        reader: R,
        /// Where the reader stands, if that is known. Reading on from there takes no seek.
        position: Option<u64>,
    }

    impl<R> Seekable<R> {
        pub fn new(reader: R) -> Self {
            Self { reader, position: None }
        }
    }

    #[cfg(feature = "identify")]
    impl<R: Seek> Seekable<R> {
        /// Lends the reader to `read`, and then puts it back where it stood.
        pub fn borrow<T>(mut reader: R, read: impl FnOnce(&mut Self) -> io::Result<T>) -> io::Result<T> {
            let stood_at = reader.stream_position()?;
            let mut file = Self::new(reader);
            let result = read(&mut file)?;
            file.reader.seek(SeekFrom::Start(stood_at))?;
            Ok(result)
        }
    }

    impl<R: Read + Seek> super::ReadAt for Seekable<R> {
        type Error = io::Error;

        fn size(&mut self) -> io::Result<u64> {
            self.position = None;
            self.reader.seek(SeekFrom::End(0))
        }

        fn read_at(&mut self, offset: u64, buffer: &mut [u8]) -> io::Result<usize> {
            if self.position.take() != Some(offset)
                && let Err(error) = self.reader.seek(SeekFrom::Start(offset))
            {
                // A file may name any offset, and a system refuses those that no file of its own can reach.
                return if self.size().is_ok_and(|size| size <= offset) { Ok(0) } else { Err(error) };
            }
            loop {
                match self.reader.read(buffer) {
                    Err(error) if error.kind() == ErrorKind::Interrupted => {}
                    result => return result.inspect(|&len| self.position = offset.checked_add(len as u64)),
                }
            }
        }
    }
}
