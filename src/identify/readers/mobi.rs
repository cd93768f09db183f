//! The version in a [MOBI](https://wiki.mobileread.com/wiki/MOBI) header, which is in the first record of a Palm database.

use super::{Found, Reach};
use crate::base::slice::from;
use crate::identify::file::{File, big};
use crate::identify::tree::Fact;
use crate::identify::word::Word;

const BUDGET: u32 = 2;

pub fn read(file: &mut File<'_>, found: Found<'_>) -> Reach {
    file.within(BUDGET, |file| {
        let record = file.array::<40>(big(file.head, 78, 4)).filter(|record| from(record, 16).starts_with(b"MOBI"))?;
        found(Fact::MobiVersion, &Word::of_number(big(&record, 36, 4)));
        Some(())
    })
}
