//! What the stream and the HTTP body adapter share: reading ahead until the answer is final.

use std::fmt;
use std::future::poll_fn;
use std::task::{Context, Poll, ready};

use super::replay::{Piece, Replay, Upstream};
use crate::sniff::{Computed, Metadata, Sniffer, Stream};

/// A source that always has an empty chunk ready would otherwise keep a time-out from firing.
const CHUNKS_PER_POLL: usize = 32;

pub(super) struct Lookahead<'a, S: Upstream> {
    pub stream: Stream<'a>,
    /// No more data will come.
    complete: bool,
    pub replay: Replay<S>,
}

impl<'a, S: Upstream<Error: 'static>> Lookahead<'a, S> {
    pub fn new(sniffer: Sniffer, metadata: Metadata<'a>, source: S) -> Self {
        Self { stream: sniffer.stream(metadata), complete: false, replay: Replay::new(source) }
    }

    /// Cancel-safe, as all state is in `self`.
    pub async fn computed(&mut self) -> Result<Computed<'a>, S::Error> {
        poll_fn(|cx| self.poll_final(cx)).await.map(|()| self.stream.finish())
    }

    pub fn poll_final(&mut self, cx: &mut Context<'_>) -> Poll<Result<(), S::Error>> {
        for _ in 0..CHUNKS_PER_POLL {
            if self.complete || self.stream.decided().is_some() {
                return Poll::Ready(Ok(()));
            }
            let piece = ready!(self.replay.poll_source(cx));
            self.observe(piece.as_ref());
            match piece {
                Some(Piece::Error(error)) => return Poll::Ready(Err(error)),
                Some(piece) => self.replay.hold(piece),
                None => {}
            }
        }
        cx.waker().wake_by_ref();
        Poll::Pending
    }

    /// The next piece for the caller.
    pub fn poll_piece(&mut self, cx: &mut Context<'_>) -> Poll<Option<Piece<S>>> {
        let seen = self.replay.held_pieces() > 0;
        let piece = ready!(self.replay.poll_piece(cx));
        // The stream sees fresh pieces too, so reading before asking gives the same answer.
        if !seen {
            self.observe(piece.as_ref());
        }
        Poll::Ready(piece)
    }

    fn observe(&mut self, piece: Option<&Piece<S>>) {
        match piece {
            Some(Piece::Data(chunk)) => _ = self.stream.push(chunk),
            Some(Piece::Error(_)) => {}
            Some(Piece::Trailers(_)) | None => self.complete = true,
        }
    }

    /// Sources seldom implement `Debug`, so this leaves the source out.
    pub fn debug(&self, name: &str, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct(name).field("stream", &self.stream).finish_non_exhaustive()
    }
}
