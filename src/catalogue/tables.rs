//! A tree of formats as flat tables, which refer to each other by index.
//!
//! One builder fills them. A build prints them as statics, and loading keeps them, so both run the same code.

use core::fmt::Debug;

use super::fact::{Detail, Fact, Finding, NameList, Structure};
use super::index::{FormatId, PartId, ReaderId, SignsId, Span, TestId, Text, span};
use super::sieve::Sieve;
use super::strategy::Strategy;

/// Whether the tables are vectors that are being filled, or slices that are being read.
pub trait Storage {
    type Pool: Debug;
    type Table<T: Debug + 'static>: Debug;
}

pub struct Static;

impl Storage for Static {
    type Pool = &'static str;
    type Table<T: Debug + 'static> = &'static [T];
}

/// Calls a macro with the name and the item of each table, so that they are listed only here.
macro_rules! with_each_table {
    ($call:ident) => {
        $call! {
            formats: Record,
            /// Each format's extensions, which the API lends as a slice.
            own_extensions: Text,
            format_ids: FormatId,
            texts: Text,
            rows: RowRecord,
            refinements: Refinement,
            signs: Sign,
            /// The first is empty.
            sign_lists: Span<Sign>,
            conditions: Condition,
            questions: Question,
            /// In the order of their facts.
            tests: Test,
            /// The globs of every test in turn.
            globs: Glob,
            /// One for every 64 globs.
            sieves: Sieve,
            /// For each fact, the globs of its tests that read no part and skip no comments.
            globs_of_facts: Span<Glob>,
            pattern_bytes: PatternByte,
            ranges: (u8, u8),
            comments: Comment,
            first_lines: FirstLine,
            parts: Part,
            /// This table and the next two are sorted by name.
            types: Named<Span<Meaning>>,
            extensions: Named<Span<Meaning>>,
            special_names: Named<NameLists>,
            meanings: Meaning,
            /// What a policy's list may name in place of their members.
            groups: Named<Span<FormatId>>,
        }
    };
}
pub(crate) use with_each_table;

macro_rules! declare {
    ($($(#[$doc:meta])* $name:ident: $item:ty,)*) => {
        pub struct Tables<S: Storage = Static> {
            pub header: Header,
            /// Every string, once.
            pub pool: S::Pool,
            $($(#[$doc])* pub $name: S::Table<$item>,)*
        }
    };
}
with_each_table!(declare);

#[derive(Clone, Copy, Debug, Default)]
pub struct Header {
    /// How much of a file's start the rows and the tests of text see.
    pub window: usize,
    /// A bit for each byte that text does not have.
    pub not_text: [u64; 4],
    /// Where a file that no row matches starts from.
    pub empty: FormatId,
    pub text: FormatId,
    pub binary: FormatId,
    /// With `only`: the extensions, and the types of pages and scripts, that mean only formats that were left out.
    pub other_extensions: Others,
    pub other_types: Others,
}

/// Names that all have one meaning. They are seldom looked up, so they are only listed, with spaces between them.
#[derive(Clone, Copy, Debug, Default)]
pub struct Others {
    pub names: Text,
    pub meaning: Span<Meaning>,
}

#[derive(Clone, Copy, Debug)]
pub struct Record {
    pub name: Text,
    /// With spaces between them.
    pub synonyms: Text,
    pub description: Text,
    /// The name with each charset of Unicode that browsers know, if it is ever served as text.
    pub with_charsets: Span<Text>,
    pub extensions: Span<Text>,
    pub parent: Option<FormatId>,
    /// Other formats that a file of it may be identified as.
    pub looks_like: Span<FormatId>,
    /// The formats that it is the encrypted form of.
    pub encrypts: Span<FormatId>,
    /// Globs for the names of its kinds that the tree does not have.
    pub refined_by: Span<Text>,
    /// Tried in order once a file is of this format.
    pub refinements: Span<Refinement>,
    /// For each finding.
    pub signs: [SignsId; Finding::ALL.len()],
    pub structure: Option<Structure>,
    /// The width and the height, if they stand at fixed offsets.
    pub size: Option<[Number; 2]>,
    pub runs_code: bool,
    pub is_text: bool,
    /// A file of this format may look just like one of its parent.
    pub is_unprovable: bool,
    /// The matches only suggest the format.
    pub is_guessed: bool,
    pub is_macro_enabled: bool,
    /// A file that shows none of its signs of code has no code.
    pub is_searched_for_code: bool,
    pub inline: Inline,
    pub kept: Kept,
}

impl Record {
    pub const NONE: Self = Self {
        name: span(0, 0),
        synonyms: span(0, 0),
        description: span(0, 0),
        with_charsets: span(0, 0),
        extensions: span(0, 0),
        parent: None,
        looks_like: span(0, 0),
        encrypts: span(0, 0),
        refined_by: span(0, 0),
        refinements: span(0, 0),
        signs: [SignsId(0); Finding::ALL.len()],
        structure: None,
        size: None,
        runs_code: false,
        is_text: false,
        is_unprovable: false,
        is_guessed: false,
        is_macro_enabled: false,
        is_searched_for_code: false,
        inline: Inline::Never,
        kept: Kept::Nothing,
    };
}

/// Where a header has an unsigned number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Number {
    pub offset: u16,
    pub len: u8,
    pub is_big_endian: bool,
}

/// When browsers leave a file inactive that is served inline under the format's type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Inline {
    Always,
    UnlessNamedAsPdf,
    Never,
}

/// How much of a format `only` has left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kept {
    /// The record stands in for the formats that were left out.
    Nothing,
    /// The formats on the list need it, but a policy cannot list it.
    Part,
    /// The format is a kind of a format on the list, so a policy can list it too, as `.png` lists the animated kind.
    Kind,
    Whole,
}

impl Kept {
    /// Whether the whole catalogue would give the format to just the same files.
    pub fn is_exact(self) -> bool {
        matches!(self, Self::Kind | Self::Whole)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct RowRecord {
    pub id: Text,
    pub format: FormatId,
    pub scriptable: Scriptable,
}

/// Where a file that matches a row would load as active content.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Scriptable {
    InTheStandard,
    InSomeBrowser,
    Nowhere,
}

/// The file is of this format if it meets all the conditions.
#[derive(Clone, Copy, Debug)]
pub struct Refinement {
    pub format: FormatId,
    pub conditions: Span<Condition>,
    /// The match cannot hold unless this reader has found something.
    pub needs: Option<ReaderId>,
    /// One of these tests of that reader must pass. Each is there by its `test_bit`.
    pub any_of: u64,
    /// A bit for each refinement in its batch that needs the same reader.
    pub alike: u64,
}

/// A file has a finding if it meets all the conditions of one of its signs.
#[derive(Clone, Copy, Debug)]
pub struct Sign {
    pub conditions: Span<Condition>,
    pub detail: Option<Detail>,
}

/// Some test passes or, if negated, each is known to fail.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Condition {
    pub tests: Span<Question>,
    pub is_negated: bool,
}

/// A test as a condition names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Question {
    pub test: TestId,
    /// The reader whose one run answers it. A test that skips rare comments has none.
    pub reader: Option<ReaderId>,
}

#[derive(Clone, Copy, Debug)]
pub struct Test {
    pub fact: Fact,
    /// Any of them may match.
    pub globs: Span<Glob>,
    /// What matches one of these does not pass.
    pub except: Span<Text>,
    pub comments: Span<Comment>,
    pub part: Option<PartId>,
    /// For a pattern: the offsets that it looks at, and its length.
    pub pattern: Span<PatternByte>,
    pub pattern_len: u32,
}

#[derive(Clone, Copy, Debug)]
pub struct Glob {
    pub text: Text,
    pub strategy: Strategy,
    /// The test that it passes.
    pub test: TestId,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct PatternByte {
    pub offset: u32,
    /// The inclusive ranges of the bytes that it accepts.
    pub accepts: Span<(u8, u8)>,
}

/// What a test of lines skips. One that nothing closes ends with its line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Comment {
    pub open: Text,
    pub close: Text,
}

/// The tests of the first line that skip one list of comments.
#[derive(Clone, Copy, Debug)]
pub struct FirstLine {
    pub comments: Span<Comment>,
    pub globs: Span<Glob>,
}

/// An entry of a ZIP archive that tests read.
#[derive(Clone, Copy, Debug)]
pub struct Part {
    pub name: Text,
    /// Some condition asks what it lacks, so its start is not enough.
    pub is_read_whole: bool,
    pub start: Span<Glob>,
    pub words: Span<Glob>,
}

/// What a name stands for. The name is in lower case.
#[derive(Clone, Copy, Debug)]
pub struct Named<T> {
    pub name: Text,
    pub value: T,
}

/// A format that a type or an extension may stand for. The usual one comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Meaning {
    pub format: FormatId,
    /// False if systems only send or save the format so.
    pub is_own: bool,
}

/// A bit for each list of `names.toml` that has a name.
#[derive(Clone, Copy, Debug, Default)]
pub struct NameLists(pub u8);

impl NameLists {
    pub fn with(self, list: NameList) -> Self {
        Self(self.0 | 1 << list as u8)
    }

    pub fn contains(self, list: NameList) -> bool {
        self.with(list).0 == self.0
    }
}
