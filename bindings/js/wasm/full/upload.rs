//! The entry `mime-sniff/upload`.

use mime_sniff::{Accepted, Cause, Claim, Essence, Finding, Format, Refused};

use super::fields::{Fields, answer};
use super::host_file::with_file;
use super::policies::policy_in;
use crate::exchange::{Answer, with_arguments};

/// Takes a `Content-Type` and a file name.
#[unsafe(no_mangle)]
extern "C" fn accept(passed_len: isize, slot: usize) -> Answer {
    let (content_type, file_name) = with_arguments(|mut arguments| (arguments.string(), arguments.string()));
    let claim = Claim::new().content_type(content_type.as_deref()).file_name(file_name.as_deref());
    let Ok(decision) = with_file(passed_len, |file| policy_in(slot).accept_at(file, claim));
    answer(|fields| match &decision {
        Ok(upload) => describe_accepted(upload, fields.flag(true)),
        Err(refused) => describe_refused(refused, fields.flag(false)),
    })
}

fn describe_accepted(upload: &Accepted, fields: &mut Fields<'_>) {
    fields.text(upload.file_name()).headers(upload.headers());
    // The headers of a preview differ only for a PDF, so JavaScript copies the others.
    let is_pdf = upload.format() == Essence::APPLICATION_PDF.as_str();
    fields.flag(is_pdf);
    if is_pdf {
        fields.headers(upload.preview_headers());
    }
    fields.names(upload.findings().map(Finding::as_str)).name(upload.charset());
    describe_dimensions(upload.dimensions(), fields);
    fields.name(upload.format().as_str());
}

fn describe_refused(refused: &Refused, fields: &mut Fields<'_>) {
    fields.name(refused.reason().as_str()).text(refused);
    fields.name(refused.cause().map(Cause::as_str)).optional(refused.limit());
    describe_dimensions(refused.dimensions(), fields);
    fields.name(refused.format().as_str());
}

fn describe_dimensions(dimensions: Option<(u32, u32)>, fields: &mut Fields<'_>) {
    let (width, height) = dimensions.unzip();
    fields.optional(width).optional(height);
}

#[unsafe(no_mangle)]
extern "C" fn extensions(slot: usize) -> Answer {
    answer(|fields| {
        fields.names(policy_in(slot).extensions());
    })
}

/// Takes a file name for the headers.
#[unsafe(no_mangle)]
extern "C" fn inspect(passed_len: isize) -> Answer {
    let file_name = with_arguments(|mut arguments| arguments.string());
    let Ok(inspection) = with_file(passed_len, |file| mime_sniff::inspect_at(file));
    answer(|fields| {
        fields.names(inspection.findings().map(Finding::as_str)).name(inspection.cause().map(Cause::as_str));
        fields.name(inspection.charset()).headers(inspection.serving_headers(file_name.as_deref()));
        describe_dimensions(inspection.dimensions(), fields);
        fields.name(inspection.format().as_str());
    })
}

/// Takes a format's name and a file name.
#[unsafe(no_mangle)]
extern "C" fn serving_headers() -> Answer {
    let (name, file_name) = with_arguments(|mut arguments| (arguments.string(), arguments.string()));
    let Some(format) = name.as_deref().and_then(Format::from_name) else { return Answer::Null };
    answer(|fields| {
        fields.headers(mime_sniff::browsers::serving_headers(format, file_name.as_deref()));
    })
}
