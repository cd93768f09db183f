//! The groups and HTTP's byte classes, as `build.rs` makes them of `signatures/`.

#![allow(unused, clippy::all)]

use crate::base::Lookup;

mod rt {
    pub use phf;

    pub use crate::base::compare::{ends, is_name, starts};
    pub use crate::base::scan::Class;
}

include!(concat!(env!("OUT_DIR"), "/groups.rs"));
