//! A perfect hash of names that ignores case.

use super::compare::is_name;
use super::key::{key, length_bit};

#[allow(missing_docs, reason = "only generated code builds one")]
pub struct Lookup<T: 'static> {
    /// Most misses end at this filter, before any hashing.
    pub lengths: u64,
    pub seed: u32,
    pub map: phf::Map<u32, (&'static str, T)>,
}

impl<T> Lookup<T> {
    #[inline]
    pub(crate) fn get(&self, name: &[u8]) -> Option<&T> {
        if self.lengths & length_bit(name.len()) == 0 {
            return None;
        }
        let (member, value) = self.map.get(&key(name, self.seed))?;
        is_name(name, member.as_bytes()).then_some(value)
    }
}
