//! The audit as tuples, of which `_audit.py` makes its records.

use mime_sniff::browsers::{Audit, Browser, Request, Verdict};
use pyo3::prelude::*;

use crate::format::Identifier;
use crate::input::{header_bytes, invalid};
use crate::source::examine;

type Fields = (String, &'static str, &'static str, bool, bool, bool, bool);
type Outcome = (bool, Fields, Vec<(&'static str, Fields)>, Vec<(&'static str, &'static str)>);

#[pyfunction]
pub fn audit(
    body: &Bound<'_, PyAny>,
    headers: Vec<(Bound<'_, PyAny>, Bound<'_, PyAny>)>,
    url: Option<&str>,
    destination: Option<&str>,
    cross_origin: bool,
) -> PyResult<Outcome> {
    let destination = destination.map(str::parse).transpose().map_err(|cause| invalid("destination", cause))?;
    let request = Request::new().cross_origin(cross_origin);
    let request = destination.map_or(request, |destination| request.destination(destination));
    let request = url.map_or(Ok(request), |url| request.url(url)).map_err(|cause| invalid("url", cause))?;
    let headers: Vec<_> =
        headers.iter().map(|(name, value)| Ok((header_bytes(name)?, header_bytes(value)?))).collect::<PyResult<_>>()?;

    let headers = headers.iter().map(|(name, value)| (&**name, &**value));
    let Identifier(identifier) = Identifier::built_in();
    let audit = examine(
        body,
        |bytes| {
            let Ok(audit) = Audit::for_file(identifier, request, headers.clone(), bytes);
            audit
        },
        |file| Audit::for_file(identifier, request, headers.clone(), file),
    )?;
    let browsers = Browser::all().map(|browser| (browser.name(), fields(audit.browser(browser)))).collect();
    Ok((audit.is_active(), fields(audit.standard()), browsers, audit.safe_headers().collect()))
}

fn fields(verdict: Verdict<'_>) -> Fields {
    (
        verdict.computed_type().to_string(),
        verdict.rule(),
        verdict.loads_as().as_str(),
        verdict.is_active(),
        verdict.depends_on_url(),
        verdict.runs_as_script(),
        verdict.may_open_after_download(),
    )
}
