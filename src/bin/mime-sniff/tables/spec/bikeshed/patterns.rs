//! The tables of byte patterns, and the order in which the unknown-type rules try them.

use mime_sniff::codegen::tables::model::{FEED, SCRIPTABLE};
use mime_sniff::codegen::tables::pattern::parse_mask;

use super::{Elements, Extractor, Result, defines, named, quoted};
use crate::tables::spec::html::Element;
use crate::tables::spec::prose::{anchor, short_name};
use crate::tables::spec::snapshot::{SnapshotRow, Test};

const ALGORITHM: &str = " type pattern matching algorithm";
const UNKNOWN_RULES: &str = "rules for identifying an unknown MIME type";
const FEED_RULES: &str = "rules for distinguishing if a resource is a feed or HTML";
/// The signatures that have Rust of their own, with our names for them.
const SIGNATURES: [(&str, &str); 3] = [("MP4", "mp4"), ("WebM", "webm"), ("MP3 without ID3", "mp3")];

impl Extractor<'_> {
    /// `text` is that of the whole standard.
    pub(super) fn patterns(&mut self, text: &str) -> Result<()> {
        let mut kinds = Vec::new();
        for &section in self.sections.iter().filter(|section| !defines(section, UNKNOWN_RULES)) {
            let kind = named(section, "dfn").find_map(|dfn| dfn.text().strip_suffix(ALGORITHM).map(String::from));
            if kind.is_some() || section.iter().any(|&element| is_pattern_table(element)) {
                self.algorithm(section, kind.as_deref())?;
            }
            kinds.extend(kind);
        }
        calls(text, &kinds)?;
        self.unknown_rules(&kinds)?;
        self.snapshot.in_prose.push("bom");
        self.snapshot.in_prose.extend(self.defining(FEED_RULES).is_ok().then_some(FEED));
        Ok(())
    }

    /// All the rows and signatures of one algorithm make one table of ours.
    fn algorithm(&mut self, section: Elements<'_>, kind: Option<&str>) -> Result<()> {
        let anchor = anchor(section[0]);
        let unnamed = || anchor.trim_start_matches("matching-an-").trim_start_matches("matching-a-");
        let name = short_name(kind.unwrap_or_else(|| unnamed().trim_end_matches("-type-pattern")));
        for &element in section {
            if self.add_rows(&name, element, &anchor)? {
                self.hold(element);
            }
        }
        match self.snapshot.tables.contains_key(&name) {
            true => Ok(()),
            false => Err(format!("cannot find the table in the section #{anchor}")),
        }
    }

    /// The steps of the unknown-type rules stay in the prose, since the tables hold their order but not their conditions.
    fn unknown_rules(&mut self, kinds: &[String]) -> Result<()> {
        let section = self.defining(UNKNOWN_RULES)?;
        let (anchor, mut order, mut own_tables) = (anchor(section[0]), Vec::<String>::new(), 0);
        for step in named(section, "li").filter(|step| step.ancestors().all(|outer| outer.name() != "li")) {
            let text = step.text();
            let has_rows = signature(step).is_some() || step.descendants().any(is_pattern_table);
            if has_rows {
                let name = if text.contains("sniff-scriptable flag is set") {
                    SCRIPTABLE.into()
                } else {
                    // Steps in a row make one table, unless another algorithm runs between them.
                    own_tables += usize::from(order.last().is_none_or(|last| !last.starts_with("unknown")));
                    let name = if own_tables == 1 { "unknown".into() } else { format!("unknown-{own_tables}") };
                    order.push(name.clone());
                    name
                };
                for element in [step].into_iter().chain(step.descendants()) {
                    self.add_rows(&name, element, &anchor)?;
                }
            }
            order.extend(calls(&text, kinds)?);
        }
        order.dedup();
        self.snapshot.steps.insert("unknown", order);
        match [SCRIPTABLE, "unknown"].into_iter().find(|name| !self.snapshot.tables.contains_key(*name)) {
            Some(name) => Err(format!("cannot find the {name} table in the section #{anchor}")),
            None => Ok(()),
        }
    }

    /// Adds what a table or a step holds. Gives whether it is a step that says no more than a row.
    fn add_rows(&mut self, name: &str, element: Element<'_>, anchor: &str) -> Result<bool> {
        let (mut entries, mut is_plain) = (Vec::new(), false);
        if is_pattern_table(element) {
            for (index, cells) in self.take_rows(element)?.iter().enumerate() {
                let place = |cause| format!("row {} of the {name} table: {cause}", index + 1);
                entries.push(self.pattern_row(cells).map_err(place)?);
            }
        } else if let Some((signature, essence)) = signature(element) {
            is_plain =
                element.text() == format!("If input matches the signature for {signature}, return \"{essence}\".");
            let algorithm = SIGNATURES.iter().find(|(known, _)| *known == signature).map(|(_, ours)| ours.to_string());
            let test = Test { signature: algorithm.is_none().then_some(signature), algorithm, ..Test::default() };
            entries.push(SnapshotRow { test, essence: essence.to_ascii_lowercase(), ..SnapshotRow::default() });
        }
        for entry in entries {
            let spec = format!("https://mimesniff.spec.whatwg.org/#{anchor}");
            self.snapshot.tables.entry(name.into()).or_default().push(SnapshotRow { spec, ..entry });
        }
        Ok(is_plain)
    }

    fn pattern_row(&self, cells: &[String]) -> Result<SnapshotRow> {
        let [pattern, mask, ignored, essence, _note] = cells else {
            return Err(format!("expected 5 cells, but found {}", cells.len()));
        };
        let ignore = match short_name(ignored).as_str() {
            "none" => None,
            other => match other.strip_suffix("-bytes").filter(|name| self.snapshot.classes.contains_key(*name)) {
                Some(name) => Some(name.into()),
                None => return Err(format!("cannot tell which bytes \"{ignored}\" ignores")),
            },
        };
        let is_plain = parse_mask(mask)? == vec![0xFF; pattern.split(' ').count()];
        let entry = SnapshotRow {
            test: Test { ignore, ..Test::default() },
            essence: essence.to_ascii_lowercase(),
            pattern_text: Some(pattern.clone()),
            mask_text: (!is_plain).then(|| mask.clone()),
            ..SnapshotRow::default()
        };
        entry.under(&self.snapshot.classes)
    }
}

fn is_pattern_table(element: Element<'_>) -> bool {
    let first = |name, index| element.inside(name).nth(index).map(Element::text).unwrap_or_default();
    let has_mask = || first("td", 1).starts_with("FF ") && parse_mask(&first("td", 1)).is_ok();
    element.name() == "table" && (first("th", 0).eq_ignore_ascii_case("Byte Pattern") || has_mask())
}

/// Reads "If input matches the signature for MP4, return "video/mp4"".
fn signature(step: Element<'_>) -> Option<(String, String)> {
    let text = (step.name() == "li" && step.inside("li").next().is_none()).then(|| step.text())?;
    let (name, rest) = text.split_once("matches the signature for ")?.1.split_once(',')?;
    let (essence, _) = quoted(&rest[rest.find('"')?..])?;
    Some((name.into(), essence.into()))
}

/// The table of each pattern matching algorithm that the text names, in order.
fn calls(text: &str, kinds: &[String]) -> Result<Vec<String>> {
    let table = |(at, _): (usize, &str)| {
        let before = &text[..at];
        let kind = kinds.iter().filter(|kind| before.ends_with(*kind)).max_by_key(|kind| kind.len());
        let word = before.rsplit(' ').next().unwrap_or_default();
        kind.map(|kind| short_name(kind)).ok_or(format!("cannot find the section that defines \"{word}{ALGORITHM}\""))
    };
    text.match_indices(ALGORITHM).map(table).collect()
}
