//! The entries of a ZIP archive, by PKWARE's APPNOTE.

use super::{Found, Reach};
use crate::base::compare;
use crate::base::slice::from;
use crate::identify::file::{File, little};
use crate::identify::tree::{Fact, Part};
pub use crate::matcher::runtime::ZIP_HEADER_LEN as LOCAL_HEADER_LEN;

const BUDGET: u32 = 4096;
const LONGEST_NAME: usize = 1024;

pub const LOCAL_HEADER: &[u8; 4] = b"PK\x03\x04";
const CENTRAL_HEADER: &[u8; 4] = b"PK\x01\x02";
const DESCRIPTOR: &[u8; 4] = b"PK\x07\x08";
const END: &[u8; 4] = b"PK\x05\x06";
const END_LEN: u64 = 22;
const ZIP64_LOCATOR: &[u8; 4] = b"PK\x06\x07";
const ZIP64_END: &[u8; 4] = b"PK\x06\x06";
const ZIP64_FIELD: u64 = 1;
/// A size or an offset whose value is in the ZIP64 field.
const IN_ZIP64: u64 = u32::MAX as u64;
/// The flag of an entry whose sizes follow its data.
const STREAMED: u64 = 1 << 3;

/// Where a part that some test reads is stored.
#[derive(Clone, Copy)]
pub enum Place {
    Absent,
    /// It may be in what was cut off, or there are two, of which programs take different ones.
    Unknown,
    At {
        header: u64,
        stored_len: u64,
        method: u64,
    },
}

type Visit<'a> = &'a mut dyn FnMut(&[u8], Place);

/// Reports each name, and notes in `places` where the wanted parts are.
pub fn read(file: &mut File<'_>, wanted: &[Part], places: &mut [Place], found: Found<'_>) -> Reach {
    let (mut is_first, mut is_cut) = (true, false);
    let visit: Visit<'_> = &mut |name, place| {
        if core::mem::take(&mut is_first) {
            found(Fact::ZipFirstEntry, name);
        }
        found(Fact::ZipEntry, name);
        for (_, noted) in wanted.iter().zip(&mut *places).filter(|(part, _)| compare::is(name, part.name.as_bytes())) {
            *noted = if matches!(noted, Place::Absent) { place } else { Place::Unknown };
        }
    };
    let reach = file.within(BUDGET, |file| match find_directory(file) {
        Some((start, end)) => central_headers(file, start, end, visit),
        None => {
            is_cut = true;
            local_headers(file, visit)
        }
    });
    if is_cut {
        places.iter_mut().filter(|place| matches!(place, Place::Absent)).for_each(|place| *place = Place::Unknown);
    }
    reach
}

/// By the last end record that leads to one. A comment of up to 64 KiB may follow that record.
fn find_directory(file: &mut File<'_>) -> Option<(u64, u64)> {
    let last = file.len().checked_sub(END_LEN)?;
    directory_of(file, last).or_else(|| {
        let (mut at, mut directory) = (last.saturating_sub(u16::MAX.into()), None);
        while let Some(end) = file.find(END, at, last) {
            (at, directory) = (end + 1, directory_of(file, end).or(directory));
        }
        directory
    })
}

fn directory_of(file: &mut File<'_>, end_record: u64) -> Option<(u64, u64)> {
    let record = file.array::<20>(end_record).filter(|record| record.starts_with(END))?;
    let locator =
        end_record.checked_sub(20).and_then(|at| file.array::<16>(at)).filter(|it| it.starts_with(ZIP64_LOCATOR));
    let zip64 =
        locator.and_then(|locator| file.array::<56>(little(&locator, 8, 8))).filter(|it| it.starts_with(ZIP64_END));
    let (len, start) = match zip64 {
        Some(record) => (little(&record, 40, 8), little(&record, 48, 8)),
        None => (little(&record, 12, 4), little(&record, 16, 4)),
    };
    let end = start.checked_add(len).filter(|&end| end <= end_record)?;
    (file.array(start)? == *CENTRAL_HEADER).then_some((start, end))
}

/// The stated count and length may both be too small, so this goes on while there are headers.
fn central_headers(file: &mut File<'_>, mut at: u64, end: u64, visit: Visit<'_>) -> Option<()> {
    let mut name = [0; LONGEST_NAME];
    while let Some(header) = file.array::<46>(at).filter(|header| header.starts_with(CENTRAL_HEADER)) {
        let [name_len, extra_len, comment_len] = [28, 30, 32].map(|field| little(&header, field, 2));
        let (name_at, extra_at) = (at + header.len() as u64, at + header.len() as u64 + name_len);
        let [_, stored_len, local] =
            widened(file, extra_at, extra_len, [24, 20, 42].map(|field| little(&header, field, 4)));
        let name = file.read(name_at, name.get_mut(..name_len as usize)?);
        visit(name, Place::At { header: local, stored_len, method: little(&header, 10, 2) });
        at = extra_at + extra_len + comment_len;
    }
    (at >= end).then_some(())
}

/// For a file that has lost its directory. All is read once the file ends or the directory starts.
fn local_headers(file: &mut File<'_>, visit: Visit<'_>) -> Option<()> {
    // A split archive starts with the descriptor's signature.
    let mut at = if file.head.starts_with(DESCRIPTOR) { 4 } else { 0 };
    let mut name = [0; LONGEST_NAME];
    while let Some(header) = file.array::<LOCAL_HEADER_LEN>(at).filter(|header| !header.starts_with(CENTRAL_HEADER)) {
        header.starts_with(LOCAL_HEADER).then_some(())?;
        let [name_len, extra_len] = [26, 28].map(|field| little(&header, field, 2));
        let extra_at = at + header.len() as u64 + name_len;
        let name = file.copy(at + header.len() as u64, name.get_mut(..name_len as usize)?);
        if name.len() as u64 != name_len {
            break;
        }
        let data = extra_at + extra_len;
        let [_, stated_len] = widened(file, extra_at, extra_len, [22, 18].map(|field| little(&header, field, 4)));
        let (stored_len, next) = match little(&header, 6, 2) & STREAMED {
            0 => (stated_len, data.saturating_add(stated_len)),
            _ => descriptor(file, data).unwrap_or((u64::MAX, u64::MAX)),
        };
        visit(name, Place::At { header: at, stored_len, method: little(&header, 8, 2) });
        at = next;
    }
    Some(())
}

/// The length of streamed data, and where the next header is. An archive stored inside this one has
/// descriptors too, so the right one is that which states its distance from `data`.
fn descriptor(file: &mut File<'_>, data: u64) -> Option<(u64, u64)> {
    let mut at = data;
    loop {
        at = file.find(DESCRIPTOR, at, u64::MAX)?;
        let mut buffer = [0; 18];
        let descriptor = file.read(at, &mut buffer);
        if little(descriptor, 8, 4) == at - data {
            let has_zip64_sizes = from(descriptor, 16) != b"PK";
            return Some((at - data, at + if has_zip64_sizes { 24 } else { 16 }));
        }
        at += 1;
    }
}

/// Replaces each value that is [`IN_ZIP64`]. They must be in the order of that field.
fn widened<const N: usize>(file: &mut File<'_>, mut at: u64, len: u64, values: [u64; N]) -> [u64; N] {
    let end = at + len;
    while values.contains(&IN_ZIP64) && at < end {
        let Some(field) = file.array::<4>(at) else { break };
        if little(&field, 0, 2) == ZIP64_FIELD {
            let mut wide = (at + 4..).step_by(8).map(|at| file.array(at).map_or(IN_ZIP64, u64::from_le_bytes));
            return values.map(|value| if value == IN_ZIP64 { wide.next().unwrap_or(value) } else { value });
        }
        at += 4 + little(&field, 2, 2);
    }
    values
}
