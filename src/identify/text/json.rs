//! Whether text is JSON, and which keys it has.

use super::Text;
use super::encoding::Characters;
use crate::identify::file::File;
use crate::identify::readers::Found;
use crate::identify::tree::Fact;
use crate::identify::word::Word;

/// A longer file is judged by this much.
const LIMIT: u64 = 256 << 10;
/// Bounds the stack. What is nested deeper stays text.
const MOST_DEPTH: usize = 128;
const REPORTED_DEPTH: usize = 3;
/// So much sound JSON proves a file that was cut short.
const TELLING_LEN: u64 = 1024;

/// Reports `value` for one object or array, and `lines` for one on each line. Keys are reported as
/// `outer.inner`, and with a string as `outer.inner=text`.
pub fn read(file: &mut File<'_>, text: &Text<'_>, found: Found<'_>) -> Option<()> {
    let mut reader = Reader { input: Characters::new(file, text.encoding, LIMIT), path: Word::new(), found };
    let mut count = 0;
    let is_sound = reader.values(&mut count).is_some();
    let is_cut = !is_sound && reader.input.peek().is_none() && reader.input.fetched() >= TELLING_LEN;
    if count > 0 && (is_sound || is_cut) {
        (reader.found)(Fact::Json, if count == 1 { b"value" } else { b"lines" });
    }
    (!is_cut).then_some(())
}

struct Reader<'f, 'a, 'r> {
    input: Characters<'f, 'a>,
    path: Word,
    found: Found<'r>,
}

impl Reader<'_, '_, '_> {
    /// Each method leaves unread the character that it cannot take, so an end of input tells a cut from a fault.
    fn values(&mut self, count: &mut usize) -> Option<()> {
        while let Some(first) = self.input.skip_whitespace() {
            matches!(first, b'{' | b'[').then(|| *count += 1)?;
            self.value(0, 0)?;
            self.input.run(|byte| matches!(byte, b' ' | b'\t'), |_| {});
            matches!(self.input.peek(), None | Some(b'\n' | b'\r')).then_some(())?;
        }
        Some(())
    }

    /// `keys` is how many the path has.
    fn value(&mut self, depth: usize, keys: usize) -> Option<()> {
        match self.input.skip_whitespace().filter(|_| depth < MOST_DEPTH)? {
            b'{' => self.list(b'}', |reader| reader.member(depth + 1, keys + 1)),
            b'[' => self.list(b']', |reader| reader.value(depth + 1, keys)),
            b'"' => self.string(b'=', keys),
            b't' => self.literal(b"true"),
            b'f' => self.literal(b"false"),
            b'n' => self.literal(b"null"),
            _ => self.number(),
        }
    }

    fn list(&mut self, closing: u8, mut item: impl FnMut(&mut Self) -> Option<()>) -> Option<()> {
        self.input.next();
        if self.input.skip_whitespace()? != closing {
            let path_len = self.path.len();
            loop {
                item(self)?;
                self.path.truncate(path_len);
                self.input.skip_whitespace();
                if self.literal(b",").is_none() {
                    break;
                }
            }
        }
        self.literal(&[closing])
    }

    fn member(&mut self, depth: usize, keys: usize) -> Option<()> {
        self.input.skip_whitespace();
        self.string(b'.', keys)?;
        self.input.skip_whitespace();
        self.literal(b":")?;
        self.value(depth, keys)
    }

    /// Adds it to the path behind `joint`, and reports that.
    fn string(&mut self, joint: u8, keys: usize) -> Option<()> {
        self.literal(b"\"")?;
        self.path.extend((!self.path.is_empty()).then_some(joint));
        loop {
            self.input.run_into(&mut self.path, |byte| !matches!(byte, b'"' | b'\\' | ..b' '));
            if self.literal(b"\\").is_none() {
                break;
            }
            self.path.push(self.input.next_if(|byte| br#""\/bfnrtu"#.contains(&byte))?);
        }
        if (1..=REPORTED_DEPTH).contains(&keys) {
            (self.found)(Fact::JsonKey, &self.path);
        }
        self.literal(b"\"")
    }

    fn number(&mut self) -> Option<()> {
        self.literal(b"-");
        self.literal(b"0").or_else(|| self.digits())?;
        if self.literal(b".").is_some() {
            self.digits()?;
        }
        if self.input.next_if(|byte| matches!(byte, b'e' | b'E')).is_some() {
            self.input.next_if(|byte| matches!(byte, b'+' | b'-'));
            self.digits()?;
        }
        Some(())
    }

    fn digits(&mut self) -> Option<()> {
        self.input.peek().filter(u8::is_ascii_digit).map(|_| self.input.run(|byte| byte.is_ascii_digit(), |_| {}))
    }

    fn literal(&mut self, text: &[u8]) -> Option<()> {
        text.iter().try_for_each(|&wanted| self.input.next_if(|byte| byte == wanted).map(drop))
    }
}
