//! The work that a file may cost. What was not paid for shows as a cut body, so nothing here is timed.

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

#[test]
fn one_layer_of_gzip_is_always_paid_for_but_not_again_by_a_gzipped_file() {
    let zeros = drained(flate2::read::GzEncoder::new(&vec![0; 4 << 20][..], Compression::best()));
    let file = archived(&untyped("gzip"), &zeros).repeat(12);
    assert_eq!(count_read(&file), 12);
    assert!((1..6).contains(&count_read(&gzip(&file))));
}

#[test]
fn what_identify_may_inflate_costs_too() {
    for file in [DOCX, &zlib(&noise(4000))] {
        let record = archived("", file);
        assert_eq!(count_read(&record.repeat(500)), 500);
        let one_member = drained(flate2::read::GzEncoder::new(&record.repeat(500)[..], Compression::best()));
        let verdicts: Vec<_> = answers(&one_member, 0, &[]).iter().map(|it| values(it, &["format", "body"])).collect();
        assert_eq!(verdicts[0], format!("{} read", mime_sniff::identify(file)));
        assert!(verdicts.iter().filter(|verdict| *verdict == "null cut").count() > 250, "{verdicts:?}");
    }
}

#[test]
fn brotli_is_decoded_past_its_window() {
    let json = |end: &str| format!("[{}{end}", "1234567,".repeat(25_000));
    for (end, format) in [("0]", "application/json"), ("}", "text/plain")] {
        let answers = answers(&archived(&untyped("br"), &brotli(0, json(end).as_bytes())), 0, &[]);
        assert_eq!(column(&answers, &["format", "body"]), [format!("{format} read")]);
    }
}
