//! Few large reads in place of many small ones.

use alloc::collections::VecDeque;
use alloc::vec::Vec;
use std::io::{self, ErrorKind, Read, Seek, SeekFrom};

/// A file's start often settles the answer.
const FIRST_RANGE: u64 = 32 << 10;
/// Enough for the end of a ZIP archive, whose comment may take 64 KiB.
const SHORTEST_RANGE: u64 = 128 << 10;
const LONGEST_RANGE: u64 = 8 << 20;
const GROWTH: u64 = 4;
const MOST_KEPT: usize = 32 << 20;

/// Wraps a source whose every read is costly, such as an object in S3, for `identify_reader` and its like.
///
/// It reads whole ranges, and keeps up to 32 MiB of them. A range is four times as long as what was used since the last
/// one, so a long directory takes few reads, and a jump wastes little. A usual file takes at most four.
///
/// ```
/// use std::io::{Cursor, Read};
///
/// let mut text = String::new();
/// mime_sniff::adapter::ReadAhead::new(Cursor::new("Hello"))?.read_to_string(&mut text)?;
/// assert_eq!(text, "Hello");
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Debug)]
pub struct ReadAhead<R> {
    source: R,
    /// Each with its offset, the newest first.
    ranges: VecDeque<(u64, Vec<u8>)>,
    position: u64,
    len: u64,
    /// How many bytes were given out since the last range was read.
    used: u64,
}

impl<R: Read + Seek> ReadAhead<R> {
    /// It starts at position 0, and leaves the source wherever it last read.
    ///
    /// # Errors
    ///
    /// If the source cannot seek to its end, which tells its length.
    pub fn new(mut source: R) -> io::Result<Self> {
        Ok(Self { len: source.seek(SeekFrom::End(0))?, source, ranges: VecDeque::new(), position: 0, used: 0 })
    }

    /// Gives the source back.
    pub fn into_inner(self) -> R {
        self.source
    }

    /// From the position to the end of a range that has it.
    fn kept(&self) -> Option<&[u8]> {
        self.ranges.iter().find_map(|(start, bytes)| {
            bytes.get(usize::try_from(self.position.checked_sub(*start)?).ok()?..).filter(|rest| !rest.is_empty())
        })
    }

    /// A walk from header to header, as through a ZIP archive with no directory, uses little of what it passes. If it has
    /// just stepped out of the newest range, all of that counts.
    fn walked(&self) -> u64 {
        let (start, len) = self.ranges.front().map_or((0, 0), |(start, bytes)| (*start, bytes.len() as u64));
        if self.position.checked_sub(start + len).is_some_and(|gap| gap < SHORTEST_RANGE) { len } else { 0 }
    }

    fn fetch(&mut self) -> io::Result<()> {
        let grown = self.used.max(self.walked()).saturating_mul(GROWTH).clamp(SHORTEST_RANGE, LONGEST_RANGE);
        let wanted = if self.position == 0 { FIRST_RANGE } else { grown };
        // What is read near the end usually leads to something just before it.
        let start = self.position.min(self.len.saturating_sub(SHORTEST_RANGE));
        let mut bytes = alloc::vec![0; wanted.min(self.len - start) as usize];
        self.source.seek(SeekFrom::Start(start))?;
        self.source.read_exact(&mut bytes)?;
        self.ranges.push_front((start, bytes));
        while self.ranges.iter().map(|(_, bytes)| bytes.len().max(SHORTEST_RANGE as usize)).sum::<usize>() > MOST_KEPT {
            self.ranges.pop_back();
        }
        self.used = 0;
        Ok(())
    }
}

impl<R: Read + Seek> Read for ReadAhead<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.kept().is_none() && self.position < self.len {
            self.fetch()?;
        }
        let len = self.kept().unwrap_or_default().read(buffer)?;
        self.position += len as u64;
        self.used += len as u64;
        Ok(len)
    }
}

impl<R: Read + Seek> Seek for ReadAhead<R> {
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
