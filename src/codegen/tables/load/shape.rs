//! The shapes of value that the types of the files are made of. Each keeps its spans.
//!
//! serde's `flatten` and `untagged` lose spans, so the files' types cannot use those.

use std::fmt;
use std::marker::PhantomData;
use std::prelude::v1::*;

use serde::de::value::MapAccessDeserializer;
use serde::de::{Deserialize, Deserializer, Error, MapAccess, SeqAccess, Visitor};
use toml::Spanned;

pub type Text = Spanned<String>;

/// A list of strings, or one string that stands for a list.
#[derive(Clone, Default)]
pub struct Strings(pub Vec<Text>);

/// A table with the keys of `T`. A derived type alone would also take a list of their values.
pub struct Table<T>(pub T);

/// One of several such tables, with its place in the file.
pub type PlacedTable<T> = Spanned<Table<T>>;

/// Each `[[key]]`.
pub struct PlacedTables<T>(pub Vec<PlacedTable<T>>);

/// A table whose keys are names, in file order.
pub struct Named<T>(pub Vec<(Text, T)>);

impl Strings {
    pub fn values(self) -> Vec<String> {
        self.0.into_iter().map(Spanned::into_inner).collect()
    }
}

impl<T> Default for PlacedTables<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> Default for Named<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

/// The visitor that makes a `T`.
struct Shape<T>(PhantomData<T>);

/// [`Strings`] before a lone string has its span, which a visitor does not see.
enum OneOrMany {
    One(String),
    Many(Vec<Text>),
}

impl<'de> Deserialize<'de> for Strings {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let written = Spanned::<OneOrMany>::deserialize(deserializer)?;
        let span = written.span();
        Ok(Self(match written.into_inner() {
            OneOrMany::One(text) => vec![Spanned::new(span, text)],
            OneOrMany::Many(texts) => texts,
        }))
    }
}

impl<'de> Deserialize<'de> for OneOrMany {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Shape::<Self>(PhantomData))
    }
}

impl<'de> Visitor<'de> for Shape<OneOrMany> {
    type Value = OneOrMany;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a string or a list of strings")
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<OneOrMany, E> {
        Ok(OneOrMany::One(text.into()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<OneOrMany, A::Error> {
        items(list).map(OneOrMany::Many)
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Table<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Shape::<Self>(PhantomData))
    }
}

impl<'de, T: Deserialize<'de>> Visitor<'de> for Shape<Table<T>> {
    type Value = Table<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a table")
    }

    fn visit_map<A: MapAccess<'de>>(self, table: A) -> Result<Table<T>, A::Error> {
        T::deserialize(MapAccessDeserializer::new(table)).map(Table)
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for PlacedTables<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(Shape::<Self>(PhantomData))
    }
}

impl<'de, T: Deserialize<'de>> Visitor<'de> for Shape<PlacedTables<T>> {
    type Value = PlacedTables<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of tables, each in braces or under a heading in double brackets")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<PlacedTables<T>, A::Error> {
        items(list).map(PlacedTables)
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Named<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Shape::<Self>(PhantomData))
    }
}

impl<'de, T: Deserialize<'de>> Visitor<'de> for Shape<Named<T>> {
    type Value = Named<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a table")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut table: A) -> Result<Named<T>, A::Error> {
        let mut entries: Vec<(Text, T)> = Vec::new();
        while let Some(entry) = table.next_entry()? {
            entries.push(entry);
        }
        // The order that `toml` gives depends on its features, which any other crate can turn on.
        entries.sort_by_key(|(name, _)| name.span().start);
        Ok(Named(entries))
    }
}

fn items<'de, T: Deserialize<'de>, A: SeqAccess<'de>>(mut list: A) -> Result<Vec<T>, A::Error> {
    let mut items = Vec::new();
    while let Some(item) = list.next_element()? {
        items.push(item);
    }
    Ok(items)
}
