//! The standard, step by step, over tables read straight from the TOML.
//!
//! This is the oracle for the generated code. It is slow on purpose and shares no code with the crate.

pub mod compare;
pub mod inputs;
pub mod mime;
mod order;
pub mod prescan;
pub mod signatures;
pub mod sniff;
pub mod tables;
