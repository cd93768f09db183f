//! What a file is. The rows of the extended profile give a first format, and readers of containers
//! and of text refine it down the tree of the catalogue in `signatures/formats/`.

mod blocks;
mod budget;
mod cause;
mod charset;
mod claim;
mod descent;
mod dispatch;
mod evidence;
mod file;
mod format;
mod glob;
mod globs;
mod inspection;
mod kept;
mod readers;
mod structure;
mod text;
pub mod tree;
mod word;

pub use cause::Cause;
pub use charset::Charset;
pub use claim::{Agreement, Claim};
#[cfg(feature = "load")]
pub use descent::Trace;
pub use descent::{Claimed, Job, Wanted};
use file::Buffers;
pub use format::Format;
#[cfg(feature = "upload")]
pub(crate) use inspection::Findings;
pub use inspection::{Finding, Inspection, UnknownFinding};
#[cfg(feature = "upload")]
pub(crate) use text::Opening;
use tree::{Kept, Meaning, Tree};

use crate::mime_type::MimeType;
use crate::read_at::ReadAt;

/// What `build.rs` makes of the profile `identify`.
#[allow(unused, clippy::all)]
mod built_in {
    use crate::__private as rt;

    pub static TREE: &rt::tree::Tree = include!(concat!(env!("OUT_DIR"), "/identify.rs"));
}

/// The format of a whole file. One that was cut short gives as much as it proves.
///
/// This is not what a browser makes of the file, and so not a safe `Content-Type` by itself.
///
/// ```
/// let format = mime_sniff::identify(b"<!-- A logo -->\n<svg/>");
/// assert_eq!(format.as_str(), "image/svg+xml");
/// assert!(format.can_run_code());
/// ```
pub fn identify(file: &[u8]) -> Format {
    Identifier::BUILT_IN.identify(file)
}

/// The same answer as [`identify`], from only the parts of the file that it needs.
///
/// # Errors
///
/// The file's first error.
pub fn identify_at<F: ReadAt>(file: F) -> Result<Format, F::Error> {
    Identifier::BUILT_IN.identify_at(file)
}

/// As [`identify_at`], for a reader.
///
/// The file starts at position 0, wherever the reader stands, and the reader is left where it stood.
///
/// # Errors
///
/// If reading or seeking fails.
///
/// ```
/// let file = std::fs::File::open("Cargo.toml")?;
/// assert!(!mime_sniff::identify_reader(file)?.can_run_code());
/// # Ok::<(), std::io::Error>(())
/// ```
#[cfg(feature = "std")]
pub fn identify_reader(file: impl std::io::Read + std::io::Seek) -> std::io::Result<Format> {
    Identifier::BUILT_IN.identify_reader(file)
}

/// The format of a whole file, and what it holds. This reads more than [`identify`], within the same budget.
///
/// ```
/// use mime_sniff::{Finding, inspect};
///
/// assert_eq!(inspect("Zoë".as_bytes()).charset(), Some("UTF-8"));
/// assert!(inspect(b"GIF89a<?php echo 1; ?>").has(Finding::Unread));
/// ```
pub fn inspect(file: &[u8]) -> Inspection {
    Identifier::BUILT_IN.inspect(file)
}

/// The same answer as [`inspect`], from only the parts of the file that it needs.
///
/// # Errors
///
/// The file's first error.
pub fn inspect_at<F: ReadAt>(file: F) -> Result<Inspection, F::Error> {
    Identifier::BUILT_IN.inspect_at(file)
}

/// The same answer as [`inspect`]. The reader is treated as by [`identify_reader`].
///
/// # Errors
///
/// If reading or seeking fails.
#[cfg(feature = "std")]
pub fn inspect_reader(file: impl std::io::Read + std::io::Seek) -> std::io::Result<Inspection> {
    Identifier::BUILT_IN.inspect_reader(file)
}

/// A tree of formats: the built-in one, or the `IDENTIFIER` that `codegen` makes of your own tables.
#[derive(Clone, Copy)]
pub struct Identifier {
    pub(crate) tree: &'static Tree,
    buffers: Buffers,
}

/// How generated code makes one.
pub const fn identifier(tree: &'static Tree) -> Identifier {
    Identifier { tree, buffers: Buffers::OnStack }
}

impl Identifier {
    /// The formats that [`identify`] knows.
    pub const BUILT_IN: Self = identifier(built_in::TREE);

    /// The same formats, for a thread with little stack. Readers, and files that must be inflated, then allocate.
    #[cfg(feature = "alloc")]
    #[must_use]
    pub const fn using_heap(self) -> Self {
        Self { buffers: Buffers::OnHeap, ..self }
    }

    /// As [`identify`].
    pub fn identify(self, file: &[u8]) -> Format {
        self.examine(file, &mut Wanted::Format).format()
    }

    /// As [`identify_at`].
    ///
    /// # Errors
    ///
    /// The file's first error.
    pub fn identify_at<F: ReadAt>(self, file: F) -> Result<Format, F::Error> {
        self.examine_at(file, &mut Wanted::Format).map(Inspection::format)
    }

    /// As [`identify_reader`].
    ///
    /// # Errors
    ///
    /// If reading or seeking fails.
    #[cfg(feature = "std")]
    pub fn identify_reader(self, file: impl std::io::Read + std::io::Seek) -> std::io::Result<Format> {
        self.examine_reader(file, &mut Wanted::Format).map(Inspection::format)
    }

    /// As [`inspect`].
    pub fn inspect(self, file: &[u8]) -> Inspection {
        self.examine(file, &mut Wanted::Findings)
    }

    /// As [`inspect_at`].
    ///
    /// # Errors
    ///
    /// The file's first error.
    pub fn inspect_at<F: ReadAt>(self, file: F) -> Result<Inspection, F::Error> {
        self.examine_at(file, &mut Wanted::Findings)
    }

    /// As [`inspect_reader`].
    ///
    /// # Errors
    ///
    /// If reading or seeking fails.
    #[cfg(feature = "std")]
    pub fn inspect_reader(self, file: impl std::io::Read + std::io::Seek) -> std::io::Result<Inspection> {
        self.examine_reader(file, &mut Wanted::Findings)
    }

    #[doc(hidden)]
    pub fn examine(self, mut file: &[u8], job: &mut impl Job) -> Inspection {
        descent::examine(self, file, &mut file, job)
    }

    #[doc(hidden)]
    pub fn examine_at<F: ReadAt>(self, file: F, job: &mut impl Job) -> Result<Inspection, F::Error> {
        match file.as_slice() {
            Some(bytes) => Ok(self.examine(bytes, job)),
            None => blocks::examine(self, file, job),
        }
    }

    #[cfg(feature = "std")]
    #[doc(hidden)]
    pub fn examine_reader(
        self,
        file: impl std::io::Read + std::io::Seek,
        job: &mut impl Job,
    ) -> std::io::Result<Inspection> {
        crate::read_at::Seekable::borrow(file, |file| self.examine_at(file, job))
    }

    /// Every format. With `only`, these are the formats that its list names.
    pub fn formats(self) -> impl Iterator<Item = Format> + Clone {
        self.tree.formats().filter(|format| format.record.kept == Kept::Whole)
    }

    /// As [`Format::from_name`].
    pub fn format_named(self, name: &str) -> Option<Format> {
        self.usual(self.tree.meanings_of_type(MimeType::parse(name).ok()?.essence().0))
    }

    /// As [`Format::from_extension`].
    pub fn format_with_extension(self, extension: &str) -> Option<Format> {
        let look_up = |extension: &str| self.usual(self.tree.meanings_of_extension(extension));
        look_up(extension.strip_prefix('.').unwrap_or(extension)).or_else(|| look_up(claim::extension(extension)?))
    }

    /// The format whose own name this usually is.
    fn usual(self, meanings: &[Meaning]) -> Option<Format> {
        let format = self.tree.format(meanings.first().filter(|meaning| meaning.is_own)?.format);
        (format.record.kept != Kept::Nothing).then_some(format)
    }
}

impl core::fmt::Debug for Identifier {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("Identifier").field("formats", &self.formats().count()).finish()
    }
}
