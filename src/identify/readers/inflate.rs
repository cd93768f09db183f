//! Deflated content, which miniz_oxide decodes.

use core::ops::Range;

use miniz_oxide::inflate::TINFLStatus;
use miniz_oxide::inflate::core::inflate_flags::{
    TINFL_FLAG_HAS_MORE_INPUT, TINFL_FLAG_PARSE_ZLIB_HEADER, TINFL_FLAG_STOP_ON_BLOCK_BOUNDARY,
    TINFL_FLAG_USING_NON_WRAPPING_OUTPUT_BUF,
};
use miniz_oxide::inflate::core::{DecompressorOxide, TINFL_LZ_DICT_SIZE, decompress_with_limit};

use super::content::{Content, FileRange};
use crate::base::field::big_endian;
use crate::base::slice::{clip, rest_from};
use crate::identify::cause::Cause::{self, Broken};
use crate::identify::cause::{Ending, require};
use crate::identify::file::{Buffers, File, cost};

/// How far back deflated data can refer. So much of the output is kept.
pub const WINDOW: usize = TINFL_LZ_DICT_SIZE;
const HIGHEST_USUAL_RATIO: u64 = 400;
const INPUT_LEN: usize = 1024;

/// The 43 KiB that inflating needs. One serves for any number of parts, one after another.
pub struct Inflater<'a> {
    state: &'a mut DecompressorOxide,
    window: &'a mut [u8],
}

impl Inflater<'_> {
    pub fn lend<T>(file: &mut File<'_>, job: impl FnOnce(&mut File<'_>, &mut Inflater<'_>) -> T) -> T {
        /// Not inlined, so that only the files that need this stack use it.
        #[inline(never)]
        fn on_stack<T>(file: &mut File<'_>, job: impl FnOnce(&mut File<'_>, &mut Inflater<'_>) -> T) -> T {
            job(file, &mut Inflater { state: &mut DecompressorOxide::new(), window: &mut [0; WINDOW] })
        }

        /// Not inlined, since the state is made on the stack first.
        #[cfg(feature = "alloc")]
        #[inline(never)]
        fn boxed_state() -> alloc::boxed::Box<DecompressorOxide> {
            alloc::boxed::Box::default()
        }

        file.spend(cost::OPENING);
        match file.buffers {
            Buffers::OnStack => on_stack(file, job),
            #[cfg(feature = "alloc")]
            Buffers::OnHeap => {
                job(file, &mut Inflater { state: &mut boxed_state(), window: &mut alloc::vec![0; WINDOW] })
            }
        }
    }

    /// What `input` inflates to.
    pub fn open<'b>(&'b mut self, input: &'b mut dyn Content) -> Inflated<'b> {
        self.state.init();
        Inflated {
            state: self.state,
            window: self.window,
            flags: TINFL_FLAG_HAS_MORE_INPUT | TINFL_FLAG_STOP_ON_BLOCK_BOUNDARY,
            input,
            chunk: [0; INPUT_LEN],
            progress: Progress::default(),
        }
    }
}

/// Inflated content can be read at any offset, but going back by more than the window means inflating again from the start.
pub struct Inflated<'a> {
    state: &'a mut DecompressorOxide,
    /// A ring of the latest output.
    window: &'a mut [u8],
    flags: u32,
    input: &'a mut dyn Content,
    chunk: [u8; INPUT_LEN],
    progress: Progress,
}

#[derive(Default)]
struct Progress {
    /// The part of `chunk` that the decoder has not taken yet.
    unread: Range<usize>,
    taken: u64,
    given: u64,
    is_in_block: bool,
    is_done: bool,
}

impl Inflated<'_> {
    /// How many bytes it has inflated so far.
    pub fn given(&self) -> u64 {
        self.progress.given
    }

    /// Inflates to the end, and tells how much of the input that took.
    pub fn deflated_len(&mut self, file: &mut File<'_>) -> Result<u64, Cause> {
        self.len(file).map(|_| self.progress.taken)
    }

    /// Inflates up to `wanted` more bytes, or perhaps none.
    fn step(&mut self, file: &mut File<'_>, wanted: u64) -> Ending {
        let Progress { unread, taken, given, is_in_block, is_done } = &mut self.progress;
        if unread.start == unread.end {
            *unread = 0..self.input.copy(file, *taken, &mut self.chunk)?;
        }
        if !core::mem::replace(is_in_block, true) {
            file.spend(cost::DEFLATE_BLOCK);
        }
        // With this flag, it is an error to refer to what stands before the start.
        let first_round = if *given < WINDOW as u64 { TINFL_FLAG_USING_NON_WRAPPING_OUTPUT_BUF } else { 0 };
        let (input, position) = (self.chunk.get(unread.clone()).unwrap_or_default(), (*given % WINDOW as u64) as usize);
        let most = wanted.min((WINDOW - position) as u64) as usize;
        let (status, read, written) =
            decompress_with_limit(self.state, input, self.window, position, most, self.flags | first_round);
        unread.start += read;
        *taken += read as u64;
        *given += written as u64;
        file.spend(cost::READ + cost::DEFLATED_BYTE * read + cost::passed(written));
        // Only a very short pattern shrinks so much, and that is copied byte by byte.
        if *given > HIGHEST_USUAL_RATIO * *taken {
            file.spend(written);
        }
        match status {
            TINFLStatus::Done => *is_done = true,
            TINFLStatus::BlockBoundary => *is_in_block = false,
            TINFLStatus::HasMoreOutput => {}
            TINFLStatus::NeedsMoreInput => require(read + written > 0, Broken)?,
            _ => return Err(Broken),
        }
        file.check_budget()
    }
}

impl Content for Inflated<'_> {
    fn copy(&mut self, file: &mut File<'_>, start: u64, buffer: &mut [u8]) -> Result<usize, Cause> {
        if start < self.progress.given.saturating_sub(WINDOW as u64) {
            self.state.init();
            self.progress = Progress::default();
        }
        let mut len = 0;
        while let Some(rest @ [_, ..]) = buffer.get_mut(len..) {
            let (at, given) = (start.saturating_add(len as u64), self.progress.given);
            if at < given {
                let ready = clip(rest_from(self.window, (at % WINDOW as u64) as usize), (given - at) as usize);
                let piece = clip(ready, rest.len());
                rest[..piece.len()].copy_from_slice(piece);
                len += piece.len();
            } else if self.progress.is_done {
                break;
            } else {
                self.step(file, (at - given).saturating_add(rest.len() as u64))?;
            }
        }
        Ok(len)
    }

    fn len(&mut self, file: &mut File<'_>) -> Result<u64, Cause> {
        while !self.progress.is_done {
            self.step(file, u64::MAX)?;
        }
        Ok(self.progress.given)
    }
}

/// Whether the file starts with a [zlib](https://www.rfc-editor.org/rfc/rfc1950) stream that is sound to its checksum, or
/// for 32 KiB of output.
pub fn is_zlib(file: &mut File<'_>) -> bool {
    // The header is a multiple of 31, which spares most other files the setting up.
    big_endian(clip(file.head, 2)).is_multiple_of(31)
        && Inflater::lend(file, |file, inflater| {
            let whole = &mut FileRange::to_the_end(0);
            let mut inflated = inflater.open(whole);
            inflated.flags |= TINFL_FLAG_PARSE_ZLIB_HEADER;
            inflated.copy(file, WINDOW as u64 - 1, &mut [0]).is_ok()
        })
}
