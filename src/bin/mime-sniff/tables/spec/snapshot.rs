//! Tables in the one form that both a profile and the standard's source can be brought to.

use std::collections::BTreeMap;

use mime_sniff::codegen::tables::model::{Class, Group, Profile, Row, STEPS, Vocabulary};
use mime_sniff::codegen::tables::pattern::{Pattern, Spelling, parse_mask};

pub const RATES: [&str; 3] = ["mp3-rates", "mp2.5-rates", "sample-rate"];

#[derive(Default)]
pub struct Snapshot {
    /// `None` for the standard's source, which has only some of a profile's classes and steps.
    pub edition: Option<String>,
    pub classes: BTreeMap<String, Class>,
    pub http_classes: BTreeMap<String, Class>,
    pub groups: BTreeMap<String, Group>,
    pub window: usize,
    pub unknown_essences: Vec<String>,
    pub apache_bug: Vec<String>,
    pub rates: BTreeMap<&'static str, Vec<u32>>,
    pub steps: BTreeMap<&'static str, Vec<String>>,
    pub tables: BTreeMap<String, Vec<SnapshotRow>>,
    /// The tables that the source gives as steps.
    pub in_prose: Vec<&'static str>,
    /// Where the source says a thing twice, and differently.
    pub contradictions: Vec<String>,
}

/// A row of a profile or of the standard.
#[derive(Clone, Default)]
pub struct SnapshotRow {
    /// The standard's rows have no id.
    pub id: Option<String>,
    pub test: Test,
    pub essence: String,
    pub pattern_text: Option<String>,
    /// `None` if it would be all `FF`.
    pub mask_text: Option<String>,
    pub spec: String,
    pub note: String,
}

#[derive(Clone, Default, PartialEq, Eq)]
pub struct Test {
    /// `Err` for a row of the standard that can never match, with the reason.
    pub pattern: Option<Result<Pattern, String>>,
    pub ignore: Option<String>,
    pub algorithm: Option<String>,
    /// Empty where the algorithm's default applies.
    pub values: Vec<String>,
    /// The name of a signature that the standard gives as steps, and that has no Rust of its own.
    pub signature: Option<String>,
}

impl Snapshot {
    pub fn of(profile: &Profile) -> Self {
        let Profile { settings, vocabulary, .. } = profile;
        let rates = settings.rates.clone().map(|rates| [rates.mp3, rates.mp2_5, rates.sample]);
        let tables_of = |step| profile.step_tables(step).into_iter().map(String::from).collect();
        let mut tables = BTreeMap::<_, Vec<_>>::new();
        for row in &profile.rows {
            tables.entry(row.table.clone()).or_default().push(SnapshotRow::of(row, vocabulary));
        }
        Self {
            edition: Some(format!("{:?}", settings.edition).to_lowercase().replace('_', "-")),
            classes: settings.classes.clone(),
            http_classes: vocabulary.http_classes.clone(),
            groups: vocabulary.groups.clone(),
            window: profile.window(),
            unknown_essences: settings.unknown_essences.value.clone(),
            apache_bug: settings.apache_bug.value.clone(),
            rates: RATES.into_iter().zip(rates.into_iter().flatten()).collect(),
            steps: STEPS.into_iter().map(|step| (step, tables_of(step))).collect(),
            tables,
            ..Self::default()
        }
    }

    pub fn is_source(&self) -> bool {
        self.edition.is_none()
    }
}

impl SnapshotRow {
    pub fn of(row: &Row, vocabulary: &Vocabulary) -> Self {
        let own_values = row.algorithm.as_ref().filter(|call| call.values != vocabulary.algorithms[&call.name].values);
        Self {
            id: Some(row.id.clone()),
            test: Test {
                pattern: row.pattern_text.as_ref().map(|_| Ok(row.pattern.clone())),
                ignore: row.ignore.as_ref().map(|class| class.name.clone()),
                algorithm: row.algorithm.as_ref().map(|call| call.name.clone()),
                values: own_values.map(|call| call.values.clone()).unwrap_or_default(),
                signature: None,
            },
            essence: row.essence.clone(),
            pattern_text: row.pattern_text.clone(),
            mask_text: row.mask_text.clone().filter(|mask| mask.split(' ').any(|byte| byte != "FF")),
            spec: row.spec.clone(),
            note: row.note.clone(),
        }
    }

    /// The row with its pattern read anew, under these byte classes.
    pub fn under(&self, classes: &BTreeMap<String, Class>) -> Result<Self, String> {
        let mut entry = self.clone();
        if let Some(text) = &self.pattern_text {
            let spelling = Spelling::parse(text, |item| Class::abbreviated(classes, item).map(|class| class.bytes))?;
            let mask = self.mask_text.as_deref().map(parse_mask).transpose()?;
            entry.test.pattern = Some(spelling.masked(mask.as_deref()));
        }
        Ok(entry)
    }

    pub fn is_same(&self, other: &Self) -> bool {
        self.test == other.test && self.essence == other.essence
    }
}
