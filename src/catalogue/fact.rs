//! What a format's `match` can ask about a file. The generator shares this file.

use super::index::TestId;

pub const MOST_FORMATS: usize = 16_384;
/// The tests of one tree are remembered in so many bits.
pub const MOST_TESTS: usize = 8192;
/// How many different parts of a ZIP archive the tests of one tree can read.
pub const MOST_PARTS: usize = 32;
/// The number of lists of comments that get a reader, which finds the first line once for all the tests that skip them.
pub const MOST_COMMENT_READERS: usize = 16;

/// The matches that are tried on a format are taken so many at a time.
pub const BATCH: usize = u64::BITS as usize;

// Readers are numbered: first by their first fact, then those for the parts of an archive, and then those for comments.
pub const FIRST_PART_READER: usize = Fact::ALL.len();
pub const FIRST_COMMENTS_READER: usize = FIRST_PART_READER + MOST_PARTS;
pub const READERS: usize = FIRST_COMMENTS_READER + MOST_COMMENT_READERS;

/// One of 64 bits, which many tests share. So one word can tell that none of some tests has passed.
#[inline]
pub fn test_bit(test: TestId) -> u64 {
    1 << (test.index() % 64)
}

/// Something that a file holds. It prints and parses as its name in kebab case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Finding {
    /// A document has macros, scripts or ActiveX, embeds a program or a document that has them, or takes its template
    /// from another host.
    Code,
    /// The file is also a ZIP archive or a PDF, to a reader of those, and is no container that merely holds one.
    SecondFormat,
    /// A reader could not see all that a check depends on. `Inspection::cause` tells why.
    Unread,
    /// A ZIP archive or an Office or OpenDocument file has a password, or a PDF has a password or restrictions.
    Encrypted,
    /// A GIF, PNG, WebP or AVIF image has several frames.
    Animated,
    /// An image, a PDF, a video, a WAVE file or JSON ends before its own structure does.
    Cut,
}

impl Finding {
    /// Every finding.
    pub const ALL: [Self; 6] =
        [Self::Code, Self::SecondFormat, Self::Unread, Self::Encrypted, Self::Animated, Self::Cut];

    /// Its name, such as `second-format`.
    pub const fn as_str(self) -> &'static str {
        match self {
            Self::Code => "code",
            Self::SecondFormat => "second-format",
            Self::Unread => "unread",
            Self::Encrypted => "encrypted",
            Self::Animated => "animated",
            Self::Cut => "cut",
        }
    }
}

/// An enum whose variants each have a key in TOML.
macro_rules! with_keys {
    ($(#[$doc:meta])* $name:ident { $($variant:ident = $key:literal,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum $name { $($variant,)* }

        #[allow(dead_code, reason = "the library and the generator use different parts")]
        impl $name {
            /// Each with its key.
            pub const ALL: [(Self, &'static str); [$($key),*].len()] = [$((Self::$variant, $key),)*];

            pub const KEYS: [&'static str; Self::ALL.len()] = [$($key),*];

            pub const fn key(self) -> &'static str {
                Self::ALL[self as usize].1
            }

            pub fn named(key: &str) -> Option<Self> {
                Self::ALL.into_iter().find_map(|(it, own)| (own == key).then_some(it))
            }
        }
    };
}

with_keys! {
    /// What exactly a sign of a finding shows. A refusal's sentence goes by it.
    Detail {
        Macros = "macros",
        MacroSheets = "macro-sheets",
        Scripts = "scripts",
        Controls = "controls",
        Program = "program",
        Object = "object",
        EmbeddedCode = "embedded-code",
        RemoteTemplate = "remote-template",
        Zip = "zip",
        Pdf = "pdf",
        Protection = "protection",
        Unsupported = "unsupported",
    }
}

with_keys! {
    /// What `holds` can name.
    Check {
        TarChecksum = "tar-checksum",
        StlLength = "stl-length",
        YamlShape = "yaml-shape",
        ZipDirectory = "zip-directory",
        ZlibStream = "zlib-stream",
    }
}

with_keys! {
    /// What a record's `structure` can name: a walk that tells whether a file is whole, and an image's size.
    Structure {
        Binary = "binary",
        Bmp = "bmp",
        Gif = "gif",
        Heif = "heif",
        Icon = "icon",
        Jpeg = "jpeg",
        JpegXl = "jpeg-xl",
        Png = "png",
        Tiff = "tiff",
        Webp = "webp",
        Json = "json",
        Movie = "movie",
        Pdf = "pdf",
        Riff = "riff",
    }
}

with_keys! {
    /// The lists of `names.toml`.
    NameList {
        RunByServers = "run-by-servers",
        RunByClients = "run-by-clients",
        UnsafeInside = "unsafe-inside",
        ActiveInside = "active-inside",
        AlwaysTyped = "always-typed",
        ServerSettings = "server-settings",
        Reserved = "reserved",
        Devices = "devices",
    }
}

with_keys! {
    /// What `zip-inside` can name.
    Holder {
        Pdf = "pdf",
        Compound = "compound",
        Gzip = "gzip",
        Tar = "tar",
        SevenZip = "7z",
        Rar = "rar",
        Palm = "palm",
    }
}

with_keys! {
    /// The kind of thing that a test looks at. `docs/table-format.md` describes each. One match tries them in this order,
    /// which is cheapest first.
    Fact {
        Pattern = "pattern",
        FirstLine = "first-line",
        SecondLine = "second-line",
        NearStart = "near-start",
        Header = "header",
        EveryLine = "every-line",
        Line = "line",
        Settings = "settings",
        Delimiter = "delimiter",
        Prolog = "prolog",
        Root = "root",
        Namespace = "namespace",
        Attribute = "attribute",
        Element = "element",
        EveryElement = "every-element",
        ClosedRoot = "closed-root",
        Tag = "tag",
        TagLink = "tag-link",
        RtfWord = "rtf-word",
        MimeBody = "mime-body",
        Json = "json",
        JsonKey = "json-key",
        Der = "der",
        ZipEntry = "zip-entry",
        ZipFirstEntry = "zip-first-entry",
        ZipEncrypted = "zip-encrypted",
        ZipStart = "zip-start",
        ZipWord = "zip-word",
        OfficeType = "office-type",
        OfficePartType = "office-part-type",
        ZipRelationship = "zip-relationship",
        ZipLink = "zip-link",
        EpubItem = "epub-item",
        ZipTag = "zip-tag",
        ZipEmbedded = "zip-embedded",
        ZipEnd = "zip-end",
        ZipInside = "zip-inside",
        CompoundClass = "compound-class",
        CompoundEntry = "compound-entry",
        CompoundName = "compound-name",
        CompoundObject = "compound-object",
        CompoundStart = "compound-start",
        CompoundEmbedded = "compound-embedded",
        VbaModule = "vba-module",
        WordFlag = "word-flag",
        WordTemplate = "word-template",
        ExcelRecord = "excel-record",
        PowerPointRecord = "powerpoint-record",
        Mp4Box = "mp4-box",
        Mp4Track = "mp4-track",
        EbmlTrack = "ebml-track",
        AsfStream = "asf-stream",
        OggStream = "ogg-stream",
        PngChunk = "png-chunk",
        JpegMarker = "jpeg-marker",
        GifFrame = "gif-frame",
        WebpFrame = "webp-frame",
        TiffTag = "tiff-tag",
        PdfTrailer = "pdf-trailer",
        PdfKeyword = "pdf-keyword",
        MobiVersion = "mobi-version",
        GzipStart = "gzip-start",
        ProtobufField = "protobuf-field",
        BehindId3 = "behind-id3",
        Frames = "frames",
        Holds = "holds",
        Trailer = "trailer",
    }
}

impl Fact {
    /// The first of the facts that the same reader finds.
    #[inline]
    pub const fn reader(self) -> Self {
        match self {
            Self::Root | Self::Namespace | Self::Attribute => Self::Prolog,
            Self::ClosedRoot => Self::Element,
            Self::JsonKey => Self::Json,
            Self::ZipFirstEntry | Self::ZipEncrypted => Self::ZipEntry,
            Self::CompoundEntry => Self::CompoundClass,
            Self::CompoundObject => Self::CompoundName,
            Self::CompoundEmbedded => Self::CompoundStart,
            Self::TagLink => Self::Tag,
            Self::OfficePartType => Self::OfficeType,
            Self::Mp4Track => Self::Mp4Box,
            only => only,
        }
    }

    /// Whether this reader looks into the entries of a ZIP archive, which must have been walked first.
    pub const fn reads_entries(self) -> bool {
        Self::ZipStart as u8 <= self as u8 && self as u8 <= Self::ZipEmbedded as u8
    }
}
