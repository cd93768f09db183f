//! The groups and the types, which all profiles share.

use std::collections::BTreeSet;

use mime_sniff::codegen::tables::model::{Group, Type};
use mime_sniff::codegen::tables::source::Source;
use toml_edit::InlineTable;

use super::Editor;
use crate::tables::diff::rows::fresh_name;
use crate::tables::edit::{child, is_named, put, put_members};

impl Editor<'_> {
    pub(super) fn groups(&mut self) -> Result<(), String> {
        let Self { old, new, shared, .. } = *self;
        let members = |group: Option<&Group>| group.map(|group| BTreeSet::from_iter(group.spelled()));
        for name in old.groups.keys().chain(new.groups.keys()).collect::<BTreeSet<_>>() {
            let (before, after) = (old.groups.get(name), new.groups.get(name));
            if members(before) == members(after) {
                continue;
            }
            if let Some(group) = after.filter(|_| name == "javascript") {
                put_members(self.edits.open(&shared.join("javascript.toml"))?, "essences", &group.essences, is_named);
                continue;
            }
            let groups = child(self.edits.open(&shared.join("groups.toml"))?, "group");
            let Some(Group { types, suffixes, essences, groups: included }) = after else {
                put(groups, name, None, |_| false);
                continue;
            };
            for (key, list) in [("types", types), ("suffixes", suffixes), ("groups", included), ("essences", essences)]
            {
                put_members(child(groups, name), key, list, is_named);
            }
            if before.is_none() {
                self.notes.push(format!("`MimeType` has no method for the new group {name}; that would need Rust"));
            }
        }
        Ok(())
    }

    /// Adds the types that rows give and the vocabulary lacks. None is removed, since each is a constant.
    pub(super) fn register(&mut self, essences: BTreeSet<&String>) -> Result<(), String> {
        let vocabulary = &self.profile.vocabulary;
        let mut constants: BTreeSet<_> = vocabulary.types.values().map(|entry| entry.constant.clone()).collect();
        for essence in essences.iter().filter(|essence| !vocabulary.types.contains_key(**essence)) {
            let source = self.types_file()?;
            let constant = fresh_name(Type::constant_of(essence), '_', &mut constants);
            let mut entry = InlineTable::from_iter([("constant", constant)]);

            // A name is a type or an alias, and never both. The loader sees to that for a record's synonym.
            let owner = vocabulary
                .lookup(essence)
                .filter(|(_, owner)| owner.is_shared == matches!(self.shared, Source::Disk(_)));
            let types = child(self.edits.open(&source)?, "types");
            if let Some((name, owner)) = owner {
                if owner.place.file == source.label() {
                    let aliases: Vec<_> =
                        owner.aliases.iter().filter(|alias| !essences.contains(alias)).cloned().collect();
                    put_members(child(types, name), "aliases", &aliases, is_named);
                    child(types, name).as_inline_table_mut().into_iter().for_each(InlineTable::fmt);
                }
                entry.extend(owner.extension.iter().map(|extension| ("extension", extension)));
            }
            self.notes.push(match owner {
                Some((name, _)) => format!("`{essence}` was an alias of `{name}`, and is now a type of its own"),
                None => format!("`{essence}` is new in {}, and has no extension or alias yet", source.label()),
            });
            put(types, essence, Some(entry.into()), |key| key > essence.as_str());
        }
        Ok(())
    }

    /// The shared `types.toml`, or the profile's own if the shared one is built in.
    fn types_file(&mut self) -> Result<Source, String> {
        let folder = if matches!(self.shared, Source::Disk(_)) { self.shared } else { &self.profile.folder };
        let source = folder.join("types.toml");
        if !source.is_file() && !self.edits.is_open(&source) {
            self.edits.create(&source, "format = 1\n")?;
        }
        Ok(source)
    }
}
