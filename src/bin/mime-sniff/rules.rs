//! Why a file got its format and its verdict, in words, with the file and the line of each rule.

use std::collections::BTreeMap;

use mime_sniff::__private::Ground;
use mime_sniff::__private::tree::{NameList, Reason, SignId};
use mime_sniff::codegen::active_types;
use mime_sniff::codegen::tables::flat::Flat;
use mime_sniff::codegen::tables::model::Match;
use mime_sniff::codegen::tables::problem::Place;
use mime_sniff::codegen::tables::tree::Tree;
use mime_sniff::{Accepted, Cause, Finding, Format, Refused};

use crate::tables::show::match_text;

/// Where each rule is written. The library carries no places and no sources, so the tables are loaded for them.
pub struct Rules {
    formats: BTreeMap<String, Citation>,
    /// Rows, refinements and signs are found by their indexes in the flat tables.
    rows: BTreeMap<usize, Citation>,
    refinements: Vec<String>,
    signs: Vec<String>,
    names: BTreeMap<(String, String), Place>,
    /// The `structure` of each format that has one, with the place of the record that names it.
    structures: BTreeMap<String, String>,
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
            structures: (0..tree.nodes.len()).filter_map(|index| structure_of(index, tree)).collect(),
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

    /// A line for each step of the decision, up to the one that refused the file. `found` is the format of the bytes alone,
    /// if they were examined.
    pub fn decision(
        &self,
        found: Option<Format>,
        name: Option<&str>,
        decision: Result<&Accepted, &Refused>,
    ) -> Vec<String> {
        let format = decision.map_or_else(Refused::format, Accepted::format);
        let is_refined = found.is_some_and(|found| found != format);
        let refined =
            is_refined.then(|| format!("claim: with it, the file counts as {format}{}", self.place_of(format)));
        let rest = match decision {
            Ok(upload) => self.acceptance(upload),
            Err(refused) => self.refusal(refused, found.unwrap_or(format), name.unwrap_or_default()),
        };
        refined.into_iter().chain(rest).collect()
    }

    fn acceptance(&self, upload: &Accepted) -> Vec<String> {
        let findings = Vec::from_iter(upload.findings().map(Finding::as_str));
        let findings = if findings.is_empty() { "none".into() } else { format!("{}, permitted", findings.join(", ")) };
        let mut lines = vec![
            format!("list: it admits {}{}", upload.format(), self.place_of(upload.format())),
            "name and type: neither would run, and they hide no code".into(),
            format!("findings: {findings}"),
        ];
        lines.extend(
            upload.dimensions().map(|(width, height)| format!("pixels: {width} x {height} is within the limit")),
        );
        lines
    }

    fn refusal(&self, refused: &Refused, found: Format, name: &str) -> Vec<String> {
        let (format, place) = (refused.format(), self.place_of(refused.format()));
        let admitted = format!("list: it admits the file{place}");
        match refused.ground() {
            Ground::TooLarge(limit) => {
                vec![format!(
                    "size: the file has more than the {limit} bytes of --max-bytes, so only its start was read"
                )]
            }
            Ground::Empty => vec!["claim: it names a format whose files are never empty".into()],
            Ground::NotListed => vec![format!("list: it does not admit {format}{place}")],
            Ground::NameWouldRun(list) => {
                vec![admitted, format!("name: it is in `{}`{}", list.key(), self.place_in(list, name))]
            }
            Ground::TypeWouldRun => {
                vec![admitted, format!("type: browsers load it as a page or a script, and it is not {format}{place}")]
            }
            Ground::NameHidesCode => vec![admitted, format!("name: it hides that {format} can run code{place}")],
            Ground::Finding(finding, sign) => {
                let cause = refused.cause().map_or(String::new(), |cause| format!(" ({cause})"));
                vec![
                    format!("list: it admits {format}, or a kind of it{place}"),
                    format!("finding: {finding}{cause}, by {}", self.shown_by(sign, refused, found)),
                ]
            }
            Ground::TooManyPixels(limit) => {
                let rule = self.structures.get(found.as_str()).map_or(String::new(), |rule| format!(", by {rule}"));
                vec![admitted, format!("pixels: {}{rule}", too_many_pixels(refused.dimensions(), limit))]
            }
        }
    }

    /// The rule that showed a finding. With no sign, the walk over the file's structure found it cut or broken, or else some
    /// reader gave up.
    fn shown_by(&self, sign: Option<SignId>, refused: &Refused, found: Format) -> &str {
        let structure = [found, refused.format()].into_iter().find_map(|format| self.structures.get(format.as_str()));
        match (sign, structure, refused.cause()) {
            (Some(sign), ..) => &self.signs[sign.index()],
            (None, Some(structure), None | Some(Cause::Broken)) => structure,
            _ => "a reader that did not come to its end",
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

/// A format's name, and its `structure` as it is written in the record that the format inherits it from.
fn structure_of(index: usize, tree: &Tree<'_>) -> Option<(String, String)> {
    let format = &tree.nodes[index].format;
    let structure = format.structure?;
    let lineage = std::iter::successors(Some(&tree.nodes[index]), |node| tree.nodes.get(node.parent?));
    let owner = lineage.take_while(|node| node.format.structure == Some(structure)).last()?;
    Some((format.name.clone(), format!("structure {:?} ({})", structure.key(), owner.format.place)))
}

fn too_many_pixels(dimensions: Option<(u32, u32)>, limit: u64) -> String {
    match dimensions {
        None => format!("no size could be read, so it may be over the limit of {limit}"),
        Some((width, height)) if u64::from(width) * u64::from(height) > limit => {
            format!("{width} x {height} is over the limit of {limit}")
        }
        Some((width, height)) => {
            format!("the image is {width} x {height}, but a part of it is over the limit of {limit}")
        }
    }
}
