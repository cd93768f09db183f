//! Zstandard. The library's reader stops after one frame, checks no checksum, and gives nothing of a cut frame.

use std::io::{self, BufRead, BufReader, Read};

use ruzstd::decoding::errors::{FrameDecoderError, ReadFrameHeaderError};
use ruzstd::decoding::{BlockDecodingStrategy, FrameDecoder};

use crate::responses::budget::Budget;

/// The decoder holds this much before it gives its first byte.
const WINDOW_LIMIT: u64 = 16 << 20;
/// The decoder does not show how much it holds, so it is asked for so much at a time. A block may add 128 KiB to that.
const STEP: usize = 32 << 10;
const LONGEST_STEP: u64 = STEP as u64 + (128 << 10);
/// The units of the budget that it costs to decode a byte into the window.
const HELD_BYTE: u64 = 4;
/// An empty last block and a checksum.
const END_OF_FRAME: &[u8] = &[1, 0, 0, 0, 0, 0, 0];

pub struct Zstd<'a, R> {
    coded: BufReader<R>,
    frame: FrameDecoder,
    budget: &'a Budget,
    /// A failure is held back until the bytes before it are read.
    failure: Option<io::Error>,
}

impl<'a, R: Read> Zstd<'a, R> {
    pub fn new(coded: R, budget: &'a Budget) -> Self {
        let mut frame = FrameDecoder::new();
        frame.set_max_window_size(WINDOW_LIMIT);
        Self { coded: BufReader::new(coded), frame, budget, failure: None }
    }

    /// Gives `false` at the end of the data.
    fn next_frame(&mut self) -> io::Result<bool> {
        if self.frame.get_checksum_from_data().is_some_and(|sum| Some(sum) != self.frame.get_calculated_checksum()) {
            return Err(io::Error::other("wrong checksum"));
        }
        while !self.coded.fill_buf()?.is_empty() {
            match self.frame.reset(&mut self.coded) {
                Err(FrameDecoderError::ReadFrameHeaderError(ReadFrameHeaderError::SkipFrame { length, .. })) => {
                    io::copy(&mut self.coded.by_ref().take(length.into()), &mut io::sink())?;
                }
                result => return result.map(|()| true).map_err(io::Error::other),
            }
        }
        Ok(false)
    }

    fn step(&mut self) -> io::Result<()> {
        // A frame may declare its size. If it lies, one step is paid from later earnings.
        let declared = Some(self.frame.content_size()).filter(|&size| size > 0);
        self.budget.require(declared.unwrap_or(LONGEST_STEP).min(LONGEST_STEP) * HELD_BYTE)?;
        let has_ended = self.frame.decode_blocks(&mut self.coded, BlockDecodingStrategy::UptoBytes(STEP));
        let most = if matches!(has_ended, Ok(true)) { self.frame.can_collect() as u64 } else { LONGEST_STEP };
        self.budget.spend(most.min(LONGEST_STEP) * HELD_BYTE);
        has_ended.map(drop).map_err(io::Error::other)
    }
}

impl<R: Read> Read for Zstd<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.frame.can_collect() == 0 {
            if let Some(failure) = self.failure.take() {
                return Err(failure);
            }
            if self.frame.is_finished() {
                if !self.next_frame()? {
                    return Ok(0);
                }
            } else if let Err(failure) = self.step() {
                self.failure = Some(failure);
                // Only a frame that has ended gives up its window.
                let _ = self.frame.decode_blocks(END_OF_FRAME, BlockDecodingStrategy::All);
            }
        }
        self.frame.read(buffer)
    }
}
