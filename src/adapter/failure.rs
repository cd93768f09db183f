//! An error that was handed out, kept so that the body can fail again.

use std::io::{self, ErrorKind};
use std::string::{String, ToString};

/// Errors cannot be cloned, so this is what can be kept of one.
#[derive(Debug)]
pub(super) struct Failure {
    pub kind: ErrorKind,
    pub message: String,
}

impl Failure {
    pub fn of(error: &io::Error) -> Self {
        Self { kind: error.kind(), message: error.to_string() }
    }

    pub fn error(&self) -> io::Error {
        io::Error::new(self.kind, self.message.as_str())
    }
}

/// A reader that, once it has failed, never comes to an end of input.
#[derive(Debug)]
pub(super) struct Latched<R> {
    pub reader: R,
    pub latch: Latch,
}

#[derive(Debug, Default)]
pub(super) struct Latch(Option<Failure>);

impl Latch {
    /// Whether the reader may be asked for more. After a time-out it may, since nothing was lost yet.
    pub fn check(&self) -> io::Result<()> {
        self.0.as_ref().filter(|failure| failure.kind != ErrorKind::TimedOut).map_or(Ok(()), |it| Err(it.error()))
    }

    /// Takes the outcome of a read into a buffer that had room.
    pub fn note(&mut self, read: io::Result<usize>) -> io::Result<usize> {
        match (&read, &self.0) {
            // A connection that timed out for good seems to end.
            (Ok(0), Some(time_out)) => return Err(time_out.error()),
            (Ok(_), _) => self.0 = None,
            (Err(error), _) if matches!(error.kind(), ErrorKind::Interrupted | ErrorKind::WouldBlock) => {}
            (Err(error), _) => self.0 = Some(Failure::of(error)),
        }
        read
    }
}

impl<R> Latched<R> {
    pub fn new(reader: R) -> Self {
        Self { reader, latch: Latch::default() }
    }
}
