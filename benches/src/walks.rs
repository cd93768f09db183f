//! Each profile on the slowest inputs that we can construct.

use mime_sniff::{Metadata, Sniffer};
use support::slow;

use crate::harness::Harness;
use crate::inputs::filled;

pub const PROFILES: [Sniffer; 4] = [Sniffer::STANDARD, Sniffer::EXTENDED, Sniffer::WHATWG_2018, Sniffer::HTML5_2007];
/// What the other inputs are held against.
pub const TEXT: &str = "text";

pub fn input(sniffer: Sniffer) -> String {
    format!("slowest, {}", sniffer.name())
}

pub fn run(harness: &mut Harness) {
    let (none, html) = (Metadata::new(), Metadata::from_content_type(b"text/html"));
    for sniffer in PROFILES {
        let own = match sniffer.name() {
            "extended" => Some((none, slow::extended())),
            "standard" => None,
            _ => Some((html, slow::feeds())),
        };
        for (metadata, inputs) in [(none, for_every_profile())].into_iter().chain(own) {
            for slow in inputs {
                let compute = |bytes| sniffer.compute(metadata, bytes).mime_type();
                assert_eq!(compute(&slow.bytes).unwrap().essence(), slow.expected, "{}", slow.name);
                harness.time(&input(sniffer), &slow.name, &[&slow.bytes[..]], compute);
            }
        }
    }
}

/// After text, each makes one loop of the standard's matcher run to the end of the window.
fn for_every_profile() -> Vec<slow::Slow> {
    let ebml = |elements: &[u8]| filled(&[b"\x1A\x45\xDF\xA3", elements].concat(), b"\0");
    let inputs = [
        (TEXT, b"The quick brown fox jumps over the lazy dog.\n".repeat(183), "text/plain"),
        ("whitespace", b" \n".repeat(4096), "text/plain"),
        ("whitespace and tag", [&[b' '; 1430][..], b"<!DOCTYPE HTMLx"].concat(), "text/plain"),
        ("longest ftyp box", filled(b"\0\0\x05\xA4ftyp", b"mp3 "), "application/octet-stream"),
        ("many doctypes", ebml(&b"\x42\x82\x81\0".repeat(9)), "application/octet-stream"),
        ("padded doctypes", ebml(&b"\x42\x82\x81\0\0\0\0".repeat(5)), "application/octet-stream"),
    ];
    inputs.map(|(name, bytes, expected)| slow::Slow { name: name.into(), bytes, expected }).into()
}
