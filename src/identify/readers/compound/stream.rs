//! The content of a stream.

use super::directory::{DirectoryEntry, SMALL_BELOW};
use super::sectors::Chain;
use crate::base::field::Field;
use crate::identify::cause::Cause::{self, Ambiguous, Broken};
use crate::identify::cause::{Ending, require};
use crate::identify::file::File;
use crate::identify::readers::content::{Content, within};

// In the header.
const SMALL_SECTOR_SHIFT: Field<2> = Field::at(32);
const STATED_SMALL_BELOW: Field<4> = Field::at(56);
const FIRST_SMALL_TABLE_SECTOR: Field<4> = Field::at(60);

const SMALL_SHIFT: u64 = 6;
const SMALL_SECTOR_LEN: u64 = 1 << SMALL_SHIFT;

#[derive(Clone)]
pub struct Stream {
    len: u64,
    sectors: Sectors,
    /// The allocation table of the small sectors, and the stream that holds them.
    small_table: Chain,
    root: Chain,
}

#[derive(Clone, Copy)]
#[allow(clippy::large_enum_variant, reason = "reading never allocates")]
enum Sectors {
    Large(Chain),
    /// With the index and the number of the one that was read last.
    Small {
        first: u64,
        index: u64,
        sector: u64,
    },
}

impl Stream {
    pub fn of_root(file: &mut File<'_>) -> Result<Self, Cause> {
        // Some programs believe these two fields, and others take the only values that are allowed.
        let is_usual =
            SMALL_SECTOR_SHIFT.le(file.head) == SMALL_SHIFT && STATED_SMALL_BELOW.le(file.head) == SMALL_BELOW;
        require(is_usual, Ambiguous)?;
        let entry = DirectoryEntry::root(file)?;
        let root = Chain::new(file, entry.first_sector(), entry.len())?;
        let small_table = Chain::new(file, FIRST_SMALL_TABLE_SECTOR.le(file.head), 4 * (entry.len() >> SMALL_SHIFT))?;
        Ok(Self { len: entry.len(), sectors: Sectors::Large(root), small_table, root })
    }

    /// Becomes the stream of this entry.
    pub fn turn_to(&mut self, file: &File<'_>, entry: &DirectoryEntry) -> Ending {
        let first = entry.first_sector();
        self.len = entry.len();
        self.sectors = match entry.is_small() {
            true => Sectors::Small { first, index: 0, sector: first },
            false => Sectors::Large(Chain::new(file, first, self.len)?),
        };
        Ok(())
    }

    /// Where in the file a byte is, and how many are left in its sector.
    fn locate(&mut self, file: &mut File<'_>, at: u64) -> Result<(u64, u64), Cause> {
        let (place, sector_len) = match &mut self.sectors {
            Sectors::Large(chain) => (chain.locate(file, at)?, chain.table.sector_len()),
            Sectors::Small { first, index, sector } => {
                if at >> SMALL_SHIFT < *index {
                    (*index, *sector) = (0, *first);
                }
                while *index < at >> SMALL_SHIFT {
                    let next = self.small_table.locate(file, 4 * *sector)?;
                    (*index, *sector) = (*index + 1, u32::from_le_bytes(file.need(next)?).into());
                }
                (self.root.locate(file, (*sector << SMALL_SHIFT) + at % SMALL_SECTOR_LEN)?, SMALL_SECTOR_LEN)
            }
        };
        Ok((place, sector_len - at % sector_len))
    }
}

impl Content for Stream {
    fn copy(&mut self, file: &mut File<'_>, at: u64, buffer: &mut [u8]) -> Result<usize, Cause> {
        let (buffer, mut done) = (within(buffer, at, self.len), 0);
        while let Some(rest @ [_, ..]) = buffer.get_mut(done..) {
            let (place, left) = self.locate(file, at + done as u64)?;
            let piece = within(rest, 0, left);
            require(file.copy(place, piece).len() == piece.len(), Broken)?;
            done += piece.len();
        }
        Ok(done)
    }

    fn len(&mut self, _: &mut File<'_>) -> Result<u64, Cause> {
        Ok(self.len)
    }
}
