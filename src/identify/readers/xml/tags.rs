//! The tags of a whole XML file, or of one part of a package.

use super::{Xml, for_each_element};
use crate::base::compare;
use crate::identify::cause::Ending;
use crate::identify::file::File;
use crate::identify::readers::content::{Content, FileRange};
use crate::identify::readers::{Found, link};
use crate::identify::tree::{Fact, Globs};
use crate::identify::word::Word;

/// Also reports the links of an Office document that is one XML file.
pub fn read(file: &mut File<'_>, wanted: Globs, found: Found<'_>) -> Ending {
    for_each_element(file, &mut FileRange::to_the_end(0), |xml| match &*xml.element {
        link::RELATIONSHIP | link::TEMPLATE => {
            found(Fact::Tag, &xml.element);
            link::read(xml).map(|link| found(Fact::TagLink, &link.as_fact()))
        }
        _ => report(xml, wanted, &mut |tag| found(Fact::Tag, tag)),
    })
}

pub fn read_part(file: &mut File<'_>, part: &mut dyn Content, wanted: Globs, found: Found<'_>) -> Ending {
    for_each_element(file, part, |xml| report(xml, wanted, &mut |tag| found(Fact::ZipTag, tag)))
}

/// Reports `a` for `<x:a y:b="c">QUJD`. If a glob starts with `a@`, it also reports `a@b=c`. If one starts with `a@=`,
/// it also reports the start of the element's base64, as `a@=QUJD`.
#[inline]
fn report(xml: &mut Xml<'_, '_>, wanted: Globs, found: &mut dyn FnMut(&[u8])) -> Ending {
    if !wanted.may_start_with(&xml.element) {
        return Ok(());
    }
    found(&xml.element);
    xml.spend_on(4 * wanted.texts().count());
    let is_asked = |mark: &[u8]| {
        let start = Word::of_pieces(&[&xml.element, mark]);
        wanted.texts().any(|glob| compare::starts(glob.as_bytes(), &start))
    };
    let (true, is_content_asked) = (is_asked(b"@"), is_asked(b"@=")) else { return Ok(()) };
    let mut report_value = |xml: &mut Xml<'_, '_>| {
        let fact = Word::of_pieces(&[&xml.element, b"@", &xml.attribute, b"=", &xml.value]);
        found(&fact);
        xml.spend_on(fact.len());
    };
    while xml.next_attribute()? {
        report_value(xml);
    }
    xml.attribute.truncate(0);
    if is_content_asked { xml.read_base64().map(|()| report_value(xml)) } else { Ok(()) }
}
