//! The two sets of uploads.

use mime_sniff::{Claim, Finding, Format, Policy};
use support::{USUAL_EXTENSIONS, Upload, decision_cases, honest_uploads, upload_cases};

use super::{decided, header, inspected};

/// The keys of the case that do not hold.
fn faults(case: &Upload, policy: &Policy) -> Vec<&'static str> {
    let claim = Claim::new().file_name(case.text("name")).content_type(case.text("claimed"));
    let upload = match decided(policy, &case.bytes, claim) {
        Ok(upload) => upload,
        Err(refused) if case.list("reason").is_some_and(|it| it.contains(&refused.reason().as_str())) => return vec![],
        Err(refused) => return vec![refused.reason().as_str()],
    };
    let (name, served) = (upload.file_name(), header(&upload, "Content-Type").unwrap().replace(' ', ""));
    let is_format = |name: &&str| Format::from_name(name) == Some(upload.format());
    let checks = [
        ("accept", case.keys["accept"].as_bool()),
        ("type", case.list("type").map(|names| names.iter().any(is_format))),
        ("findings", case.list("findings").map(|it| upload.findings().map(Finding::as_str).eq(it))),
        ("charset", case.text("charset").map(|it| upload.charset() == Some(it))),
        (
            "charsets",
            case.list("charsets").map(|it| !cfg!(feature = "charset") || it.contains(&upload.charset().unwrap_or(""))),
        ),
        ("saved_as", case.text("saved_as").map(|it| name == it)),
        ("name_ends", case.text("name_ends").map(|it| name.ends_with(it))),
        ("name_lacks", case.text("name_lacks").map(|it| !name.contains(it))),
        ("content_type", case.text("content_type").map(|it| served == it)),
    ];
    checks.into_iter().filter_map(|(key, holds)| (holds == Some(false)).then_some(key)).collect()
}

#[test]
fn cases_from_bug_reports() {
    let cases: Vec<_> =
        upload_cases().into_iter().chain(decision_cases()).filter(|case| case.list("allow").is_some()).collect();
    let describe = |case: &Upload| {
        let faults = faults(case, &Policy::new(case.list("allow").unwrap()).unwrap());
        (!faults.is_empty()).then(|| format!("{faults:?} for {}", case.keys))
    };
    assert_eq!((cases.len(), cases.iter().filter_map(describe).collect()), (97 + 84, Vec::<String>::new()));
}

#[test]
#[ignore = "needs the outside files"]
fn findings_agree_with_other_tools() {
    let (mut count, mut faults) = (0, Vec::new());
    for file in honest_uploads() {
        let inspection = inspected(&file.bytes);
        for (name, expected) in file.keys["findings"].as_object().unwrap().iter().filter(|(_, it)| !it.is_null()) {
            count += 1;
            if *expected != inspection.has(name.parse().unwrap()) {
                faults.push(format!("{}: {name} is not {expected}: {inspection:?}", file.keys["file"]));
            }
        }
    }
    assert!(count > 250 && faults.is_empty(), "{faults:#?}");
}

#[test]
#[ignore = "needs the outside files"]
fn honest_files_get_in_under_every_systems_type() {
    let policy = Policy::new(USUAL_EXTENSIONS.split(' ').map(|it| format!(".{it}"))).unwrap();
    let is_usual = |file: &Upload| {
        let extension = file.text("name").unwrap().rsplit('.').next().unwrap().to_lowercase();
        let is_plain = |finding| file.keys["findings"].get(finding).is_none_or(|it| it == false);
        // Pillow's tests keep only the headers of this photo.
        let is_cut = file.text("name") == Some("ultrahdr.jpg");
        !is_cut && USUAL_EXTENSIONS.split(' ').any(|it| it == extension) && is_plain("code") && is_plain("encrypted")
    };
    let (files, mut refused, mut renamed) =
        (Vec::from_iter(honest_uploads().into_iter().filter(is_usual)), vec![], vec![]);
    for file in &files {
        let name = file.text("name").unwrap();
        let claims = file
            .sent_as()
            .map(|(sent, _)| Some(sent))
            .chain([None])
            .map(|it| Claim::new().file_name(name).content_type(it));
        match claims.map(|claim| decided(&policy, &file.bytes, claim)).collect::<Result<Vec<_>, _>>() {
            Ok(uploads) => renamed.extend(
                uploads.iter().find(|it| it.file_name() != name).map(|it| format!("{name} to {}", it.file_name())),
            ),
            Err(refusal) => refused.push(format!("{}: {refusal:?}", file.keys["file"])),
        }
    }
    println!("of {} files, refused: {refused:#?}\nrenamed: {renamed:#?}", files.len());
    assert!(refused.len() * 1000 <= files.len() * 3);
}
