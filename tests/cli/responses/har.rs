//! HAR.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde_json::json;

use super::*;

fn entry(headers: &[(&str, &str)], content: Value) -> Value {
    let headers: Vec<_> = headers.iter().map(|(name, value)| json!({"name": name, "value": value})).collect();
    json!({"request": {"url": "http://a.test/"}, "response": {"status": 200, "headers": headers, "content": content}})
}

fn har(entries: &[Value]) -> Vec<u8> {
    json!({"log": {"pages": [{"entries": []}], "entries": entries}}).to_string().into()
}

#[test]
fn bodies_come_decoded_as_text_or_base64_or_not_at_all() {
    let html = [(":status", "200"), ("content-type", "a/b\ntext/html"), ("content-encoding", "br")];
    let (untyped, page, png) = ([("Date", "now")], str::from_utf8(PAGE).unwrap(), BASE64_STANDARD.encode(PNG));
    let (as_png, missing) = ("image/png null image/png unclaimed false read", "null null null null true missing");
    for (headers, content, expected) in [
        (&html[..], json!({"text": page, "size": PAGE.len()}), AS_PAGE),
        (&html, json!({"text": page, "size": 1 << 21}), "text/html KOI8-R text/html null true cut"),
        (&[], json!({"text": page, "mimeType": "text/html"}), AS_PAGE),
        (&untyped, json!({"text": png, "encoding": "base64", "mimeType": "text/html"}), as_png),
        (&untyped, json!({"text": "‰PNG\r\n\u{1A}\n\0\0\0\rIHDR", "size": "16"}), missing),
        (&untyped, json!({"text": "\u{FFFD}PNG\r\n\u{1A}\n\0", "size": 9}), missing),
        (&html, json!({"text": page, "size": 2 * page.chars().count() + 2}), AS_PAGE),
        (&untyped, json!({"size": 0}), missing),
        (&untyped, json!({"size": 5, "text": ""}), missing),
        (&untyped, json!(null), missing),
        (&untyped, json!({"size": 0, "text": ""}), "text/plain null inode/x-empty unclaimed false read"),
    ] {
        assert_eq!(only_verdict(&har(&[entry(headers, content.clone())]), 0, &[]), expected, "{content}");
    }
}

fn shuffled(value: Value, rng: &mut fastrand::Rng) -> Value {
    let Value::Object(object) = value else { return value };
    let mut entries: Vec<_> = object.into_iter().map(|(key, value)| (key, shuffled(value, rng))).collect();
    entries.push(("_own".into(), random_json(rng, 3)));
    rng.shuffle(&mut entries);
    entries.into_iter().collect()
}

fn random_json(rng: &mut fastrand::Rng, depth: u32) -> Value {
    let text: String =
        (0..rng.usize(..6)).map(|_| rng.choice(['"', '\\', '{', ']', ',', '\n', 'é']).unwrap()).collect();
    match rng.u32(..3 + depth.min(2)) {
        0 => text.into(),
        1 => json!(rng.f64() * -1e30),
        2 => json!([json!(null), json!(true), json!(7)][rng.usize(..3)]),
        3 => (0..rng.usize(..4)).map(|_| random_json(rng, depth - 1)).collect(),
        _ => json!({text: random_json(rng, depth - 1), "response": 1}),
    }
}

#[test]
fn the_layout_and_other_keys_change_nothing() {
    let rng = &mut fastrand::Rng::with_seed(17);
    let plain =
        entry(&[("Content-Type", "text/html")], json!({"text": BASE64_STANDARD.encode(PAGE), "encoding": "base64"}));
    let entries: Vec<_> = (0..500).map(|_| shuffled(plain.clone(), rng)).collect();
    let pretty = format!("\u{FEFF}{:#}", shuffled(json!({"log": {"entries": entries}}), rng)).replace('\n', "\r\n");
    for input in [har(&entries), gzip(&har(&entries)), pretty.replace('/', "\\/").into()] {
        assert_eq!(answers(&input, 0, &[]).iter().map(verdict).collect::<Vec<_>>(), [AS_PAGE; 500]);
    }
}

#[test]
fn a_text_may_be_cut_anywhere_and_hold_lone_surrogates() {
    let template = String::from_utf8(har(&[entry(&[], json!({"text": "TEXT"}))])).unwrap();
    let escapes = r"\ud83d\ude00\\\\\ud800".repeat(2);
    let input: String = (8..28)
        .step_by(3)
        .map(|short| template.replace("TEXT", &format!("<html>{}{escapes}", " ".repeat((8 << 20) - short))))
        .collect();
    assert_eq!(column(&answers(input.as_bytes(), 0, &[]), &["format", "body"]), ["text/html read"; 7]);
}

#[test]
fn a_bad_entry_is_reported_and_the_rest_are_read() {
    let good = entry(&[], json!({"text": "GIF89a"}));
    let blocked = json!({"response": {"status": 0, "headers": [], "content": {"size": 0, "mimeType": "x-unknown"}}});
    for (bad, cause, lines) in [
        (json!(5), "no valid response.status", 2),
        (json!({"response": {"status": 200, "headers": {"a": "b"}}}), "response.headers is not a list", 2),
        (entry(&[("a", &"b".repeat(1 << 20))], json!({})), "limit of 1 MiB", 2),
        (entry(&[], json!({"text": "a!", "encoding": "base64"})), "not base64", 3),
        (entry(&[], json!({"text": "aa", "encoding": "hex"})), "`hex`", 3),
    ] {
        let input = har(&[good.clone(), bad.clone(), blocked.clone(), good.clone()]);
        let offset = har(std::slice::from_ref(&good)).len() - 2;
        assert_eq!(answers(&input, 2, &[cause, &format!("offset {offset}: ")]).len(), lines, "{bad:.99}");
    }
    let whole = har(&[good.clone(), good]);
    assert_eq!(answers(&whole[..whole.len() - 9], 2, &["not JSON", "IncompleteDocument"]).len(), 1);
    assert!(answers(br#"{"log": {}}"#, 2, &["not a HAR"]).is_empty());
}
