//! When a stream decides. That it decides rightly is in `properties.rs`.

use mime_sniff::{Context, Essence, Metadata, Sniffer, Stream};
use support::literal;

/// How many bytes it takes, one at a time, to decide.
fn needed(sniffer: Sniffer, metadata: Metadata<'_>, body: &[u8]) -> Option<usize> {
    let mut stream = sniffer.stream(metadata);
    let taken = body.chunks(1).map(|byte| stream.push(byte)).sum();
    stream.decided().map(|_| taken)
}

fn untyped(body: &[u8]) -> Option<usize> {
    needed(Sniffer::STANDARD, Metadata::new(), body)
}

#[test]
fn headers_can_decide_alone() {
    let typed = |value: &'static str| Metadata::from_content_type(value.as_bytes());
    for metadata in [
        typed("text/html"),
        typed("application/json"),
        typed("image/png").no_sniff(true),
        Metadata::new().context(Context::Script),
    ] {
        assert_eq!(needed(Sniffer::STANDARD, metadata, b"body"), Some(0));
    }
    assert_eq!(needed(Sniffer::STANDARD, typed("image/png"), b"body"), Some(1));
}

#[test]
fn every_fixed_signature_decides_at_its_last_byte() {
    let profile = literal::tables::Profile::built_in("standard");
    let mut rng = fastrand::Rng::with_seed(5);
    for row in [profile.table("scriptable"), profile.step("unknown")]
        .concat()
        .into_iter()
        .filter(|row| row.text("algorithm").is_none())
    {
        let body = literal::inputs::example(&mut rng, &profile, row);
        let body = body.trim_ascii_start();
        assert!(body.len() <= 16);
        assert_eq!(untyped(&[body, &[0; 32]].concat()), Some(body.len()), "{:?}", row.text("id"));
    }
    assert_eq!(untyped(b" \n\t<p>text"), Some(6));
}

#[test]
fn binary_bodies_decide_early() {
    let cases: [(&[u8], usize); 9] = [
        (b"\x7FELF\x02", 5),
        (b"\0asm", 2),
        (b"\0\0\0\x10ftypa", 9),
        (b"\0\0\0\x14ftypavif\0\0\0\0a", 17),
        (b"\0\0\xFF\xFCftyp", 8),
        (b"\xFF\0", 2),
        (b"\xFF\xFB\xF0\x01", 4),
        (b"\xFF\xFB\x01", 3),
        (b"\x1A\x45\xDF\0", 4),
    ];
    for (body, expected) in cases {
        assert_eq!(untyped(&[body, &[0; 64]].concat()), Some(expected), "{body:02X?}");
    }
    assert_eq!(untyped(&[&b"\x1A\x45\xDF\xA3"[..], &[1; 64]].concat()), Some(38));
    assert_eq!(untyped(&[&b"\x1A\x45\xDF\xA3"[..], &[0x42; 64]].concat()), Some(39));
}

#[test]
#[cfg(feature = "extended")]
fn a_doctype_just_past_the_ebml_header_does_not_count() {
    let body = |size: u8| [b"\x1A\x45\xDF\xA3", &[0x80 | size][..], b"\x42\x86\x81\x01\x42\x82\x88matroska"].concat();
    let found = [4, 15].map(|size| Sniffer::EXTENDED.sniff(&body(size)));
    assert_eq!(found, [Essence::APPLICATION_OCTET_STREAM, Essence::VIDEO_MATROSKA]);
}

#[test]
fn text_needs_the_whole_window() {
    assert_eq!(untyped(&[b'a'; 1444]), None);
    assert_eq!(untyped(&[b'a'; 2000]), Some(1445));
    assert_eq!(Sniffer::STANDARD.stream(Metadata::new()).push(&[b' '; 2000]), 1445);
}

#[test]
fn an_open_row_blocks_later_ones() {
    let mut stream = Sniffer::STANDARD.stream(Metadata::new());
    stream.push(b"\xFF\xFE\0");
    assert_eq!((stream.decided(), stream.finish().detected()), (None, Some(Essence::APPLICATION_OCTET_STREAM)));
    stream.push(b"\0");
    assert_eq!(stream.decided().unwrap().detected(), Some(Essence::TEXT_PLAIN));
}

#[test]
fn a_stream_holds_the_window_and_little_else() {
    assert!((1445..1445 + 200).contains(&size_of::<Stream<'_>>()));
}

#[test]
#[cfg(feature = "extended")]
fn a_wider_window_needs_no_wider_type_but_can_have_one() {
    let entry = |name: &[u8], size: u32| {
        [
            &b"PK\x03\x04"[..],
            &[0; 14],
            &size.to_le_bytes(),
            &[0; 4],
            &[name.len() as u8, 0, 0, 0],
            name,
            &vec![7; size as usize],
        ]
        .concat()
    };
    let body = [entry(b"[Content_Types].xml", 5000), entry(b"word/document.xml", 10)].concat();
    let expected = Sniffer::EXTENDED.compute(Metadata::new(), &body);
    assert_eq!(expected.detected().unwrap().extension(), Some("docx"));

    let mut wide = Stream::<8192>::new(Sniffer::EXTENDED, Metadata::new());
    wide.push(&body);
    assert_eq!(wide.finish(), expected);
    let mut narrow = Sniffer::EXTENDED.stream(Metadata::new());
    narrow.push(&body);
    assert_eq!(narrow.finish() == expected, cfg!(feature = "alloc"));

    let mut text = Stream::<8192>::new(Sniffer::EXTENDED, Metadata::new());
    assert_eq!([b"a"; 9000].iter().map(|byte| text.push(*byte)).sum::<usize>(), 1445);
}

#[test]
fn a_stream_that_is_too_small_is_exact_or_gives_no_type_at_all() {
    for metadata in [Metadata::new(), Metadata::from_content_type(b"text/html")] {
        for body in [&b""[..], b"GIF89a", &[b' '; 2000]] {
            let mut stream = Stream::<1444>::new(Sniffer::STANDARD, metadata);
            let (at_first, taken, computed) = (stream.decided(), stream.push(body), stream.finish());
            if cfg!(feature = "alloc") {
                assert_eq!(computed, Sniffer::STANDARD.compute(metadata, body));
            } else {
                assert_eq!((at_first, taken), (Some(computed), 0));
                assert_eq!((computed.mime_type(), computed.rule().id()), (None, "stream-too-small"));
            }
        }
    }
}
