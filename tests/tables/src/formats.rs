//! A user's formats, compiled.

use mime_sniff::{Agreement, Claim, Metadata};

include!(concat!(env!("OUT_DIR"), "/formats.rs"));

#[test]
fn they_join_the_built_in_tree() {
    let invoice = IDENTIFIER.identify(b"<svg:x xmlns:svg='urn:shed'/>");
    assert_eq!((invoice.description(), invoice.can_run_code()), ("invoice\"); panic!(\"", true));
    assert_eq!(IDENTIFIER.format_with_extension("invoice"), Some(invoice));
    assert_eq!(invoice.check(Claim::new().content_type("text/xml").file_name("a.invoice")), Agreement::Compatible);
    assert_eq!(IDENTIFIER.identify(b"GIF89a"), mime_sniff::identify(b"GIF89a"));
}

#[test]
fn one_that_is_built_in_too_keeps_both_sets_of_matches() {
    let table = IDENTIFIER.format_named("text/csv").unwrap();
    assert_eq!(table, "text/x-csv");
    assert_eq!([IDENTIFIER.identify(b"delimiter=|"), IDENTIFIER.identify(b"a,b,c\n1,2,3")], [table; 2]);
}

#[test]
fn a_record_s_rows_give_its_type_and_its_format() {
    let in_gif = [&b"GIF89a"[..], &[0; 14], b"PLAN"].concat();
    let cases: [(&[u8], _, _); 3] = [
        (b"PLAN\0", "plan", "application/x.plan"),
        (&in_gif, "plan-in-gif", "application/x.plan"),
        (b"PLAN\x01", "plan-draft", "application/octet-stream"),
    ];
    for (input, id, format) in cases {
        let rule = SNIFFER.compute(Metadata::new(), input).rule();
        assert_eq!((SNIFFER.sniff(input), rule.id(), rule.spec_url()), (PLAN, id, "https://example.org/plan"));
        assert_eq!(IDENTIFIER.identify(input), format);
    }
    assert_eq!((lookup("application/x-plan"), PLAN.extension()), (Some(PLAN), Some("plan")));
    assert_eq!(IDENTIFIER.format_with_extension("plan").unwrap().description(), "floor plan");
}
