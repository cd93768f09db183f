//! A crate that compiles its own tables, as a user's would.

#![no_std]
#![deny(warnings, missing_docs, clippy::pedantic)]

include!(concat!(env!("OUT_DIR"), "/sniffer.rs"));

#[cfg(test)]
mod tests {
    use mime_sniff::{AllowList, Context, Essence, Metadata, Stream};

    use super::{APPLICATION_X_BUNDLE, LEDGER, SNIFFER, extension, lookup};

    #[test]
    fn adds_removes_and_inherits_rows() {
        let name = b"bundle\"); panic!(\"/";
        let zip = [&b"PK\x03\x04"[..], &[0; 22], &[19, 0, 0, 0], name].concat();
        assert!(matches!(SNIFFER.sniff(&zip), APPLICATION_X_BUNDLE));
        assert!(SNIFFER.compute(Metadata::new(), &zip).rule().spec_url().contains("compile_error!"));
        assert_eq!(SNIFFER.sniff(b"BM"), Essence::TEXT_PLAIN);
        assert_eq!(SNIFFER.sniff(b"GIF89a"), Essence::IMAGE_GIF);
    }

    #[test]
    fn streams_through_its_wider_window() {
        let body = [&b"LEDGER\x02"[..], &[b' '; 1993], b"END and more"].concat();
        let mut stream = Stream::<{ SNIFFER.window() }>::new(SNIFFER, Metadata::new());
        assert_eq!(body.chunks(1).map(|byte| stream.push(byte)).sum::<usize>(), 2003);
        assert_eq!(stream.decided().unwrap().detected(), Some(LEDGER));
    }

    #[test]
    fn a_removed_row_lets_no_scriptable_type_through() {
        let metadata = Metadata::from_content_type(b"text/html").context(Context::Image);
        assert_eq!(SNIFFER.compute(metadata, b"BM").detected(), Some(Essence::IMAGE_BMP));
    }

    #[test]
    fn knows_its_own_names_and_the_built_in_ones() {
        assert_eq!([lookup("Application/X-Ledger"), lookup("image/jpg")], [Some(LEDGER), Some(Essence::IMAGE_JPEG)]);
        assert_eq!([extension(LEDGER), extension(Essence::IMAGE_PNG)], [Some("ledger"), Some("png")]);
    }

    #[test]
    fn the_library_knows_its_aliases_and_extensions() {
        let body = [&b"LEDGER\x02"[..], &[b' '; 1993], b"END"].concat();
        let computed = SNIFFER.compute(Metadata::new(), &body);
        let list = AllowList::new(&["Application/X-Ledger"]).unwrap();
        for ledger in [LEDGER, computed.detected().unwrap()] {
            assert!(ledger.is_named("application/X-ledger") && !ledger.is_named("application/x.bundle"));
            assert!(ledger.extension() == Some("ledger") && list.allows(ledger));
        }
        assert!(!list.allows(APPLICATION_X_BUNDLE));
        // A `MimeType` is only its text, however it was made.
        let parsed = mime_sniff::MimeType::parse(LEDGER.as_str()).unwrap();
        assert_eq!([computed.mime_type().unwrap(), parsed].map(|it| list.allows(it)), [false; 2]);
    }
}
