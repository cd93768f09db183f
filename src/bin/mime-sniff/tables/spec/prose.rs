//! The words of each normative section, less what the tables hold.

use std::collections::BTreeMap;

use super::html::{Element, collapse};

/// What stands in the prose for each element that was read as data, by the element's index.
pub(super) type Held = BTreeMap<usize, String>;

pub struct Section {
    pub anchor: String,
    /// The words, with single spaces. A list is in `⟨ ⟩`, since moving a step out of a loop changes no word.
    pub words: String,
}

impl Section {
    /// 64-bit FNV-1a. Users' files hold these, so no release may change how they are made.
    pub fn fingerprint(&self) -> String {
        let add = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01B3);
        format!("{:016x}", self.words.bytes().fold(0xCBF2_9CE4_8422_2325, add))
    }
}

/// A heading's id, or else one that is made of its words.
pub(super) fn anchor(heading: Element<'_>) -> String {
    heading.id().map_or_else(|| slug(&heading.text()), String::from)
}

/// Lower-case letters and digits, with a hyphen for all between them.
pub fn slug(text: &str) -> String {
    let words = text.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("-").to_ascii_lowercase()
}

/// Our name for one of the standard's: `audio-video` for "audio or video".
pub fn short_name(words: &str) -> String {
    slug(words).replace("-or-", "-")
}

pub(super) fn sections(root: Element<'_>, held: &Held) -> Vec<Section> {
    let mut parts = vec![Part { anchor: "top".into(), title: String::new(), text: String::new() }];
    write(root, held, &mut parts);
    let mut sections: Vec<Section> = Vec::new();
    for Part { anchor, title, text } in parts {
        let words = collapse(&text);
        if words.is_empty() || is_informative(&title, &words) {
            continue;
        }
        match sections.iter_mut().find(|section| section.anchor == anchor) {
            Some(first) => first.words += &format!(" {words}"),
            None => sections.push(Section { anchor, words }),
        }
    }
    sections
}

/// The text from one heading to the next.
struct Part {
    anchor: String,
    title: String,
    text: String,
}

fn write(element: Element<'_>, held: &Held, parts: &mut Vec<Part>) {
    let add = |parts: &mut Vec<Part>, text: &str| parts.last_mut().into_iter().for_each(|part| part.text += text);
    if element.is_heading() {
        return parts.push(Part { anchor: anchor(element), title: element.text(), text: String::new() });
    }
    if let Some(stand_in) = held.get(&element.index) {
        return add(parts, stand_in);
    }
    let (start, end) = match element.name() {
        "ol" | "ul" | "dl" | "table" => (" ⟨ ", " ⟩ "),
        "li" | "dt" | "tr" => (" • ", ""),
        "dd" | "td" | "th" => (" ¦ ", ""),
        "sup" => ("^", ""),
        _ => ("", ""),
    };
    add(parts, start);
    for (text, child) in element.content() {
        add(parts, text);
        child.into_iter().for_each(|child| write(child, held, parts));
    }
    add(parts, end);
}

fn is_informative(title: &str, words: &str) -> bool {
    ["introduction", "acknowledgments", "acknowledgements"].contains(&slug(title).as_str())
        || words.starts_with("This section is non-normative.")
}
