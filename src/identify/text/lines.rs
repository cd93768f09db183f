//! The lines at the start of a file.

use super::Text;
use crate::base::scan;
use crate::base::slice::{clip, from};
use crate::identify::readers::Found;
use crate::identify::tree::Fact;
use crate::identify::word::LONGEST;

type Comments = &'static [(&'static str, &'static str)];

impl<'a> Text<'a> {
    /// Trimmed, and without those that are empty or comments. A last line that may go on is left
    /// out, unless enough of it is there.
    pub fn lines(&self, comments: Comments) -> impl Iterator<Item = &'a [u8]> + use<'a> {
        let (mut rest, is_whole) = (self.bytes, self.is_whole);
        core::iter::from_fn(move || {
            rest = rest.trim_ascii_start();
            while let Some((open, close)) = comments.iter().find(|(open, _)| rest.starts_with(open.as_bytes())) {
                let inside = from(rest, open.len());
                let end = if close.is_empty() { line_end(inside) } else { scan::find(inside, close) };
                rest = from(inside, end? + close.len()).trim_ascii_start();
            }
            let end = line_end(rest).or((is_whole || rest.len() > LONGEST).then_some(rest.len()))?;
            let line = clip(rest, end).trim_ascii_end();
            rest = from(rest, end);
            (!line.is_empty()).then_some(clip(line, LONGEST))
        })
    }

    pub fn read_first_line(&self, found: Found<'_>) -> Option<()> {
        self.lines(&[]).take(1).for_each(|line| found(Fact::FirstLine, line));
        Some(())
    }

    /// Reports the first line of each field, if the text starts with a header as mail has it.
    pub fn read_header(&self, found: Found<'_>) -> Option<()> {
        let is_whole = self.is_whole;
        let lines = self.bytes.trim_ascii_start().split_inclusive(|&byte| byte == b'\n');
        let header = lines.filter(move |line| is_whole || line.ends_with(b"\n")).map(<[u8]>::trim_ascii_end);
        let fields = header.take_while(|line| !line.is_empty()).filter(|line| !matches!(line, [b' ' | b'\t', ..]));
        let is_field = |line: &[u8]| {
            let name_len = line.iter().take_while(|&&byte| byte.is_ascii_graphic() && byte != b':').count();
            name_len > 0 && line.get(name_len) == Some(&b':')
        };
        if !fields.clone().all(is_field) {
            return None;
        }
        fields.for_each(|line| found(Fact::Header, clip(line, LONGEST)));
        Some(())
    }
}

fn line_end(bytes: &[u8]) -> Option<usize> {
    scan::find_byte(bytes, [b'\n', b'\r'])
}
