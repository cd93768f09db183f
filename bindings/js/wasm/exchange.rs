//! The buffers through which arguments and answers pass. `../src/exchange.js` is the other side.
//!
//! Text is UTF-16 in both directions, which JavaScript reads and writes with no encoder.

#![allow(dead_code, reason = "each module uses a part")]

use alloc::vec::Vec;
use core::cell::RefCell;
use core::fmt::{self, Display, Write};

/// The most bytes that a call can pass. No profile's window is larger.
pub const CAPACITY: usize = 16 * 1024;

static BYTES: Global<Aligned> = Global::new(Aligned([0; CAPACITY]));
static ARGUMENTS: Global<Vec<u16>> = Global::new(Vec::new());
static LATIN1: Global<Vec<u8>> = Global::new(Vec::new());
static OUTPUT: Global<Output> = Global::new(Output { units: Vec::new() });
static SPAN: Global<Span> = Global::new(Span { address: 0, len: 0 });

/// Copying into whole cache lines is quicker.
#[repr(align(64))]
struct Aligned([u8; CAPACITY]);

pub struct Global<T>(RefCell<T>);

// SAFETY: WebAssembly without atomics has one thread.
#[cfg(all(target_arch = "wasm32", not(target_feature = "atomics")))]
unsafe impl<T> Sync for Global<T> {}

impl<T> Global<T> {
    pub const fn new(value: T) -> Self {
        Self(RefCell::new(value))
    }

    pub fn with<R>(&self, then: impl FnOnce(&mut T) -> R) -> R {
        then(&mut self.0.borrow_mut())
    }
}

#[unsafe(no_mangle)]
extern "C" fn bytes_address() -> *mut u8 {
    BYTES.with(|bytes| bytes.0.as_mut_ptr())
}

/// Makes room for this many code units of text arguments.
#[unsafe(no_mangle)]
extern "C" fn reserve_arguments(len: usize) -> *mut u16 {
    ARGUMENTS.with(|units| {
        units.resize(len, 0);
        units.as_mut_ptr()
    })
}

#[unsafe(no_mangle)]
extern "C" fn span_address() -> *const Span {
    SPAN.0.as_ptr()
}

/// Lends the bytes that were passed.
pub fn with_bytes<T>(len: usize, then: impl FnOnce(&[u8]) -> T) -> T {
    BYTES.with(|bytes| then(&bytes.0[..len]))
}

/// Lends the text arguments that were passed.
pub fn with_arguments<T>(then: impl FnOnce(Arguments<'_>) -> T) -> T {
    ARGUMENTS.with(|units| then(Arguments(units)))
}

/// Strings, each behind two code units that hold its length plus one, or zero if it is absent. What
/// follows the last is left from an earlier call.
pub struct Arguments<'a>(&'a [u16]);

impl<'a> Arguments<'a> {
    pub fn units(&mut self) -> Option<&'a [u16]> {
        let (&[low, high], rest) = self.0.split_first_chunk()?;
        self.0 = rest;
        self.0.split_off(..((usize::from(high) << 16) | usize::from(low)).checked_sub(1)?)
    }
}

/// Lends an argument as Latin-1, in a buffer that is kept, since allocating one costs more than parsing it.
pub fn with_latin1<T>(units: Option<&[u16]>, then: impl FnOnce(Option<&[u8]>) -> T) -> T {
    LATIN1.with(|bytes| then(units.map(|units| fill(bytes, units))))
}

/// A character past Latin-1 becomes DEL, since no part of a MIME type may hold either.
#[inline(never)]
fn fill<'a>(bytes: &'a mut Vec<u8>, units: &[u16]) -> &'a [u8] {
    bytes.clear();
    bytes.extend(units.iter().map(|&unit| u8::try_from(unit).unwrap_or(0x7F)));
    bytes
}

/// What an export gives. A function can return only one number, so [`SPAN`] tells where the text is.
#[repr(u32)]
pub enum Answer {
    Null = 0,
    /// ASCII from the tables. It never moves, so JavaScript decodes it only once.
    Name = 1,
    Text = 2,
    /// The message of a `TypeError`.
    Error = 3,
    /// The MIME type that was passed, unchanged.
    AsGiven = 4,
}

#[repr(C)]
struct Span {
    address: usize,
    /// In bytes for a name, and otherwise in code units.
    len: usize,
}

impl Answer {
    pub fn name(name: &'static str) -> Self {
        point_at(name.as_bytes());
        Self::Name
    }

    pub fn text(text: impl Display) -> Self {
        write_output(&text);
        Self::Text
    }

    /// Text that `write` makes in pieces.
    pub fn written(write: impl FnOnce(&mut Output)) -> Self {
        OUTPUT.with(|output| {
            output.units.clear();
            write(output);
            point_at(&output.units);
        });
        Self::Text
    }

    pub fn error(message: impl Display) -> Self {
        write_output(&message);
        Self::Error
    }
}

fn point_at<T>(text: &[T]) {
    SPAN.with(|span| *span = Span { address: text.as_ptr().expose_provenance(), len: text.len() });
}

#[inline(never)]
fn write_output(text: &dyn Display) {
    Answer::written(|output| output.print(text));
}

pub struct Output {
    pub units: Vec<u16>,
}

impl Output {
    pub fn print(&mut self, text: &dyn Display) {
        // A vector takes any text.
        let _ = write!(self, "{text}");
    }
}

impl Write for Output {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        // Fast path: the full module's answers are long, and nearly all ASCII. The small module has no room for it.
        if cfg!(feature = "full") && text.is_ascii() {
            self.units.extend(text.bytes().map(u16::from));
            return Ok(());
        }
        text.chars().try_for_each(|c| self.write_char(c))
    }

    fn write_char(&mut self, c: char) -> fmt::Result {
        // Copying a slice would call `memory.copy`, which is slow for so little.
        c.encode_utf16(&mut [0; 2]).iter().for_each(|&unit| self.units.push(unit));
        Ok(())
    }
}
