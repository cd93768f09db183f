//! Finding and loading profiles at run time: the built-in ones, or those in a user's folder.

use std::collections::BTreeSet;
use std::path::Path;
use std::prelude::v1::*;
use std::{fs, io};

use super::built_in;
use super::tables::load::{BROWSER_FILE, Loader, PROFILE_FILE};
use super::tables::model::{IDENTIFY, Profile};
use super::tables::problem::Problems;
use super::tables::source::Source;
use super::tables::tree::Tree;

/// As deep as `browsers/firefox/` lies in `signatures/`.
const DEEPEST_PROFILE: usize = 2;

/// Is told what is wrong. A function that gives `None` has reported the reason.
pub trait Report {
    fn error(&mut self, cause: &str);
    fn warning(&mut self, cause: &str);
    /// The errors and warnings of one loading, if any.
    fn problems(&mut self, problems: &Problems);
}

/// Where profiles are looked for.
pub struct Folder {
    /// Holds the groups, the types and the other shared files.
    pub shared: Source,
    pub profiles: Vec<Source>,
}

impl Folder {
    /// The folder at this path, or the built-in one.
    pub fn new(path: Option<&Path>, report: &mut impl Report) -> Option<Self> {
        path.map_or(Ok(Self::built_in()), Self::open).map_err(|cause| report.error(&cause)).ok()
    }

    fn built_in() -> Self {
        let root = built_in();
        let Source::BuiltIn(files, _) = root else { unreachable!("the built-in tables are embedded") };
        let folders = files.iter().filter_map(|(path, _)| path.strip_suffix(PROFILE_FILE));
        Self { profiles: folders.map(|folder| root.join(folder)).collect(), shared: root }
    }

    /// A folder with no `groups.toml` in it or beside it holds a user's own tables, which are
    /// compiled against the built-in shared files.
    fn open(path: &Path) -> Result<Self, String> {
        let given = Source::Disk(path.into());
        let root = if path.ends_with(PROFILE_FILE) && path.is_file() { given.parent() } else { given };
        let profiles = match root.join(PROFILE_FILE).is_file() {
            true => vec![root.clone()],
            false => profiles_below(path, DEEPEST_PROFILE)?,
        };
        if profiles.is_empty() {
            return Err(format!("{}: there is no {PROFILE_FILE} in this folder or below it", path.display()));
        }
        let shared = [root.clone(), root.parent()].into_iter().find(|folder| folder.join("groups.toml").is_file());
        Ok(Self { shared: shared.unwrap_or_else(built_in), profiles })
    }

    pub fn find(&self, name: Option<&str>) -> Result<Source, String> {
        let wanted = match (name, &self.profiles[..]) {
            (None, [only]) => return Ok(only.clone()),
            _ => name.unwrap_or("standard").trim(),
        };
        let built_in = if name.is_some() { Self::built_in().profiles } else { Vec::new() };
        let all = || self.profiles.iter().chain(&built_in);
        all().find(|folder| folder.file_name().eq_ignore_ascii_case(wanted)).cloned().ok_or_else(|| {
            let names: BTreeSet<_> = all().map(Source::file_name).collect();
            format!("there is no profile `{wanted}`; there are {}", Vec::from_iter(names).join(", "))
        })
    }

    /// A sound profile.
    pub fn load(&self, name: Option<&str>, report: &mut impl Report) -> Option<Profile> {
        self.load_with(name, report, Loader::profile)
    }

    /// A profile that is to be interpreted.
    pub fn load_for_sniffing(&self, name: Option<&str>, report: &mut impl Report) -> Option<Profile> {
        if self.is_browser(name) {
            report.error("a browser is more than its tables: use `audit` or `batch --profile`, without --dir");
            return None;
        }
        let profile = self.load(name, report)?;
        let (theirs, ours) = (&profile.vocabulary, Loader::new(&built_in(), built_in()).shared);
        if theirs.groups != ours.groups || theirs.http_classes != ours.http_classes {
            report.warning(
                "the folder's groups or HTTP classes are not the built-in ones, and take effect only in a build",
            );
        }
        Some(profile)
    }

    pub fn load_with<T>(
        &self,
        name: Option<&str>,
        report: &mut impl Report,
        load: impl FnOnce(&mut Loader, &Source) -> Option<T>,
    ) -> Option<T> {
        let source = self.find(name).map_err(|cause| report.error(&cause)).ok()?;
        self.load_all(report, |loader| load(loader, &source))
    }

    /// What `load` gives, unless the loader has met an error on the way.
    pub fn load_all<T>(&self, report: &mut impl Report, load: impl FnOnce(&mut Loader) -> Option<T>) -> Option<T> {
        let mut loader = Loader::new(&self.shared, built_in());
        let loaded = load(&mut loader);
        report.problems(&loader.problems);
        loaded.filter(|_| loader.problems.is_empty())
    }

    /// Lends a profile's tree of formats. One that has no formats adds its rows to the built-in ones.
    pub fn with_tree<T>(
        &self,
        name: Option<&str>,
        report: &mut impl Report,
        job: impl FnOnce(&Tree<'_>) -> T,
    ) -> Option<T> {
        let has_formats = self.profiles.iter().any(|profile| profile.file_name() == IDENTIFY);
        let theirs = self.load(name.or(has_formats.then_some(IDENTIFY)), report)?;
        if theirs.settings.formats.is_some() {
            return Some(job(&Tree::new(&theirs, None)));
        }
        let ours = Loader::new(&built_in(), built_in()).profile(&built_in().join(IDENTIFY))?;
        Some(job(&Tree::new(&ours, Some(&theirs))))
    }

    /// With the profiles that share its vocabulary, if the path named only one of them.
    pub fn with_siblings(&self) -> Result<Self, String> {
        match &self.shared {
            Source::Disk(root) if !self.profiles.contains(&self.shared) => Self::open(root),
            _ => Ok(Self { shared: self.shared.clone(), profiles: self.profiles.clone() }),
        }
    }

    pub fn is_browser(&self, name: Option<&str>) -> bool {
        self.find(name).is_ok_and(|source| source.join(BROWSER_FILE).is_file())
    }
}

/// In the order of their paths. Links to folders are not followed.
fn profiles_below(folder: &Path, depth: usize) -> Result<Vec<Source>, String> {
    let entries = fs::read_dir(folder).and_then(Iterator::collect::<io::Result<Vec<_>>>);
    let mut entries = entries.map_err(|error| format!("{}: {error}", folder.display()))?;
    entries.sort_by_key(fs::DirEntry::file_name);
    let mut profiles = Vec::new();
    for entry in entries {
        if entry.file_name() == PROFILE_FILE {
            profiles.push(Source::Disk(folder.into()));
        } else if depth > 0 && entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            profiles.extend(profiles_below(&entry.path(), depth - 1)?);
        }
    }
    Ok(profiles)
}
