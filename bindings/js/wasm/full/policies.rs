//! The policies that JavaScript has made, in numbered slots. `../../src/policies.js` chooses the slots.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::Display;

use mime_sniff::Policy;

use crate::exchange::{Answer, Arguments, Global, with_arguments};

static SLOTS: Global<Vec<Policy>> = Global::new(Vec::new());

/// Takes three lists: the entries, the findings to permit, and those to refuse. A limit is NaN if there is none. The slot
/// is one that is in use, or the next. Gives null if the policy is sound, and otherwise changes no slot.
#[unsafe(no_mangle)]
extern "C" fn keep_policy(slot: usize, max_bytes: f64, max_pixels: f64) -> Answer {
    let mut policy = match with_arguments(read_policy) {
        Ok(policy) => policy,
        Err(message) => return Answer::error(message),
    };
    if !max_bytes.is_nan() {
        policy = policy.max_bytes(max_bytes as u64);
    }
    if !max_pixels.is_nan() {
        policy = policy.max_pixels(max_pixels as u64);
    }
    SLOTS.with(|slots| match slots.get_mut(slot) {
        Some(kept) => *kept = policy,
        None => slots.push(policy),
    });
    Answer::Null
}

/// The caller gets a copy, since the slot may be given to another policy while its call is paused.
pub fn policy_in(slot: usize) -> Policy {
    SLOTS.with(|slots| slots[slot].clone())
}

fn read_policy(mut arguments: Arguments<'_>) -> Result<Policy, String> {
    let entries = arguments.list();
    let mut policy = Policy::new(&entries).map_err(|error| match entries.get(error.index()) {
        Some(entry) => format!("the entry {}", quoted_with(entry, &error.cause())),
        None => error.cause().into(),
    })?;
    for apply in [Policy::permit, Policy::refuse] {
        for name in arguments.list() {
            policy = apply(policy, name.parse().map_err(|error| quoted_with(&name, &error))?);
        }
    }
    Ok(policy)
}

/// `Debug` would quote it too, but needs tables of Unicode.
fn quoted_with(text: &str, cause: &dyn Display) -> String {
    format!("\"{}\": {cause}", text.escape_default())
}
