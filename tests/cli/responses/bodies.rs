//! Codings, and bodies that are not all there.

use super::*;

#[test]
fn every_coding_is_undone_if_it_is_there() {
    let (start, rest) = PAGE.split_at(9);
    for (coding, body) in [
        ("identity", PAGE.into()),
        ("GZIP", gzip(PAGE)),
        ("x-gzip", [gzip(start), gzip(rest), b"\n<!-- 3 ms -->".into()].concat()),
        ("deflate", zlib(PAGE)),
        ("deflate", deflate(PAGE)),
        ("br", BROTLI.into()),
        ("zstd", ZSTD.into()),
        ("zstd", [b"\x50\x2A\x4D\x18\x01\0\0\0x".into(), zstd(start), zstd(rest)].concat()),
        ("br, zstd\r\nContent-Encoding: deflate,gzip", gzip(&zlib(&zstd(BROTLI)))),
        ("br\r\nTransfer-Encoding: gzip", gzip(BROTLI)),
    ] {
        let plain = coded(coding);
        let in_chunks = format!("{plain}Transfer-Encoding: chunked\r\n");
        for (headers, body) in [(&plain, body.clone()), (&in_chunks, chunked(&body, 7))] {
            assert_eq!(only_verdict(&archived(headers, &body), 0, &[]), AS_PAGE, "{headers}");
            assert_eq!(only_verdict(&http(headers, &body), 0, &[]), AS_PAGE, "{headers}");
        }
        assert_eq!(only_verdict(&http(&in_chunks, &body), 0, &[]), AS_PAGE, "{coding}");
        assert_eq!(only_verdict(&http(&in_chunks, PAGE), 0, &[]), AS_PAGE, "{coding}");
    }
}

#[test]
fn no_file_changes_its_format_by_being_coded_or_by_being_decoded_already() {
    let texts = ["Lorem ipsum dolor", "{\n  \"a\": 1\n}", "; a comment", "3\n", "1\n2\n3\n0\n\n", "cafe\r\n"];
    let files = support::corpus().into_iter().chain(support::whole_files()).map(|file| file.bytes);
    let (mut input, mut formats) = (Vec::new(), Vec::new());
    for file in files.chain(texts.map(Vec::from)) {
        let start = mime_sniff::identify(&file[..file.len().min(2048)]).as_str();
        let may_be_coded = ["gzip", "zstd", "zlib", "octet-stream"].iter().any(|name| start.ends_with(name));
        let plain = ["gzip", "deflate", "br", "zstd"]
            .map(|coding| (coding, file.clone()))
            .into_iter()
            .filter(|_| !may_be_coded);
        for (coding, body) in plain.chain([("gzip", gzip(&file)), ("deflate", deflate(&file)), ("zstd", zstd(&file))]) {
            input.extend(http(&format!("Date: now\r\nTransfer-Encoding: chunked\r\n{}", coded(coding)), &body));
            formats.push((coding, mime_sniff::identify(&file).as_str()));
        }
    }
    let found = column(&answers(&input, 0, &[]), &["format"]);
    assert_eq!(found.len(), formats.len());
    for (found, (coding, format)) in found.iter().zip(formats) {
        assert_eq!(found, format, "{coding}");
    }
}

#[test]
fn a_crawler_may_have_decoded_the_body() {
    for coding in ["gzip", "br", "utf-8"] {
        assert_eq!(only_verdict(&archived(&coded(coding), PAGE), 0, &[]), AS_PAGE.replace("read", "already-decoded"));
    }
    let unchunked = archived(&format!("{}Transfer-Encoding: chunked\r\n", coded("gzip")), &gzip(PAGE));
    assert_eq!(only_verdict(&unchunked, 0, &[]), AS_PAGE.replace("read", "already-decoded"));
    let untyped = archived("Content-Encoding: gzip\r\n", b"hello");
    assert_eq!(only_verdict(&untyped, 0, &[]), "text/plain null text/plain unclaimed true already-decoded");
}

#[test]
fn an_undecodable_body_is_reported_and_never_cleared() {
    let flipped = |mut bytes: Vec<u8>, from_end: usize| {
        *bytes.iter_mut().nth_back(from_end).unwrap() ^= 1;
        bytes
    };
    for (coding, body, cause) in [
        ("gzip", flipped(gzip(PAGE), 6), "gzip data cannot be decoded"),
        ("deflate", flipped(zlib(PAGE), 1), "`deflate`, but is not in that coding"),
        ("zstd", flipped(ZSTD.into(), 1), "zstd data cannot be decoded"),
        ("br", [0xFF, 0, 1, 2].repeat(9), "`br`, but is not in that coding"),
        ("gzip", noise(99), "`gzip`, but is not in that coding"),
        ("compress", b"\x1F\x9D\x90".into(), "not supported"),
        ("gzip, gzip, gzip, gzip, gzip, gzip", gzip(PAGE), "limit of 5 codings"),
    ] {
        let headers = format!("Content-Encoding: {coding}\r\nContent-Length: {}\r\n", body.len());
        for input in [archived(&headers, &body), http(&headers, &body)] {
            assert_eq!(only_verdict(&input, 2, &["offset 0", cause]), "null null null null true undecodable");
        }
    }
}

#[test]
fn a_cut_body_says_only_what_it_proves() {
    let truncated = |headers: &str, body: &[u8]| {
        record("response", "http://a.test/", "WARC-Truncated: length\r\n", &http(headers, body))
    };
    let (png, long_png) = ("Content-Type: image/png\r\n", [PNG, &noise(20_000)].concat());
    for (input, expected) in [
        (truncated("", b"  "), "null null text/plain unclaimed true cut"),
        (truncated(png, &PNG[..20]), "image/png null image/png null false cut"),
        (truncated(png, &long_png), "image/png null image/png agrees false read"),
        (truncated(png, b""), "null null null null false missing"),
        (archived("Content-Length: 9\r\n", b""), "null null null null true missing"),
        (archived("Content-Length: 0\r\n", b""), "text/plain null inode/x-empty unclaimed false read"),
        (truncated(&coded("gzip"), &gzip(PAGE)[..150]), "text/html KOI8-R text/html null true cut"),
        (truncated(&coded("gzip"), b"\x1F"), "text/html null null null true missing"),
        (truncated(&coded("zstd"), &ZSTD[..ZSTD.len() - 2]), "text/html KOI8-R text/html null true cut"),
    ] {
        assert_eq!(only_verdict(&input, 0, &[]), expected, "{}", input.escape_ascii());
    }
    let in_chunks = format!("{HTML}Transfer-Encoding: chunked\r\n");
    for (headers, body, cause) in [
        (coded("gzip"), &gzip(PAGE)[..150], "gzip data ends early"),
        (coded("deflate"), &zlib(PAGE)[..150], "deflate data ends early"),
        (coded("br"), &BROTLI[..120], "Brotli data ends early"),
        (in_chunks, &chunked(PAGE, 50)[..200], "before its last chunk"),
    ] {
        assert_eq!(only_verdict(&archived(&headers, body), 2, &[cause]), "text/html KOI8-R text/html null true cut");
    }
}

#[test]
fn a_range_is_not_the_whole() {
    for (range, body) in [("0-731/732", "read"), ("0-731/9000", "cut"), ("0-731/*", "cut"), ("1-732/733", "missing")] {
        let input = [format!("HTTP/2 206\r\ncontent-range: bytes {range}\r\n\r\n").as_bytes(), PAGE].concat();
        assert_eq!(answers(&input, 0, &[])[0]["body"], body, "{range}");
    }
}

#[test]
fn a_body_that_expands_enormously_is_cut() {
    let zeros = include_bytes!("../../data/responses/gibibyte-of-zeros.br");
    let input = archived("Content-Type: image/png\r\nContent-Encoding: br, gzip\r\n", &gzip(zeros));
    assert_eq!(only_verdict(&input, 0, &[]), "image/png null application/octet-stream null false cut");
}

#[test]
fn a_malformed_head_is_read_but_never_cleared() {
    for (headers, expected) in [
        ("Content-Type: text/css;\r\n\tcharset=gbk\r\nEmpty:\r\n", "text/css;charset=gbk false"),
        ("Content-Type : text/css\r\nnonsense\r\n", "text/css true"),
        ("Content-Type: text/css\r\nA: \0\r\n", "text/css true"),
    ] {
        assert_eq!(column(&answers(&archived(headers, b"a{}"), 0, &[]), &["supplied", "active"]), [expected]);
    }
}
