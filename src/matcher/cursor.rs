//! Where a row's test stands in a header that is still arriving.

use crate::base::scan::{self, Class};
use crate::base::slice::rest_from;

/// Whether the bytes so far match a row. `None` means that it takes more to tell, and so no match
/// if the input ends here. More bytes never change a `Some`.
pub type MatchSoFar = Option<bool>;

/// How far a row's test got, so that it goes on from there when more bytes come.
#[derive(Clone, Copy)]
pub struct Cursor {
    pub(super) window: usize,
    /// If not, "no" and "not yet" are one answer, and the code that tells them apart can go.
    pub(super) is_streaming: bool,
    /// Where the scan goes on.
    pub(super) at: usize,
    /// Where the structure being read starts.
    pub(super) mark: usize,
    /// How many items a walk has counted towards its limit.
    pub(super) items: usize,
    pub(super) inside: Inside,
    pub(super) urls: UrlSearch,
}

/// The piece of markup that a cursor is in.
#[derive(Clone, Copy)]
pub(super) enum Inside {
    Nothing,
    Comment,
    Declaration,
    Instruction,
    Element,
}

/// The search for a feed's namespace URLs, one after the other.
#[derive(Clone, Copy)]
pub(super) struct UrlSearch {
    pub seen: usize,
    /// How many bytes after the element's name the next URL is known not to start in.
    pub searched: usize,
}

impl UrlSearch {
    const START: Self = Self { seen: 0, searched: 0 };
}

impl Cursor {
    #[inline]
    pub const fn new(window: usize) -> Self {
        Self { window, is_streaming: false, at: 0, mark: 0, items: 0, inside: Inside::Nothing, urls: UrlSearch::START }
    }

    /// Readies the cursor for another row that walks the same structure: the walk's place is kept,
    /// and what depends on the row's values is forgotten.
    #[inline(always)]
    pub fn next_row(&mut self) -> &mut Self {
        self.urls = UrlSearch::START;
        self
    }

    /// Moves past the bytes of the class, and gives the rest.
    #[inline(always)]
    pub fn skip<'a, const N: usize>(&mut self, bytes: &'a [u8], class: &Class<N>) -> &'a [u8] {
        self.at += scan::span(rest_from(bytes, self.at), class);
        rest_from(bytes, self.at)
    }

    /// Looks for a byte of the class.
    pub fn find<const N: usize>(&mut self, bytes: &[u8], class: &Class<N>) -> MatchSoFar {
        let fresh = rest_from(bytes, core::mem::replace(&mut self.at, bytes.len()));
        scan::any(fresh, class).then_some(true)
    }
}
