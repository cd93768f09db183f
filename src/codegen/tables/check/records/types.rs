//! The type of each fact: the texts that its reader reports of a sound file.

use std::prelude::v1::*;

use super::texts::Texts;
use crate::catalogue::fact::{Detail, Fact, Finding};
use crate::codegen::tables::problem::did_you_mean;

// Sets of bytes, as between a glob's braces.
const ANY: &[u8] = b"^";
const HEX: &[u8] = b"0-9a-f";
const IN_NAME: &[u8] = b"a-z0-9_.\x80-\xFF-";
const IN_WORD: &[u8] = b"^\0- \"'<>";
const U16: u32 = u16::MAX as u32;

pub struct Type {
    /// The words that complete "`root` is".
    what: String,
    texts: Texts,
    /// The texts of that shape which are not reported after all.
    gaps: Texts,
    most_len: usize,
    /// The texts that are fixed words.
    words: Vec<&'static str>,
}

impl Type {
    /// `None` if the fact's values are no globs. The loader refuses a wrong one of those.
    pub fn of(fact: Fact) -> Option<Self> {
        use Fact::*;
        Some(match fact {
            Pattern | Trailer | Delimiter | Holds | ZipInside => return None,

            FirstLine | SecondLine | Line | EveryLine => {
                Self::new("one line, with no space at either end", line()).at_most(255)
            }
            NearStart => Self::new("the start of the text", Texts::glob("*")).at_most(1040),
            Header => Self::new("a field such as `Subject: Hello`", Texts::glob("{!-9;-~}:{^\r\n}?")).at_most(255),
            Settings => Self::words(&["toml", "ini", "properties"]),
            Json => Self::words(&["value", "lines"]),
            JsonKey => Self::new(
                "`key`, `outer.inner` or, for a string, `key=text`, with no quotes, no indexes and at most three keys \
                 (write `?` for a dot in one)",
                Texts::glob("*"),
            )
            .but(&["\"*", "*=\"*", "$.*", "{^=:}: *", "{^= } =*", "{^=[}[{0-9}]*", "{^.=}.{^.=}.{^.=}.*"])
            .but(&["{^=}=true", "{^=}=false", "{^=}=null"]),
            RtfWord => Self::new("a control word, without its backslash and its number", Texts::glob("{a-z}"))
                .or(&["template=local", "template=remote"]),
            MimeBody => Self::new("exactly 12 bytes", Texts::bytes(12, ANY)),

            Prolog => Self::new(
                "`?…?>`, `!--…-->`, or a declaration such as `!DOCTYPE html` without its brackets and quotes",
                Texts::exactly("?").then(Texts::glob("*{?}>")).or(Texts::globs(&["!--*-->", "!{^\"<>}"])),
            )
            .or(&["..."]),
            Root | ClosedRoot | Element | EveryElement => {
                Self::new("an element's name, without brackets or a prefix", name())
            }
            Namespace => Self::new("a namespace's URI alone", Texts::many(b"^\"<>")).but(&["xmlns=*", "xmlns:*"]),
            Attribute => Self::new("`name=value`, without quotes or a prefix", name().then(Texts::glob("=*")))
                .but(&["*=\"*\"", "*='*'"]),
            Tag | ZipTag => Self::new(
                "`element` or `element@attribute=value`, without brackets or prefixes",
                name().or(name().then(Texts::glob("@")).then(Texts::many(IN_NAME)).then(Texts::glob("=*"))),
            ),
            TagLink | ZipLink => Self::new(
                "the last part of a relationship's type, and then `=local` or `=remote`",
                Texts::many(b"^/").then(Texts::globs(&["=local", "=remote"])),
            ),

            ZipEntry | ZipFirstEntry | ZipEncrypted => Self::new("an entry's name", Texts::glob("?*")),
            ZipStart => Self::new("the start of an entry", Texts::glob("*")).at_most(64),
            ZipWord => Self::new("one word, with no space, quote, `<` or `>`", some(IN_WORD)).at_most(255),
            EpubItem => Self::new("one media type or property", some(IN_WORD)),
            OfficeType | OfficePartType => Self::new("a whole MIME type", Texts::glob("{^/ }/?*")),
            ZipRelationship => Self::new("a whole URI, as `*/vbaProject` matches", Texts::glob("{a-z}:?*")),
            ZipEnd => Self::words(&["inner", "outer"]),
            ZipEmbedded | CompoundEmbedded => {
                let details = Detail::ALL.into_iter().filter(|&(detail, _)| finding_of(detail) == Finding::Code);
                Self::words(&Vec::from_iter(details.map(|(_, key)| key).chain([Finding::Code.as_str()])))
            }

            CompoundClass | CompoundObject | AsfStream => Self::new("a GUID, with hyphens and without braces", guid()),
            // A name has 32 units of UTF-16, and each takes up to three bytes.
            CompoundEntry | CompoundName => Self::new("one name, and no path", some(b"^/\\")).at_most(96),
            CompoundStart => {
                Self::new("`name=hex`, with up to 8 bytes and no spaces", Texts::glob("{^=}=").then(hex(8)))
            }
            VbaModule => Self::words(&["source"]),
            WordFlag => Self::number(15).or(&["before-97"]),
            WordTemplate => Self::words(&["local", "remote"]),
            ExcelRecord => Self::new(
                "a record's type in decimal, and for a sheet also its kind, as in `133=1`",
                Texts::numbers(U16).or(Texts::numbers(U16).then(Texts::glob("={0-9}"))),
            )
            .but(&["133"]),
            PowerPointRecord => Self::number(U16).but(&["1024"]).or(&["1024=0", "1024=1", "encrypted"]),

            Mp4Box => Self::new("exactly four characters", Texts::bytes(4, ANY)),
            Mp4Track => Self::new("exactly four characters", Texts::bytes(4, ANY)).or(&["still"]),
            EbmlTrack => Self::number(255).or(&["still"]),
            OggStream => Self::new("exactly 8 bytes", Texts::bytes(8, ANY)),
            PngChunk => Self::new("the four letters of a chunk up to `IDAT`", Texts::bytes(4, b"a-z"))
                .but(&["IEND"])
                .or(&["frames"]),
            JpegMarker => Self::new("the two hex digits behind `ff` that start a segment", Texts::bytes(2, HEX))
                .but(&["00", "01", "d{0-8}", "ff"]),
            GifFrame | WebpFrame => Self::words(&["1", "2"]),
            TiffTag => Self::new("`number=value`, in decimal", Texts::numbers(U16).then(Texts::glob("=*"))),
            PdfTrailer => Self::new("one name, without its slash", some(b"^/\0- ")),
            PdfKeyword => Self::words(&["obj"]),
            MobiVersion => Self::number(u32::MAX),
            GzipStart => Self::new("the start of what the file holds", Texts::glob("*")).at_most(255),
            ProtobufField => Self::number(63),
            Der => Self::new("`path=tag:content`, such as `1.0=06:2a86`, four deep and with up to 12 bytes", der()),
            BehindId3 | Frames => Self::new("a format's name", Texts::glob("{^/}/{^/}")),
        })
    }

    /// Why the glob matches nothing that is reported, if that is so.
    pub fn refusal(&self, glob: &str) -> Option<String> {
        let texts = Texts::glob(glob);
        if texts.least_len() > self.most_len {
            return Some(format!("it has at most {} bytes", self.most_len));
        }
        let fits = texts.meets(&self.texts) && !texts.is_within(&self.gaps);
        (!fits).then(|| format!("it is {}{}", self.what, did_you_mean(glob, &self.words)))
    }

    fn new(what: impl Into<String>, texts: Texts) -> Self {
        Self { what: what.into(), texts, gaps: Texts::default(), most_len: usize::MAX, words: Vec::new() }
    }

    fn number(most: u32) -> Self {
        Self::new(format!("a decimal number up to {most}"), Texts::numbers(most))
    }

    fn words(words: &[&'static str]) -> Self {
        Self { words: words.into(), ..Self::new(format!("`{}`", words.join("` or `")), Texts::globs(words)) }
    }

    fn or(self, words: &[&'static str]) -> Self {
        let more = Self::words(words);
        Self {
            what: format!("{}, or {}", self.what, more.what),
            texts: self.texts.or(more.texts),
            words: more.words,
            ..self
        }
    }

    fn but(self, globs: &[&str]) -> Self {
        Self { gaps: self.gaps.or(Texts::globs(globs)), ..self }
    }

    fn at_most(self, most_len: usize) -> Self {
        Self { most_len, ..self }
    }
}

/// The finding whose refusal has a sentence for this detail.
pub fn finding_of(detail: Detail) -> Finding {
    use Detail::*;
    match detail {
        Macros | MacroSheets | Scripts | Controls | Program | Object | EmbeddedCode | RemoteTemplate => Finding::Code,
        Zip | Pdf => Finding::SecondFormat,
        Protection => Finding::Encrypted,
        Unsupported => Finding::Unread,
    }
}

/// One or more bytes of a set.
fn some(set: &[u8]) -> Texts {
    Texts::bytes(1, set).then(Texts::many(set))
}

fn name() -> Texts {
    Texts::bytes(1, b"a-z_\x80-\xFF").then(Texts::many(IN_NAME))
}

fn line() -> Texts {
    let edge = || Texts::bytes(1, b"^ \r\n\x0C");
    edge().or(edge().then(Texts::many(b"^\r\n")).then(edge()))
}

/// Up to so many bytes, as two digits each.
fn hex(most: usize) -> Texts {
    (0..=most).map(|count| Texts::bytes(2 * count, HEX)).collect()
}

fn guid() -> Texts {
    let add = |start: Texts, count| start.then(Texts::exactly("-")).then(Texts::bytes(count, HEX));
    [4, 4, 4, 12].into_iter().fold(Texts::bytes(8, HEX), add)
}

fn der() -> Texts {
    let path = Texts::globs(&["{0-9}", "{0-9}.{0-9}", "{0-9}.{0-9}.{0-9}", "{0-9}.{0-9}.{0-9}.{0-9}"]);
    path.then(Texts::exactly("=")).then(Texts::bytes(2, HEX)).then(Texts::exactly(":")).then(hex(12))
}
