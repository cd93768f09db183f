//! Brotli. From a few bytes, the library's reader may decode a window of 16 MiB before it gives any of it.
//!
//! The decoder tells nothing of such work, but it must first ask for the memory to do it in. So this reader lends it an
//! allocator that takes the work out of the budget, and refuses a window that the budget cannot pay for.

use std::cell::Cell;
use std::io::{self, BufRead, BufReader, ErrorKind, Read};
use std::rc::Rc;

use brotli_decompressor::{
    Allocator, BrotliDecoderHasMoreOutput, BrotliDecoderIsFinished, BrotliDecoderTakeOutput, BrotliDecompressStream,
    BrotliResult, BrotliState, StandardAlloc,
};

use crate::responses::budget::Budget;

/// Coded bytes are paid for when they are taken, so few are taken at a time.
const BUFFER: usize = 2048;
/// The decoder gets this many bytes at a time, since it drops all that it holds when it meets damage.
const STEP: usize = 128;
/// A [context map](https://www.rfc-editor.org/rfc/rfc7932#section-7.3) has 4 or 64 entries for each of up to 256 block types.
const SHORTEST_MAP: usize = 4;
const LONGEST_MAP: usize = 64 * 256;
/// The most that a coded byte can cost in filling context maps. A header spends two bits on each block type, so one for a
/// longer map is longer too.
const HIGHEST_MAP_PRICE: u64 = 768;

pub struct Brotli<'a, R> {
    coded: BufReader<R>,
    state: BrotliState<ChargingAllocator<'a>, StandardAlloc, StandardAlloc>,
    account: Rc<Account<'a>>,
    last_result: BrotliResult,
}

/// What the allocator has learned, which the reader needs while the decoder owns that allocator.
struct Account<'a> {
    budget: &'a Budget,
    /// What each further coded byte costs. Every meta-block may fill its context maps anew, and asks for no memory to do so.
    map_price: Cell<u64>,
    /// The length of the longest buffer so far. A window grows by moving to a longer one.
    window_len: Cell<u64>,
    has_refused: Cell<bool>,
}

struct ChargingAllocator<'a>(Rc<Account<'a>>);

impl Allocator<u8> for ChargingAllocator<'_> {
    type AllocatedMemory = <StandardAlloc as Allocator<u8>>::AllocatedMemory;

    /// A unit for each byte of the window pays for filling it once, however little of that is ever read.
    fn alloc_cell(&mut self, len: usize) -> Self::AllocatedMemory {
        let Account { budget, map_price, window_len, has_refused } = &*self.0;
        if budget.pay((len as u64).saturating_sub(window_len.get())).is_err() {
            has_refused.set(true);
            // The decoder takes an empty buffer for a failure.
            return Default::default();
        }
        window_len.update(|longest| longest.max(len as u64));
        if len <= LONGEST_MAP && len.is_multiple_of(SHORTEST_MAP) {
            map_price.update(|price| price.max(len as u64 / 2).min(HIGHEST_MAP_PRICE));
        }
        StandardAlloc::default().alloc_cell(len)
    }

    fn free_cell(&mut self, _: Self::AllocatedMemory) {}
}

impl<'a, R: Read> Brotli<'a, R> {
    pub fn new(coded: R, budget: &'a Budget) -> Self {
        let (map_price, window_len, has_refused) = Default::default();
        let account = Rc::new(Account { budget, map_price, window_len, has_refused });
        // Strict, since large windows are no part of `br`, and would let a body ask for a gigabyte.
        let state = BrotliState::new_strict(ChargingAllocator(account.clone()), Default::default(), Default::default());
        let coded = BufReader::with_capacity(BUFFER, coded);
        Self { coded, state, account, last_result: BrotliResult::NeedsMoreInput }
    }

    /// Decodes into the window.
    fn step(&mut self) -> io::Result<()> {
        let Account { budget, map_price, window_len, .. } = &*self.account;
        // A full window is filled again only if its new bytes can also be given. Otherwise they would be work for nothing.
        let refill = if matches!(self.last_result, BrotliResult::NeedsMoreOutput) { window_len.get() } else { 0 };
        budget.require(2 * refill)?;
        budget.spend(refill);
        let input = match self.last_result {
            BrotliResult::NeedsMoreInput if self.coded.fill_buf()?.is_empty() => Err(ErrorKind::UnexpectedEof)?,
            _ => self.coded.buffer(),
        };
        let (mut len, mut taken, state) = (input.len().min(STEP), 0, &mut self.state);
        self.last_result = BrotliDecompressStream(&mut len, &mut taken, input, &mut 0, &mut 0, &mut [], &mut 0, state);
        self.coded.consume(taken);
        budget.spend(taken as u64 * map_price.get());
        Ok(())
    }
}

impl<R: Read> Read for Brotli<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while !BrotliDecoderHasMoreOutput(&self.state) {
            match self.last_result {
                BrotliResult::ResultFailure if self.account.has_refused.get() => Err(ErrorKind::QuotaExceeded)?,
                BrotliResult::ResultFailure => return Err(invalid()),
                BrotliResult::ResultSuccess => return Ok(0),
                _ if BrotliDecoderIsFinished(&self.state) => return Ok(0),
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
