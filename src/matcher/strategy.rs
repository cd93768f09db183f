//! How a glob is tried on a text. The generator shares this file.
//!
//! Matching `*.kml` item by item takes a step for each byte of the text. But only a text that ends in `.kml` can match,
//! and one comparison rules out the others. So the generator picks a run of plain characters from each glob.

/// What a text must have before a glob is matched item by item.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strategy {
    /// It must be the glob, as for `doc.kml`.
    Whole,
    /// It must start with so many of the glob's characters: 8 for `Payload/*.app/*`.
    Start(u8),
    /// It must end with so many: 4 for `*.kml`.
    End(u8),
    /// It must have the characters at this offset and of this length: 1 and 5 for `*%PDF-*`.
    Within(u8, u8),
    /// Nothing, as for `{0-9}`.
    Steps,
}

/// Globs are filed in slots, so that a text meets only those that it might match: 32 slots by the first character, 32
/// by the last, and one for the globs that fix neither.
pub const SLOTS: usize = 65;
const LAST_SLOT: usize = SLOTS - 1;

/// Both cases of a letter have the same low five bits.
fn slot_by_first(byte: u8) -> usize {
    usize::from(byte % 32)
}

fn slot_by_last(byte: u8) -> usize {
    32 + slot_by_first(byte)
}

/// The slots of all the globs that the text might match.
#[inline(always)]
pub fn slots_for(text: &[u8]) -> [usize; 3] {
    let [first, last] = [text.first(), text.last()].map(|byte| byte.copied().unwrap_or(0));
    [slot_by_first(first), slot_by_last(last), LAST_SLOT]
}

/// Whether this character of a glob matches only itself.
pub fn is_plain(item: &u8) -> bool {
    !matches!(item, b'*' | b'?' | b'{' | b'}' | b' ')
}

impl Strategy {
    /// The plain characters that it looks for.
    #[inline(always)]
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

    /// A fixed start is best, since it picks a slot and spares steps. Otherwise the longest run counts.
    pub fn of(glob: &[u8]) -> Self {
        let Ok(end) = u8::try_from(glob.len()) else { return Self::Steps };
        let (mut at, mut longest) = (0, (0, 0));
        while let Some(rest @ [first, ..]) = glob.get(usize::from(at)..) {
            let len = rest.iter().take_while(|item| is_plain(item)).count() as u8;
            if len > 0 && at == 0 {
                return if len == end { Self::Whole } else { Self::Start(len) };
            }
            if len >= longest.1 {
                longest = (at, len);
            }
            let set_len = || rest.iter().position(|&item| item == b'}').map_or(rest.len(), |close| close + 1) as u8;
            at += if *first == b'{' { set_len() } else { len.max(1) };
        }
        match longest {
            (_, 0) => Self::Steps,
            (at, len) if at + len == end => Self::End(len),
            (at, len) => Self::Within(at, len),
        }
    }

    /// Where a glob with this strategy is filed.
    pub fn slot(self, glob: &[u8]) -> usize {
        match (self, glob) {
            (Self::Whole | Self::Start(_), [first, ..]) => slot_by_first(*first),
            (Self::End(_), [.., last]) => slot_by_last(*last),
            _ => LAST_SLOT,
        }
    }
}
