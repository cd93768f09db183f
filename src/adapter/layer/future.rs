//! Waiting for a response, and then for the start of its body.

use std::boxed::Box;
use std::fmt;
use std::pin::Pin;
use std::task::{Context, Poll, ready};

use bytes::Bytes;
use http::response::Parts;
use http::{Method, Response};
use http_body::Body;
use pin_project_lite::pin_project;
use tokio::time::{Instant, Sleep, sleep};

use super::{ResponseBody, SniffLayer};
use crate::adapter::body::Frames;
use crate::adapter::lookahead::Lookahead;
use crate::adapter::replay::Piece;

pin_project! {
    /// The future of a [`SniffService`](super::SniffService).
    pub struct ResponseFuture<F, B> where B: Body<Data = Bytes> {
        #[pin]
        response: F,
        layer: SniffLayer,
        method: Method,
        // Boxed, so that responses which pass untouched do not pay for the window.
        waiting: Option<Box<Waiting<B>>>,
    }
}

impl<F, B: Body<Data = Bytes>> ResponseFuture<F, B> {
    pub(super) fn new(layer: SniffLayer, method: Method, response: F) -> Self {
        Self { response, layer, method, waiting: None }
    }
}

impl<F, B, E> Future for ResponseFuture<F, B>
where
    F: Future<Output = Result<Response<B>, E>>,
    B: Body<Data = Bytes, Error: 'static>,
{
    type Output = Result<Response<ResponseBody<B>>, E>;

    fn poll(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Self::Output> {
        let this = self.project();
        let mut waiting = match this.waiting.take() {
            Some(waiting) => waiting,
            None => {
                let response = ready!(this.response.poll(cx))?;
                let Some(metadata) = this.layer.metadata(this.method, &response) else {
                    return Poll::Ready(Ok(response.map(ResponseBody::untouched)));
                };
                let (parts, body) = response.into_parts();
                let body = Lookahead::new(this.layer.sniffer, metadata, Frames::new(Box::pin(body)));
                Box::new(Waiting { parts, body, timer: None })
            }
        };
        let Poll::Ready(cut_short) = waiting.poll(this.layer, cx) else {
            *this.waiting = Some(waiting);
            return Poll::Pending;
        };
        let Waiting { mut parts, body, .. } = *waiting;
        // Otherwise the body turned out to be empty.
        if cut_short || !body.stream.buffered().is_empty() {
            this.layer.label(&mut parts.headers, &body.stream);
        }
        Poll::Ready(Ok(Response::from_parts(parts, ResponseBody::replayed(body.replay))))
    }
}

impl<F, B: Body<Data = Bytes>> fmt::Debug for ResponseFuture<F, B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ResponseFuture").field("layer", &self.layer).finish_non_exhaustive()
    }
}

struct Waiting<B: Body<Data = Bytes>> {
    parts: Parts,
    body: Lookahead<'static, Frames<Pin<Box<B>>>>,
    /// Started when the body first keeps us waiting, which most never do.
    timer: Option<Pin<Box<Sleep>>>,
}

impl<B: Body<Data = Bytes, Error: 'static>> Waiting<B> {
    /// Tells whether an error or the timer came before the final answer.
    fn poll(&mut self, layer: &SniffLayer, cx: &mut Context<'_>) -> Poll<bool> {
        match self.body.poll_final(cx) {
            Poll::Ready(Ok(())) => Poll::Ready(false),
            Poll::Ready(Err(error)) => {
                self.body.replay.hold(Piece::Error(error));
                Poll::Ready(true)
            }
            Poll::Pending => {
                let timer = self.timer.get_or_insert_with(|| Box::pin(sleep(layer.max_wait)));
                // A busy body can use up the task's budget, and a timer without budget never fires.
                if timer.deadline() <= Instant::now() {
                    Poll::Ready(true)
                } else {
                    timer.as_mut().poll(cx).map(|()| true)
                }
            }
        }
    }
}
