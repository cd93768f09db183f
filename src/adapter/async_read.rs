//! Sniffing a [`tokio::io::AsyncRead`].

use std::io::{self, Cursor};
use std::pin::Pin;
use std::task::{Context, Poll, ready};
use std::vec::Vec;

use tokio::io::{AsyncRead, AsyncReadExt, ReadBuf, Take};

use super::failure::Latched;
use super::prefix::Prefix;
use crate::sniff::{Computed, Metadata, RESOURCE_HEADER_LEN, Sniffer};

/// Sniffs an asynchronous reader, then reads as that reader would have from its start, up to its
/// first end of input.
///
/// ```
/// use mime_sniff::{Essence, Metadata, Sniffer, adapter::AsyncReader};
/// use tokio::io::AsyncReadExt;
///
/// # #[tokio::main(flavor = "current_thread")] async fn main() -> std::io::Result<()> {
/// let mut reader = AsyncReader::new(Sniffer::STANDARD, Metadata::new(), &b"%PDF-1.7"[..]);
/// assert_eq!(reader.computed().await?.detected(), Some(Essence::APPLICATION_PDF));
///
/// let mut body = String::new();
/// reader.read_to_string(&mut body).await?;
/// assert_eq!(body, "%PDF-1.7");
/// # Ok(()) }
/// ```
#[derive(Debug)]
pub struct AsyncReader<'a, R> {
    inner: Latched<R>,
    prefix: Prefix<'a>,
}

impl<'a, R: AsyncRead + Unpin> AsyncReader<'a, R> {
    /// Wraps `inner`, which must be free of any `Content-Encoding`. Nothing is read yet.
    ///
    /// Pin a reader that is not `Unpin` with [`pin!`](std::pin::pin) or `Box::pin`.
    pub fn new(sniffer: Sniffer, metadata: Metadata<'a>, inner: R) -> Self {
        Self { inner: Latched::new(inner), prefix: Prefix::new(sniffer, metadata) }
    }

    /// Reads until the answer is final, and gives it. Cancelling this loses no byte.
    ///
    /// # Errors
    ///
    /// Any error of the inner reader but `Interrupted`. The bytes before it can still be read,
    /// and then reading [fails again](super#errors).
    pub async fn computed(&mut self) -> io::Result<Computed<'a>> {
        let mut scratch = [0; RESOURCE_HEADER_LEN];
        while !self.prefix.is_final() {
            let read = self.inner.read(self.prefix.space(&mut scratch)).await;
            self.prefix.hold(read, &scratch)?;
        }
        Ok(self.so_far())
    }

    /// The answer for the bytes read so far, for a caller who stops waiting.
    ///
    /// ```
    /// use std::time::Duration;
    /// use mime_sniff::{Essence, Metadata, Sniffer, adapter::AsyncReader};
    /// use tokio::{io::AsyncWriteExt, time::timeout};
    ///
    /// # #[tokio::main(flavor = "current_thread", start_paused = true)] async fn main() -> std::io::Result<()> {
    /// let (mut peer, socket) = tokio::io::duplex(64);
    /// peer.write_all(b"hello, and then silence").await?;
    ///
    /// let mut reader = AsyncReader::new(Sniffer::STANDARD, Metadata::new(), socket);
    /// let computed = timeout(Duration::from_secs(1), reader.computed()).await.unwrap_or(Ok(reader.so_far()))?;
    /// assert_eq!(computed.detected(), Some(Essence::TEXT_PLAIN));
    /// # Ok(()) }
    /// ```
    pub fn so_far(&self) -> Computed<'a> {
        self.prefix.so_far()
    }

    /// The inner reader.
    pub fn get_ref(&self) -> &R {
        &self.inner.reader
    }

    /// The inner reader. What you read from it directly is neither sniffed nor replayed.
    pub fn get_mut(&mut self) -> &mut R {
        &mut self.inner.reader
    }

    /// The bytes that were read ahead and not yet given out, and the inner reader, whose bytes
    /// follow them.
    pub fn into_parts(self) -> (Vec<u8>, R) {
        (self.prefix.held().to_vec(), self.inner.reader)
    }

    /// The bytes not yet read, as a reader that no longer borrows the metadata. See
    /// [`Reader::into_replay`](super::Reader::into_replay).
    pub fn into_replay(self) -> impl AsyncRead + Unpin + use<R> {
        let (held, limit) = self.prefix.into_rest();
        Rest { held, inner: self.inner.take(limit) }
    }
}

impl<R: AsyncRead + Unpin> AsyncRead for Latched<R> {
    fn poll_read(mut self: Pin<&mut Self>, cx: &mut Context<'_>, buffer: &mut ReadBuf<'_>) -> Poll<io::Result<()>> {
        let room = buffer.remaining();
        if room == 0 {
            return Poll::Ready(Ok(()));
        }
        self.latch.check()?;
        let read = ready!(Pin::new(&mut self.reader).poll_read(cx, buffer));
        Poll::Ready(self.latch.note(read.map(|()| room - buffer.remaining())).map(drop))
    }
}

/// Not tokio's `Chain`, which before 1.53 takes a read into an empty buffer for the end of `held`.
struct Rest<R> {
    held: Cursor<Vec<u8>>,
    inner: Take<R>,
}

impl<R: AsyncRead + Unpin> AsyncRead for Rest<R> {
    fn poll_read(mut self: Pin<&mut Self>, cx: &mut Context<'_>, buffer: &mut ReadBuf<'_>) -> Poll<io::Result<()>> {
        if self.held.position() < self.held.get_ref().len() as u64 || buffer.remaining() == 0 {
            Pin::new(&mut self.held).poll_read(cx, buffer)
        } else {
            Pin::new(&mut self.inner).poll_read(cx, buffer)
        }
    }
}

impl<R: AsyncRead + Unpin> AsyncRead for AsyncReader<'_, R> {
    fn poll_read(mut self: Pin<&mut Self>, cx: &mut Context<'_>, buffer: &mut ReadBuf<'_>) -> Poll<io::Result<()>> {
        if let Some(held) = self.prefix.replay(buffer.remaining()) {
            buffer.put_slice(held);
        } else {
            let start = buffer.filled().len();
            ready!(Pin::new(&mut self.inner).poll_read(cx, buffer))?;
            self.prefix.pass(&buffer.filled()[start..]);
        }
        Poll::Ready(Ok(()))
    }
}
