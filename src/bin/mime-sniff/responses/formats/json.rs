//! What a HAR needs of the streaming JSON reader, which never holds a whole string.

use std::cell::RefCell;
use std::io::{self, BufRead, BufReader, Read};

use struson::reader::{JsonReader, JsonStreamReader, ReaderError, ReaderSettings, ValueType};

use crate::responses::input::Input;

pub type Json<'a, 'b> = JsonStreamReader<BufReader<Mended<'a, 'b>>>;
/// After an error, nothing more can be read.
pub type Parsed<T> = Result<T, ReaderError>;

/// A value that is no array or object, as text. Other tools may have rewritten `200` as `"200"`.
#[derive(Default)]
pub struct Scalar {
    pub text: Vec<u8>,
    pub is_cut: bool,
}

pub fn reader<'a, 'b>(input: &'a RefCell<&'a mut Input<'b>>) -> Json<'a, 'b> {
    let settings = ReaderSettings {
        // Several files may have been joined in a pipe.
        allow_multiple_top_level: true,
        // Chromium nests a request's call stacks without a limit.
        max_nesting_depth: Some(1 << 20),
        track_path: false,
        restrict_number_values: false,
        ..ReaderSettings::default()
    };
    // The reader may ask for a single byte, and `Mended` needs room for a whole escape.
    JsonStreamReader::new_custom(BufReader::new(Mended(input)), settings)
}

/// Has `visit` read the value of each key. Any value but an object is skipped.
pub fn object<J: JsonReader>(json: &mut J, mut visit: impl FnMut(&mut J, &str) -> Parsed<()>) -> Parsed<()> {
    if json.peek()? != ValueType::Object {
        return json.skip_value();
    }
    json.begin_object()?;
    while json.has_next()? {
        let key = json.next_name_owned()?;
        visit(json, &key)?;
    }
    json.end_object()
}

/// Has `visit` read each item. Any value but an array is skipped, and gives `false`.
pub fn array<J: JsonReader>(json: &mut J, mut visit: impl FnMut(&mut J) -> Parsed<()>) -> Parsed<bool> {
    if json.peek()? != ValueType::Array {
        return json.skip_value().map(|()| false);
    }
    json.begin_array()?;
    while json.has_next()? {
        visit(json)?;
    }
    json.end_array().map(|()| true)
}

/// Keeps up to `limit` bytes of a string or a number. Any other value is skipped.
pub fn scalar(json: &mut impl JsonReader, limit: usize) -> Parsed<Option<Scalar>> {
    match json.peek()? {
        ValueType::Number => Ok(Some(Scalar { text: json.next_number_as_string()?.into(), is_cut: false })),
        ValueType::String => {
            let (location, mut text) = (json.current_position(false), Vec::new());
            let mut string = json.next_string_reader()?;
            let kept = string.by_ref().take(limit as u64).read_to_end(&mut text);
            let left_out = kept.and_then(|_| io::copy(&mut string, &mut io::sink()));
            let is_cut = left_out.map_err(|error| ReaderError::IoError { error, location })? > 0;
            Ok(Some(Scalar { text, is_cut }))
        }
        _ => json.skip_value().map(|()| None),
    }
}

/// The input, with U+FFFD in the place of each lone surrogate. Browsers write those, and the reader refuses them.
pub struct Mended<'a, 'b>(&'a RefCell<&'a mut Input<'b>>);

const ESCAPE_LEN: usize = r"\uD800".len();

impl Read for Mended<'_, '_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let input = &mut **self.0.borrow_mut();
        let wanted = if input.starts_with(b"\\") { 2 * ESCAPE_LEN } else { 1 };
        let bytes = input.at_least(wanted);
        // An escape is given whole, so that no read starts within one.
        let mut piece = match bytes {
            [b'\\', ..] => match [0, ESCAPE_LEN].map(|at| bytes.get(at..).and_then(escaped_unit)) {
                [Some(0xD800..0xDC00), Some(0xDC00..0xE000)] => &bytes[..2 * ESCAPE_LEN],
                [Some(0xD800..0xE000), _] => br"\uFFFD",
                _ => &bytes[..plain_len(bytes, buffer.len(), 2)],
            },
            _ => &bytes[..plain_len(bytes, buffer.len(), 0)],
        };
        piece.read(buffer).inspect(|&len| input.consume(len))
    }
}

/// How many bytes come before the next backslash from `start` on, but at most `room`.
fn plain_len(bytes: &[u8], room: usize, start: usize) -> usize {
    let bytes = &bytes[..bytes.len().min(room)];
    bytes.get(start..).and_then(|rest| memchr::memchr(b'\\', rest)).map_or(bytes.len(), |at| start + at)
}

/// The code unit of a `\u` escape at the start.
fn escaped_unit(bytes: &[u8]) -> Option<u16> {
    u16::from_str_radix(str::from_utf8(bytes.strip_prefix(br"\u")?.get(..4)?).ok()?, 16).ok()
}
