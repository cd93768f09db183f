//! What only a policy asks of formats.

use crate::identify::tree::{Meaning, Tree};
use crate::identify::{Agreement, Claim, Format, Identifier};
use crate::mime_type::MimeType;

impl Identifier {
    /// The members of the group with this name, in any case.
    pub(super) fn group(self, name: &str) -> Option<impl Iterator<Item = Format> + Clone> {
        let mut groups = self.tree.tables.groups.iter();
        let group = groups.find(|group| self.tree.bytes(group.name).eq_ignore_ascii_case(name.as_bytes()))?;
        Some(self.tree.formats_in(group.value))
    }

    /// The formats that have this extension, and those that are only saved under it, unless that would let in code.
    pub(super) fn formats_going_by(self, extension: &str) -> impl Iterator<Item = Format> {
        self.tree.meanings_of_extension(extension).iter().filter_map(move |meaning| {
            Some(self.tree.format(meaning.format)).filter(|it| meaning.is_own || !it.can_run_code() && it.is_specific())
        })
    }
}

impl Tree {
    /// Whether the name, or else the type, means only formats of which no file is empty.
    pub(super) fn is_never_empty(&'static self, claim: Claim<'_>) -> bool {
        let by_name = claim.extension().map(|extension| self.meanings_of_extension(extension));
        let by_type = || claim.types().last().map(|claimed| self.meanings_of_type(claimed.essence().0));
        let meanings = by_name.filter(|meanings| !meanings.is_empty()).or_else(by_type).unwrap_or_default();
        // JSON Lines may be empty, and are also saved as `.json`. Such a meaning counts only if it is as general as plain text.
        let allows_it = |meaning: &Meaning| {
            let format = self.format(meaning.format);
            format.may_be_empty() && (meaning.is_own || format.parent().is_none())
        };
        meanings.iter().any(|meaning| meaning.is_own) && !meanings.iter().any(allows_it)
    }
}

impl Format {
    /// Its most general ancestor, or itself.
    pub(super) fn root(self) -> Self {
        self.lineage().last().unwrap_or(self)
    }

    /// Text may be, unless its format must show in its content, or needs a root as JSON and XML do.
    fn may_be_empty(self) -> bool {
        let needs_a_root = MimeType::from(self).is_json() || MimeType::from(self).is_xml();
        self.is_unknown_data()
            || self.is_text() && (self.parent().is_none() || self.record.is_unprovable && !needs_a_root)
    }

    /// Whether this is an honest extension for it: its own, an ancestor's, or one that programs save it under.
    pub(super) fn goes_by(self, extension: &str) -> bool {
        self.tree.meanings_of_extension(extension).iter().any(|&Meaning { format, is_own }| {
            match self.tree.format(format) {
                meant if meant == self => is_own || self.is_specific(),
                meant => is_own && self.is_kind_of(meant),
            }
        })
    }

    /// False for one with an open set of kinds, such as plain text. Its other extensions belong to those kinds.
    fn is_specific(self) -> bool {
        self.record.refined_by.is_empty()
    }

    /// Whether the name or a type is this format's own.
    pub(super) fn is_named_by(self, claim: Claim<'_>) -> bool {
        claim.extension().is_some_and(|extension| self.check_extension(extension) == Agreement::Agrees)
            || claim.types().any(|claimed| self.check_type(claimed) == Agreement::Agrees)
    }

    /// As [`is_named_by`](Self::is_named_by), but a known extension overrules the type.
    pub(super) fn is_meant_by(self, claim: Claim<'_>) -> bool {
        match claim.extension().filter(|extension| self.knows_extension(extension)) {
            Some(extension) => self.check_extension(extension) == Agreement::Agrees,
            None => self.is_named_by(claim),
        }
    }

    /// Whether its files honestly have an ancestor's usual extension, as an animated PNG has `png`.
    pub(super) fn passes_for(self, ancestor: Self) -> bool {
        ancestor.extensions().first().is_some_and(|usual| self.extensions().contains(usual))
    }

    /// Whether it is JSON, a kind of that, or lines of it.
    pub(super) fn is_json(self) -> bool {
        let look_alikes = self.tree.formats_in(self.record.looks_like);
        self.lineage().chain(look_alikes).any(|format| MimeType::from(format).is_json())
    }

    /// The formats that a type may stand for, in this one's tree.
    pub(super) fn meanings_of(self, claimed: MimeType<'_>) -> impl Iterator<Item = Self> + Clone + use<> {
        self.tree.meanings_of_type(claimed.essence().0).iter().map(move |meaning| self.tree.format(meaning.format))
    }

    pub(super) fn knows_extension(self, extension: &str) -> bool {
        !self.tree.meanings_of_extension(extension).is_empty()
    }

    /// Its usual extension, or else that of its nearest ancestor, or that of unknown data.
    pub(super) fn usual_extension(self) -> &'static str {
        let own = self.lineage().find_map(|format| format.extensions().first());
        own.or(self.tree.format(self.tree.tables.header.binary).extensions().first()).copied().unwrap_or_default()
    }
}
