//! What generated code calls, as `rt`. Not part of the API: it changes together with the generator.

pub use core::option::Option::{None, Some};

pub use phf;

pub use super::cursor::Cursor;
pub use super::dispatch::*;
pub use super::list::{Edition, List};
pub use super::profile::{Profile, Strings};
pub use super::rows::*;
pub use super::rule::{Rule, rule};
pub use super::signature::*;
pub use crate::base::compare::{ends, is_name, starts};
pub use crate::base::scan::Class;
pub use crate::base::slice::{clip, skip};
pub use crate::mime_type::essence;
pub use crate::mime_type::record::{Names, Record};

/// Another crate's generated code refuses to compile against any other.
pub const VERSION: &str = env!("CARGO_PKG_VERSION");
