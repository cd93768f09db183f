//! An axum endpoint that stores uploaded images and PDFs, and serves them back. Its memory does not
//! grow with the upload.
//!
//! ```text
//! cargo run --example upload --features upload -- FOLDER
//! curl -F file=@photo.png http://127.0.0.1:3000/
//! curl -i http://127.0.0.1:3000/ID-THAT-IT-GAVE
//! ```

use std::error::Error;
use std::io::{self, ErrorKind};
use std::path::PathBuf;
use std::sync::LazyLock;

use axum::Router;
use axum::body::Body;
use axum::extract::{DefaultBodyLimit, Multipart, Path, State};
use axum::http::StatusCode;
use axum::response::{AppendHeaders, ErrorResponse, IntoResponse, Result};
use axum::routing::{get, post};
use mime_sniff::{Claim, Policy, Refused};
use tempfile::NamedTempFile;
use tokio::io::AsyncWriteExt;
use tokio::task::spawn_blocking;
use tokio_util::io::ReaderStream;

static POLICY: LazyLock<Policy> =
    LazyLock::new(|| Policy::new(["photo", "application/pdf"]).expect("these name known formats"));
const LARGEST_REQUEST: usize = 1 << 30;

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Box<dyn Error>> {
    let folder = std::env::args_os().nth(1).ok_or("usage: upload FOLDER")?;
    let listener = tokio::net::TcpListener::bind("127.0.0.1:3000").await?;
    Ok(axum::serve(listener, app(folder.into())).await?)
}

/// Stores the first field of a form in `folder`, and answers with an ID. `GET /ID` gives the file back.
pub fn app(folder: PathBuf) -> Router {
    Router::new()
        .route("/", post(upload))
        .route("/{id}", get(download))
        .layer(DefaultBodyLimit::max(LARGEST_REQUEST))
        .with_state(folder)
}

async fn upload(State(folder): State<PathBuf>, mut form: Multipart) -> Result<(StatusCode, String)> {
    let mut field = form.next_field().await?.ok_or((StatusCode::BAD_REQUEST, "the form is empty"))?;
    let [name, sent] = [field.file_name(), field.content_type()].map(|text| text.map(String::from));

    // Dropping `received` removes the file, so an upload that is refused or broken off leaves nothing behind.
    let create = || tempfile::Builder::new().prefix("").rand_bytes(24).tempfile_in(folder);
    let received = spawn_blocking(create).await.map_err(internal)?.map_err(internal)?;
    let mut file = tokio::fs::File::from_std(received.as_file().try_clone().map_err(internal)?);
    while let Some(chunk) = field.chunk().await? {
        file.write_all(&chunk).await.map_err(internal)?;
    }
    file.flush().await.map_err(internal)?;

    // Deciding reads from the disk, which must not hold up other requests.
    let decide = move || store(received, Claim::new().file_name(name.as_deref()).content_type(sent.as_deref()));
    match spawn_blocking(decide).await.map_err(internal)?.map_err(internal)? {
        Ok(id) => Ok((StatusCode::CREATED, id)),
        Err(refused) => Ok((StatusCode::UNSUPPORTED_MEDIA_TYPE, refused.to_string())),
    }
}

/// Keeps the file as `ID`, and its headers as `ID.headers`. They hold the safe name, which a browser saves it under.
fn store(received: NamedTempFile, claim: Claim<'_>) -> io::Result<Result<String, Refused>> {
    let upload = match POLICY.accept_reader(received.as_file(), claim)? {
        Ok(upload) => upload,
        Err(refused) => return Ok(Err(refused)),
    };
    let headers: String = upload.headers().map(|(name, value)| format!("{name}: {value}\n")).collect();
    std::fs::write(received.path().with_extension("headers"), headers)?;
    let (_, path) = received.keep()?;
    Ok(Ok(path.file_name().unwrap_or_default().display().to_string()))
}

async fn download(State(folder): State<PathBuf>, Path(id): Path<String>) -> Result<impl IntoResponse> {
    if !id.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
        return Err(StatusCode::NOT_FOUND.into());
    }
    // A file that has no headers has not been accepted.
    let path = folder.join(id);
    let headers =
        tokio::fs::read_to_string(path.with_extension("headers")).await.map_err(|error| match error.kind() {
            ErrorKind::NotFound | ErrorKind::InvalidFilename => StatusCode::NOT_FOUND.into(),
            _ => internal(error),
        })?;
    let pairs = headers.lines().filter_map(|line| line.split_once(": "));
    let headers: Vec<_> = pairs.map(|(name, value)| (name.to_owned(), value.to_owned())).collect();
    let file = tokio::fs::File::open(path).await.map_err(internal)?;
    Ok((AppendHeaders(headers), Body::from_stream(ReaderStream::new(file))))
}

fn internal(error: impl Error) -> ErrorResponse {
    eprintln!("upload failed: {error}");
    StatusCode::INTERNAL_SERVER_ERROR.into()
}
