//! A source of chunks, behind those that were read ahead of it.

use std::any::Any;
use std::boxed::Box;
use std::collections::VecDeque;
use std::error::Error;
use std::string::ToString;
use std::task::{Context, Poll, ready};
use std::vec::Vec;
use std::{io, mem};

use bytes::Bytes;

use super::failure::Failure;

/// A one-byte chunk can keep a whole receive buffer alive, so past this many their bytes are copied
/// and the chunks let go.
const MOST_CHUNKS: usize = 16;

/// A stream or an HTTP body.
pub(super) trait Upstream {
    type Trailers;
    type Error;

    fn poll_piece(&mut self, cx: &mut Context<'_>) -> Poll<Option<Piece<Self>>>;
}

pub(super) enum Piece<S: Upstream + ?Sized> {
    Data(Bytes),
    #[cfg_attr(not(feature = "http"), allow(dead_code, reason = "only HTTP bodies have trailers"))]
    Trailers(S::Trailers),
    Error(S::Error),
}

/// Gives out its fields' contents in the order of their declaration.
pub(super) struct Replay<S: Upstream> {
    merged: Vec<u8>,
    chunks: VecDeque<Bytes>,
    /// The trailers or the error at which reading ahead stopped.
    stop: Option<Piece<S>>,
    state: State<S::Error>,
    pub source: S,
}

enum State<E> {
    Open,
    /// The source must not be polled again.
    Ended,
    /// The source has failed, and this is the error to give next, if one of that type can be made.
    Failed(Option<E>),
    /// The source has failed, and there is no second error to give. An end would make it look whole, so it stays pending.
    Stalled,
}

// Only the source is ever pinned, so the error type need not be `Unpin`.
impl<S: Upstream + Unpin> Unpin for Replay<S> {}

impl<S: Upstream<Error: 'static>> Replay<S> {
    pub fn new(source: S) -> Self {
        Self { merged: Vec::new(), chunks: VecDeque::new(), stop: None, state: State::Open, source }
    }

    /// The next piece for the caller.
    pub fn poll_piece(&mut self, cx: &mut Context<'_>) -> Poll<Option<Piece<S>>> {
        if !self.merged.is_empty() {
            return Poll::Ready(Some(Piece::Data(mem::take(&mut self.merged).into())));
        }
        match self.chunks.pop_front().map(Piece::Data).or_else(|| self.stop.take()) {
            Some(piece) => Poll::Ready(Some(piece)),
            None => self.poll_source(cx),
        }
    }

    /// The next piece that is not held yet.
    pub fn poll_source(&mut self, cx: &mut Context<'_>) -> Poll<Option<Piece<S>>> {
        let piece = match &mut self.state {
            State::Ended => None,
            State::Stalled => return Poll::Pending,
            State::Failed(again @ Some(_)) => again.take().map(Piece::Error),
            State::Open | State::Failed(None) => ready!(self.source.poll_piece(cx)),
        };
        match &piece {
            Some(Piece::Error(error)) => self.state = State::Failed(copy(error)),
            _ if self.has_failed() => {
                self.state = State::Stalled;
                return Poll::Pending;
            }
            Some(_) => {}
            None => self.state = State::Ended,
        }
        Poll::Ready(piece)
    }

    /// Keeps a piece for the caller. Nothing may be held after trailers or an error.
    pub fn hold(&mut self, piece: Piece<S>) {
        match piece {
            Piece::Data(chunk) if chunk.is_empty() => {}
            Piece::Data(chunk) => {
                if self.chunks.len() == MOST_CHUNKS {
                    self.chunks.drain(..).for_each(|chunk| self.merged.extend_from_slice(&chunk));
                }
                self.chunks.push_back(chunk);
            }
            stop => self.stop = Some(stop),
        }
    }

    /// The held pieces in order, and the source.
    pub fn into_parts(self) -> (impl Iterator<Item = Piece<S>>, S) {
        let merged = (!self.merged.is_empty()).then(|| self.merged.into());
        (merged.into_iter().chain(self.chunks).map(Piece::Data).chain(self.stop), self.source)
    }

    pub fn held_pieces(&self) -> usize {
        usize::from(!self.merged.is_empty()) + self.chunks.len() + usize::from(self.stop.is_some())
    }

    #[cfg(feature = "http")]
    pub fn held_bytes(&self) -> usize {
        self.merged.len() + self.chunks.iter().map(Bytes::len).sum::<usize>()
    }

    pub fn source_ended(&self) -> bool {
        matches!(self.state, State::Ended)
    }

    pub fn has_failed(&self) -> bool {
        matches!(self.state, State::Failed(_) | State::Stalled)
    }
}

/// An error like this one, for the two types that anyone can make. Sources' errors are seldom `Clone`.
fn copy<E: Any>(error: &E) -> Option<E> {
    type Boxed = Box<dyn Error + Send + Sync>;
    let error: &dyn Any = error;
    let copy: Box<dyn Any> = match error.downcast_ref::<io::Error>() {
        Some(error) => Box::new(Failure::of(error).error()),
        None => Box::new(Boxed::from(error.downcast_ref::<Boxed>()?.to_string())),
    };
    copy.downcast().ok().map(|copy| *copy)
}
