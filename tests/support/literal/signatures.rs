//! Each `algorithm`, on a whole input.

use super::tables::{Profile, Row, strings};

pub fn matches(profile: &Profile, row: &Row, input: &[u8]) -> bool {
    let name = row.text("algorithm").unwrap();
    let mut values = strings(row.keys.get("values"));
    if values.is_empty() {
        values.push(if name == "pe" { "PE\0\0" } else { name });
    }
    let any = |test: &dyn Fn(&[u8]) -> bool| values.iter().any(|value| test(value.as_bytes()));
    match name {
        "mp4" => any(&|brand| mp4(input, brand)),
        "ftyp-brand" => any(&|brand| ftyp_brand(input, brand)),
        "webm" => any(&|doctype| webm(input, doctype)),
        "ebml-doctype" => any(&|doctype| ebml_doctype(input) == Some(doctype)),
        "mp3" => mpeg(profile, input, 3),
        "mp1" => mpeg(profile, input, 1),
        "mp2" => mpeg(profile, input, 2),
        "adts" => adts(input),
        "pe" => {
            at(input, 0, b"MZ") && little(input, 60, 4).is_some_and(|offset| any(&|value| at(input, offset, value)))
        }
        "zip-entry" => zip_names(input)
            .iter()
            .any(|name| any(&|value| name.starts_with(value) || !name.is_empty() && value == [*name, b"\0"].concat())),
        "xml-root" => {
            let space = &profile.classes["whitespace"];
            let ends = |s: usize| input.get(s).is_some_and(|byte| space.contains(byte) || b"/>".contains(byte));
            first_element(input, 0, space, true)
                .is_some_and(|s| any(&|name| at(input, s, name) && ends(s + name.len())))
        }
        "feed" => {
            let start = if at(input, 0, b"\xEF\xBB\xBF") { 3 } else { 0 };
            first_element(input, start, &profile.classes["whitespace"], false)
                .is_some_and(|s| feed(&input[s..], &values))
        }
        "feed-2007" => first_element(input, 0, &profile.classes["feed-whitespace"], false)
            .is_some_and(|s| feed(input[s..].split(|&byte| byte == b'>').next().unwrap(), &values)),
        _ => panic!("no literal version of {name}"),
    }
}

fn at(input: &[u8], s: usize, bytes: &[u8]) -> bool {
    input.get(s..).is_some_and(|rest| rest.starts_with(bytes))
}

fn find(input: &[u8], from: usize, bytes: &[u8]) -> Option<usize> {
    (from..input.len()).find(|&s| at(input, s, bytes))
}

fn big(bytes: &[u8]) -> usize {
    bytes.iter().fold(0, |value: usize, &byte| value.saturating_mul(256).saturating_add(byte.into()))
}

fn little(input: &[u8], s: usize, len: usize) -> Option<usize> {
    Some(big(&input.get(s..s + len)?.iter().rev().copied().collect::<Vec<_>>()))
}

fn mp4(sequence: &[u8], brand: &[u8]) -> bool {
    if sequence.len() < 12 {
        return false;
    }
    let box_size = big(&sequence[..4]);
    if sequence.len() < box_size || !box_size.is_multiple_of(4) || !at(sequence, 4, b"ftyp") {
        return false;
    }
    at(sequence, 8, brand) || (16..box_size).step_by(4).any(|bytes_read| at(sequence, bytes_read, brand))
}

fn ftyp_brand(input: &[u8], brand: &[u8]) -> bool {
    let size = if at(input, 4, b"ftyp") { big(&input[..4]) } else { 0 };
    size < 65536 && size.is_multiple_of(4) && (8..size).step_by(4).take(2 + 128).any(|s| s != 12 && at(input, s, brand))
}

fn vint_size(sequence: &[u8], iter: usize) -> usize {
    let (mut mask, mut number_size) = (128, 1);
    while number_size < 8 && sequence[iter] & mask == 0 {
        mask >>= 1;
        number_size += 1;
    }
    number_size
}

fn webm(sequence: &[u8], doctype: &[u8]) -> bool {
    let length = sequence.len();
    if !at(sequence, 0, b"\x1A\x45\xDF\xA3") {
        return false;
    }
    let mut iter = 4;
    while iter < length && iter < 38 {
        if at(sequence, iter, b"\x42\x82") {
            iter += 2;
            if iter >= length {
                return false;
            }
            iter += vint_size(sequence, iter);
            if iter >= length - 4 {
                return false;
            }
            if (iter..length).find(|&s| sequence[s] != 0).is_some_and(|s| at(sequence, s, doctype)) {
                return true;
            }
        }
        iter += 1;
    }
    false
}

fn ebml_doctype(input: &[u8]) -> Option<&[u8]> {
    let vint = |s: &mut usize| {
        input.get(*s)?;
        let size = vint_size(input, *s);
        let mut bytes = input.get(*s..*s + size)?.to_vec();
        bytes[0] &= (0xFF_u32 >> size) as u8;
        *s += size;
        Some(big(&bytes))
    };
    let mut s = at(input, 0, b"\x1A\x45\xDF\xA3").then_some(4)?;
    let end = vint(&mut s)?.saturating_add(s);
    for _ in 0..128 {
        if s >= end {
            break;
        }
        let is_doctype = at(input, s, b"\x42\x82");
        vint(&mut s)?;
        let size = vint(&mut s)?;
        if is_doctype {
            return input[s..].get(..size)?.split(|&byte| byte == 0).next();
        }
        s = s.checked_add(size)?;
    }
    None
}

fn mpeg(profile: &Profile, sequence: &[u8], layer: usize) -> bool {
    const LAYER_2: [usize; 15] = [0, 32, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320, 384];
    let rate = |table: &str, index: usize| profile.rates[table][index].as_integer().unwrap() as usize;
    let frame_size = |s: usize| {
        let header = big(sequence.get(s..s + 4)?);
        let (version, bit_rate, sample_rate) = (header >> 19 & 3, header >> 12 & 15, header >> 10 & 3);
        if header >> 21 != 0x7FF
            || version == 1
            || 4 - (header >> 17 & 3) != layer
            || bit_rate == 15
            || sample_rate == 3
        {
            return None;
        }
        if layer == 1 {
            let slots = 12 * 32_000 * bit_rate / rate("sample-rate", sample_rate) + (header >> 9 & 1);
            return Some(if version == 3 && bit_rate > 0 { 4 * slots } else { 0 });
        }
        let (bit_rate, scale) = match (version, layer) {
            (3, 3) => (rate("mp3-rates", bit_rate), 144),
            (_, 3) => (rate("mp2.5-rates", bit_rate), 72),
            (3, _) => (LAYER_2[bit_rate] * 1000, 144),
            _ => (rate("mp2.5-rates", bit_rate), 144),
        };
        Some(bit_rate * scale / (rate("sample-rate", sample_rate) / [4, 0, 2, 1][version]) + (header >> 9 & 1))
    };
    frame_size(0).is_some_and(|size| size >= 4 && frame_size(size).is_some())
}

fn adts(input: &[u8]) -> bool {
    if input.len() < 6 || input[0] != 0xFF || input[1] & 0xF6 != 0xF0 || input[2] >> 2 & 15 > 12 {
        return false;
    }
    let length = big(&input[3..6]) >> 5 & 0x1FFF;
    length >= 7 && at(input, length, &input[..3])
}

fn zip_names(input: &[u8]) -> Vec<&[u8]> {
    let false_signatures = std::cell::Cell::new(0);
    let entry = |s: usize| {
        at(input, s, b"PK\x03\x04").then_some(())?;
        let name = input.get(s + 30..s + 30 + little(input, s + 26, 2)?)?;
        let data = s + 30 + name.len() + little(input, s + 28, 2)?;
        let ends_descriptor = |next: usize| {
            let layouts = [(4, 8), (8, 8), (4, 16), (8, 16)].into_iter();
            layouts
                .filter(|(before, sizes)| next >= data + before + sizes)
                .any(|(before, sizes)| little(input, next - sizes, 4) == Some(next - sizes - before - data))
        };
        let next = match input[s + 6] & 8 {
            0 => data.checked_add(little(input, s + 18, 4)?),
            _ => (data + 12..input.len())
                .filter(|&next| at(input, next, b"PK\x03\x04"))
                .take_while(|_| false_signatures.get() < 64)
                .inspect(|&next| false_signatures.set(false_signatures.get() + usize::from(!ends_descriptor(next))))
                .find(|&next| ends_descriptor(next)),
        };
        Some((name, next))
    };
    std::iter::successors(entry(0), |(_, next)| entry((*next)?)).map(|(name, _)| name).collect()
}

fn first_element(sequence: &[u8], mut s: usize, space: &[u8], is_xml: bool) -> Option<usize> {
    for _ in 0..if is_xml { 128 } else { usize::MAX } {
        while space.contains(sequence.get(s)?) {
            s += 1;
        }
        s = if at(sequence, s, b"<!--") {
            find(sequence, s + 4, b"-->")? + 3
        } else if at(sequence, s, b"<!") {
            find(sequence, s + 2, b">")? + 1
        } else if at(sequence, s, b"<?") {
            find(sequence, s + 2, b"?>")? + 2
        } else if is_xml && b"]>".contains(&sequence[s]) {
            s + 1
        } else {
            return (sequence[s] == b'<').then_some(s + 1);
        };
    }
    None
}

fn feed(element: &[u8], values: &[&str]) -> bool {
    at(element, 0, values[0].as_bytes())
        && values[1..].iter().all(|url| find(element, values[0].len(), url.as_bytes()).is_some())
}
