//! The content of a stream.

use super::{CLASS_AT, Entry, Sectors};
use crate::base::field::Field;
use crate::identify::file::File;

const START_SECTOR: Field<4> = Field::at(CLASS_AT + 36);
/// Old writers leave junk in the upper half.
const SIZE: Field<4> = Field::at(CLASS_AT + 40);

/// A shorter stream lies in small sectors, inside the stream of the root.
const SMALL_BELOW: u64 = 4096;
const SMALL_SECTOR_LEN: u64 = 64;
/// The header's number of the sector where the allocation table for small sectors starts.
const FIRST_SMALL_TABLE_SECTOR: Field<4> = Field::at(60);

/// Where a stream starts, and its length.
#[derive(Clone, Copy, Default)]
pub struct Extent {
    first: u64,
    len: u64,
}

impl Extent {
    pub(super) fn of(entry: &Entry) -> Self {
        Self { first: START_SECTOR.le(entry), len: SIZE.le(entry) }
    }
}

/// A place in a list of sectors, each of which leads to the next.
#[derive(Clone, Copy)]
struct Chain {
    first: u64,
    index: u64,
    sector: u64,
}

impl Chain {
    fn new(first: u64) -> Self {
        Self { first, index: 0, sector: first }
    }

    /// The sector with this index in the list. Going back means starting again.
    fn seek(&mut self, index: u64, mut next: impl FnMut(u64) -> Option<u64>) -> Option<u64> {
        if index < self.index {
            *self = Self::new(self.first);
        }
        while self.index < index {
            (self.sector, self.index) = (next(self.sector)?, self.index + 1);
        }
        Some(self.sector)
    }

    /// Where in the file a byte of these sectors is.
    fn locate(&mut self, file: &mut File<'_>, sectors: Sectors, at: u64) -> Option<u64> {
        let sector = self.seek(at >> sectors.shift, |sector| sectors.next(file, sector))?;
        Some(sectors.start(sector)? + at % sectors.len())
    }
}

pub struct Stream {
    sectors: Sectors,
    len: u64,
    own: Chain,
    small_table: Chain,
    root: Chain,
}

impl Stream {
    pub(super) fn new(file: &File<'_>, sectors: Sectors, root: Extent, own: Extent) -> Self {
        let small_table = Chain::new(FIRST_SMALL_TABLE_SECTOR.le(file.head));
        Self { sectors, len: own.len, own: Chain::new(own.first), small_table, root: Chain::new(root.first) }
    }

    pub fn array<const N: usize>(&mut self, file: &mut File<'_>, at: u64) -> Option<[u8; N]> {
        (at.checked_add(N as u64)? <= self.len).then_some(())?;
        let (mut bytes, mut done) = ([0; N], 0);
        while done < N {
            // No sector ends before a small one would.
            let at = at + done as u64;
            let len = (N - done).min((SMALL_SECTOR_LEN - at % SMALL_SECTOR_LEN) as usize);
            let place = self.locate(file, at)?;
            (file.copy(place, bytes.get_mut(done..done + len)?).len() == len).then_some(())?;
            done += len;
        }
        Some(bytes)
    }

    fn locate(&mut self, file: &mut File<'_>, at: u64) -> Option<u64> {
        if self.len >= SMALL_BELOW {
            return self.own.locate(file, self.sectors, at);
        }
        let small_sector = self.own.seek(at / SMALL_SECTOR_LEN, |sector| {
            let place = self.small_table.locate(file, self.sectors, 4 * sector)?;
            Some(u32::from_le_bytes(file.array(place)?).into())
        })?;
        self.root.locate(file, self.sectors, small_sector * SMALL_SECTOR_LEN + at % SMALL_SECTOR_LEN)
    }
}
