//! The blocks of a deflate stream, by [RFC 1951](https://www.rfc-editor.org/rfc/rfc1951#section-3.2.3).

use super::bits::{Bits, Input};
use super::code::{Code, Entry, Lengths};
use crate::identify::file::{File, cost};

const LONGEST_MATCH: usize = 258;
/// A match is copied in pieces of this length, whatever its own.
const PIECE: usize = 32;
/// How far past its limit the decoder may write.
pub const OVERRUN: usize = LONGEST_MATCH + PIECE;

/// Values below this are bytes, and a match's length is counted from it.
const END_OF_BLOCK: u16 = 256;
/// Of the symbols that only fill up the fixed codes. No match is that long or that far.
const UNUSED: Entry = Entry::new(u16::MAX, 0);
/// In the fixed code, so many zeros end the block.
const FIXED_END_LEN: u8 = 7;
const MOST_LITERALS: usize = 286;
const MOST_DISTANCES: usize = 30;
const ORDER_OF_LENGTHS: [usize; 19] = [16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15];

/// Bytes, the end of the block, and lengths.
static LITERALS: [Entry; 288] = {
    let mut all = ranges(0, 261, 4, MOST_LITERALS);
    let mut symbol = END_OF_BLOCK as usize + 1;
    while symbol < MOST_LITERALS {
        // The shortest match has three bytes.
        all[symbol] = Entry::new(all[symbol].value() + 2, all[symbol].extra());
        symbol += 1;
    }
    all[MOST_LITERALS - 1] = Entry::new(END_OF_BLOCK + LONGEST_MATCH as u16, 0);
    all
};
static DISTANCES: [Entry; 32] = ranges(1, 2, 2, MOST_DISTANCES);

/// Each symbol's values follow those of the one before. From `first` on, each `group` has one more extra bit.
const fn ranges<const N: usize>(mut value: u16, first: usize, group: usize, used: usize) -> [Entry; N] {
    let (mut all, mut symbol) = ([UNUSED; N], 0);
    while symbol < used {
        let extra = (symbol.saturating_sub(first) / group) as u8;
        all[symbol] = Entry::new(value, extra);
        (value, symbol) = (value + (1 << extra), symbol + 1);
    }
    all
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// The output has reached its limit.
    Full,
    /// The stream has ended, and the file goes on at this offset.
    End(u64),
}

enum Block {
    Ended,
    /// So many bytes are left.
    Stored(usize),
    Coded,
}

pub struct Decoder<'f, 'a> {
    input: Input<'f, 'a>,
    bits: Bits,
    block: Block,
    is_last: bool,
    literals: Code,
    distances: Code,
}

impl<'f, 'a> Decoder<'f, 'a> {
    #[inline(always)]
    pub fn new(file: &'f mut File<'a>, at: u64) -> Self {
        let (input, bits) = (Input::new(file, at), Bits::NONE);
        Self { input, bits, block: Block::Ended, is_last: false, literals: Code::NONE, distances: Code::NONE }
    }

    pub fn spend(&mut self, cost: usize) {
        self.input.file.spend(cost);
    }

    /// Writes behind the first `len` bytes, which are the latest output, until there are `limit`. `None` if the stream
    /// is broken or cut short.
    pub fn fill(&mut self, window: &mut [u8], len: &mut usize, limit: usize) -> Option<Stop> {
        loop {
            self.block = match self.block {
                Block::Ended if self.is_last => return Some(Stop::End(self.input.position(self.bits))),
                _ if *len >= limit => return Some(Stop::Full),
                Block::Ended => self.header()?,
                Block::Stored(0) => Block::Ended,
                Block::Stored(left) => {
                    *window.get_mut(*len)? = self.take(8)? as u8;
                    *len += 1;
                    Block::Stored(left - 1)
                }
                Block::Coded => self.symbols(window, len, limit)?,
            };
        }
    }

    #[inline(always)]
    fn take(&mut self, count: u8) -> Option<usize> {
        self.bits.refill(&mut self.input);
        self.bits.take(count)
    }

    fn header(&mut self) -> Option<Block> {
        self.spend(cost::DEFLATE_BLOCK);
        self.is_last = self.take(1)? == 1;
        match self.take(2)? {
            0 => {
                self.bits.skip_to_byte();
                let len = self.take(16)?;
                (self.take(16)? == len ^ 0xFFFF).then_some(Block::Stored(len))
            }
            // Fast path: Office ends each stream with an empty block, for which the tables are not needed.
            1 if self.bits.peek().is_multiple_of(1 << FIXED_END_LEN) => self.take(FIXED_END_LEN).map(|_| Block::Ended),
            1 => self.fixed_codes().map(|()| Block::Coded),
            2 => self.dynamic_codes().map(|()| Block::Coded),
            _ => None,
        }
    }

    fn fixed_codes(&mut self) -> Option<()> {
        let mut lengths = Lengths::NONE;
        for (symbols, len) in [(0..144, 8), (144..256, 9), (256..280, FIXED_END_LEN), (280..288, 8)] {
            LITERALS.get(symbols)?.iter().for_each(|&symbol| lengths.add(symbol, len));
        }
        self.literals.set(&lengths)?;
        lengths.clear();
        DISTANCES.iter().for_each(|&symbol| lengths.add(symbol, 5));
        self.distances.set(&lengths)
    }

    fn dynamic_codes(&mut self) -> Option<()> {
        let literals = LITERALS[..MOST_LITERALS].get(..257 + self.take(5)?)?;
        let distances = DISTANCES[..MOST_DISTANCES].get(..1 + self.take(5)?)?;

        // The lengths of the codes have a code themselves, which is kept where that of the distances will be.
        let (mut lengths, mut of_lengths) = (Lengths::NONE, [0; ORDER_OF_LENGTHS.len()]);
        for &symbol in ORDER_OF_LENGTHS.get(..4 + self.take(4)?)? {
            of_lengths[symbol] = self.take(3)? as u8;
        }
        LITERALS.iter().zip(of_lengths).for_each(|(&symbol, len)| lengths.add(symbol, len));
        self.distances.set(&lengths)?;

        // A run of equal lengths may go on from the literals to the distances.
        let (mut bits, mut last, mut run) = (self.bits, None, 0);
        for (mut symbols, is_literal) in [(literals, true), (distances, false)] {
            lengths.clear();
            while let [symbol, rest @ ..] = symbols {
                if run == 0 {
                    (last, run) = match self.distances.read(&mut bits, &mut self.input)?.value() {
                        len @ ..16 => {
                            lengths.add(*symbol, len as u8);
                            (last, symbols) = (Some(len as u8), rest);
                            continue;
                        }
                        16 => (last, 3 + bits.take(2)?),
                        17 => (Some(0), 3 + bits.take(3)?),
                        _ => (Some(0), 11 + bits.take(7)?),
                    };
                }
                let alike = symbols.split_off(..run.min(symbols.len()))?;
                run -= alike.len();
                if let len @ 1.. = last? {
                    alike.iter().for_each(|&symbol| lengths.add(symbol, len));
                }
            }
            if is_literal { &mut self.literals } else { &mut self.distances }.set(&lengths)?;
        }
        self.bits = bits;
        (run == 0).then_some(())
    }

    #[inline(never)]
    fn symbols(&mut self, window: &mut [u8], len: &mut usize, limit: usize) -> Option<Block> {
        let (mut bits, mut at) = (self.bits, *len);
        let mut decode = || {
            while at < limit {
                let symbol = self.literals.read(&mut bits, &mut self.input)?;
                match symbol.value().checked_sub(END_OF_BLOCK) {
                    None => {
                        *window.get_mut(at)? = symbol.value() as u8;
                        at += 1;
                    }
                    Some(0) => return Some(Block::Ended),
                    Some(least) => {
                        let match_len = usize::from(least) + bits.take(symbol.extra())?;
                        let distance = self.distances.read(&mut bits, &mut self.input)?;
                        repeat(window, at, usize::from(distance.value()) + bits.take(distance.extra())?, match_len)?;
                        at += match_len;
                    }
                }
            }
            Some(Block::Coded)
        };
        let block = decode();
        (self.bits, *len) = (bits, at);
        block
    }
}

/// Copies `len` bytes to `at` from so far before it. They may include those that it writes.
#[inline(always)]
fn repeat(window: &mut [u8], mut at: usize, distance: usize, len: usize) -> Option<()> {
    let (mut from, end) = (at.checked_sub(distance)?, at + len);
    loop {
        let piece: [u8; PIECE] = *window.get(from..)?.first_chunk()?;
        *window.get_mut(at..)?.first_chunk_mut()? = piece;
        // A short distance makes only that much of the piece right. The pattern is then there twice.
        (from, at) = if at - from < PIECE { (from, at + (at - from)) } else { (from + PIECE, at + PIECE) };
        if at >= end {
            return Some(());
        }
    }
}
