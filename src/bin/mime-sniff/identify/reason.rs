//! Why a file got its format, in words.

use std::collections::BTreeMap;

use mime_sniff::__private::tree::{Condition, Reason, Test, Tree};
use mime_sniff::Format;
use mime_sniff::codegen::tables::tree as model;

/// The `spec` of each format that has one. The library does not carry these, so they come from the tables.
#[derive(Default)]
pub struct Specs(BTreeMap<String, String>);

impl Specs {
    pub fn of(tree: &model::Tree<'_>) -> Self {
        let sourced = tree.nodes.iter().map(|node| &node.format).filter(|format| !format.spec.is_empty());
        Self(sourced.map(|format| (format.name.clone(), format.spec.clone())).collect())
    }
}

/// A row's id, or the key of a match's first test.
pub fn rule(reason: Reason) -> &'static str {
    match reason {
        Reason::Empty => "empty",
        Reason::Text => "text",
        Reason::Binary => "binary",
        Reason::Row(rule) => rule.id(),
        Reason::Match(tree, refinement) => {
            let first = refinement.conditions.iter().flat_map(|condition| tests(tree, condition)).next();
            first.map_or("match", |test| test.fact.key())
        }
    }
}

/// A line for each step. Then the source of the answer's format, and that of its row if it has another.
pub fn explain(steps: &[(Format, Reason)], specs: &Specs) -> Vec<String> {
    let mut lines: Vec<_> = steps.iter().map(|&(format, reason)| step(format, reason)).collect();
    let Some(&(format, reason)) = steps.last() else { return lines };
    let spec = specs.0.get(format.as_str()).map(String::as_str);
    lines.extend(spec.map(|spec| format!("spec: {spec}")));
    if let Reason::Row(rule) = reason
        && ![Some(""), spec].contains(&Some(rule.spec_url()))
    {
        lines.push(format!("spec of the row: {}", rule.spec_url()));
    }
    lines
}

fn step(format: Format, reason: Reason) -> String {
    let why = match reason {
        Reason::Empty => "the file has no bytes".into(),
        Reason::Text => "no row matches, and the start is text".into(),
        Reason::Binary => "no row matches, and the start is not text".into(),
        Reason::Row(rule) => format!("the row {rule} matches"),
        Reason::Match(tree, refinement) => {
            refinement.conditions.iter().map(|it| condition(tree, it)).collect::<Vec<_>>().join(", and ")
        }
    };
    format!("{format}: {why}")
}

fn condition(tree: &'static Tree, condition: &Condition) -> String {
    let spell = |test: &Test| {
        let part = test.part.map_or(String::new(), |part| format!(" of {}", tree.parts[usize::from(part)].name));
        let globs: Vec<_> = test.globs.texts().map(|glob| format!("`{glob}`")).collect();
        format!("{}{part} {}", test.fact.key(), globs.join(" | "))
    };
    let tests: Vec<_> = tests(tree, condition).map(spell).collect();
    if condition.is_negated { format!("no {}", tests.join(" nor ")) } else { tests.join(" or ") }
}

fn tests(tree: &'static Tree, condition: &Condition) -> impl Iterator<Item = &'static Test> {
    condition.tests.iter().map(|question| &tree.tests[usize::from(question.test)])
}
