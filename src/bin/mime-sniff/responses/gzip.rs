//! A gzipped file. Unlike `MultiGzDecoder`, this knows where each member starts, and outlives a damaged one.

use std::collections::VecDeque;
use std::io::{self, BufRead, Read};

use flate2::{Decompress, FlushDecompress, Status};

use super::input::{ByteStream, Input, Place};

pub const MAGIC: &[u8] = b"\x1F\x8B\x08";

/// More members than a reader looks ahead over, unless they are tiny.
const STARTS_KEPT: usize = 1 << 14;

pub struct Members<'a> {
    file: Input<'a>,
    /// After damage, reading goes on at the next member whose data starts so.
    record_start: &'static [u8],
    /// The open member, and its offset in the file.
    member: Option<(Decompress, u64)>,
    unzipped: u64,
    /// The unzipped offset and the file's offset of each recent member.
    starts: VecDeque<(u64, u64)>,
    /// A failure is held back until the bytes before it are read.
    failure: Option<io::Error>,
    /// Since a failure, no member has started a record.
    is_lost: bool,
}

impl<'a> Members<'a> {
    pub fn new(file: Input<'a>, record_start: &'static [u8]) -> Self {
        Self { file, record_start, member: None, unzipped: 0, starts: VecDeque::new(), failure: None, is_lost: false }
    }

    /// Goes to the next member, and gives its offset. `None` at the end of the file.
    fn next_member(&mut self) -> Option<u64> {
        if self.is_lost {
            self.file.find(MAGIC, |_| true);
        }
        // Tapes and editors pad a file.
        self.file.skip_while(|byte| *byte == 0 || byte.is_ascii_whitespace())?;
        if self.starts.len() == STARTS_KEPT {
            self.starts.pop_front();
        }
        self.starts.push_back((self.unzipped, self.file.offset()));
        Some(self.file.offset())
    }

    /// Fills the buffer or ends the member, so that its checksum is known along with its last bytes.
    /// Gives the length, and whether the member has ended.
    fn inflate(&mut self, member: &mut Decompress, buffer: &mut [u8]) -> (usize, Result<bool, &'static str>) {
        let mut len = 0;
        while len < buffer.len() {
            let (taken, given) = (member.total_in(), member.total_out());
            let status = member.decompress(self.file.at_least(1), &mut buffer[len..], FlushDecompress::None);
            let (taken, given) = (member.total_in() - taken, member.total_out() - given);
            self.file.consume(taken as usize);
            len += given as usize;
            match status {
                Ok(Status::StreamEnd) => return (len, Ok(true)),
                Ok(_) if taken + given == 0 => return (len, Err("is cut short")),
                Ok(_) => {}
                Err(_) => return (len, Err("is corrupt")),
            }
        }
        (len, Ok(false))
    }
}

impl ByteStream for Members<'_> {
    fn earning(&self) -> u64 {
        0
    }

    /// The offset in the file if a member starts here, as an index of a WARC has it.
    fn place(&self, unzipped: u64) -> Place {
        let before = self.starts.partition_point(|&(start, _)| start <= unzipped);
        match before.checked_sub(1).map(|last| self.starts[last]) {
            Some((start, offset)) if start == unzipped => Place { offset, is_unzipped: false },
            _ => Place { offset: unzipped, is_unzipped: true },
        }
    }

    fn is_damaged(&self) -> bool {
        self.failure.is_some()
    }

    fn can_recover(&self) -> bool {
        true
    }
}

impl Read for Members<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            if let Some(failure) = self.failure.take() {
                self.is_lost = true;
                return Err(failure);
            }
            let Some((mut member, offset)) = self.member.take() else {
                let Some(offset) = self.next_member() else { return self.file.take_failure().map_or(Ok(0), Err) };
                self.member = Some((Decompress::new_gzip(15), offset));
                continue;
            };
            let (len, has_ended) = self.inflate(&mut member, buffer);
            self.is_lost &= !buffer[..len].starts_with(self.record_start);
            if self.is_lost || has_ended.is_err() {
                // A member that is cut short runs on into the next ones.
                self.file.go_back(offset);
                self.file.skip(1);
            }
            match has_ended {
                _ if self.is_lost => continue,
                Ok(has_ended) => self.member = (!has_ended).then_some((member, offset)),
                Err(fault) => {
                    self.failure = Some(io::Error::other(format!("the gzip member at offset {offset} {fault}")))
                }
            }
            if len > 0 {
                self.unzipped += len as u64;
                return Ok(len);
            }
        }
    }
}
