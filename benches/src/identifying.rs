//! Whole files to a format, and to a decision.

use std::hint::black_box;
use std::io::Write;
use std::time::Instant;

use file_format::FileFormat;
use mime_sniff::{Claim, Policy, identify, inspect};
use support::build::zip::{Style, TYPES, WORD, archive, types};

use crate::harness::{Harness, OURS, is_wanted};
use crate::inputs::Labelled;
use crate::results::median;

pub const FORMATS: &str = "identify, all the formats";
pub const MEDIAN: &str = "identify, median file";
pub const COSTLY: &str = "identify, costly files";
pub const UPLOADS: &str = "identify, all uploads";
pub const PHOTOS: &str = "accept, photos";
pub const PEERS: [&str; 2] = ["file-format", "mimetype-detector"];
pub const ACCEPT: &str = "accept";

/// The kinds of uploads that are also timed on their own, by their extensions.
pub const KINDS: [(&str, &str); 10] = [
    ("identify, plain text", "txt md"),
    ("identify, CSV", "csv tsv"),
    ("identify, JSON", "json"),
    ("identify, XML and HTML", "xml html svg"),
    ("identify, DOCX, XLSX and PPTX", "docx xlsx pptx"),
    ("identify, DOC, XLS and PPT", "doc xls ppt"),
    ("identify, PDF", "pdf"),
    ("identify, PNG", "png"),
    ("identify, JPEG and GIF", "jpg jpeg gif"),
    ("identify, made-up large files", "large"),
];

pub fn run(harness: &mut Harness, formats: &[Labelled], uploads: &[(String, Vec<u8>)]) {
    if is_wanted(COSTLY) {
        for file in support::costly::files().chain(support::costly::inspected()) {
            harness.time(COSTLY, file.name, &[&file.bytes[..]], inspect);
        }
    }
    if formats.is_empty() {
        harness.notes.insert("The outside files are missing, so nothing was timed on them.".into());
        return;
    }
    check_answers(harness, formats);
    let all: Vec<_> = formats.iter().map(|file| &file.bytes[..]).collect();
    everyone(harness, FORMATS, &all);
    if is_wanted(MEDIAN) {
        median_file(harness, &all, OURS, identify);
        median_file(harness, &all, PEERS[0], |bytes| FileFormat::from_bytes(bytes));
        median_file(harness, &all, PEERS[1], mimetype_detector::detect);
    }

    let files: Vec<_> = uploads.iter().map(|(name, bytes)| (&**name, &bytes[..])).collect();
    everyone(harness, UPLOADS, &Vec::from_iter(files.iter().map(|file| file.1)));
    let policy = Policy::new(support::USUAL_EXTENSIONS.split(' ').map(|it| format!(".{it}"))).unwrap();
    harness.time(UPLOADS, ACCEPT, &files, |(name, bytes)| policy.accept(bytes, Claim::new().file_name(name)).is_ok());
    photos(harness, &policy, &files);
    for (kind, extensions) in KINDS {
        let is_of_kind =
            |name: &str| name.split('.').skip(1).any(|it| extensions.split(' ').any(|wanted| it == wanted));
        let is_wanted = |name: &str| if name.contains(".large.") { extensions == "large" } else { is_of_kind(name) };
        everyone(harness, kind, &Vec::from_iter(files.iter().filter(|file| is_wanted(file.0)).map(|file| file.1)));
    }
}

/// The JPEG files, each with a megabyte more in its last scan, as a phone's photo has.
fn photos(harness: &mut Harness, policy: &Policy, files: &[(&str, &[u8])]) {
    let mut random = fastrand::Rng::with_seed(1);
    let scan = Vec::from_iter((0..1 << 20).map(|_| random.u8(..0xFF)));
    let whole = files.iter().filter_map(|(_, bytes)| bytes.strip_suffix(b"\xFF\xD9"));
    let photos = Vec::from_iter(whole.map(|start| [start, &scan, b"\xFF\xD9"].concat()));
    let photos = Vec::from_iter(photos.iter().map(Vec::as_slice).filter(|bytes| identify(bytes) == "image/jpeg"));
    harness.time(PHOTOS, ACCEPT, &photos, |bytes| {
        let upload = policy.accept(bytes, Claim::new().file_name("IMG_0001.jpg")).unwrap();
        let mut head = std::io::Cursor::new([0; 256]);
        upload.headers().for_each(|(name, value)| write!(head, "{name}: {value}").unwrap());
        head
    });
    harness.time(PHOTOS, PEERS[0], &photos, FileFormat::from_bytes);
}

/// The honest uploads have at most 128 KiB, so some larger files join them. Each comes with its name.
pub fn uploads() -> Vec<(String, Vec<u8>)> {
    if !support::shared_folder().join("uploads").exists() {
        return Vec::new();
    }
    let record =
        |at| format!("  {{\"id\": {at}, \"name\": \"Item {at}\", \"price\": {at}.5, \"tags\": [\"a\", \"b\"]}}");
    let json = format!("[\n{}\n]", Vec::from_iter((0..20_000).map(record)).join(",\n"));
    let table: String = (0..50_000).map(|at| format!("{at},Item {at},{at}.5\n")).collect();
    let prose =
        "A sentence, and then another one that is a little longer.\nThe next line ends here.\n\n".repeat(20_000);
    let (listed, names) = (types(&[WORD]), Vec::from_iter((0..300).map(|at| format!("word/media/image{at}.png"))));
    let parts = [(TYPES, &listed[..]), ("word/document.xml", prose.as_bytes())].into_iter();
    let document =
        archive(&Vec::from_iter(parts.chain(names.iter().map(|it| (&**it, &[7; 5000][..])))), Style::Deflated);
    let large = [("json", json.into()), ("csv", table.into()), ("txt", prose.into()), ("docx", document)];
    let honest = support::honest_uploads().into_iter().map(|file| (file.text("name").unwrap().to_owned(), file.bytes));
    honest.chain(large.map(|(extension, bytes)| (format!("a.large.{extension}"), bytes))).collect()
}

fn everyone(harness: &mut Harness, input: &str, files: &[&[u8]]) {
    harness.time(input, OURS, files, identify);
    harness.time(input, PEERS[0], files, FileFormat::from_bytes);
    harness.time(input, PEERS[1], files, mimetype_detector::detect);
}

fn check_answers(harness: &mut Harness, files: &[Labelled]) {
    let right = |name: fn(&[u8]) -> String| files.iter().filter(|it| it.names.contains(&name(&it.bytes))).count();
    let ours = right(|bytes| identify(bytes).as_str().into());
    let first = right(|bytes| FileFormat::from_bytes(bytes).media_type().to_lowercase());
    let second = right(|bytes| mimetype_detector::detect(bytes).mime().split(';').next().unwrap().to_lowercase());
    assert!(
        [first, second].iter().all(|&theirs| ours >= theirs && 3 * theirs > files.len()),
        "they do not do the same job"
    );
    let counts = format!("`identify` names {ours} rightly, {} {first} and {} {second}", PEERS[0], PEERS[1]);
    harness.notes.insert(format!("Of {} files, {counts}.", files.len()));
}

fn median_file<O>(harness: &mut Harness, files: &[&[u8]], contender: &str, call: impl Fn(&[u8]) -> O) {
    let time = median(&mut Vec::from_iter(files.iter().map(|bytes| alone(bytes, &call)))).unwrap();
    harness.round.push((MEDIAN.into(), contender.into(), time));
}

/// Nanoseconds for one file. Criterion would take minutes over them all.
fn alone<O>(bytes: &[u8], call: impl Fn(&[u8]) -> O) -> f64 {
    const CALLS: u32 = 8;
    let sample = |()| {
        let start = Instant::now();
        (0..CALLS).for_each(|_| drop(black_box(call(black_box(bytes)))));
        start.elapsed().as_nanos() as f64 / f64::from(CALLS)
    };
    median(&mut [(); 3].map(sample)).unwrap()
}
