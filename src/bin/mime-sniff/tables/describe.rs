//! Loaded tables as JSON. `list --json` prints this and `diff` compares it, so a key that is added here shows in both.
//!
//! A description says what the tables mean, and not in which file they say it. Each struct of the model is taken apart without
//! `..`, so that a new field does not compile until it is described or passed over with a reason.

use std::collections::BTreeMap;

use mime_sniff::__private::tree::Detail;
use mime_sniff::codegen::tables::model::{
    Algorithm, Browser, Call, Class, Condition, FEED, Format, Formats, LOADS_AS, Match, Profile, Rates, Row,
    SCRIPTABLE, STEPS, Settings, Start, Test, Type, Vocabulary,
};
use mime_sniff::codegen::tables::pattern::Pattern;
use mime_sniff::codegen::tables::problem::Located;
use mime_sniff::codegen::tables::tree::Tree;
use serde_json::{Value, json};

use super::show::pattern_as_text;
use super::spec::snapshot::RATES;

/// A profile, without its rows and its formats.
pub fn profile(profile: &Profile, browser: Option<&Browser>) -> Value {
    let Settings {
        edition,
        text_window,
        keep_scriptable,
        unknown_essences,
        apache_bug,
        rates,
        classes,
        formats,
        only,
        // The profile's methods resolve these.
        window: _,
        tables: _,
        steps: _,
    } = &profile.settings;
    // The tree has the records and the pages, and each match has the conditions that it names.
    let (format_groups, homes) = formats
        .as_ref()
        .map(|Formats { groups, homes, records: _, pages: _, conditions: _ }| {
            let names = |members: &Vec<Located<String>>| Value::from_iter(members.iter().map(|it| it.value.as_str()));
            let homes = object(homes.iter().map(|(fact, home)| (fact.key(), home.value.as_str())));
            (object(groups.iter().map(|(name, members)| (name, names(members)))), homes)
        })
        .unzip();
    let Vocabulary { types, added_types: _, groups: _, http_classes, algorithms, names, name_places: _ } =
        &profile.vocabulary;
    let vocabulary = &profile.vocabulary;
    let bytes_of = |classes: &BTreeMap<String, Class>| {
        object(classes.values().map(|Class { name, bytes, abbreviation: _ }| (name, bytes.to_string())))
    };
    json!({
        "window": profile.window(),
        "text_window": text_window,
        "edition": format!("{edition:?}").to_lowercase().replace('_', "-"),
        "keep_scriptable": keep_scriptable,
        "only": only.as_ref().map(|only| Vec::from_iter(only.value.iter().map(|entry| &entry.value))),
        "steps": object(steps(profile)),
        "unknown_essences": unknown_essences.value,
        "apache_bug": apache_bug.value,
        "mpeg_rates": rates.clone().map(|Rates { mp3, mp2_5, sample }| object(RATES.into_iter().zip([mp3, mp2_5, sample]))),
        "classes": bytes_of(classes),
        "abbreviations": object(classes.values().filter_map(|class| Some((&class.name, class.abbreviation.clone()?)))),
        "http_classes": bytes_of(http_classes),
        "groups": object(vocabulary.group_names().map(|name| (name, vocabulary.members(name).spelled()))),
        "format_groups": format_groups,
        "homes": homes,
        "algorithms": object(algorithms.iter().map(|(name, entry)| (name, algorithm(entry)))),
        "names": object(names.iter().map(|(key, names)| (key, json!(names)))),
        "types": object(types.keys().map(|name| (name, essence(name, vocabulary)))),
        "browser": browser.map(self::browser),
    })
}

/// Each step and the tables that it tries.
pub fn steps(profile: &Profile) -> Vec<(&str, Vec<&str>)> {
    let mut steps = vec![("unknown, sniff-scriptable", [vec![SCRIPTABLE], profile.step_tables("unknown")].concat())];
    steps.extend(STEPS.map(|step| (step, profile.step_tables(step))));
    steps.push((FEED, vec![FEED]));
    steps.iter_mut().for_each(|(_, tables)| tables.retain(|table| profile.settings.tables.contains_key(*table)));
    steps.retain(|(_, tables)| !tables.is_empty());
    steps
}

pub fn row(row: &Row, vocabulary: &Vocabulary) -> Value {
    let Row {
        id,
        table,
        essence,
        pattern,
        pattern_text,
        mask_text,
        ignore,
        algorithm,
        window,
        spec,
        note,
        sample,
        // These three fields show in which rows are tried, and in what order.
        is_for_identify: _,
        layer: _,
        place: _,
    } = row;
    // The class and the rates are the profile's.
    let (name, values) = algorithm.as_ref().map(|Call { name, values, class: _, rates: _ }| (name, values)).unzip();
    json!({
        "table": table,
        "id": id,
        "type": essence,
        "scriptable": vocabulary.is_scriptable(essence),
        "pattern": pattern_text,
        "mask": mask_text,
        "text": pattern_as_text(pattern),
        "ignore": ignore.as_ref().map(|class| &class.name),
        "algorithm": name,
        "values": values,
        "window": window,
        "spec": spec,
        "note": note,
        "sample": sample,
        "length": pattern.len,
        "bytes": pattern.sets.iter().map(|(offset, set)| json!({"offset": offset, "ranges": set.ranges()})).collect::<Value>(),
        "ignored_ranges": row.ignored().ranges(),
    })
}

/// A format, without its rows and its matches.
pub fn format(index: usize, tree: &Tree<'_>) -> Value {
    let node = &tree.nodes[index];
    let Format {
        name,
        synonyms,
        extensions,
        description,
        spec,
        sample,
        runs_code,
        is_unprovable,
        is_proved,
        is_macro_enabled,
        is_searched_for_code,
        refined_by,
        sent_as,
        saved_as,
        findings,
        structure,
        size,
        // The tree has resolved these.
        looks_like: _,
        encrypts: _,
        parent: _,
        usual_for: _,
        distrusts_rows: _,
        matches: _,
        layer: _,
        place: _,
    } = &node.format;
    let names_of =
        |others: &[usize]| others.iter().map(|&other| tree.nodes[other].format.name.as_str()).collect::<Value>();
    let signs = |matches: &[Match]| matches.iter().map(conditions).collect::<Value>();
    let details = |matches: &[Match]| matches.iter().map(|it| it.detail.map(Detail::key)).collect::<Value>();
    json!({
        "name": name,
        "synonyms": synonyms,
        "sent_as": sent_as,
        "extensions": extensions,
        "saved_as": saved_as,
        "usual_for": node.usual_for,
        "description": description,
        "parent": node.parent.map(|parent| &tree.nodes[parent].format.name),
        "can_run_code": runs_code,
        "macro_enabled": is_macro_enabled,
        "searched_for_code": is_searched_for_code,
        "structure": structure.map(|structure| structure.key()),
        "size": size.map(|[width, height]| json!({"width": width.to_string(), "height": height.to_string()})),
        "encrypts": names_of(&node.encrypts),
        "unprovable": is_unprovable,
        "proved": is_proved,
        "looks_like": names_of(&node.looks_like),
        "findings": object(findings.iter().map(|(finding, matches)| (finding.as_str(), signs(matches)))),
        "details": object(findings.iter().map(|(finding, matches)| (finding.as_str(), details(matches)))),
        "refined_by": refined_by,
        "spec": spec,
        "sample": sample,
    })
}

pub fn a_match(written: &Match, tree: &Tree<'_>) -> Value {
    let Match { under, conditions: _, sample, detail: _, layer: _, place: _ } = written;
    json!({
        "under": under.iter().map(|name| &tree.nodes[tree.names[&name.value]].format.name).collect::<Vec<_>>(),
        "conditions": conditions(written),
        "sample": sample,
    })
}

fn conditions(written: &Match) -> Value {
    // A pattern is written among the globs.
    let test = |Test { fact, part, globs, except, comments, pattern: _ }: &Test| json!({"key": fact.key(), "entry": part, "values": globs, "except": except, "comments": comments});
    let condition = |Condition { tests, is_negated }: &Condition| json!({"negated": is_negated, "tests": tests.iter().map(test).collect::<Value>()});
    written.conditions.iter().map(condition).collect()
}

/// A type's names: the user's own first, and then the built-in ones.
fn essence(name: &str, vocabulary: &Vocabulary) -> Value {
    let (mut first_constant, mut extensions, mut all_aliases) = (None, Vec::new(), Vec::new());
    for entry in [&vocabulary.added_types, &vocabulary.types].into_iter().filter_map(|types| types.get(name)) {
        let Type { constant, extension, aliases, is_shared: _, place: _ } = entry;
        first_constant.get_or_insert(constant);
        for (list, names) in [(&mut extensions, extension.as_slice()), (&mut all_aliases, aliases)] {
            let new: Vec<_> = names.iter().filter(|name| !list.contains(name)).collect();
            list.extend(new);
        }
    }
    json!({"constant": first_constant, "extensions": extensions, "aliases": all_aliases})
}

fn algorithm(Algorithm { pattern, values, class, bit_rates, takes: _ }: &Algorithm) -> Value {
    json!({"pattern": spelled(pattern), "values": values, "class": class, "bit_rates": bit_rates})
}

fn browser(browser: &Browser) -> Value {
    let Browser { version, renames, starts, groups, lists, loads_as: _, profile: _ } = browser;
    let start = |Start { name, pattern, window, essence }: &Start| {
        (name.clone(), json!({"pattern": spelled(pattern), "window": window, "type": essence}))
    };
    let mut described = json!({
        "version": version,
        "loads_as": object(LOADS_AS.map(|way| (way, browser.loaded_as(way)))),
        "renames": object(renames.clone()),
        "starts": object(starts.iter().map(start)),
        "groups": object(groups.iter().map(|(name, group)| (name, group.spelled()))),
    });
    // The lists stay pairs, since their order counts.
    lists.iter().for_each(|(key, pairs)| described[key.replace('-', "_")] = json!(pairs));
    described
}

/// A pattern in the tables' notation, for when its own spelling is not kept.
fn spelled(pattern: &Pattern) -> String {
    let item = |offset| pattern.at(offset).to_string().replace(' ', "|").replace("00-FF", "??");
    (0..pattern.len).map(item).collect::<Vec<_>>().join(" ")
}

pub fn object(entries: impl IntoIterator<Item = (impl Into<String>, impl Into<Value>)>) -> Value {
    entries.into_iter().collect()
}
