//! The examples, over real connections on loopback.

#[allow(dead_code, reason = "the example's `main` is not called")]
#[path = "../../examples/client.rs"]
mod client;

use std::io::Read;
use std::path::Path;
use std::time::Duration;

use crate::uploader::{FORM_END, PNG, answer, begin_upload, get, unless_hung};
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader};
use tokio::net::{TcpListener, TcpStream};

/// Pauses after each byte, so that the peer reads it alone.
async fn drip(socket: &mut TcpStream, bytes: &[u8]) {
    for &byte in bytes {
        socket.write_u8(byte).await.unwrap();
        tokio::time::sleep(Duration::from_millis(1)).await;
    }
}

fn files(folder: &Path) -> usize {
    folder.read_dir().unwrap().count()
}

#[tokio::test]
async fn an_upload_sent_a_byte_at_a_time_is_stored() {
    let folder = tempfile::tempdir().unwrap();
    let mut socket = begin_upload(folder.path(), PNG.len()).await;
    drip(&mut socket, PNG).await;
    socket.write_all(FORM_END).await.unwrap();
    let (status, name) = answer(socket).await;
    assert_eq!(status, 201);
    assert_eq!(std::fs::read(folder.path().join(name)).unwrap(), PNG);
}

#[tokio::test]
async fn an_image_is_served_back_inline_and_a_pdf_as_an_attachment() {
    let folder = tempfile::tempdir().unwrap();
    for (bytes, name, content_type, kind) in
        [(PNG, "a.png", "image/png", "inline"), (b"%PDF-1.7\n%%EOF", "a.pdf", "application/octet-stream", "attachment")]
    {
        let mut socket = begin_upload(folder.path(), bytes.len()).await;
        socket.write_all(&[bytes, FORM_END].concat()).await.unwrap();
        let (head, body) = get(folder.path(), &answer(socket).await.1).await;
        let expected = format!(
            "200 OK\r\ncontent-type: {content_type}\r\nx-content-type-options: nosniff\r\n\
             content-disposition: {kind}; filename=\"{name}\"\r\n"
        );
        assert!(head.contains(&expected), "{head}");
        assert_eq!(body, bytes);
    }
}

#[tokio::test]
async fn only_finished_uploads_are_served() {
    let root = support::folder(&[("a", ""), ("a.headers", ""), ("in/b", ""), ("in/d/e", "")]);
    for name in ["b", "c", "..%2Fa", "d%2F..%2F..%2Fa"] {
        let (head, _) = get(&root.path().join("in"), name).await;
        assert!(head.contains(" 404 "), "{name}: {head}");
    }
}

#[tokio::test]
async fn a_refused_upload_leaves_no_file() {
    for body in [&b"GIF89a"[..], b"<svg/>", b"PK\x03\x04", b""] {
        let folder = tempfile::tempdir().unwrap();
        let mut socket = begin_upload(folder.path(), body.len()).await;
        socket.write_all(&[body, FORM_END].concat()).await.unwrap();
        let (status, message) = answer(socket).await;
        assert!(status == 415 && message.starts_with("This file "), "{status} {message}");
        assert_eq!(files(folder.path()), 0);
    }
}

#[tokio::test]
async fn an_upload_dropped_mid_body_leaves_no_file() {
    for sent in [PNG[..3].to_vec(), PNG.repeat(200)] {
        let folder = tempfile::tempdir().unwrap();
        let mut socket = begin_upload(folder.path(), 100_000).await;
        socket.write_all(&sent).await.unwrap();
        unless_hung(async {
            while files(folder.path()) == 0 {
                tokio::task::yield_now().await;
            }
        })
        .await;
        socket.shutdown().await.unwrap();
        // axum's status for a body that could not be read.
        assert_eq!(answer(socket).await.0, 500);
        assert_eq!(files(folder.path()), 0);
    }
}

/// Runs the client against a server that promises `len` bytes, drips `body` and hangs up.
async fn download(headers: &str, body: &[u8], len: usize) -> (Result<String, String>, Vec<u8>) {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let url = format!("http://{}/", listener.local_addr().unwrap());
    let (head, body) = (format!("HTTP/1.1 200 OK\r\nContent-Length: {len}\r\n{headers}\r\n"), body.to_vec());
    let server = tokio::spawn(async move {
        let mut socket = listener.accept().await.unwrap().0;
        socket.set_nodelay(true).unwrap();
        let mut lines = BufReader::new(&mut socket).lines();
        while !lines.next_line().await.unwrap().unwrap().is_empty() {}
        socket.write_all(head.as_bytes()).await.unwrap();
        drip(&mut socket, &body).await;
    });
    let mut received = Vec::new();
    let result = client::download(&reqwest::Client::builder().no_proxy().build().unwrap(), &url, &mut received).await;
    server.abort();
    (result.map(|(mime_type, _)| mime_type.to_string()).map_err(|error| error.to_string()), received)
}

#[tokio::test]
async fn the_client_computes_types_as_a_browser_would() {
    for (headers, body, expected) in [
        ("", &b"\n<html>hello"[..], "text/html"),
        ("", b"", "text/plain"),
        ("X-Content-Type-Options: nosniff\r\n", b"<html>", "text/plain"),
        ("Content-Type: image/gif\r\n", PNG, "image/png"),
        ("Content-Type: text/plain\r\n", b"more than sixteen chunks, then \0", "application/octet-stream"),
        ("Content-Type: text/html; charset=gbk\r\nContent-Type: text/html\r\n", PNG, "text/html;charset=gbk"),
    ] {
        assert_eq!(download(headers, body, body.len()).await, (Ok(expected.into()), body.to_vec()), "{headers}");
    }
}

#[tokio::test]
async fn the_client_sniffs_only_decoded_bodies() {
    let mut gzip = Vec::new();
    flate2::read::GzEncoder::new(&b"<html>"[..], flate2::Compression::fast()).read_to_end(&mut gzip).unwrap();
    let download = async |headers| download(headers, &gzip, gzip.len()).await;

    assert_eq!(download("Content-Encoding: gzip\r\n").await, (Ok("text/html".into()), b"<html>".to_vec()));
    assert_eq!(download("").await.0.unwrap(), "application/x-gzip");
    assert!(download("Content-Encoding: compress\r\n").await.0.unwrap_err().contains("Content-Encoding"));
}

#[tokio::test]
async fn the_client_reports_a_connection_dropped_mid_body() {
    // Before the answer, and after it.
    for (sent, stored) in [("GIF", ""), ("GIF89a...", "GIF89a...")] {
        let (result, received) = download("", sent.as_bytes(), 100).await;
        assert!(result.unwrap_err().contains("body"));
        assert_eq!(received, stored.as_bytes());
    }
}
