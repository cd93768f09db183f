//! The types and the relationships of an Office package, by the Open Packaging Conventions (ECMA-376, part 2).
//!
//! `_rels/.rels` names the main part, such as `xl/workbook.xml`. That part's own relationships are then in
//! `xl/_rels/workbook.xml.rels`. Both names are the writer's choice.

use super::entry::StoredEntry;
use super::targets::Targets;
use super::{Archive, Place};
use crate::base::compare;
use crate::base::slice::clip;
use crate::identify::cause::Cause::{TooComplex, Unsupported};
use crate::identify::cause::{Ending, require};
use crate::identify::file::File;
use crate::identify::readers::content::Content;
use crate::identify::readers::link::{self, Link};
use crate::identify::readers::{Found, xml};
use crate::identify::tree::Fact;

const TYPES: &[u8] = b"[Content_Types].xml";
const ROOT: &[u8] = b"_rels/.rels";
const EXTENSION: &[u8] = b".rels";
/// Up to this many parts of relationships are quicker to read than the root is, which would tell which of them matter.
const FEW: usize = 2;

/// What the walk over the entries has noted.
#[derive(Clone, Copy, Default)]
pub(super) struct Parts {
    pub(super) types: Place,
    root: Place,
    /// How many other parts have relationships.
    count: usize,
    has_pieces: bool,
}

impl Parts {
    pub fn note(&mut self, name: &[u8], entry: StoredEntry) {
        self.types.note(TYPES, name, entry);
        self.root.note(ROOT, name, entry);
        self.count += usize::from(source_of(name).is_some());
        self.has_pieces |= compare::ends(name, b".piece");
    }
}

/// For an entry that holds the relationships of a part: a path that ends with that part's name.
fn source_of(name: &[u8]) -> Option<&[u8]> {
    (compare::ends(name, EXTENSION) && !compare::is_name(name, ROOT)).then(|| clip(name, name.len() - EXTENSION.len()))
}

/// Reports each type that the package lists, and apart from that each that it gives to a part by name.
pub fn types(file: &mut File<'_>, archive: &Archive, found: Found<'_>) -> Ending {
    archive.office.types.read(file, &mut |file, content| {
        xml::for_each_element(file, content, |xml| {
            while xml.next_attribute()? {
                if compare::is_name(&xml.attribute, b"ContentType") {
                    require(!xml.value.is_full(), TooComplex)?;
                    found(Fact::OfficeType, &xml.value);
                    if !compare::is_name(&xml.element, b"Default") {
                        found(Fact::OfficePartType, &xml.value);
                    }
                    xml.spend_on(xml.value.len());
                }
            }
            Ok(())
        })
    })
}

/// Reports the type of each relationship of the main part, and perhaps those of other parts.
pub fn main_relationships(file: &mut File<'_>, archive: &Archive, found: Found<'_>) -> Ending {
    let Parts { root, count, has_pieces, .. } = archive.office;
    require(!has_pieces, Unsupported)?;
    if count == 0 {
        return Ok(());
    }
    let mut targets = Targets::new();
    // If the root does not tell which part is the main one, any could be.
    let is_known = count > FEW
        && matches!(root, Place::At(_))
        && root.read(file, &mut |file, root| for_each_link(file, root, &mut |link| targets.add(&link.target))).is_ok();
    let is_wanted = |name: &[u8]| source_of(name).is_some_and(|source| !is_known || targets.may_name(source));
    archive.read_each(file, &is_wanted, &mut |file, content| {
        for_each_link(file, content, &mut |link| {
            found(Fact::ZipRelationship, &link.kind);
            Ok(())
        })
    })
}

/// Reports the relationships of every part.
pub fn links(file: &mut File<'_>, archive: &Archive, found: Found<'_>) -> Ending {
    let ending = archive.read_each(file, &|name| compare::ends(name, EXTENSION), &mut |file, content| {
        for_each_link(file, content, &mut |link| {
            found(Fact::ZipLink, &link.as_fact());
            Ok(())
        })
    });
    ending.and(require(!archive.office.has_pieces, Unsupported))
}

fn for_each_link(file: &mut File<'_>, content: &mut dyn Content, visit: &mut dyn FnMut(&Link) -> Ending) -> Ending {
    xml::for_each_element(file, content, |xml| {
        if compare::is_name(&xml.element, link::RELATIONSHIP) { visit(&link::read(xml)?) } else { Ok(()) }
    })
}
