//! An answer that has several parts. `../../src/fields.js` reads them in the same order.
//!
//! Making and parsing JSON would cost more than the decision that it carries. So each field is a string, in the form that
//! [`Arguments`](crate::exchange::Arguments) have, or else a name.

use core::fmt::Display;

use crate::exchange::{Answer, Output};

const ABSENT: [u16; 2] = [0, 0];
/// No text is so long that its length has this high half.
const NAME: u16 = 0xFFFF;

pub struct Fields<'a> {
    output: &'a mut Output,
}

pub fn answer(write: impl FnOnce(&mut Fields<'_>)) -> Answer {
    Answer::written(|output| write(&mut Fields { output }))
}

impl Fields<'_> {
    pub fn text(&mut self, text: impl Display) -> &mut Self {
        self.print(&text)
    }

    pub fn optional(&mut self, text: Option<impl Display>) -> &mut Self {
        match text {
            Some(text) => self.text(text),
            None => self.absent(),
        }
    }

    /// Short ASCII from the tables. Only its length and address are passed, and JavaScript decodes it only once.
    #[inline(never)]
    pub fn name(&mut self, name: impl Into<Option<&'static str>>) -> &mut Self {
        let Some(name) = name.into() else { return self.absent() };
        let [low, high] = halves(name.as_ptr().expose_provenance());
        self.output.units.extend([name.len() as u16, NAME, low, high]);
        self
    }

    /// A flag is set if its field is present.
    pub fn flag(&mut self, is_set: bool) -> &mut Self {
        self.name(is_set.then_some("set"))
    }

    /// A list ends with an absent field.
    pub fn names(&mut self, names: impl IntoIterator<Item = &'static str>) -> &mut Self {
        for name in names {
            self.name(name);
        }
        self.absent()
    }

    pub fn headers(&mut self, headers: impl Iterator<Item = (&'static str, impl Display)>) -> &mut Self {
        for (name, value) in headers {
            self.name(name).text(value);
        }
        self.absent()
    }

    fn absent(&mut self) -> &mut Self {
        self.output.units.extend(ABSENT);
        self
    }

    #[inline(never)]
    fn print(&mut self, text: &dyn Display) -> &mut Self {
        // The length is known only afterwards.
        let start = self.absent().output.units.len();
        self.output.print(text);
        let units = &mut self.output.units;
        let prefix = halves(units.len() - start + 1);
        units[start - prefix.len()..start].copy_from_slice(&prefix);
        self
    }
}

fn halves(number: usize) -> [u16; 2] {
    [number as u16, (number >> 16) as u16]
}
