//! How a glob is tried on a text. The generator shares this file.
//!
//! Matching `*.kml` item by item takes a step for each byte of the text. But only a text that ends in `.kml` can match,
//! and one comparison rules out the others. So the generator picks a run of plain characters from each glob.

/// What a text must have before a glob is matched item by item.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strategy {
    /// The text must be the glob, as for `doc.kml`.
    Whole,
    /// The text must start with so many of the glob's characters: 8 for `Payload/*.app/*`.
    Start(u8),
    /// The text must end with so many: 4 for `*.kml`.
    End(u8),
    /// The text must have the characters at this offset and of this length: 1 and 5 for `*%PDF-*`.
    Within(u8, u8),
    /// Nothing, as for `{0-9}`.
    Steps,
}

/// Whether this character of a glob matches only itself.
pub fn is_plain(item: &u8) -> bool {
    !matches!(item, b'*' | b'?' | b'{' | b'}' | b' ')
}

/// A set in a glob, such as `{a-z_}`.
pub struct Set<'g> {
    /// What stands between its braces.
    pub members: &'g [u8],
    /// A `?` follows it, so it may match nothing.
    pub is_optional: bool,
    /// What follows it in the glob.
    pub rest: &'g [u8],
}

impl<'g> Set<'g> {
    /// The set that this part of a glob starts with.
    #[inline]
    pub fn at_start(glob: &'g [u8]) -> Option<Self> {
        let inside = glob.strip_prefix(b"{")?;
        let (members, end) = inside.split_at(inside.iter().position(|&item| item == b'}')?);
        let is_optional = end.starts_with(b"}?");
        Some(Self { members, is_optional, rest: end.get(1 + usize::from(is_optional)..)? })
    }
}

/// For what stands between the braces of `{a-z_}`.
pub fn is_in_set(set: &[u8], byte: u8) -> bool {
    let (mut set, is_negated) = set.strip_prefix(b"^").map_or((set, false), |set| (set, true));
    let byte = if byte == b'\t' { b' ' } else { byte };
    loop {
        let (range, rest) = match set {
            [] => return is_negated,
            [low, b'-', high, rest @ ..] => (*low..=*high, rest),
            [only, rest @ ..] => (*only..=*only, rest),
        };
        if range.contains(&byte.to_ascii_lowercase()) || range.contains(&byte.to_ascii_uppercase()) {
            return !is_negated;
        }
        set = rest;
    }
}

impl Strategy {
    /// The plain characters that it looks for.
    #[inline]
    pub fn run(self, glob: &[u8]) -> &[u8] {
        let (at, len) = match self {
            Self::Whole => return glob,
            Self::Start(len) => (0, len),
            Self::End(len) => (glob.len().saturating_sub(len.into()), len),
            Self::Within(at, len) => (at.into(), len),
            Self::Steps => (0, 0),
        };
        glob.get(at..at + usize::from(len)).unwrap_or_default()
    }

    /// A fixed start is best, since it spares steps. Otherwise the longest run counts.
    pub fn of(glob: &[u8]) -> Self {
        let Ok(end) = u8::try_from(glob.len()) else { return Self::Steps };
        let (mut at, mut longest) = (0, (0, 0));
        while let Some(rest @ [_, ..]) = glob.get(usize::from(at)..) {
            let len = rest.iter().take_while(|item| is_plain(item)).count() as u8;
            if len > 0 && at == 0 {
                return if len == end { Self::Whole } else { Self::Start(len) };
            }
            if len >= longest.1 {
                longest = (at, len);
            }
            at += Set::at_start(rest).map_or(len.max(1), |set| (rest.len() - set.rest.len()) as u8);
        }
        match longest {
            (_, 0) => Self::Steps,
            (at, len) if at + len == end => Self::End(len),
            (at, len) => Self::Within(at, len),
        }
    }
}
