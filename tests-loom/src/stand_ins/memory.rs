//! The real counts, weak references, pins and last release, for a class whose `-retain`, if it has
//! its own, ends in the count word, and whose `-dealloc` only frees the object.

#[path = "../../../src/memory/count.rs"]
pub mod count;
#[path = "../../../src/memory/last_release.rs"]
mod last_release;
#[path = "../../../src/memory/pins.rs"]
mod pins;
#[path = "../../../src/memory/weak.rs"]
pub mod weak;

use crate::model::{Flags, Id};

#[derive(PartialEq)]
enum Counting {
    Never,
    InHeader,
    ByMessage,
}

fn counting(object: Id, custom: Flags) -> Counting {
    if object.flags().contains(custom) { Counting::ByMessage } else { Counting::InHeader }
}

fn is_fast(object: Id, flag: Flags) -> bool {
    !object.is_tagged() && object.flags().contains(flag)
}

fn is_static(_: Id, _: Flags) -> bool {
    false
}

fn retain_in_header(object: Id) -> Id {
    if header::count(object).retain_if_ordinary(false) { object } else { weak::retain_carefully(object) }
}

pub fn retain(object: Id) -> Id {
    if object.flags().contains(Flags::FAST_RETAIN) {
        retain_in_header(object)
    } else {
        weak::retain_for_method(object)
    }
}

pub fn release(object: Id) {
    if last_release::release_without_destroying(object) {
        object.free();
    }
}

mod header {
    pub fn count(object: super::Id) -> &'static super::count::Count {
        &object.touch().count
    }
}

/// One bucket, made afresh for each execution.
pub mod watchlist {
    use super::Id;
    use loom::sync::atomic::{AtomicU32, Ordering};

    loom::lazy_static!(pub static ref BUCKET: AtomicU32 = AtomicU32::new(0););

    pub struct Watchlist;

    impl Watchlist {
        pub const fn new() -> Self {
            Self
        }

        pub fn add(&self, _: Id) {
            BUCKET.fetch_add(1, Ordering::Relaxed);
        }

        pub fn remove(&self, _: Id) {
            BUCKET.fetch_sub(1, Ordering::Relaxed);
        }

        pub fn may_contain(&self, _: Id) -> bool {
            BUCKET.load(Ordering::Relaxed) != 0
        }
    }
}
