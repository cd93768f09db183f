//! The upload example on a socket, and a sender that controls each write.

#[allow(dead_code, reason = "the example's `main` is not called")]
#[path = "../../examples/upload.rs"]
mod example;

use std::path::Path;
use std::time::Duration;

use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpListener, TcpStream};

pub const PNG: &[u8] = include_bytes!("../data/samples/whole/still.png");
pub const FORM_END: &[u8] = b"\r\n--boundary--\r\n";

async fn connect(folder: &Path) -> TcpStream {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let socket = TcpStream::connect(listener.local_addr().unwrap()).await.unwrap();
    socket.set_nodelay(true).unwrap();
    tokio::spawn(axum::serve(listener, example::app(folder.into())).into_future());
    socket
}

/// Starts the endpoint, and gives the head and the body of its answer to a `GET`.
pub async fn get(folder: &Path, name: &str) -> (String, Vec<u8>) {
    let mut socket = connect(folder).await;
    // HTTP/1.0, so that the body is not sent in chunks.
    socket.write_all(format!("GET /{name} HTTP/1.0\r\n\r\n").as_bytes()).await.unwrap();
    let mut bytes = Vec::new();
    unless_hung(socket.read_to_end(&mut bytes)).await.unwrap();
    let body = bytes.split_off(bytes.windows(4).position(|four| four == b"\r\n\r\n").unwrap() + 4);
    (String::from_utf8(bytes).unwrap(), body)
}

/// Starts the endpoint, and sends all that comes before a file of `len` bytes, which claims to be a PNG.
pub async fn begin_upload(folder: &Path, len: usize) -> TcpStream {
    let mut socket = connect(folder).await;
    let field = "--boundary\r\nContent-Disposition: form-data; name=file; filename=../a\r\n\
                 Content-Type: image/png\r\n\r\n";
    let head = format!(
        "POST / HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\
         Content-Type: multipart/form-data; boundary=boundary\r\nContent-Length: {}\r\n\r\n{field}",
        field.len() + len + FORM_END.len()
    );
    socket.write_all(head.as_bytes()).await.unwrap();
    socket
}

/// Turns a hang into a failure.
pub async fn unless_hung<T>(future: impl Future<Output = T>) -> T {
    tokio::time::timeout(Duration::from_secs(300), future).await.expect("the endpoint hangs")
}

/// The status and the body of the answer.
pub async fn answer(mut socket: TcpStream) -> (u16, String) {
    let mut text = String::new();
    unless_hung(socket.read_to_string(&mut text)).await.unwrap();
    (text[9..12].parse().unwrap(), text.split_once("\r\n\r\n").unwrap().1.to_owned())
}
