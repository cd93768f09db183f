//! Bikeshed's shorthands as plain words, so that a change from tags to them is no change.

/// No shorthand is longer than this many characters. This keeps the search for an end short.
const LONGEST: usize = 200;

pub fn expand(source: &str) -> String {
    let (mut expanded, mut rest) = (String::new(), source.trim_start_matches('\u{FEFF}'));
    while let Some(at) = rest.find(['[', '<', '|']) {
        let (before, here) = rest.split_at(at);
        let (words, after) = shorthand(here).unwrap_or(here.split_at(1));
        expanded.extend([before, words]);
        rest = after;
    }
    expanded + rest
}

/// What the shorthand at the start of `text` shows, and the text behind it.
fn shorthand(text: &str) -> Option<(&str, &str)> {
    let enclosed = |start: &str, end: &str| {
        let inside = text.strip_prefix(start)?;
        let (len, _) = inside.char_indices().take(LONGEST).find(|&(at, _)| inside[at..].starts_with(end))?;
        Some((&inside[..len], &inside[len + end.len()..]))
    };
    if let Some(after) = text.strip_prefix("[[!") {
        Some(("[[", after))
    } else if let Some((link, after)) = enclosed("[=", "=]").or_else(|| enclosed("<{", "}>")) {
        // `[=map/exists|does not exist=]` shows its own words, and `[=map/keys=]` shows the term.
        Some((link.split_once('|').or(link.rsplit_once('/')).map_or(link, |(_, shown)| shown), after))
    } else {
        let is_name = |name: &str| name.chars().all(|c| c.is_alphanumeric() || c.is_whitespace() || "-_".contains(c));
        enclosed("|", "|").filter(|(name, _)| !name.is_empty() && name.trim() == *name && is_name(name))
    }
}
