//! Byte patterns that may lie beyond the rows' window, or at the end of the file.

use crate::identify::file::File;
use crate::identify::tree::Pattern;

pub fn at_start(file: &mut File<'_>, pattern: &Pattern) -> bool {
    matches(file, 0, pattern) && file.array::<1>(pattern.len.saturating_sub(1)).is_some()
}

pub fn at_end(file: &mut File<'_>, pattern: &Pattern) -> bool {
    file.len().checked_sub(pattern.len).is_some_and(|start| matches(file, start, pattern))
}

fn matches(file: &mut File<'_>, start: u64, pattern: &Pattern) -> bool {
    pattern.bytes.iter().all(|&(offset, ranges)| {
        let in_head = usize::try_from(start + offset).ok().and_then(|at| file.head.get(at));
        in_head
            .or_else(|| file.piece(start + offset).first())
            .is_some_and(|byte| ranges.iter().any(|&(low, high)| (low..=high).contains(byte)))
    })
}
