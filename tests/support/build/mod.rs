//! Containers, built byte by byte.

pub mod compound;
pub mod zip;
