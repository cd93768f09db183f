//! The library, but for its adapters.

mod allocation;
#[cfg(feature = "browsers")]
mod browser_models;
mod catalogue;
mod conformance;
#[cfg(all(feature = "http", feature = "mime", feature = "serde"))]
mod conversions;
#[cfg(feature = "encoding")]
mod encoding;
#[cfg(feature = "extended")]
mod extended;
mod folders;
#[cfg(all(feature = "identify", feature = "std"))]
mod identify;
mod imports;
#[cfg(feature = "legacy")]
mod legacy;
#[cfg(feature = "alloc")]
mod mime_type;
#[cfg(feature = "browsers")]
mod observations;
mod properties;
#[cfg(feature = "browsers")]
mod real_browsers;
#[cfg(feature = "codegen")]
mod rebuild;
/// The program is no library, so its reader of `sections.toml` is compiled again.
#[cfg(feature = "cli")]
#[path = "../../src/bin/mime-sniff/tables/spec/record.rs"]
#[allow(dead_code, reason = "the program uses the rest")]
mod review_record;
#[cfg(feature = "cli")]
mod schema;
#[cfg(feature = "cli")]
mod sections;
mod stream;
#[cfg(all(feature = "upload", feature = "std"))]
mod upload;
#[cfg(feature = "codegen")]
mod validation;
#[cfg(all(feature = "extended", feature = "legacy", feature = "alloc"))]
mod walks;
#[cfg(feature = "std")]
mod wpt;
