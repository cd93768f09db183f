//! The standard's own source, brought to a form that can be held against a profile.

pub mod bikeshed;
mod html;
pub mod prose;
pub mod record;
mod shorthand;
pub mod snapshot;
