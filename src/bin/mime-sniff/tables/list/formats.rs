//! The formats in `mime-sniff tables list`.

use mime_sniff::codegen::MatchId;
use mime_sniff::codegen::tables::model::Format;
use mime_sniff::codegen::tables::tree::Tree;
use serde_json::Value;

use super::reach::Reach;
use super::{Grid, grid};
use crate::tables::describe;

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

    pub fn format_grid(&self) -> Grid {
        let cells = |&(depth, index): &(usize, usize)| {
            let format = &self.tree.nodes[index].format;
            [
                format!("{}{}", "· ".repeat(depth), format.name),
                format.description.clone(),
                format.extensions.join(" "),
                if format.runs_code { "yes" } else { "" }.into(),
                format.synonyms.join(" "),
                format.spec.clone(),
            ]
        };
        grid(["format", "description", "extensions", "runs code", "synonyms", "spec"], self.listed.iter().map(cells))
    }

    pub fn match_grid(&self, reach: &Reach<'_>) -> Grid {
        let cells = |id: MatchId| {
            let (name, written) = (&self.tree.nodes[id.format].format.name, id.get(self.tree));
            let under: Vec<_> = written.under.iter().map(|name| name.value.as_str()).collect();
            [name.clone(), under.join(" "), reach.of_match(id, self.tree).as_text(), written.spelled()]
        };
        let ids = self.listed.iter().flat_map(|&(_, format)| MatchId::of(format, self.tree));
        grid(["format", "tried on", "reached by", "match"], ids.map(cells))
    }

    pub fn as_json(&self, reach: &Reach<'_>) -> Value {
        let tree = self.tree;
        let a_match = |id: MatchId| reach.of_match(id, tree).added_to(describe::a_match(id.get(tree), tree));
        let format = |&(_, index): &(usize, usize)| {
            let mut format = describe::format(index, tree);
            format["rows"] = tree.rows.iter().filter(|(_, it)| *it == index).map(|(row, _)| row.id.as_str()).collect();
            format["matches"] = MatchId::of(index, tree).map(a_match).collect();
            format
        };
        self.listed.iter().map(format).collect()
    }
}
