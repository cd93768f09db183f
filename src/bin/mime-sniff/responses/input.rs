//! A file as the readers of the formats need it: they look ahead, and go back a little after damage.

use std::io::{self, BufRead, ErrorKind, Read};

use memchr::memmem;

use super::budget::{self, Budget};

/// How much is asked of the source at a time.
const STEP: usize = 1 << 17;
/// How far back [`Input::go_back`] can always reach.
const HISTORY: usize = 1 << 20;

/// A file's bytes, as stored or unzipped. The provided methods are right for a plain file.
pub trait ByteStream: Read {
    /// The units that each byte adds to the budget.
    fn earning(&self) -> u64 {
        budget::EARNED_BY_FILE_BYTE
    }

    fn place(&self, offset: u64) -> Place {
        Place { offset, is_unzipped: false }
    }

    /// Whether the next read will fail, because the last bytes did not pass a check.
    fn is_damaged(&self) -> bool {
        false
    }

    /// Whether the stream can be read again after a failure.
    fn can_recover(&self) -> bool {
        false
    }
}

impl ByteStream for &mut dyn Read {}

/// Reading never fails: the input seems to end there, until [`take_failure`](Self::take_failure) is called.
pub struct Input<'a> {
    source: Box<dyn ByteStream + 'a>,
    buffer: Vec<u8>,
    /// The offset of the buffer's first byte.
    base: u64,
    /// The part of the buffer that is still to be read.
    start: usize,
    end: usize,
    has_ended: bool,
    failure: Option<io::Error>,
    read_again: u64,
    pub budget: &'a Budget,
    /// The bytes before this offset have added to the budget.
    has_earned_to: u64,
}

/// Where a record or a response starts.
#[derive(Clone, Copy)]
pub struct Place {
    pub offset: u64,
    /// The offset counts unzipped bytes, since no gzip member starts here.
    pub is_unzipped: bool,
}

impl std::fmt::Display for Place {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "offset {}{}", self.offset, if self.is_unzipped { " of the unzipped data" } else { "" })
    }
}

impl<'a> Input<'a> {
    pub fn new(source: impl ByteStream + 'a, budget: &'a Budget) -> Self {
        Self {
            source: Box::new(source),
            buffer: Vec::new(),
            base: 0,
            start: 0,
            end: 0,
            has_ended: false,
            failure: None,
            read_again: 0,
            budget,
            has_earned_to: 0,
        }
    }

    /// The buffered bytes, which are `len` bytes or more unless the input ends sooner.
    pub fn at_least(&mut self, len: usize) -> &[u8] {
        while self.end - self.start < len && !self.has_ended {
            self.read_more();
        }
        &self.buffer[self.start..self.end]
    }

    /// The next `len` bytes, or as many as there are.
    pub fn peek(&mut self, len: usize) -> &[u8] {
        let bytes = self.at_least(len);
        &bytes[..len.min(bytes.len())]
    }

    pub fn starts_with(&mut self, prefix: &[u8]) -> bool {
        self.peek(prefix.len()) == prefix
    }

    fn read_more(&mut self) {
        if self.start > 5 * HISTORY {
            let dropped = self.start - HISTORY;
            self.buffer.copy_within(dropped..self.end, 0);
            (self.base, self.start, self.end) = (self.base + dropped as u64, HISTORY, self.end - dropped);
        }
        self.buffer.resize(self.buffer.len().max(self.end + STEP), 0);
        let room = &mut self.buffer[self.end..][..STEP];
        match self.source.read(room) {
            Ok(len) => (self.end, self.has_ended) = (self.end + len, len == 0),
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) => (self.failure, self.has_ended) = (Some(error), true),
        }
    }

    /// Gives how many bytes there were to skip.
    pub fn skip(&mut self, len: u64) -> u64 {
        let mut left = len;
        while left > 0 && !self.peek(1).is_empty() {
            let step = left.min((self.end - self.start) as u64);
            self.consume(step as usize);
            left -= step;
        }
        len - left
    }

    /// Gives the first byte that is not skipped.
    pub fn skip_while(&mut self, is_skipped: impl Fn(&u8) -> bool) -> Option<u8> {
        loop {
            let bytes = self.at_least(1);
            match bytes.iter().position(|byte| !is_skipped(byte)) {
                Some(at) => {
                    self.start += at;
                    return Some(self.buffer[self.start]);
                }
                None if bytes.is_empty() => return None,
                None => self.start = self.end,
            }
        }
    }

    /// Moves to the next `needle` at which `is_wanted` holds, or else to the end.
    pub fn find(&mut self, needle: &[u8], is_wanted: impl Fn(&mut Self) -> bool) -> bool {
        while self.at_least(needle.len()).len() >= needle.len() {
            match memmem::find(self.at_least(0), needle) {
                Some(at) => self.start += at,
                None => self.start = self.end - needle.len(),
            }
            if self.starts_with(needle) && is_wanted(self) {
                return true;
            }
            self.start += 1;
        }
        self.start = self.end;
        false
    }

    pub fn offset(&self) -> u64 {
        self.base + self.start as u64
    }

    pub fn place(&self) -> Place {
        self.source.place(self.offset())
    }

    /// The place of an offset that was read a short while ago.
    pub fn place_of(&self, offset: u64) -> Place {
        self.source.place(offset)
    }

    /// Goes back towards `offset`, as far as is kept. Damage at every step must not make the work
    /// quadratic, so in all it goes back little more than it has gone forward.
    pub fn go_back(&mut self, offset: u64) {
        let allowed = (self.offset() + 16 * HISTORY as u64).saturating_sub(self.read_again);
        let len = self.offset().saturating_sub(offset).min(self.start as u64).min(allowed);
        self.start -= len as usize;
        self.read_again += len;
    }

    /// Whether the last byte that was read is the last of a gzip member that failed its check. It never waits.
    pub fn ends_damaged_member(&self) -> bool {
        self.start == self.end && self.source.is_damaged()
    }

    /// Why the input seemed to end, once all before that is read. A gzipped input then goes on, at its
    /// next member that starts a WARC record.
    pub fn take_failure(&mut self) -> Option<io::Error> {
        let failure = self.failure.take_if(|_| self.start == self.end)?;
        self.has_ended = !self.source.can_recover();
        Some(failure)
    }

    /// Whether a failure lies ahead, within what was looked at.
    pub fn has_failure(&self) -> bool {
        self.failure.is_some()
    }
}

impl Read for Input<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.at_least(1).read(buffer).inspect(|&len| self.consume(len))
    }
}

impl BufRead for Input<'_> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        Ok(self.at_least(1))
    }

    fn consume(&mut self, len: usize) {
        self.start += len;
        self.budget.earn(self.offset().saturating_sub(self.has_earned_to) * self.source.earning());
        self.has_earned_to = self.has_earned_to.max(self.offset());
    }
}
