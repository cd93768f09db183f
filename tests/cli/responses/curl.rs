//! What `curl -i` prints.

use super::*;

#[test]
fn only_final_responses_count() {
    let heads = "HTTP/1.1 200 Connection established\r\n\r\n\
        HTTP/1.1 100 Continue\r\n\r\nHTTP/2 103 \r\nlink: </a>\r\n\r\n\
        HTTP/2 301 \r\nlocation: /b\r\ncontent-type: text/html\r\ncontent-length: 162\r\n\r\n\
        HTTP/1.0 200 OK\r\nProxy-Agent: a\r\n\r\nHTTP/3 200\r\n\r\n";
    for heads in [heads.into(), heads.replace("\r\n", "\n"), format!("\u{FEFF}\n{}", heads.to_lowercase())] {
        let answers = answers(&[heads.as_bytes(), PNG].concat(), 0, &[]);
        let found = column(&answers, &["url", "status", "type", "format", "body"]);
        assert_eq!(found, ["null 301 text/html null missing", "null 200 image/png image/png read"]);
    }
}

#[test]
fn a_head_alone_has_no_body_unless_it_says_that_it_is_empty() {
    assert_eq!(only_verdict(&http("Content-Length: 5\r\n", b""), 0, &[]), "null null null null true missing");
    let no_content = format!("HTTP/1.1 204 No Content\r\n{HTML}\r\n");
    assert_eq!(only_verdict(no_content.as_bytes(), 0, &[]), "text/html null inode/x-empty null false read");
}

#[test]
fn a_response_that_makes_no_document_is_not_active() {
    for (head, is_active) in [
        ("304 Not Modified", false),
        ("302 Found\r\nLocation: /a:b", false),
        ("308 Moved\r\nLocation: HTTPS://a.test/", false),
        ("302 Found", true),
        ("302 Found\r\nLocation:", true),
        ("302 Found\r\nLocation: ws://a.test/", true),
        ("300 Multiple Choices\r\nLocation: /a", true),
    ] {
        let response = format!("HTTP/1.1 {head}\r\n{HTML}\r\n");
        assert_eq!(answers(response.as_bytes(), 0, &[])[0]["active"], is_active, "{head}");
    }
}

#[test]
fn neither_an_empty_body_nor_several_ranges_contradict_a_label() {
    let empty = http("Content-Type: image/gif\r\nContent-Length: 0\r\n", b"");
    assert_eq!(only_verdict(&empty, 0, &[]), "image/gif null inode/x-empty null false read");
    let ranges = b"HTTP/1.1 206 Partial\r\nContent-Type: multipart/byteranges; boundary=B\r\n\r\n\
        --B\r\nContent-Type: text/html\r\nContent-Range: bytes 0-2/9\r\n\r\n<p>\r\n--B--\r\n";
    assert_eq!(answers(ranges, 0, &[])[0]["agreement"], "unclaimed");
}

#[test]
fn announced_trailers_are_not_body() {
    let head = "Date: now\r\nTransfer-Encoding: chunked\r\nTrailer: X-Sum, X-Time\r\n";
    for padding in (0..9000).step_by(819) {
        let body = format!("{{\"a\": \"{}\", \"b\": \"X-Sum: 1\"\n}}", "a".repeat(padding));
        let response = http(head, format!("{body}x-sum: 1\r\nX-Time: 2\r\n").as_bytes());
        assert_eq!(column(&answers(&response.repeat(2), 0, &[]), &["format"]), ["application/json"; 2]);
    }
}

#[test]
fn the_charset_is_taken_from_all_the_types_as_fetch_says() {
    for (types, encoding) in [
        ("text/html;charset=koi8-r\r\nContent-Type: text/html", "KOI8-R"),
        ("text/html;charset=koi8-r, text/html", "KOI8-R"),
        ("text/plain;charset=koi8-r, text/html", "GBK"),
    ] {
        let response = http(&format!("Content-Type: {types}\r\n"), b"<meta charset=gbk>");
        assert_eq!(answers(&response, 0, &[])[0]["encoding"], encoding, "{types}");
    }
}

#[test]
fn a_body_may_quote_a_response() {
    let quoted = http(&format!("Date: now\r\n{HTML}"), PAGE);
    let framed = http(&format!("Content-Length: {}\r\n", quoted.len()), &quoted);
    let unframed = http("", &[b"It sends:\n", &http(HTML, PAGE)[..]].concat());
    assert_eq!(column(&answers(&[framed, unframed].concat(), 0, &[]), &["type"]), ["text/plain"; 2]);
}

#[test]
fn long_bodies_end_where_they_should() {
    let body = [PNG, &noise(2 << 20)].concat();
    let input = [
        http(&format!("Content-Length: {}\r\n", body.len()), &body),
        http("Transfer-Encoding: chunked\r\n", &chunked(&body, 1 << 20)),
        http("Content-Encoding: gzip\r\nContent-Length: 2000000\r\n", &body),
        http("Date: now\r\n", &body),
    ];
    assert_eq!(column(&answers(&input.concat(), 0, &[]), &["format"]), ["image/png"; 4]);
}

#[test]
fn a_cut_response_is_reported() {
    assert!(answers(b"HTTP/1.1 200 OK\r\nContent-Ty", 2, &["offset 0: the head is cut short"]).is_empty());
    let cut = http("Content-Length: 9\r\n", b"  ");
    assert_eq!(only_verdict(&cut, 2, &["lacks 7 bytes"]), "null null text/plain unclaimed true cut");
    let zipped = gzip(&http("", b"  "));
    let cut = &zipped[..zipped.len() - 8];
    assert_eq!(only_verdict(cut, 2, &["is cut short"]), "null null text/plain unclaimed true cut");
    assert!(answers(&http(&"a: b\r\n".repeat(200_000), b""), 2, &["limit of 1 MiB"]).is_empty());
}
