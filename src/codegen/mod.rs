//! Compiles your own signature tables into a `Sniffer`, from a build script.
//!
#![cfg_attr(feature = "codegen", doc = "```no_run")]
#![cfg_attr(not(feature = "codegen"), doc = "```ignore")]
//! // build.rs, with `mime-sniff` and its `codegen` feature in `[build-dependencies]`
//! fn main() {
//!     mime_sniff::codegen::build("signatures", "sniffer.rs");
//! }
//! ```
//!
//! ```text
//! // src/lib.rs
//! include!(concat!(env!("OUT_DIR"), "/sniffer.rs"));
//! ```
//!
//! The folder holds a `profile.toml`, which stands alone or extends a built-in profile. The
//! generated file defines:
//!
//! - `SNIFFER`, the compiled profile;
//! - an `Essence` constant for each type in your own `types.toml`;
//! - `IDENTIFIER`, if the profile has formats, as one that extends `identify` does;
//! - `extension(Essence)` and `lookup(&str)`, which know your types as well as the built-in ones.

#![allow(clippy::needless_doctest_main)]

// The hidden modules are for the program and the fuzzers, and any release may change them.
mod api;
#[cfg(feature = "codegen")]
mod cargo;
#[cfg(feature = "codegen")]
#[doc(hidden)]
pub mod emit;
#[cfg(feature = "codegen")]
mod examples;
#[doc(hidden)]
pub mod folder;
mod interpret;
mod run_time;
#[doc(hidden)]
pub mod tables;

pub use api::Error;
#[cfg(feature = "codegen")]
pub use api::{build, generate};
#[cfg(feature = "codegen")]
#[doc(hidden)]
pub use examples::{Example, RowExamples, examples};
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use examples::{MatchExamples, MatchId};
#[doc(hidden)]
pub use interpret::interpret;
#[cfg(feature = "identify")]
#[doc(hidden)]
pub use interpret::{interpret_formats, interpret_plainly};
#[cfg(feature = "identify")]
pub use run_time::load_identifier;
pub use run_time::load_sniffer;

/// The crate's own `signatures/`, which the build has embedded.
#[doc(hidden)]
pub fn built_in() -> tables::source::Source {
    const FILES: tables::source::Files = include!(concat!(env!("OUT_DIR"), "/files.rs"));
    tables::source::Source::BuiltIn(FILES, Default::default())
}

/// The types that the standard or a browser would not leave inactive, as the build has worked them out.
#[doc(hidden)]
pub fn active_types() -> tables::model::Group {
    const ACTIVE: [&[&str]; 3] = include!(concat!(env!("OUT_DIR"), "/active.rs"));
    let [types, suffixes, essences] = ACTIVE.map(|names| names.iter().copied().map(Into::into).collect());
    tables::model::Group { types, suffixes, essences, ..Default::default() }
}
