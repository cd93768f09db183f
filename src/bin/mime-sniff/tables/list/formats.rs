//! The formats in `mime-sniff tables list`.

use mime_sniff::codegen::MatchId;
use mime_sniff::codegen::tables::model::{Format, Match};
use mime_sniff::codegen::tables::tree::Tree;
use serde_json::{Value, json};

use super::json::placed;
use super::reach::Reach;
use super::{Grid, PLACE, grid};
use crate::tables::describe;
use crate::tables::show::match_text;

pub struct Formats<'a> {
    tree: &'a Tree<'a>,
    /// Each listed format below its parent: its depth, and its index in the tree.
    listed: Vec<(usize, usize)>,
}

impl<'a> Formats<'a> {
    pub fn new(tree: &'a Tree<'a>, is_listed: impl Fn(&Format) -> bool) -> Self {
        let lineage = |index| std::iter::successors(Some(index), |&index: &usize| tree.nodes[index].parent);
        let indices = (0..tree.nodes.len()).filter(|&index| is_listed(&tree.nodes[index].format));
        let mut listed: Vec<_> = indices.map(|index| (lineage(index).count() - 1, index)).collect();
        listed.sort_by_cached_key(|&(_, index)| {
            let mut path: Vec<_> = lineage(index).map(|index| &tree.nodes[index].format.name).collect();
            path.reverse();
            path
        });
        Self { tree, listed }
    }

    pub fn grids(&self, reach: &Reach<'_>) -> Vec<Grid> {
        vec![self.format_grid(), self.match_grid(reach), self.finding_grid(), self.structure_grid(), self.group_grid()]
    }

    fn format_grid(&self) -> Grid {
        let cells = |&(depth, index): &(usize, usize)| {
            let format = &self.tree.nodes[index].format;
            [
                format!("{}{}", "· ".repeat(depth), format.name),
                format.description.clone(),
                format.extensions.join(" "),
                if format.runs_code { "yes" } else { "" }.into(),
                format.synonyms.join(" "),
                format.sent_as.join(" "),
                format.saved_as.join(" "),
                format.spec.clone(),
                format.place.to_string(),
            ]
        };
        let heading =
            ["format", "description", "extensions", "runs code", "synonyms", "sent as", "saved as", "spec", PLACE];
        grid(heading, self.listed.iter().map(cells))
    }

    fn match_grid(&self, reach: &Reach<'_>) -> Grid {
        let cells = |id: MatchId| {
            let (name, written) = (&self.tree.nodes[id.format].format.name, id.get(self.tree));
            let under: Vec<_> = written.under.iter().map(|name| name.value.as_str()).collect();
            let reached = reach.of_match(id, self.tree).as_text();
            [name.clone(), under.join(" "), reached, match_text(written), written.place.to_string()]
        };
        let ids = self.listed.iter().flat_map(|&(_, format)| MatchId::of(format, self.tree));
        grid(["format", "tried on", "reached by", "match", PLACE], ids.map(cells))
    }

    /// The findings that each format lists itself. An empty list has a line too, since a built-in one hides the ancestor's.
    fn finding_grid(&self) -> Grid {
        let mut rows = Vec::new();
        for format in self.listed.iter().map(|&(_, index)| &self.tree.nodes[index].format) {
            for (finding, signs) in &format.findings {
                let cells =
                    |detail: &str, text, place| [format.name.clone(), finding.to_string(), detail.into(), text, place];
                rows.extend(signs.is_empty().then(|| cells("", "none".into(), format.place.to_string())));
                for sign in signs {
                    rows.push(cells(sign.detail.map_or("", |it| it.key()), match_text(sign), sign.place.to_string()));
                }
            }
        }
        grid(["format", "finding", "detail", "match", PLACE], rows.into_iter())
    }

    /// The formats that are checked for being whole, by their own record or by an ancestor's.
    fn structure_grid(&self) -> Grid {
        let cells = |&(_, index): &(usize, usize)| {
            let Format { name, structure, size, place, .. } = &self.tree.nodes[index].format;
            let size = size.map_or(String::new(), |[width, height]| format!("{width}, {height}"));
            Some([name.clone(), structure.as_ref()?.key().into(), size, place.to_string()])
        };
        grid(["format", "structure", "width, height", PLACE], self.listed.iter().filter_map(cells))
    }

    /// The groups that a policy's list may name, each with those of its members that are listed.
    fn group_grid(&self) -> Grid {
        let is_listed = |member: &&usize| self.listed.iter().any(|(_, index)| index == *member);
        let cells = |(name, members): (&String, &Vec<usize>)| {
            let members = members.iter().filter(is_listed).map(|&index| self.tree.nodes[index].format.name.as_str());
            let members = Vec::from_iter(members).join(" ");
            (!members.is_empty()).then(|| [name.clone(), members])
        };
        grid(["group for a policy", "formats"], self.tree.groups.iter().filter_map(cells))
    }

    pub fn as_json(&self, reach: &Reach<'_>) -> Value {
        let tree = self.tree;
        let a_match = |id: MatchId| {
            let written = id.get(tree);
            placed(reach.of_match(id, tree).added_to(describe::a_match(written, tree)), &written.place)
        };
        let places = |signs: &[Match]| Value::from_iter(signs.iter().map(|sign| placed(json!({}), &sign.place)));
        let format = |&(_, index): &(usize, usize)| {
            let Format { place, findings, .. } = &tree.nodes[index].format;
            let mut format = placed(describe::format(index, tree), place);
            format["finding_places"] =
                describe::object(findings.iter().map(|(it, signs)| (it.as_str(), places(signs))));
            format["rows"] = tree.rows.iter().filter(|(_, it)| *it == index).map(|(row, _)| row.id.as_str()).collect();
            format["matches"] = MatchId::of(index, tree).map(a_match).collect();
            format
        };
        self.listed.iter().map(format).collect()
    }
}
