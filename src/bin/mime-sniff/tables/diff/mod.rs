//! `mime-sniff tables diff`
//!
//! Two sides that are both tables are compared in full, by [`folders`]. The standard's source says less than tables
//! do, so where a side is that, both are brought to a [`Snapshot`].

mod folders;
mod lists;
mod order;
mod profiles;
pub mod prose;
pub mod rows;

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::path::Path;

use mime_sniff::codegen::tables::load::PROFILE_FILE;

use self::folders::Tables;
use super::show::count;
use super::spec::bikeshed::Standard;
use super::spec::record::{Record, SECTIONS_FILE};
use super::spec::snapshot::Snapshot;
use super::standard::{self, Tracked};
use crate::folder::Folder;
use crate::output::{Output, Status, printable};

/// As an argument, this word stands for all the built-in profiles.
const BUILT_IN: &str = "built-in";

#[derive(clap::Args)]
pub struct Args {
    /// A folder of tables, "built-in" for all of ours, a profile's name, a profile.toml, or the standard's source (.bs)
    a: String,
    /// The same; rows are printed as TOML that would make A like B
    b: String,
    /// Compare only the tables and lists, and not the prose
    #[arg(long)]
    tables_only: bool,
}

/// One difference. Its lines are not yet fit for a terminal.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Change {
    pub headline: String,
    pub detail: Vec<String>,
}

impl Change {
    fn new(headline: String) -> Self {
        Self { headline, detail: Vec::new() }
    }

    pub fn write(&self, out: &mut Output) -> io::Result<()> {
        writeln!(out, "{}", printable(&self.headline))?;
        if self.detail.is_empty() {
            return Ok(());
        }
        let lines: String =
            self.detail.iter().map(|line| format!("    {}", printable(line)).trim_end().to_owned() + "\n").collect();
        writeln!(out, "\n{lines}")
    }
}

/// What an argument names.
enum Named<'a> {
    Tables(Tables),
    Source(&'a Path),
}

impl<'a> Named<'a> {
    fn find(name: &'a str, folder: &Folder, out: &mut Output) -> Option<Self> {
        let (path, found) = (Path::new(name), folder.find(Some(name)));
        let is_toml = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"));
        let tables = if found.is_err() && !path.exists() && name.trim().eq_ignore_ascii_case(BUILT_IN) {
            Tables { folder: Folder::new(None, out)?, is_whole: true }
        } else if found.is_ok() || !(path.exists() || name.contains(['.', '/'])) {
            let profiles = vec![found.map_err(|cause| out.fail(cause)).ok()?];
            Tables { folder: Folder { shared: folder.shared.clone(), profiles }, is_whole: false }
        } else if is_toml || path.is_dir() {
            let is_whole = path.is_dir() && !path.join(PROFILE_FILE).is_file();
            Tables { folder: Folder::new(Some(path), out)?, is_whole }
        } else {
            return Some(Self::Source(path));
        };
        Some(Self::Tables(tables))
    }
}

enum Side {
    Profile(Box<Tracked>, Snapshot),
    Source(Standard),
}

impl Side {
    fn open(named: &Named<'_>, out: &mut Output) -> Option<Self> {
        let tracked = match named {
            Named::Tables(tables) => Tracked::load(&tables.folder, None, out)?,
            Named::Source(path) => return standard::read(path, out).map(Self::Source),
        };
        let snapshot = Snapshot::of(&tracked.profile);
        Some(Self::Profile(Box::new(tracked), snapshot))
    }

    /// `None` if some of it could not be read.
    fn snapshot(&self) -> Option<&Snapshot> {
        match self {
            Self::Profile(_, snapshot) => Some(snapshot),
            Self::Source(standard) => standard.unread.is_empty().then_some(&standard.snapshot),
        }
    }

    fn record(&self) -> Option<&Record> {
        match self {
            Self::Profile(tracked, _) => tracked.record(),
            Self::Source(_) => None,
        }
    }

    fn prose(&self) -> Option<Vec<prose::Text<'_>>> {
        match self {
            Self::Profile(tracked, _) => tracked.record().map(prose::of_record),
            Self::Source(standard) => Some(prose::of_source(&standard.sections)),
        }
    }
}

pub fn run(args: &Args, folder: &Folder, out: &mut Output) -> io::Result<()> {
    match [&args.a, &args.b].map(|name| Named::find(name, folder, out)) {
        [Some(Named::Tables(a)), Some(Named::Tables(b))] => folders::run(a, b, args, out),
        [Some(a), Some(b)] => with_source([a, b], args, folder, out),
        _ => Ok(()),
    }
}

fn with_source(named: [Named<'_>; 2], args: &Args, folder: &Folder, out: &mut Output) -> io::Result<()> {
    let [Some(a), Some(b)] = named.each_ref().map(|named| Side::open(named, out)) else { return Ok(()) };
    let snapshots = a.snapshot().zip(b.snapshot());
    let mut changes = snapshots.map_or(Vec::new(), |(a, b)| tables(a, b));

    let wants_prose = !args.tables_only;
    let texts = a.prose().zip(b.prose()).filter(|_| wants_prose);
    if let Some((old, new)) = &texts {
        // Between two sources, the standard profile's record names the code.
        let own = a.record().or(b.record());
        let standard = own.is_none().then(|| Tracked::load(folder, Some("standard"), out)).flatten();
        changes.extend(prose::changes(old, new, own.or(standard.as_ref().and_then(Tracked::record))));
    }

    write_changes(&changes, out)?;
    let Some((old, new)) = snapshots else {
        return writeln!(out, "The tables were not compared, since not all of them could be read.");
    };
    write_total(&changes, args, out)?;
    for pair in named.iter().zip([&a, &b]) {
        if let (Named::Tables(Tables { is_whole: true, .. }), Side::Profile(tracked, _)) = pair {
            writeln!(out, "Of the folder, only the profile {} was compared.", printable(&tracked.profile.name))?;
        }
    }

    let as_steps: BTreeSet<_> = old.in_prose.iter().chain(&new.in_prose).copied().collect();
    let as_steps = as_steps.into_iter().filter(|name| old.tables.contains_key(*name) || new.tables.contains_key(*name));
    let as_steps = Some(as_steps.collect::<Vec<_>>().join(", ")).filter(|names| !names.is_empty());
    if let Some((_, sections)) = texts {
        let but = as_steps.map_or(String::new(), |names| format!(", but not the rows made from prose ({names})"));
        return writeln!(
            out,
            "This compares tables, lists and the words of {}{but}.",
            count(sections.len(), "section")
        );
    }
    let nor = as_steps.map_or(String::new(), |names| format!(", nor the rows made from them ({names})"));
    let reason = if wants_prose { format!(" The profile has no {SECTIONS_FILE}.") } else { String::new() };
    writeln!(out, "This compares tables and lists, not the prose steps{nor}.{reason}")
}

/// Prints the changes, and sets the exit status by them.
fn write_changes(changes: &[Change], out: &mut Output) -> io::Result<()> {
    out.raise(if changes.is_empty() { Status::Fine } else { Status::Found });
    changes.iter().try_for_each(|change| change.write(out))?;
    write!(out, "{}", if changes.last().is_some_and(|last| last.detail.is_empty()) { "\n" } else { "" })
}

fn write_total(changes: &[Change], args: &Args, out: &mut Output) -> io::Result<()> {
    let found = if changes.is_empty() { "No differences".into() } else { count(changes.len(), "difference") };
    writeln!(out, "{found} from {} to {}.", printable(&args.a), printable(&args.b))
}

/// All that differs in what the standard gives as data. Classes lead, since rows depend on them.
pub fn tables(old: &Snapshot, new: &Snapshot) -> Vec<Change> {
    let mut ids = rows::ids(old);
    let mut changes = lists::changes(old, new);
    changes.extend(rows::compare(old, new).iter().flat_map(|table| table.changes(&mut ids)));
    changes
}
