//! The generated code and the parser against their literal versions, on seeded inputs.

use mime_sniff::{MimeType, Sniffer};
use support::literal::tables::Profile;
use support::literal::{self, compare};

/// `to_bytes` has a fast path of its own.
fn check_parsed(found: Option<MimeType<'_>>, input: &str) {
    compare::parsed(found, input);
    #[cfg(feature = "alloc")]
    assert_eq!(found.map(|it| literal::mime::latin1(&it.to_bytes())), found.map(|it| it.to_string()), "{input:?}");
}

fn check(sniffer: Sniffer, name: &str, cases: usize) {
    let profile = Profile::built_in(name);
    let decided = compare::seeded(sniffer, &profile, cases);
    // The inputs are only as good as their reach.
    let missed: Vec<_> =
        profile.rows.iter().filter_map(|row| row.text("id")).filter(|id| !decided.contains(*id)).collect();
    assert!(missed.is_empty(), "no input reached {missed:?}");
}

#[test]
fn standard() {
    check(Sniffer::STANDARD, "standard", 20_000);
}

#[test]
#[cfg(feature = "legacy")]
fn older_editions() {
    check(Sniffer::WHATWG_2018, "whatwg-2018", 20_000);
    check(Sniffer::HTML5_2007, "html5-2007", 20_000);
}

/// Without `alloc`, a stream of the default size does not see this profile's whole window.
#[test]
#[cfg(all(feature = "extended", feature = "alloc"))]
fn extended() {
    check(Sniffer::EXTENDED, "extended", 8_000);
}

#[test]
#[cfg(feature = "extended")]
fn extended_is_scriptable_exactly_when_the_standard_is() {
    let mut rng = fastrand::Rng::with_seed(6);
    for profile in [Profile::built_in("standard"), Profile::built_in("extended")] {
        for _ in 0..50_000 {
            let resource = literal::inputs::resource(&mut rng, &profile);
            let [standard, extended] = [Sniffer::STANDARD, Sniffer::EXTENDED].map(|sniffer| {
                sniffer
                    .compute(compare::metadata(&resource), &resource.body)
                    .mime_type()
                    .is_some_and(MimeType::is_scriptable)
            });
            assert_eq!(standard, extended, "{resource:02X?}");
        }
    }
}

#[test]
fn every_mpeg_header_at_every_distance_around_its_frame_size() {
    let profile = Profile::built_in("standard");
    let rows = profile.step("audio-video");
    let mut matches = 0;
    for second in 0xE0..=0xFF {
        for third in 0..=0xFF {
            // One of these three phases puts a header at any given offset.
            for phase in 0..3 {
                let body =
                    [&[0xFF, second, third, 0][..], &vec![0; phase], &[0xFF, second, third].repeat(482)].concat();
                let expected = profile.first(&rows, &body).is_some();
                assert_eq!(Sniffer::STANDARD.match_audio_or_video(&body).is_some(), expected, "{:02X?}", &body[..8]);
                matches += usize::from(expected);
            }
        }
    }
    // Versions, protection, bit rates, sample rates, padding and the private bit.
    assert_eq!(matches, 3 * 2 * 14 * 3 * 2 * 2);
}

#[test]
fn parser() {
    let pieces = [
        "text",
        "TEXT/html",
        "/",
        "x/y",
        ";",
        ";",
        "; ",
        "=",
        "=",
        "\"",
        "\"",
        "\\",
        " ",
        "\t",
        "\r\n",
        "\x0C",
        "\0",
        "\x7F",
        "a",
        "A",
        "b",
        "charset",
        ";charset=",
        "; CharSet=",
        ";a=",
        "utf-8",
        "é",
        "ÿ",
        "Ā",
        "€",
        ",",
        "(",
        "+xml",
        "@",
        "[",
        "`",
        "{",
        "0123456789abcdef",
    ];
    let mut rng = fastrand::Rng::with_seed(3);
    for _ in 0..100_000 {
        let mut input = String::from(["", "x/y", "Text/Plain;", "application/vnd.example.long-name"][rng.usize(..4)]);
        input.extend((0..rng.u8(..12)).map(|_| pieces[rng.usize(..pieces.len())]));
        check_parsed(MimeType::parse(&input).ok(), &input);
        check_parsed(MimeType::parse_bytes(input.as_bytes()).ok(), &literal::mime::latin1(input.as_bytes()));
    }
}

#[test]
fn parser_with_every_byte_in_every_place() {
    for template in [
        "a/b",
        "text/html; charset=utf-8",
        "application/x-www-form-urlencoded;name=\"quoted \\\" value\";charset=windows-1252",
    ] {
        for at in 0..template.len() {
            for byte in 0..=255 {
                let mut input = template.as_bytes().to_vec();
                input[at] = byte;
                check_parsed(MimeType::parse_bytes(&input).ok(), &literal::mime::latin1(&input));
            }
        }
    }
}

#[test]
fn duplicates_among_many_parameters() {
    let mut rng = fastrand::Rng::with_seed(4);
    for names in [20, 33, 40, 200] {
        let parameters =
            (0..300).map(|index| format!(";{}{}={index}", if rng.bool() { 'p' } else { 'P' }, rng.u32(..names)));
        let input = format!("x/y{}", parameters.collect::<String>());
        check_parsed(MimeType::parse(&input).ok(), &input);
    }
}
