//! Scanning, comparing and looking up bytes. Nothing here knows of MIME types.

pub(crate) mod compare;
pub(crate) mod field;
pub(crate) mod key;
pub(crate) mod lookup;
pub(crate) mod scan;
pub(crate) mod slice;
pub(crate) mod vint;

pub(crate) use lookup::Lookup;
