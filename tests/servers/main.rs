//! The examples and the layer, over real connections on loopback.
#![cfg(all(feature = "stream", feature = "tower", feature = "upload"))]

mod examples;
mod layer;
mod memory;
mod uploader;
