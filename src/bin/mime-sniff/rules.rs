//! Why a file got its format and its verdict, in words, with the file and the line of each rule.

use std::collections::BTreeMap;

use mime_sniff::__private::Ground;
use mime_sniff::__private::tree::{NameList, Reason};
use mime_sniff::codegen::active_types;
use mime_sniff::codegen::tables::flat::Flat;
use mime_sniff::codegen::tables::model::Match;
use mime_sniff::codegen::tables::problem::Place;
use mime_sniff::codegen::tables::tree::Tree;
use mime_sniff::{Accepted, Finding, Format, Refused};

use crate::tables::show::match_text;

/// Where each rule is written. The library carries no places and no sources, so the tables are loaded for them.
pub struct Rules {
    formats: BTreeMap<String, Citation>,
    /// Rows, refinements and signs are found by their indexes in the flat tables.
    rows: BTreeMap<usize, Citation>,
    refinements: Vec<String>,
    signs: Vec<String>,
    names: BTreeMap<(String, String), Place>,
}

/// Where a record or a row is written, and the source that it cites.
struct Citation {
    place: Place,
    spec: String,
}

impl Rules {
    pub fn of(tree: &Tree<'_>) -> Self {
        let flat = Flat::new(tree, &active_types());
        let citation = |place: &Place, spec: &String| Citation { place: place.clone(), spec: spec.clone() };
        let formats = tree.nodes.iter().map(|node| &node.format);
        Self {
            formats: formats.map(|format| (format.name.clone(), citation(&format.place, &format.spec))).collect(),
            rows: flat.rows.iter().map(|(row, id)| (id.index(), citation(&row.place, &row.spec))).collect(),
            refinements: flat.refinements.into_iter().map(spelled).collect(),
            signs: flat.signs.into_iter().map(spelled).collect(),
            names: tree.vocabulary.name_places.clone(),
        }
    }

    /// A line for each format on the way.
    pub fn steps(&self, steps: &[(Format, Reason)]) -> Vec<String> {
        let step = |&(format, reason): &(Format, Reason)| match reason {
            Reason::Empty => format!("{format}: the file has no bytes{}", self.place_of(format)),
            Reason::Text => format!("{format}: no row matches, and the start is text{}", self.place_of(format)),
            Reason::Binary => format!("{format}: no row matches, and the start is not text{}", self.place_of(format)),
            // A row with no id stands for all the rows of the formats that `only` has left out.
            Reason::Row(_) if reason.rule(format).is_empty() => format!("{format}: a row of another format matches"),
            Reason::Row(id) => {
                format!("{format}: the row {} matches ({})", reason.rule(format), self.rows[&id.index()].place)
            }
            Reason::Match(id) => format!("{format}: {}", self.refinements[id.index()]),
        };
        steps.iter().map(step).collect()
    }

    /// The source of the last step's format, and that of its row if it has another.
    pub fn sources(&self, steps: &[(Format, Reason)]) -> Vec<String> {
        let Some(&(format, reason)) = steps.last() else { return Vec::new() };
        let own = self.formats.get(format.as_str()).map_or("", |citation| &citation.spec);
        let of_row = match reason {
            Reason::Row(id) if !reason.rule(format).is_empty() => &self.rows[&id.index()].spec,
            _ => own,
        };
        let both = [("spec", own), ("spec of the row", if of_row == own { "" } else { of_row })];
        both.into_iter().filter(|(_, spec)| !spec.is_empty()).map(|(label, spec)| format!("{label}: {spec}")).collect()
    }

    /// A line for each step of the decision on a file of the format `found`, up to the one that refused it.
    pub fn decision(&self, found: Format, name: Option<&str>, decision: Result<&Accepted, &Refused>) -> Vec<String> {
        let (format, ground) = decision.map_or_else(|it| (it.format(), Some(it.ground())), |it| (it.format(), None));
        let mut lines = Vec::new();
        if format != found {
            lines.push(format!("claim: with it, the file counts as {format}{}", self.place_of(format)));
        }
        if ground == Some(Ground::NotListed) {
            lines.push(format!("list: it does not admit {format}{}", self.place_of(format)));
            return lines;
        }
        match ground {
            None => {
                lines.push(format!("list: it admits {format}{}", self.place_of(format)));
                lines.push("name and type: neither would run, and they hide no code".into());
                let findings = Vec::from_iter(decision.iter().flat_map(|it| it.findings()).map(Finding::as_str));
                let findings =
                    if findings.is_empty() { "none".into() } else { format!("{}, permitted", findings.join(", ")) };
                lines.push(format!("findings: {findings}"));
            }
            Some(Ground::Finding(finding, sign)) => {
                let cause =
                    decision.err().and_then(Refused::cause).map_or(String::new(), |cause| format!(" ({cause})"));
                let sign = sign.map_or("a reader did not come to its end", |sign| &self.signs[sign.index()]);
                lines.push(format!("list: it admits {format}, or a kind of it{}", self.place_of(format)));
                lines.push(format!("finding: {finding}{cause}, by {sign}"));
            }
            Some(disguise) => {
                lines.push(format!("list: it admits the file{}", self.place_of(format)));
                lines.push(self.disguise(disguise, format, name.unwrap_or_default()));
            }
        }
        lines
    }

    fn disguise(&self, ground: Ground, format: Format, name: &str) -> String {
        let place = self.place_of(format);
        match ground {
            Ground::NameWouldRun(list) => format!("name: it is in `{}`{}", list.key(), self.place_in(list, name)),
            Ground::TypeWouldRun => {
                format!("type: browsers load it as a page or a script, and it is not {format}{place}")
            }
            _ => format!("name: it hides that {format} can run code{place}"),
        }
    }

    /// The place of the entry that stands last in the name.
    fn place_in(&self, list: NameList, name: &str) -> String {
        let name = name.to_lowercase();
        let entries = self.names.iter().filter(|((key, _), _)| key == list.key());
        let ends =
            entries.filter_map(|((_, entry), place)| Some((name.rfind(entry)? + entry.len(), entry.len(), place)));
        ends.max().map_or(String::new(), |(.., place)| format!(" ({place})"))
    }

    /// A format that only a row gives has no record.
    fn place_of(&self, format: Format) -> String {
        let record = self.formats.get(format.as_str()).filter(|citation| citation.place.line > 0);
        record.map_or(String::new(), |citation| format!(" ({})", citation.place))
    }
}

fn spelled(written: &Match) -> String {
    format!("{} ({})", match_text(written), written.place)
}
