//! The control words of a Rich Text document.

use super::content::FileRange;
use super::cursor::Cursor;
use super::{Found, link};
use crate::identify::cause::Ending;
use crate::identify::file::{File, cost};
use crate::identify::tree::Fact;
use crate::identify::word::Word;

/// Reports each without its backslash and its number. That for the template has its place, as in `template=remote`.
///
/// `\\object` is text, since the first backslash escapes the second. But programs differ on where binary data and a
/// faulty `\'` end, and so on which backslashes pair up. Behind one of those, every backslash counts as a word's start.
pub fn read(file: &mut File<'_>, found: Found<'_>) -> Ending {
    let whole = &mut FileRange::to_the_end(0);
    let (mut input, mut word, mut is_in_step) = (Cursor::new(file, whole), Word::new(), true);
    let mut template = None::<Word>;
    while let Some(stop) = input.until(*b"\\}", |text| template.iter_mut().for_each(|path| path.push_all(text))) {
        input.file.spend(cost::READ);
        if stop == b'}' {
            // A group that ends before the path starts is no end of the path.
            if let Some(path) = template.take_if(|path| !plain(path).is_empty() || path.is_full()) {
                found(Fact::RtfWord, &Word::of_pieces(&[b"template=", link::place(&plain(&path))]));
            }
            continue;
        }
        word.truncate(0);
        input.run(|byte| byte.is_ascii_alphabetic(), |letters| word.push_all(letters));
        let character = match &*word {
            b"" if input.eat(b"'") => hex_byte(&mut input).or_else(|| {
                is_in_step = false;
                None
            }),
            b"" => input.next_if(|byte| is_in_step && matches!(byte, b'\\' | b'{' | b'}')),
            b"u" if template.is_some() => Some(unicode(&mut input)),
            name => {
                found(Fact::RtfWord, name);
                input.run(|byte| byte.is_ascii_digit() || byte == b'-', |_| {});
                is_in_step &= name != b"bin";
                template = template.or_else(|| (name == b"template").then(Word::new));
                None
            }
        };
        template.iter_mut().for_each(|path| path.extend(character));
    }
    if let Some(path) = template {
        found(Fact::RtfWord, &Word::of_pieces(&[b"template=", link::place(&plain(&path))]));
    }
    input.ending()
}

/// Without the braces of inner groups, and the `?` that stands in for a `\u` in old programs. Blanks keep its length.
fn plain(path: &Word) -> Word {
    let mut plain = Word::new();
    plain.extend(path.iter().map(|&byte| if matches!(byte, b'{' | b'?') { b' ' } else { byte }));
    if !plain.is_full() {
        plain.truncate(plain.trim_ascii_end().len());
    }
    plain
}

fn hex_byte(input: &mut Cursor<'_, '_>) -> Option<u8> {
    let mut digit = || char::from(input.next_if(|byte| byte.is_ascii_hexdigit())?).to_digit(16);
    Some((digit()? << 4 | digit()?) as u8)
}

/// The character that the number behind `\u` stands for, or `_` if that is not ASCII. The number wraps at 16 bits.
fn unicode(input: &mut Cursor<'_, '_>) -> u8 {
    let (is_negative, mut number) = (input.eat(b"-"), 0_u16);
    while let Some(digit) = input.next_if(|byte| byte.is_ascii_digit()) {
        number = number.wrapping_mul(10).wrapping_add((digit - b'0').into());
    }
    let unit = if is_negative { number.wrapping_neg() } else { number };
    u8::try_from(unit).ok().filter(u8::is_ascii).unwrap_or(b'_')
}
