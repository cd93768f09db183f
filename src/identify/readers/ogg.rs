//! The streams of an Ogg file. Each starts with a page of its own, before any other page.

use super::Found;
use crate::identify::file::File;
use crate::identify::tree::Fact;

const BEGINS_A_STREAM: u8 = 0b10;

/// Reports the start of each stream's first packet, which names its codec.
pub fn read(file: &mut File<'_>, found: Found<'_>) -> Option<()> {
    let mut at = 0;
    while let Some(header @ [_, _, _, _, _, flags, .., segments]) = file.array::<27>(at) {
        header.starts_with(b"OggS").then_some(())?;
        if flags & BEGINS_A_STREAM == 0 {
            break;
        }
        let (table, packet) = (at + header.len() as u64, at + header.len() as u64 + u64::from(segments));
        let len: u64 = file.read(table, [0; 255].get_mut(..segments.into())?).iter().copied().map(u64::from).sum();
        file.spend(segments.into());
        found(Fact::OggStream, file.read(packet, &mut [0; 8]));
        at = packet + len;
    }
    Some(())
}
