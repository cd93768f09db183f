//! Why a file got its format, in words.

use mime_sniff::__private::tree::{Condition, Reason, Test, Tree};
use mime_sniff::Format;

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

pub fn explain(format: Format, reason: Reason) -> String {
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
        let globs: Vec<_> = test.globs.iter().map(|glob| format!("`{glob}`")).collect();
        format!("{}{part} {}", test.fact.key(), globs.join(" | "))
    };
    let tests: Vec<_> = tests(tree, condition).map(spell).collect();
    if condition.is_negated { format!("no {}", tests.join(" nor ")) } else { tests.join(" or ") }
}

fn tests(tree: &'static Tree, condition: &Condition) -> impl Iterator<Item = &'static Test> {
    condition.tests.iter().map(|question| &tree.tests[usize::from(question.test)])
}
