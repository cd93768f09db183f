//! Conversions with `http`, `mime` and `serde`.

use http::{HeaderMap, HeaderValue};
use mime::Mime;
use mime_sniff::{Context, Essence, Metadata, MimeType, MimeTypeBuf, Sniffer, fetch::Extracted};
use serde_json::{from_str, from_value, json, to_value};

/// A type with each character that a parameter value may have.
fn with_every_value_character() -> impl Iterator<Item = MimeTypeBuf> {
    ['\t'].into_iter().chain(' '..='~').chain('\u{80}'..='\u{FF}').map(|c| {
        let mut mime_type = MimeTypeBuf::from(Essence::TEXT_PLAIN);
        mime_type.set_parameter("name", &format!("a{c}b")).unwrap();
        mime_type
    })
}

#[test]
fn header_values_are_latin_1_both_ways() {
    for mime_type in with_every_value_character() {
        let value = HeaderValue::from(&mime_type);
        assert_eq!(value.len(), mime_type.as_str().chars().count());
        assert_eq!(MimeTypeBuf::try_from(&value).unwrap(), mime_type);
    }
    let utf_8 = HeaderValue::from_bytes("x/y;name=é".as_bytes()).unwrap();
    assert_eq!(MimeType::try_from(&utf_8).unwrap().parameter("name").unwrap(), "Ã©");
    assert!(MimeType::try_from(&HeaderValue::from_static("bogus")).is_err());
}

#[test]
fn a_value_that_no_header_may_hold_never_reaches_one() {
    let mime_type = MimeType::parse("x/y;a=\"\r\nSet-Cookie: 1\";b=\x7F;c=\u{100};d=1").unwrap();
    assert_eq!(HeaderValue::from(mime_type), "x/y;d=1");
}

#[test]
fn a_header_map_is_read_in_order() {
    let mut headers = HeaderMap::new();
    let essence = |metadata: Metadata| Sniffer::STANDARD.compute(metadata, b"<p>").mime_type().unwrap().to_string();
    headers.append("content-type", HeaderValue::from_static("text/csv"));
    headers.append("x-content-type-options", HeaderValue::from_static("nosniff"));
    headers.append("content-type", HeaderValue::from_static("bogus"));
    headers.append("x-content-type-options", HeaderValue::from_static("other"));
    assert_eq!(essence(Metadata::from_headers(&headers).unwrap()), "text/plain");
    assert_eq!(essence(Extracted::from_headers(&headers).metadata().unwrap()), "text/csv");

    headers.append("content-encoding", HeaderValue::from_static("br"));
    assert!(Metadata::from_headers(&headers).is_err());
    assert_eq!(essence(Metadata::from_headers_decoded(&headers)), "text/plain");
}

#[test]
fn mime_takes_every_essence_that_the_standard_does() {
    for c in '!'..='~' {
        for text in [format!("{c}/{c}"), format!("a{c}b/a{c}b")] {
            if let Ok(mime_type) = MimeType::parse(&text) {
                assert_eq!(Mime::try_from(mime_type).unwrap().essence_str(), text.to_lowercase());
            }
        }
    }
}

#[test]
#[cfg(feature = "identify")]
fn mime_takes_every_format() {
    for format in mime_sniff::Identifier::BUILT_IN.formats() {
        assert_eq!(Mime::from(format), format.as_str());
    }
}

#[test]
#[cfg(feature = "identify")]
fn a_static_server_finds_the_type_of_a_path() {
    for (path, expected) in [
        ("/site.webmanifest", "application/manifest+json"),
        ("/film/stream.mpd", "application/dash+xml"),
        ("/film/stream.m3u8", "application/vnd.apple.mpegurl"),
        ("/film/1.ts", "video/mp2t"),
        ("/app.min.js.map", "application/json"),
        ("/app.mjs", "text/javascript"),
        ("/app.wasm", "application/wasm"),
        ("/INDEX.HTML", "text/html"),
        ("/data.json", "application/json"),
        ("/tiles/1/2/3.mvt", "application/vnd.mapbox-vector-tile"),
    ] {
        assert_eq!(mime_sniff::Format::from_extension(path).map(Mime::from).unwrap(), expected);
    }
}

#[test]
fn mime_refuses_a_value_or_gives_it_back() {
    let mut refused = String::new();
    for mime_type in with_every_value_character() {
        match Mime::try_from(&mime_type) {
            Ok(mime) => assert_eq!(MimeTypeBuf::try_from(&mime).unwrap(), mime_type),
            Err(_) => refused.extend(mime_type.parameter("name").unwrap().chars().nth(1)),
        }
    }
    assert_eq!(refused, "\t\"");
    assert!(MimeType::try_from(&"text/".parse::<Mime>().unwrap()).is_err());
}

#[test]
fn serde_round_trips_mime_types() {
    for mime_type in with_every_value_character() {
        let json = to_value(&mime_type).unwrap();
        assert_eq!(json, mime_type.as_str());
        assert_eq!(json, to_value(mime_type.as_mime_type()).unwrap());
        assert_eq!(from_value::<MimeTypeBuf>(json).unwrap(), mime_type);
    }
    let borrowed: MimeType = from_str(r#""TEXT/Html; Charset=GBK""#).unwrap();
    assert_eq!(json!([borrowed.essence(), borrowed.parameter("charset")]), json!(["text/html", "GBK"]));
}

#[test]
fn serde_round_trips_essences_and_contexts() {
    assert_eq!(to_value(Essence::IMAGE_PNG).unwrap(), "image/png");
    assert_eq!(from_value::<Essence>(json!("IMAGE/png")).unwrap(), Essence::IMAGE_PNG);
    assert_eq!(from_value::<Context>(json!("text-track")).unwrap(), Context::TextTrack);
    for name in "browsing image audio-video font plugin style script text-track cache-manifest".split(' ') {
        let context: Context = from_value(json!(name)).unwrap();
        assert_eq!(format!("{context:?}").to_lowercase(), name.replace('-', ""));
        assert_eq!(to_value(context).unwrap(), name);
    }
}

#[test]
fn serde_writes_an_undefined_type_as_null() {
    let computed = Sniffer::STANDARD.compute(Metadata::new().context(Context::Script), b"");
    assert_eq!(to_value(computed).unwrap(), json!({"type": null, "rule": "script-context"}));
}

#[test]
fn serde_says_what_it_expected() {
    for (error, expected) in [
        (from_str::<Essence>(r#""x/y""#).unwrap_err(), "\"x/y\", expected a built-in MIME type"),
        (from_str::<MimeTypeBuf>(r#""text""#).unwrap_err(), "\"text\", expected a MIME type"),
        (from_str::<MimeType>(r#""text""#).unwrap_err(), "a slash must follow the type"),
        (from_str::<Context>("1").unwrap_err(), "expected one of `browsing` `image`"),
    ] {
        assert!(error.to_string().contains(expected), "{error}");
    }
}
