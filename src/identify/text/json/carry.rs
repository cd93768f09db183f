//! Steps on the bits of a block whose result may reach into the next block.

/// What one step leaves for the first byte of the next block.
#[derive(Clone, Copy, Default)]
pub struct Carry(u64);

impl Carry {
    /// The byte behind each of these.
    #[inline(always)]
    pub fn behind(&mut self, bytes: u64) -> u64 {
        bytes << 1 | core::mem::replace(&mut self.0, bytes >> 63)
    }

    /// From each of the `starts` on, the first byte that is not in the `run`.
    #[inline(always)]
    pub fn through(&mut self, starts: u64, run: u64) -> u64 {
        let (sum, has_left) = (starts | self.0).overflowing_add(run);
        self.0 = has_left.into();
        sum & !run
    }

    /// The token behind each of these.
    #[inline(always)]
    pub fn next(&mut self, tokens: u64, blank: u64) -> u64 {
        let next = self.through(tokens << 1, blank);
        self.0 |= tokens >> 63;
        next
    }

    /// Each opening quote, and what follows it up to the closing one.
    #[inline(always)]
    pub fn between(&mut self, quotes: u64) -> u64 {
        let inside =
            [1, 2, 4, 8, 16, 32].into_iter().fold(quotes, |odd, shift| odd ^ odd << shift) ^ self.0.wrapping_neg();
        self.0 = inside >> 63;
        inside
    }

    /// The bytes that a backslash escapes, which may be a backslash.
    #[inline(always)]
    pub fn escaped(&mut self, backslashes: u64) -> u64 {
        let (mut left, mut escaping) = (backslashes & !self.0, 0);
        while left != 0 {
            let first = left & left.wrapping_neg();
            (left, escaping) = (left & !(first | first << 1), escaping | first);
        }
        self.behind(escaping)
    }
}
