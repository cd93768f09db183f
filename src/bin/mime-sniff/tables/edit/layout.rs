//! Changing keys and lists, so that comments stay and new parts look like their neighbours.

use std::collections::BTreeSet;

use toml_edit::{Array, Item, RawString, Table, Value};

/// Whether the loader takes this spelling for that name.
pub fn is_named(spelling: &str, name: &str) -> bool {
    spelling.trim().eq_ignore_ascii_case(name)
}

fn spelling(table: &Item, key: &str) -> String {
    let mut keys = table.as_table_like().into_iter().flat_map(|table| table.iter()).map(|(key, _)| key);
    keys.find(|spelling| is_named(spelling, key)).unwrap_or(key).into()
}

/// What stands under a key, however that is spelled.
pub fn get<'a>(table: &'a Item, key: &str) -> Option<&'a Item> {
    table.get(spelling(table, key))
}

/// The table under a key, which is added if need be.
pub fn child<'a>(parent: &'a mut Item, key: &str) -> &'a mut Item {
    let (key, is_inline) = (spelling(parent, key), parent.is_value());
    let mut table = Table::new();
    table.set_implicit(true);
    parent[&key].or_insert(if is_inline { table.into_inline_table().into() } else { table.into() })
}

pub fn set(table: &mut Item, key: &str, value: impl Into<Value>) {
    put(table, key, Some(value.into()), |_| false);
}

/// Sets or removes a key. A new one goes before the first key that `goes_before` picks, or last.
pub fn put(table: &mut Item, key: &str, value: Option<Value>, goes_before: impl FnMut(&str) -> bool) {
    let key = spelling(table, key);
    match (value, table.get(&key).and_then(Item::as_value).map(|old| old.decor().clone())) {
        (None, _) => drop(table.as_table_like_mut().and_then(|table| table.remove(&key))),
        (Some(mut value), Some(decor)) => {
            *value.decor_mut() = decor;
            table[&key] = value.into();
        }
        (Some(value), None) => match table.as_table_mut() {
            Some(table) => insert(table, &key, value, goes_before),
            None => table[&key] = value.into(),
        },
    }
}

fn insert(table: &mut Table, key: &str, value: Value, mut goes_before: impl FnMut(&str) -> bool) {
    let width = |table: &Table, key: &str| {
        table.key(key).map_or(0, |key| key.display_repr().len() + raw(key.leaf_decor().suffix()).len())
    };
    let mut order: Vec<_> = table.iter().map(|(key, _)| key.to_owned()).collect();
    let widths: BTreeSet<_> = order.iter().map(|key| width(table, key)).collect();
    let index = order.iter().position(|other| goes_before(other)).unwrap_or(order.len());
    order.insert(index, key.into());
    table.insert(key, value.into());
    table.sort_values_by(|a, _, b, _| {
        let [a, b] = [a, b].map(|key| order.iter().position(|other| other == key.get()));
        a.cmp(&b)
    });
    // Where the equals signs stand in a column, the new one joins them.
    let padding = widths
        .first()
        .filter(|_| widths.len() == 1 && order.len() > 2)
        .map_or(0, |it| it.saturating_sub(width(table, key)));
    if let Some(mut key) = table.key_mut(key) {
        key.leaf_decor_mut().set_suffix(" ".repeat(padding.max(1)));
    }
}

pub fn raw(text: Option<&RawString>) -> &str {
    text.and_then(RawString::as_str).unwrap_or_default()
}

/// The text in front of something, up to the end of its last comment.
fn comments(prefix: &str) -> &str {
    prefix.rfind('#').map_or("", |at| &prefix[..prefix[at..].find('\n').map_or(prefix.len(), |len| at + len)])
}

/// Makes the list under a key hold these strings, in any order. `is_same` compares a spelling with one.
pub fn put_members(table: &mut Item, key: &str, wanted: &[String], is_same: fn(&str, &str) -> bool) {
    let key = spelling(table, key);
    let mut list = match table.get(&key).and_then(Item::as_value) {
        Some(Value::Array(list)) => list.clone(),
        other => other.and_then(Value::as_str).into_iter().collect(),
    };
    let held: Vec<String> = list.iter().filter_map(Value::as_str).map(String::from).collect();
    let mut gone: Vec<_> = (0..held.len()).filter(|&at| !wanted.iter().any(|it| is_same(&held[at], it))).collect();
    let is_new = |&(at, it): &(usize, &String)| !wanted[..at].contains(it) && !held.iter().any(|old| is_same(old, it));
    let new: Vec<_> = wanted.iter().enumerate().filter(is_new).map(|(_, member)| member).collect();
    if gone.is_empty() && new.is_empty() {
        return;
    }
    // A member that is corrected keeps its place.
    let (replacing, added) = new.split_at(new.len().min(gone.len()));
    for (at, member) in gone.drain(..replacing.len()).zip(replacing) {
        list.replace(at, *member);
    }
    gone.into_iter().rev().for_each(|at| remove(&mut list, at));
    added.iter().for_each(|member| push(&mut list, member));
    let is_kept = !list.is_empty() || raw(Some(list.trailing())).contains('#');
    put(table, &key, is_kept.then(|| list.into()), |_| false);
}

/// Comments in front of the member may be about the line before, so they stay.
fn remove(list: &mut Array, at: usize) {
    let old = list.remove(at);
    let (prefix, suffix) = (raw(old.decor().prefix()), raw(old.decor().suffix()));
    let Some(next) = list.get_mut(at) else {
        return list.set_trailing([comments(prefix), suffix, raw(Some(list.trailing()))].concat());
    };
    let own = raw(next.decor().prefix());
    let joined = if own.contains('\n') { [comments(prefix), own].concat() } else { prefix.into() };
    next.decor_mut().set_prefix(joined);
}

fn push(list: &mut Array, member: &str) {
    let Some(last) = list.iter_mut().last() else { return list.push(member) };
    let (prefix, suffix) = (raw(last.decor().prefix()).to_owned(), raw(last.decor().suffix()).to_owned());
    last.decor_mut().set_suffix("");
    // A comment behind the last member stays on its line.
    let end = suffix + raw(Some(list.trailing()));
    let (comment, end) = end.split_at(comments(&end).len());
    let own_line = prefix.rfind('\n').map(|at| &prefix[at..]).or((!comment.is_empty()).then_some("\n"));
    list.push_formatted(Value::from(member).decorated([comment, own_line.unwrap_or(" ")].concat(), ""));
    list.set_trailing(end);
}
