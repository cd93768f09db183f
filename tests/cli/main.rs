//! The `mime-sniff` program.
#![cfg(feature = "cli")]

mod accept;
mod audit;
mod batch;
mod identify;
mod jobs;
mod program;
mod responses;
mod sniff;
mod tables;
