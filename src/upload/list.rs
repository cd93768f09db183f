//! The formats that a policy's entries stand for.

use core::fmt;

use super::summary::Summary;
use crate::catalogue::fact::MOST_FORMATS;
use crate::identify::tree::Kept;
use crate::identify::{Format, Identifier};
use crate::mime_type::MimeType;

const NOT_COMPILED: &str = "these tables were compiled without it; see `only` in their profile";

#[derive(Clone)]
pub struct List {
    pub identifier: Identifier,
    pub summary: Summary,
    admitted: FormatSet,
    /// The formats without a parent from whose family a file may come to be taken.
    families: FormatSet,
}

/// A bit for each format.
#[derive(Clone)]
struct FormatSet([u64; MOST_FORMATS / 64]);

impl FormatSet {
    const EMPTY: Self = Self([0; MOST_FORMATS / 64]);

    fn contains(&self, format: Format) -> bool {
        let index = format.id.index();
        self.0.get(index / 64).is_some_and(|bits| bits >> (index % 64) & 1 == 1)
    }

    fn insert(&mut self, format: Format) {
        let index = format.id.index();
        if let Some(bits) = self.0.get_mut(index / 64) {
            *bits |= 1 << (index % 64);
        }
    }
}

impl List {
    pub fn new(identifier: Identifier, entries: impl IntoIterator<Item: AsRef<str>>) -> Result<Self, PolicyError> {
        let mut list =
            Self { identifier, summary: Summary::EMPTY, admitted: FormatSet::EMPTY, families: FormatSet::EMPTY };
        let mut entries = entries.into_iter().enumerate().peekable();
        entries.peek().ok_or(PolicyError { index: 0, cause: "the list is empty, so it would refuse every file" })?;
        for (index, entry) in entries {
            list.add(entry.as_ref().trim()).map_err(|cause| PolicyError { index, cause })?;
        }
        // An encrypted DOCX is then refused for its password, and not as some other kind of file.
        for format in identifier.formats() {
            if identifier.tree.formats_in(format.record.encrypts).any(|plain| list.admits(plain)) {
                list.admitted.insert(format);
            }
        }
        list.note_families();
        Ok(list)
    }

    /// A match may lead out of its family, as that of WAVE behind an MP3's tag does. A look-alike may too.
    fn note_families(&mut self) {
        let tree = self.identifier.tree;
        tree.formats().filter(|&format| self.admitted.contains(format)).for_each(|it| self.families.insert(it.root()));
        let mut has_grown = true;
        while core::mem::take(&mut has_grown) {
            for format in tree.formats() {
                let refinements = format.record.refinements.of(tree.tables.refinements);
                let by_match = refinements.iter().map(|refinement| (format, tree.format(refinement.format)));
                let by_claim = tree.formats_in(format.record.looks_like).map(|look_alike| (look_alike, format));
                for (from, to) in by_match.chain(by_claim) {
                    if self.may_admit_a_relative(to) && !self.may_admit_a_relative(from) {
                        self.families.insert(from.root());
                        has_grown = true;
                    }
                }
            }
        }
    }

    /// False only if a file that starts as this format is refused, whichever kind of it the file is.
    pub fn may_admit_a_relative(&self, format: Format) -> bool {
        self.families.contains(format.root())
    }

    pub fn admits(&self, format: Format) -> bool {
        self.admitted.contains(format)
    }

    pub fn extensions(&self) -> impl Iterator<Item = &'static str> + Clone {
        let tree = self.identifier.tree;
        let is_listed = |format: &Format| self.admits(*format) && format.record.encrypts.is_empty();
        let first_with = move |extension| {
            let own = tree.meanings_of_extension(extension).iter().filter(|meaning| meaning.is_own);
            own.map(|meaning| tree.format(meaning.format)).find(is_listed)
        };
        let own = move |format: Format| format.extensions().iter().filter(move |it| first_with(it) == Some(format));
        tree.formats().filter(is_listed).flat_map(own).copied()
    }

    fn admit_all(&mut self, formats: impl Iterator<Item = Format>, if_none: &'static str) -> Result<(), &'static str> {
        let mut result = Err(if_none);
        for format in formats {
            if !format.record.kept.is_exact() {
                return Err(NOT_COMPILED);
            }
            self.admitted.insert(format);
            result = Ok(());
        }
        result
    }

    fn add(&mut self, entry: &str) -> Result<(), &'static str> {
        let identifier = self.identifier;
        if entry.contains(',') {
            return Err("it has a comma; give each type as an entry of its own");
        }
        if let Some(extension) = entry.strip_prefix('.') {
            identifier.formats_going_by(extension).take(1).for_each(|format| self.summary.add(format));
            return self.admit_all(identifier.formats_going_by(extension), "no format has this extension");
        }
        if let Some(members) = identifier.group(entry) {
            members.clone().for_each(|format| self.summary.add(format));
            return self.admit_all(members, "this group has no member");
        }
        let parsed = MimeType::parse(entry).map_err(
            |_| "write a group such as `web-image`, a type such as `image/png`, or an extension with its dot",
        )?;
        if parsed.subtype() != "*" {
            let is_partial = identifier.tree.formats().any(|format| format.record.kept != Kept::Whole);
            let unknown = if is_partial { NOT_COMPILED } else { "no format has this name" };
            identifier.format_named(entry).into_iter().for_each(|format| self.summary.add(format));
            return self.admit_all(identifier.format_named(entry).into_iter(), unknown);
        }
        let fits = |format: &Format| parsed.type_() == "*" || parsed.type_() == MimeType::from(*format).type_();
        let formats = identifier.formats().filter(|format| fits(format) && !format.can_run_code());
        formats.clone().take(1).for_each(|format| self.summary.add_wildcard(format, parsed.type_() == "*"));
        self.admit_all(formats, "this wildcard admits no format")
    }
}

impl fmt::Debug for List {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.identifier.formats().filter(|&format| self.admits(format))).finish()
    }
}

/// An entry that [`Policy::new`](super::Policy::new) refuses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PolicyError {
    index: usize,
    cause: &'static str,
}

impl PolicyError {
    /// The entry's index in the list.
    pub fn index(&self) -> usize {
        self.index
    }

    /// What is wrong with it, for a message of your own that quotes the entry.
    pub fn cause(&self) -> &'static str {
        self.cause
    }
}

impl fmt::Display for PolicyError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the policy's entry at index {}: {}", self.index, self.cause)
    }
}

impl core::error::Error for PolicyError {}
