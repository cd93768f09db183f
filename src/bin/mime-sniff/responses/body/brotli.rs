//! Brotli. From a few bytes, the library's reader may decode a window of 16 MiB before it gives any of it.
//! This one counts that work, and starts on no meta-block that the budget cannot pay for.

use std::io::{self, BufRead, BufReader, ErrorKind, Read};

use brotli_decompressor::{
    BrotliDecoderHasMoreOutput, BrotliDecoderTakeOutput, BrotliDecompressStream, BrotliResult, BrotliState,
    SliceWrapper, StandardAlloc,
};

use crate::responses::budget::Budget;

/// Coded bytes are paid for when they are taken, so few are taken at a time.
const BUFFER: usize = 2048;
/// No call of the decoder goes past the end of its window.
const LARGEST_WINDOW: u64 = 16 << 20;
/// The decoder gets so many bytes at a time, while the budget can pay for that window.
const STEP: usize = 128;
/// At least 49 bits lie between a meta-block's length and its first command. So no step of this
/// length reads the one and runs the other.
const CAREFUL_STEP: usize = 6;
/// In units of the budget. Two bits of a header can ask for 64 entries.
const CONTEXT_MAP_ENTRY: u64 = 8;
/// So many bytes of a new window are zeroed for a unit.
const ZEROED_FOR_A_UNIT: u64 = 8;

pub struct Brotli<'a, R> {
    coded: BufReader<R>,
    state: BrotliState<StandardAlloc, StandardAlloc, StandardAlloc>,
    budget: &'a Budget,
    last_result: BrotliResult,
}

/// What shows the work that the decoder has done.
struct Progress {
    decoded: u64,
    meta_block_left: u64,
    context_map_len: u64,
    ring_len: u64,
}

impl<'a, R: Read> Brotli<'a, R> {
    pub fn new(coded: R, budget: &'a Budget) -> Self {
        // Strict, since large windows are no part of `br`, and would let a body ask for a gigabyte.
        let state = BrotliState::new_strict(Default::default(), Default::default(), Default::default());
        let coded = BufReader::with_capacity(BUFFER, coded);
        Self { coded, state, budget, last_result: BrotliResult::NeedsMoreInput }
    }

    fn progress(&self) -> Progress {
        let (state, count) = (&self.state, |number: i32| u64::try_from(number).unwrap_or(0));
        Progress {
            decoded: state.rb_roundtrips * count(state.ringbuffer_size) + count(state.pos),
            meta_block_left: count(state.meta_block_remaining_len),
            context_map_len: (state.context_map.slice().len() + state.dist_context_map.slice().len()) as u64,
            ring_len: count(state.ringbuffer_size),
        }
    }

    /// Decodes into the window.
    fn step(&mut self) -> io::Result<()> {
        let before = self.progress();
        self.budget.require(before.meta_block_left.min(1 << self.state.window_bits))?;
        let step = if self.budget.left() > LARGEST_WINDOW { STEP } else { CAREFUL_STEP };
        let input = match self.last_result {
            BrotliResult::NeedsMoreInput if self.coded.fill_buf()?.is_empty() => Err(ErrorKind::UnexpectedEof)?,
            _ => self.coded.buffer(),
        };
        let (mut len, mut taken, state) = (input.len().min(step), 0, &mut self.state);
        self.last_result = BrotliDecompressStream(&mut len, &mut taken, input, &mut 0, &mut 0, &mut [], &mut 0, state);
        self.coded.consume(taken);
        self.budget.spend(self.progress().cost_since(&before));
        Ok(())
    }
}

impl Progress {
    fn cost_since(&self, before: &Self) -> u64 {
        let header = |it: &Self| (it.decoded + it.meta_block_left, it.context_map_len);
        let entries = if header(self) == header(before) { 0 } else { self.context_map_len };
        let zeroed = if self.ring_len == before.ring_len { 0 } else { self.ring_len };
        self.decoded.saturating_sub(before.decoded) + entries * CONTEXT_MAP_ENTRY + zeroed / ZEROED_FOR_A_UNIT
    }
}

impl<R: Read> Read for Brotli<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while !BrotliDecoderHasMoreOutput(&self.state) {
            match self.last_result {
                BrotliResult::ResultFailure => return Err(invalid()),
                BrotliResult::ResultSuccess => return Ok(0),
                BrotliResult::NeedsMoreInput | BrotliResult::NeedsMoreOutput => self.step()?,
            }
        }
        if buffer.is_empty() {
            return Ok(0);
        }
        match BrotliDecoderTakeOutput(&mut self.state, &mut buffer.len()) {
            // A command has overrun its meta-block.
            [] => Err(invalid()),
            mut output => output.read(buffer),
        }
    }
}

fn invalid() -> io::Error {
    io::Error::other("invalid data")
}
