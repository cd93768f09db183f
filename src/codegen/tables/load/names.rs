//! `names.toml`: file names that systems treat in a special way.

use std::prelude::v1::*;

use super::Loader;
use super::shape::{Named, Strings};
use crate::codegen::tables::model::NAME_LISTS;
use crate::codegen::tables::source::Source;

impl Loader {
    pub(super) fn read_names(&mut self, source: &Source) {
        let Some((file, lists)) = self.read::<Named<Strings>>(source, None) else { return };
        for (key, names) in lists.0 {
            let key = file.locate(key);
            if !NAME_LISTS.contains(&key.value.as_str()) {
                self.problems.add(
                    &key.place,
                    format!("unknown field `{}`, expected one of `{}`", key.value, NAME_LISTS.join("`, `")),
                );
            }
            self.vocabulary.names.insert(key.value, file.names(names).into_iter().map(|name| name.value).collect());
        }
    }
}
