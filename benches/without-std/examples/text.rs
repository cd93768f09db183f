//! Sniffs a resource header of text so many times, for `scripts/vectors`.

use std::hint::black_box;

use without_std::{Essence, RESOURCE_HEADER_LEN, sniff};

/// WebAssembly has no arguments.
const CALLS: usize = 10_000;

fn main() {
    let calls = std::env::args().nth(1).map_or(CALLS, |calls| calls.parse().unwrap());
    let text = &b"The quick brown fox jumps over the lazy dog.\n".repeat(40)[..RESOURCE_HEADER_LEN];
    for _ in 0..calls {
        assert!(sniff(black_box(text)) == Essence::TEXT_PLAIN);
    }
}
