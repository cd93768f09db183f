//! The value types: their edges, errors and traits.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};

use mime_sniff::fetch::Extracted;
use mime_sniff::{AllowList, Essence, Metadata, MimeType, MimeTypeBuf, Sniffer};

fn parse(input: &str) -> MimeType<'_> {
    MimeType::parse(input).unwrap()
}

#[test]
fn errors_name_the_cause_and_the_place() {
    let cases = [
        ("", "the type is missing", 0),
        (" /b", "the type is missing", 1),
        ("text", "a slash must follow", 4),
        ("text;a=b/c", "a slash must follow", 4),
        ("te xt/b", "the type has a character", 2),
        ("a/", "the subtype is missing", 2),
        ("a/ ;c=d", "the subtype is missing", 2),
        ("a/b/c", "the subtype has a character", 3),
        ("a/ b", "the subtype has a character", 2),
        ("a/b c", "the subtype has a character", 3),
    ];
    for (input, cause, offset) in cases {
        let error = MimeType::parse(input).unwrap_err();
        assert!(error.to_string().starts_with(cause), "{input:?}: {error}");
        assert_eq!(error.offset(), offset, "{input:?}");
    }
}

#[test]
fn valid_strings() {
    for valid in ["a/b", "A/B;c=d", "a/b \t; c=\"\"", "a/b;c=\"\\\"é\";c=e"] {
        assert!(mime_sniff::is_valid_mime_type_string(valid), "{valid:?}");
        assert_eq!(mime_sniff::is_valid_mime_type_string_with_no_parameters(valid), !valid.contains(';'));
    }
    let invalid = [
        "",
        "a",
        "a/",
        "/b",
        " a/b",
        "a/b ",
        "a/b;",
        "a/b;c",
        "a/b;c=",
        "a/b;c =d",
        "a/b;c=\"d",
        "a/b;c=\"d\\\"",
        "a/b;c=\"d\"e",
        "a/b;c=\"\n\"",
        "a/b;c=\"€\"",
        "a/b;\nc=d",
    ];
    for invalid in invalid {
        assert!(!mime_sniff::is_valid_mime_type_string(invalid), "{invalid:?}");
        assert!(!mime_sniff::is_valid_mime_type_string_with_no_parameters(invalid), "{invalid:?}");
    }
}

#[test]
fn equality_and_hashing_follow_the_serialization() {
    let same = [parse("a/b;c=\"é\""), parse(" A/B; C=é;c=x"), MimeType::parse_bytes(b"a/b;c=\"\\\xE9\"").unwrap()];
    assert_eq!(HashSet::from(same).len(), 1);
    let state = RandomState::new();
    for other in ["a/b", "a/c;c=é", "a/b;d=é", "a/b;c=É", "a/b;c=é;d=e"].map(parse) {
        assert_ne!(other, same[0]);
        assert_ne!(state.hash_one(other), state.hash_one(same[0]));
    }
    let [upper, lower] = ["B/b", "a/b"].map(|input| parse(input).essence());
    assert!(lower < upper && "b/b" == upper && upper != "b/c" && "b/d" != upper);
}

#[test]
fn values() {
    let value = |input| parse(input).parameter("c").unwrap();
    assert_eq!(
        [value("a/b;c=é"), value("a/b;c=\"d\""), value("a/b;c=\\"), value("a/b;c=\"\\d\"")].map(|value| value.as_str()),
        [Some("é"), Some("d"), Some("\\"), None]
    );
    assert_eq!(MimeType::parse_bytes("a/b;c=é".as_bytes()).unwrap().parameter("c").unwrap().as_str(), None);
    assert_eq!(MimeType::parse_bytes(b"a/b;c=d").unwrap().parameter("c").unwrap().as_str(), Some("d"));
    assert!(value("a/b;c=D") != "d" && "d" != value("a/b;c=D") && "D" == value("a/b;c=D"));
    assert!(value("a/b;c=D").eq_ignore_ascii_case("d") && !value("a/b;c=D").eq_ignore_ascii_case("e"));
}

#[test]
fn formatting() {
    let parsed = parse("A/B;c=\"é\"");
    assert_eq!(
        format!("{parsed:11}|{parsed:*>11}|{:^6}|{:2}", parsed.essence(), parsed.essence()),
        "a/b;c=\"é\"  |**a/b;c=\"é\"| a/b  |a/b"
    );
    assert_eq!(format!("{parsed:?} {:?}", parsed.parameters()), r#""a/b;c=\"é\"" {"c": "é"}"#);
}

#[test]
fn groups_ignore_case_but_not_near_misses() {
    assert!(
        parse("TEXT/JAVASCRIPT1.5").is_javascript()
            && parse("Application/Font-Woff").is_font()
            && parse("A/B+JSON").is_json()
    );
    assert!(
        parse("APPLICATION/X-GZIP").is_archive()
            && parse("a/b+Zip").is_zip_based()
            && parse("Video/x").is_audio_or_video()
    );
    assert!(
        !parse("images/x").is_image()
            && !parse("a/xml").is_xml()
            && !parse("a+xml/b").is_xml()
            && !parse("text/htmlx").is_html()
    );
    for near in
        ["text\x0Fjavascript", "text/javascript1\x0E5", "text/javascript1.6", "text/javascript ", "", "text/javaſcript"]
    {
        assert!(!mime_sniff::is_javascript_essence_match(near), "{near:?}");
    }
    let minimized = ["text/jscript", "text/json", "image/svg+xml", "a/b+xml", "a/b"]
        .map(|input| parse(input).minimize(false).map(|essence| essence.to_string()));
    assert_eq!(
        minimized.map(Option::unwrap_or_default),
        ["text/javascript", "application/json", "image/svg+xml", "application/xml", ""]
    );
}

#[test]
fn editing() {
    let mut owned: MimeTypeBuf = "a/b;c=1;d=2".parse().unwrap();
    owned.set_parameter("C", "x\"; y=\\").unwrap();
    owned.set_parameter("e", "").unwrap();
    owned.set_type("Text").unwrap();
    owned.set_subtype("CSS").unwrap();
    assert_eq!(owned.as_str(), r#"text/css;c="x\"; y=\\";d=2;e="""#);
    assert_eq!(owned.parameter("c").unwrap(), "x\"; y=\\");

    let before = owned.clone();
    assert_eq!(owned.set_parameter("f", "a\r\nb").unwrap_err().offset(), 1);
    assert!(owned.set_parameter("f g", "h").is_err() && owned.set_parameter("f", "€").is_err());
    assert!(owned.set_type("").is_err() && owned.set_subtype("a;b=c").is_err() && !owned.remove_parameter("f"));
    assert_eq!(owned, before);

    assert!(owned.remove_parameter("D"));
    assert_eq!(owned.parameters().map(|(name, _)| name.to_string()).collect::<Vec<_>>(), ["c", "e"]);
    owned.clear_parameters();
    assert_eq!((owned.essence(), owned.to_string()), ("text/css", "text/css".into()));
}

#[test]
fn a_hundred_thousand_parameters_serialize() {
    let input = format!("a/b{}", (0..100_000).map(|index| format!(";p{index}=v")).collect::<String>());
    assert_eq!(parse(&format!("{input};P99999=w")).to_string(), input);
}

#[test]
fn allow_lists() {
    let allows = |entries: &[&str], name| AllowList::new(entries).unwrap().allows(parse(name));
    assert!(
        allows(&["application/gzip"], "application/x-gzip")
            && allows(&[" Audio/X-WAV "], "audio/wav;a=b")
            && allows(&["a/b"], "A/B")
    );
    assert!(allows(&["*/*"], "a/b") && allows(&["image/svg+xml"], "image/svg+xml"));
    assert!(
        !allows(&[], "a/b")
            && !allows(&["a/c"], "a/b")
            && !allows(&["image/*"], "video/mp4")
            && !allows(&["image/gif"], "image/png")
    );
    for scriptable in ["text/html", "text/xml", "application/pdf", "image/svg+xml"] {
        assert!(!allows(&["*/*", "text/*", "application/*", "image/*"], scriptable));
    }
    for active in ["text/xsl", "Text/PDF", "multipart/x-mixed-replace", "application/unknown", "*/*"] {
        assert!(!allows(&["*/*", "text/*", "application/*", "multipart/*"], active), "{active}");
    }
    assert!(allows(&["text/xsl"], "text/xsl") && allows(&["text/*"], "text/csv"));
    for entry in ["png", "image/p*", "*/png", "im*/*"] {
        let error = AllowList::new(&["a/b", entry]).unwrap_err();
        assert!(error.index() == 1 && error.to_string().contains("index 1"));
    }
    assert!(!Essence::IMAGE_PNG.is_named("image/gif") && Essence::IMAGE_PNG != "image/gif");
}

#[test]
fn header_lists() {
    let owned = vec![("content-type".to_owned(), b"a/b".to_vec()), ("CONTENT-TYPE".to_owned(), b"c/d".to_vec())];
    assert_eq!(Metadata::from_headers(&owned), Ok(Metadata::from_content_type(b"c/d")));
    for (coding, encoded) in [("gzip", true), ("identity, br", true), ("Identity", false), ("", false), (" , ", false)]
    {
        let headers = [("Content-Encoding", coding), ("Content-Encoding", "identity")];
        assert_eq!(Metadata::from_headers(headers).is_err(), encoded, "{coding:?}");
        assert_eq!(Extracted::from_headers(headers).metadata().is_err(), encoded, "{coding:?}");
    }
}

#[test]
fn fetch() {
    let extract =
        |values: &[&'static str]| Extracted::from_headers(values.iter().map(|&value| ("Content-Type", value)));
    let serialized = |values| extract(values).mime_type().map(|found| found.to_string());
    assert_eq!(serialized(&["a/b;charset=x", "*/*", "bad, A/B;c=\",\""]).unwrap(), "a/b;c=\",\";charset=x");
    assert_eq!(serialized(&["a/b;charset=x, c/d", "a/b"]).unwrap(), "a/b");
    assert_eq!(serialized(&["*/*"]), None);
    let detected = |values| Sniffer::STANDARD.compute(extract(values).metadata().unwrap(), b"\0").detected();
    assert_eq!(
        [detected(&["text/plain"]), detected(&["text/plain", "text/plain"])],
        [Some(Essence::APPLICATION_OCTET_STREAM), None]
    );

    let blocks = |value, options| {
        let extracted = Extracted::from_headers([("Content-Type", value), ("X-Content-Type-Options", options)]);
        (extracted.nosniff_blocks_script(), extracted.nosniff_blocks_style())
    };
    assert_eq!(
        [
            blocks("text/css", "nosniff"),
            blocks("text/jscript", "nosniff"),
            blocks("", "nosniff"),
            blocks("", "x, nosniff")
        ],
        [(true, false), (false, true), (true, true), (false, false)]
    );
}

#[test]
fn public_types_can_cross_threads_and_errors_can_be_boxed() {
    fn value<T: Send + Sync + Clone + std::fmt::Debug>() {}
    fn error<T: std::error::Error + Send + Sync + 'static>() {}
    value::<(Sniffer, Metadata<'_>, mime_sniff::Stream<'_>, mime_sniff::Computed<'_>, Extracted, AllowList<'_>)>();
    value::<(MimeType<'_>, MimeTypeBuf, mime_sniff::Parameters<'_>, Essence)>();
    error::<mime_sniff::ParseError>();
    error::<mime_sniff::AllowListError>();
    let boxed = || -> Result<(), Box<dyn std::error::Error>> {
        let headers = [("Content-Encoding", String::from("br"))];
        Ok(Metadata::from_headers(&headers).map(drop)?)
    };
    assert!(boxed().unwrap_err().to_string().contains("decode it"));
}

#[test]
fn the_suffix_follows_the_last_plus_of_the_subtype() {
    for (input, expected) in [
        ("Image/SVG+XML", Some("xml")),
        ("a/b+json+zip;c=d+e", Some("zip")),
        ("a/+json", Some("json")),
        ("a+b/c;d=e+f", None),
        ("text/x-c++", None),
    ] {
        let suffix = MimeType::parse(input).unwrap().suffix();
        assert_eq!(suffix.map(|it| it.to_string()).as_deref(), expected, "{input}");
    }
}
