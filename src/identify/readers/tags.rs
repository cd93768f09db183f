//! The tags of a whole XML file.

use super::Found;
use crate::base::scan::find_byte;
use crate::base::slice::rest_from;
use crate::identify::file::{File, cost};
use crate::identify::tree::Fact;
use crate::identify::word::Word;

/// Reports the name after each `<`, without its prefix: `b` for `<a:b c>`. An end tag has an empty name.
pub fn read(file: &mut File<'_>, found: Found<'_>) -> Option<()> {
    // A name may go on in the next piece.
    let (mut at, mut name, mut is_in_name) = (0, Word::new(), false);
    while let mut rest @ [_, ..] = file.piece(at) {
        at += rest.len() as u64;
        let mut work = 0;
        while let Some(next) = if is_in_name { Some(0) } else { find_byte(rest, [b'<']) }
            && let Some(&byte) = rest.get(next)
        {
            (rest, work) = (rest_from(rest, next + 1), work + cost::BYTE / 2);
            match byte {
                b'<' | b':' => name.truncate(0),
                // UTF-16, in which half of a character may look like the end of a name.
                0 => return None,
                // An entity can spell a tag with no `<`.
                ..=b' ' | b'/' | b'>' if *name == *b"!ENTITY" => return None,
                ..=b' ' | b'/' | b'>' => {
                    found(Fact::Tag, &name);
                    work += cost::READ;
                }
                _ => name.push(byte),
            }
            is_in_name = !matches!(byte, 0..=b' ' | b'/' | b'>');
        }
        file.spend(work);
    }
    Some(())
}
