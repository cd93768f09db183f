//! Finding and loading profiles: the built-in ones, or those that `--dir` names.

use std::io::{self, Write};
use std::path::Path;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use mime_sniff::codegen::built_in;
use mime_sniff::codegen::tables::load::{BROWSER_FILE, Loader, PROFILE_FILE};
use mime_sniff::codegen::tables::model::Profile;
use mime_sniff::codegen::tables::problem::{Problem, Problems};
use mime_sniff::codegen::tables::source::Source;

use crate::output::{Output, Status, path_text, printable};

/// Where profiles are looked for.
pub struct Folder {
    /// Holds the groups, the types and the other shared files.
    pub shared: Source,
    pub profiles: Vec<Source>,
}

impl Folder {
    /// The folder that `--dir` names, or the built-in one. `None` once the reason is reported.
    pub fn new(dir: Option<&Path>, out: &mut Output) -> Option<Self> {
        dir.map_or(Ok(Self::built_in()), Self::open).map_err(|cause| out.fail(cause)).ok()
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
        let mut profiles = Vec::new();
        for entry in walkdir::WalkDir::new(path).max_depth(3).sort_by_file_name() {
            let entry = entry.map_err(|error| error.to_string())?;
            if entry.file_name() == PROFILE_FILE {
                profiles.push(Source::Disk(entry.into_path()).parent());
            }
        }
        let root = profiles.first().filter(|_| path.is_file()).cloned().unwrap_or(Source::Disk(path.into()));
        if profiles.contains(&root) {
            profiles = vec![root.clone()];
        } else if profiles.is_empty() {
            return Err(format!("{}: there is no {PROFILE_FILE} in this folder or below it", path_text(path)));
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
            let names: std::collections::BTreeSet<_> = all().map(Source::file_name).collect();
            format!("there is no profile `{wanted}`; there are {}", Vec::from_iter(names).join(", "))
        })
    }

    /// A sound profile, or `None` once the reason is reported.
    pub fn load(&self, name: Option<&str>, out: &mut Output) -> Option<Profile> {
        self.load_with(name, out, Loader::profile)
    }

    pub fn load_with<T>(
        &self,
        name: Option<&str>,
        out: &mut Output,
        load: impl FnOnce(&mut Loader, &Source) -> Option<T>,
    ) -> Option<T> {
        let source = self.find(name).map_err(|cause| out.fail(cause)).ok()?;
        self.load_all(out, |loader| load(loader, &source))
    }

    /// What `load` gives, unless the loader has met an error on the way.
    pub fn load_all<T>(&self, out: &mut Output, load: impl FnOnce(&mut Loader) -> Option<T>) -> Option<T> {
        let mut loader = Loader::new(&self.shared, built_in());
        let loaded = load(&mut loader);
        let _ = report(&loader.problems, &mut io::stderr());
        if !loader.problems.is_empty() {
            out.raise(Status::Failed);
            return None;
        }
        loaded
    }

    /// With the profiles that share its vocabulary, if `--dir` named only one of them.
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

/// Shows each error and warning with its line.
pub fn report(problems: &Problems, out: &mut impl Write) -> io::Result<()> {
    let errors = problems.iter().map(|problem| (Level::ERROR, problem));
    for (level, Problem { place, cause }) in errors.chain(problems.warnings().map(|problem| (Level::WARNING, problem)))
    {
        let (file, text) = (printable(&place.file), printable(&place.text.replace('\t', " ")));
        let title = Group::with_title(level.primary_title(printable(cause)));
        let group = if place.line == 0 {
            title.element(Origin::path(&file))
        } else {
            let span = text.len() - text.trim_start().len()..text.len();
            title.element(
                Snippet::source(&text)
                    .path(&file)
                    .line_start(place.line)
                    .annotation(AnnotationKind::Primary.span(span)),
            )
        };
        writeln!(out, "{}\n", Renderer::plain().render(&[group]))?;
    }
    Ok(())
}
