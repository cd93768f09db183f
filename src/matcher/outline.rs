//! What is known of globs before any text is: it rules out nearly every pair of a glob and a text
//! without matching them. The generator shares this file.

#![allow(missing_docs, reason = "what is public here is so for generated code alone")]

/// Whether this character of a glob matches only itself.
pub fn is_plain(item: &u8) -> bool {
    !matches!(item, b'*' | b'?' | b'{' | b'}' | b' ')
}

/// What every text that one glob matches has. A glob that is too long for these numbers gets zeros.
#[derive(Clone, Copy, Default)]
pub struct Outline {
    pub shortest: u8,
    /// How many plain characters the glob starts with, and ends with.
    pub start: u8,
    pub end: u8,
    /// The offset and the length of its longest run of plain characters between those.
    pub inner: [u8; 2],
}

impl Outline {
    pub fn of(glob: &[u8]) -> Self {
        let mut outline = Self::default();
        let mut rest = if glob.len() <= u8::MAX.into() { glob } else { &[] };
        while let [first, after @ ..] = rest {
            let (at, run) = (glob.len() - rest.len(), rest.iter().take_while(|item| is_plain(item)).count());
            match run as u8 {
                len if at == 0 => outline.start = len,
                len if run == rest.len() => outline.end = len,
                len if len > outline.inner[1] => outline.inner = [at as u8, len],
                _ => {}
            }
            let (least, after) = match first {
                b'*' => (0, after),
                b'{' => match after.splitn(2, |&item| item == b'}').nth(1).unwrap_or_default() {
                    [b'?', after @ ..] => (0, after),
                    after => (1, after),
                },
                _ => (run.max(1), &rest[run.max(1)..]),
            };
            (outline.shortest, rest) = (outline.shortest + least as u8, after);
        }
        outline
    }

    pub fn is_all_plain(self, glob: &[u8]) -> bool {
        usize::from(self.start) == glob.len()
    }
}

/// The tests of one fact, by what they ask of a text's first byte, first word, last byte and length. The nth test
/// has bit n, counted round and round.
pub struct Sieve {
    /// The indices of the tests.
    pub tests: core::ops::Range<usize>,
    /// By the byte's low five bits, which are the same in both cases of a letter.
    pub firsts: [u32; 32],
    pub lasts: [u32; 32],
    /// By a hash of the first eight bytes. It tells apart what the rest cannot, such as GUIDs.
    pub words: [u32; 64],
    /// The last entry also stands for all that is longer.
    pub lengths: [u32; 96],
}

impl Sieve {
    pub const BITS: usize = u32::BITS as usize;

    /// `globs` gives those of the test with an index.
    pub fn new<'a, G: AsRef<[u8]> + 'a>(tests: core::ops::Range<usize>, globs: impl Fn(usize) -> &'a [G]) -> Self {
        let mut sieve =
            Self { tests: tests.clone(), firsts: [0; 32], lasts: [0; 32], words: [0; 64], lengths: [0; 96] };
        for (nth, index) in tests.enumerate() {
            let admit = |entries: &mut [u32]| entries.iter_mut().for_each(|bits| *bits |= 1 << (nth % Self::BITS));
            for glob in globs(index).iter().map(G::as_ref) {
                let outline = Outline::of(glob);
                let is_all_plain = outline.is_all_plain(glob);
                let first = glob.first().filter(|_| outline.start > 0);
                let last = glob.last().filter(|_| outline.end > 0 || is_all_plain);
                let only = |byte: Option<&u8>| byte.map_or(0..=31, |&byte| place(byte)..=place(byte));
                admit(&mut sieve.firsts[only(first)]);
                admit(&mut sieve.lasts[only(last)]);
                let word = glob.first_chunk().filter(|word| usize::from(outline.start) >= word.len()).map(hash);
                admit(&mut sieve.words[word.map_or(0..=63, |hash| hash..=hash)]);
                let longest = sieve.lengths.len() - 1;
                let shortest = longest.min(outline.shortest.into());
                admit(&mut sieve.lengths[shortest..=if is_all_plain { shortest } else { longest }]);
            }
        }
        sieve
    }

    /// The bits of the tests that the text may pass.
    #[inline]
    pub fn candidates(&self, text: &[u8]) -> u32 {
        let by_length = self.lengths[text.len().min(self.lengths.len() - 1)];
        let (Some(&first), Some(&last)) = (text.first(), text.last()) else { return by_length };
        match (by_length & self.firsts[place(first)] & self.lasts[place(last)], text.first_chunk()) {
            (bits @ 1.., Some(word)) => bits & self.words[hash(word)],
            (bits, _) => bits,
        }
    }
}

fn place(byte: u8) -> usize {
    usize::from(byte % 32)
}

/// Six bits, which are the same in either case.
fn hash(word: &[u8; 8]) -> usize {
    let folded = u64::from_le_bytes(*word) | u64::from_le_bytes([b'a' ^ b'A'; 8]);
    (folded.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 58) as usize
}
