//! A byte class in the forms that the scans need, all worked out at compile time.

/// A byte class made of `N` inclusive ranges.
#[derive(Debug)]
#[allow(dead_code, reason = "only the vector scan reads the nibble tables")]
pub struct Class<const N: usize> {
    pub(super) ranges: [(u8, u8); N],
    /// Indexed by low nibble. `byte ^ entry` is below [`CONTROL_LIMIT`] exactly for members.
    /// Exists if all members are C0 controls.
    pub(super) controls: Option<[u8; 16]>,
    /// Indexed by low nibble, with a bit for each high nibble. Exists if all members are ASCII.
    pub(super) ascii: Option<[u8; 16]>,
    /// Indexed by low nibble. `byte == entry` exactly for members, which is quicker to test than
    /// `ascii`. Exists if all members are ASCII, and no two share a low nibble.
    pub(super) singles: Option<[u8; 16]>,
}

pub(super) const CONTROL_LIMIT: u8 = 0x1F;

impl<const N: usize> Class<N> {
    /// The class of the bytes in these ranges.
    pub const fn new(ranges: [(u8, u8); N]) -> Self {
        let plain = Self { ranges, controls: None, ascii: None, singles: None };
        Self { ranges, controls: plain.control_table(), ascii: plain.ascii_table(), singles: plain.single_table() }
    }

    /// Whether the byte is a member.
    #[inline(always)]
    pub(crate) const fn contains(&self, byte: u8) -> bool {
        let (mut found, mut index) = (false, 0);
        while index < N {
            let (low, high) = self.ranges[index];
            found |= byte.wrapping_sub(low) <= high - low;
            index += 1;
        }
        found
    }

    /// Membership by byte value, for classes with many ranges.
    pub(crate) const fn table(&self) -> [bool; 256] {
        let (mut table, mut byte) = ([false; 256], 0);
        while byte < 256 {
            table[byte] = self.contains(byte as u8);
            byte += 1;
        }
        table
    }

    #[inline(always)]
    pub(crate) fn trim_start<'a>(&self, mut bytes: &'a [u8]) -> &'a [u8] {
        while let [first, rest @ ..] = bytes
            && self.contains(*first)
        {
            bytes = rest;
        }
        bytes
    }

    #[inline(always)]
    pub(crate) fn trim_end<'a>(&self, mut bytes: &'a [u8]) -> &'a [u8] {
        while let [rest @ .., last] = bytes
            && self.contains(*last)
        {
            bytes = rest;
        }
        bytes
    }

    #[inline(always)]
    pub(crate) fn trim<'a>(&self, bytes: &'a [u8]) -> &'a [u8] {
        self.trim_end(self.trim_start(bytes))
    }

    const fn highest(&self) -> u8 {
        let mut byte = u8::MAX;
        while byte > 0 && !self.contains(byte) {
            byte -= 1;
        }
        byte
    }

    const fn control_table(&self) -> Option<[u8; 16]> {
        if self.highest() > CONTROL_LIMIT {
            return None;
        }
        let (mut table, mut low) = ([0; 16], 0);
        while low < 16 {
            // The XOR permutes the 32 controls, and sends the one that is no member to the limit.
            table[low as usize] = match (self.contains(low), self.contains(low | 0x10)) {
                (true, true) => low,
                (true, false) => (low | 0x10) ^ CONTROL_LIMIT,
                (false, true) => low ^ CONTROL_LIMIT,
                (false, false) => 0x80,
            };
            low += 1;
        }
        Some(table)
    }

    const fn single_table(&self) -> Option<[u8; 16]> {
        let Some(mut table) = self.ascii_table() else { return None };
        let mut low = 0;
        while low < table.len() {
            if table[low].count_ones() > 1 {
                return None;
            }
            // An empty row gives a byte above ASCII, which looks up zero and not this entry.
            table[low] = (table[low].trailing_zeros() as u8) << 4 | low as u8;
            low += 1;
        }
        Some(table)
    }

    const fn ascii_table(&self) -> Option<[u8; 16]> {
        let (mut table, mut byte) = ([0; 16], 0_u8);
        while byte.is_ascii() {
            table[byte as usize % 16] |= (self.contains(byte) as u8) << (byte / 16);
            byte += 1;
        }
        if self.highest().is_ascii() { Some(table) } else { None }
    }
}
