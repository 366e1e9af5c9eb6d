//! Random sequences of calls to the public API, each checked against a simple model.

mod api;
mod classes;
mod objects;
#[path = "../support/mod.rs"]
mod support;

use proptest::collection::vec;
use proptest::prelude::*;

proptest! {
    #![proptest_config(support::seeded())]

    #[test]
    fn sends_follow_every_change_to_classes(steps in vec(classes::step(), 0..150)) {
        classes::run(steps);
    }

    #[test]
    fn objects_die_at_their_last_release(fast_counting: bool, steps in vec(objects::step(), 0..150)) {
        objects::run(fast_counting, steps);
    }
}
