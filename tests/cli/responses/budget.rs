//! The work that a file may cost. What was not paid for shows as a cut body, so nothing here is timed.

use support::build::zip::{Style, TYPES, archive};

use super::*;

const ZEROS: &[u8] = include_bytes!("../../data/responses/gibibyte-of-zeros.br");
const DOCX: &[u8] = include_bytes!("../../data/files/streamed-small.docx");
const UNREAD: &str = "null null null null true cut";

fn untyped(coding: &str) -> String {
    format!("Content-Encoding: {coding}\r\n")
}

fn count_read(input: &[u8]) -> usize {
    answers(input, 0, &[]).iter().filter(|answer| answer["body"] == "read").count()
}

fn best_gzip(bytes: &[u8]) -> Vec<u8> {
    drained(flate2::read::GzEncoder::new(bytes, Compression::best()))
}

/// A short ZIP archive whose list of types inflates to 800 kB.
fn long_listing() -> Vec<u8> {
    archive(&[(TYPES, format!("<Types>{}</Types>", "<a/>".repeat(200_000)).as_bytes())], Style::Deflated)
}

/// Brotli with a window of 64 KiB: some empty metadata blocks, and then the bytes in uncompressed meta-blocks.
fn brotli(empty_blocks: usize, bytes: &[u8]) -> Vec<u8> {
    let block = |part: &[u8]| [&((part.len() as u32 - 1) << 3 | 1 << 19).to_le_bytes()[..3], part].concat();
    [vec![0x0C], vec![0x06; empty_blocks], bytes.chunks(50_000).flat_map(block).collect(), vec![0x03]].concat()
}

/// In each coding, the page behind about `len` bytes that give nothing.
fn padded_pages(len: usize) -> [(&'static str, Vec<u8>); 6] {
    let padded = |start: &[u8], nothing: &[u8], end: &[u8]| [start, &nothing.repeat(len / nothing.len()), end].concat();
    let (empty_blocks, member) = (b"\x02\x08\x20\x80\x00", gzip(PAGE));
    let last_block = [&((PAGE.len() as u32) << 3 | 1).to_le_bytes()[..3], PAGE].concat();
    [
        ("gzip", padded(&member[..10], empty_blocks, &member[10..])),
        ("gzip", padded(b"", &gzip(b""), &member)),
        ("deflate", padded(b"", empty_blocks, &deflate(PAGE))),
        ("br", brotli(len, PAGE)),
        ("zstd", padded(b"\x28\xB5\x2F\xFD\0\0", b"\0\0\0", &last_block)),
        ("zstd", padded(b"", b"\x50\x2A\x4D\x18\0\0\0\0", ZSTD)),
    ]
}

#[test]
fn input_that_gives_nothing_costs_too_and_clears_nothing() {
    for (len, expected) in [(10_000, "text/html KOI8-R text/html unclaimed true read"), (8 << 20, UNREAD)] {
        for (coding, body) in padded_pages(len) {
            let (headers, body) = (untyped(&format!("{coding}, gzip, gzip")), gzip(&gzip(&body)));
            let in_chunks = archived(&format!("{headers}Transfer-Encoding: chunked\r\n"), &chunked(&body, 99));
            for input in [http(&headers, &body), gzip(&in_chunks)] {
                assert_eq!(only_verdict(&input, 0, &[]), expected, "{coding}");
            }
        }
    }
}

#[test]
fn a_coding_that_was_not_reached_is_not_taken_for_undone() {
    for (outer, padded) in padded_pages(8 << 20) {
        for inner in ["gzip", "deflate", "br", "zstd"] {
            let input = http(&untyped(&format!("{inner}, {outer}, gzip, gzip")), &gzip(&gzip(&padded)));
            assert_eq!(only_verdict(&input, 0, &[]), UNREAD, "{inner} in {outer}");
        }
    }
}

#[test]
fn bombs_cost_no_other_body_its_answer() {
    let zstd_zeros = [&b"\x28\xB5\x2F\xFD\0\x70"[..], &b"\x02\0\x10\0".repeat(999), b"\x01\0\0"].concat();
    for (coding, bomb) in [("br, gzip", gzip(ZEROS)), ("zstd, gzip", gzip(&zstd_zeros))] {
        for (page_coding, page) in [("gzip", gzip(PAGE)), ("br", BROTLI.into()), ("zstd", ZSTD.into())] {
            let mut records = vec![archived(&untyped(coding), &bomb); 30];
            records.push(archived(&coded(page_coding), &page));
            for input in [records.concat(), records.iter().flat_map(|record| gzip(record)).collect()] {
                let verdicts: Vec<_> = answers(&input, 0, &[]).iter().map(verdict).collect();
                assert!(verdicts[..30].iter().all(|verdict| verdict.ends_with(" cut")), "{verdicts:?}");
                assert_eq!(verdicts[30], AS_PAGE, "{page_coding} behind {coding}");
            }
        }
    }
}

#[test]
fn what_brotli_decodes_and_has_not_given_costs_too() {
    // Each would fill a window of 16 MiB to give its first bytes.
    let answers = answers(&archived(&untyped("br, gzip"), &gzip(ZEROS)).repeat(5), 0, &[]);
    assert_eq!(answers[0]["type"], "application/octet-stream");
    assert_eq!(answers[1..].iter().map(verdict).collect::<Vec<_>>(), [UNREAD; 4]);
}

/// Brotli that gives `len` letters, each from a meta-block of its own with the longest context map.
fn brotli_with_long_maps(len: usize) -> Vec<u8> {
    // Each field is a value and its width in bits, as in section 9.2 of RFC 7932. No code has more than one symbol.
    let code = |symbol, width| vec![(1, 4), (symbol, width)];
    let meta_block = [
        vec![(0, 20)],                                                      // one byte long, and compressed
        [vec![(0x7FF, 11)], code(0, 9), code(0, 5), vec![(0, 2)]].concat(), // 256 block types for literals
        vec![(0, 8)],                                                       // and one for commands and for distances
        vec![(0, 2); 256],                                                  // the context modes
        [vec![(1, 4), (0, 1)], code(1, 1), vec![(1, 1)]].concat(),          // the map, for two codes of literals
        vec![(0, 1)],                                                       // no map for distances
        [code(0x61, 8), code(0x61, 8), code(8, 10), code(0, 6)].concat(), // the codes, whose command inserts a literal
    ];
    let fields = [vec![(0_u32, 1)], meta_block.concat().repeat(len), vec![(3, 2)]].concat();
    let bits = Vec::from_iter(fields.into_iter().flat_map(|(value, width)| (0..width).map(move |at| value >> at & 1)));
    bits.chunks(8).map(|byte| byte.iter().rev().fold(0, |sum, &bit| sum << 1 | bit as u8)).collect()
}

#[test]
fn context_maps_that_brotli_fills_again_and_again_cost_too() {
    for (len, expected) in [(100, "text/plain read"), (5000, "null cut")] {
        let input = archived(&untyped("br, gzip"), &best_gzip(&brotli_with_long_maps(len)));
        assert_eq!(column(&answers(&input, 0, &[]), &["format", "body"]), [expected]);
    }
}

#[test]
fn one_layer_of_gzip_is_always_paid_for_but_not_again_by_a_gzipped_file() {
    let zeros = best_gzip(&vec![0; 4 << 20]);
    let file = archived(&untyped("gzip"), &zeros).repeat(24);
    assert_eq!(count_read(&file), 24);
    assert!((1..14).contains(&count_read(&gzip(&file))));
}

#[test]
fn bodies_that_are_cheap_to_identify_are_paid_for_even_if_they_repeat() {
    for file in [DOCX, &zlib(&noise(4000))] {
        assert_eq!(count_read(&best_gzip(&archived("", file).repeat(100))), 100);
    }
}

#[test]
fn the_work_of_identifying_costs_too() {
    // To decode all thirty would cost less than any file starts with.
    let prolog = format!("{}<a/>", "<?a?>".repeat(60_000));
    for body in [prolog.as_bytes(), &long_listing()] {
        let record = archived(&untyped("gzip, gzip"), &gzip(&best_gzip(body)));
        let found = column(&answers(&record.repeat(30), 0, &[]), &["format", "body"]);
        assert_eq!(found[0], format!("{} read", mime_sniff::identify(body)));
        assert!(found.iter().filter(|it| *it == "null cut").count() > 5, "{found:?}");
    }
}

#[test]
fn a_body_that_is_costly_to_identify_costs_the_next_one_nothing() {
    let costly = archived(&untyped("gzip"), &gzip(&long_listing()));
    let answers = answers(&[costly, archived(HTML, PAGE)].concat().repeat(60), 0, &[]);
    assert_eq!(answers[118]["body"], "cut");
    assert!(answers.iter().skip(1).step_by(2).all(|answer| verdict(answer) == AS_PAGE));
}

#[test]
fn heads_and_chunks_cost_too_but_a_plain_file_pays_for_them() {
    let long_head = archived(&format!("Content-Type: {}text/html\r\n", "a/b,".repeat(50_000)), PAGE);
    let short_chunks = archived("Transfer-Encoding: chunked\r\n", &chunked(&[0; 100_000], 1));
    for record in [long_head, short_chunks] {
        assert_eq!(count_read(&record.repeat(20)), 20);
        let answers = answers(&best_gzip(&record).repeat(20), 0, &[]);
        let unread = answers.iter().filter(|it| values(it, &["format", "body"]) == "null cut").count();
        assert!(answers.len() == 20 && (5..20).contains(&unread), "{unread} of {}", answers.len());
    }
}

#[test]
fn a_response_that_was_not_judged_may_be_active() {
    let headers = format!("Content-Type: image/png\r\nX-Padding: {}\r\n", "a".repeat(1_000_000));
    let answers = answers(&best_gzip(&archived(&headers, PNG)).repeat(2), 0, &[]);
    assert_eq!(answers.iter().map(verdict).collect::<Vec<_>>(), ["image/png null image/png agrees false read", UNREAD]);
}

#[test]
fn brotli_is_decoded_past_its_window() {
    let markup = |root: &str| format!("<?xml version='1.0'?><!--{}-->{root}", "1234567,".repeat(25_000));
    for (root, format) in [("<svg/>", "image/svg+xml"), ("<a/>", "application/xml")] {
        let answers = answers(&archived(&untyped("br"), &brotli(0, markup(root).as_bytes())), 0, &[]);
        assert_eq!(column(&answers, &["format", "body"]), [format!("{format} read")]);
    }
}
