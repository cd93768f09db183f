//! How much work the responses of one file may cost. Codings multiply, so a limit for each body is not enough.
//!
//! The file earns units as it is read. Decoding, identifying and judging spend them. A unit is at most about a
//! nanosecond, but work is counted and never timed, so that a busy machine gives the same answers.

use std::cell::Cell;
use std::io::{self, ErrorKind, Read};

use mime_sniff::{Format, ReadAt, identify_at};

use crate::spool::Spool;

/// The units that even the smallest file has. Brotli may fill 16 MiB for a body's first byte, and is tried before it is used.
const GRANT: u64 = 40 << 20;
/// Enough to undo one layer of gzip, which expands up to 1,032 times. The unzipped bytes of a gzipped file earn nothing.
pub const EARNED_BY_FILE_BYTE: u64 = 1280;
/// The library looks through a body's start in ways that it does not count.
const START_BYTE: u64 = 4;

#[derive(Default)]
pub struct Budget {
    earned: Cell<u64>,
    spent: Cell<u64>,
}

impl Budget {
    pub fn earn(&self, units: u64) {
        self.earned.update(|earned| earned.saturating_add(units));
    }

    pub fn left(&self) -> u64 {
        GRANT.saturating_add(self.earned.get()).saturating_sub(self.spent.get())
    }

    /// Pays for work that is already done. What goes beyond the budget is paid from later earnings.
    pub fn spend(&self, units: u64) {
        self.spent.update(|spent| spent.saturating_add(units));
    }

    /// Fails with `QuotaExceeded` unless a step that may cost so much can be paid for.
    pub fn require(&self, units: u64) -> io::Result<()> {
        if units < self.left() { Ok(()) } else { Err(ErrorKind::QuotaExceeded.into()) }
    }

    /// Pays for work beforehand. If this fails, the work must be left undone.
    pub fn pay(&self, units: u64) -> io::Result<()> {
        self.require(units).map(|()| self.spend(units))
    }

    /// The format of a body, or `None` if the budget runs out.
    pub fn identify(&self, start: &[u8], rest: Option<&mut dyn Read>) -> io::Result<Option<Format>> {
        let file = Charged { start, rest: rest.map(Spool::new), budget: self };
        match self.pay(start.len() as u64 * START_BYTE).and_then(|()| identify_at(file)) {
            Err(error) if error.kind() == ErrorKind::QuotaExceeded => Ok(None),
            result => result.map(Some),
        }
    }
}

/// A body for which the library's own count of its work is taken from the budget.
struct Charged<'a, R> {
    start: &'a [u8],
    rest: Option<Spool<R>>,
    budget: &'a Budget,
}

impl<R: Read> ReadAt for Charged<'_, R> {
    type Error = io::Error;

    fn size(&mut self) -> io::Result<u64> {
        Ok(self.start.len() as u64 + self.rest.as_mut().map_or(Ok(0), Spool::size)?)
    }

    fn read_at(&mut self, offset: u64, buffer: &mut [u8]) -> io::Result<usize> {
        match offset.checked_sub(self.start.len() as u64) {
            None => (&self.start[offset as usize..]).read(buffer),
            Some(offset) => self.rest.as_mut().map_or(Ok(0), |rest| rest.read_at(offset, buffer)),
        }
    }

    fn charge(&mut self, work: u64) -> io::Result<()> {
        self.budget.spend(work);
        self.budget.require(0)
    }
}
