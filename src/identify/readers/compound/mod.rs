//! Compound files, by \[MS-CFB\]: a small file system, whose directory is a tree of storages and streams.

pub mod office;
pub mod powerpoint;
mod stream;

use stream::{Extent, Stream};

use super::Found;
use crate::base::compare;
use crate::base::field::Field;
use crate::base::scan::find_byte;
use crate::base::slice::rest_from;
use crate::identify::file::{File, cost};
use crate::identify::tree::Fact;
use crate::identify::word::{Word, guid};

// In the header.
const SECTOR_SHIFT: Field<2> = Field::at(30);
const FIRST_DIRECTORY_SECTOR: Field<4> = Field::at(48);
const FIRST_LIST_SECTOR: Field<4> = Field::at(68);
const TABLE_SECTORS_AT: usize = 76;
/// How many of the allocation table's sectors the header lists.
const LISTED_IN_HEADER: u64 = 109;

// In an entry of the directory.
const ENTRY_LEN: usize = 128;
const KIND: Field<1> = Field::at(66);
const UNUSED: u64 = 0;
const SIBLINGS: [Field<4>; 2] = [Field::at(68), Field::at(72)];
const CHILD: Field<4> = Field::at(76);
const CLASS_AT: usize = 80;

/// Larger numbers end a chain, or stand for no entry.
const LAST_NUMBER: u64 = 0xFFFF_FFFA;
const MOST_DIRECTORY_SECTORS: usize = 4096;
const USUAL_DIRECTORY_SECTORS: usize = 32;
/// Ends a cycle of siblings long before the budget would.
const MOST_ENTRIES: usize = 16_384;
/// Entries that wait to be visited. A balanced tree leaves few, and so does a list.
const MOST_WAITING: usize = 128;

type Entry = [u8; ENTRY_LEN];

/// Reports the class of the root storage and the names in it. What is embedded further down does not count.
pub fn read(file: &mut File<'_>, found: Found<'_>) -> Option<()> {
    let mut later = None;
    let mut directory = Directory::new(file, &mut later)?;
    let root = directory.entry(file, 0)?;
    found(Fact::CompoundClass, &guid(rest_from(&root, CLASS_AT).first_chunk()?));
    directory.children(file, &root, &mut |name, _| found(Fact::CompoundEntry, name))
}

/// Reports the name of every entry, at any depth, and also of those that the tree does not lead to.
pub fn names(file: &mut File<'_>, found: Found<'_>) -> Option<()> {
    let (sectors, mut name) = (Sectors::of(file)?, Word::new());
    let mut sector = FIRST_DIRECTORY_SECTOR.le(file.head);
    while let Some(start) = sectors.start(sector) {
        for at in (start..start + sectors.len()).step_by(ENTRY_LEN) {
            let entry = file.array(at)?;
            if KIND.le(&entry) != UNUSED {
                decode_name(file, &entry, &mut name);
                found(Fact::CompoundName, &name);
            }
        }
        sector = sectors.next(file, sector)?;
    }
    Some(())
}

/// The stream of the root storage that has the first of these names. `None` if two have it.
#[inline(never)]
fn open(file: &mut File<'_>, names: &[&str]) -> Option<Stream> {
    let mut later = None;
    let mut directory = Directory::new(file, &mut later)?;
    let root = directory.entry(file, 0)?;
    let (mut best, mut has_twin) = (None, false);
    directory.children(file, &root, &mut |name, entry| {
        let Some(rank) = names.iter().position(|wanted| compare::is_name(name, wanted.as_bytes())) else { return };
        has_twin |= best.is_some_and(|(other, _)| other == rank);
        best = best.filter(|&(other, _)| other < rank).or(Some((rank, Extent::of(entry))));
    })?;
    let (_, extent) = best.filter(|_| !has_twin)?;
    Some(Stream::new(file, directory.sectors, Extent::of(&root), extent))
}

/// To UTF-8.
fn decode_name(file: &mut File<'_>, entry: &Entry, name: &mut Word) {
    let units: [u16; 32] = core::array::from_fn(|index| u16::from_le_bytes([entry[2 * index], entry[2 * index + 1]]));
    file.spend(cost::BYTE * units.len());
    name.truncate(0);
    // Nearly all names are ASCII, which is quicker to narrow all at once.
    if units.iter().fold(0, |all, unit| all | unit) < 0x80 {
        let narrow = units.map(|unit| unit as u8);
        name.push_all(&narrow);
        return name.truncate(find_byte(&narrow, [0]).unwrap_or(narrow.len()));
    }
    for c in char::decode_utf16(units.into_iter().take_while(|&unit| unit != 0)).flatten() {
        name.push_all(c.encode_utf8(&mut [0; 4]).as_bytes());
    }
}

struct Directory<'a> {
    sectors: Sectors,
    /// The chain of its sectors, as far as it was followed.
    first: [u32; USUAL_DIRECTORY_SECTORS],
    /// The rest of a long chain. It is only cleared once it is needed.
    later: &'a mut Option<[u32; MOST_DIRECTORY_SECTORS - USUAL_DIRECTORY_SECTORS]>,
    known: usize,
}

impl<'a> Directory<'a> {
    fn new(
        file: &File<'_>,
        later: &'a mut Option<[u32; MOST_DIRECTORY_SECTORS - USUAL_DIRECTORY_SECTORS]>,
    ) -> Option<Self> {
        let first = [FIRST_DIRECTORY_SECTOR.le(file.head) as u32; USUAL_DIRECTORY_SECTORS];
        Some(Self { sectors: Sectors::of(file)?, first, later, known: 1 })
    }

    /// Gives `visit` each entry in a storage, with its name.
    fn children(&mut self, file: &mut File<'_>, storage: &Entry, visit: &mut dyn FnMut(&[u8], &Entry)) -> Option<()> {
        let (mut waiting, mut is_whole, mut name) = ([CHILD.le(storage) as u32; MOST_WAITING], true, Word::new());
        let mut count = usize::from(CHILD.le(storage) <= LAST_NUMBER);
        for _ in 0..MOST_ENTRIES {
            let Some(last) = count.checked_sub(1) else { return is_whole.then_some(()) };
            count = last;
            let Some(entry) = self.entry(file, (*waiting.get(last)?).into()) else {
                is_whole = false;
                continue;
            };
            decode_name(file, &entry, &mut name);
            visit(&name, &entry);
            for sibling in SIBLINGS.map(|field| field.le(&entry)).into_iter().filter(|&it| it <= LAST_NUMBER) {
                *waiting.get_mut(count).or_else(|| file.give_up())? = sibling as u32;
                count += 1;
            }
        }
        file.give_up()
    }

    #[inline(always)]
    fn entry(&mut self, file: &mut File<'_>, number: u64) -> Option<Entry> {
        let offset = number * ENTRY_LEN as u64;
        let index = usize::try_from(offset >> self.sectors.shift).ok()?;
        while self.known <= index {
            let last = *self.sector(self.known - 1)?;
            let next = self.sectors.next(file, last.into())?;
            *self.sector(self.known).or_else(|| file.give_up())? = next as u32;
            self.known += 1;
        }
        let sector = *self.sector(index)?;
        file.array(self.sectors.start(sector.into())? + offset % self.sectors.len())
    }

    fn sector(&mut self, index: usize) -> Option<&mut u32> {
        match index.checked_sub(USUAL_DIRECTORY_SECTORS) {
            None => self.first.get_mut(index),
            Some(index) => self.later.get_or_insert_with(|| core::array::from_fn(|_| 0)).get_mut(index),
        }
    }
}

/// The file's sectors, and the allocation table that chains them.
#[derive(Clone, Copy)]
struct Sectors {
    /// A sector's length is two to this power. Dividing by the length itself would be slow.
    shift: u64,
}

impl Sectors {
    fn of(file: &File<'_>) -> Option<Self> {
        Some(Self { shift: SECTOR_SHIFT.le(file.head) }).filter(|sectors| (7..=16).contains(&sectors.shift))
    }

    fn len(self) -> u64 {
        1 << self.shift
    }

    /// `None` for the number that ends a chain. The header takes the place of a sector.
    fn start(self, sector: u64) -> Option<u64> {
        (sector <= LAST_NUMBER).then_some((sector + 1) << self.shift)
    }

    /// What follows a sector in its chain.
    fn next(self, file: &mut File<'_>, sector: u64) -> Option<u64> {
        let per_sector = self.len() / 4;
        let index = sector >> (self.shift - 2);
        let table = match index.checked_sub(LISTED_IN_HEADER) {
            None => Field::<4>::at(TABLE_SECTORS_AT + 4 * index as usize).le(file.head),
            // The rest are listed in a chain of sectors, whose last number is the next one.
            Some(index) => {
                let (first, listed) = (FIRST_LIST_SECTOR.le(file.head), per_sector - 1);
                let list = (0..index / listed).try_fold(first, |list, _| self.number(file, list, listed))?;
                self.number(file, list, index % listed)?
            }
        };
        self.number(file, table, sector & (per_sector - 1))
    }

    fn number(self, file: &mut File<'_>, sector: u64, index: u64) -> Option<u64> {
        Some(u32::from_le_bytes(file.array(self.start(sector)? + 4 * index)?).into())
    }
}
