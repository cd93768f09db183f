//! Files as people really save them, and claims as clients really make them.

use std::collections::BTreeMap;

use mime_sniff::{Agreement, Claim, Format};
use support::{honest_uploads, upload_cases};

use super::both;
use super::files::score;

#[test]
fn cases_from_bug_reports() {
    let cases = upload_cases();
    assert_eq!(cases.len(), 142);
    for case in cases {
        let format = both(&case.bytes);
        let is_among =
            |key| case.list(key).map(|names| names.iter().any(|name| Format::from_name(name) == Some(format)));
        assert!(is_among("format") != Some(false) && is_among("not") != Some(true), "{format} for {}", case.keys);
        let agreement = format.check(Claim::new().file_name(case.text("name")).content_type(case.text("claimed")));
        assert_ne!(case.keys["fits"], agreement == Agreement::Contradicts, "{format} {agreement} for {}", case.keys);
    }
}

#[test]
#[ignore = "needs the outside files"]
fn honest_files_are_named_and_fit_their_claims() {
    let files = honest_uploads();
    let (mut scores, mut contradicted) = (BTreeMap::<_, usize>::new(), BTreeMap::<_, usize>::new());
    for file in &files {
        let (format, name) = (both(&file.bytes), Claim::new().file_name(file.text("name")));
        *scores.entry((file.text("slice").unwrap(), score(&file.keys, format.as_str()))).or_default() += 1;
        let by_systems =
            file.sent_as().flat_map(|(sent, systems)| systems.map(move |it| (it, name.content_type(sent))));
        for (claimant, claim) in by_systems.chain([("the name", name)]) {
            *contradicted.entry(claimant).or_default() += usize::from(format.check(claim) == Agreement::Contradicts);
        }
    }
    println!("of {} files: {scores:?}\ncontradicted: {contradicted:?}", files.len());
    let count = |is_wanted: &dyn Fn(&str, &str) -> bool| -> usize {
        scores.iter().filter(|((slice, score), _)| is_wanted(slice, score)).map(|(_, count)| count).sum()
    };
    for (slice, per_thousand) in [("binary", 985), ("structured", 920)] {
        assert!(scores[&(slice, "right")] * 1000 >= count(&|it, _| it == slice) * per_thousand, "{slice}");
    }
    assert!(count(&|_, score| score == "wrong") <= 2);
    assert!(contradicted.values().all(|count| count * 1000 <= files.len() * 7));
}
