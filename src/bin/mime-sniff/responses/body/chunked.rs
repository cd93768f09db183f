//! The chunked transfer coding, and whether a body is still in it.

use std::io::{self, BufRead, ErrorKind, Read};

use super::Recorder;

/// How much of a body [`is_in`] wants.
pub const LOOK_AHEAD: usize = 1 << 16;
const LINE_LIMIT: u64 = 1 << 13;

pub struct Chunked<R> {
    coded: R,
    /// How many bytes are left of the open chunk.
    left: u64,
    /// How many chunks were opened, the empty last one too.
    chunks: u64,
    has_ended: bool,
    /// The last line. Its room is used again, since a body may have millions of chunks.
    line: Vec<u8>,
}

/// Whether a body that starts so is chunked. curl prints it decoded unless told `--raw`, and some
/// crawlers store it so, under the same header.
pub fn is_in(start: &[u8], recorder: Recorder) -> bool {
    // A decoded body may start with a number on a line of its own.
    let has_crlf = start.split(|&byte| byte == b'\n').next().is_some_and(|line| line.ends_with(b"\r"));
    // This test comes before the chunks are walked, since they may be walked again for each response that lies among them.
    if !has_crlf && recorder == Recorder::MayDecode {
        return false;
    }
    let mut chunked = Chunked::new(start);
    let fault = io::copy(&mut chunked, &mut io::sink()).err().map(|error| error.kind());
    let is_long_chunk = fault == Some(ErrorKind::UnexpectedEof) && start.len() >= LOOK_AHEAD;
    match (chunked.chunks, fault) {
        (0, _) => false,
        (_, None) => true,
        (chunks, Some(_)) => has_crlf && (recorder == Recorder::KeepsCodings || chunks > 1 || is_long_chunk),
    }
}

impl<R: BufRead> Chunked<R> {
    pub fn new(coded: R) -> Self {
        Self { coded, left: 0, chunks: 0, has_ended: false, line: Vec::new() }
    }

    fn line(&mut self) -> io::Result<&[u8]> {
        self.line.clear();
        self.coded.by_ref().take(LINE_LIMIT).read_until(b'\n', &mut self.line)?;
        match self.line.last() {
            Some(b'\n') => Ok(&self.line),
            _ if self.line.len() as u64 == LINE_LIMIT => Err(self.malformed()),
            _ => Err(ends_early()),
        }
    }

    fn open_chunk(&mut self) -> io::Result<()> {
        if self.chunks > 0 && !self.line()?.trim_ascii().is_empty() {
            return Err(self.malformed());
        }
        // `httparse` would refuse a bare LF, and take an empty line for the last chunk.
        let line = self.line()?;
        let digits = line.split(|&byte| byte == b';').next().and_then(|size| str::from_utf8(size.trim_ascii()).ok());
        self.left = digits.and_then(|digits| u64::from_str_radix(digits, 16).ok()).ok_or_else(|| self.malformed())?;
        (self.chunks, self.has_ended) = (self.chunks + 1, self.left == 0);
        // Trailers. The body is whole even if they are not.
        while self.has_ended && self.line().is_ok_and(|line| !line.trim_ascii().is_empty()) {}
        Ok(())
    }

    fn malformed(&self) -> io::Error {
        io::Error::new(ErrorKind::InvalidData, format!("the body's chunks are malformed after chunk {}", self.chunks))
    }
}

fn ends_early() -> io::Error {
    io::Error::new(ErrorKind::UnexpectedEof, "the body ends before its last chunk")
}

impl<R: BufRead> Read for Chunked<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.left == 0 && !self.has_ended {
            self.open_chunk()?;
        }
        match self.coded.by_ref().take(self.left).read(buffer)? {
            0 if self.left > 0 && !buffer.is_empty() => Err(ends_early()),
            len => {
                self.left -= len as u64;
                Ok(len)
            }
        }
    }
}
