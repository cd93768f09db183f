//! The C interface. cbindgen copies the comments of what is exported into the header.

mod audit;
mod boundary;
mod format;
mod headers;
mod identify;
mod owned;
mod read_at;
mod sniff;
mod upload;

use mime_sniff::Identifier;

/// A thread may have as little as 64 KiB of stack.
const IDENTIFIER: Identifier = Identifier::BUILT_IN.using_heap();
