//! Will a real browser load this upload as active content?
//!
//! Browsers differ from the standard, so an upload that the standard calls text can still run as
//! HTML. An [`Audit`] asks the standard and a model of each [`Browser`] about one response.
//!
//! ```
//! use mime_sniff::browsers::{Audit, Browser};
//!
//! let audit = Audit::new([("Cache-Control", "no-store")], b"<alice@example.org> wrote:");
//! assert_eq!(audit.standard().computed_type(), "text/plain");
//! assert_eq!(audit.browser(Browser::CHROMIUM).computed_type(), "text/html");
//! assert!(audit.is_active());
//! ```
//!
//! That covers documents and classic scripts. A [`Request`] adds the URL, or names one use to ask
//! about, such as a style sheet. [`serving_headers`] gives headers under which a file is inactive.
//!
//! The models follow the browsers, so **any release may change their answers** and rule names.
//! [`Browser::not_observed`] lists what they leave out. Nothing here allocates or panics.

mod audit;
mod browser;
mod chromium;
mod disposition;
mod engine;
mod firefox;
mod judge;
mod request;
pub(crate) mod saved_name;
pub(crate) mod serve;
mod standard;
mod url;
mod verdict;
mod webkit;

pub use audit::Audit;
pub use browser::Browser;
pub use request::{Destination, Request, UnknownDestination};
pub use serve::serving_headers;
pub use url::UrlError;
pub use verdict::{LoadsAs, Verdict};

#[cfg(doctest)]
#[doc = include_str!("../../docs/serving-uploads.md")]
struct ServingGuide;
