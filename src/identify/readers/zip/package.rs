//! What only a document gets, and no bare archive: a look into every entry.

use super::end::record;
use super::entry::{DESCRIPTOR, LOCAL_HEADER, Label, Names, StoredEntry, local};
use super::{Archive, entries, part, without_directory};
use crate::base::compare;
use crate::identify::cause::Cause::{self, Ambiguous, Broken};
use crate::identify::cause::{Ending, require};
use crate::identify::file::File;
use crate::identify::readers::inflate::Inflater;
use crate::identify::readers::{Found, embedded, xml};
use crate::identify::tree::{Fact, Globs, Tree};

/// Reports the tags of every entry that is named as XML.
pub fn tags(file: &mut File<'_>, archive: &Archive, wanted: Globs, found: Found<'_>) -> Ending {
    let is_xml = |name: &[u8]| compare::ends(name, b".xml");
    archive.read_each(file, &is_xml, &mut |file, content| xml::tags::read_part(file, content, wanted, found))
}

/// Reports the code of each embedded document, whatever its entry is called.
///
/// A program that reads from the front goes by the local headers, so those must show the same entries.
pub fn embedded(file: &mut File<'_>, archive: &Archive, tree: &'static Tree, found: Found<'_>) -> Ending {
    let (mut expected, mut names) = (without_directory::first_header(file), Names::new());
    let ending = Inflater::lend(file, |file, inflater| {
        entries(file, archive.directory, &mut |file, name, entry| {
            let before = if entry.header == expected { Ok(()) } else { hides_no_entry(file, archive, expected) };
            let own = check_local_header(file, &mut names, name, entry).map(|end| expected = end);
            let content = part::open(file, inflater, entry, &mut |file, content| {
                embedded::read(file, tree, content, &mut |detail| found(Fact::ZipEmbedded, detail))
            });
            before.and(own).and(content)
        })
    });
    ending.and_then(|()| hides_no_entry(file, archive, expected))
}

/// Gives the place behind the entry.
fn check_local_header(file: &mut File<'_>, names: &mut Names, name: &[u8], entry: StoredEntry) -> Result<u64, Cause> {
    let header = record::<{ local::LEN }>(file, entry.header, LOCAL_HEADER).ok_or(Broken)?;
    let (label, mut has_the_name) = (Label::of_local(entry.header, &header), false);
    names.visit(file, label, entry, &mut |_, local_name, _| {
        has_the_name |= local_name == name;
        Ok(())
    })?;
    require(has_the_name, Ambiguous)?;
    let end = label.end().saturating_add(entry.stored_len);
    if local::FLAGS.le(&header) & local::HAS_DESCRIPTOR == 0 {
        return Ok(end);
    }
    // A descriptor may lack its signature. Then come a checksum and two sizes, of four or of eight bytes each.
    let checksum = end.saturating_add(if file.array(end) == Some(*DESCRIPTOR) { DESCRIPTOR.len() as u64 } else { 0 });
    let [narrow, wide] = [12, 20].map(|len| checksum.saturating_add(len));
    Ok(if file.array(narrow) == Some(*b"PK") { narrow } else { wide })
}

/// If a local header stands here, behind an entry, the directory must list it.
fn hides_no_entry(file: &mut File<'_>, archive: &Archive, at: u64) -> Ending {
    let mut is_listed = file.array(at) != Some(*LOCAL_HEADER);
    if !is_listed {
        entries(file, archive.directory, &mut |_, _, entry| {
            is_listed |= entry.header == at;
            Ok(())
        })?;
    }
    require(is_listed, Ambiguous)
}
