//! The fast path of unzipping, which is most of the work on a WARC: spare cores unzip the members ahead.
//!
//! They can only guess where members start. So what they give is used only for a member that is whole and
//! sound, and that starts exactly where the plain reader has come to.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread::{self, JoinHandle};

use flate2::{Decompress, FlushDecompress, Status};
use memchr::memmem;

use super::MAGIC;
use crate::responses::CORES;
use crate::responses::input::Input;

/// How much of the file a thread takes, and how much it may make of that.
const SEGMENT: usize = 1 << 19;
const UNZIPPED_LIMIT: usize = 4 << 20;
const MOST_SEGMENTS: usize = 4;
const MOST_WRONG_GUESSES: usize = 8;

/// The gzipped files that are being read, each of which takes a core.
static OPEN_FILES: AtomicUsize = AtomicUsize::new(0);

pub struct Ahead {
    cores: usize,
    /// Each with the offset at which it starts.
    started: VecDeque<(u64, JoinHandle<Segment>)>,
    /// Where the next one is to start. A short file needs no threads.
    next: u64,
    current: Segment,
    /// Fresh memory costs as much as unzipping into it.
    spare: Vec<Vec<u8>>,
    /// What is still to be given of the member that was taken.
    unread: Range<usize>,
}

#[derive(Default)]
struct Segment {
    unzipped: Vec<u8>,
    /// Where each lies in the file, and in `unzipped`.
    members: VecDeque<(Range<u64>, Range<usize>)>,
}

impl Ahead {
    pub fn new() -> Self {
        OPEN_FILES.fetch_add(1, Ordering::Relaxed);
        let (started, current, spare, unread) = Default::default();
        Self { cores: *CORES.get().unwrap_or(&1), started, next: SEGMENT as u64, current, spare, unread }
    }

    /// Moves past the member at which the file stands, if it is already unzipped.
    pub fn take(&mut self, file: &mut Input<'_>) -> bool {
        let offset = file.offset();
        while self.started.front().is_some_and(|(start, _)| *start <= offset) {
            let segment = self.started.pop_front().and_then(|(_, thread)| thread.join().ok()).unwrap_or_default();
            self.spare.push(std::mem::replace(&mut self.current, segment).unzipped);
        }
        if offset >= SEGMENT as u64 {
            self.start_more(file);
        }
        let members = &mut self.current.members;
        members.drain(..members.partition_point(|(zipped, _)| zipped.start < offset));
        let Some((zipped, unzipped)) = members.front().filter(|(zipped, _)| zipped.start == offset) else {
            return false;
        };
        file.skip(zipped.end - zipped.start);
        self.unread = unzipped.clone();
        true
    }

    /// Gives more of the member that was taken, or 0 at its end.
    pub fn read(&mut self, buffer: &mut [u8]) -> usize {
        let len = buffer.len().min(self.unread.len());
        if len > 0 {
            buffer[..len].copy_from_slice(&self.current.unzipped[self.unread.start..][..len]);
            self.unread.start += len;
        }
        len
    }

    fn start_more(&mut self, file: &mut Input<'_>) {
        let share = self.cores / OPEN_FILES.load(Ordering::Relaxed);
        while share > 1 && self.started.len() < (share + 1).min(MOST_SEGMENTS) {
            let start = self.next.max(file.offset());
            let skipped = (start - file.offset()) as usize;
            let Some(zipped @ [_, ..]) = file.peek(skipped + SEGMENT).get(skipped..) else { return };
            let (zipped, room) = (zipped.to_vec(), self.spare.pop().unwrap_or_default());
            self.next = start + zipped.len() as u64;
            let Ok(thread) = thread::Builder::new().spawn(move || unzip(&zipped, start, room)) else { return };
            self.started.push_back((start, thread));
        }
    }
}

impl Drop for Ahead {
    fn drop(&mut self) {
        OPEN_FILES.fetch_sub(1, Ordering::Relaxed);
    }
}

/// `zipped` lies at `offset` in the file.
fn unzip(zipped: &[u8], offset: u64, room: Vec<u8>) -> Segment {
    let mut unzipped = if room.is_empty() { vec![0; UNZIPPED_LIMIT] } else { room };
    let (mut members, mut read, mut written, mut wrong_guesses) = (VecDeque::new(), 0, 0, 0);
    while let Some(gap) = memmem::find(&zipped[read..], MAGIC).filter(|_| wrong_guesses < MOST_WRONG_GUESSES) {
        let (start, mut member) = (read + gap, Decompress::new_gzip(15));
        match member.decompress(&zipped[start..], &mut unzipped[written..], FlushDecompress::Finish) {
            Ok(Status::StreamEnd) => {
                let end = written + member.total_out() as usize;
                read = start + member.total_in() as usize;
                members.push_back((offset + start as u64..offset + read as u64, written..end));
                written = end;
            }
            // The segment or the room has ended.
            Ok(_) => break,
            Err(_) => (read, wrong_guesses) = (start + 1, wrong_guesses + 1),
        }
    }
    Segment { unzipped, members }
}
