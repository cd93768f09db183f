//! A body, decoded only as far as it is read, and how it came to its end.

use std::cell::OnceCell;
use std::io::{self, Cursor, ErrorKind, Read, Take};
use std::rc::Rc;

use super::coding::Coding;
use crate::responses::budget::Budget;

/// A body is cut at this length, and so is the output of each of its codings.
const LIMIT: u64 = 64 << 20;
/// The units of the budget that giving a byte costs, since it may also go to a temporary file.
const GIVEN_BYTE: u64 = 1;
/// Each read costs units too, since a body in chunks may give one byte at a time.
const READ: u64 = 64;
const NEW_DECODER: u64 = 2048;

#[derive(Clone, PartialEq)]
pub enum End {
    Whole,
    /// The rest was left out on purpose, by the recorder or by our limit.
    Cut,
    /// The rest would cost more work than the file has earned.
    OverBudget,
    /// The rest was lost.
    Early(String),
    /// Not even the bytes so far can be trusted.
    Undecodable(String),
}

/// Reading never fails: the body just ends, and [`end`](Self::end) says why.
pub struct Body<'a> {
    bytes: Take<Box<dyn Read + 'a>>,
    /// The bytes that were only looked at, and are still to be given.
    ahead: Cursor<Vec<u8>>,
    /// Set when `bytes` ends.
    found: Option<End>,
    /// Set when the reader of this body comes to that end. A decoder owns its source, so this is shared.
    reached: Rc<OnceCell<End>>,
    origin: Origin,
    /// What each byte costs whoever reads it. A stored body is free until it is [charged](Self::charge_to).
    price: Option<(&'a Budget, u64)>,
    /// The head names a coding that the recorder should have kept, and the bytes are not in it.
    pub lacks_a_coding: bool,
}

enum Origin {
    /// The bytes come from the file. If they run out, the body has this end.
    Stored(End),
    Decoded {
        coding: Coding,
        source: Rc<OnceCell<End>>,
    },
}

impl<'a> Body<'a> {
    /// `end` is [`End::Cut`] if the recorder is known to have left out the rest.
    pub fn new(bytes: impl Read + 'a, end: End) -> Self {
        Self::of(Box::new(bytes), Origin::Stored(end))
    }

    pub fn missing() -> Self {
        Self::new(io::empty(), End::Cut)
    }

    pub fn over_budget() -> Self {
        Self { found: Some(End::OverBudget), ..Self::missing() }
    }

    pub fn undecodable(cause: String) -> Self {
        Self { found: Some(End::Undecodable(cause)), ..Self::missing() }
    }

    fn of(bytes: Box<dyn Read + 'a>, origin: Origin) -> Self {
        let (ahead, reached) = Default::default();
        Self { bytes: bytes.take(LIMIT), ahead, found: None, reached, origin, price: None, lacks_a_coding: false }
    }

    /// `None` if nobody has read so far.
    pub fn end(&self) -> Option<&End> {
        self.reached.get()
    }

    /// Makes further reading cost, even for a body in no coding. In a gzipped file, its bytes may have earned next to nothing.
    pub fn charge_to(&mut self, budget: &'a Budget) {
        self.price.get_or_insert((budget, GIVEN_BYTE));
    }

    /// How the body will end, if looking ahead has shown that.
    pub fn end_ahead(&self) -> Option<&End> {
        self.found.as_ref()
    }

    /// Forgets what was looked at.
    pub fn drop_ahead(&mut self) {
        self.ahead = Cursor::default();
    }

    /// The body with one coding undone.
    pub fn through(mut self, coding: Coding, budget: &'a Budget) -> Self {
        let origin = Origin::Decoded { coding, source: self.reached.clone() };
        let (lacks_a_coding, is_zlib) = (self.lacks_a_coding, has_zlib_header(self.look_ahead(2)));
        budget.spend(NEW_DECODER);
        self.price = Some((budget, self.price.map_or(0, |(_, price)| price) + coding.cost()));
        let decoder = coding.decoder(self, is_zlib, budget);
        Self { lacks_a_coding, price: Some((budget, GIVEN_BYTE)), ..Self::of(decoder, origin) }
    }

    /// The first `len` bytes or more, before any is read.
    pub fn look_ahead(&mut self, len: usize) -> &[u8] {
        let mut ahead = std::mem::take(self.ahead.get_mut());
        while ahead.len() < len && self.found.is_none() {
            let old_len = ahead.len();
            ahead.resize(len, 0);
            let more = self.pull(&mut ahead[old_len..]);
            ahead.truncate(old_len + more);
        }
        self.ahead = Cursor::new(ahead);
        self.ahead.get_ref()
    }

    fn give(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = match self.ahead.read(buffer)? {
            0 if !buffer.is_empty() => self.pull(buffer),
            len => return Ok(len),
        };
        if let Some(end) = &self.found {
            self.reached.get_or_init(|| end.clone());
        }
        Ok(len)
    }

    fn pull(&mut self, buffer: &mut [u8]) -> usize {
        if self.found.is_none() {
            match self.bytes.read(buffer) {
                Ok(0) => self.found = Some(self.explain(None)),
                Ok(len) => return len,
                Err(error) => self.found = Some(self.explain(Some(error))),
            }
        }
        0
    }

    fn explain(&self, error: Option<io::Error>) -> End {
        match (&self.origin, error) {
            _ if self.bytes.limit() == 0 => End::Cut,
            (_, Some(error)) if error.kind() == ErrorKind::QuotaExceeded => End::OverBudget,
            (_, Some(error)) if error.kind() != ErrorKind::UnexpectedEof && !self.source_has_ended() => {
                End::Undecodable(match &self.origin {
                    Origin::Stored(_) => error.to_string(),
                    Origin::Decoded { coding, .. } => format!("the body's {coding} data cannot be decoded ({error})"),
                })
            }
            (Origin::Stored(End::Cut), _) => End::Cut,
            (Origin::Stored(_), error) => error.map_or(End::Whole, |error| End::Early(error.to_string())),
            (Origin::Decoded { coding, source }, error) => match (source.get(), error) {
                (None | Some(End::Whole), None) => End::Whole,
                (None | Some(End::Whole), Some(_)) => End::Early(format!("the body's {coding} data ends early")),
                (Some(cause), _) => cause.clone(),
            },
        }
    }

    /// Decoders have no common way to say that they ran out of input.
    fn source_has_ended(&self) -> bool {
        matches!(&self.origin, Origin::Decoded { source, .. } if source.get().is_some())
    }
}

/// By [RFC 1950](https://www.rfc-editor.org/rfc/rfc1950#section-2.2): deflate, a valid window, and the check bits.
fn has_zlib_header(start: &[u8]) -> bool {
    start.first_chunk().is_some_and(|&header| header[0] & 0x8F == 8 && u16::from_be_bytes(header).is_multiple_of(31))
}

impl Read for Body<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let Some((budget, price)) = self.price else { return self.give(buffer) };
        let affordable = (budget.left() / price).min(buffer.len() as u64) as usize;
        if affordable == 0 && !buffer.is_empty() {
            (self.found, self.ahead) = (Some(End::OverBudget), Cursor::default());
            return self.give(buffer);
        }
        self.give(&mut buffer[..affordable]).inspect(|&len| budget.spend(READ + len as u64 * price))
    }
}
