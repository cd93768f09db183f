//! Sniffing a resource as it arrives.

use core::fmt;

use super::buffer::Buffer;
use super::plan::Plan;
use super::{Computed, Metadata, RESOURCE_HEADER_LEN, Sniffer};
use crate::matcher::{Cursor, Probe};

/// Takes a resource in chunks, and decides as soon as more bytes cannot change the answer or its
/// rule.
///
/// However the input is split, the answer is what [`Sniffer::compute`] gives for the whole, and
/// the total time is linear.
///
/// ```
/// use mime_sniff::{Essence, Metadata, Sniffer};
///
/// let mut stream = Sniffer::STANDARD.stream(Metadata::new());
/// stream.push(b"GIF8");
/// assert!(stream.decided().is_none());
/// stream.push(b"9a");
/// assert_eq!(stream.decided().unwrap().detected(), Some(Essence::IMAGE_GIF));
/// assert_eq!(stream.buffered(), b"GIF89a");
/// ```
///
/// # Wider windows
///
/// A stream holds `N` bytes in place, and never allocates if `N` is at least the profile's
/// [window](Sniffer::window). The default suits every built-in profile but the extended one; for
/// that, use `Stream::<8192>::new`.
///
/// With a smaller `N`, a stream that is still undecided after `N` bytes moves them to the heap, so
/// that the answer stays exact.
///
/// **Without the `alloc` feature, a stream with a smaller `N` sniffs nothing.** It is decided from
/// the start, with no type and the rule `stream-too-small`, so the first try shows the mistake.
#[derive(Clone)]
pub struct Stream<'a, const N: usize = RESOURCE_HEADER_LEN> {
    plan: Plan<'a>,
    /// The rows not yet ruled out, of which the first blocks the rest. Empty once decided.
    open: &'static [Probe],
    cursor: Cursor,
    buffer: Buffer<N>,
}

impl<'a, const N: usize> Stream<'a, N> {
    /// As [`Sniffer::stream`], with room for `N` bytes in place.
    pub fn new(sniffer: Sniffer, metadata: Metadata<'a>) -> Self {
        // Most resources would be decided in time. Failing only on the others would hide the mistake.
        let plan = match Buffer::<N>::can_hold(sniffer.window()) {
            true => Plan::new(sniffer.0, metadata),
            false => Plan::stream_too_small(metadata),
        };
        let open = plan.matcher.map_or(&[][..], |matcher| matcher.probes);
        Self { plan, open, cursor: Cursor::new(0), buffer: Buffer::new(sniffer.window()) }
    }

    /// Takes bytes from the start of `chunk`, and returns how many.
    ///
    /// It leaves some only if it has decided, and after that takes none.
    pub fn push(&mut self, chunk: &[u8]) -> usize {
        let mut taken = 0;
        while !self.open.is_empty() && taken < chunk.len() {
            taken += self.buffer.append(&chunk[taken..]);
            self.advance();
        }
        taken
    }

    /// The answer, once it is final. The metadata alone may settle it, before any push.
    pub fn decided(&self) -> Option<Computed<'a>> {
        self.open.is_empty().then(|| self.finish())
    }

    /// All the bytes taken so far. The resource is these, followed by those not taken.
    pub fn buffered(&self) -> &[u8] {
        self.buffer.bytes()
    }

    /// The answer if no more bytes come: at the end of the input, or when the caller
    /// [stops waiting](https://mimesniff.spec.whatwg.org/#reading-the-resource-header).
    pub fn finish(&self) -> Computed<'a> {
        self.plan.run(self.buffered())
    }

    /// How many more bytes the window has room for.
    #[cfg(feature = "std")]
    pub(crate) fn room(&self) -> usize {
        self.buffer.room()
    }

    /// Takes all of a chunk that fits in the [room](Self::room), even after deciding.
    #[cfg(feature = "std")]
    pub(crate) fn push_all(&mut self, chunk: &[u8]) {
        let mut taken = self.push(chunk);
        while taken < chunk.len() && self.room() > 0 {
            taken += self.buffer.append(&chunk[taken..]);
        }
    }

    fn advance(&mut self) {
        if self.buffer.room() == 0 {
            self.open = &[];
        }
        while let [first, rest @ ..] = self.open {
            match first.test(self.buffer.bytes(), &mut self.cursor) {
                None => return,
                Some(true) => self.open = &[],
                Some(false) => (self.open, self.cursor) = (rest, Cursor::new(0)),
            }
        }
    }
}

impl<const N: usize> fmt::Debug for Stream<'_, N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Stream")
            .field("buffered", &self.buffered().len())
            .field("decided", &self.decided())
            .finish_non_exhaustive()
    }
}
