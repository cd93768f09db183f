//! `types.toml`: the shared one, and those in or beside a profile.

use std::collections::BTreeMap;
use std::prelude::v1::*;

use serde::Deserialize;

use super::Loader;
use super::file::File;
use super::shape::{Named, PlacedTable, Strings, Text};
use crate::codegen::tables::model::Type;
use crate::codegen::tables::problem::Place;
use crate::codegen::tables::source::Source;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct TypesFile {
    types: Named<PlacedTable<TypeKeys>>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct TypeKeys {
    constant: Option<String>,
    extension: Option<Text>,
    aliases: Strings,
}

impl Loader {
    /// Adds to the registry. A type that is already there keeps its entry, so that a user's file
    /// still loads once a release knows the type too.
    pub(super) fn read_types(&mut self, source: &Source) {
        if self.types_files.contains(source) {
            return;
        }
        self.types_files.push(source.clone());
        let Some((file, keys)) = self.read::<TypesFile>(source, None) else { return };
        let read = |(name, entry)| self.read_type(&file, name, entry);
        let types = keys.types.0.into_iter().filter_map(read).collect();
        self.add_types(types);
    }

    pub(super) fn add_types(&mut self, types: Vec<(String, Type)>) {
        let mut names = BTreeMap::new();
        let added = self.vocabulary.added_types.iter();
        let mut constants: BTreeMap<_, _> =
            added.map(|(essence, entry)| (entry.constant.clone(), essence.clone())).collect();
        for (essence, entry) in types {
            for name in entry.aliases.iter().chain([&essence]) {
                if let Some(owner) = names.insert(name.clone(), essence.clone()) {
                    self.problems.add(&entry.place, format!("`{name}` is already a name of `{owner}`"));
                }
            }
            if let Some(owner) =
                constants.insert(entry.constant.clone(), essence.clone()).filter(|owner| *owner != essence)
            {
                self.problems.add(&entry.place, format!("`{}` is already the constant of `{owner}`", entry.constant));
            }
            self.warn_of_taken_aliases(&essence, &entry);
            self.warn_of_unseen_names(&essence, &entry);
            self.vocabulary.added_types.insert(essence.clone(), entry.clone());
            self.vocabulary.types.entry(essence).or_insert(entry);
        }
    }

    fn warn_of_taken_aliases(&mut self, essence: &str, entry: &Type) {
        for alias in &entry.aliases {
            let Some((owner, _)) = self.shared.lookup(alias).filter(|(owner, _)| *owner != essence) else { continue };
            let what =
                if owner == alias { "a built-in type".into() } else { format!("an alias of the built-in `{owner}`") };
            let cause = format!("the alias `{alias}` is also {what}, so a list that allows it admits `{essence}` too");
            self.problems.warn(&entry.place, cause);
        }
    }

    /// A built-in type's `Essence` is the library's constant, which cannot carry a user's names.
    fn warn_of_unseen_names(&mut self, essence: &str, entry: &Type) {
        let Some(shared) = self.shared.types.get(essence) else { return };
        let aliases = entry.aliases.iter().filter(|alias| !shared.aliases.contains(alias));
        for name in aliases.chain(entry.extension.iter().filter(|_| entry.extension != shared.extension)) {
            let cause = format!(
                "`{essence}` is built in, so only the generated `lookup` and `extension` know `{name}`; \
                 the methods of `Essence` and `AllowList` do not"
            );
            self.problems.warn(&entry.place, cause);
        }
    }

    fn read_type(&mut self, file: &File, name: Text, entry: PlacedTable<TypeKeys>) -> Option<(String, Type)> {
        let (place, keys) = file.entry(entry);
        let extension = keys.extension.map(|text| file.name(text).value);
        let aliases = self.essences(file.names(keys.aliases));
        let essence = self.essence(file.name(name))?;
        let entry = self.checked_type(&essence, keys.constant, extension, aliases, place);
        Some((essence, entry))
    }

    pub(super) fn checked_type(
        &mut self,
        essence: &str,
        constant: Option<String>,
        extension: Option<String>,
        aliases: Vec<String>,
        place: Place,
    ) -> Type {
        let derived = || Type::constant_of(essence);
        let constant = constant.map_or_else(derived, |constant| constant.trim().to_ascii_uppercase());
        let is_word = constant.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
        if !is_word || !constant.starts_with(|c: char| c.is_ascii_uppercase()) || constant == "SNIFFER" {
            self.problems
                .add(&place, format!("`{constant}` cannot be a constant: use a letter, then letters, digits and `_`"));
        }
        self.problems.note(&place, extension.as_deref().map_or(Ok(()), is_extension));
        let scriptable = self.vocabulary.is_scriptable(essence);
        for alias in aliases.iter().filter(|alias| self.vocabulary.is_scriptable(alias) != scriptable) {
            self.problems.add(&place, format!("only one of `{essence}` and its alias `{alias}` is scriptable"));
        }
        Type { constant, extension, aliases, is_shared: false, place }
    }
}

pub(super) fn is_extension(text: &str) -> Result<(), String> {
    let is_plain = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_alphanumeric());
    match text.split(['.', '-']).all(is_plain) {
        true => Ok(()),
        false => Err(format!("`{text}` cannot be an extension: use letters and digits, with no leading dot")),
    }
}
