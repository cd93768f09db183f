//! Differences from the standard's source in byte classes, groups, steps and settings.

use std::collections::BTreeSet;

use mime_sniff::codegen::tables::byte_set::ByteSet;

use super::Change;
use crate::tables::spec::snapshot::Snapshot;

pub fn changes(old: &Snapshot, new: &Snapshot) -> Vec<Change> {
    // A profile may have classes and steps that the standard does not name.
    let is_compared = |in_old: bool, in_new: bool| match (old.is_source(), new.is_source()) {
        (true, false) => in_old,
        (false, true) => in_new,
        _ => true,
    };
    let mut lines = Vec::new();
    let classes = [("byte class", &old.classes, &new.classes), ("HTTP class", &old.http_classes, &new.http_classes)];
    for (kind, old, new) in classes {
        for name in old.keys().chain(new.keys()).collect::<BTreeSet<_>>() {
            if is_compared(old.contains_key(name), new.contains_key(name)) {
                let [old, new] = [old, new].map(|all| all.get(name).map_or(ByteSet::EMPTY, |class| class.bytes));
                let parts = [("removed", old - new), ("added", new - old)].into_iter().filter(|(_, it)| !it.is_empty());
                lines.extend(parts.map(|(verb, bytes)| format!("{kind} {name}: {verb} {bytes}")));
            }
        }
    }
    for name in old.groups.keys().chain(new.groups.keys()).collect::<BTreeSet<_>>() {
        let spelled = [old, new].map(|side| side.groups.get(name).map(|group| group.spelled()).unwrap_or_default());
        lines.extend(members(&format!("group {name}"), &spelled[0], &spelled[1]));
    }
    lines.extend(replaced("window", &old.window.to_string(), &new.window.to_string()));
    lines.extend(members("unknown essences", &old.unknown_essences, &new.unknown_essences));
    lines.extend(members("Apache-bug values", &old.apache_bug, &new.apache_bug));
    for name in old.rates.keys().chain(new.rates.keys()).collect::<BTreeSet<_>>() {
        let spelled = [old, new].map(|side| {
            let rates = side.rates.get(name).into_iter().flatten().enumerate();
            rates.map(|(index, rate)| format!("{rate} at index {index}")).collect::<Vec<_>>()
        });
        lines.extend(members(&format!("MP3 table {name}"), &spelled[0], &spelled[1]));
    }
    for (step, tables) in &old.steps {
        let title = format!("step {step}");
        lines.extend(new.steps.get(step).and_then(|new| replaced(&title, &tables.join(", "), &new.join(", "))));
    }
    lines.extend(members("contradictions in the source", &old.contradictions, &new.contradictions));
    lines.into_iter().map(Change::new).collect()
}

fn members(title: &str, old: &[String], new: &[String]) -> Vec<String> {
    let [old, new] = [old, new].map(BTreeSet::from_iter);
    let removed = old.difference(&new).map(|member| format!("{title}: removed {member}"));
    removed.chain(new.difference(&old).map(|member| format!("{title}: added {member}"))).collect()
}

fn replaced(title: &str, old: &str, new: &str) -> Option<String> {
    (old != new).then(|| format!("{title}: changed from {old} to {new}"))
}
