//! The entries of an archive that was cut short, from one local header to the next.

use super::Visit;
use super::entry::{
    CENTRAL_HEADER, DESCRIPTOR, ENCRYPTED, LOCAL_HEADER, LOCAL_METHOD, Label, Names, StoredEntry, local,
};
use crate::base::field::Field;
use crate::identify::cause::Cause::Broken;
use crate::identify::cause::{Ending, require};
use crate::identify::file::File;

const LOCAL_SIZE: Field<4> = Field::at(22);

const DESCRIPTOR_COMPRESSED_SIZE: Field<4> = Field::at(8);
const DESCRIPTOR_LEN: usize = 16;
const ZIP64_DESCRIPTOR_LEN: usize = 24;

/// A split archive starts with the descriptor's signature.
pub fn first_header(file: &File<'_>) -> u64 {
    if file.head.starts_with(DESCRIPTOR) { DESCRIPTOR.len() as u64 } else { 0 }
}

/// All is read once the file ends or the directory starts.
pub fn entries(file: &mut File<'_>, visit: Visit<'_>) -> Ending {
    let (mut at, mut names, mut ending) = (first_header(file), Names::new(), Ok(()));
    while let Some(header) = file.array::<{ local::LEN }>(at).filter(|header| !header.starts_with(CENTRAL_HEADER)) {
        require(header.starts_with(LOCAL_HEADER), Broken)?;
        let label = Label::of_local(at, &header);
        let [_, stated_len] = label.widened(file, [LOCAL_SIZE, local::COMPRESSED_SIZE].map(|size| size.le(&header)));
        let (stored_len, next) = match local::FLAGS.le(&header) & local::HAS_DESCRIPTOR {
            0 => (stated_len, label.end().saturating_add(stated_len)),
            _ => descriptor(file, label.end()).unwrap_or((u64::MAX, u64::MAX)),
        };
        let is_encrypted = local::FLAGS.le(&header) & ENCRYPTED != 0;
        let entry = StoredEntry { header: at, stored_len, method: LOCAL_METHOD.le(&header) as u16, is_encrypted };
        (at, ending) = (next, ending.and(names.visit(file, label, entry, visit)));
    }
    ending
}

/// The length of streamed data, and where the next header is. An archive stored inside this one has
/// descriptors too, so the right one is that which states its distance from `data`.
fn descriptor(file: &mut File<'_>, data: u64) -> Option<(u64, u64)> {
    let mut at = data;
    loop {
        at = file.find(DESCRIPTOR, at, u64::MAX)?;
        let mut buffer = [0; DESCRIPTOR_LEN + 2];
        let descriptor = file.read(at, &mut buffer);
        if DESCRIPTOR_COMPRESSED_SIZE.le(descriptor) == at - data {
            let len = if descriptor.ends_with(b"PK") { DESCRIPTOR_LEN } else { ZIP64_DESCRIPTOR_LEN };
            return Some((at - data, at + len as u64));
        }
        at += 1;
    }
}
