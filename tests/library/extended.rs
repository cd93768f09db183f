//! The extended profile's tables against real files and against text.

use std::{
    collections::{BTreeMap, BTreeSet},
    env, fs,
    io::Read,
    path::Path,
};

use crate::folders::files_under;
use mime_sniff::{Context, Essence, Metadata, Sniffer};
use support::literal::tables::{Profile, read};
use support::project;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

struct Sample {
    name: String,
    bytes: Vec<u8>,
    content_type: Option<&'static [u8]>,
    rule: String,
    essence: String,
}

fn text(value: &toml::Value) -> &str {
    value.as_str().unwrap()
}

fn samples() -> Vec<Sample> {
    let manifest = read(&project("tests/data/samples/manifest.toml"));
    let mut samples = Vec::new();
    let mut add = |name: &str, bytes, content_type, rule: &str, essence: &str| {
        samples.push(Sample { name: name.into(), bytes, content_type, rule: rule.into(), essence: essence.into() });
    };
    for (name, entry) in manifest["files"].as_table().unwrap() {
        let bytes = fs::read(format!("{ROOT}/tests/data/samples/files/{name}")).expect(name);
        add(name, bytes, None, text(&entry["rule"]), text(&entry["type"]));
    }
    for (rule, entry) in manifest["markup"].as_table().unwrap() {
        add(rule, text(&entry["text"]).into(), None, rule, text(&entry["type"]));
    }
    // A byte order mark has one row for no type, and one for a doubtful text/plain.
    for (rule, bytes) in [("utf-16be", b"\xFE\xFF\0a"), ("utf-16le", b"\xFF\xFEa\0"), ("utf-8", b"\xEF\xBB\xBFa")] {
        add(rule, bytes.into(), None, rule, "text/plain");
        let rule = format!("bom-{rule}");
        add(&rule, bytes.into(), Some(b"text/plain"), &rule, "text/plain");
    }
    samples
}

/// The deciding rule and the type that the bytes gave, if they gave one.
fn decide(metadata: Metadata<'_>, bytes: &[u8]) -> (&'static str, Option<&'static str>) {
    let computed = Sniffer::EXTENDED.compute(metadata, bytes);
    (computed.rule().id(), computed.detected().map(Essence::as_str))
}

fn is_binary(byte: u8) -> bool {
    matches!(byte, 0x00..=0x08 | 0x0B | 0x0E..=0x1A | 0x1C..=0x1F)
}

/// Whether a type is neither text/plain nor one of those that the standard fixes as scriptable.
fn is_other_than_text(essence: Essence) -> bool {
    essence != Essence::TEXT_PLAIN && !essence.mime_type().is_scriptable()
}

#[test]
fn each_sample_is_decided_by_its_row() {
    let mut wrong = Vec::new();
    for sample in samples() {
        let metadata = sample.content_type.map_or(Metadata::new(), Metadata::from_content_type);
        let found = decide(metadata, &sample.bytes);
        if found != (&sample.rule, Some(&sample.essence)) {
            wrong.push(format!("{}: {found:?}, not {}", sample.name, sample.rule));
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn each_sample_file_is_listed_and_fits_the_window() {
    let manifest = read(&project("tests/data/samples/manifest.toml"));
    for file in fs::read_dir(format!("{ROOT}/tests/data/samples/files")).unwrap() {
        let file = file.unwrap();
        let name = file.file_name().into_string().unwrap();
        assert!(manifest["files"].get(&name).is_some(), "{name}");
        assert!(file.metadata().unwrap().len() <= 8192, "{name}");
    }
}

#[test]
fn image_media_and_font_rows_correct_a_wrong_label() {
    let tables: BTreeMap<_, _> = Profile::built_in("extended")
        .rows
        .into_iter()
        .map(|row| (row.text("id").unwrap().to_owned(), row.table))
        .collect();
    for sample in samples() {
        let (label, contexts): (&[u8], &[Context]) = match tables[&sample.rule].as_str() {
            "image" => (b"image/jpeg", &[Context::Browsing, Context::Image]),
            "audio-video" => (b"audio/mpeg", &[Context::Browsing, Context::AudioVideo]),
            "font" => (b"font/ttf", &[Context::Font]),
            _ => continue,
        };
        for &context in contexts {
            let metadata = Metadata::from_content_type(label).context(context);
            let (_, found) = decide(metadata, &sample.bytes);
            assert_eq!(found, Some(&*sample.essence), "{} {context:?}", sample.name);
        }
    }
}

#[test]
fn a_zip_cut_before_its_telling_name_is_only_a_zip() {
    for (name, len) in [("python-docx.docx", 1445), ("python-pptx.pptx", 1445), ("openpyxl.xlsx", 400)] {
        let bytes = fs::read(format!("{ROOT}/tests/data/samples/files/{name}")).unwrap();
        assert_eq!(Sniffer::EXTENDED.sniff(&bytes[..len]), Essence::APPLICATION_ZIP, "{name}");
    }
}

#[test]
fn text_that_starts_like_a_format_stays_text() {
    let starts = [
        "BMI,age,height\n22.5,31,1.80\n",
        "BMW sales rose",
        "ID3 tags name the artist",
        "MZ are the initials of",
        "OTTO was here",
        "BZh is how bzip2 files start",
        "BZh9 means the largest block",
        "The first record that they made,  LP number one,",
        "ttcf, wOFF and wOF2 are font tags",
        "wOFF is a font tag",
        "wOF2 is a font tag",
        "true or false",
        "fLaC starts a FLAC file",
        "FLV files are rare now",
        "FWS and CWS are Flash",
        "MAC address table",
        "DDS is a dental degree",
        "PAR1,PAR2\n",
        "CDF of the normal distribution",
        "LASF,id\n",
        "AC1015,part\n",
        "MATLAB 5.0 MAT-file is the header",
        "SIMPLE  = T",
        "WEBVTT is a caption format",
        "ply\nwood\n",
        "070701 is a date\n",
        "070707,070708\n",
        "!<arch> is the magic of ar",
        "BZ3v1 is\nthe magic of bzip3",
        "bplist00 starts a property list",
        "StuffIt! is an archiver",
        "BLENDER_v2 = true",
        "DRACO,ORION\n",
        "DOS and Windows",
        "IWAD or PWAD",
        "GRIB files hold forecasts",
        "MMMD, MMD0 and IMPM",
        "Extended Module: a tracker's song, with its samples",
        "WordPro was Lotus's",
        "PERFILE2 starts a recording",
        "x\r\r\n",
        "#EXTM3U\nsong.mp3\n",
        "#!/bin/sh\n",
        "<svg xmlns=\"http://www.w3.org/2000/svg\"/>",
    ];
    let mut texts = Vec::new();
    for start in starts {
        texts.push(start.to_owned());
        texts.push(start.to_owned() + &" and so the text goes on.\n".repeat(400));
    }
    texts.push("G".repeat(2000));
    texts.push("GATC".repeat(500));
    let near = [(2, "-lh5-"), (4, "ftypisom"), (4, "mdat"), (4, "BOBO"), (7, "**ACE**"), (8, ".FIT"), (44, "SCRM")];
    let far = [(60, "BOOKMOBI"), (128, "DICM"), (256, "SEGA GENESIS"), (257, "ustar 00"), (1080, "M.K.")];
    for (offset, magic) in near.into_iter().chain(far) {
        texts.push(" ".repeat(offset) + magic + &" ".repeat(600));
    }
    for text in texts {
        let found = Sniffer::EXTENDED.sniff(text.as_bytes());
        assert_eq!(found, Essence::TEXT_PLAIN, "{text:.60}");
    }
}

/// Turns each sample into text, keeping all of it but the bytes that text never has.
#[test]
fn only_listed_rows_match_without_a_binary_byte() {
    let listed = [
        // The standard's own rows.
        "aiff avi gif87a gif89a jpeg mp3 postscript wave webp",
        // Formats that start with text.
        "age amr amr-wb ar bzip2 certificate-pem cpio-newc cpio-odc deb fits hls icalendar pam ply",
        "ar-thin radiance rtf stata torrent vcard webvtt y4m",
        // Magic that is long, or has bytes that are not ASCII.
        "aifc bplist djvu jpeg-ls jxl-codestream llvm-bitcode mach-o-be mach-o-le mp2 musepack rf64 zstd",
        "8svx devicetree dpx-be dpx-le eps-binary ilbm j2c lua-bytecode npy raf rifx sun-raster tnef vhdx wmf",
    ];
    let listed: BTreeSet<_> = listed.iter().flat_map(|line| line.split(' ')).collect();
    let mut matched = BTreeSet::new();
    for sample in samples() {
        let blank = |&byte: &u8| if is_binary(byte) { b' ' } else { byte };
        let text: Vec<u8> = sample.bytes.iter().map(blank).collect();
        if is_other_than_text(Sniffer::EXTENDED.sniff(&text)) {
            matched.insert(decide(Metadata::new(), &text).0);
        }
    }
    assert_eq!(matched, listed);
}

/// The list is that of infer 0.22. No row gives application/octet-stream: the text scan does.
#[test]
fn the_names_that_infer_reports_are_detected() {
    let detected: BTreeSet<_> =
        Profile::built_in("extended").rows.iter().map(|row| row.text("type").unwrap().to_owned()).collect();
    for name in include_str!("../data/samples/infer-names.txt").lines() {
        let found = Essence::lookup(name).is_some_and(|essence| detected.contains(essence.as_str()));
        let expected = !["application/octet-stream", "text/x-shellscript"].contains(&name);
        assert_eq!(found, expected, "{name}");
    }
}

#[test]
fn the_corpus_gets_its_true_formats() {
    let (corpus, mut wrong) = (support::corpus(), Vec::new());
    for file in &corpus {
        let found = Sniffer::EXTENDED.sniff(&file.bytes);
        let is_text = !file.bytes.iter().copied().any(is_binary);
        if !(found.is_named(&file.format) || is_text && (found == "text/plain" || found == &*file.standard)) {
            wrong.push((&*file.name, found.as_str()));
        }
    }
    // docs/extended.md says why 2 KiB of this one cannot tell.
    assert_eq!(wrong, [("mp3-mpeg1-44100-400k-freeformat.mp3", "application/octet-stream")]);
}

/// Whether something other than our rows says that a text file is of this type.
fn is_confirmed(essence: Essence, path: &Path, start: &[u8]) -> bool {
    let text = String::from_utf8_lossy(start);
    // No real certificate is as short as a placeholder.
    let has_certificate = text.split_once("-----END CERTIFICATE").is_some_and(|(first, _)| first.len() > 300);
    essence == Sniffer::STANDARD.sniff(start)
        || path.extension().is_some_and(|extension| extension.to_str() == essence.extension())
        || (essence == "application/pem-certificate-chain" && has_certificate)
}

/// Prints each text file that gets a wrong type.
#[test]
#[ignore = "reads a Linux system's folders, or those in TEXT_FOLDERS"]
fn few_text_files_of_a_system_get_another_type() {
    let folders = env::var_os("TEXT_FOLDERS").unwrap_or("/etc:/usr".into());
    let (mut texts, mut typed, mut wrong) = (0_usize, 0, 0);
    for path in env::split_paths(&folders).flat_map(|folder| files_under(&folder)) {
        let mut head = Vec::new();
        let readable = fs::File::open(&path).and_then(|file| file.take(8192).read_to_end(&mut head)).is_ok();
        if !readable || head.is_empty() || head.iter().copied().any(is_binary) {
            continue;
        }
        texts += 1;
        let found = Sniffer::EXTENDED.sniff(&head);
        if is_other_than_text(found) {
            typed += 1;
            if !is_confirmed(found, &path, &head) {
                wrong += 1;
                println!("{found}\t{}", path.display());
            }
        }
    }
    println!("of {texts} text files, {typed} got another type, and {wrong} a wrong one");
    assert!(texts >= 1000, "too few to tell");
    assert!(wrong <= texts.div_ceil(50_000), "more than 1 in 50,000");
}
