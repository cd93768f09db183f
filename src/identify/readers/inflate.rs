//! Inflating a part of a file.

use miniz_oxide::inflate::TINFLStatus;
use miniz_oxide::inflate::core::inflate_flags::{
    TINFL_FLAG_HAS_MORE_INPUT, TINFL_FLAG_PARSE_ZLIB_HEADER, TINFL_FLAG_STOP_ON_BLOCK_BOUNDARY,
    TINFL_FLAG_USING_NON_WRAPPING_OUTPUT_BUF,
};
use miniz_oxide::inflate::core::{DecompressorOxide, TINFL_LZ_DICT_SIZE, decompress};

use crate::base::field::big_endian;
use crate::base::slice::{clip, rest_from};
use crate::identify::file::{Buffers, File, cost};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Extent {
    /// So many bytes, up to 32 KiB.
    Start(usize),
    Whole,
}

impl Extent {
    pub const LONGEST_START: Self = Self::Start(TINFL_LZ_DICT_SIZE);

    pub fn most_bytes(self) -> usize {
        match self {
            Self::Start(len) => len,
            Self::Whole => usize::MAX,
        }
    }
}

/// Gives the output of a deflate stream to `take`. `None` unless it came to the end.
pub fn raw(file: &mut File<'_>, at: u64, extent: Extent, take: &mut dyn FnMut(&[u8])) -> Option<()> {
    (inflate(file, at, extent, 0, take) == TINFLStatus::Done).then_some(())
}

/// Whether the file starts with a zlib stream that is sound to its checksum, or for 32 KiB of output.
pub fn is_zlib(file: &mut File<'_>) -> bool {
    // The header is a multiple of 31 (RFC 1950), which spares most other files the setting up.
    big_endian(clip(file.head, 2)).is_multiple_of(31) && {
        let status = inflate(file, 0, Extent::LONGEST_START, TINFL_FLAG_PARSE_ZLIB_HEADER, &mut |_| {});
        matches!(status, TINFLStatus::Done | TINFLStatus::HasMoreOutput)
    }
}

fn inflate(file: &mut File<'_>, at: u64, extent: Extent, flags: u32, take: &mut dyn FnMut(&[u8])) -> TINFLStatus {
    let buffers = file.buffers;
    let job = &mut |state: &mut _, window: &mut _| run(file, at, extent, flags, take, state, window);
    match buffers {
        Buffers::OnStack => on_stack(job),
        #[cfg(feature = "alloc")]
        Buffers::OnHeap => job(&mut boxed_state(), &mut alloc::vec![0; TINFL_LZ_DICT_SIZE]),
    }
}

/// Not inlined, so that only files that need its 43 KiB of stack use it.
#[inline(never)]
fn on_stack(job: &mut dyn FnMut(&mut DecompressorOxide, &mut [u8]) -> TINFLStatus) -> TINFLStatus {
    job(&mut DecompressorOxide::new(), &mut [0; TINFL_LZ_DICT_SIZE])
}

/// Not inlined, since it is made on the stack first.
#[cfg(feature = "alloc")]
#[inline(never)]
fn boxed_state() -> alloc::boxed::Box<DecompressorOxide> {
    alloc::boxed::Box::default()
}

fn run(
    file: &mut File<'_>,
    mut at: u64,
    extent: Extent,
    flags: u32,
    take: &mut dyn FnMut(&[u8]),
    state: &mut DecompressorOxide,
    window: &mut [u8],
) -> TINFLStatus {
    // Without wrapping, a match that reaches before the start is an error, which exposes random bytes.
    let wrapping = if extent != Extent::Whole { TINFL_FLAG_USING_NON_WRAPPING_OUTPUT_BUF } else { 0 };
    let flags = flags | wrapping | TINFL_FLAG_HAS_MORE_INPUT | TINFL_FLAG_STOP_ON_BLOCK_BOUNDARY;
    file.spend(cost::DEFLATE_BLOCK);
    let mut total = 0;
    let window = &mut window[..extent.most_bytes().min(TINFL_LZ_DICT_SIZE)];
    while total < extent.most_bytes() {
        let (input, position) = (file.piece(at), total % window.len());
        let (status, read, written) = decompress(state, input, window, position, flags);
        take(clip(rest_from(window, position), written));
        (at, total) = (at + read as u64, total + written);
        file.spend(cost::BYTE * written.max(read));
        match status {
            TINFLStatus::BlockBoundary => file.spend(cost::DEFLATE_BLOCK),
            TINFLStatus::HasMoreOutput => {}
            TINFLStatus::NeedsMoreInput if read > 0 => {}
            _ => return status,
        }
    }
    TINFLStatus::HasMoreOutput
}
