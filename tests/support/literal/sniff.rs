//! The sniffing algorithms of the standard, of its 2018 edition and of the 2007 draft.

use mime_sniff::Context;

use super::mime::{self, Mime};
use super::signatures;
use super::tables::{Profile, Row};

#[derive(Clone, Debug)]
pub struct Resource {
    pub content_type: Option<Vec<u8>>,
    pub no_sniff: bool,
    pub supported: bool,
    pub content_encoding: bool,
    pub context: Context,
    pub body: Vec<u8>,
}

impl Resource {
    /// A navigation with no flag set.
    pub fn new(content_type: Option<&str>, body: Vec<u8>) -> Self {
        let content_type = content_type.map(Into::into);
        Self {
            content_type,
            no_sniff: false,
            supported: true,
            content_encoding: false,
            context: Context::Browsing,
            body,
        }
    }
}

/// The serialized type, and the id of the row if one decided.
pub type Answer = (Option<String>, Option<String>);

impl Profile {
    /// <https://mimesniff.spec.whatwg.org/#pattern-matching-algorithm>
    pub fn matches(&self, row: &Row, body: &[u8]) -> bool {
        let input = &body[..body.len().min(row.window)];
        let mut s = 0;
        while s < input.len() && row.ignored.contains(&input[s]) {
            s += 1;
        }
        let byte_matches = |(p, values, mask): &(usize, Vec<u8>, u8)| {
            input.get(s + p).is_some_and(|byte| values.contains(&(byte & mask)))
        };
        row.pattern.iter().all(byte_matches)
            && (row.text("algorithm").is_none() || signatures::matches(self, row, input))
    }

    pub fn first(&self, rows: &[&Row], body: &[u8]) -> Option<Answer> {
        let row = rows.iter().find(|row| self.matches(row, body))?;
        Some((row.text("type").map(String::from), row.text("id").map(String::from)))
    }

    pub fn step_then_scan(&self, step: &str, body: &[u8]) -> Answer {
        self.first(&self.step(step), body).unwrap_or_else(|| {
            let binary = body.iter().take(self.text_window).any(|byte| self.classes["binary-data"].contains(byte));
            let (essence, id) = if binary { ("application/octet-stream", "binary") } else { ("text/plain", "text") };
            (Some(essence.into()), Some(id.into()))
        })
    }

    pub fn unknown(&self, body: &[u8], sniff_scriptable: bool) -> Answer {
        let scriptable = self.first(&self.step("scriptable"), body).filter(|_| sniff_scriptable);
        scriptable.unwrap_or_else(|| self.step_then_scan("unknown", body))
    }

    pub fn compute(&self, resource: &Resource) -> Answer {
        let header = resource.content_type.as_deref().map(mime::latin1);
        let apache_bug = header.as_ref().is_some_and(|header| self.lists("apache-bug", header));
        let supplied = header.as_deref().and_then(mime::parse);
        if self.lists("edition", "html5-2007") {
            return self.in_2007(resource, supplied.as_ref(), apache_bug);
        }
        let as_supplied = (supplied.as_ref().map(Mime::serialize), None);
        let fixed = |essence: &str| (Some(essence.into()), None);
        let step = match resource.context {
            Context::Browsing => {
                let algorithm = if self.table("feed").is_empty() { Self::today } else { Self::in_2018 };
                return algorithm(self, resource, supplied.as_ref(), apache_bug).unwrap_or(as_supplied);
            }
            Context::Image => "image",
            Context::AudioVideo => "audio-video",
            Context::Font => "font",
            Context::Plugin if supplied.is_none() => return fixed("application/octet-stream"),
            Context::TextTrack => return fixed("text/vtt"),
            Context::CacheManifest => return fixed("text/cache-manifest"),
            _ => return as_supplied,
        };
        match supplied {
            Some(supplied) if supplied.is_xml() => None,
            Some(supplied) if supplied.is_scriptable() => self.over_scriptable(step, &resource.body),
            _ => self.first(&self.step(step), &resource.body),
        }
        .unwrap_or(as_supplied)
    }

    fn over_scriptable(&self, step: &str, body: &[u8]) -> Option<Answer> {
        let own = self.first(&self.step(step), body);
        let Some(base) = &self.base else { return own };
        own.filter(|_| !self.keys.contains_key("keep-scriptable")).or_else(|| base.over_scriptable(step, body))
    }

    fn is_unknown(&self, supplied: Option<&Mime>) -> bool {
        supplied.is_none_or(|supplied| self.lists("unknown-essences", &supplied.essence))
    }

    /// <https://mimesniff.spec.whatwg.org/#mime-type-sniffing-algorithm>. `None` stands for the
    /// supplied type.
    fn today(&self, resource: &Resource, supplied: Option<&Mime>, apache_bug: bool) -> Option<Answer> {
        let (body, is) = (&resource.body, |test: fn(&Mime) -> bool| supplied.is_some_and(test));
        if is(Mime::is_xml) || is(Mime::is_html) {
            return None;
        }
        if self.is_unknown(supplied) {
            return Some(self.unknown(body, !resource.no_sniff));
        }
        if resource.no_sniff {
            return None;
        }
        if apache_bug {
            return Some(self.step_then_scan("text-or-binary", body));
        }
        self.matched_type(resource, supplied)
    }

    /// The same algorithm at whatwg/mimesniff commit `dc35803`.
    fn in_2018(&self, resource: &Resource, supplied: Option<&Mime>, apache_bug: bool) -> Option<Answer> {
        let (body, is) = (&resource.body, |test: fn(&Mime) -> bool| supplied.is_some_and(test));
        if self.is_unknown(supplied) {
            return Some(self.unknown(body, !resource.no_sniff));
        }
        if resource.no_sniff {
            return None;
        }
        if apache_bug {
            return Some(self.step_then_scan("text-or-binary", body));
        }
        if is(Mime::is_xml) {
            return None;
        }
        if is(Mime::is_html) {
            return self.first(&self.step("feed"), body);
        }
        self.matched_type(resource, supplied)
    }

    /// The last five steps, which the two texts have word for word.
    fn matched_type(&self, resource: &Resource, supplied: Option<&Mime>) -> Option<Answer> {
        let mut matched_type = None;
        if supplied.is_some_and(Mime::is_image) && resource.supported {
            matched_type = self.first(&self.step("image"), &resource.body);
        }
        if matched_type.is_some() {
            return matched_type;
        }
        if supplied.is_some_and(Mime::is_audio_or_video) && resource.supported {
            matched_type = self.first(&self.step("audio-video"), &resource.body);
        }
        matched_type
    }

    /// "Determining the type of a new resource in a browsing context", at whatwg/html commit `34e012d1`.
    fn in_2007(&self, resource: &Resource, supplied: Option<&Mime>, is_listed_value: bool) -> Answer {
        let body = &resource.body;
        if !resource.content_encoding && is_listed_value {
            return self.step_then_scan("text-or-binary", body);
        }
        let Some(official_type) = supplied.map(|supplied| supplied.essence.as_str()) else {
            return self.unknown(body, true);
        };
        if self.lists("unknown-essences", official_type) {
            return self.unknown(body, true);
        }
        let official = (Some(official_type.into()), None);
        if official_type.ends_with("+xml") || official_type == "text/xml" || official_type == "application/xml" {
            return official;
        }
        if official_type.starts_with("image/") && resource.supported {
            return self.first(&self.step("image"), body).unwrap_or(official);
        }
        if official_type == "text/html" {
            return self.first(&self.step("feed"), body).unwrap_or(official);
        }
        official
    }
}
