//! Sniffing a stream of [`Bytes`].

use std::convert::Infallible;
use std::fmt;
use std::pin::Pin;
use std::task::{Context, Poll};
use std::vec::Vec;

use bytes::Bytes;
use futures_core::{Stream, TryStream};

use super::lookahead::Lookahead;
use super::replay::{Piece, Replay, Upstream};
use crate::sniff::{Computed, Metadata, Sniffer};

/// Sniffs a stream of `Result<Bytes, E>`, such as an axum multipart field or reqwest's
/// `bytes_stream`, then yields that stream's chunks from its start.
///
/// Chunks that were read ahead are handed on, not copied. To bound the memory held, empty ones are
/// dropped, and if the answer takes more than 16, the earlier ones are joined.
///
/// ```
/// use bytes::Bytes;
/// use futures_util::{TryStreamExt, stream};
/// use mime_sniff::{Essence, Metadata, Sniffer, adapter::Chunks};
///
/// # #[tokio::main(flavor = "current_thread")] async fn main() -> std::io::Result<()> {
/// let upload = stream::iter(["GIF", "89a", "..."].map(|chunk| std::io::Result::Ok(Bytes::from(chunk))));
/// let mut chunks = Chunks::new(Sniffer::STANDARD, Metadata::new(), upload);
/// assert_eq!(chunks.computed().await?.detected(), Some(Essence::IMAGE_GIF));
/// assert_eq!(chunks.try_collect::<Vec<_>>().await?, ["GIF", "89a", "..."]);
/// # Ok(()) }
/// ```
pub struct Chunks<'a, S: TryStream<Ok = Bytes> + Unpin>(Lookahead<'a, Items<S>>);

impl<'a, S: TryStream<Ok = Bytes, Error: 'static> + Unpin> Chunks<'a, S> {
    /// Wraps `inner`, which must be free of any `Content-Encoding`. Nothing is read yet.
    ///
    /// Pin a stream that is not `Unpin` with [`pin!`](std::pin::pin) or `Box::pin`.
    pub fn new(sniffer: Sniffer, metadata: Metadata<'a>, inner: S) -> Self {
        Self(Lookahead::new(sniffer, metadata, Items(inner)))
    }

    /// Reads until the answer is final, and gives it. Cancelling this loses no chunk.
    ///
    /// # Errors
    ///
    /// Any error of the inner stream. The chunks before it are still yielded, and then the stream
    /// [fails again](super#errors).
    pub async fn computed(&mut self) -> Result<Computed<'a>, S::Error> {
        self.0.computed().await
    }

    /// The answer for the chunks read so far, for a caller who stops waiting.
    ///
    /// ```
    /// use std::time::Duration;
    /// use futures_util::{StreamExt, stream};
    /// use mime_sniff::{Essence, Metadata, Sniffer, adapter::Chunks};
    /// use tokio::time::timeout;
    ///
    /// # #[tokio::main(flavor = "current_thread", start_paused = true)] async fn main() -> std::io::Result<()> {
    /// let stalled = stream::iter([std::io::Result::Ok("hello".into())]).chain(stream::pending());
    /// let mut chunks = Chunks::new(Sniffer::STANDARD, Metadata::new(), stalled);
    /// let computed = timeout(Duration::from_secs(1), chunks.computed()).await.unwrap_or(Ok(chunks.so_far()))?;
    /// assert_eq!(computed.detected(), Some(Essence::TEXT_PLAIN));
    /// # Ok(()) }
    /// ```
    pub fn so_far(&self) -> Computed<'a> {
        self.0.stream.finish()
    }

    /// The inner stream.
    pub fn get_ref(&self) -> &S {
        &self.0.replay.source.0
    }

    /// The inner stream. What you read from it directly is neither sniffed nor replayed.
    pub fn get_mut(&mut self) -> &mut S {
        &mut self.0.replay.source.0
    }

    /// Whether the inner stream has ended, after which it must not be polled again.
    pub fn inner_has_ended(&self) -> bool {
        self.0.replay.source_ended()
    }

    /// The chunks that were read ahead and not yet yielded, and the inner stream, whose chunks follow
    /// them unless it [has ended](Self::inner_has_ended).
    pub fn into_parts(self) -> (Vec<Bytes>, S) {
        // No error is ever held: each went to the call that met it.
        let (held, Items(inner)) = self.0.replay.into_parts();
        (held.flat_map(item).collect(), inner)
    }

    /// The chunks not yet yielded, as a stream that no longer borrows the metadata. See
    /// [`Reader::into_replay`](super::Reader::into_replay).
    pub fn into_replay(self) -> impl Stream<Item = Result<Bytes, S::Error>> + Unpin + use<S> {
        self.0.replay
    }
}

impl<S: TryStream<Ok = Bytes, Error: 'static> + Unpin> Stream for Chunks<'_, S> {
    type Item = Result<Bytes, S::Error>;

    fn poll_next(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Option<Self::Item>> {
        self.0.poll_piece(cx).map(|piece| piece.map(item))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        Stream::size_hint(&self.0.replay)
    }
}

impl<S: TryStream<Ok = Bytes, Error: 'static> + Unpin> fmt::Debug for Chunks<'_, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.debug("Chunks", f)
    }
}

struct Items<S>(S);

impl<S: TryStream<Ok = Bytes> + Unpin> Upstream for Items<S> {
    type Trailers = Infallible;
    type Error = S::Error;

    fn poll_piece(&mut self, cx: &mut Context<'_>) -> Poll<Option<Piece<Self>>> {
        Pin::new(&mut self.0).try_poll_next(cx).map(|item| Some(item?.map_or_else(Piece::Error, Piece::Data)))
    }
}

fn item<S: Upstream<Trailers = Infallible>>(piece: Piece<S>) -> Result<Bytes, S::Error> {
    match piece {
        Piece::Data(chunk) => Ok(chunk),
        Piece::Error(error) => Err(error),
    }
}

impl<S: TryStream<Ok = Bytes, Error: 'static> + Unpin> Stream for Replay<Items<S>> {
    type Item = Result<Bytes, S::Error>;

    fn poll_next(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Option<Self::Item>> {
        self.poll_piece(cx).map(|piece| piece.map(item))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let held = self.held_pieces();
        if self.has_failed() {
            return (held, None);
        }
        let (lower, upper) = if self.source_ended() { (0, Some(0)) } else { self.source.0.size_hint() };
        (lower.saturating_add(held), upper.and_then(|upper| upper.checked_add(held)))
    }
}
