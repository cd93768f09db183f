//! How much work one file may cause.
//!
//! The unit is about a nanosecond. The prices are fixed numbers, so that an answer never depends on the machine.

/// What any file may cost.
pub const BASE: u64 = 5_000_000;
/// What naming a file may cost if it is refused whatever its name. Usual documents take less.
pub const NAMING: u64 = 300_000;
/// What each byte of its size adds.
const PER_BYTE: u64 = 200;
/// What no file may exceed.
const CEILING: u64 = 10_000_000_000;

/// About what each kind of work takes at worst.
pub mod cost {
    /// Going to another block, which for a reader is a seek and a read.
    pub const BLOCK: usize = 1000;
    /// Looking at a header in a block, and testing what it says.
    pub const READ: usize = 32;
    /// Setting up the codes of a deflate block, which may then give no byte at all.
    pub const DEFLATE_BLOCK: usize = 2500;
    /// A byte of deflated data, whose codes must be decoded.
    pub const DEFLATED_BYTE: usize = 16;
    /// A byte that is parsed, or a tag or a name that starts.
    pub const BYTE: usize = 6;
    /// A byte of a name or a value that is held against globs.
    pub const MATCHED_BYTE: usize = 2;
    /// A byte that is tried in every legacy charset.
    #[cfg(feature = "charset")]
    pub const GUESSED_BYTE: usize = 300;
    /// Clearing the buffers for a part or an embedded file.
    pub const OPENING: usize = 2000;

    /// The price of bytes that are only copied or passed over.
    pub const fn passed(len: usize) -> usize {
        len / 6
    }
}

/// What a file's size adds to its budget.
pub fn for_size(size: u64) -> u64 {
    size.saturating_mul(PER_BYTE).min(CEILING - BASE)
}
