//! Small inputs that one row or one match decides. Each is run before it is given out.

#[cfg(feature = "cli")]
mod matches;
mod rows;
mod shapes;

#[cfg(feature = "cli")]
pub use matches::{MatchExamples, MatchId};
pub use rows::{Example, RowExamples, examples};
