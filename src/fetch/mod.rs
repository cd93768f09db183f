//! How the [Fetch Standard](https://fetch.spec.whatwg.org/) reads `Content-Type`, and what it blocks.
//!
//! The MIME Sniffing Standard takes the last `Content-Type` header, and
//! [`Metadata::from_headers`](crate::Metadata::from_headers) follows it. Fetch joins all of them,
//! splits at commas and takes the last piece that parses, which is nearer to what browsers do.

pub(crate) mod blocking;
#[cfg(feature = "alloc")]
mod extracted;

#[cfg(feature = "alloc")]
pub use extracted::Extracted;
