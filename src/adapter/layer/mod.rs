//! A tower layer that labels responses which have no `Content-Type`.

mod body;
mod future;
mod policy;

use std::task::{Context, Poll};
use std::time::Duration;

use bytes::Bytes;
use http::{Request, Response};
use tower_layer::Layer;
use tower_service::Service;

pub use body::ResponseBody;
pub use future::ResponseFuture;

use crate::sniff::Sniffer;

/// Gives each response that has no `Content-Type` a sniffed one, and
/// `X-Content-Type-Options: nosniff`.
///
/// By default the type is never [scriptable](crate::MimeType::is_scriptable): HTML, XML and PDF are
/// labelled as plain text or as binary. The body is unchanged, with its errors and trailers. Once a
/// sniffed body has failed, it [fails again](super#errors).
///
/// These responses pass untouched, and without a wait:
///
/// - those with a `Content-Type`;
/// - encoded ones, so put this layer inside any compression layer;
/// - ranged ones: 206, or any with a `Content-Range`;
/// - bodiless ones: 1xx, 204, 205, 304, answers to `HEAD`, tunnels and empty bodies.
///
/// ```
/// use axum::{Router, body::Body, routing::get};
/// use mime_sniff::adapter::SniffLayer;
///
/// let app: Router = Router::new().route("/", get(|| async { Body::from("GIF89a") })).layer(SniffLayer::new());
/// ```
///
/// # Panics
///
/// The service panics if it must wait for a body outside a Tokio runtime whose timer is enabled.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct SniffLayer {
    sniffer: Sniffer,
    max_wait: Duration,
    scriptable: bool,
    nosniff: bool,
}

impl SniffLayer {
    /// The standard profile, no scriptable type, `nosniff`, and a wait of at most 200 ms.
    pub const fn new() -> Self {
        Self { sniffer: Sniffer::STANDARD, max_wait: Duration::from_millis(200), scriptable: false, nosniff: true }
    }

    /// Picks the profile.
    ///
    /// ```
    /// let layer = mime_sniff::adapter::SniffLayer::new().sniffer(mime_sniff::Sniffer::STANDARD);
    /// ```
    pub const fn sniffer(self, sniffer: Sniffer) -> Self {
        Self { sniffer, ..self }
    }

    /// Limits how long, in all, a response's headers are held back for the start of its body.
    ///
    /// After that, or if the body fails, the type is the answer so far. If no byte has come, the
    /// response gets `nosniff` and no type, which lets a browser sniff any type but a scriptable one.
    ///
    /// ```
    /// let layer = mime_sniff::adapter::SniffLayer::new().max_wait(std::time::Duration::from_secs(1));
    /// ```
    pub const fn max_wait(self, max_wait: Duration) -> Self {
        Self { max_wait, ..self }
    }

    /// Allows scriptable types, except on a response that already says `nosniff`. Whoever wrote a
    /// body can then run scripts in your origin, so use this for trusted content only.
    ///
    /// ```
    /// let layer = mime_sniff::adapter::SniffLayer::new().allow_scriptable(true);
    /// ```
    pub const fn allow_scriptable(self, yes: bool) -> Self {
        Self { scriptable: yes, ..self }
    }

    /// Says whether to add `nosniff`. Without it, a browser may take a response for HTML if the
    /// wait ran out before its first byte.
    ///
    /// ```
    /// let layer = mime_sniff::adapter::SniffLayer::new().add_nosniff(false);
    /// ```
    pub const fn add_nosniff(self, yes: bool) -> Self {
        Self { nosniff: yes, ..self }
    }
}

impl Default for SniffLayer {
    fn default() -> Self {
        Self::new()
    }
}

impl<S> Layer<S> for SniffLayer {
    type Service = SniffService<S>;

    fn layer(&self, inner: S) -> SniffService<S> {
        SniffService { inner, layer: *self }
    }
}

/// The service that [`SniffLayer`] makes.
///
/// ```
/// use http::{Request, Response};
/// use http_body_util::BodyExt;
/// use mime_sniff::adapter::SniffLayer;
/// use tower::{Layer, ServiceExt, service_fn};
///
/// # #[tokio::main(flavor = "current_thread")] async fn main() -> Result<(), Box<dyn std::error::Error>> {
/// let page = service_fn(async |_| Response::builder().body(String::from("<html>")));
/// let response = SniffLayer::new().layer(page).oneshot(Request::new(())).await?;
/// assert_eq!(response.headers()["content-type"], "text/plain");
/// assert_eq!(response.collect().await?.to_bytes(), "<html>");
/// # Ok(()) }
/// ```
#[derive(Clone, Debug)]
pub struct SniffService<S> {
    inner: S,
    layer: SniffLayer,
}

impl<S, R, B> Service<Request<R>> for SniffService<S>
where
    S: Service<Request<R>, Response = Response<B>>,
    B: http_body::Body<Data = Bytes, Error: 'static>,
{
    type Response = Response<ResponseBody<B>>;
    type Error = S::Error;
    type Future = ResponseFuture<S::Future, B>;

    fn poll_ready(&mut self, cx: &mut Context<'_>) -> Poll<Result<(), S::Error>> {
        self.inner.poll_ready(cx)
    }

    fn call(&mut self, request: Request<R>) -> Self::Future {
        let method = request.method().clone();
        ResponseFuture::new(self.layer, method, self.inner.call(request))
    }
}
