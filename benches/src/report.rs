//! The tables and the chart of `docs/performance.md`.

use std::fmt::Write;
use std::path::Path;

use crate::harness::OURS;
use crate::results::{Key, Results, Spread};
use crate::sniffing::FIXED;
use crate::{harness, identifying, walks, whole};

/// The measure, its input, our contender and the peer.
const FASTER: [(&str, &str, &str, &str); 13] = [
    ("`sniff`, shuffled corpus, against mime-sniffer", "shuffled corpus", OURS, "mime-sniffer"),
    ("The same against mime_classifier", "shuffled corpus", OURS, "mime_classifier"),
    ("The same against infer", "shuffled corpus", OURS, "infer"),
    ("`sniff`, shuffled formats, against mime-sniffer", "shuffled formats", OURS, "mime-sniffer"),
    ("The same against mime_classifier", "shuffled formats", OURS, "mime_classifier"),
    ("The same against infer", "shuffled formats", OURS, "infer"),
    ("`extended`, whole windows of the corpus, against infer", "windows of the corpus", "extended", "infer"),
    ("The same on the formats", "windows of the formats", "extended", "infer"),
    ("Parse and look up `charset`, against mime", "parse and charset", OURS, "mime"),
    ("Header and body, against mime and mime_classifier", "header and body", OURS, "mime_classifier"),
    ("`-r` on 20,000 files, against `file --mime-type`", whole::INPUT, "-r", "file"),
    ("The same with `-j 1`", whole::INPUT, "-r -j 1", "file"),
    ("The same with `identify -r`", whole::INPUT, "identify -r", "file"),
];

pub fn print(results: &Results) {
    println!("\n| Measure | Times faster | Range |\n| --- | --- | --- |");
    for (measure, input, ours, peer) in FASTER {
        row(measure, results.ratio((input, peer), (input, ours)), 1);
    }

    identifying_table(results);

    println!("\n| Measure | Times the cost | Range |\n| --- | --- | --- |");
    let fixed = FIXED.iter().filter_map(|name| results.ratio((name, OURS), (name, "empty call")));
    let slowest = fixed.max_by(|a, b| a.median.total_cmp(&b.median));
    row("Slowest of PNG, JPEG, GIF, WebP, ZIP and PDF, against an empty call", slowest, 2);
    row(
        "1,445 bytes of text, against `memchr` for an absent byte",
        results.ratio(("text", OURS), ("text", "memchr")),
        2,
    );
    row("That text without `std`, against the same with it", results.ratio(("text", "without std"), ("text", OURS)), 2);
    let [accept, identify] = [identifying::ACCEPT, OURS].map(|contender| (identifying::UPLOADS, contender));
    row("`Policy::accept` on all uploads, against `identify`", results.ratio(accept, identify), 2);

    let [accept, peer] = [identifying::ACCEPT, identifying::PEERS[0]].map(|contender| (identifying::PHOTOS, contender));
    row("`accept` with its headers on photos, against file-format's naming", results.ratio(accept, peer), 2);

    let keys = results.keys();
    let nanoseconds = |key: Key<'_>| results.nanoseconds(key).unwrap();
    println!("\n| Profile | Slowest input | Nanoseconds | Times its text | Range |\n| --- | --- | --- | --- | --- |");
    for sniffer in walks::PROFILES {
        let input = walks::input(sniffer);
        let own = keys.iter().copied().filter(|key| key.0 == input);
        if let Some(key) = own.max_by(|&a, &b| nanoseconds(a).total_cmp(&nanoseconds(b))) {
            let cells = format!("`{}` | {} | {:.0}", sniffer.name(), key.1, nanoseconds(key));
            row(&cells, results.ratio(key, (&input, walks::TEXT)), 1);
        }
    }
    let costly = keys.iter().copied().filter(|key| key.0 == identifying::COSTLY);
    if let Some(key) = costly.max_by(|&a, &b| nanoseconds(a).total_cmp(&nanoseconds(b))) {
        println!("\nThe slowest file for `inspect` takes {:.1} ms: {}.", nanoseconds(key) / 1e6, key.1);
    }

    println!("\n| Input | Nanoseconds a call |\n| --- | --- |");
    for keys in keys.chunk_by(|a, b| a.0 == b.0) {
        let cell = |&key: &Key<'_>| format!("{} {:.*}", key.1, usize::from(nanoseconds(key) < 100.0), nanoseconds(key));
        println!("| {} | {} |", keys[0].0, keys.iter().map(cell).collect::<Vec<_>>().join(", "));
    }
    results.notes.iter().for_each(|note| println!("\n{note}"));
    if harness::filter().is_none() {
        let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join("performance.svg");
        std::fs::write(&path, chart(results)).unwrap();
        println!("\nThe chart is {}", path.display());
    }
}

fn identifying_table(results: &Results) {
    use identifying::{FORMATS, KINDS, MEDIAN, PEERS, UPLOADS};
    println!(
        "\n| Files | Microseconds | Times faster than {} | Than {} |\n| --- | --- | --- | --- |",
        PEERS[0], PEERS[1]
    );
    for input in [UPLOADS].into_iter().chain(KINDS.map(|kind| kind.0)).chain([FORMATS, MEDIAN]) {
        let Some(nanoseconds) = results.nanoseconds((input, OURS)) else { continue };
        let ratios = PEERS.iter().filter_map(|peer| results.ratio((input, peer), (input, OURS)));
        let cells = ratios.map(|Spread { median, least, most }| format!("{median:.2} ({least:.2} to {most:.2})"));
        println!("| {input} | {:.2} | {} |", nanoseconds / 1000.0, Vec::from_iter(cells).join(" | "));
    }
}

fn row(measure: &str, ratio: Option<Spread>, digits: usize) {
    if let Some(Spread { median, least, most }) = ratio {
        println!("| {measure} | {median:.digits$} | {least:.digits$} to {most:.digits$} |");
    }
}

/// A bar for each contender on three mixes, each mix on its own linear scale.
fn chart(results: &Results) -> String {
    let (mut body, mut y) = (String::new(), 8);
    for input in ["shuffled corpus", "header and body", "parse and charset"] {
        let keys = results.keys().into_iter().filter(|key| key.0 == input);
        let mut times: Vec<_> = keys.filter_map(|key| Some((key.1, results.nanoseconds(key)?))).collect();
        times.sort_by(|a, b| a.1.total_cmp(&b.1));
        y += 24;
        writeln!(body, r#"<text x="10" y="{y}" font-weight="bold">{input}: nanoseconds a call</text>"#).unwrap();
        for &(name, time) in &times {
            let width = time / times[times.len() - 1].1 * 440.0;
            let fill = if name == OURS { "#1a7f37" } else { "#8c959f" };
            y += 20;
            writeln!(body, r#"<text x="140" y="{y}" text-anchor="end">{name}</text>"#).unwrap();
            writeln!(body, r#"<rect x="148" y="{}" width="{width:.1}" height="14" fill="{fill}"/>"#, y - 12).unwrap();
            writeln!(body, r#"<text x="{:.1}" y="{y}">{time:.0}</text>"#, 154.0 + width).unwrap();
        }
        y += 8;
    }
    let size = format!(r#"width="640" height="{}""#, y + 8);
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" {size} font-family=\"sans-serif\" font-size=\"13\">\n<rect {size} fill=\"#fff\"/>\n{body}</svg>\n"
    )
}
