//! The relationships of an Office package's main part, by the Open Packaging Conventions (ECMA-376, part 2).
//!
//! `_rels/.rels` names the main part, such as `xl/workbook.xml`. That part's own relationships are then in
//! `xl/_rels/workbook.xml.rels`. Both names are the writer's choice.

use super::entry::Entry;
use super::words::Words;
use super::{Archive, Place, entries, part};
use crate::base::compare;
use crate::base::key::key;
use crate::base::scan::Class;
use crate::base::slice::clip;
use crate::identify::file::File;
use crate::identify::readers::Found;
use crate::identify::tree::{Fact, Globs};

const ROOT: &[u8] = b"_rels/.rels";
const EXTENSION: &[u8] = b".rels";
/// So few are quicker to read than the root is, which would tell which of them matter.
const FEW: usize = 2;
const MOST_PARTS: usize = 16;
const MOST_TARGETS: usize = 128;

/// Reports the words of the main part's relationships, and perhaps those of other parts.
pub fn read(file: &mut File<'_>, archive: &Archive, wanted: Globs, found: Found<'_>) -> Option<()> {
    let mut parts = Some(archive.relationships).filter(|parts| !parts.has_pieces)?;
    if parts.count > FEW
        && let Place::At(root) = parts.root
        && let Some(targets) = Targets::of(file, root)
    {
        parts = Parts::default();
        entries(file, archive.directory, &mut |name, entry| parts.add(name, entry, |source| targets.may_name(source)))?;
    }
    let mut all = parts.entries.get(..parts.count)?.iter();
    all.try_for_each(|&entry| {
        part::words(file, entry, Words::new(wanted.shortest(), &mut |word| found(Fact::ZipRelationship, word)))
    })
}

/// The entries that hold relationships.
#[derive(Clone, Copy, Default)]
pub(super) struct Parts {
    root: Place,
    /// The first of the others.
    entries: [Entry; MOST_PARTS],
    count: usize,
    has_pieces: bool,
}

impl Parts {
    /// `is_wanted` is asked with an entry's name, less its extension.
    #[inline(always)]
    pub fn add(&mut self, name: &[u8], entry: Entry, is_wanted: impl Fn(&[u8]) -> bool) {
        self.has_pieces |= compare::ends(name, b".piece");
        if compare::is_name(name, ROOT) {
            self.root.add(entry);
        } else if compare::ends(name, EXTENSION) && is_wanted(clip(name, name.len() - EXTENSION.len())) {
            if let Some(slot) = self.entries.get_mut(self.count) {
                *slot = entry;
            }
            self.count += 1;
        }
    }
}

/// Hashes of all that could be a file's name in the root's relationships. A path can be spelled in many ways, so
/// only its last run of plain characters is compared.
struct Targets {
    keys: [u32; MOST_TARGETS],
    count: usize,
}

impl Targets {
    /// `None` if any name could be among them.
    fn of(file: &mut File<'_>, root: Entry) -> Option<Self> {
        let (mut targets, mut has_escapes) = (Self { keys: [0; MOST_TARGETS], count: 0 }, false);
        let add = &mut |word: &[u8]| {
            let file_name = word.rsplit(|&byte| byte == b'/').next().unwrap_or(word);
            has_escapes |= file_name.contains(&b'%');
            for run in file_name.split(is_not_plain) {
                if let Some(slot) = targets.keys.get_mut(targets.count) {
                    *slot = key(run, 0);
                }
                targets.count += 1;
            }
        };
        part::words(file, root, Words::new(0, add))?;
        (!has_escapes && targets.count <= MOST_TARGETS).then_some(targets)
    }

    fn may_name(&self, path: &[u8]) -> bool {
        let wanted = key(path.rsplit(is_not_plain).next().unwrap_or(path), 0);
        self.keys.iter().take(self.count).any(|&key| key == wanted)
    }
}

fn is_not_plain(byte: &u8) -> bool {
    const PLAIN: [bool; 256] =
        Class::new([(b'-', b'.'), (b'0', b'9'), (b'A', b'Z'), (b'_', b'_'), (b'a', b'z')]).table();
    !PLAIN[usize::from(*byte)]
}
