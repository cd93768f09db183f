//! The entry `mime-sniff/audit`.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::error::Error;

use mime_sniff::Identifier;
use mime_sniff::browsers::{Audit, Browser, Request, Verdict};

use super::fields::{Fields, answer};
use super::host_file::with_file;
use crate::exchange::{Answer, with_arguments, with_latin1};

#[unsafe(no_mangle)]
extern "C" fn audit_window() -> usize {
    Audit::window()
}

/// Takes a URL, a destination, and then each header's name and value, up to an absent name.
#[unsafe(no_mangle)]
extern "C" fn audit(passed_len: isize, cross_origin: bool) -> Answer {
    let (url, destination, headers) = with_arguments(|mut arguments| {
        let (url, destination) = (arguments.string(), arguments.string());
        let mut next = || with_latin1(arguments.units(), |bytes| bytes.map(<[u8]>::to_vec));
        (url, destination, Vec::from_iter(core::iter::from_fn(|| Some((next()?, next()?)))))
    });
    let request = match request(url.as_deref(), destination.as_deref()) {
        Ok(request) => request.cross_origin(cross_origin),
        Err(error) => return Answer::error(error),
    };
    let Ok(audit) = with_file(passed_len, |file| Audit::for_file(Identifier::BUILT_IN, request, &headers, file));
    answer(|fields| describe(&audit, fields))
}

fn request<'a>(url: Option<&'a str>, destination: Option<&str>) -> Result<Request<'a>, Box<dyn Error>> {
    let mut request = Request::new();
    if let Some(url) = url {
        request = request.url(url)?;
    }
    if let Some(destination) = destination {
        request = request.destination(destination.parse()?);
    }
    Ok(request)
}

fn describe(audit: &Audit<'_>, fields: &mut Fields<'_>) {
    fields.flag(audit.is_active());
    describe_verdict(audit.standard(), fields);
    fields.names(Browser::all().map(Browser::name));
    for browser in Browser::all() {
        describe_verdict(audit.browser(browser), fields);
        fields.text(browser.version()).text(browser.not_observed());
    }
    fields.headers(audit.safe_headers());
}

fn describe_verdict(verdict: Verdict<'_>, fields: &mut Fields<'_>) {
    fields.text(verdict.computed_type()).text(verdict.rule()).text(verdict.loads_as().as_str());
    fields.flag(verdict.is_active()).flag(verdict.runs_as_script());
    fields.flag(verdict.depends_on_url()).flag(verdict.may_open_after_download());
}
