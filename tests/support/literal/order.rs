//! "If inherited rows would take every input that one of your rows matches, your row goes ahead of
//! them in that step."
//!
//! The generator proves that from the patterns. Here inputs are made for the row, and tried.

use super::inputs;
use super::tables::{Profile, Row};

const INPUTS: usize = 400;

/// The rows of a step in match order, given them as they are written.
pub fn in_match_order<'a>(profile: &Profile, mut rows: Vec<&'a Row>) -> Vec<&'a Row> {
    for layer in 1..=profile.layer {
        for from in 0..rows.len() {
            if rows[from].layer != layer {
                continue;
            }
            let mut to = from;
            while let Some(index) = first_in_the_way(profile, rows[from], &rows[..to]) {
                to = index;
            }
            rows[to..=from].rotate_right(1);
        }
    }
    rows
}

/// If the inherited rows among `earlier` take all the row's inputs, the index of the first that does
/// so alone, or else of the first that takes any.
fn first_in_the_way(profile: &Profile, row: &Row, earlier: &[&Row]) -> Option<usize> {
    let inputs = || {
        let mut rng = fastrand::Rng::with_seed(1);
        (0..INPUTS).map(move |_| inputs::example(&mut rng, profile, row)).filter(|input| profile.matches(row, input))
    };
    let takes = |other: &Row, input: &[u8]| other.layer < row.layer && profile.matches(other, input);
    inputs().next()?;
    if !inputs().all(|input| earlier.iter().any(|other| takes(other, &input))) {
        return None;
    }
    let alone = earlier.iter().position(|other| inputs().all(|input| takes(other, &input)));
    alone.or_else(|| earlier.iter().position(|other| inputs().any(|input| takes(other, &input))))
}
