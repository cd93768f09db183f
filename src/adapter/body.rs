//! Sniffing an [`http_body::Body`].

use std::fmt;
use std::pin::Pin;
use std::task::{Context, Poll, ready};
use std::vec::Vec;

use bytes::Bytes;
use http_body::{Body as HttpBody, Frame, SizeHint};

use super::lookahead::Lookahead;
use super::replay::{Piece, Replay, Upstream};
use crate::sniff::{Computed, Metadata, Sniffer};

pub(super) type Polled<E> = Poll<Option<Result<Frame<Bytes>, E>>>;

/// Sniffs an HTTP body, then is that body from its start, with its trailers and its size hint.
///
/// Frames that were read ahead are handed on, not copied. To bound the memory held, empty ones are
/// dropped, and if the answer takes more than 16, the earlier ones are joined.
///
/// ```
/// use http_body_util::BodyExt;
/// use mime_sniff::{Essence, Metadata, Sniffer, adapter::Body};
///
/// # #[tokio::main(flavor = "current_thread")] async fn main() -> Result<(), Box<dyn std::error::Error>> {
/// let response = http::Response::builder().header("Content-Type", "image/png").body(String::from("GIF89a"))?;
///
/// let (parts, body) = response.into_parts();
/// let metadata = Metadata::from_headers(&parts.headers)?;
/// let mut body = Body::new(Sniffer::STANDARD, metadata, body);
/// assert_eq!(body.computed().await?.detected(), Some(Essence::IMAGE_GIF));
///
/// let body = body.into_replay();
/// let response = http::Response::from_parts(parts, body);
/// assert_eq!(response.collect().await?.to_bytes(), "GIF89a");
/// # Ok(()) }
/// ```
pub struct Body<'a, B: HttpBody<Data = Bytes> + Unpin>(Lookahead<'a, Frames<B>>);

impl<'a, B: HttpBody<Data = Bytes, Error: 'static> + Unpin> Body<'a, B> {
    /// Wraps `inner`, which must be free of any `Content-Encoding`. Nothing is read yet.
    ///
    /// Pin a body that is not `Unpin` with [`pin!`](std::pin::pin) or `Box::pin`.
    pub fn new(sniffer: Sniffer, metadata: Metadata<'a>, inner: B) -> Self {
        Self(Lookahead::new(sniffer, metadata, Frames::new(inner)))
    }

    /// Reads until the answer is final, and gives it. Cancelling this loses no frame.
    ///
    /// # Errors
    ///
    /// Any error of the inner body. The frames before it are still yielded, and then the body
    /// [fails again](super#errors).
    pub async fn computed(&mut self) -> Result<Computed<'a>, B::Error> {
        self.0.computed().await
    }

    /// The answer for the frames read so far, for a caller who stops waiting.
    ///
    /// ```
    /// use std::time::Duration;
    /// use mime_sniff::{Essence, Metadata, Sniffer, adapter::Body};
    /// use tokio::time::timeout;
    ///
    /// # #[tokio::main(flavor = "current_thread")] async fn main() -> Result<(), Box<dyn std::error::Error>> {
    /// let mut body = Body::new(Sniffer::STANDARD, Metadata::new(), String::from("hello"));
    /// let computed = timeout(Duration::from_secs(1), body.computed()).await.unwrap_or(Ok(body.so_far()))?;
    /// assert_eq!(computed.detected(), Some(Essence::TEXT_PLAIN));
    /// # Ok(()) }
    /// ```
    pub fn so_far(&self) -> Computed<'a> {
        self.0.stream.finish()
    }

    /// The inner body.
    pub fn get_ref(&self) -> &B {
        &self.0.replay.source.body
    }

    /// The inner body. What you read from it directly is neither sniffed nor replayed.
    pub fn get_mut(&mut self) -> &mut B {
        &mut self.0.replay.source.body
    }

    /// Whether the inner body has ended, after which it must not be polled again.
    pub fn inner_has_ended(&self) -> bool {
        self.0.replay.source_ended()
    }

    /// The frames that were read ahead and not yet yielded, trailers included, and the inner body,
    /// whose frames follow them unless it [has ended](Self::inner_has_ended).
    pub fn into_parts(self) -> (Vec<Frame<Bytes>>, B) {
        // No error is ever held: each went to the call that met it.
        let (held, Frames { body, .. }) = self.0.replay.into_parts();
        (held.flat_map(frame).collect(), body)
    }

    /// The frames not yet yielded, as a body that no longer borrows the metadata, and so can rejoin
    /// the headers, as in the [example above](Self).
    pub fn into_replay(self) -> impl HttpBody<Data = Bytes, Error = B::Error> + Unpin + use<B> {
        self.0.replay
    }
}

impl<B: HttpBody<Data = Bytes, Error: 'static> + Unpin> HttpBody for Body<'_, B> {
    type Data = Bytes;
    type Error = B::Error;

    fn poll_frame(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Polled<B::Error> {
        self.0.poll_piece(cx).map(|piece| piece.map(frame))
    }

    fn is_end_stream(&self) -> bool {
        self.0.replay.is_end_stream()
    }

    fn size_hint(&self) -> SizeHint {
        self.0.replay.size_hint()
    }
}

impl<B: HttpBody<Data = Bytes, Error: 'static> + Unpin> fmt::Debug for Body<'_, B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.debug("Body", f)
    }
}

pub(super) struct Frames<B> {
    body: B,
    /// The hint from before any frame was taken.
    whole: SizeHint,
    taken: u64,
}

impl<B: HttpBody> Frames<B> {
    pub fn new(body: B) -> Self {
        Self { whole: body.size_hint(), body, taken: 0 }
    }
}

impl<B: HttpBody<Data = Bytes> + Unpin> Upstream for Frames<B> {
    type Trailers = Frame<Bytes>;
    type Error = B::Error;

    fn poll_piece(&mut self, cx: &mut Context<'_>) -> Poll<Option<Piece<Self>>> {
        let piece = ready!(Pin::new(&mut self.body).poll_frame(cx)).map(|frame| match frame {
            Ok(frame) => frame.into_data().map_or_else(Piece::Trailers, Piece::Data),
            Err(error) => Piece::Error(error),
        });
        if let Some(Piece::Data(chunk)) = &piece {
            self.taken += chunk.len() as u64;
        }
        Poll::Ready(piece)
    }
}

fn frame<S: Upstream<Trailers = Frame<Bytes>>>(piece: Piece<S>) -> Result<Frame<Bytes>, S::Error> {
    match piece {
        Piece::Data(chunk) => Ok(Frame::data(chunk)),
        Piece::Trailers(frame) => Ok(frame),
        Piece::Error(error) => Err(error),
    }
}

impl<B: HttpBody<Data = Bytes, Error: 'static> + Unpin> HttpBody for Replay<Frames<B>> {
    type Data = Bytes;
    type Error = B::Error;

    fn poll_frame(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Polled<B::Error> {
        self.poll_piece(cx).map(|piece| piece.map(frame))
    }

    fn is_end_stream(&self) -> bool {
        self.held_pieces() == 0 && !self.has_failed() && (self.source_ended() || self.source.body.is_end_stream())
    }

    // Counted down from the first hint, not up from the current one: some bodies never lower theirs,
    // and a hint that became exact would make a server send a length and so drop the trailers.
    fn size_hint(&self) -> SizeHint {
        let Frames { whole, taken, .. } = &self.source;
        let yielded = taken - self.held_bytes() as u64;
        let mut hint = SizeHint::new();
        hint.set_lower(whole.lower().saturating_sub(yielded));
        // A server stops at an exact length, and would not come to the error.
        if let Some(upper) = whole.upper().filter(|_| !self.has_failed()) {
            hint.set_upper(upper.saturating_sub(yielded));
        }
        hint
    }
}
