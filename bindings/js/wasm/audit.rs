//! The entry `mime-sniff/audit`.

use alloc::string::{String, ToString};
use alloc::vec;
use alloc::vec::Vec;

use mime_sniff::browsers::{Audit, Browser, Destination, Request, Verdict};

use crate::exchange::{Answer, Arguments, with_arguments, with_bytes};
use crate::json::Json;

#[unsafe(no_mangle)]
extern "C" fn window() -> usize {
    Audit::window()
}

/// Takes a URL, a destination, and then each header's name and value, up to an absent name.
#[unsafe(no_mangle)]
extern "C" fn audit(len: usize, cross_origin: bool) -> Answer {
    with_arguments(|arguments| judge(len, cross_origin, arguments)).map_or_else(Answer::error, Answer::text)
}

fn judge(len: usize, cross_origin: bool, mut arguments: Arguments<'_>) -> Result<Json, String> {
    let (url, destination_name) = (arguments.string(), arguments.string());
    let mut request = Request::new().cross_origin(cross_origin);
    if let Some(url) = &url {
        request = request.url(url).map_err(|error| error.to_string())?;
    }
    if let Some(name) = &destination_name {
        request = request.destination(name.parse::<Destination>().map_err(|error| error.to_string())?);
    }
    let headers: Vec<_> = core::iter::from_fn(|| arguments.latin1().zip(arguments.latin1())).collect();
    let audit = with_bytes(len, |body| Audit::for_request(request, &headers, body));

    let browsers = Browser::all().map(|browser| {
        let mut members = verdict(audit.browser(browser));
        members.push(("version", Json::text(browser.version())));
        members.push(("notObserved", Json::text(browser.not_observed())));
        (browser.name(), Json::Object(members))
    });
    let safe_headers = audit.safe_headers().map(|(name, value)| Json::Array(vec![Json::text(name), Json::text(value)]));
    Ok(Json::Object(vec![
        ("isActive", Json::Bool(audit.is_active())),
        ("standard", Json::Object(verdict(audit.standard()))),
        ("browsers", Json::Object(browsers.collect())),
        ("safeHeaders", Json::Array(safe_headers.collect())),
    ]))
}

fn verdict(verdict: Verdict<'_>) -> Vec<(&'static str, Json)> {
    vec![
        ("type", Json::text(verdict.computed_type())),
        ("rule", Json::text(verdict.rule())),
        ("loadsAs", Json::text(verdict.loads_as().as_str())),
        ("isActive", Json::Bool(verdict.is_active())),
        ("runsAsScript", Json::Bool(verdict.runs_as_script())),
        ("dependsOnUrl", Json::Bool(verdict.depends_on_url())),
        ("mayOpenAfterDownload", Json::Bool(verdict.may_open_after_download())),
    ]
}
