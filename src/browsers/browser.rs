//! The browsers that are modelled.

use core::fmt;

use super::engine::{Engine, Facts};
use super::judge::judge;
use super::standard::Standard;
use super::{Destination, Request, Verdict, chromium, firefox, webkit};
use crate::sniff::Header;

/// Makes all that depends on which browsers there are. Each entry names a folder here, which has a
/// `Model` and its `tables`.
macro_rules! browsers {
    ($($(#[$doc:meta])* $constant:ident = $folder:ident;)*) => {
        #[derive(Clone, Copy, PartialEq, Eq, Hash)]
        #[allow(clippy::upper_case_acronyms, reason = "each is named as its constant")]
        enum Kind { $($constant),* }

        impl Browser { $($(#[$doc])* pub const $constant: Self = Self(Kind::$constant);)* }

        const ALL: &[(Browser, Facts)] = &[$((Browser::$constant, $folder::tables::FACTS)),*];

        /// Lends a fresh model of each browser, and last one of the standard.
        pub(super) fn with_engines<'a, T>(then: impl FnOnce([&mut dyn Engine<'a>; ENGINES]) -> T) -> T {
            then([$(&mut $folder::Model::default(),)* &mut Standard::default()])
        }
    };
}

browsers! {
    /// Chromium on Linux, with its default settings.
    CHROMIUM = chromium;
    /// Firefox ESR on Linux, with its default settings.
    FIREFOX = firefox;
    /// WebKitGTK, with its default settings. It sniffs with libsoup, so this says nothing of Safari.
    WEBKIT = webkit;
}

pub(super) const ENGINES: usize = ALL.len() + 1;

/// A model of what one browser does with an HTTP response.
///
/// ```
/// use mime_sniff::browsers::Browser;
///
/// // The standard sees no type here, and so with nosniff it sees text.
/// let headers = [("Content-Type", "text/html garbage"), ("X-Content-Type-Options", "nosniff")];
/// for browser in [Browser::CHROMIUM, Browser::FIREFOX] {
///     assert!(browser.navigate(headers, b"hello").is_active(), "{} {}", browser.name(), browser.version());
/// }
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Browser(Kind);

impl Browser {
    /// Every browser that is modelled. A later release may add more.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        ALL.iter().map(|&(browser, _)| browser)
    }

    /// Its name, in lower case.
    pub const fn name(self) -> &'static str {
        ALL[self.index()].1.name
    }

    /// The version that the model was checked against.
    pub const fn version(self) -> &'static str {
        ALL[self.index()].1.version
    }

    /// What the model was not checked on, and so says nothing about, as a list in English.
    pub const fn not_observed(self) -> &'static str {
        "Safari, <object> and <embed>, redirects, bodies that arrive in pieces, file: URLs, and other versions, \
         platforms or settings"
    }

    /// How many bytes of a body the model may look at, and so how many to read for it.
    pub const fn window(self) -> usize {
        ALL[self.index()].1.window
    }

    /// What the browser does with a response, in an iframe or at top level. The arguments are as for
    /// [`Audit::new`](super::Audit::new).
    pub fn navigate<'a>(self, headers: impl IntoIterator<Item: Header<'a>>, body: &[u8]) -> Verdict<'a> {
        let request = Request::new().destination(Destination::Document);
        let [verdict] = with_engines(|engines| judge([&mut *engines[self.index()]], request, headers, Some(body)));
        verdict
    }

    pub(super) const fn index(self) -> usize {
        self.0 as usize
    }
}

impl fmt::Debug for Browser {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Browser").field(&self.name()).finish()
    }
}
