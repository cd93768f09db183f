//! The root storage of a compound file, by \[MS-CFB\]. What is embedded further down does not count.

use super::Found;
use crate::base::field::Field;
use crate::base::scan::find_byte;
use crate::base::slice::from;
use crate::identify::file::File;
use crate::identify::tree::Fact;
use crate::identify::word::{Word, guid};

// In the header.
const SECTOR_SHIFT: Field<2> = Field::at(30);
const FIRST_DIRECTORY_SECTOR: Field<4> = Field::at(48);
const FIRST_LIST_SECTOR: Field<4> = Field::at(68);
const TABLE_SECTORS_AT: usize = 76;

// In an entry of the directory.
const SIBLINGS: [Field<4>; 2] = [Field::at(68), Field::at(72)];
const CHILD: Field<4> = Field::at(76);
const CLASS_AT: usize = 80;

const MOST_DIRECTORY_SECTORS: usize = 4096;
const USUAL_DIRECTORY_SECTORS: usize = 32;
/// Ends a cycle of siblings long before the budget would.
const MOST_ENTRIES: usize = 16_384;
/// Entries that wait to be visited. A balanced tree leaves few, and so does a list.
const MOST_WAITING: usize = 128;
const ENTRY_LEN: usize = 128;
/// Larger numbers end a chain, or stand for no entry.
const LAST_NUMBER: u64 = 0xFFFF_FFFA;
/// How many of the allocation table's sectors the header lists.
const LISTED_IN_HEADER: u64 = 109;

type Entry = [u8; ENTRY_LEN];

pub fn read(file: &mut File<'_>, found: Found<'_>) -> Option<()> {
    let sector_shift = Some(SECTOR_SHIFT.le(file.head)).filter(|shift| (7..=16).contains(shift))?;
    let first = [FIRST_DIRECTORY_SECTOR.le(file.head) as u32; USUAL_DIRECTORY_SECTORS];
    let mut later = None;
    let mut directory = Directory { sector_shift, first, later: &mut later, known: 1 };
    let mut buffer = [0; ENTRY_LEN];
    let root = directory.entry(file, 0, &mut buffer)?;
    found(Fact::CompoundClass, &guid(from(root, CLASS_AT).first_chunk()?));

    let (mut waiting, mut count, mut is_whole) = ([CHILD.le(root) as u32; MOST_WAITING], 1_usize, true);
    let mut name = Word::new();
    for _ in 0..MOST_ENTRIES {
        let Some(last) = count.checked_sub(1) else { return is_whole.then_some(()) };
        count = last;
        let Some(entry) = directory.entry(file, (*waiting.get(last)?).into(), &mut buffer) else {
            is_whole = false;
            continue;
        };
        decode_name(entry, &mut name);
        found(Fact::CompoundEntry, &name);
        for sibling in SIBLINGS.map(|field| field.le(entry)).into_iter().filter(|&it| it <= LAST_NUMBER) {
            *waiting.get_mut(count).or_else(|| file.give_up())? = sibling as u32;
            count += 1;
        }
    }
    file.give_up()
}

/// To UTF-8.
fn decode_name(entry: &Entry, name: &mut Word) {
    let units: [u16; 32] = core::array::from_fn(|index| u16::from_le_bytes([entry[2 * index], entry[2 * index + 1]]));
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
    /// Dividing by the length itself would be slow.
    sector_shift: u64,
    /// The chain of its sectors, as far as it was followed.
    first: [u32; USUAL_DIRECTORY_SECTORS],
    /// Only a long chain pays for clearing these.
    later: &'a mut Option<[u32; MOST_DIRECTORY_SECTORS - USUAL_DIRECTORY_SECTORS]>,
    known: usize,
}

impl Directory<'_> {
    #[inline(always)]
    fn entry<'b>(&mut self, file: &'b mut File<'_>, number: u64, buffer: &'b mut Entry) -> Option<&'b Entry> {
        let offset = number * ENTRY_LEN as u64;
        let index = usize::try_from(offset >> self.sector_shift).ok().filter(|_| number <= LAST_NUMBER)?;
        while self.known <= index {
            let last = *self.sector(self.known - 1)?;
            let next = self.next(file, last.into())?;
            *self.sector(self.known).or_else(|| file.give_up())? = next as u32;
            self.known += 1;
        }
        let sector = *self.sector(index)?;
        file.read(self.start(sector.into())? + offset % (1 << self.sector_shift), buffer).first_chunk()
    }

    fn sector(&mut self, index: usize) -> Option<&mut u32> {
        match index.checked_sub(USUAL_DIRECTORY_SECTORS) {
            None => self.first.get_mut(index),
            Some(index) => self.later.get_or_insert_with(|| core::array::from_fn(|_| 0)).get_mut(index),
        }
    }

    /// The sector that follows in a chain, by the allocation table.
    fn next(&self, file: &mut File<'_>, sector: u64) -> Option<u64> {
        let per_sector = 1 << (self.sector_shift - 2);
        let index = sector / per_sector;
        let table = match index.checked_sub(LISTED_IN_HEADER) {
            None => Field::<4>::at(TABLE_SECTORS_AT + 4 * index as usize).le(file.head),
            // The rest are listed in a chain of sectors, whose last number is the next one.
            Some(index) => {
                let (first, listed) = (FIRST_LIST_SECTOR.le(file.head), per_sector - 1);
                let list = (0..index / listed).try_fold(first, |list, _| self.number(file, list, listed))?;
                self.number(file, list, index % listed)?
            }
        };
        self.number(file, table, sector % per_sector)
    }

    fn number(&self, file: &mut File<'_>, sector: u64, index: u64) -> Option<u64> {
        let number = u32::from_le_bytes(file.array(self.start(sector)? + 4 * index)?).into();
        (number <= LAST_NUMBER).then_some(number)
    }

    fn start(&self, sector: u64) -> Option<u64> {
        (sector <= LAST_NUMBER).then_some((sector + 1) << self.sector_shift)
    }
}
