//! A body, decoded only as far as it is read, and how it came to its end.

mod brotli;
pub mod chunked;
pub mod coding;
mod zstd;

use std::cell::OnceCell;
use std::io::{self, Cursor, ErrorKind, Read, Take};
use std::rc::Rc;

use super::budget::Budget;
use super::head::Head;
use crate::pasted::shown;
use coding::Coding;

/// Where a body is cut, and each of its codings too.
const LIMIT: u64 = 64 << 20;
const MOST_CODINGS: usize = 5;
/// In units of the budget. A decoded byte may also go to a temporary file.
const DECODED_BYTE: u64 = 3;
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
    /// What was only looked at, and is still to be given.
    ahead: Cursor<Vec<u8>>,
    /// Set when `bytes` ends.
    found: Option<End>,
    /// Set when the reader of this body comes to that end. A decoder owns its source, so this is shared.
    reached: Rc<OnceCell<End>>,
    origin: Origin,
    /// What each byte costs whoever reads it. Stored bytes that no decoder takes are free.
    price: Option<(&'a Budget, u64)>,
    /// It is taken as already decoded, though it should not have been.
    pub is_assumed: bool,
}

enum Origin {
    Stored { is_cut: bool },
    Decoded { coding: Coding, source: Rc<OnceCell<End>> },
}

impl<'a> Body<'a> {
    /// `is_cut` if the recorder is known to have left out the rest.
    pub fn new(bytes: impl Read + 'a, is_cut: bool) -> Self {
        Self::of(Box::new(bytes), Origin::Stored { is_cut })
    }

    pub fn missing() -> Self {
        Self::new(io::empty(), true)
    }

    pub fn undecodable(cause: String) -> Self {
        Self { found: Some(End::Undecodable(cause)), ..Self::missing() }
    }

    fn of(bytes: Box<dyn Read + 'a>, origin: Origin) -> Self {
        let (ahead, reached) = Default::default();
        Self { bytes: bytes.take(LIMIT), ahead, found: None, reached, origin, price: None, is_assumed: false }
    }

    /// `None` if nobody has read so far.
    pub fn end(&self) -> Option<&End> {
        self.reached.get()
    }

    /// How many bytes were taken from its source.
    pub fn taken(&self) -> u64 {
        LIMIT - self.bytes.limit()
    }

    /// Undoes the codings that the head lists. Some recorders undo them and keep the header, as
    /// `curl --compressed` does, so the bytes have the last word. `is_as_sent` if that is not expected.
    pub fn decode(mut self, head: &Head, is_as_sent: bool, budget: &'a Budget) -> Self {
        let names: Vec<_> = coding::listed(head).take(MOST_CODINGS + 1).collect();
        if names.len() > MOST_CODINGS {
            return Self::undecodable(format!("the body has more than the limit of {MOST_CODINGS} codings"));
        }
        for name in names.into_iter().rev() {
            self.look_ahead(coding::LOOK_AHEAD);
            if self.found == Some(End::OverBudget) {
                // These bytes are still coded, and nothing is left to decode them with.
                self.ahead = Cursor::default();
            }
            let start = self.ahead.get_ref();
            match Coding::named(name) {
                _ if start.is_empty() => break,
                Some(coding) if coding.is_in(start, budget) => self = self.through(coding, budget),
                // Too little is left to show anything.
                _ if self.found.as_ref().is_some_and(|end| *end != End::Whole) && self.ahead.get_ref().len() < 4 => {
                    self.ahead = Cursor::default()
                }
                known => {
                    // No recorder can have undone a coding that nobody knows.
                    let is_as_sent = is_as_sent || known.is_none();
                    if coding::is_unsupported(name) || (is_as_sent && coding::is_opaque(self.ahead.get_ref(), budget)) {
                        let fault =
                            if known.is_some() { "but is not in that coding" } else { "which is not supported" };
                        return Self::undecodable(format!("the body is marked as `{}`, {fault}", shown(name)));
                    }
                    self.is_assumed |= is_as_sent;
                }
            }
        }
        self
    }

    fn through(mut self, coding: Coding, budget: &'a Budget) -> Self {
        let (origin, is_assumed) = (Origin::Decoded { coding, source: self.reached.clone() }, self.is_assumed);
        budget.spend(NEW_DECODER);
        self.price = Some((budget, self.price.map_or(0, |(_, price)| price) + coding.cost()));
        Self { is_assumed, price: Some((budget, DECODED_BYTE)), ..Self::of(coding.decoder(self, budget), origin) }
    }

    /// The first `len` bytes or more, before any is read.
    fn look_ahead(&mut self, len: usize) -> &[u8] {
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
                    Origin::Stored { .. } => error.to_string(),
                    Origin::Decoded { coding, .. } => format!("the body's {coding} data cannot be decoded ({error})"),
                })
            }
            (Origin::Stored { is_cut: true }, _) => End::Cut,
            (Origin::Stored { .. }, error) => error.map_or(End::Whole, |error| End::Early(error.to_string())),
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

impl Read for Body<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let Some((budget, price)) = self.price else { return self.give(buffer) };
        let affordable = (budget.left() / price).min(buffer.len() as u64) as usize;
        if affordable == 0 && !buffer.is_empty() {
            (self.found, self.ahead) = (Some(End::OverBudget), Cursor::default());
            return self.give(buffer);
        }
        self.give(&mut buffer[..affordable]).inspect(|&len| budget.spend(len as u64 * price))
    }
}
