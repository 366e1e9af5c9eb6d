//! The count word, in libobjc2's layout because programs read and write it: the count less one in
//! 63 bits, and the top bit for "weakly referenced". All ones means dying, and one less saturated.
//!
//! An ordinary count has bit 62 clear, and changes by one unconditional locked instruction. The
//! release that takes it below zero thereby makes it read as dying, so `try_retain`, which is how
//! a weak load counts, either comes first and keeps the object alive or comes second and fails.

use crate::sys::sync::{AtomicUsize, Ordering};

const WEAKLY_REFERENCED: usize = 1 << 63;
const UNUSUAL: usize = 1 << 62;
const DYING: usize = !WEAKLY_REFERENCED;
const SATURATED: usize = DYING - 1;

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Released {
    Alive,
    /// Nothing has changed yet: the caller holds the only reference, and the word shows no weak one.
    /// It goes on with `mark_dying`, or with `release_carefully` if there may be one all the same.
    Sole,
    /// Nothing has changed yet: go on with `release_carefully`.
    Unusual,
    Last {
        is_weakly_referenced: bool,
    },
}

#[derive(Default)]
#[repr(transparent)]
pub struct Count(AtomicUsize);

impl Count {
    /// `is_alone` says that the process has one thread. False leaves the rest to `try_retain`.
    #[inline(always)]
    pub fn retain_if_ordinary(&self, is_alone: bool) -> bool {
        let word = self.0.load(Ordering::Relaxed);
        if word & UNUSUAL != 0 {
            crate::sys::unlikely();
            return false;
        }
        if is_alone {
            crate::sys::unlikely();
            self.0.store(word + 1, Ordering::Relaxed);
        } else {
            self.0.fetch_add(1, Ordering::Relaxed);
        }
        true
    }

    /// For a new count that no other thread can see.
    #[inline(always)]
    pub fn start_at_two(&self) {
        self.0.store(1, Ordering::Relaxed);
    }

    /// False leaves the rest to `try_retain`.
    #[inline(always)]
    pub fn try_retain_at_once(&self) -> bool {
        let word = self.0.load(Ordering::Relaxed);
        word & UNUSUAL == 0
            && self.0.compare_exchange(word, word + 1, Ordering::Relaxed, Ordering::Relaxed).is_ok()
    }

    /// Fails if the object is dying.
    #[inline]
    pub fn try_retain(&self) -> bool {
        let more = |word: usize| (word & DYING < SATURATED).then(|| word + 1);
        self.0.fetch_update(Ordering::Relaxed, Ordering::Relaxed, more).unwrap_or_else(|word| word) & DYING
            != DYING
    }

    #[inline(always)]
    pub fn release(&self, is_alone: bool) -> Released {
        // Acquire: a sole owner must see what the other owners did before their releases.
        let word = self.0.load(Ordering::Acquire);
        if word == 0 {
            return Released::Sole;
        }
        if word & UNUSUAL != 0 {
            crate::sys::unlikely();
            return Released::Unusual;
        }
        if is_alone {
            crate::sys::unlikely();
            self.0.store(word - 1, Ordering::Relaxed);
            return self.outcome(word);
        }
        self.outcome(self.0.fetch_sub(1, Ordering::AcqRel))
    }

    pub fn release_carefully(&self) -> Released {
        let fewer = |word: usize| (word & DYING < SATURATED).then(|| word.wrapping_sub(1));
        self.0
            .fetch_update(Ordering::AcqRel, Ordering::Relaxed, fewer)
            .map_or(Released::Alive, |old| self.outcome(old))
    }

    #[inline(always)]
    fn outcome(&self, old: usize) -> Released {
        if old & DYING != 0 {
            return Released::Alive;
        }
        crate::sys::unlikely();
        // The borrow has flipped the top bit.
        self.mark_dying();
        Released::Last { is_weakly_referenced: old != 0 }
    }

    #[inline(always)]
    pub fn mark_dying(&self) {
        self.0.store(DYING, Ordering::Relaxed);
    }

    /// Fails if the object is dying.
    #[inline]
    pub fn mark_weakly_referenced(&self) -> bool {
        let mark = |word: usize| (word < DYING).then_some(word | WEAKLY_REFERENCED);
        self.0.fetch_update(Ordering::Relaxed, Ordering::Relaxed, mark).unwrap_or_else(|word| word) & DYING
            != DYING
    }

    #[inline(always)]
    pub fn is_weakly_referenced(&self) -> bool {
        self.0.load(Ordering::Relaxed) & WEAKLY_REFERENCED != 0
    }

    /// Zero once the object is dying.
    #[inline]
    pub fn get(&self) -> usize {
        (self.0.load(Ordering::Relaxed).wrapping_add(1)) & DYING
    }
}
