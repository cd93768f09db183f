//! The directory's entries: in the order in which they are stored, or by the tree that they form.

use super::sectors::{LAST_NUMBER, Table};
use crate::base::compare;
use crate::base::field::Field;
use crate::identify::cause::Cause::{self, Broken, TooComplex};
use crate::identify::cause::{Ending, require};
use crate::identify::file::{Buffers, File, cost};
use crate::identify::word::{Word, guid};

/// In the header.
const FIRST_SECTOR: Field<4> = Field::at(48);

const ENTRY_LEN: usize = 128;
const NAME_UNITS: usize = 32;
/// In bytes, with the NUL that should end the name.
const NAME_LEN: Field<2> = Field::at(64);
const KIND: Field<1> = Field::at(66);
const SIBLINGS: [Field<4>; 2] = [Field::at(68), Field::at(72)];
const CHILD: Field<4> = Field::at(76);
const CLASS_AT: usize = 80;
const START_SECTOR: Field<4> = Field::at(116);
/// Old writers leave junk in the upper half.
const SIZE: Field<4> = Field::at(120);

const UNUSED: u64 = 0;
const STORAGE: u64 = 1;
const ROOT: u64 = 5;
/// A shorter stream lies in small sectors, inside the stream of the root.
pub const SMALL_BELOW: u64 = 4096;

/// The tree leads anywhere in the directory, so its sectors are kept. That limits how many there may be.
const MOST_SECTORS: usize = 4096;
const USUAL_SECTORS: usize = 32;
/// Entries that wait to be visited. A balanced tree leaves few, and so does a list.
const MOST_WAITING: usize = 128;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct DirectoryEntry([u8; ENTRY_LEN]);

impl DirectoryEntry {
    pub fn root(file: &mut File<'_>) -> Result<Self, Cause> {
        file.need(Table::of(file)?.start(FIRST_SECTOR.le(file.head))?).map(Self)
    }

    pub fn is_root(&self) -> bool {
        KIND.le(&self.0) == ROOT
    }

    /// An entry of an unknown kind counts as one.
    pub fn is_stream(&self) -> bool {
        !matches!(KIND.le(&self.0), UNUSED | STORAGE | ROOT)
    }

    pub fn is_small(&self) -> bool {
        self.len() < SMALL_BELOW
    }

    pub fn first_sector(&self) -> u64 {
        START_SECTOR.le(&self.0)
    }

    pub fn len(&self) -> u64 {
        SIZE.le(&self.0)
    }

    pub fn class(&self) -> [u8; 36] {
        guid(&core::array::from_fn(|index| self.0[CLASS_AT + index]))
    }

    /// Gives `visit` each name that a program could know it by, in UTF-8. Most go by the length, and some by the NUL.
    pub fn names(&self, file: &mut File<'_>, visit: &mut dyn FnMut(&[u8])) {
        let units: [u16; NAME_UNITS] =
            core::array::from_fn(|at| u16::from_le_bytes([self.0[2 * at], self.0[2 * at + 1]]));
        let by_nul = units.iter().position(|&unit| unit == 0).unwrap_or(NAME_UNITS);
        // A length that is too large is cut, and the last unit is still taken for the NUL.
        let by_len = (NAME_LEN.le(&self.0) as usize / 2).min(NAME_UNITS).saturating_sub(1);
        for len in [by_nul].into_iter().chain((1..by_nul).contains(&by_len).then_some(by_len)) {
            file.spend(cost::READ + cost::BYTE * len);
            let mut name = Word::new();
            for character in char::decode_utf16(units[..len].iter().copied()).flatten() {
                match character {
                    // Programs compare names without case, by Unicode's rules, which make these ASCII letters.
                    'ı' => name.push(b'i'),
                    'ſ' => name.push(b's'),
                    '\u{212A}' => name.push(b'k'),
                    '\0'..='\x7F' => name.push(character as u8),
                    _ => name.push_all(character.encode_utf8(&mut [0; 4]).as_bytes()),
                }
            }
            visit(&name);
        }
    }

    pub fn is_named(&self, file: &mut File<'_>, wanted: &[u8]) -> bool {
        let mut is_named = false;
        self.names(file, &mut |name| is_named |= compare::is_name(name, wanted));
        is_named
    }
}

/// Visits every entry that is in use, even if the tree does not lead to it. It goes on behind an error of `visit`, and
/// ends with the first.
pub fn for_each(file: &mut File<'_>, visit: &mut dyn FnMut(&mut File<'_>, &DirectoryEntry) -> Ending) -> Ending {
    let (mut table, mut sector, mut ending) = (Table::of(file)?, FIRST_SECTOR.le(file.head), Ok(()));
    // Brent's test for a circle: the chain must not come back to the sector at the last power of two.
    let (mut landmark, mut count) = (sector, 0_u64);
    while sector <= LAST_NUMBER {
        let start = table.start(sector)?;
        for at in (start..start + table.sector_len()).step_by(ENTRY_LEN) {
            let entry = DirectoryEntry(file.need(at)?);
            if KIND.le(&entry.0) != UNUSED {
                ending = ending.and(visit(file, &entry));
            }
        }
        (sector, count) = (table.next(file, sector)?, count + 1);
        require(sector != landmark, Broken)?;
        if count.is_power_of_two() {
            landmark = sector;
        }
    }
    ending.and(require(count > 0, Broken))
}

const LATER_LEN: usize = MOST_SECTORS - USUAL_SECTORS;

/// The rest of a long chain. It is only cleared once it is needed.
enum Later<'a> {
    OnStack(&'a mut Option<[u32; LATER_LEN]>),
    #[cfg(feature = "alloc")]
    OnHeap(alloc::vec::Vec<u32>),
}

impl Later<'_> {
    #[cold]
    #[inline(never)]
    fn sectors(&mut self) -> &mut [u32] {
        match self {
            Self::OnStack(room) => room.get_or_insert_with(|| core::array::from_fn(|_| 0)),
            #[cfg(feature = "alloc")]
            Self::OnHeap(room) => {
                room.resize(LATER_LEN, 0);
                room
            }
        }
    }
}

pub struct Tree<'a> {
    table: Table,
    /// The chain of the directory's sectors, as far as it was followed.
    first: [u32; USUAL_SECTORS],
    later: Later<'a>,
    known: usize,
}

type Job<'a, T> = &'a mut dyn FnMut(&mut File<'_>, &mut Tree<'_>) -> Result<T, Cause>;

impl Tree<'_> {
    pub fn lend<T>(file: &mut File<'_>, job: Job<'_, T>) -> Result<T, Cause> {
        fn with<T>(file: &mut File<'_>, later: Later<'_>, job: Job<'_, T>) -> Result<T, Cause> {
            let (table, first) = (Table::of(file)?, [FIRST_SECTOR.le(file.head) as u32; USUAL_SECTORS]);
            job(file, &mut Tree { table, first, later, known: 1 })
        }

        /// Not inlined, so that the heap's users do not pay for this stack.
        #[inline(never)]
        fn on_stack<T>(file: &mut File<'_>, job: Job<'_, T>) -> Result<T, Cause> {
            with(file, Later::OnStack(&mut None), job)
        }

        match file.buffers {
            Buffers::OnStack => on_stack(file, job),
            #[cfg(feature = "alloc")]
            Buffers::OnHeap => with(file, Later::OnHeap(alloc::vec::Vec::new()), job),
        }
    }

    /// Gives `visit` each entry in a storage, under each of its names.
    pub fn children(
        &mut self,
        file: &mut File<'_>,
        storage: &DirectoryEntry,
        visit: &mut dyn FnMut(&[u8], &DirectoryEntry),
    ) -> Ending {
        let (mut waiting, mut ending) = ([CHILD.le(&storage.0) as u32; MOST_WAITING], Ok(()));
        let (mut count, mut visited) = (usize::from(CHILD.le(&storage.0) <= LAST_NUMBER), 0);
        while let Some(last) = count.checked_sub(1) {
            count = last;
            let entry = self.entry(file, waiting[last].into());
            ending = ending.and(entry.map(drop));
            let Ok(entry) = entry else { continue };
            // More visits than there are entries means that the siblings form a circle.
            visited += ENTRY_LEN as u64;
            require(visited <= (self.known as u64) << self.table.shift, Broken)?;
            entry.names(file, &mut |name| visit(name, &entry));
            for sibling in SIBLINGS.map(|field| field.le(&entry.0)).into_iter().filter(|&it| it <= LAST_NUMBER) {
                *waiting.get_mut(count).ok_or(TooComplex)? = sibling as u32;
                count += 1;
            }
        }
        ending
    }

    pub fn entry(&mut self, file: &mut File<'_>, number: u64) -> Result<DirectoryEntry, Cause> {
        let offset = number * ENTRY_LEN as u64;
        let index = usize::try_from(offset >> self.table.shift).map_err(|_| Broken)?;
        while self.known <= index {
            let last = *self.sector(self.known - 1)?;
            *self.sector(self.known)? = self.table.next(file, last.into())? as u32;
            self.known += 1;
        }
        let sector = *self.sector(index)?;
        file.need(self.table.start(sector.into())? + offset % self.table.sector_len()).map(DirectoryEntry)
    }

    fn sector(&mut self, index: usize) -> Result<&mut u32, Cause> {
        let slot = match index.checked_sub(USUAL_SECTORS) {
            None => self.first.get_mut(index),
            Some(index) => self.later.sectors().get_mut(index),
        };
        slot.ok_or(TooComplex)
    }
}
