//! Sniffing a [`std::io::Read`].

use std::io::{self, Read};
use std::vec::Vec;

use super::failure::Latched;
use super::prefix::Prefix;
use crate::sniff::{Computed, Metadata, RESOURCE_HEADER_LEN, Sniffer};

/// Sniffs a reader, then reads as that reader would have from its start, up to its first end
/// of input.
///
/// ```
/// use std::io::Read;
/// use mime_sniff::{Essence, Metadata, Sniffer, adapter::Reader};
///
/// let mut reader = Reader::new(Sniffer::STANDARD, Metadata::new(), &b"%PDF-1.7"[..]);
/// assert_eq!(reader.computed()?.detected(), Some(Essence::APPLICATION_PDF));
///
/// let mut body = String::new();
/// reader.read_to_string(&mut body)?;
/// assert_eq!(body, "%PDF-1.7");
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Debug)]
pub struct Reader<'a, R> {
    inner: Latched<R>,
    prefix: Prefix<'a>,
}

impl<'a, R: Read> Reader<'a, R> {
    /// Wraps `inner`, which must be free of any `Content-Encoding`. Nothing is read yet.
    pub fn new(sniffer: Sniffer, metadata: Metadata<'a>, inner: R) -> Self {
        Self { inner: Latched::new(inner), prefix: Prefix::new(sniffer, metadata) }
    }

    /// Reads until the answer is final, and gives it.
    ///
    /// # Errors
    ///
    /// Any error of the inner reader but `Interrupted`. No byte is lost: after a time-out, call
    /// this again or take [`so_far`](Self::so_far). Reading [fails again](super#errors) at that place.
    pub fn computed(&mut self) -> io::Result<Computed<'a>> {
        while !self.prefix.is_final() {
            self.fill()?;
        }
        Ok(self.so_far())
    }

    /// The answer for the bytes read so far, for a caller who stops waiting.
    pub fn so_far(&self) -> Computed<'a> {
        self.prefix.so_far()
    }

    /// [Reads the resource header](https://mimesniff.spec.whatwg.org/#reading-the-resource-header):
    /// the profile's whole window, or all of a shorter resource.
    ///
    /// # Errors
    ///
    /// As for [`computed`](Self::computed).
    pub fn resource_header(&mut self) -> io::Result<&[u8]> {
        while !self.prefix.is_full() {
            self.fill()?;
        }
        Ok(self.prefix.bytes())
    }

    /// The inner reader.
    pub fn get_ref(&self) -> &R {
        &self.inner.reader
    }

    /// The inner reader. What you read from it directly is neither sniffed nor replayed.
    pub fn get_mut(&mut self) -> &mut R {
        &mut self.inner.reader
    }

    /// The bytes that were read ahead and not yet given out, and the inner reader, whose bytes
    /// follow them.
    pub fn into_parts(self) -> (Vec<u8>, R) {
        (self.prefix.held().to_vec(), self.inner.reader)
    }

    /// The bytes not yet read, as a reader that no longer borrows the metadata.
    ///
    /// ```
    /// use mime_sniff::{Metadata, Sniffer, adapter::Reader};
    ///
    /// let header = b"image/png".to_vec();
    /// let mut reader = Reader::new(Sniffer::STANDARD, Metadata::from_content_type(&header), &b"GIF89a"[..]);
    /// reader.computed()?;
    /// let body = reader.into_replay();
    /// drop(header);
    /// assert_eq!(std::io::read_to_string(body)?, "GIF89a");
    /// # Ok::<(), std::io::Error>(())
    /// ```
    pub fn into_replay(self) -> impl Read + use<R> {
        let (held, limit) = self.prefix.into_rest();
        held.chain(self.inner.take(limit))
    }

    fn fill(&mut self) -> io::Result<()> {
        let mut scratch = [0; RESOURCE_HEADER_LEN];
        let read = self.inner.read(self.prefix.space(&mut scratch));
        self.prefix.hold(read, &scratch)
    }
}

impl<R: Read> Read for Latched<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if buffer.is_empty() {
            return Ok(0);
        }
        self.latch.check()?;
        self.latch.note(self.reader.read(buffer))
    }
}

impl<R: Read> Read for Reader<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if let Some(mut held) = self.prefix.replay(buffer.len()) {
            return held.read(buffer);
        }
        let len = self.inner.read(buffer)?;
        self.prefix.pass(&buffer[..len]);
        Ok(len)
    }
}
