//! Rules out 64 globs at once, by a text's length and the bytes at its two ends. The generator shares this file.
//!
//! Each table has a bit for each glob. For `*.kml`, the table of the last byte has that bit under `l` alone, and the table
//! of the first byte has it under every byte. Only a glob whose bit is in all of a text's entries can match that text.

use super::strategy::{Set, is_in_set, is_plain};

pub const WIDTH: usize = u64::BITS as usize;
/// How many bytes of each end are looked at.
const END: usize = 3;
/// Bytes are told by their low five bits, which both cases of a letter share.
const KEYS: usize = 32;

#[derive(Clone, Copy, Debug)]
pub struct Sieve {
    pub lengths: [u64; 2 * KEYS],
    pub first: [[u64; KEYS]; END],
    /// From the last byte back.
    pub last: [[u64; KEYS]; END],
}

/// Short lengths have an entry each.
#[inline]
fn length_key(len: usize) -> usize {
    len.min(KEYS + len % KEYS)
}

impl Sieve {
    #[inline]
    pub fn candidates(&self, text: &[u8]) -> u64 {
        let of_length = self.lengths[length_key(text.len())];
        match (text.first_chunk::<END>(), text.last_chunk::<END>()) {
            (Some(first), Some(last)) => {
                of_length & look_up(&self.first, first.iter()) & look_up(&self.last, last.iter().rev())
            }
            _ => of_length & self.starting_with(text),
        }
    }

    /// The globs that might match a text that starts so.
    #[inline]
    pub fn starting_with(&self, start: &[u8]) -> u64 {
        match start.first_chunk::<END>() {
            Some(first) => look_up(&self.first, first.iter()),
            None => look_up(&self.first, start.iter()),
        }
    }
}

#[inline]
fn look_up<'a>(tables: &[[u64; KEYS]; END], bytes: impl Iterator<Item = &'a u8>) -> u64 {
    tables.iter().zip(bytes).fold(u64::MAX, |left, (table, &byte)| left & table[usize::from(byte) % KEYS])
}

impl Sieve {
    /// Rules out nothing.
    pub const OPEN: Self =
        Self { lengths: [u64::MAX; 2 * KEYS], first: [[u64::MAX; KEYS]; END], last: [[u64::MAX; KEYS]; END] };

    /// The sieve for up to [`WIDTH`] globs.
    pub fn of<'a>(globs: impl IntoIterator<Item = &'a [u8]>) -> Self {
        let mut sieve = Self::OPEN;
        for (index, glob) in globs.into_iter().enumerate() {
            let narrow = |table: &mut [u64], may_have: &dyn Fn(usize) -> bool| {
                (0..table.len()).filter(|&key| !may_have(key)).for_each(|key| table[key] &= !(1 << index));
            };
            let is_key_of = |item: u8| move |key| key == usize::from(item) % KEYS;
            for (table, at) in sieve.first.iter_mut().zip(0..glob.len()) {
                match &glob[at..] {
                    [b'?', ..] => {}
                    [item, ..] if is_plain(item) => narrow(table, &is_key_of(*item)),
                    // What follows a set has no fixed place.
                    rest => {
                        if let Some(set) = Set::at_start(rest).filter(|set| !set.is_optional) {
                            narrow(table, &|key| {
                                (key..256).step_by(KEYS).any(|byte| is_in_set(set.members, byte as u8))
                            });
                        }
                        break;
                    }
                }
            }
            let [start, end] = [glob.iter().position(|it| !is_plain(it)), glob.iter().rposition(|it| !is_plain(it))];
            let plain_end = &glob[end.map_or(0, |at| at + 1)..];
            sieve
                .last
                .iter_mut()
                .zip(plain_end.iter().rev())
                .for_each(|(table, &item)| narrow(table, &is_key_of(item)));
            narrow(&mut sieve.lengths, &|key| match start {
                None => key == length_key(glob.len()),
                Some(start) => key >= KEYS.min(start + plain_end.len()),
            });
        }
        sieve
    }
}
