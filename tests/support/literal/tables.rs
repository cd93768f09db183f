//! Profiles, as `docs/table-format.md` describes them.

use std::collections::BTreeMap;
use std::path::Path;

use toml::{Table, Value};

use super::order::in_match_order;

const STEPS: [&str; 8] = ["scriptable", "unknown", "text-or-binary", "image", "audio-video", "font", "archive", "feed"];

#[derive(Clone, Default)]
pub struct Profile {
    pub keys: Table,
    pub classes: BTreeMap<String, Vec<u8>>,
    abbreviations: BTreeMap<String, String>,
    steps: BTreeMap<String, Vec<String>>,
    pub rates: Table,
    pub text_window: usize,
    pub rows: Vec<Row>,
    /// The indices of each step's rows, in match order.
    order: BTreeMap<&'static str, Vec<usize>>,
    /// How many profiles it extends.
    pub layer: usize,
    pub base: Option<Box<Profile>>,
}

#[derive(Clone)]
pub struct Row {
    pub keys: Table,
    pub table: String,
    /// That of the profile which wrote it.
    pub layer: usize,
    pub window: usize,
    pub ignored: Vec<u8>,
    /// Each byte's offset, its values and its mask.
    pub pattern: Vec<(usize, Vec<u8>, u8)>,
}

impl Row {
    pub fn text(&self, key: &str) -> Option<&str> {
        self.keys.get(key).and_then(Value::as_str)
    }
}

pub fn read(path: &Path) -> Table {
    std::fs::read_to_string(path).unwrap_or_else(|error| panic!("{path:?}: {error}")).parse().unwrap()
}

pub fn strings(value: Option<&Value>) -> Vec<&str> {
    match value {
        None => Vec::new(),
        Some(Value::Array(items)) => items.iter().map(|item| item.as_str().unwrap()).collect(),
        Some(one) => vec![one.as_str().unwrap()],
    }
}

pub fn tables(value: Option<&Value>) -> Vec<Table> {
    value.into_iter().flat_map(|all| all.as_array().unwrap()).map(|one| one.as_table().unwrap().clone()).collect()
}

/// Each record of the catalogue in this folder, with the `table` and the name of its `file`.
pub fn records(root: &Path) -> Vec<Table> {
    let mut records = Vec::new();
    for name in strings(read(&root.join("catalogue.toml")).get("files")) {
        let file = read(&root.join(name));
        for mut record in tables(file.get("formats")) {
            record.insert("table".into(), file.get("table").cloned().unwrap_or("unknown".into()));
            record.insert("file".into(), name.into());
            records.push(record);
        }
    }
    records
}

fn section(table: &Table, key: &str) -> Table {
    table.get(key).map_or(Table::new(), |value| value.as_table().unwrap().clone())
}

fn window(table: &Table) -> Option<usize> {
    Some(table.get("window")?.as_integer()? as usize)
}

fn byte_list(text: &str) -> Vec<u8> {
    let hex = |text| u8::from_str_radix(text, 16).unwrap();
    text.split([' ', '|'])
        .filter(|item| !item.is_empty())
        .flat_map(|item| hex(&item[..2])..=hex(&item[item.len() - 2..]))
        .collect()
}

impl Profile {
    pub fn built_in(name: &str) -> Self {
        Self::load(&crate::project("signatures").join(name))
    }

    pub fn load(folder: &Path) -> Self {
        let keys = read(&folder.join("profile.toml"));
        let base = strings(keys.get("extends")).pop().map(|name| {
            let beside = folder.with_file_name(name);
            Box::new(if beside.exists() { Self::load(&beside) } else { Self::built_in(name) })
        });
        let mut profile =
            base.as_deref().cloned().unwrap_or_else(|| Self { text_window: window(&keys).unwrap(), ..Self::default() });
        profile.layer += usize::from(base.is_some());
        profile.base = base;
        profile.keys.remove("keep-scriptable");
        profile.keys.extend(keys.clone());
        for (step, listed) in section(&keys, "steps") {
            let listed = strings(Some(&listed));
            let inherited = profile.tables_of(&step).into_iter().filter(|table| !listed.contains(table));
            let spelled = |name| if name == "..." { inherited.clone().collect() } else { vec![name] };
            let tables = listed.iter().copied().flat_map(spelled).map(String::from).collect();
            profile.steps.insert(step, tables);
        }
        if let Some(name) = strings(keys.get("mpeg-rates")).pop() {
            profile.rates = read(&folder.join(name));
        }
        for (name, class) in section(&keys, "classes") {
            profile.classes.insert(name.clone(), byte_list(class["bytes"].as_str().unwrap()));
            profile.abbreviations.extend(strings(class.get("abbreviation")).pop().map(|short| (short.into(), name)));
        }
        profile.rows.retain(|row| !strings(keys.get("remove")).contains(&row.text("id").unwrap()));
        for (table, files) in section(&keys, "tables") {
            for file in strings(Some(&files)).into_iter().map(|name| read(&folder.join(name))) {
                let window = window(&file).or(window(&profile.keys)).unwrap();
                for mut keys in tables(file.get("row")) {
                    keys.extend(
                        file.get("spec").filter(|_| !keys.contains_key("spec")).map(|it| ("spec".into(), it.clone())),
                    );
                    profile.add(Row {
                        keys,
                        table: table.clone(),
                        layer: profile.layer,
                        window,
                        ignored: Vec::new(),
                        pattern: Vec::new(),
                    });
                }
            }
        }
        let catalogue = keys.get("catalogue").filter(|view| view.as_str() == Some("rows"));
        for record in catalogue.map(|_| records(folder.parent().unwrap())).unwrap_or_default() {
            for mut keys in tables(record.get("row")) {
                let essence = record.get("essence").and_then(|essence| essence.get("name"));
                keys.insert("type".into(), essence.unwrap_or(&record["name"]).clone());
                keys.entry("spec").or_insert(record["spec"].clone());
                let table = keys.get("table").unwrap_or(&record["table"]).as_str().unwrap().into();
                let (layer, window) = (profile.layer, window(&profile.keys).unwrap());
                profile.add(Row { keys, table, layer, window, ignored: Vec::new(), pattern: Vec::new() });
            }
        }
        for index in 0..profile.rows.len() {
            let ignored = profile.rows[index].text("ignore").map(|class| profile.classes[class].clone());
            profile.rows[index].ignored = ignored.unwrap_or_default();
            profile.rows[index].pattern = profile.pattern(&profile.rows[index]);
        }
        profile.order = STEPS.map(|step| (step, profile.order_of(step))).into();
        profile
    }

    fn add(&mut self, row: Row) {
        let find = |rows: &[Row], id| rows.iter().position(|other| other.text("id") == id);
        let old = find(&self.rows, row.text("id")).filter(|&index| self.rows.remove(index).table == row.table);
        let index = find(&self.rows, row.text("before")).or(old).unwrap_or(self.rows.len());
        self.rows.insert(index, row);
    }

    fn pattern(&self, row: &Row) -> Vec<(usize, Vec<u8>, u8)> {
        let mut mask = byte_list(row.text("mask").unwrap_or("")).into_iter();
        let (mut pattern, mut offset) = (Vec::new(), 0);
        // Every second piece is inside quotes.
        for (index, piece) in row.text("pattern").unwrap_or("").split('\'').enumerate() {
            let quoted: Vec<_> = piece.bytes().map(|byte| format!("{byte:02X}")).collect();
            let items = if index % 2 == 1 { quoted.join(" ") } else { piece.into() };
            for item in items.split_whitespace() {
                if let Some(number) = item.strip_prefix('@') {
                    offset = number.parse().unwrap();
                    continue;
                }
                let values = match self.abbreviations.get(item) {
                    Some(name) => self.classes[name].clone(),
                    None => byte_list(&item.replace("??", "00-FF")),
                };
                pattern.push((offset, values, mask.next().unwrap_or(0xFF)));
                offset += 1;
            }
        }
        pattern
    }

    pub fn table(&self, name: &str) -> Vec<&Row> {
        self.rows.iter().filter(|row| row.table == name).collect()
    }

    fn tables_of<'a>(&'a self, step: &'a str) -> Vec<&'a str> {
        self.steps.get(step).map_or(vec![step], |tables| tables.iter().map(String::as_str).collect())
    }

    fn order_of(&self, step: &str) -> Vec<usize> {
        let written = self.tables_of(step).into_iter().flat_map(|table| self.table(table)).collect();
        let index = |row: &Row| self.rows.iter().position(|other| std::ptr::eq(other, row)).unwrap();
        in_match_order(self, written).into_iter().map(index).collect()
    }

    pub fn step(&self, name: &str) -> Vec<&Row> {
        self.order[name].iter().map(|&index| &self.rows[index]).collect()
    }

    pub fn lists(&self, key: &str, value: &str) -> bool {
        strings(self.keys.get(key)).contains(&value)
    }
}
