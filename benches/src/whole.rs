//! What Criterion does not suit: the program on many files, the build time and the code size.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use crate::results::{PROCESSES, Results};

pub const INPUT: &str = "20,000 files";
const FILES: usize = 20_000;
const PROJECT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");
const ONLY: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/tables/only");
pub const PROGRAM: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../target/release/mime-sniff");

/// Runs a command, and returns its seconds and its output.
fn timed(command: &mut Command) -> (f64, String) {
    let start = Instant::now();
    let output = command.stderr(Stdio::inherit()).output().unwrap();
    assert!(output.status.success(), "{command:?}");
    (start.elapsed().as_secs_f64(), String::from_utf8(output.stdout).unwrap())
}

fn build(folder: &Path) -> Command {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["build", "--quiet", "--release", "--target-dir", "target"]).current_dir(folder);
    cargo
}

pub fn walk(results: &mut Results) {
    timed(build(Path::new(PROJECT)).args(["--features", "cli"]));
    let folder = tempfile::tempdir().unwrap();
    let (root, list) = (folder.path().join("files"), folder.path().join("list"));
    let mut paths = String::new();
    for (index, file) in support::corpus().iter().cycle().take(FILES).enumerate() {
        let path = root.join(format!("{}/{index}", index / 500));
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, &file.bytes).unwrap();
        paths += &format!("{}\n", path.display());
    }
    fs::write(&list, paths).unwrap();
    let each = |name: &str, command: &mut Command| {
        let (seconds, output) = timed(command);
        assert_eq!(output.lines().count(), FILES);
        (INPUT.into(), name.into(), seconds * 1e9 / FILES as f64)
    };
    for _ in 0..PROCESSES {
        let ours = |arguments: &str| each(arguments, Command::new(PROGRAM).args(arguments.split(' ')).arg(&root));
        let mut round = Vec::from(["-r", "-r -j 1", "identify -r"].map(ours));
        round.push(each("file", Command::new("file").args(["--mime-type", "-f"]).arg(&list)));
        results.processes.push(vec![round]);
    }
}

/// What is measured, its feature, and a call that uses it.
const USES: [(&str, &str, &str); 6] = [
    ("`std`", "std", "mime_sniff::sniff(bytes).as_str()"),
    ("`extended`", "extended", "mime_sniff::Sniffer::EXTENDED.compute(mime_sniff::Metadata::new(), bytes).detected()"),
    ("`identify`", "identify", "mime_sniff::identify(bytes).as_str()"),
    ("`browsers`", "browsers", "mime_sniff::browsers::Audit::new([(bytes, bytes)], bytes).is_active()"),
    ("`upload`", "upload", "headers(mime_sniff::Identifier::BUILT_IN, bytes)"),
    ("`upload` and `only`", "upload", "headers(IDENTIFIER, bytes)"),
];

const HEADERS: &str = r#"
fn headers(formats: mime_sniff::Identifier, bytes: &[u8]) -> Option<String> {
    let policy = mime_sniff::Policy::with_formats(formats, black_box([".png"])).ok()?;
    let upload = policy.accept(bytes, black_box(mime_sniff::Claim::new())).ok()?;
    Some(upload.headers().map(|(name, value)| format!("{name}: {value}")).collect())
}"#;

/// For each use, builds one program that has it and one that does not, from nothing.
pub fn footprint(results: &mut Results) {
    for (what, feature, call) in USES {
        let folder = tempfile::tempdir().unwrap();
        let root = folder.path();
        fs::create_dir_all(root.join("src/bin")).unwrap();
        let manifest = "package = { name = 'probe', edition = '2024' }\nprofile.release.strip = true";
        let dependency = format!("dependencies.mime-sniff = {{ path = '{PROJECT}', features = ['{feature}'] }}");
        let mut manifest = format!("{manifest}\n{dependency}");
        let mut items = String::from(if call.starts_with("headers") { HEADERS } else { "" });
        if call.contains("IDENTIFIER") {
            manifest += &format!("\nbuild-dependencies.mime-sniff = {{ path = '{PROJECT}', features = ['codegen'] }}");
            let build = format!("fn main() {{ mime_sniff::codegen::build({ONLY:?}, \"only.rs\") }}");
            fs::write(root.join("build.rs"), build).unwrap();
            items += r#"include!(concat!(env!("OUT_DIR"), "/only.rs"));"#;
        }
        fs::write(root.join("Cargo.toml"), manifest).unwrap();
        for (name, call, items) in [("with", call, &*items), ("without", "bytes", "")] {
            let main = format!(
                "use std::hint::black_box; fn main() {{ let bytes = black_box(&b\"\"[..]); black_box({call}); }} {items}"
            );
            fs::write(root.join(format!("src/bin/{name}.rs")), main).unwrap();
        }
        timed(Command::new(env!("CARGO")).args(["fetch", "--quiet"]).current_dir(root));
        let (seconds, _) = timed(&mut build(root));
        let [with, without] =
            ["with", "without"].map(|name| fs::metadata(root.join("target/release").join(name)).unwrap().len());
        let added = (with - without) as f64 / 1024.0;
        results
            .notes
            .insert(format!("With {what}, a cold build takes {seconds:.0} s, and a call adds {added:.0} KiB."));
    }
}
