//! Seeded inputs that land on and beside a profile's rows.

use fastrand::Rng;
use mime_sniff::Context;

use super::sniff::Resource;
use super::tables::{Profile, Row, strings};

pub const CONTEXTS: [Context; 9] = [
    Context::Browsing,
    Context::Image,
    Context::AudioVideo,
    Context::Font,
    Context::Plugin,
    Context::Style,
    Context::Script,
    Context::TextTrack,
    Context::CacheManifest,
];

pub const CONTENT_TYPES: [&str; 24] = [
    "",
    "bogus",
    "*/*",
    "*/*;a=b",
    "Unknown/Unknown",
    "application/unknown",
    "text/plain",
    "text/plain ",
    "TEXT/PLAIN",
    "text/plain; charset=UTF-8",
    "text/plain; charset=utf-8",
    "text/plain; charset=ISO-8859-1",
    "text/plain; charset=iso-8859-1",
    "text/html",
    "TEXT/html; x=\"y\"",
    "text/xml",
    "application/xml",
    "image/svg+xml",
    "image/png",
    "audio/mpeg",
    "video/mp4;a=b",
    "application/ogg",
    "application/pdf",
    "font/ttf",
];

fn pick<T: Copy>(rng: &mut Rng, items: &[T]) -> T {
    items[rng.usize(..items.len())]
}

fn random(rng: &mut Rng, len: usize) -> Vec<u8> {
    (0..len).map(|_| rng.u8(..)).collect()
}

/// Often short, and often at the edge of a window.
fn length(rng: &mut Rng) -> usize {
    match rng.u8(..10) {
        0 => pick(rng, &[512, 1445, 8192]) + 4 - rng.usize(..24),
        1 => rng.usize(..600),
        2..6 => rng.usize(..40),
        _ => 0,
    }
}

pub fn resource(rng: &mut Rng, profile: &Profile) -> Resource {
    Resource {
        content_type: (rng.u8(..4) > 0).then(|| pick(rng, &CONTENT_TYPES).into()),
        no_sniff: rng.u8(..4) == 0,
        supported: rng.u8(..4) > 0,
        content_encoding: rng.u8(..4) == 0,
        context: if rng.bool() { Context::Browsing } else { pick(rng, &CONTEXTS) },
        body: body(rng, profile),
    }
}

pub fn body(rng: &mut Rng, profile: &Profile) -> Vec<u8> {
    let mut body = Vec::new();
    if !profile.rows.is_empty() && rng.u8(..10) > 0 {
        // Rows with an algorithm have more ways to go wrong, so they get more draws.
        let rows = [(); 3].map(|()| &profile.rows[rng.usize(..profile.rows.len())]);
        body = example(rng, profile, rows.iter().find(|row| row.text("algorithm").is_some()).unwrap_or(&rows[0]));
    }
    let len = length(rng);
    body.extend(if rng.bool() { random(rng, len) } else { vec![b'a'; len] });
    for _ in 0..pick(rng, &[0, 0, 0, 1, 1, 3]) {
        let reach = pick(rng, &[8, 48, usize::MAX]);
        let at = rng.usize(..=body.len().min(reach));
        match (rng.u8(..6), at < body.len()) {
            (0, _) => body.truncate(at),
            (1, _) => body.truncate(body.len().saturating_sub(rng.usize(..4))),
            (2, _) => body.insert(at, pick(rng, b"\0\t\n\x0B\x0C\r >\x1B\x1F")),
            (3, true) => body[at] ^= 1 << rng.u8(..8),
            (4, true) => body[at] = rng.u8(..),
            (_, true) => drop(body.remove(at)),
            _ => body.push(0),
        }
    }
    body
}

/// Bytes that the row is likely to match.
pub fn example(rng: &mut Rng, profile: &Profile, row: &Row) -> Vec<u8> {
    let mut body = row.text("algorithm").map_or(Vec::new(), |name| structure(rng, name, row));
    for (offset, values, mask) in &row.pattern {
        let fits = body.get(*offset).is_some_and(|byte| values.contains(&(byte & mask)));
        body.resize_with(body.len().max(offset + 1), || b'a');
        if !fits {
            body[*offset] = pick(rng, values) & mask | rng.u8(..) & !mask;
        }
    }
    let ignored = row
        .text("ignore")
        .map_or(Vec::new(), |class| (0..length(rng)).map(|_| pick(rng, &profile.classes[class])).collect());
    [ignored, body].concat()
}

fn structure(rng: &mut Rng, algorithm: &str, row: &Row) -> Vec<u8> {
    let values = strings(row.keys.get("values"));
    let value = if values.is_empty() { algorithm } else { pick(rng, &values) }.as_bytes();
    match algorithm {
        "mp4" | "ftyp-brand" => {
            let len = pick(rng, &[12, 16, 20, 24, 32, 1444, 1448]);
            let size = if rng.u8(..4) == 0 { rng.u32(..40) } else { len as u32 };
            let mut body = [&size.to_be_bytes()[..], b"ftyp", &vec![b'x'; len]].concat();
            let slot = pick(rng, &[8, 8, 12, 16, len - 4, len]).max(8);
            body[slot..slot + value.len()].copy_from_slice(value);
            body.truncate(len + pick(rng, &[0, 4]));
            body
        }
        "webm" | "ebml-doctype" => {
            let mut elements = b"\x42\x86\x81\x01".repeat(rng.usize(..10));
            elements.extend(pick(rng, &[&b""[..], b"", b"\xEC\x81\x42", b"\x42\x82\x81x", b"\xEC\x80"]));
            let (size, zeros) = (rng.usize(1..=8), if rng.u8(..3) == 0 { length(rng) } else { 0 });
            let vint = (1 << (7 * size) | value.len() as u64).to_be_bytes();
            [
                &b"\x1A\x45\xDF\xA3"[..],
                pick(rng, &[&b"\xBF"[..], b"\x40\x50", b"\x88"]),
                &elements,
                b"\x42\x82",
                &vint[8 - size..],
                &vec![0; zeros],
                value,
            ]
            .concat()
        }
        "mp3" | "mp2" | "mp1" => {
            // Repeating the header at every offset in step with a guess finds the true size often.
            let header = [
                0xFF,
                0xE0 | rng.u8(..4) << 3 | (4 - (algorithm.as_bytes()[2] - b'0')) << 1 | rng.u8(..2),
                rng.u8(..),
                0,
            ];
            [&header[..], &vec![0; rng.usize(..3)], &header[..3].repeat(pick(rng, &[40, 480, 600]))].concat()
        }
        "adts" => {
            let len = rng.usize(..300);
            let header = [0xFF, 0xF1, rng.u8(..), 0x80, (len >> 3) as u8, (len << 5) as u8];
            [&header[..], &vec![0; len.saturating_sub(6)], &header].concat()
        }
        "pe" => {
            let offset = 64 + length(rng);
            let value = if values.is_empty() { b"PE\0\0" } else { value };
            [&b"MZ"[..], &[0; 58], &(offset as u32).to_le_bytes(), &vec![0; offset - 64], value].concat()
        }
        "zip-entry" => {
            let value = value.strip_suffix(b"\0").filter(|_| rng.u8(..4) > 0).unwrap_or(value);
            let mut body: Vec<_> = (0..rng.u8(..3)).flat_map(|_| zip_entry(rng, b"other", value)).collect();
            body.extend(zip_entry(rng, value, b"inner"));
            body
        }
        _ => {
            let prolog = [
                "\u{FEFF}",
                " ",
                "\n",
                "\x0C",
                "<!-- > -->",
                "<!-->-->",
                "<!DOCTYPE x>",
                "<?xml ? > ?>",
                "<!x [<!y>]>",
                "<!-",
                "x",
            ];
            let mut body = if algorithm == "xml-root" { "<?xml?>".into() } else { String::new() };
            body.extend((0..rng.u8(..4)).map(|_| pick(rng, &prolog)));
            let mut rest = if algorithm == "xml-root" { Vec::new() } else { values[1..].to_vec() };
            rest.extend([" ", pick(rng, &[">", "/", "x", "http://", " "])]);
            rng.shuffle(&mut rest);
            format!("{body}{}<{}{}", " ".repeat(length(rng)), values[0], rest.concat()).into()
        }
    }
}

/// An entry whose data may be a stored archive that has an entry named `inner`.
fn zip_entry(rng: &mut Rng, name: &[u8], inner: &[u8]) -> Vec<u8> {
    let len = length(rng);
    let data = if rng.u8(..4) == 0 { zip_entry(rng, inner, b"x") } else { random(rng, len) };
    let (size, extra) = (data.len() as u64, rng.usize(..6));
    let descriptor = rng.bool().then(|| {
        let size = &size.to_le_bytes()[..pick(rng, &[4, 8])];
        [pick(rng, &[&b""[..], b"PK\x07\x08"]), b"crc!", size, size].concat()
    });
    let (flags, size) = if descriptor.is_some() { (8, 0) } else { (0, size as u32) };
    let lengths = [name.len() as u8, 0, extra as u8, 0];
    [
        &b"PK\x03\x04\x14\0"[..],
        &[flags],
        &[0; 11],
        &size.to_le_bytes(),
        &[0; 4],
        &lengths,
        name,
        &vec![0; extra],
        &data,
        &descriptor.unwrap_or_default(),
    ]
    .concat()
}
