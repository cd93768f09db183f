//! Small, typed indexes. They stand where pointers would, which take more room and must be relocated at start-up.
//!
//! Each prints as the Rust that makes it, which is how the generator writes the tables.

use core::fmt;
use core::marker::PhantomData;

macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident($number:ty);)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
        pub struct $name(pub $number);

        impl $name {
            /// The loader has checked the limits that make each index fit.
            pub const fn new(index: usize) -> Self {
                Self(index as $number)
            }

            #[inline]
            pub const fn index(self) -> usize {
                self.0 as usize
            }
        }
    )*};
}

ids! {
    FormatId(u16);
    RowId(u32);
    RefinementId(u32);
    SignId(u32);
    /// A list of signs.
    SignsId(u32);
    TestId(u16);
    /// A part of a ZIP archive.
    PartId(u8);
    /// Readers are numbered: first by their first fact, then those for parts, and then those for lists of comments.
    ReaderId(u8);
}

/// Some items that stand side by side in one of the tables.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Span<T> {
    start: u32,
    len: u32,
    item: PhantomData<T>,
}

/// A string in the pool.
pub type Text = Span<u8>;

pub const fn span<T>(start: u32, len: u32) -> Span<T> {
    Span { start, len, item: PhantomData }
}

impl<T> Span<T> {
    #[inline]
    pub const fn start(self) -> usize {
        self.start as usize
    }

    #[inline]
    pub const fn end(self) -> usize {
        self.start as usize + self.len as usize
    }

    #[inline]
    pub const fn is_empty(self) -> bool {
        self.len == 0
    }

    /// The items in this span, of its table or of one that runs beside it.
    #[inline]
    pub const fn of<Item>(self, table: &[Item]) -> &[Item] {
        let Some((up_to_end, _)) = table.split_at_checked(self.end()) else { return &[] };
        up_to_end.split_at(self.start()).1
    }
}

impl Text {
    #[inline]
    pub const fn in_pool(self, pool: &str) -> &str {
        let Some((up_to_end, _)) = pool.split_at_checked(self.end()) else { return "" };
        let Some((_, text)) = up_to_end.split_at_checked(self.start()) else { return "" };
        text
    }

    /// With the NUL that follows a format's name in the pool.
    pub const fn with_nul(self) -> Self {
        span(self.start, self.len + 1)
    }
}

impl<T> Clone for Span<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Span<T> {}

impl<T> Default for Span<T> {
    fn default() -> Self {
        span(0, 0)
    }
}

impl<T> fmt::Debug for Span<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "span({}, {})", self.start, self.len)
    }
}
