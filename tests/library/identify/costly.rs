//! The budget of work.

use super::both;

#[test]
fn a_file_that_would_take_long_gets_its_general_type() {
    for file in support::costly::files() {
        assert_eq!(both(&file.bytes), file.expected, "{}", file.name);
    }
}
