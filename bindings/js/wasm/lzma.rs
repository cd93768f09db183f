//! Packs the full module when the package is built, and unpacks it when a script loads. `../src/lzma.js` is the other
//! side.

use alloc::vec::Vec;

use crate::exchange::Global;

/// No match can reach further back than this, which is more than the module's size.
const DICTIONARY_LEN: u32 = 2 << 20;
/// How many bits of the last byte and of the position predict a literal, and of the position a match. These were best
/// for a module that is half code and half tables.
const CONTEXT_BITS: [u32; 3] = [2, 1, 1];

/// Holds the input, and then the output.
static BUFFER: Global<Vec<u8>> = Global::new(Vec::new());

/// Gives the buffer this length, and gives its address.
#[unsafe(no_mangle)]
extern "C" fn resize_buffer(len: usize) -> *mut u8 {
    BUFFER.with(|buffer| {
        buffer.resize(len, 0);
        buffer.as_mut_ptr()
    })
}

#[cfg(feature = "pack")]
#[unsafe(no_mangle)]
extern "C" fn pack() -> usize {
    use lzma_rust2::{LzmaOptions, LzmaWriter, Write};

    convert(|input| {
        let [lc, lp, pb] = CONTEXT_BITS;
        let (dict_size, nice_len) = (DICTIONARY_LEN, LzmaOptions::NICE_LEN_MAX);
        let options = LzmaOptions { dict_size, lc, lp, pb, nice_len, ..LzmaOptions::with_preset(9) };
        let mut writer = LzmaWriter::new_no_header(Vec::new(), &options, false).ok()?;
        writer.write_all(input).ok()?;
        writer.finish().ok()
    })
}

#[unsafe(no_mangle)]
extern "C" fn unpack(len: usize) -> usize {
    use lzma_rust2::{LzmaReader, Read};

    /// Engines optimize a function only between its calls, so one long call would run slowly to its end.
    const STEP: usize = 16 << 10;

    convert(|input| {
        let [lc, lp, pb] = CONTEXT_BITS;
        let mut reader = LzmaReader::new(input, len as u64, lc, lp, pb, DICTIONARY_LEN, None).ok()?;
        let mut output = alloc::vec![0; len];
        output.chunks_mut(STEP).try_for_each(|step| reader.read_exact(step)).ok()?;
        Some(output)
    })
}

/// Gives the output's length, or 0 if the conversion fails.
fn convert(conversion: impl FnOnce(&[u8]) -> Option<Vec<u8>>) -> usize {
    BUFFER.with(|buffer| {
        *buffer = conversion(buffer).unwrap_or_default();
        buffer.len()
    })
}
