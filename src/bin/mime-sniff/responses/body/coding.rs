//! The codings that compress a body.

use std::fmt;
use std::io::{self, Read};

use flate2::read::{DeflateDecoder, MultiGzDecoder, ZlibDecoder};

use super::brotli::Brotli;
use super::zstd::Zstd;
use crate::responses::budget::Budget;

#[derive(Clone, Copy)]
pub enum Coding {
    Gzip,
    Deflate,
    Brotli,
    Zstd,
}

impl Coding {
    pub fn named(name: &[u8]) -> Option<Self> {
        match &name.to_ascii_lowercase()[..] {
            b"gzip" | b"x-gzip" => Some(Self::Gzip),
            b"deflate" => Some(Self::Deflate),
            b"br" => Some(Self::Brotli),
            b"zstd" => Some(Self::Zstd),
            _ => None,
        }
    }

    /// The units of the budget that a coded byte costs. The byte may give nothing, and only have the decoder build tables.
    pub fn cost(self) -> u64 {
        match self {
            Self::Brotli => 16,
            Self::Gzip | Self::Deflate | Self::Zstd => 32,
        }
    }

    /// `is_zlib` if the bytes start with zlib's header.
    pub fn decoder<'a>(self, coded: impl Read + 'a, is_zlib: bool, budget: &'a Budget) -> Box<dyn Read + 'a> {
        match self {
            Self::Gzip => Box::new(Gzip { decoder: MultiGzDecoder::new(coded), has_started: false }),
            Self::Deflate if is_zlib => Box::new(ZlibDecoder::new(coded)),
            // Some servers leave out zlib's header, and browsers allow that.
            Self::Deflate => Box::new(DeflateDecoder::new(coded)),
            Self::Brotli => Box::new(Brotli::new(coded, budget)),
            Self::Zstd => Box::new(Zstd::new(coded, budget)),
        }
    }
}

impl fmt::Display for Coding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Gzip => "gzip",
            Self::Deflate => "deflate",
            Self::Brotli => "Brotli",
            Self::Zstd => "zstd",
        })
    }
}

/// Ignores what follows the last member, as browsers do.
struct Gzip<R> {
    decoder: MultiGzDecoder<R>,
    has_started: bool,
}

impl<R: Read> Read for Gzip<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.has_started |= self.decoder.header().is_some();
        match self.decoder.read(buffer) {
            Err(_) if self.has_started && self.decoder.header().is_none() => Ok(0),
            result => result,
        }
    }
}
