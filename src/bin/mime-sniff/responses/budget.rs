//! How much work the bodies of one file may cost. Codings multiply, so a limit for each body is not enough.
//!
//! The file earns units as it is read, and decoding spends them. A unit is in the order of a nanosecond,
//! but work is counted and never timed, so that a busy machine gives the same answers.

use std::cell::Cell;
use std::io::{self, ErrorKind};

use mime_sniff::{Essence, Format, Sniffer, identify};

/// What even the smallest file has. Brotli may fill 16 MiB for a body's first byte, and is tried before it is used.
const GRANT: u64 = 40 << 20;
/// Enough to undo one layer of gzip, which expands up to 1,032 times.
pub const EARNED_BY_FILE_BYTE: u64 = 4096;
/// Little, as a gzipped file can make a thousand of these from each of its own. It pays for the start of a body.
pub const EARNED_BY_UNZIPPED_BYTE: u64 = 32;

/// `identify` does not tell how much it inflates, so each byte is taken to expand as far as it can.
const INFLATED_BYTE: u64 = 1024;
/// Its own budget for one file.
const MOST_INFLATING: u64 = 50_000_000;

/// By [RFC 1950](https://www.rfc-editor.org/rfc/rfc1950#section-2.2): deflate, a valid window, and the check bits.
pub fn has_zlib_header(start: &[u8]) -> bool {
    start.first_chunk().is_some_and(|&header| header[0] & 0x8F == 8 && u16::from_be_bytes(header).is_multiple_of(31))
}

#[derive(Default)]
pub struct Budget {
    earned: Cell<u64>,
    spent: Cell<u64>,
    /// By `identify`. This is an estimate, and a high one, so it stops nothing but more of the same.
    spent_inflating: Cell<u64>,
}

impl Budget {
    pub fn earn(&self, units: u64) {
        self.earned.update(|earned| earned.saturating_add(units));
    }

    pub fn left(&self) -> u64 {
        self.total().saturating_sub(self.spent.get())
    }

    /// For work that is done. What goes beyond the budget is paid from later earnings.
    pub fn spend(&self, units: u64) {
        self.spent.update(|spent| spent.saturating_add(units));
    }

    /// Fails with `QuotaExceeded` unless a step that may cost so much can be paid for.
    pub fn require(&self, units: u64) -> io::Result<()> {
        if units < self.left() { Ok(()) } else { Err(ErrorKind::QuotaExceeded.into()) }
    }

    /// `None` if that cannot be paid for.
    pub fn identify(&self, bytes: &[u8]) -> Option<Format> {
        self.identify_with(bytes, || (identify(bytes), bytes.len() as u64))
    }

    /// The same for a body that starts so. `run` also gives how much of it was read.
    pub fn identify_with<T>(&self, start: &[u8], run: impl FnOnce() -> (T, u64)) -> Option<T> {
        let may_inflate =
            has_zlib_header(start) || Sniffer::STANDARD.match_archive(start) == Some(Essence::APPLICATION_ZIP);
        if may_inflate && self.spent_inflating.get() >= self.total() {
            return None;
        }
        let (format, len) = run();
        if may_inflate {
            self.spent_inflating.update(|spent| spent.saturating_add((len * INFLATED_BYTE).min(MOST_INFLATING)));
        }
        Some(format)
    }

    fn total(&self) -> u64 {
        GRANT.saturating_add(self.earned.get())
    }
}
