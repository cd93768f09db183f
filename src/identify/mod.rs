//! What a file is. The rows of the extended profile give a first format, and readers of containers
//! and of text refine it down the tree of the catalogue in `signatures/formats/`.

mod claim;
mod descent;
mod evidence;
mod file;
mod format;
mod glob;
#[cfg(feature = "std")]
mod io;
mod readers;
mod text;
pub mod tree;
mod word;

pub use claim::{Agreement, Claim};
pub use format::Format;
use tree::Tree;

use crate::mime_type::MimeType;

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

/// A tree of formats: the built-in one, or the `IDENTIFIER` that `codegen` makes of your own tables.
#[derive(Clone, Copy)]
pub struct Identifier(&'static Tree);

/// How generated code makes one.
pub const fn identifier(tree: &'static Tree) -> Identifier {
    Identifier(tree)
}

impl Identifier {
    /// The formats that [`identify`] knows.
    pub const BUILT_IN: Self = Self(built_in::TREE);

    /// As [`identify`].
    pub fn identify(self, mut file: &[u8]) -> Format {
        descent::descend(self.0, file, &mut file, &mut |_, _| {})
    }

    /// As [`identify_reader`].
    ///
    /// # Errors
    ///
    /// If reading or seeking fails.
    #[cfg(feature = "std")]
    pub fn identify_reader(self, mut file: impl std::io::Read + std::io::Seek) -> std::io::Result<Format> {
        let stood_at = file.stream_position()?;
        file.rewind()?;
        let format = io::descend(self.0, &mut file, &mut |_, _| {})?;
        file.seek(std::io::SeekFrom::Start(stood_at))?;
        Ok(format)
    }

    /// For the program: tells `visit` each format on the way, and why. The file must stand at its start.
    #[cfg(feature = "cli")]
    #[doc(hidden)]
    pub fn trace(
        self,
        mut file: impl std::io::Read + std::io::Seek,
        visit: &mut dyn FnMut(Format, tree::Reason),
    ) -> std::io::Result<Format> {
        io::descend(self.0, &mut file, visit)
    }

    /// Every format.
    pub fn formats(self) -> impl Iterator<Item = Format> {
        self.0.formats.iter().map(move |entry| Format { tree: self.0, entry })
    }

    /// As [`Format::from_name`].
    pub fn format_named(self, name: &str) -> Option<Format> {
        self.0.look_up(&self.0.names, MimeType::parse(name).ok()?.essence().0)
    }

    /// As [`Format::from_extension`].
    pub fn format_with_extension(self, extension: &str) -> Option<Format> {
        let look_up = |extension: &str| self.0.look_up(&self.0.extensions, extension.as_bytes());
        look_up(extension.strip_prefix('.').unwrap_or(extension)).or_else(|| look_up(claim::extension(extension)?))
    }
}

impl core::fmt::Debug for Identifier {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("Identifier").field("formats", &self.0.formats.len()).finish()
    }
}
