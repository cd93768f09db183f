//! Checks [JSON's grammar](https://www.rfc-editor.org/rfc/rfc8259#section-2) for a block of 64 bytes at once.
//!
//! Each kind of token is a number, with a bit for each byte. Adding the bit behind a token to the bits of the whitespace
//! carries it to the next token. So one addition finds what follows all the colons, and one AND tells if any is no value:
//!
//! ```text
//! text                {"a":  1,"b":,
//! colons                  1       1
//! what follows them          1     1
//! values              11     1 1
//! faults                           1
//! ```
//!
//! Only brackets, the keys that are wanted, and `true`, `false` and `null` are taken one by one.

use super::carry::Carry;
use super::path::Path;
use super::token::{self, Numbers};
use crate::base::scan::blocks::{self, Block, LEN, Lanes, Places, Scan};
use crate::base::slice::{clip, rest_from};

/// What is nested deeper stays text.
const MOST_DEPTH: usize = 128;

pub struct Grammar<'r> {
    carries: Carries,
    depth: usize,
    /// For each depth: it is that of an object.
    is_object: [bool; MOST_DEPTH + 1],
    roots: usize,
    path: Path<'r>,
}

/// One for each step.
#[derive(Clone, Copy, Default)]
struct Carries {
    escape: Carry,
    string: Carry,
    key: Carry,
    scalar: Carry,
    number: Numbers,
    item: Carry,
    colon: Carry,
    value: Carry,
    value_end: Carry,
    same_line: Carry,
}

/// Takes so many bytes, which are whole blocks unless the file ends. `None` if they are not JSON.
impl Scan for (&mut Grammar<'_>, usize) {
    type Output = Option<()>;

    #[inline(always)]
    fn run(self, lanes: impl Lanes, text: &[u8]) -> Option<()> {
        let (reader, len) = self;
        let (mut carries, mut spare) = (reader.carries, [0; LEN]);
        for at in (0..len).step_by(LEN) {
            let rest = rest_from(text, at);
            (reader.faults(&mut carries, &lanes.padded(rest, &mut spare), rest)? & blocks::first(len - at) == 0)
                .then_some(())?;
        }
        reader.carries = carries;
        Some(())
    }
}

impl<'r> Grammar<'r> {
    #[inline(always)]
    pub fn new(path: Path<'r>) -> Self {
        Self { carries: Carries::default(), depth: 0, is_object: [false; MOST_DEPTH + 1], roots: 0, path }
    }

    /// How many have started, and whether the last has ended.
    pub fn roots(&self) -> (usize, bool) {
        (self.roots, self.depth == 0)
    }

    /// The bytes that cannot stand where they do. `text` starts with the block.
    #[inline(always)]
    fn faults(&mut self, carry: &mut Carries, block: &Block<'_, impl Lanes>, text: &[u8]) -> Option<u64> {
        let (escaped, mut faults) = token::escapes(&mut carry.escape, block);
        let quotes = block.any_of([b'"']) & !escaped;
        let in_string = carry.string.between(quotes);
        let (strings, string_ends, outside) = (quotes & in_string, quotes & !in_string, !(quotes | in_string));
        faults |= block.up_to(0x1F) & in_string;
        // Fast path: the block is all inside a long string.
        if outside | quotes == 0 {
            return Some(faults);
        }

        let (line_ends, spaces) = (block.any_of(*b"\n\r") & outside, block.any_of(*b" \t\x0C") & outside);
        let (opening, closing) = (block.caseless(b'{') & outside, block.caseless(b'}') & outside);
        let (colons, commas, blank) =
            (block.any_of([b':']) & outside, block.any_of([b',']) & outside, line_ends | spaces);
        let in_scalar = outside & !(blank | opening | closing | colons | commas);
        let behind_scalar = carry.scalar.behind(in_scalar);
        let scalars = in_scalar & !behind_scalar;
        if in_scalar | behind_scalar != 0 {
            faults |= token::scalar_faults(&mut carry.number, block, text, scalars, in_scalar);
        }
        let values = strings | scalars | opening;

        let behind_colon = carry.colon.next(colons, blank);
        let (in_object, at_root) = self.nest(text, opening, closing, [strings, string_ends, behind_colon])?;
        // An item is a member of an object or a value in an array. An empty one has a closing bracket in its place.
        let item_places = carry.item.next(opening | commas, blank);
        let items = item_places & !closing;
        let keys = items & in_object;
        let keys_without_quotes = keys & !strings;
        let missing_values = (items | behind_colon) & !values;
        let behind_keys = carry.key.through(keys, in_string | quotes | blank);
        let stray_or_missing_colons = behind_keys ^ colons;
        faults |= keys_without_quotes | missing_values | stray_or_missing_colons;

        // A bracket can close only behind a value or an opening bracket.
        let scalar_ends = behind_scalar & !in_scalar;
        let ends = carry.value.behind(string_ends | opening | closing) | scalar_ends;
        let behind_end = carry.value_end.through(ends, blank);
        let early_brackets = closing & !behind_end;
        let missing_separators = behind_end & !(item_places | commas | colons | closing | at_root);
        faults |= early_brackets | missing_separators;

        // A root is an object or an array, on a line of its own.
        if at_root != 0 || self.depth == 0 {
            let roots_on_one_line = carry.same_line.next(closing, spaces) & opening;
            let other_tokens = !(blank | opening);
            faults |= at_root & (other_tokens | roots_on_one_line);
        }
        Some(faults)
    }

    /// Follows the brackets, and gives the path its strings. Tells which bytes stand right in an object, and which in
    /// nothing at all.
    #[inline(always)]
    fn nest(
        &mut self,
        text: &[u8],
        opening: u64,
        closing: u64,
        [mut strings, ends, behind_colon]: [u64; 3],
    ) -> Option<(u64, u64)> {
        let all_if = |holds: bool| u64::from(holds).wrapping_neg();
        let (mut brackets, mut is_object) = (opening | closing, *self.is_object.get(self.depth)?);
        let (mut in_object, mut at_root) = (all_if(is_object), all_if(self.depth == 0));
        loop {
            let up_to_bracket = brackets ^ brackets.wrapping_sub(1);
            for at in Places(strings & up_to_bracket & all_if(self.path.wants(is_object))) {
                let is_key = is_object && behind_colon >> at & 1 == 0;
                if self.path.wants(is_key) {
                    let (inside, end) = (rest_from(text, at + 1), Places(ends >> at >> 1).next());
                    self.path.add(is_key, end.map_or_else(|| token::string(inside), |len| clip(inside, len)));
                }
            }

            let Some(at) = Places(brackets).next() else { return Some((in_object, at_root)) };
            (brackets, strings) = (brackets & !up_to_bracket, strings & !up_to_bracket);
            let is_brace = matches!(text.get(at)?, b'{' | b'}');
            if opening >> at & 1 == 1 {
                if self.depth == 0 {
                    (self.roots, at_root) = (self.roots + 1, at_root & up_to_bracket);
                }
                self.depth += 1;
                *self.is_object.get_mut(self.depth)? = is_brace;
                self.path.open(is_brace);
                is_object = is_brace;
            } else {
                self.depth = self.depth.checked_sub(1).filter(|_| is_brace == is_object)?;
                at_root |= all_if(self.depth == 0) & !up_to_bracket;
                self.path.close(is_brace);
                is_object = *self.is_object.get(self.depth)?;
            }
            in_object = in_object & up_to_bracket | all_if(is_object) & !up_to_bracket;
        }
    }
}
