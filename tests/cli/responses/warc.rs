//! WARC.

use super::*;

/// Records whose URLs are their numbers.
fn pages(count: usize) -> Vec<Vec<u8>> {
    (0..count).map(|number| record("response", &number.to_string(), "", &http(HTML, PAGE))).collect()
}

fn zipped(records: &[Vec<u8>]) -> Vec<Vec<u8>> {
    records.iter().map(|record| gzip(record)).collect()
}

#[test]
fn each_kind_of_record() {
    let input = [
        record("warcinfo", "", "", b"software: none"),
        record("request", "http://a.test/", "", b"GET / HTTP/1.1\r\n\r\n"),
        record("response", "<http://a.test/>", "", &[b"HTTP/1.1 100 Continue\r\n\r\n", &http(HTML, PAGE)[..]].concat()),
        record("revisit", "http://b.test/", "", &http(HTML, b"")),
        record("response", "dns:a.test", "Content-Type: text/dns\r\n", b"a.test. 1 IN A 127.0.0.1"),
        record("resource", "metadata://a/log", "", b"done"),
        // It did not come over HTTP, so the Apache-bug step does not apply.
        record("resource", "file:///a", "Content-Type: text/plain\r\n", PNG),
    ]
    .concat();
    let keys = ["url", "status", "type", "format", "agreement"];
    let expected = ["http://a.test/ 200 text/html text/html agrees", "file:///a null text/plain image/png contradicts"];
    assert_eq!(column(&answers(&input, 0, &[]), &keys), expected);
    responses(&["--summary", "-"], &input).expect(0, &["only --revisits counts: 1."]);
    responses(&["--revisits", "-"], &input)
        .expect(0, &["http://b.test/: text/html (200, body missing, may be active)"]);
}

#[test]
fn the_url_counts_for_what_is_active() {
    let response = http("Content-Type: application/octet-stream\r\n", b"\0");
    let records = ["http://a/b.PDF", "http://a/b?c.pdf"].map(|url| record("response", url, "", &response));
    assert_eq!(column(&answers(&records.concat(), 0, &[]), &["active"]), ["true", "false"]);
}

#[test]
fn only_documents_count_for_what_is_active() {
    let records = ["text/plain", "text/javascript"].map(|it| archived(&format!("Content-Type: {it}\r\n"), b"a()"));
    assert_eq!(column(&answers(&records.concat(), 0, &[]), &["active"]), ["false", "false"]);
}

#[test]
fn a_response_without_a_status_line_is_no_damage() {
    for (block, expected) in [
        (PAGE, "text/html KOI8-R text/html unclaimed true read"),
        (b"Hello", "text/plain null text/plain unclaimed false read"),
        (b"a HTTP/1.1 200 OK\r\n\r\n", "text/plain null text/plain unclaimed true read"),
        (b"HTTP/1.1 2", "null null null null true missing"),
        (b"HT", "null null null null true missing"),
    ] {
        assert_eq!(only_verdict(&record("response", "http://a.test/", "", block), 0, &[]), expected);
    }
}

#[test]
fn every_packing_gives_the_same_answers() {
    let (records, block) = (pages(3), String::from_utf8(http(HTML, PAGE)).unwrap().replace('\r', ""));
    let with_lf = format!("warc/1.0 \nwarc-type:  RESPONSE\ncontent-length: {}\n\n{block}\n\n\n", block.len());
    let in_pieces: Vec<_> = records.concat().chunks(100).flat_map(gzip).collect();
    let padded = [zipped(&records).concat(), vec![0; 512]].concat();
    for input in [records.concat(), gzip(&records.concat()), padded, in_pieces, with_lf.repeat(3).into()] {
        assert_eq!(answers(&input, 0, &[]).iter().map(verdict).collect::<Vec<_>>(), [AS_PAGE; 3]);
    }
    for parts in [zipped(&records), records] {
        let offsets = [0, parts[0].len(), parts[0].len() + parts[1].len()].map(|offset| offset.to_string());
        assert_eq!(column(&answers(&parts.concat(), 0, &[]), &["offset"]), offsets);
    }
}

/// The damaged one of the parts is reported once, and costs no other.
#[track_caller]
fn assert_only_loses(parts: &[Vec<u8>], damaged: usize, cause: &str) {
    let run = responses(&["--json", "-"], &parts.concat());
    run.expect(2, &[&format!("-: offset {}: ", parts[..damaged].concat().len()), cause]);
    let others: Vec<_> = (0..parts.len()).filter(|&number| number != damaged).map(|it| it.to_string()).collect();
    assert_eq!((column(&support::json_lines(&run.out), &["url"]), run.err.lines().count()), (others, 1), "{}", run.err);
}

#[test]
fn a_damaged_record_costs_no_other() {
    let length = format!("Content-Length: {}", http(HTML, PAGE).len());
    for (old, new, cause) in [
        ("WARC/1.1", "WARX/1.1", "expected a WARC record"),
        (&length, "Content-Length: many", "no valid Content-Length"),
        (&length, "Content-Length: 100", "does not end where"),
        (&length, "Content-Length: 900", "record"),
        (&length, "Content-Length: 99999999999", "lacks"),
    ] {
        for damaged in 0..4 {
            let mut records = pages(4);
            let text = String::from_utf8(records[damaged].clone()).unwrap();
            records[damaged] = text.replace(old, new).replace("WARC-Target-URI: ", "WARC-Target-URI: http:").into();
            assert_only_loses(&records, damaged, cause);
            assert_only_loses(&zipped(&records), damaged, cause);
        }
    }
}

#[test]
fn a_cut_record_or_a_damaged_member_costs_no_other() {
    let mut rng = fastrand::Rng::with_seed(17);
    for round in 0..150 {
        let (mut parts, damaged) = (if round % 3 == 0 { pages(4) } else { zipped(&pages(4)) }, rng.usize(..4));
        let at = rng.usize(12..parts[damaged].len() - 10);
        if round % 3 == 1 {
            parts[damaged][at] ^= 0x55
        } else {
            parts[damaged].truncate(at)
        }
        assert_only_loses(&parts, damaged, "");
    }
    let mut members = zipped(&pages(3));
    *members[1].iter_mut().nth_back(6).unwrap() ^= 1;
    assert_only_loses(&members, 1, "gzip member");
}

#[test]
fn bodies_that_look_like_members_change_nothing() {
    let (mut rng, noise) = (fastrand::Rng::with_seed(17), noise(700_000));
    let (inner, mut records) = (gzip(&pages(1)[0]), Vec::new());
    for number in 0..150 {
        let body = match number % 50 {
            7 => noise.clone(),
            8 => vec![b'a'; 5 << 20],
            _ => [&inner[..rng.usize(..=inner.len())], &inner, &noise[..rng.usize(..20_000)]].concat(),
        };
        records.push(record("response", &number.to_string(), "", &http("", &body)));
    }
    let stored = |record: &Vec<u8>| {
        let level = if record.len() < 1 << 20 { Compression::none() } else { Compression::fast() };
        drained(flate2::read::GzEncoder::new(&record[..], level))
    };
    let mut members: Vec<_> = records.iter().map(stored).collect();
    let (found, keys) = (answers(&members.concat(), 0, &[]), ["url", "type", "format", "body"]);
    assert_eq!(column(&found, &keys), column(&answers(&records.concat(), 0, &[]), &keys));
    assert_eq!(found[149]["offset"], members[..149].concat().len());

    members[120] = gzip(&pages(121)[120])[..99].into();
    assert_only_loses(&members, 120, "");
}

#[test]
fn damage_in_a_file_of_one_member_is_placed_in_the_unzipped_data() {
    let whole = gzip(&[pages(1).concat(), archived("", &noise(9000))].concat());
    let place = format!("offset {} of the unzipped data", pages(1)[0].len());
    assert_eq!(answers(&whole[..5000], 2, &[&place, "is cut short"]).len(), 1);
}

#[test]
#[ignore = "needs outside files"]
fn warcios_samples() {
    let page = |supplied| format!("http://example.com/ {supplied} UTF-8 text/html agrees read");
    let post = |query| format!("http://httpbin.org/post{query} application/json null application/json agrees read");
    for (file, expected) in [
        ("example.warc", vec![page("text/html")]),
        ("example.warc.gz", vec![page("text/html")]),
        ("example-bad-non-chunked.warc.gz", vec![page("text/html")]),
        ("example-wget-bad-target-uri.warc.gz", vec![page("text/html")]),
        ("example-resource.warc.gz", vec![page("text/html;charset=utf-8")]),
        ("example-iana.org-chunked.warc", vec![page("text/html;charset=UTF-8").replace("example.com", "www.iana.org")]),
        ("post-test.warc.gz", ["", "", "?foo=bar"].map(post).into()),
    ] {
        let answers = answers(&std::fs::read(support::shared(&format!("responses/{file}"))).unwrap(), 0, &[]);
        assert_eq!(column(&answers, &["url", "type", "encoding", "format", "agreement", "body"]), expected, "{file}");
    }
}
