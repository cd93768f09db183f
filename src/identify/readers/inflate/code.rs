//! A Huffman code, by [RFC 1951](https://www.rfc-editor.org/rfc/rfc1951#section-3.2.2).
//!
//! A table gives the symbol for the next few bits. It is no larger than the longest code needs, and each code is written
//! to it only once: before the codes of one more bit are added, the table is doubled by a copy.

use super::bits::{Bits, Input};
use crate::identify::file::cost;

const LONGEST: usize = 15;
/// Longer codes are rare, and are found by counting.
const TABLE_BITS: usize = 9;
const MOST_SYMBOLS: usize = 288;

/// The input has a code's highest bit first.
static REVERSED: [u16; 1 << TABLE_BITS] = {
    let (mut all, mut code) = ([0; 1 << TABLE_BITS], 0);
    while code < all.len() {
        all[code] = (code as u16).reverse_bits() >> (16 - TABLE_BITS);
        code += 1;
    }
    all
};

/// The code of one symbol, packed so that it moves as one number.
#[derive(Clone, Copy)]
pub struct Entry(u32);

impl Entry {
    pub const NONE: Self = Self(0);

    /// So many `extra` bits follow the code, to be added to the value.
    pub const fn new(value: u16, extra: u8) -> Self {
        Self((value as u32) << 16 | (extra as u32) << 8)
    }

    pub const fn value(self) -> u16 {
        (self.0 >> 16) as u16
    }

    pub const fn extra(self) -> u8 {
        (self.0 >> 8) as u8
    }

    /// In bits. Zero in the table where a code is longer, or where there is none.
    fn len(self) -> u8 {
        self.0 as u8
    }
}

/// The symbols that have a code, in their order.
pub struct Lengths {
    entries: [Entry; MOST_SYMBOLS],
    /// For each, how many before it have its length.
    ranks: [u16; MOST_SYMBOLS],
    used: usize,
    /// Of each length.
    counts: [u16; LONGEST + 1],
}

impl Lengths {
    pub const NONE: Self =
        Self { entries: [Entry::NONE; MOST_SYMBOLS], ranks: [0; MOST_SYMBOLS], used: 0, counts: [0; LONGEST + 1] };

    pub fn clear(&mut self) {
        (self.used, self.counts) = (0, Self::NONE.counts);
    }

    /// A symbol of length zero is left out.
    #[inline(always)]
    pub fn add(&mut self, symbol: Entry, len: u8) {
        if let at @ ..MOST_SYMBOLS = self.used {
            let count = &mut self.counts[usize::from(len) & LONGEST];
            (self.entries[at], self.ranks[at]) = (Entry(symbol.0 | u32::from(len)), *count);
            *count += 1;
            self.used = at + usize::from(len > 0);
        }
    }
}

pub struct Code {
    table: [Entry; 1 << TABLE_BITS],
    /// The bits that index the part of it which is in use.
    mask: usize,
    /// In the order of their codes.
    sorted: [Entry; MOST_SYMBOLS],
    counts: [u16; LONGEST + 1],
}

impl Code {
    pub const NONE: Self = Self {
        table: [Entry::NONE; 1 << TABLE_BITS],
        mask: 0,
        sorted: [Entry::NONE; MOST_SYMBOLS],
        counts: [0; LONGEST + 1],
    };

    /// `None` unless the codes use up all strings of bits. As in zlib, a lone code of one bit, or none, may leave some.
    pub fn set(&mut self, lengths: &Lengths) -> Option<()> {
        self.counts = lengths.counts;
        let (mut starts, mut start, mut share, mut longest) = ([0; LONGEST + 1], 0, 0, 0);
        for (len, &count) in self.counts.iter().enumerate().skip(1) {
            (starts[len], start) = (start, start + count);
            share += usize::from(count) << (LONGEST - len);
            longest = if count > 0 { len } else { longest };
        }
        (share == 1 << LONGEST || longest <= 1 && lengths.used <= 1).then_some(())?;
        for (&entry, rank) in lengths.entries.iter().zip(&lengths.ranks).take(lengths.used) {
            *self.sorted.get_mut(usize::from(starts[usize::from(entry.len()) & LONGEST] + rank))? = entry;
        }

        let (mut size, mut code) = (1, 0);
        let mut rest = self.sorted.get(..lengths.used)?;
        self.table[0] = Entry::NONE;
        for len in 1..=longest.min(TABLE_BITS) {
            self.table.copy_within(..size, size);
            size *= 2;
            for &entry in rest.split_off(..self.counts[len].into())? {
                *self.table.get_mut(usize::from(*REVERSED.get(code)?))? = entry;
                code += 1 << (TABLE_BITS - len);
            }
        }
        self.mask = size - 1;
        Some(())
    }

    /// Takes the next code, but not its extra bits. Enough bits for the table are still at hand from the last refill, so
    /// the lookup need not wait for the next.
    #[inline(always)]
    pub fn read(&self, bits: &mut Bits, input: &mut Input<'_, '_>) -> Option<Entry> {
        let mut entry = *self.table.get(bits.peek() & self.mask)?;
        bits.refill(input);
        if entry.len() == 0 {
            input.file.spend(cost::READ);
            entry = self.find(bits.peek())?;
        }
        bits.take(entry.len()).map(|_| entry)
    }

    /// The codes of one length are consecutive numbers, which follow those of the shorter ones.
    #[cold]
    fn find(&self, bits: usize) -> Option<Entry> {
        let (mut rank, mut shorter) = (0, 0);
        for (index, &count) in self.counts.iter().skip(1).enumerate() {
            rank = 2 * rank + (bits >> index & 1);
            match rank.checked_sub(count.into()) {
                Some(behind) => (rank, shorter) = (behind, shorter + usize::from(count)),
                None => return self.sorted.get(shorter + rank).copied(),
            }
        }
        None
    }
}
