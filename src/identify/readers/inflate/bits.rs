//! A file's bits, the lowest of each byte first.

use crate::base::slice::clip;
use crate::identify::file::File;

const CHUNK: usize = 512;
/// After a refill so many are at hand, unless the file ends.
const REFILLED: u32 = 56;

pub struct Input<'f, 'a> {
    pub file: &'f mut File<'a>,
    /// Where the file goes on behind the chunk.
    at: u64,
    chunk: [u8; CHUNK],
}

/// Apart from the input, so that a loop can keep it in registers.
#[derive(Clone, Copy)]
pub struct Bits {
    word: u64,
    count: u32,
    /// The first byte of the chunk that is not in the word. The chunk is filled to its end.
    next: usize,
}

impl<'f, 'a> Input<'f, 'a> {
    #[inline(always)]
    pub fn new(file: &'f mut File<'a>, at: u64) -> Self {
        Self { file, at, chunk: [0; CHUNK] }
    }

    /// Of the first byte of which no bit was taken.
    pub fn position(&self, bits: Bits) -> u64 {
        self.at - (CHUNK - bits.next) as u64 - u64::from(bits.count / 8)
    }

    #[cold]
    fn refill_by_bytes(&mut self, word: u64, count: u32, next: usize) -> Bits {
        let mut bits = Bits { word, count, next };
        while bits.count < REFILLED {
            if bits.next == CHUNK {
                let piece = clip(self.file.piece(self.at), CHUNK);
                bits.next -= piece.len();
                self.at += piece.len() as u64;
                self.chunk[bits.next..].copy_from_slice(piece);
            }
            let Some(&byte) = self.chunk.get(bits.next) else { break };
            bits = Bits { word: bits.word | u64::from(byte) << bits.count, count: bits.count + 8, next: bits.next + 1 };
        }
        bits
    }
}

impl Bits {
    pub const NONE: Self = Self { word: 0, count: 0, next: CHUNK };

    #[inline(always)]
    pub fn refill(&mut self, input: &mut Input<'_, '_>) {
        // Fast path: all eight bytes go in. Bits that are not counted yet come again next time, and change nothing.
        *self = match input.chunk.get(self.next..).and_then(<[u8]>::first_chunk) {
            Some(&bytes) => Self {
                word: self.word | u64::from_le_bytes(bytes) << self.count,
                count: self.count | REFILLED,
                next: self.next + (63 - self.count as usize) / 8,
            },
            None => input.refill_by_bytes(self.word, self.count, self.next),
        };
    }

    /// Behind the end of the file they are zero.
    #[inline(always)]
    pub fn peek(self) -> usize {
        self.word as usize
    }

    /// Up to 16 bits as a number.
    #[inline(always)]
    pub fn take(&mut self, count: u8) -> Option<usize> {
        let value = self.peek() & ((1 << count) - 1);
        (self.count, self.word) = (self.count.checked_sub(count.into())?, self.word >> count);
        Some(value)
    }

    pub fn skip_to_byte(&mut self) {
        self.take((self.count % 8) as u8);
    }
}
