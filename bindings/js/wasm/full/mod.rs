//! The module for the entries `upload`, `identify` and `audit`. A format crosses the boundary as its name.

mod audit;
mod fields;
mod host_file;
mod identify;
mod policies;
mod upload;

use alloc::string::String;
use alloc::vec::Vec;

use crate::exchange::Arguments;

impl Arguments<'_> {
    fn string(&mut self) -> Option<String> {
        self.units().map(String::from_utf16_lossy)
    }

    /// The strings up to an absent one.
    fn list(&mut self) -> Vec<String> {
        core::iter::from_fn(|| self.string()).collect()
    }
}
