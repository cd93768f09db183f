//! What the commands that track the standard share: its source, and a profile's record of it.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use mime_sniff::codegen::built_in;
use mime_sniff::codegen::tables::load::Loader;
use mime_sniff::codegen::tables::model::Profile;
use mime_sniff::codegen::tables::source::{Source, read_text};

use super::Choice;
use super::edit::{Edits, set};
use super::spec::bikeshed::{self, Standard};
use super::spec::record::{Record, SECTIONS_FILE};
use crate::folder::Folder;
use crate::output::{Output, path_text, printable};

#[derive(clap::Args)]
#[group(id = "standard")]
pub struct Args {
    /// The standard's Bikeshed source
    #[arg(value_name = "SOURCE.bs")]
    pub source: PathBuf,
    #[command(flatten)]
    choice: Choice,
    /// Name the source's revision in sections.toml, if no difference is left
    #[arg(long, value_name = "TEXT")]
    pub revision: Option<String>,
}

/// The source, once all that could not be read in it is reported.
pub fn read(path: &Path, out: &mut Output) -> Option<Standard> {
    let mut fail = |cause: &String| out.fail(format_args!("{}: {cause}", path_text(path)));
    let standard = read_text(path, bikeshed::SOURCE_LIMIT).and_then(|source| bikeshed::read(&source));
    let standard = standard.inspect_err(&mut fail).ok()?;
    standard.unread.iter().for_each(fail);
    Some(standard)
}

/// A profile, with its record if it has one.
pub struct Tracked {
    pub profile: Profile,
    pub record: Option<(Source, Record)>,
}

impl Tracked {
    /// A record is about the library's Rust, which runs all tables. So a profile that has none
    /// takes its base's, or that of the built-in profile of its name.
    pub fn load(folder: &Folder, name: Option<&str>, out: &mut Output) -> Option<Self> {
        let load = |loader: &mut Loader, source: &Source| {
            let profile = loader.profile(source)?;
            let folders = profile.chain().flat_map(|it| [it.folder.clone(), built_in().join(&it.name)]);
            // Someone's table may have had this name before the record did.
            let file = folders.map(|it| it.join(SECTIONS_FILE)).find(|it| it.is_file() && !loader.files.contains(it));
            let record = file.and_then(|file| Some((file.clone(), Record::read(loader, &file)?)));
            Some(Self { profile, record })
        };
        folder.load_with(name, out, load)
    }

    pub fn record(&self) -> Option<&Record> {
        self.record.as_ref().map(|(_, record)| record)
    }
}

/// A profile that is to be brought in line with the standard's source.
pub struct ProfileUpdate {
    pub standard: Standard,
    pub tracked: Tracked,
    /// All the profiles that an edit may touch.
    pub folder: Folder,
}

impl ProfileUpdate {
    /// `None` once the reason is reported.
    pub fn new(args: &Args, folder: &Folder, out: &mut Output) -> Option<Self> {
        let source = folder.find(args.choice.profile.as_deref()).and_then(|source| match source {
            Source::Disk(_) => Ok((source, folder.with_siblings()?)),
            Source::BuiltIn(..) => Err("the built-in tables cannot be edited: name your folder with --dir".into()),
        });
        let (source, all) = source.map_err(|cause| out.fail(cause)).ok()?;
        let tracked = Tracked::load(&all, Some(&source.file_name()), out)?;
        if let Some(base) = &tracked.profile.base {
            let name = &tracked.profile.name;
            out.fail(format_args!("`{name}` inherits the standard from `{}`: name that with --profile", base.name));
            return None;
        }
        let standard = read(&args.source, out).filter(|standard| standard.unread.is_empty())?;
        Some(Self { standard, tracked, folder: all })
    }

    /// The profile's own record. If it has none, it starts as a copy of the one that stood in for it.
    pub fn record_file(&self, edits: &mut Edits) -> Result<Source, String> {
        let own = self.tracked.profile.folder.join(SECTIONS_FILE);
        match &self.tracked.record {
            _ if edits.is_open(&own) => {}
            Some((file, _)) if *file == own => {}
            Some((file, _)) => edits.create(&own, &file.read()?)?,
            None => edits.create(&own, "format = 1\nrevision = \"\"\n")?,
        }
        Ok(own)
    }

    /// Moves the pin, which only a source that is followed whole may do.
    pub fn pin(&self, revision: Option<&str>, is_in_line: bool, edits: &mut Edits) -> Result<(), String> {
        if let Some(revision) = revision.filter(|_| is_in_line) {
            let file = self.record_file(edits)?;
            set(edits.open(&file)?, "revision", revision.trim());
        }
        Ok(())
    }

    pub fn write_pin(&self, revision: Option<&str>, is_in_line: bool, out: &mut Output) -> io::Result<()> {
        let old = printable(self.tracked.record().map_or("", |record| &record.revision));
        match (revision, is_in_line) {
            (Some(revision), true) => writeln!(out, "The revision is now \"{}\".", printable(revision.trim())),
            (Some(_), false) => writeln!(out, "The revision stays \"{old}\" until no difference is left."),
            (None, true) => writeln!(out, "The revision is still \"{old}\"; --revision names another."),
            (None, false) => Ok(()),
        }
    }
}
