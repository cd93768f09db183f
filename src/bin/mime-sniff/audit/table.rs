//! The audit as a table: a line for each file, then the fixes and the limits.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::iter::once;
use std::path::Path;

use mime_sniff::browsers::{Audit, Browser, Destination, LoadsAs, Verdict};

use super::engines::{Engines, is_active_at_all, is_standard_only, names, verdicts};
use crate::output::{Output, path_text, printable};

/// Columns are sized for this many rows at a time, so that a large folder shows results as it goes.
const PAGE: usize = 200;
/// A longer cell shifts its own line and no other.
const WIDEST: usize = 40;
const NOTE_WIDTH: usize = 100;

/// Each mark follows a space, which no computed type holds, so a header cannot forge it.
const ACTIVE: &str = " !";
const UNKNOWN: &str = " ?";
const DEPENDS_ON_URL: &str = " ~";
const OPENS_AFTER_DOWNLOAD: &str = " ^";
/// The mark for a script may follow one of the other marks.
const SCRIPT: &str = " s";

const URL_NOTE: &str = "~ depends on the name in the URL, which --url gives. Firefox opens a binary file at a .pdf \
    URL in its PDF viewer, and WebKitGTK may take a missing type from the extension.";
const DOWNLOAD_NOTE: &str = "^ may open in the PDF viewer once it is downloaded: as a local file, outside your origin.";
const SCRIPT_NOTE: &str = "s runs as a script, or may, in a page that names it in <script src>. Without nosniff most \
    types do. To leave scripts out, give --as document.";

type Fix = Vec<(&'static str, &'static str)>;

pub struct Table<'a> {
    engines: &'a Engines,
    destination: Option<Destination>,
    page: Vec<Vec<String>>,
    widths: Vec<usize>,
    /// Each distinct set of safe headers, numbered from 1.
    fixes: Vec<Fix>,
    /// The marks that some cell has, which the notes must explain.
    marks: BTreeSet<&'static str>,
    files: usize,
    active: usize,
    standard_only: usize,
    not_counted: usize,
}

impl<'a> Table<'a> {
    pub fn new(engines: &'a Engines, destination: Option<Destination>) -> Self {
        let (page, widths, fixes, marks) = Default::default();
        Self { engines, destination, page, widths, fixes, marks, files: 0, active: 0, standard_only: 0, not_counted: 0 }
    }

    pub fn add(&mut self, path: &Path, audit: &Audit<'_>, out: &mut Output) -> io::Result<()> {
        if self.files == 0 {
            let headings = once("verdict")
                .chain(self.destination.is_none().then_some("as"))
                .chain(names())
                .chain(["rule", "fix", "file"]);
            self.page.push(headings.map(str::to_uppercase).collect());
        }
        let word = self.count(audit);
        let verdicts: Vec<_> = verdicts(audit).collect();
        self.marks.extend(verdicts.iter().copied().flat_map(marks));
        let (rules, fix) = match audit.is_active() {
            true => (active_rules(&verdicts), self.number(audit.safe_headers().collect()).to_string()),
            false => ("-".into(), "-".into()),
        };
        let types = verdicts.into_iter().map(marked_type);
        let words = once(word).chain(self.destination.is_none().then(|| self.active_as(audit))).map(String::from);
        self.page.push(words.chain(types).chain([rules, fix, path_text(path)]).collect());
        if self.page.len() < PAGE { Ok(()) } else { self.write_page(out) }
    }

    /// The uses in which the file is active, for the engines that count.
    fn active_as(&self, audit: &Audit<'_>) -> &'static str {
        match (self.engines.any(audit, Verdict::is_active), self.engines.any(audit, Verdict::runs_as_script)) {
            (true, true) => "document,script",
            (true, false) => "document",
            (false, true) => "script",
            (false, false) => "-",
        }
    }

    /// Counts a file, and gives the words for its first column.
    fn count(&mut self, audit: &Audit<'_>) -> &'static str {
        self.files += 1;
        if !audit.is_active() {
            return "inactive";
        }
        if !self.engines.any(audit, is_active_at_all) {
            self.not_counted += 1;
            return "not counted";
        }
        self.active += 1;
        self.standard_only += usize::from(is_standard_only(audit));
        if is_standard_only(audit) { "ACTIVE (standard only)" } else { "ACTIVE" }
    }

    /// Writes nothing if no file was added.
    pub fn finish(mut self, out: &mut Output) -> io::Result<()> {
        if self.files == 0 {
            return Ok(());
        }
        self.write_page(out)?;
        writeln!(out)?;
        self.notes().try_for_each(|note| write_wrapped(&note, out))?;
        for (number, fix) in (1..).zip(&self.fixes) {
            writeln!(out, "Fix {number}: send these headers instead")?;
            fix.iter().try_for_each(|(name, value)| writeln!(out, "  {name}: {value}"))?;
            if fix.iter().any(|&(_, value)| value == "attachment") {
                writeln!(out, "  (If the name ends in .pdf, Firefox still opens the download, as a local file.)")?;
            }
        }
        let models: Vec<_> =
            Browser::all().map(|browser| format!("{} {}", browser.name(), browser.version())).collect();
        let mut limits: Vec<_> = Browser::all().map(Browser::not_observed).collect();
        limits.dedup();
        let others = match self.destination {
            None => "modules, workers and style sheets (see --as), ",
            Some(Destination::Document) => "scripts and style sheets (see --as), ",
            _ => "",
        };
        write_wrapped(&format!("Modelled on {}. Not covered: {others}{}.", models.join(", "), limits.join("; ")), out)
    }

    /// The count, and what the table's words and marks mean.
    fn notes(&self) -> impl Iterator<Item = String> {
        let does = match self.destination {
            None | Some(Destination::Document) => "loads as HTML, XML or PDF",
            Some(Destination::Style | Destination::StyleQuirks) => "is applied as a style sheet",
            _ => "runs as a script",
        };
        let Self { files, active, standard_only, not_counted, marks, .. } = self;
        let key = if active + not_counted > 0 { format!(" (! {does}; ? may do so)") } else { String::new() };
        let notes = [
            (true, format!("{active} of {files} active{key}.")),
            (
                *standard_only > 0,
                format!("{standard_only} by the standard only, in no modelled browser: see --engine."),
            ),
            (*not_counted > 0, format!("{not_counted} not counted: active only for engines that --engine leaves out.")),
            (marks.contains(SCRIPT), SCRIPT_NOTE.into()),
            (marks.contains(DEPENDS_ON_URL), URL_NOTE.into()),
            (marks.contains(OPENS_AFTER_DOWNLOAD), DOWNLOAD_NOTE.into()),
        ];
        notes.into_iter().filter_map(|(applies, note)| applies.then_some(note))
    }

    fn number(&mut self, fix: Fix) -> usize {
        if !self.fixes.contains(&fix) {
            self.fixes.push(fix.clone());
        }
        1 + self.fixes.iter().take_while(|&known| *known != fix).count()
    }

    pub fn write_page(&mut self, out: &mut Output) -> io::Result<()> {
        for row in &self.page {
            self.widths.resize(row.len(), 0);
            for (width, cell) in self.widths.iter_mut().zip(row) {
                *width = cell.chars().count().min(WIDEST).max(*width);
            }
        }
        for mut row in self.page.drain(..) {
            let path = row.pop().unwrap_or_default();
            row.iter().zip(&self.widths).try_for_each(|(cell, &width)| write!(out, "{cell:<width$}  "))?;
            writeln!(out, "{path}")?;
        }
        Ok(())
    }
}

fn marks(verdict: Verdict<'_>) -> [&'static str; 2] {
    let first = match verdict.loads_as() {
        LoadsAs::Inactive if verdict.depends_on_url() => DEPENDS_ON_URL,
        LoadsAs::Inactive if verdict.may_open_after_download() => OPENS_AFTER_DOWNLOAD,
        LoadsAs::Inactive => "",
        LoadsAs::Unknown => UNKNOWN,
        _ => ACTIVE,
    };
    [first, if verdict.runs_as_script() { SCRIPT } else { "" }]
}

fn marked_type(verdict: Verdict<'_>) -> String {
    let computed = verdict.computed_type().to_string();
    format!("{}{}", printable(if computed.is_empty() { "-" } else { &computed }), marks(verdict).concat())
}

fn active_rules(verdicts: &[Verdict<'_>]) -> String {
    let mut rules = Vec::new();
    for verdict in verdicts.iter().filter(|verdict| verdict.is_active()) {
        if !rules.contains(&verdict.rule()) {
            rules.push(verdict.rule());
        }
    }
    if rules.is_empty() { "-".into() } else { rules.join(",") }
}

fn write_wrapped(text: &str, out: &mut Output) -> io::Result<()> {
    let mut line = String::new();
    for word in text.split_inclusive(' ') {
        if line.len() + word.len() > NOTE_WIDTH {
            writeln!(out, "{}", std::mem::take(&mut line).trim_end())?;
        }
        line += word;
    }
    writeln!(out, "{line}")
}
