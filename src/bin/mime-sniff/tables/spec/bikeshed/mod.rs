//! Reads the standard's Bikeshed source, which is HTML, into tables and prose.
//!
//! Each normative word ends up in one or the other, so that a reworded source cannot pass as equal.
//! Things are found by the terms that they define, since anchors and markup may change.

mod definitions;
mod patterns;
mod settings;

use super::html::{Document, Element};
use super::prose::{self, Held, Section};
use super::shorthand;
use super::snapshot::Snapshot;

pub const SOURCE_LIMIT: u64 = 4 << 20;
/// Rows are paired by comparing each with each, which this bounds.
const TAG_LIMIT: usize = 20_000;
const MAIN_ALGORITHM: &str = "MIME type sniffing algorithm";

type Result<T> = std::result::Result<T, String>;

pub struct Standard {
    /// Whole only if nothing is `unread`.
    pub snapshot: Snapshot,
    /// Why some of what the tables hold could not be read.
    pub unread: Vec<String>,
    pub sections: Vec<Section>,
}

pub fn read(source: &str) -> Result<Standard> {
    if source.matches('<').count() > TAG_LIMIT {
        return Err(format!("the source has more than the limit of {TAG_LIMIT} tags"));
    }
    let document = Document::parse(&shorthand::expand(source))?;
    let all: Vec<_> = document.root().descendants().collect();
    let sections: Vec<_> = all.chunk_by(|_, next| !next.is_heading()).collect();
    let mut extractor = Extractor { sections: &sections, snapshot: Snapshot::default(), held: Held::new() };
    extractor.defining(MAIN_ALGORITHM)?;

    // Patterns name the classes, so those come first.
    let parts = [
        extractor.classes(),
        extractor.groups(),
        extractor.patterns(&document.root().text()),
        extractor.window(),
        extractor.unknown_essences(),
        extractor.apache_bug(),
        extractor.rates(),
    ];
    let Extractor { snapshot, held, .. } = extractor;
    let unread = parts.into_iter().filter_map(Result::err).collect();
    Ok(Standard { snapshot, unread, sections: prose::sections(document.root(), &held) })
}

/// The elements from one heading to the next.
type Elements<'a> = &'a [Element<'a>];

/// Takes the tables out of the sections, and notes which elements it has taken.
struct Extractor<'a> {
    sections: &'a [Elements<'a>],
    snapshot: Snapshot,
    held: Held,
}

impl<'a> Extractor<'a> {
    fn defining(&self, term: &str) -> Result<Elements<'a>> {
        let found = self.sections.iter().find(|section| defines(section, term));
        found.copied().ok_or(format!("cannot find the section that defines \"{term}\""))
    }

    /// Leaves an element out of the prose, since the tables hold all that it says.
    fn hold(&mut self, element: Element<'_>) {
        self.held.insert(element.index, String::new());
    }

    /// The text of each cell, for the rows that are not headings. The tables are to hold them.
    fn take_rows(&mut self, table: Element<'_>) -> Result<Vec<Vec<String>>> {
        let mut rows = Vec::new();
        for row in table.inside("tr").filter(|row| row.inside("td").next().is_some()) {
            self.hold(row);
            rows.push(row.inside("td").map(Element::text).collect());
        }
        if rows.is_empty() { Err("a table has no rows".into()) } else { Ok(rows) }
    }
}

fn defines(section: Elements<'_>, term: &str) -> bool {
    named(section, "dfn").any(|dfn| dfn.text().eq_ignore_ascii_case(term))
}

fn named<'a>(elements: Elements<'a>, name: &'a str) -> impl Iterator<Item = Element<'a>> {
    elements.iter().copied().filter(move |element| element.name() == name)
}

/// The steps that have none inside them.
fn plain_steps(section: Elements<'_>) -> impl Iterator<Item = Element<'_>> {
    named(section, "li").filter(|step| step.inside("li").next().is_none())
}

/// The string in quotes at the start of `text`, and the text behind it.
fn quoted(text: &str) -> Option<(&str, &str)> {
    text.strip_prefix('"')?.split_once('"')
}
