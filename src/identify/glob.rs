//! The globs that what a reader finds is held against. `docs/table-format.md` has the notation.

use crate::base::slice::{clip, rest_from};
use crate::base::{compare, scan};
use crate::catalogue::strategy::{Set, Strategy, is_in_set, is_plain};

pub fn any(globs: impl IntoIterator<Item: AsRef<[u8]>>, text: &[u8]) -> bool {
    globs.into_iter().any(|glob| matches(glob.as_ref(), text))
}

/// Fast path: the same answer as [`matches`], but most texts are ruled out by one comparison.
pub fn matches_by(strategy: Strategy, glob: &[u8], text: &[u8]) -> bool {
    let run = strategy.run(glob);
    match strategy {
        Strategy::Whole => compare::is_name(text, run),
        Strategy::Start(_) => {
            // Globs of one fact often start alike, so the run's end tells most.
            let ends_alike =
                |(at, item): (usize, &u8)| text.get(at).is_some_and(|byte| byte.eq_ignore_ascii_case(item));
            run.iter().enumerate().next_back().is_none_or(ends_alike)
                && compare::starts(text, run)
                && matches(rest_from(glob, run.len()), rest_from(text, run.len()))
        }
        Strategy::End(_) => compare::ends(text, run) && matches(glob, text),
        _ => may_hold_a_match(strategy, glob, text) && matches(glob, text),
    }
}

/// Whether the text has the glob's plain run anywhere. If not, no line of it matches.
pub fn may_hold_a_match(strategy: Strategy, glob: &[u8], text: &[u8]) -> bool {
    let run = strategy.run(glob);
    run.is_empty() || text.len() >= run.len() && find_run(run, text).is_some()
}

/// Whether the glob might match a text that starts so.
pub fn may_start_with(strategy: Strategy, glob: &[u8], start: &[u8]) -> bool {
    match strategy {
        Strategy::Whole => compare::starts(glob, start),
        Strategy::Start(_) => compare::starts(start, clip(strategy.run(glob), start.len())),
        _ => true,
    }
}

/// The text from where a run of plain characters first stands.
fn find_run<'t>(run: &[u8], mut text: &'t [u8]) -> Option<&'t [u8]> {
    loop {
        text = rest_from(text, scan::find_ends(text, run)?);
        if compare::starts(text, run) {
            return Some(text);
        }
        text = rest_from(text, 1);
    }
}

/// Passes over the places where the stretch behind a star cannot start, without trying it at each.
fn next_start<'t>(stretch: &[u8], text: &'t [u8]) -> &'t [u8] {
    fn plain_start(glob: &[u8]) -> &[u8] {
        clip(glob, glob.iter().take_while(|item| is_plain(item)).count())
    }
    let set = Set::at_start(stretch);
    match (&set, plain_start(set.as_ref().map_or(stretch, |set| set.rest))) {
        (_, []) => text,
        // A text that lacks `perl` has no place at all for `{/ }perl`.
        (Some(_), run) => find_run(run, text).map_or(&[], |_| text),
        (None, run) => find_run(run, text).unwrap_or_default(),
    }
}

/// Each stretch between two stars matches at the first place where it can, so only the last star
/// is ever tried again.
fn matches(mut glob: &[u8], mut text: &[u8]) -> bool {
    let mut last_star = None;
    loop {
        (glob, text) = match (glob, text) {
            ([], []) | ([b'*'], _) => return true,
            ([b'*', rest @ ..], _) => *last_star.insert((rest, text)),
            _ => match (item(glob, text), last_star) {
                (Some(both), _) => both,
                (None, Some((rest, [_, later @ ..]))) => *last_star.insert((rest, next_start(rest, later))),
                (None, _) => return false,
            },
        };
    }
}

/// What is left of both once the glob's first item has matched.
fn item<'g, 't>(glob: &'g [u8], text: &'t [u8]) -> Option<(&'g [u8], &'t [u8])> {
    let after_run = |set: &[u8]| rest_from(text, text.iter().take_while(|&&byte| is_in_set(set, byte)).count());
    let (rest, after) = match glob.split_first()? {
        (b'{', _) => match Set::at_start(glob)? {
            Set { members, is_optional: true, rest } => return Some((rest, after_run(members))),
            Set { members, rest, .. } => (rest, after_run(members)),
        },
        (b' ', rest) => (rest, after_run(b" ")),
        (b'?', rest) => (rest, rest_from(text, 1)),
        (literal, rest) => (rest, rest_from(text, text.first()?.eq_ignore_ascii_case(literal).into())),
    };
    (after.len() < text.len()).then_some((rest, after))
}

#[cfg(test)]
mod tests {
    use std::vec::Vec;

    use crate::catalogue::sieve::Sieve;
    use crate::catalogue::strategy::Strategy;

    /// Also checks that the fast paths agree.
    fn matches(glob: &[u8], text: &[u8]) -> bool {
        let globs = [str::from_utf8(glob).unwrap()];
        let matches = super::any(globs, text);
        let strategy = Strategy::of(glob);
        assert_eq!(super::matches_by(strategy, glob, text), matches, "{globs:?} on {text:?}");
        let sieve = Sieve::of([b"other", glob]);
        let is_kept = sieve.candidates(text) & 2 != 0
            && (0..=text.len()).all(|len| sieve.starting_with(&text[..len]) & 2 != 0)
            && super::may_hold_a_match(strategy, glob, &[b"some ", text, b" more"].concat())
            && (0..=text.len()).all(|len| super::may_start_with(strategy, glob, &text[..len]));
        assert!(!matches || is_kept, "{globs:?} on {text:?}");
        matches
    }

    #[test]
    fn strategies_rule_out_no_match() {
        // Each item, with texts that it matches or nearly does.
        let items: [(&str, &[&str]); 8] = [
            ("a", &["a", "A", "b"]),
            ("@-Bc", &["@-bC", "@-Bc", "`-bc"]),
            ("a-long-run-of-more-than-forty-characters!", &["A-long-run-of-more-than-forty-characters!"]),
            ("*", &["", "a", "@-ba@ca-long-run"]),
            ("?", &["a", "?", ""]),
            (" ", &[" ", "\t ", ""]),
            ("{a*?}", &["a", "*?", ""]),
            ("{{ }?", &["", "{ "]),
        ];
        let (mut rng, mut matched) = (fastrand::Rng::with_seed(2), 0);
        for round in 0..20_000 {
            let count = rng.usize(..if round % 50 == 0 { 60 } else { 7 });
            let picked: Vec<_> = (0..count).map(|_| items[rng.usize(..items.len())]).collect();
            let glob: Vec<_> = picked.iter().flat_map(|(item, _)| item.bytes()).collect();
            let most = if count < 7 { 3 } else { 1 };
            let text: Vec<_> =
                picked.iter().flat_map(|(_, all)| all[rng.usize(..all.len().min(most))].bytes()).collect();
            matched += usize::from(matches(&glob, &text));
        }
        assert!(matched > 5000, "{matched}");
    }

    #[test]
    fn each_item_matches_as_documented() {
        let cases = [
            ("doc.kml", "DOC.KML", true),
            ("doc.kml", "doc.kml.bak", false),
            ("a b", "a \t b", true),
            ("a b", "ab", false),
            ("{0-9}:{0-9}", "12:3", true),
            ("{0-9}:", ":", false),
            ("a{ }?=*", "a=1", true),
            ("{^/}.kml", "a/b.kml", false),
            ("{a-z_-}{{}", "A_-b{", true),
            ("{0-9}1", "01", false),
        ];
        for (glob, text, expected) in cases {
            assert_eq!(matches(glob.as_bytes(), text.as_bytes()), expected, "{glob} on {text}");
        }
    }

    #[test]
    fn stars_match_as_if_each_tried_every_length() {
        fn plain(glob: &[u8], text: &[u8]) -> bool {
            match (glob, text) {
                ([b'*', rest @ ..], _) => (0..=text.len()).any(|len| plain(rest, &text[len..])),
                ([item, rest @ ..], [byte, text @ ..]) => {
                    (item.eq_ignore_ascii_case(byte) || *item == b'?') && plain(rest, text)
                }
                _ => glob.is_empty() && text.is_empty(),
            }
        }
        let mut rng = fastrand::Rng::with_seed(1);
        let mut draw = |from: &[u8]| (0..rng.usize(..7)).map(|_| from[rng.usize(..from.len())]).collect::<Vec<_>>();
        for _ in 0..50_000 {
            let (glob, text) = (draw(b"aB**?"), draw(b"abAB"));
            assert_eq!(matches(&glob, &text), plain(&glob, &text), "{glob:?} on {text:?}");
        }
    }
}
