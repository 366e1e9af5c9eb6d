//! Lock-free filters that say which objects may have entries in a side table, so that all others
//! die without locking one.
//!
//! An object need not have a header, so the mark cannot be in it. A filter counts entries by a hash
//! of the address: a yes can be false, a no cannot. Whoever adds an entry holds a reference to the
//! object, so its death comes after.

use crate::model::Id;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};

const BUCKETS: usize = 1 << 16;

pub struct Watchlist {
    /// Spares programs that use no side table from touching the buckets' pages.
    is_used: AtomicBool,
    buckets: [AtomicU32; BUCKETS],
}

impl Watchlist {
    pub const fn new() -> Self {
        Self { is_used: AtomicBool::new(false), buckets: [const { AtomicU32::new(0) }; BUCKETS] }
    }

    /// Neighbours share cache lines; the same offsets in different threads' heaps do not.
    #[inline(always)]
    fn bucket(&self, object: Id) -> &AtomicU32 {
        &self.buckets
            [((object.addr() >> 4).wrapping_add((object.addr() >> 20).wrapping_mul(0x9E37))) % BUCKETS]
    }

    #[inline]
    pub fn add(&self, object: Id) {
        if !self.is_used.load(Ordering::Relaxed) {
            crate::sys::unlikely();
            self.is_used.store(true, Ordering::Relaxed);
        }
        self.bucket(object).fetch_add(1, Ordering::Relaxed);
    }

    #[inline]
    pub fn remove(&self, object: Id) {
        self.bucket(object).fetch_sub(1, Ordering::Relaxed);
    }

    #[inline(always)]
    pub fn may_contain(&self, object: Id) -> bool {
        self.is_used.load(Ordering::Relaxed) && {
            crate::sys::unlikely();
            self.may_well_contain(object)
        }
    }

    /// As `may_contain`, where the program is evidently using a side table.
    #[inline(always)]
    pub fn may_well_contain(&self, object: Id) -> bool {
        self.bucket(object).load(Ordering::Relaxed) != 0
    }
}

/// Objects whose disposal has more to do than freeing them.
pub static DISPOSAL: Watchlist = Watchlist::new();
