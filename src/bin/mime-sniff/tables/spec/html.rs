//! A tree over html5gum's tokens, with the end tags that HTML lets an author leave out.
//!
//! Notes, examples and Bikeshed's own blocks are left out, since nothing in them is normative. The
//! standard's source must pass a validator, so nothing here repairs misnested tags. A full parser such as
//! html5ever would replace only `IMPLIED_ENDS` and `close`, and adds 16 crates to the build.

use std::ops::Range;

use html5gum::{DefaultEmitter, HtmlString, Token, Tokenizer};

const VOID: &str = "area base br col embed hr img input link meta source track wbr";
const BLOCKS: &str =
    "blockquote dd details div dl dt figcaption figure h1 h2 h3 h4 h5 h6 hr li ol p pre section table ul";
/// These elements end a word, as blocks do.
const BREAKS: &str = "br caption td th tr";
const INFORMATIVE_CLASSES: &str = "note example domintro metadata biblio anchors link-defaults";
/// An element's text is read once for each element around it.
const DEPTH_LIMIT: usize = 64;

/// A start tag of the first list closes an open element of the second, unless one of the third is inside that.
const IMPLIED_ENDS: [(&str, &str, &str); 6] = [
    (BLOCKS, "p", "table"),
    ("li", "li", "ol ul"),
    ("dd dt", "dd dt", "dl"),
    ("td th", "caption td th", "table"),
    ("tr", "caption tr", "table"),
    ("tbody tfoot thead", "caption tbody tfoot thead", "table"),
];

/// Elements in document order, so that an element's descendants are those right after it.
pub struct Document {
    nodes: Vec<Node>,
    text: String,
    /// The elements that have not ended yet, from the root down.
    open: Vec<usize>,
}

#[derive(Default)]
struct Node {
    name: String,
    id: Option<String>,
    is_informative: bool,
    parent: Option<usize>,
    /// The index after the node's last descendant.
    end: usize,
    text: Range<usize>,
}

impl Document {
    pub fn parse(source: &str) -> Result<Self, String> {
        let mut emitter = DefaultEmitter::default();
        emitter.naively_switch_states(true);
        let string = |bytes: &HtmlString| String::from_utf8_lossy(bytes).into_owned();
        let mut document = Self { nodes: vec![Node::default()], text: String::new(), open: vec![0] };
        for Ok(token) in Tokenizer::new_with_emitter(source, emitter) {
            match token {
                Token::StartTag(tag) => {
                    let attribute = |name: &[u8]| tag.attributes.get(name).map(|value| string(value));
                    document.start(string(&tag.name), attribute(b"id"), &attribute(b"class").unwrap_or_default());
                }
                Token::EndTag(tag) => document.close(&string(&tag.name), ""),
                Token::String(text) => document.text += &string(&text),
                _ => {}
            }
            if document.open.len() > DEPTH_LIMIT {
                return Err(format!("elements are nested deeper than the limit of {DEPTH_LIMIT}"));
            }
        }
        document.end_from(0);
        Ok(document)
    }

    pub fn root(&self) -> Element<'_> {
        Element { document: self, index: 0 }
    }

    fn start(&mut self, name: String, id: Option<String>, classes: &str) {
        for (_, closed, unless_inside) in IMPLIED_ENDS.iter().filter(|(starts, ..)| is_among(&name, starts)) {
            self.close(closed, unless_inside);
        }
        if ends_a_word(&name) {
            self.text.push(' ');
        } else if name == "dfn" {
            self.end_note_before_definition();
        }
        let (index, at, parent) = (self.nodes.len(), self.text.len(), self.open.last().copied());
        if !is_among(&name, VOID) {
            self.open.push(index);
        }
        let is_informative = is_among(&name, "script style")
            || classes.split_ascii_whitespace().any(|class| is_among(class, INFORMATIVE_CLASSES));
        self.nodes.push(Node { name, id, is_informative, parent, end: index + 1, text: at..at });
    }

    /// A definition behind an empty line starts a paragraph of its own, which Bikeshed lets go without a tag.
    fn end_note_before_definition(&mut self) {
        let Some(&note) = self.open.last().filter(|&&it| self.nodes[it].name == "p" && self.is_informative(it)) else {
            return;
        };
        let lines: Vec<_> = self.text[self.nodes[note].text.start..].split_inclusive('\n').collect();
        if let Some(empty) = lines.iter().rposition(|line| line.ends_with('\n') && line.trim().is_empty()) {
            let paragraph = lines[empty..].concat();
            self.close("p", "");
            self.text += &paragraph;
        }
    }

    /// Ends the innermost open element that has one of `names`, and all that is open inside it.
    fn close(&mut self, names: &str, unless_inside: &str) {
        let has = |index: usize, names| is_among(&self.nodes[index].name, names);
        let innermost = self.open.iter().rposition(|&index| has(index, names) || has(index, unless_inside));
        if let Some(depth) = innermost.filter(|&depth| has(self.open[depth], names)) {
            self.end_from(depth);
        }
    }

    fn end_from(&mut self, depth: usize) {
        for index in self.open.split_off(depth).into_iter().rev() {
            if self.is_informative(index) {
                self.text.truncate(self.nodes[index].text.start);
                self.nodes.truncate(index);
                continue;
            }
            (self.nodes[index].end, self.nodes[index].text.end) = (self.nodes.len(), self.text.len());
            if ends_a_word(&self.nodes[index].name) {
                self.text.push(' ');
            }
        }
    }

    /// Bikeshed also makes a note of a paragraph that starts with that word.
    fn is_informative(&self, open: usize) -> bool {
        let node = &self.nodes[open];
        node.is_informative || (node.name == "p" && self.text[node.text.start..].trim_start().starts_with("Note:"))
    }
}

fn ends_a_word(name: &str) -> bool {
    is_among(name, BLOCKS) || is_among(name, BREAKS)
}

pub fn is_among(name: &str, names: &str) -> bool {
    names.split_ascii_whitespace().any(|other| other == name)
}

/// The text, with each run of white space made one space.
pub fn collapse(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[derive(Clone, Copy)]
pub struct Element<'d> {
    document: &'d Document,
    /// The element's place in document order.
    pub index: usize,
}

impl<'d> Element<'d> {
    pub fn name(self) -> &'d str {
        &self.node().name
    }

    pub fn id(self) -> Option<&'d str> {
        self.node().id.as_deref()
    }

    pub fn is_heading(self) -> bool {
        is_among(self.name(), "h1 h2 h3 h4 h5 h6")
    }

    /// The text inside the element, with white space collapsed.
    pub fn text(self) -> String {
        collapse(&self.document.text[self.node().text.clone()])
    }

    pub fn parent(self) -> Option<Self> {
        self.node().parent.map(|index| Self { index, ..self })
    }

    pub fn ancestors(self) -> impl Iterator<Item = Self> {
        std::iter::successors(self.parent(), |element| element.parent())
    }

    pub fn next_sibling(self) -> Option<Self> {
        let next = self.document.nodes.get(self.node().end)?;
        (next.parent == self.node().parent).then_some(Self { index: self.node().end, ..self })
    }

    pub fn descendants(self) -> impl Iterator<Item = Self> {
        (self.index + 1..self.node().end).map(move |index| Self { index, ..self })
    }

    pub fn inside(self, name: &'static str) -> impl Iterator<Item = Self> {
        self.descendants().filter(move |element| element.name() == name)
    }

    /// Each child with the text in front of it, and last the text behind them all.
    pub fn content(self) -> impl Iterator<Item = (&'d str, Option<Self>)> {
        let children = std::iter::successors(self.descendants().next(), |child| child.next_sibling());
        let Range { start: mut at, end } = self.node().text;
        children.map(Some).chain([None]).map(move |child| {
            let span = child.map_or(end..end, |child| child.node().text.clone());
            (&self.document.text[std::mem::replace(&mut at, span.end)..span.start], child)
        })
    }

    fn node(self) -> &'d Node {
        &self.document.nodes[self.index]
    }
}
