//! Bytes that stand somewhere inside a file: an entry of an archive, or a stream of a compound file.

use crate::identify::cause::Cause::{self, Broken};
use crate::identify::cause::Ending;
use crate::identify::file::{BLOCK, File, cost};

pub trait Content {
    /// Fills `buffer` from this offset, and gives the length. That is less than the buffer's only at the end.
    fn copy(&mut self, file: &mut File<'_>, at: u64, buffer: &mut [u8]) -> Result<usize, Cause>;

    /// For deflated content, this takes inflating all of it.
    fn len(&mut self, file: &mut File<'_>) -> Result<u64, Cause>;
}

impl dyn Content + '_ {
    pub fn array<const N: usize>(&mut self, file: &mut File<'_>, at: u64) -> Result<[u8; N], Cause> {
        let mut bytes = [0; N];
        if self.copy(file, at, &mut bytes)? == N { Ok(bytes) } else { Err(Broken) }
    }

    /// Gives `take` the content in pieces. It is an error if the content goes on behind `limit`.
    pub fn for_each(&mut self, file: &mut File<'_>, limit: u64, take: &mut dyn FnMut(&[u8])) -> Ending {
        let mut buffer = [0; BLOCK / 4];
        for at in (0..limit).step_by(buffer.len()) {
            let len = self.copy(file, at, &mut buffer)?;
            file.spend(cost::BYTE * len);
            take(&buffer[..len]);
            if len < buffer.len() {
                return Ok(());
            }
        }
        Err(Cause::Unsupported)
    }
}

/// A run of the file's own bytes.
#[derive(Clone, Copy)]
pub struct FileRange {
    start: u64,
    /// `None` if it goes on to the end of the file.
    len: Option<u64>,
}

impl FileRange {
    pub fn new(start: u64, len: u64) -> Self {
        Self { start, len: Some(len) }
    }

    pub fn to_the_end(start: u64) -> Self {
        Self { start, len: None }
    }
}

impl Content for FileRange {
    fn copy(&mut self, file: &mut File<'_>, at: u64, buffer: &mut [u8]) -> Result<usize, Cause> {
        let buffer = within(buffer, at, self.len.unwrap_or(u64::MAX));
        let len = file.copy(self.start.saturating_add(at), buffer).len();
        file.check_budget()?;
        if len == buffer.len() || self.len.is_none() { Ok(len) } else { Err(Broken) }
    }

    fn len(&mut self, file: &mut File<'_>) -> Result<u64, Cause> {
        Ok(self.len.unwrap_or_else(|| file.len().saturating_sub(self.start)))
    }
}

/// As much of `buffer` as content of this length can fill from `at` on.
pub fn within(buffer: &mut [u8], at: u64, len: u64) -> &mut [u8] {
    let room = len.saturating_sub(at).min(buffer.len() as u64);
    &mut buffer[..room as usize]
}
