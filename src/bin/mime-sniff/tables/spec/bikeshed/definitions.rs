//! Byte classes and MIME type groups, which the standard defines in sentences.
//!
//! A sentence leaves the prose only if each word of it is a member, or joins the members.

use mime_sniff::codegen::tables::byte_set::ByteSet;
use mime_sniff::codegen::tables::model::{BINARY_DATA, Class, GROUPS, Group};

use super::{Elements, Extractor, Result, named, quoted};
use crate::tables::spec::html::{Element, is_among};
use crate::tables::spec::prose::short_name;

const JOINS: [&str; 11] = ["one of the following", "A", "An", "a", "an", "any", "is", "or", ",", ".", ":"];
const CLASS_JOINS: [&str; 7] = ["in the range", "inclusive", "code point", "bytes", "byte", "the", "and"];
const GROUP_JOINS: [&str; 2] = ["MIME type", "whose"];
/// After one of these, what is listed may not be a member.
const NEGATIONS: &str = "but except excluding not other unless";

impl Extractor<'_> {
    pub(super) fn classes(&mut self) -> Result<()> {
        for (term, paragraph) in definitions(self.defining("binary data byte")?) {
            let code_points = term.strip_prefix("HTTP ").and_then(|name| name.strip_suffix(" code point"));
            let Some(name) = code_points.or(term.strip_suffix(" byte")).map(short_name) else { continue };
            let (class, is_all_read) = class(name.clone(), &term, &paragraph.text())?;
            if class.bytes.is_empty() {
                continue;
            }
            let Self { snapshot, .. } = self;
            let classes = if code_points.is_some() { &mut snapshot.http_classes } else { &mut snapshot.classes };
            classes.insert(name, class);
            if is_all_read {
                self.hold(paragraph);
            }
        }
        let (classes, http_classes) = (&self.snapshot.classes, &self.snapshot.http_classes);
        expect("byte class", &[BINARY_DATA, "whitespace"], |name| classes.contains_key(name))?;
        expect("HTTP class", &["token", "quoted-string-token"], |name| http_classes.contains_key(name))
    }

    pub(super) fn groups(&mut self) -> Result<()> {
        let all = definitions(self.defining("image MIME type")?).filter(|(term, _)| term.ends_with(" MIME type"));
        let all: Vec<_> = all.collect();
        let terms: Vec<_> = all.iter().map(|(term, _)| term.as_str()).collect();
        for (term, paragraph) in &all {
            // A list of members goes on from its sentence.
            let list = paragraph.next_sibling().filter(|next| next.name() == "ul");
            let items = list.into_iter().flat_map(|list| list.inside("li")).map(|item| item.text());
            let items: String = items.map(|item| format!(" \"{}\"", item.trim_matches('"'))).collect();
            let (group, is_all_read) = group(term, &terms, &(paragraph.text() + &items))?;
            self.snapshot.groups.insert(group_name(term), group);
            [*paragraph].into_iter().chain(list).filter(|_| is_all_read).for_each(|element| self.hold(element));
        }
        expect("group", &GROUPS, |name| self.snapshot.groups.contains_key(name))
    }
}

fn expect(kind: &str, names: &[&str], is_found: impl Fn(&str) -> bool) -> Result<()> {
    let missing = names.iter().find(|name| !is_found(name));
    missing.map_or(Ok(()), |name| Err(format!("cannot find the definition of the {kind} {name}")))
}

/// Each term of a section, with the paragraph that defines it.
fn definitions(section: Elements<'_>) -> impl Iterator<Item = (String, Element<'_>)> {
    named(section, "dfn").filter_map(|dfn| Some((dfn.text(), dfn.ancestors().find(|it| it.name() == "p")?)))
}

/// Goes through a definition. `read` gives what follows a phrase that it knows, and is told whether
/// the word before was unknown. The result is whether all was known.
fn scan<'t>(
    term: &str,
    mut text: &'t str,
    joins: &[&str],
    mut read: impl FnMut(&'t str, bool) -> Option<&'t str>,
) -> Result<bool> {
    let (mut is_all_read, mut is_lost) = (true, false);
    while !text.is_empty() {
        let joined = || JOINS.iter().chain(joins).find_map(|words| after(text, words));
        let known = after(text, term).or_else(|| read(text, is_lost)).or_else(joined).or_else(|| citation(text));
        let (word, rest) = text.split_once(' ').unwrap_or((text, ""));
        if known.is_none() && is_among(word.trim_start_matches('('), NEGATIONS) {
            return Err(format!("cannot tell what \"{word}\" means in the definition of \"{term}\""));
        }
        is_lost = known.is_none();
        is_all_read &= !is_lost;
        text = known.unwrap_or(rest).trim_start();
    }
    Ok(is_all_read)
}

/// What follows these whole words.
fn after<'t>(text: &'t str, words: &str) -> Option<&'t str> {
    text.strip_prefix(words).filter(|rest| !rest.starts_with(char::is_alphanumeric))
}

fn citation(text: &str) -> Option<&str> {
    text.strip_prefix("[[")?.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || c == '-').strip_prefix("]]")
}

/// Reads "0x09 (HT), 0x0E to 0x1A, U+0020 SPACE, or an ASCII alphanumeric".
fn class(name: String, term: &str, text: &str) -> Result<(Class, bool)> {
    let (mut class, mut highest) = (Class { name, bytes: ByteSet::EMPTY, abbreviation: None }, 0);
    let is_all_read = scan(term, text, &CLASS_JOINS, |text, _| {
        if let Some(rest) = text.strip_prefix("(abbreviated 0x") {
            let (abbreviation, rest) = rest.split_at_checked(2)?;
            class.abbreviation = Some(abbreviation.into());
            return rest.strip_prefix(')');
        }
        if let Some(rest) = after(text, "ASCII alphanumeric") {
            class.bytes = class.bytes | (0..=255).filter(u8::is_ascii_alphanumeric).collect();
            return Some(rest);
        }
        let (low, rest) = value(text)?;
        let end = [" to ", " through "].into_iter().find_map(|word| value(rest.strip_prefix(word)?));
        let (high, rest) = end.unwrap_or((low, rest));
        highest = highest.max(high);
        class.bytes = class.bytes | (0..=255).filter(|&byte| (low..=high).contains(&u32::from(byte))).collect();
        Some(rest)
    })?;
    match highest {
        0..=0xFF => Ok((class, is_all_read)),
        _ => Err(format!("the definition of \"{term}\" lists {highest:X}, which is no byte")),
    }
}

/// A byte or a code point, and the text behind its name and its picture.
fn value(text: &str) -> Option<(u32, &str)> {
    let digits = text.strip_prefix("0x").or(text.strip_prefix("U+"))?;
    let mut rest = digits.trim_start_matches(|c: char| c.is_ascii_hexdigit());
    let value = u32::from_str_radix(&digits[..digits.len() - rest.len()], 16).ok()?;
    while let Some(name) = rest.strip_prefix(' ').filter(|name| name.starts_with(|c: char| c.is_ascii_uppercase())) {
        let behind = name.trim_start_matches(|c: char| c.is_ascii_uppercase() || c == '-');
        if !behind.starts_with([' ', ',', '.']) {
            break;
        }
        rest = behind;
    }
    Some((value, picture(rest).unwrap_or(rest)))
}

/// What follows " (>)", " ())" or " (NUL to BS)". Other words in brackets may be normative.
fn picture(text: &str) -> Option<&str> {
    let inside = text.strip_prefix(" (")?;
    let (len, _) = inside.char_indices().take(40).skip(1).find(|&(_, c)| c == ')')?;
    let is_name = |word: &str| word == "to" || word.chars().filter(|c| c.is_lowercase()).count() < 2;
    inside[..len].split(' ').all(is_name).then_some(&inside[len + 1..])
}

fn group_name(term: &str) -> String {
    short_name(term.trim_end_matches(" MIME type"))
}

/// Reads "an XML MIME type, or any MIME type whose subtype ends in "+zip" or whose essence is …".
fn group(term: &str, terms: &[&str], text: &str) -> Result<(Group, bool)> {
    const PARTS: [&str; 3] = ["type is", "subtype ends in", "essence is"];
    let (mut members, mut groups, mut part) = (PARTS.map(|_| Vec::new()), Vec::new(), None);
    let is_all_read = scan(term, text, &GROUP_JOINS, |text, is_lost| {
        part = part.filter(|_| !is_lost);
        if let Some((other, rest)) = terms.iter().find_map(|other| Some((other, after(text, other)?))) {
            groups.push(group_name(other));
            return Some(rest);
        }
        // Each string belongs to the part of a MIME type that was named last.
        if let Some((named, rest)) = (0..PARTS.len()).find_map(|index| Some((index, after(text, PARTS[index])?))) {
            part = Some(named);
            return Some(rest);
        }
        let (member, rest) = quoted(text).filter(|(member, _)| !member.contains(' '))?;
        members[part?].push(member.to_ascii_lowercase());
        Some(rest)
    })?;
    let [types, suffixes, essences] = members;
    Ok((Group { types, suffixes, essences, groups }, is_all_read))
}
