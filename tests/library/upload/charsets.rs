//! Text that is not Unicode.

use encoding_rs::Encoding;
use mime_sniff::{Charset, Claim, Policy};

use super::{decided, header, inspected};

/// Each in a charset that is usual for its language.
pub(super) const TEXTS: [(&str, &str); 9] = [
    ("windows-1252", "Grüße aus Köln: der Bäcker öffnet früh, und ein Brötchen kostet 1 €."),
    ("windows-1250", "Zażółć gęślą jaźń. Święta spędziliśmy w Łodzi, a później pojechaliśmy nad morze."),
    ("windows-1251", "Добрый день! Отправляем вам отчёт о продажах за прошлый месяц."),
    ("windows-874", "สวัสดีครับ นี่คือรายงานยอดขายของเดือนที่แล้ว"),
    ("Shift_JIS", "①お世話になっております。先月の売上をお送りしますので、ご確認ください。"),
    ("ISO-2022-JP", "お世話になっております。先月の売上をお送りします。"),
    ("GBK", "您好，这是上个月的销售报告，请查收并在周五之前回复。"),
    ("Big5", "您好，這是上個月的銷售報告，請查收並在週五之前回覆。"),
    ("EUC-KR", "안녕하세요. 지난달 판매 보고서를 보내드리니 확인해 주세요."),
];

pub(super) fn encoded(charset: &str, text: &str) -> Vec<u8> {
    let (bytes, _, has_lost_some) = Encoding::for_label(charset.as_bytes()).unwrap().encode(text);
    assert!(!has_lost_some);
    bytes.into()
}

#[track_caller]
fn charset(file: &[u8], claimed: Option<&str>) -> Option<&'static str> {
    let policy = Policy::new([".txt", ".csv", ".xml", ".html"]).unwrap();
    decided(&policy, file, Claim::new().content_type(claimed)).unwrap().charset()
}

#[test]
fn a_guess_names_each_text_wherever_it_starts() {
    for (name, text) in TEXTS {
        for ascii in [0, 4095, 4096, 2 << 20] {
            let file = [&"line\n".repeat(ascii).as_bytes()[..ascii], &encoded(name, text)].concat();
            assert_eq!(inspected(&file).charset(), Some(name), "behind {ascii}");
        }
        let upload = decided(&Policy::new([".txt"]).unwrap(), &encoded(name, text), Claim::new()).unwrap();
        assert_eq!(header(&upload, "Content-Type").unwrap(), format!("text/plain; charset={name}"));
    }
}

#[test]
fn each_source_goes_before_the_next() {
    let (koi8, latin) = (Some("text/plain; charset=KOI8-R"), b"caf\xE9 cr\xE8me");
    let declared = |text: &[u8]| [b"<?xml version='1.0' encoding='iso-8859-2'?><a>", text, b"</a>"].concat();
    assert_eq!(charset(&[b"\xEF\xBB\xBF", &declared(latin)[..]].concat(), koi8), Some("UTF-8"));
    assert_eq!(charset(&declared("café".as_bytes()), koi8), Some("UTF-8"));
    assert_eq!(charset(&declared(latin), koi8), Some("ISO-8859-2"));
    assert_eq!(charset(&[b"<!DOCTYPE html><meta charset=latin2>", &latin[..]].concat(), koi8), Some("ISO-8859-2"));
    assert_eq!(charset(latin, koi8), Some("KOI8-R"));
    assert_eq!(charset(&declared(b"cafe"), koi8), Some("UTF-8"));
}

#[test]
fn a_claim_counts_only_if_the_text_decodes_in_it() {
    for label in ["utf-8", "utf-16", "euc-jp", "iso-2022-jp", "iso-2022-kr", "x-user-defined", "unheard"] {
        let claimed = format!("text/plain; charset={label}");
        assert_eq!(charset(b"caf\xE9 cr\xE8me", Some(&claimed)), Some("windows-1252"), "{label}");
    }
}

#[test]
fn no_charset_is_claimed_without_evidence() {
    let ascii = |len: usize| charset(&b"1234567\n".repeat(len / 8), None);
    assert_eq!([ascii(16 << 20), ascii((16 << 20) + 8)], [Some("UTF-8"), None]);
    // ISO-2022-KR, which no browser decodes, and then a terminal's colours.
    assert_eq!([b"\x1B$)Ctext\n", b"\x1B(B\x1B[m a\n"].map(|text| charset(text, None)), [None, Some("UTF-8")]);
    let mixed = ["Grüße\n".repeat(1000).as_bytes(), b"Gr\xFC\xDFe\n"].concat();
    assert_eq!(charset(&mixed, None), None);
    assert_eq!(charset(&"Grüße, Zoë".as_bytes()[..12], None), Some("UTF-8"));
}

#[test]
fn both_names_lead_back_to_a_charset() {
    let names = TEXTS.map(|(name, _)| name).into_iter().chain(["UTF-32LE", "x-mac-cyrillic", "ISO-8859-8-I"]);
    for (name, charset) in names.map(|name| (name, Charset::from_name(&name.to_lowercase()).unwrap())) {
        assert_eq!(charset.name(), name);
        assert_eq!(Charset::from_name(charset.decoder_name()).unwrap().decoder_name(), charset.decoder_name());
    }
    assert_eq!(["replacement", "", "utf-7"].map(Charset::from_name), [None; 3]);
}

#[test]
fn a_claim_cannot_change_how_a_browser_reads_an_svg() {
    let claim = Claim::new().content_type("image/svg+xml; charset=koi8-r");
    let upload = decided(&Policy::new([".svg"]).unwrap(), b"<svg><title>\xE9</title></svg>", claim).unwrap();
    assert_eq!(header(&upload, "Content-Type").unwrap(), "image/svg+xml");
}
