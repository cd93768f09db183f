//! The tower layer. Time is paused, except where a socket is used.

use std::convert::Infallible;
use std::future::ready;
use std::time::Duration;

use crate::script::{self, HOUR, Script, Step, data};
use bytes::Bytes;
use futures_util::stream;
use http::{Method, Request, Response};
use http_body::{Body, Frame};
use http_body_util::{BodyExt, StreamBody};
use mime_sniff::adapter::{ResponseBody, SniffLayer};
use tower::{Layer, ServiceExt, service_fn};

const LAYER: SniffLayer = SniffLayer::new();
const NOSNIFF: Option<&str> = Some("nosniff");

async fn pass<B: Body<Data = Bytes, Error: 'static>>(
    layer: SniffLayer,
    method: Method,
    response: Response<B>,
) -> Response<ResponseBody<B>> {
    let mut response = Some(response);
    let service = layer.layer(service_fn(|_| ready(Ok::<_, Infallible>(response.take().unwrap()))));
    service.oneshot(Request::builder().method(method).body(()).unwrap()).await.unwrap()
}

async fn serve(layer: SniffLayer, steps: impl IntoIterator<Item = Step>) -> Response<ResponseBody<Script>> {
    pass(layer, Method::GET, Response::new(Script::new(steps))).await
}

fn labels<B>(response: &Response<B>) -> (Option<&str>, Option<&str>) {
    let header = |name| response.headers().get(name).map(|value| value.to_str().unwrap());
    (header("content-type"), header("x-content-type-options"))
}

#[tokio::test]
async fn labels_a_response_and_keeps_its_body_and_trailers() {
    let response = serve(LAYER, [data("GIF"), data("89a"), data("..."), Step::Trailers]).await;
    assert_eq!(labels(&response), (Some("image/gif"), NOSNIFF));
    let collected = response.collect().await.unwrap();
    assert_eq!(collected.trailers(), Some(&script::trailers()));
    assert_eq!(collected.to_bytes(), "GIF89a...");
}

#[tokio::test]
async fn no_profile_assigns_a_scriptable_type_unless_allowed() {
    let sniffers = [
        mime_sniff::Sniffer::STANDARD,
        #[cfg(feature = "extended")]
        mime_sniff::Sniffer::EXTENDED,
        #[cfg(feature = "legacy")]
        mime_sniff::Sniffer::WHATWG_2018,
        #[cfg(feature = "legacy")]
        mime_sniff::Sniffer::HTML5_2007,
    ];
    for layer in sniffers.map(|sniffer| LAYER.sniffer(sniffer)) {
        for (body, scriptable) in [("<html>", "text/html"), ("%PDF-1.7", "application/pdf")] {
            assert_eq!(labels(&serve(layer, [data(body)]).await), (Some("text/plain"), NOSNIFF), "{layer:?}");
            let layer = layer.allow_scriptable(true);
            assert_eq!(labels(&serve(layer, [data(body)]).await), (Some(scriptable), NOSNIFF), "{layer:?}");
            let marked = Response::builder().header("x-content-type-options", "nosniff").body(body.to_owned());
            assert_eq!(labels(&pass(layer, Method::GET, marked.unwrap()).await).0, Some("text/plain"), "{layer:?}");
        }
    }
}

#[cfg(feature = "extended")]
#[tokio::test]
async fn uses_the_profiles_whole_window() {
    let steps = || crate::cases::late_docx().chunks(100).map(data).collect::<Vec<_>>();
    assert_eq!(labels(&serve(LAYER, steps()).await).0, Some("application/zip"));
    let response = serve(LAYER.sniffer(mime_sniff::Sniffer::EXTENDED), steps()).await;
    assert_eq!(labels(&response).0, Some("application/vnd.openxmlformats-officedocument.wordprocessingml.document"));
    assert_eq!(response.collect().await.unwrap().to_bytes(), crate::cases::late_docx());
}

#[tokio::test]
async fn nosniff_can_be_left_out() {
    assert_eq!(labels(&serve(LAYER.add_nosniff(false), [data("<html>")]).await), (Some("text/plain"), None));
}

#[tokio::test]
async fn leaves_typed_encoded_ranged_and_bodiless_responses_alone() {
    let by_header = [
        ("content-type", "text/csv"),
        ("content-type", ""),
        ("content-encoding", "gzip"),
        ("content-encoding", "identity, br"),
        ("transfer-encoding", "gzip, chunked"),
        ("content-range", "bytes 0-5/9"),
    ];
    let cases = (by_header.into_iter().map(|(name, value)| (Method::GET, Response::builder().header(name, value))))
        .chain([101, 103, 204, 205, 206, 304].map(|status| (Method::GET, Response::builder().status(status))))
        .chain([Method::HEAD, Method::CONNECT].map(|method| (method, Response::builder())));
    for (method, builder) in cases {
        let response = builder.body(Script::new([data("GIF89a")])).unwrap();
        let (status, headers) = (response.status(), response.headers().clone());
        let response = pass(LAYER, method.clone(), response).await;
        assert_eq!(response.headers(), &headers, "{method} {status}");
        assert_eq!(response.collect().await.unwrap().to_bytes(), "GIF89a");
    }
}

#[tokio::test]
async fn labels_errors_and_bodies_whose_coding_changes_nothing() {
    for (name, value) in [("content-encoding", "identity"), ("transfer-encoding", "chunked")] {
        let response = Response::builder().status(404).header(name, value).body(String::from("gone")).unwrap();
        assert_eq!(labels(&pass(LAYER, Method::GET, response).await), (Some("text/plain"), NOSNIFF));
    }
}

#[tokio::test]
async fn leaves_an_empty_body_alone_even_if_it_gave_no_hint() {
    let response = pass(LAYER, Method::GET, Response::new(String::new())).await;
    assert!(response.headers().is_empty() && response.body().is_end_stream());
    let response = serve(LAYER, [data("")]).await;
    assert!(response.headers().is_empty() && response.body().is_end_stream());
}

#[tokio::test(start_paused = true)]
async fn a_slow_body_gets_the_answer_so_far_and_arrives_whole() {
    let steps = || [data("GIF"), HOUR, data("89a")];
    let response = serve(LAYER, steps()).await;
    assert_eq!(labels(&response), (Some("text/plain"), NOSNIFF));
    assert_eq!(response.collect().await.unwrap().to_bytes(), "GIF89a");
    assert_eq!(labels(&serve(LAYER.max_wait(Duration::MAX), steps()).await).0, Some("image/gif"));
}

#[tokio::test(start_paused = true)]
async fn the_limit_is_on_the_whole_wait_not_on_each_chunk() {
    let drip = b"GIF89a".iter().flat_map(|&byte| [data([byte]), Step::Wait(Duration::from_millis(150))]);
    assert_eq!(labels(&serve(LAYER, drip).await).0, Some("text/plain"));
}

#[tokio::test(start_paused = true)]
async fn a_body_that_has_not_begun_gets_only_nosniff() {
    assert_eq!(labels(&serve(LAYER, [HOUR, data("<html>")]).await), (None, NOSNIFF));
}

/// The body is not `Unpin` either.
#[tokio::test]
async fn a_body_that_uses_up_the_tasks_budget_cannot_stall_the_response() {
    let busy = stream::once(async {
        for _ in 0..100_000_000 {
            // Always ready, but counted against the budget.
            tokio::io::AsyncReadExt::read_u8(&mut tokio::io::empty()).await.unwrap_err();
        }
        Ok::<_, Infallible>(Frame::data(Bytes::from("GIF89a")))
    });
    let response = pass(LAYER.max_wait(Duration::from_millis(1)), Method::GET, Response::new(StreamBody::new(busy)));
    assert_eq!(labels(&response.await), (None, NOSNIFF));
}

#[tokio::test]
async fn a_bodys_error_keeps_its_place() {
    let mut response = serve(LAYER, [data("hello"), Step::Fail]).await;
    assert_eq!(labels(&response), (Some("text/plain"), NOSNIFF));
    assert_eq!(response.frame().await.unwrap().unwrap().into_data().unwrap(), "hello");
    assert!(!response.body().is_end_stream());
    assert_eq!(response.frame().await.unwrap().unwrap_err().to_string(), "scripted");
}

#[tokio::test]
async fn a_failed_body_never_looks_whole() {
    // The first is undecided at the error, so the layer meets it.
    for start in ["hello!", "GIF89a"] {
        let mut script = Script::new([data(start), Step::Fail, data("more"), Step::Trailers]);
        script.hint = http_body::SizeHint::with_exact(6);
        let mut response = pass(LAYER, Method::GET, Response::new(script)).await;
        assert_eq!(response.frame().await.unwrap().unwrap().into_data().unwrap(), start);
        for _ in 0..3 {
            assert_eq!(response.frame().await.unwrap().unwrap_err().to_string(), "scripted");
            assert_eq!((response.body().is_end_stream(), response.body().size_hint().exact()), (false, None));
        }
    }
}

#[tokio::test]
async fn a_services_error_passes() {
    let service = LAYER.layer(service_fn(|_| ready(Err::<Response<String>, _>("refused"))));
    assert_eq!(service.oneshot(Request::new(())).await.unwrap_err(), "refused");
}
