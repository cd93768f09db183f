//! What the blocking and the asynchronous reader share: the start of the resource, and how much of
//! it the caller has read.

use std::io::{self, Cursor, ErrorKind};
use std::vec::Vec;

use crate::sniff::{Computed, Metadata, RESOURCE_HEADER_LEN, Sniffer, Stream};

/// Room for one read ahead.
pub(super) type Scratch = [u8; RESOURCE_HEADER_LEN];

#[derive(Debug)]
pub(super) struct Prefix<'a> {
    stream: Stream<'a>,
    /// How many of the stream's bytes the caller has read.
    replayed: usize,
    /// The first end of input is final, or a file that grows would differ from what was sniffed.
    ended: bool,
}

impl<'a> Prefix<'a> {
    pub fn new(sniffer: Sniffer, metadata: Metadata<'a>) -> Self {
        Self { stream: sniffer.stream(metadata), replayed: 0, ended: false }
    }

    pub fn is_final(&self) -> bool {
        self.ended || self.stream.decided().is_some()
    }

    pub fn is_full(&self) -> bool {
        self.ended || self.stream.room() == 0
    }

    pub fn so_far(&self) -> Computed<'a> {
        self.stream.finish()
    }

    pub fn bytes(&self) -> &[u8] {
        self.stream.buffered()
    }

    /// The bytes that the caller has not read yet.
    pub fn held(&self) -> &[u8] {
        &self.bytes()[self.replayed..]
    }

    /// As much of `scratch` as the window has room for.
    pub fn space<'s>(&self, scratch: &'s mut Scratch) -> &'s mut [u8] {
        &mut scratch[..self.stream.room().min(RESOURCE_HEADER_LEN)]
    }

    /// Keeps the outcome of a read ahead into `scratch`.
    pub fn hold(&mut self, read: io::Result<usize>, scratch: &Scratch) -> io::Result<()> {
        match read {
            Ok(len) => self.record(&scratch[..len]),
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
        Ok(())
    }

    /// The answer to a read of up to `most` bytes, or `None` if the inner reader must give it.
    pub fn replay(&mut self, most: usize) -> Option<&[u8]> {
        let held = &self.stream.buffered()[self.replayed..];
        if held.is_empty() && !self.ended && most > 0 {
            return None;
        }
        let len = held.len().min(most);
        self.replayed += len;
        Some(&held[..len])
    }

    /// Notes a read that went straight to the caller, so that reading before asking gives the same
    /// answer.
    pub fn pass(&mut self, read: &[u8]) {
        self.record(read);
        self.replayed = self.stream.buffered().len();
    }

    /// The bytes not yet replayed, and how many more the inner reader may give.
    pub fn into_rest(self) -> (Cursor<Vec<u8>>, u64) {
        (Cursor::new(self.held().to_vec()), if self.ended { 0 } else { u64::MAX })
    }

    fn record(&mut self, read: &[u8]) {
        self.ended = read.is_empty();
        self.stream.push_all(read);
    }
}
