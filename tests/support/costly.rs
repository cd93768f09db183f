//! The costliest files that we can construct for `identify`: each keeps one reader busy for as long as it may be.
//!
//! The tests check their answers, and the benchmark times them.

use crate::build::compound::{presentation, scattered, slide_record, with_streams, word_behind};
use crate::build::zip::{Style, TYPES, WORD, archive, halves, types};
use crate::unhex;

const ZIP: &str = "application/zip";
const DOCX: &str = "application/vnd.openxmlformats-officedocument.wordprocessingml.document";
const XML: &str = "application/xml";
const BINARY: &str = "application/octet-stream";
const LEN: usize = 8 << 20;
/// Four deflate blocks that give no byte.
const EMPTY_BLOCKS: &[u8] = b"\x02\x08\x20\x80\x00";

pub struct Costly {
    pub name: &'static str,
    pub bytes: Vec<u8>,
    pub expected: &'static str,
}

fn filled(start: &[u8], filler: &[u8]) -> Vec<u8> {
    [start, &filler.repeat(LEN / filler.len())].concat()
}

pub fn files() -> impl Iterator<Item = Costly> {
    archives().into_iter().chain(others()).map(|(name, build, expected)| Costly { name, bytes: build(), expected })
}

/// For the readers that only `inspect` runs.
pub fn inspected() -> impl Iterator<Item = Costly> {
    const FLAT: &[u8] = b"<?xml version='1.0'?><document mimetype='application/vnd.oasis.opendocument.text'>";
    const FLAT_TEXT: &str = "application/vnd.oasis.opendocument.text-flat-xml";
    const GIF: &[u8] = b"GIF89a\x01\0\x01\0\0\0\0";
    const JPEG: &[u8] = b"\xFF\xD8\xFF\xC0\0\x0B\x08\0\x01\0\x01\x01\x01\x11\0\xFF\xDA\0\x08\x01\x01\0\0\x3F\0";
    const PNG: &[u8] = b"\x89PNG\r\n\x1A\n\0\0\0\x0DIHDR\0\0\0\x01\0\0\0\x01\x08\0\0\0\0....\0\0\0\x01IDAT\x78....";
    fn icon() -> Vec<u8> {
        let entries = unhex("01010000 01002000 10000000 F60F0000").repeat(255);
        let (header, image) = PNG.split_at(33);
        [&unhex("00000100 FF00"), &entries, &filled(header, b"\0\0\0\0tEXt\0\0\0\0"), image].concat()
    }
    fn strips() -> Vec<u8> {
        // Three lists of a million numbers, each of which is the directory's own offset.
        let entries = unhex("1101 0400 00001000 32000000  1701 0400 00001000 32000000  4A01 0400 00001000 32000000");
        filled(&[unhex("49492A00 08000000 0300"), entries, vec![0; 4]].concat(), &unhex("08000000"))
    }
    fn properties() -> Vec<u8> {
        let boxed = |name: &[u8], content: &[u8]| [&(8 + content.len() as u32).to_be_bytes(), name, content].concat();
        // The primary item names the last property that it can, as often as it can.
        let links = boxed(b"ipma", &[unhex("00000001 00000001 0001 FF"), vec![0x7F; 510]].concat());
        let lists = boxed(b"iprp", &[boxed(b"ipco", &boxed(b"free", b"").repeat(0x7F7F)), links].concat());
        let items = [vec![0; 4], boxed(b"pitm", &unhex("00000000 0001")), lists].concat();
        [boxed(b"ftyp", b"mif1\0\0\0\0"), boxed(b"meta", &items)].concat()
    }
    fn package(name: &str, content: &[u8]) -> Vec<u8> {
        let kind = b"application/vnd.oasis.opendocument.text";
        archive(&[("mimetype", kind), ("_rels/.rels", b""), (name, content)], Style::Deflated)
    }
    fn in_xml(start: &[u8], filler: &[u8]) -> Vec<u8> {
        package("content.xml", &[filled(start, filler), filled(b"", filler).repeat(7)].concat())
    }
    fn in_links(filler: &[u8]) -> Vec<u8> {
        package("a.rels", &filled(b"", filler).repeat(4))
    }
    const ODT: &str = "application/vnd.oasis.opendocument.text";
    let cases: [Case; 37] = [
        (
            "package: text of two letters that shrinks less",
            || in_xml(b"<a>", &[&b"ab".repeat(128)[..], b"c"].concat()),
            ODT,
        ),
        ("package: text of one letter", || in_xml(b"<a>", b"a"), ODT),
        ("package: text of two letters", || in_xml(b"<a>", b"ab"), ODT),
        ("package: text of three letters", || in_xml(b"<a>", b"abc"), ODT),
        ("package: names that pass the sieve", || in_xml(b"", b"<scrip>"), ODT),
        ("package: short tags", || in_xml(b"", b"<a>"), ODT),
        ("package: end tags", || in_xml(b"", b"</"), ODT),
        ("package: wanted tags", || in_xml(b"", b"<event>"), ODT),
        ("package: wanted attributes", || in_xml(b"<event ", b"a=''"), ODT),
        ("package: a long name", || in_xml(b"<", b"a"), ODT),
        ("package: a long reference", || in_xml(b"<event a='&#", b"0"), ODT),
        ("package: a comment of dashes", || in_xml(b"<!--", b"-a"), ODT),
        ("package: UTF-16", || in_xml(b"<\0a\0>\0", b"a\0"), ODT),
        ("package: empty relationships", || in_links(b"<Relationship/>"), ODT),
        (
            "package: long targets",
            || in_links(format!("<Relationship Target='{}'/>", "%41".repeat(80)).as_bytes()),
            ODT,
        ),
        ("package: embedded RTF", || package("a", &filled(b"{\\rtf1", b"\\obj").repeat(4)), ODT),
        ("package: embedded entries", || package("a", &entries("a")), ODT),
        (
            "package: embedded records",
            || package("a", &with_streams(&[("Workbook", &filled(b"", b"\x01\0\0\0\x02\0\0\0"))])),
            ODT,
        ),
        (
            "package: an embedded directory that goes back and forth",
            || {
                let chain = Vec::from_iter((0..4000).map(|index| index * 1999 % 4001));
                package("a", &scattered(9, &chain, &word_behind(15_990)))
            },
            ODT,
        ),
        ("flat OpenDocument: short tags", || filled(FLAT, b"<a>"), FLAT_TEXT),
        ("flat OpenDocument: a long name", || filled(&[FLAT, b"<"].concat(), b"a"), FLAT_TEXT),
        ("GIF: short blocks", || filled(&[GIF, b"!\xFE"].concat(), b"\x01a"), "image/gif"),
        ("GIF: zeros", || filled(GIF, b"\0"), "image/gif"),
        ("JPEG: empty segments", || filled(b"\xFF\xD8", b"\xFF\xFE\0\x02"), "image/jpeg"),
        ("JPEG: junk", || filled(b"\xFF\xD8", b"\xFF\0a"), "image/jpeg"),
        ("JPEG: a scan of markers", || filled(JPEG, b"\xFF"), "image/jpeg"),
        ("PNG: empty chunks behind the image", || filled(PNG, b"\0\0\0\0tEXt\0\0\0\0"), "image/png"),
        ("icon: images that share their chunks", icon, "image/vnd.microsoft.icon"),
        ("TIFF: sub-images that share their strips", strips, "image/tiff"),
        ("HEIF: properties", properties, "image/heif"),
        ("WAVE: empty chunks", || filled(b"RIFF\xFF\xFF\xFF\xFFWAVE", b"JUNK\0\0\0\0"), "audio/wav"),
        ("PDF: nearly end marks", || filled(b"%PDF-1.7\n", b"%%EOsF"), "application/pdf"),
        ("text: escapes", || filled(b"", b"\x1B$B\x1B"), "text/plain"),
        ("WebP: empty chunks", || filled(b"RIFF\0\0\0\0WEBP", b"VP8X\0\0\0\0"), "image/webp"),
        (
            "Excel: empty records",
            || with_streams(&[("Workbook", &filled(b"", b"\x01\0\0\0\x02\0\0\0"))]),
            "application/vnd.ms-excel",
        ),
        (
            "PowerPoint: empty records",
            || presentation(&[(1, &slide_record(0xF, 1000, &filled(b"", b"\0")))]),
            "application/vnd.ms-powerpoint",
        ),
        ("compound file: a directory in a circle", || scattered(9, &[0, 1, 0], &word_behind(2)), "application/msword"),
    ];
    cases.into_iter().map(|(name, build, expected)| Costly { name, bytes: build(), expected })
}

type Case = (&'static str, fn() -> Vec<u8>, &'static str);

/// From `0` and `1`, in the order in which an inflater takes them.
fn packed(bits: &str) -> Vec<u8> {
    bits.as_bytes().chunks(8).map(|byte| byte.iter().rfold(0, |byte, bit| byte << 1 | bit & 1)).collect()
}

/// Four deflate blocks with the fixed code: a header, one zero, and the end.
fn short_blocks() -> Vec<u8> {
    packed(&["010", "00110000", "0000000"].concat().repeat(4))
}

/// A deflate block in which each zero takes 15 bits.
fn longest_codes() -> Vec<u8> {
    // It has 257 literals and one distance, and each of their lengths is written in four bits.
    let header = ["001", "00000", "00000", "1111", &"000".repeat(3), &"001".repeat(16)].concat();
    let lengths = [15].into_iter().chain(1..15).chain([0; 241]).chain([15, 0]).map(|len| format!("{len:04b}"));
    packed(&(header + &lengths.collect::<String>() + &"111111111111110".repeat(LEN / 8)))
}

fn entries(name: &str) -> Vec<u8> {
    let word = types(&[WORD]);
    archive(&[vec![(TYPES, &word[..])], vec![(name, &b""[..]); LEN * 2 / (46 + name.len())]].concat(), Style::Stored)
}

fn archives() -> [Case; 14] {
    fn words(filler: &[u8]) -> Vec<u8> {
        archive(&[("mimetype", &filled(b"", filler))], Style::Deflated)
    }
    fn listing(filler: &[u8]) -> Vec<u8> {
        archive(&[(TYPES, &[filled(&types(&[WORD]), filler), filled(b"", filler).repeat(7)].concat())], Style::Deflated)
    }
    [
        ("ZIP: empty deflate blocks", || archive(&[(TYPES, &filled(b"", EMPTY_BLOCKS))], Style::Raw), ZIP),
        (
            "ZIP: deflate blocks of one byte",
            || archive(&[("mimetype", &filled(b"", &short_blocks()))], Style::Raw),
            ZIP,
        ),
        ("ZIP: the longest codes", || archive(&[("mimetype", &longest_codes())], Style::Raw), ZIP),
        (
            "ZIP: types that pass the sieve",
            || listing(b"<a ContentType='application/vnd.ms-aaaaaaaaaaaaaaaaa.main+xml'/>"),
            ZIP,
        ),
        ("ZIP: words of one letter", || words(b"a "), ZIP),
        (
            "ZIP: types that nearly match",
            || listing(&[&b"<a ContentType='application/vnd.ms-"[..], &b"macroEnabled".repeat(19), b"'/>"].concat()),
            ZIP,
        ),
        ("ZIP: character references", || words(b"&#9 "), ZIP),
        ("ZIP: UTF-16", || words(b"a\0"), ZIP),
        ("ZIP: short names", || entries("a"), DOCX),
        ("ZIP: names that nearly match", || entries(&format!("Payload/{}", ".app".repeat(250))), DOCX),
        ("ZIP: no directory", || filled(b"", &halves(&[("a", b"")], Style::Stored).0), ZIP),
        ("ZIP: false descriptors", || filled(&halves(&[("a", b"")], Style::Streamed).0[..31], b"PK\x07\x08"), ZIP),
        ("ZIP: nearly a descriptor", || filled(&halves(&[("a", b"")], Style::Streamed).0[..31], b"P\x07\x07\x08"), ZIP),
        ("ZIP: false end records", || filled(b"\x01", b"PK\x05\x06\0\0\0\0\0\0\0\0\0\x10\0\0\0\0\0\0"), BINARY),
    ]
}

fn others() -> [Case; 18] {
    fn tiff() -> Vec<u8> {
        // The directory has 65,535 entries, and is its own sub-image eight times.
        let (sub_images, make) = (unhex("4A01 0400 08000000 08000000"), unhex("0F01 0200 20000000 00200000"));
        [unhex("49492A00 28000000"), unhex("28000000").repeat(8), vec![0xFF; 2], sub_images, make.repeat(65_534)]
            .concat()
    }
    fn compound() -> Vec<u8> {
        let directory = word_behind(17_000);
        scattered(9, &Vec::from_iter((0..directory.len().div_ceil(512)).map(|index| index * 9 % 4253)), &directory)
    }
    [
        ("zlib: empty blocks", || filled(b"\x78\x9C", EMPTY_BLOCKS), BINARY),
        ("compound file: scattered names", compound, "application/x-ole-storage"),
        ("MP4: empty boxes", || filled(b"\0\0\0\x10ftypmp42\0\0\0\0", b"\0\0\0\x08free"), "video/mp4"),
        ("WebM: empty elements", || filled(b"\x1A\x45\xDF\xA3\x87\x42\x82\x84webm", b"\xEC\x80"), "video/webm"),
        (
            "ASF: streams",
            || {
                let stream = unhex("9107DCB7B7A9CF118EE600C00C205365 0000000000000000");
                filled(&unhex("3026B2758E66CF11A6D900AA0062CE6C FFFFFFFF00000000"), &stream)
            },
            "application/vnd.ms-asf",
        ),
        ("Ogg: streams", || filled(b"", &[&b"OggS\0\x02"[..], &[0; 21]].concat()), "application/ogg"),
        ("ID3: empty tags", || filled(b"", b"ID3\x04\0\0\0\0\0\0"), "audio/mpeg"),
        ("ID3: padding", || filled(b"ID3\x04\0\0\0\0\0\0", b"\0"), "audio/mpeg"),
        ("PNG: empty chunks", || filled(b"\x89PNG\r\n\x1A\n", b"\0\0\0\0tEXt\0\0\0\0"), "image/png"),
        ("gzip: empty blocks", || filled(b"\x1F\x8B\x08\0\0\0\0\0\0\0", EMPTY_BLOCKS), "application/gzip"),
        ("Protocol Buffers: fields", || filled(b"", b"\x08\x01"), BINARY),
        ("rows that are nearly a table", || filled(b"", b"\"\",;|\t1,;|\t,;|\t,;|\t,;|\t,;|\t,;|\t);\n"), "text/plain"),
        ("TIFF: tags", tiff, "image/tiff"),
        ("markup: instructions", || filled(b"", b"<??>"), XML),
        ("markup: declarations", || filled(b"<!DOCTYPE a [", b"<!a''>"), XML),
        ("markup: attributes", || filled(b"<r ", b"a=''"), XML),
        ("JSON: keys", || filled(b"{", b"\"a\":\"\","), "application/json"),
        ("lines", || filled(b"", b"a\n"), "text/plain"),
    ]
}
