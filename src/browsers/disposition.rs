//! `Content-Disposition`, as far as the browsers read it alike.

use super::Verdict;
use crate::mime_type::tables::HTTP_TAB_OR_SPACE;

#[derive(Default)]
pub(super) struct Disposition<'a> {
    first: Option<&'a [u8]>,
    is_repeated: bool,
    is_conflicting: bool,
}

impl<'a> Disposition<'a> {
    pub fn add(&mut self, value: &'a [u8]) {
        self.is_repeated = self.first.is_some();
        self.is_conflicting |= *self.first.get_or_insert(value) != value;
    }

    /// The first value, which is empty if there is none.
    pub fn value(&self) -> &'a [u8] {
        self.first.unwrap_or_default()
    }

    /// What comes before the first value's parameters.
    pub fn kind(&self) -> &'a [u8] {
        HTTP_TAB_OR_SPACE.trim(self.value().split(|&byte| byte == b';').next().unwrap_or_default())
    }

    pub fn is_repeated(&self) -> bool {
        self.is_repeated
    }

    /// For a browser that refuses a response whose values differ. That was observed over HTTP/1.1
    /// only, so it earns no credit.
    pub fn apply<'v>(&self, verdict: Verdict<'v>, is_attachment: bool) -> Verdict<'v> {
        match self.is_conflicting {
            true => verdict.unknown_if_active("conflicting-dispositions"),
            false => verdict.block_if(is_attachment, "attachment"),
        }
    }
}
