//! A response's body, and the codings that it may be in.

mod brotli;
mod bytes;
pub mod chunked;
mod coding;
pub mod undo;
mod zstd;

pub use bytes::{Body, End};
pub use coding::Coding;

/// What is expected of the program that stored a body. Either kind may keep the headers that name a coding.
#[derive(Clone, Copy, PartialEq)]
pub enum Recorder {
    /// The recorder stores the body as it was sent, as a crawler should.
    KeepsCodings,
    /// The recorder may have undone the codings, as `curl --compressed` does.
    MayDecode,
}
