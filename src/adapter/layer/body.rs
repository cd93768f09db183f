//! The body of a response that has passed the layer.

use std::boxed::Box;
use std::fmt;
use std::pin::Pin;
use std::task::Context;

use bytes::Bytes;
use http_body::{Body, SizeHint};
use pin_project_lite::pin_project;

use crate::adapter::body::{Frames, Polled};
use crate::adapter::replay::Replay;

/// Boxed, because the response moves after its body was first polled.
type Replayed<B> = Replay<Frames<Pin<Box<B>>>>;

pin_project! {
    /// The body of a [`SniffService`](super::SniffService)'s response: the inner service's, whole.
    pub struct ResponseBody<B> where B: Body<Data = Bytes> {
        #[pin]
        kind: Kind<B>,
    }
}

pin_project! {
    #[project = Projected]
    enum Kind<B> where B: Body<Data = Bytes> {
        Untouched { #[pin] body: B },
        Replayed { body: Box<Replayed<B>> },
    }
}

impl<B: Body<Data = Bytes, Error: 'static>> ResponseBody<B> {
    pub(super) fn untouched(body: B) -> Self {
        Self { kind: Kind::Untouched { body } }
    }

    pub(super) fn replayed(body: Replayed<B>) -> Self {
        Self { kind: Kind::Replayed { body: Box::new(body) } }
    }

    fn inner(&self) -> &dyn Body<Data = Bytes, Error = B::Error> {
        match &self.kind {
            Kind::Untouched { body } => body,
            Kind::Replayed { body } => body,
        }
    }
}

/// The inner body's default. Layers that answer some requests themselves, as for CORS, need it.
impl<B: Body<Data = Bytes, Error: 'static> + Default> Default for ResponseBody<B> {
    fn default() -> Self {
        Self::untouched(B::default())
    }
}

impl<B: Body<Data = Bytes, Error: 'static>> Body for ResponseBody<B> {
    type Data = Bytes;
    type Error = B::Error;

    fn poll_frame(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Polled<B::Error> {
        match self.project().kind.project() {
            Projected::Untouched { body } => body.poll_frame(cx),
            Projected::Replayed { body } => Pin::new(body).poll_frame(cx),
        }
    }

    fn is_end_stream(&self) -> bool {
        self.inner().is_end_stream()
    }

    fn size_hint(&self) -> SizeHint {
        self.inner().size_hint()
    }
}

impl<B: Body<Data = Bytes, Error: 'static>> fmt::Debug for ResponseBody<B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ResponseBody").field("size_hint", &self.size_hint()).finish_non_exhaustive()
    }
}
