//! Which MIME type does a browser compute for a resource? This crate answers exactly as the
//! [WHATWG MIME Sniffing Standard](https://mimesniff.spec.whatwg.org/) does, without allocating.
//!
//! ```
//! use mime_sniff::{Essence, Metadata, MimeType, Sniffer, sniff};
//!
//! // Bytes alone.
//! assert_eq!(sniff(b"GIF89a"), Essence::IMAGE_GIF);
//!
//! // A response: a browser corrects a mislabelled image.
//! let metadata = Metadata::from_content_type(b"image/gif");
//! let computed = Sniffer::STANDARD.compute(metadata, b"\xFF\xD8\xFF\xE0");
//! assert_eq!(computed.detected(), Some(Essence::IMAGE_JPEG));
//! assert_eq!(computed.rule().id(), "jpeg");
//!
//! // A MIME type.
//! let mime_type = MimeType::parse("Text/HTML; charset=\"utf-8\"")?;
//! assert!(mime_type.is_scriptable());
//! assert_eq!(mime_type.parameter("charset").unwrap(), "utf-8");
//! # Ok::<(), mime_sniff::ParseError>(())
//! ```
//!
//! Sniff the body **after** undoing its `Content-Encoding`, and pass only the bytes that you read:
//! the zeros at the end of a part-filled buffer make text binary.
//!
//! To learn what a file is instead, turn on the feature `identify`. To decide an upload, turn on `upload`. Both take a
//! slice, a reader, or any file that implements [`ReadAt`].
//!
//! # From the standard to the API
//!
//! | The standard | Here |
//! | --- | --- |
//! | MIME type: parse, serialize, groups, minimize | [`MimeType`], and the owned `MimeTypeBuf` |
//! | Valid MIME type string | [`is_valid_mime_type_string`] |
//! | JavaScript MIME type essence match | [`is_javascript_essence_match`] |
//! | Supplied MIME type, flags and context | [`Metadata`], [`Context`] |
//! | Reading the resource header | [`Stream`], and the readers and bodies in `adapter` |
//! | MIME type sniffing algorithm, context-specific sniffing | [`Sniffer::compute`] |
//! | Rules for identifying an unknown MIME type | [`sniff`], [`Sniffer::identify_unknown`] |
//! | Type pattern matching algorithms | [`Sniffer::match_image`] and its siblings |
//! | Rules for distinguishing text from binary | [`Sniffer::text_or_binary`] |
//!
//! # Features
//!
//! | Feature | Adds |
//! | --- | --- |
//! | `std` (default) | `adapter::Reader`, `adapter::ReadAhead` and, with `identify`, `identify_reader` |
//! | `alloc` | `MimeTypeBuf`, and Fetch's header algorithms in `fetch` |
//! | `extended` | `Sniffer::EXTENDED`: today's formats, and no new scriptable answer |
//! | `identify` | `identify`, `inspect` and `Format`: what a whole file is, what it holds, and whether it is what its sender claims |
//! | `upload` | `Policy`: whether to take an upload, and how to store and serve it |
//! | `encoding` | `encoding::determine`: the character encoding that a response declares |
//! | `charset` | `inspect` and `Policy` also name charsets that are not Unicode, such as Shift_JIS |
//! | `legacy` | `Sniffer::WHATWG_2018` and `Sniffer::HTML5_2007` |
//! | `browsers` | Models of Chromium, Firefox and WebKitGTK, the audit, and headers to serve a file with. It includes `identify` |
//! | `load` | With `identify`: `Identifier::load`, which reads tables of your own at run time |
//! | `codegen` | Compiling your own tables from a build script |
//! | `tokio`, `stream`, `http`, `tower` | Adapters for `AsyncRead`, streams of `Bytes`, HTTP bodies and services |
//! | `serde`, `mime` | Conversions |
//! | `ffi` | Names that end in NUL, for C |
//! | `cli` | The `mime-sniff` program |

#![no_std]
#![cfg_attr(docsrs, feature(doc_cfg))]

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(any(feature = "std", test))]
#[macro_use]
#[allow(unused_imports)]
extern crate std;

#[cfg(feature = "std")]
pub mod adapter;
mod base;
#[cfg(feature = "browsers")]
pub mod browsers;
#[cfg(any(feature = "load", feature = "identify"))]
#[cfg_attr(
    not(all(feature = "codegen", feature = "upload")),
    allow(dead_code, unused_imports, reason = "each uses a part")
)]
mod catalogue;
#[cfg(feature = "load")]
pub mod codegen;
mod convert;
#[cfg(feature = "encoding")]
pub mod encoding;
#[cfg(feature = "alloc")]
pub mod fetch;
#[cfg(all(feature = "browsers", not(feature = "alloc")))]
mod fetch;
#[cfg(feature = "identify")]
mod identify;
#[cfg(feature = "legacy")]
pub mod legacy;
mod matcher;
mod mime_type;
mod read_at;
mod sniff;
#[cfg(feature = "upload")]
mod upload;

#[cfg(feature = "identify")]
pub use identify::{
    Agreement, Cause, Charset, Claim, Finding, Format, Identifier, Inspection, UnknownFinding, identify, identify_at,
    inspect, inspect_at,
};
#[cfg(all(feature = "identify", feature = "std"))]
pub use identify::{identify_reader, inspect_reader};
pub use matcher::Rule;
#[cfg(feature = "alloc")]
pub use mime_type::MimeTypeBuf;
pub use mime_type::{
    AllowList, AllowListError, Candidate, Essence, MimeType, Parameters, ParseError, Token, Value,
    is_javascript_essence_match, is_valid_mime_type_string, is_valid_mime_type_string_with_no_parameters,
};
pub use read_at::ReadAt;
pub use sniff::{
    Computed, Context, EncodedBody, Header, Metadata, RESOURCE_HEADER_LEN, Sniffer, Stream, UnknownContext, sniff,
};
#[cfg(feature = "upload")]
pub use upload::{Accepted, Policy, PolicyError, Reason, Refused};

/// For generated code and the program. Not part of the API: any release may change it.
#[doc(hidden)]
pub mod __private {
    #[cfg(all(feature = "identify", feature = "load"))]
    pub use crate::identify::Trace;
    #[cfg(feature = "identify")]
    pub use crate::identify::{Claimed, Job, Wanted, identifier, tree};
    pub use crate::matcher::runtime::*;
    pub use crate::sniff::context::CONTEXTS;
    pub use crate::sniff::sniffer;
    #[cfg(feature = "cli")]
    pub use crate::sniff::trace::trace;
    #[cfg(feature = "upload")]
    pub use crate::upload::Ground;
}

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

#[cfg(all(doctest, feature = "identify", feature = "std"))]
#[doc = include_str!("../docs/identify.md")]
struct IdentifyPage;
