//! Selectors: names to keys.
//!
//! A `SEL` points to a record of two words, and one name has many records. Registering a record
//! replaces its first word, the name's address, with the name's key:
//!
//! | bit 63 | bits 32-62 | bits 3-31 |
//! |---|---|---|
//! | set, which no address has | the name's id | its colour, which picks its cache slot |
//!
//! A name gets its colour when it first enters a cache. So the selectors that a class uses together
//! get neighbouring slots, however scattered their ids. A record that still lacks the colour, or is
//! not registered at all, matches no cache entry, and the miss brings it up to date.
//!
//! Reads take no lock; adding a name takes the `Selectors` lock.

pub mod kept;
pub mod known;
pub mod literals;
pub mod names;
pub mod texts;
pub mod typings;

use crate::abi::{SelectorRecord, Text};
use crate::cache::{Cache, HOME_SHIFT};
pub use names::{Name, Unit};
use std::sync::atomic::{AtomicU32, Ordering};

const REGISTERED: u64 = 1 << 63;

const fn key_for(id: u32, colour: u32) -> u64 {
    REGISTERED | (id as u64) << 32 | (colour << HOME_SHIFT) as u64
}

/// The part of a registered key that says which name it is.
#[inline(always)]
pub const fn id_in(key: u64) -> u32 {
    ((key & !REGISTERED) >> 32) as u32
}

/// Whether a registered key is final.
pub const fn has_colour(key: u64) -> bool {
    key as u32 != 0
}

pub const fn is_selector_key(key: u64) -> bool {
    key & REGISTERED != 0
}

#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Sel(&'static SelectorRecord);

impl Sel {
    pub const fn of(record: &'static SelectorRecord) -> Self {
        Self(record)
    }

    pub fn record(self) -> &'static SelectorRecord {
        self.0
    }

    pub fn addr(self) -> usize {
        std::ptr::from_ref(self.0).addr()
    }

    /// The first word as it stands, for a cache lookup.
    #[inline(always)]
    pub fn raw_key(self) -> u64 {
        self.0.key.load(Ordering::Relaxed)
    }

    #[inline(always)]
    pub fn id(self) -> u32 {
        let key = self.0.key.load(Ordering::Acquire);
        if is_selector_key(key) { id_in(key) } else { self.register(key).id() }
    }

    #[inline(always)]
    pub fn name(self) -> &'static Name {
        names::by_id(self.id())
    }

    /// The name of a registered record, found with no call.
    #[inline(always)]
    pub fn name_if_registered(self) -> Option<&'static Name> {
        // Flipping the bit leaves an address out of range.
        names::paged(((self.0.key.load(Ordering::Acquire) ^ REGISTERED) >> 32) as u32)
    }

    /// For a record that is used before its module is loaded.
    #[cold]
    #[inline(never)]
    fn register(self, address: u64) -> &'static Name {
        // SAFETY: an unregistered record holds its name's address.
        let Some(text) = (unsafe { Text::from_ptr(address as *const _) }) else {
            crate::sys::fatal!("{:#x} is not a selector", self.addr());
        };
        let name = names::intern(text.bytes());
        self.0.key.fetch_max(name.key(), Ordering::Release);
        name
    }

    /// Brings the record's key up to date.
    #[inline]
    pub fn refresh(self) {
        let key = self.name().key();
        if self.raw_key() != key {
            // A key only gains bits, so the greater of two racing ones is the newer.
            self.0.key.fetch_max(key, Ordering::Release);
        }
    }

    #[inline(always)]
    pub fn types(self) -> Option<Text> {
        self.0.types
    }

    #[inline(always)]
    pub fn has_same_name(self, other: Self) -> bool {
        #[cold]
        #[inline(never)]
        extern "C" fn after_registering(a: Sel, b: Sel) -> bool {
            a.id() == b.id()
        }
        let (a, b) = (self.raw_key(), other.raw_key());
        if is_selector_key(a & b) { (a ^ b) >> 32 == 0 } else { after_registering(self, other) }
    }
}

impl std::fmt::Display for Sel {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.name().text().fmt(f)
    }
}

static NEXT_COLOUR: AtomicU32 = AtomicU32::new(known::COUNT as u32 + 1);

impl Name {
    /// Whether the name has ever been in a cache.
    pub fn is_coloured(&self) -> bool {
        has_colour(self.key())
    }

    /// The name's final key. A name with no colour gets one that is free in `first_cache`, whose
    /// owner's lock the caller holds; that one lock serialises all colouring.
    pub fn coloured_key(&'static self, first_cache: &Cache) -> u64 {
        if !self.is_coloured() {
            const MOST_SKIPPED: u32 = 32;
            let first = NEXT_COLOUR.load(Ordering::Relaxed);
            let colour = (first..first + MOST_SKIPPED)
                .find(|colour| !first_cache.is_home_taken(key_for(0, *colour)))
                .unwrap_or(first);
            NEXT_COLOUR.store(colour % (1 << 28) + 1, Ordering::Relaxed);
            self.own_selector().0.key.store(key_for(self.id(), colour), Ordering::Release);
        }
        self.key()
    }
}
