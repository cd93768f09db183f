//! The codings that compress a body, and whether a body is still in one.

use std::fmt;
use std::io::{self, Read};

use flate2::read::{DeflateDecoder, MultiGzDecoder, ZlibDecoder};

use super::brotli::Brotli;
use super::zstd::Zstd;
use super::{Body, End};
use crate::responses::budget::Budget;
use crate::responses::gzip;
use crate::responses::head::Head;

/// How much of a body [`Coding::is_in`] wants.
pub const LOOK_AHEAD: usize = 2048;
/// Text that is taken for compressed data fails before it has given so many bytes.
const CONVINCING: u64 = 1024;

#[derive(Clone, Copy)]
pub enum Coding {
    Gzip,
    Deflate,
    Brotli,
    Zstd,
}

/// The names of the codings, in the order in which they were applied.
pub fn listed(head: &Head) -> impl Iterator<Item = &[u8]> {
    let names = head.list("content-encoding").chain(head.list("transfer-encoding"));
    names.filter(|name| !is_one_of(name, &["identity", "chunked"]))
}

/// Real codings. Other unknown names are mostly mistakes, such as `utf-8`, over a plain body.
pub fn is_unsupported(name: &[u8]) -> bool {
    is_one_of(name, &["compress", "x-compress", "dcb", "dcz", "sdch", "aes128gcm", "exi", "pack200-gzip"])
}

fn is_one_of(name: &[u8], names: &[&str]) -> bool {
    names.iter().any(|listed| name.eq_ignore_ascii_case(listed.as_bytes()))
}

/// Whether the bytes are neither text nor any known format, and so may be compressed.
pub fn is_opaque(start: &[u8], budget: &Budget) -> bool {
    budget.identify(start).is_none_or(|format| format == "application/octet-stream")
}

pub fn has_zlib_header(start: &[u8]) -> bool {
    start.first_chunk().is_some_and(|&header| header[0] & 0x8F == 8 && u16::from_be_bytes(header).is_multiple_of(31))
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

    /// Whether a body that starts so is in this coding.
    pub fn is_in(self, start: &[u8], budget: &Budget) -> bool {
        match self {
            Self::Gzip => start.starts_with(gzip::MAGIC),
            // A frame, or one to be skipped.
            Self::Zstd => matches!(start, [0x28, 0xB5, 0x2F, 0xFD, ..] | [0x50..=0x5F, 0x2A, 0x4D, 0x18, ..]),
            Self::Deflate | Self::Brotli => self.is_likely_in(start, budget),
        }
    }

    /// These codings have no signature, so they are tried. By chance, plain bytes may pass for the start of one.
    fn is_likely_in(self, start: &[u8], budget: &Budget) -> bool {
        let is_whole = |coded| self.attempt(coded, budget).1 == Some(End::Whole);
        match self.attempt(start, budget) {
            (_, Some(End::Undecodable(_))) => false,
            // Coded bytes that were taken for the body would give an answer. A plain body just stays unread.
            (_, Some(End::OverBudget)) => true,
            _ if is_opaque(start, budget) => true,
            // A true stream needs its last byte.
            (_, Some(End::Whole)) => start.split_last().is_some_and(|(_, less)| !is_whole(less)),
            (decoded, end) => end.is_none() && !is_opaque(&decoded, budget),
        }
    }

    /// The first bytes that decoding gives, and how it ends if that is soon.
    fn attempt(self, start: &[u8], budget: &Budget) -> (Vec<u8>, Option<End>) {
        let (mut body, mut decoded) = (Body::new(start, false).through(self, budget), Vec::new());
        let _ = body.by_ref().take(CONVINCING).read_to_end(&mut decoded);
        (decoded, body.end().cloned())
    }

    /// What a coded byte costs of the budget. It may give nothing, and only have the decoder build tables.
    pub fn cost(self) -> u64 {
        match self {
            Self::Gzip | Self::Deflate | Self::Brotli => 16,
            Self::Zstd => 32,
        }
    }

    pub fn decoder<'a>(self, mut coded: Body<'a>, budget: &'a Budget) -> Box<dyn Read + 'a> {
        match self {
            Self::Gzip => Box::new(Gzip { decoder: MultiGzDecoder::new(coded), has_started: false }),
            Self::Deflate if has_zlib_header(coded.look_ahead(2)) => Box::new(ZlibDecoder::new(coded)),
            // Some servers leave it out, and browsers allow that.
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
struct Gzip<'a> {
    decoder: MultiGzDecoder<Body<'a>>,
    has_started: bool,
}

impl Read for Gzip<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.has_started |= self.decoder.header().is_some();
        match self.decoder.read(buffer) {
            Err(_) if self.has_started && self.decoder.header().is_none() => Ok(0),
            result => result,
        }
    }
}
