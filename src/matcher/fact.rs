//! What a format's `match` can ask about a file. The generator shares this file.

/// The tests of one tree are remembered in so many bits.
pub const MOST_TESTS: usize = 8192;
/// How many different parts of a ZIP archive the tests of one tree can read.
pub const MOST_PARTS: usize = 32;
/// A test as a condition names it.
#[derive(Clone, Copy)]
pub struct Question {
    /// Its index.
    pub test: u16,
    /// The reading that answers it, with others. A reader's has the number of its first fact, and those
    /// of the parts follow. A test that is tried on its own has a number that none has.
    pub reading: u8,
}

/// A format that a type or an extension may stand for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Meaning {
    /// Its index.
    pub format: u16,
    /// False if systems only send or save the format so.
    pub is_own: bool,
}

/// In the order in which one match tries them, which is cheapest first. `docs/table-format.md`
/// describes each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fact {
    Pattern,
    FirstLine,
    SecondLine,
    NearStart,
    Header,
    EveryLine,
    Line,
    Settings,
    Delimiter,
    Prolog,
    Root,
    Namespace,
    Attribute,
    Element,
    EveryElement,
    ClosedRoot,
    Json,
    JsonKey,
    Der,
    ZipEntry,
    ZipFirstEntry,
    ZipRelationship,
    ZipStart,
    ZipWord,
    CompoundClass,
    CompoundEntry,
    Mp4Box,
    Mp4Track,
    EbmlTrack,
    AsfStream,
    OggStream,
    PngChunk,
    TiffTag,
    MobiVersion,
    GzipStart,
    ProtobufField,
    BehindId3,
    Frames,
    Holds,
    Trailer,
}

impl Fact {
    /// Each with its key in TOML, in the order of their declaration.
    pub const ALL: [(Self, &'static str); 40] = [
        (Self::Pattern, "pattern"),
        (Self::FirstLine, "first-line"),
        (Self::SecondLine, "second-line"),
        (Self::NearStart, "near-start"),
        (Self::Header, "header"),
        (Self::EveryLine, "every-line"),
        (Self::Line, "line"),
        (Self::Settings, "settings"),
        (Self::Delimiter, "delimiter"),
        (Self::Prolog, "prolog"),
        (Self::Root, "root"),
        (Self::Namespace, "namespace"),
        (Self::Attribute, "attribute"),
        (Self::Element, "element"),
        (Self::EveryElement, "every-element"),
        (Self::ClosedRoot, "closed-root"),
        (Self::Json, "json"),
        (Self::JsonKey, "json-key"),
        (Self::Der, "der"),
        (Self::ZipEntry, "zip-entry"),
        (Self::ZipFirstEntry, "zip-first-entry"),
        (Self::ZipRelationship, "zip-relationship"),
        (Self::ZipStart, "zip-start"),
        (Self::ZipWord, "zip-word"),
        (Self::CompoundClass, "compound-class"),
        (Self::CompoundEntry, "compound-entry"),
        (Self::Mp4Box, "mp4-box"),
        (Self::Mp4Track, "mp4-track"),
        (Self::EbmlTrack, "ebml-track"),
        (Self::AsfStream, "asf-stream"),
        (Self::OggStream, "ogg-stream"),
        (Self::PngChunk, "png-chunk"),
        (Self::TiffTag, "tiff-tag"),
        (Self::MobiVersion, "mobi-version"),
        (Self::GzipStart, "gzip-start"),
        (Self::ProtobufField, "protobuf-field"),
        (Self::BehindId3, "behind-id3"),
        (Self::Frames, "frames"),
        (Self::Holds, "holds"),
        (Self::Trailer, "trailer"),
    ];

    /// The first of the facts that the same reader finds.
    #[inline]
    pub const fn reader(self) -> Self {
        match self {
            Self::Root | Self::Namespace | Self::Attribute => Self::Prolog,
            Self::ClosedRoot => Self::Element,
            Self::JsonKey => Self::Json,
            Self::ZipFirstEntry => Self::ZipEntry,
            Self::CompoundEntry => Self::CompoundClass,
            Self::Mp4Track => Self::Mp4Box,
            only => only,
        }
    }

    pub const fn key(self) -> &'static str {
        Self::ALL[self as usize].1
    }
}

pub const TAR_CHECKSUM: &str = "tar-checksum";
pub const STL_LENGTH: &str = "stl-length";
pub const YAML_SHAPE: &str = "yaml-shape";
pub const ZIP_DIRECTORY: &str = "zip-directory";
pub const ZLIB_STREAM: &str = "zlib-stream";
/// What `holds` can name.
pub const CHECKS: [&str; 5] = [TAR_CHECKSUM, STL_LENGTH, YAML_SHAPE, ZIP_DIRECTORY, ZLIB_STREAM];
