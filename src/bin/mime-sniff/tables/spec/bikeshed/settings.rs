//! The numbers and short lists that a profile holds beside its rows.

use mime_sniff::codegen::tables::pattern::parse_mask;

use super::{Extractor, MAIN_ALGORITHM, Result, named, plain_steps, quoted};
use crate::tables::spec::html::Element;
use crate::tables::spec::snapshot::RATES;

impl Extractor<'_> {
    /// Reads "the number of bytes in buffer is greater than or equal to 1445".
    pub(super) fn window(&mut self) -> Result<()> {
        for step in plain_steps(self.defining("read the resource header")?) {
            let text = step.text();
            let words = text.split(' ').map(|word| word.trim_end_matches(['.', ',']));
            let mut numbers = words.filter_map(|word| Some((word, word.replace(',', "").parse().ok()?)));
            if let Some((word, window)) = numbers.next().filter(|_| text.contains("bytes")) {
                self.snapshot.window = window;
                self.held.insert(step.index, format!("• {}", text.replacen(word, "…", 1)));
                return Ok(());
            }
        }
        Err("cannot find the length of the resource header".into())
    }

    /// Reads "essence is "unknown/unknown", "application/unknown", or "*/*"".
    pub(super) fn unknown_essences(&mut self) -> Result<()> {
        let mut steps = named(self.defining(MAIN_ALGORITHM)?, "li").map(|step| (step, step.text()));
        let found = steps.find(|(_, text)| text.contains("rules for identifying an unknown MIME type"));
        let (step, text) = found.ok_or("cannot find the step for unknown MIME types")?;
        let (before, mut next) = text.split_at(text.find('"').unwrap_or(text.len()));
        let mut behind = next;
        while let Some((essence, rest)) = quoted(next) {
            self.snapshot.unknown_essences.push(essence.to_ascii_lowercase());
            behind = rest;
            next = [", or ", " or ", ", "].into_iter().find_map(|join| rest.strip_prefix(join)).unwrap_or_default();
        }
        self.held.insert(step.index, format!("• {before}…{behind}"));
        Ok(())
    }

    pub(super) fn apache_bug(&mut self) -> Result<()> {
        let table = named(self.defining("supplied MIME type detection algorithm")?, "table").next();
        for [hex, ascii] in self.pairs(table.ok_or("cannot find the table of Apache-bug values")?)? {
            let value: String = parse_mask(&hex)?.into_iter().map(char::from).collect();
            if value != ascii {
                self.snapshot.contradictions.push(format!("the Apache-bug value \"{ascii}\" is \"{value}\" in hex"));
            }
            self.snapshot.apache_bug.push(value);
        }
        Ok(())
    }

    pub(super) fn rates(&mut self) -> Result<()> {
        let section = self.defining("matches the signature for MP3 without ID3")?;
        for name in RATES {
            let is_captioned = |figure: &Element<'_>| {
                figure.inside("figcaption").any(|caption| caption.text().split(' ').next() == Some(name))
            };
            let figure = named(section, "figure").find(is_captioned).ok_or(format!("cannot find the table {name}"))?;
            for (position, [index, rate]) in self.pairs(figure)?.into_iter().enumerate() {
                if index != position.to_string() {
                    self.snapshot.contradictions.push(format!("{name} has the index {index} in place of {position}"));
                }
                let rate = rate.parse().map_err(|_| format!("\"{rate}\" in the table {name} is not a rate"))?;
                self.snapshot.rates.entry(name).or_default().push(rate);
            }
        }
        Ok(())
    }

    fn pairs(&mut self, table: Element<'_>) -> Result<Vec<[String; 2]>> {
        let pair =
            |cells: Vec<String>| cells.try_into().map_err(|cells| format!("expected 2 cells in the row {cells:?}"));
        self.take_rows(table)?.into_iter().map(pair).collect()
    }
}
