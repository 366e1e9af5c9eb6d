//! The reference that keeps a thrown object alive, and that the object's disposal cancels.
//!
//! Programs send `-dealloc` to an exception in its handler, so a hold must not release blindly. Each one
//! is listed here, on any thread, until it ends or its object is disposed of.
//!
//! Locks: one stripe of `HOLDS` at a time, around no user code.

use crate::dispatch;
use crate::memory::{self, header, watchlist};
use crate::model::{Class, Flags, Id};
use crate::selector::known;
use crate::sys::lock::Rank;
use crate::sys::map::AddressMap;
use crate::sys::striped::striped;

/// The holds on one object.
struct Entry {
    count: usize,
    /// Tells this object from an earlier one at its address, whose holds were cancelled.
    serial: u64,
}

pub struct Holds {
    entries: AddressMap<Entry>,
    last_serial: u64,
}

striped!(pub HOLDS: Holds = Holds { entries: AddressMap::new(), last_serial: 0 }, Rank::Exceptions);

impl Holds {
    fn add(&mut self, address: usize) -> u64 {
        if let Some(entry) = self.entries.get_mut(address) {
            entry.count += 1;
            return entry.serial;
        }
        self.last_serial += 1;
        self.entries.insert(address, Entry { count: 1, serial: self.last_serial });
        self.last_serial
    }

    /// Gives `None` if the hold has been cancelled.
    fn remove(&mut self, address: usize, serial: u64) -> Option<()> {
        let entry = self.entries.get_mut(address).filter(|entry| entry.serial == serial)?;
        entry.count -= 1;
        if entry.count == 0 {
            self.entries.remove(address);
        }
        Some(())
    }
}

fn is_counted(class: Class) -> bool {
    let has = |method: known::Known| dispatch::probe(class, method.sel()).is_some();
    class.is(Flags::FAST_RETAIN | Flags::FAST_RELEASE)
        || class.is_sealed() && !class.is_meta() && has(known::RETAIN) && has(known::RELEASE)
}

/// One reference to a thrown object.
pub(super) struct Hold {
    object: Id,
    serial: u64,
}

impl Hold {
    /// Retains `object`, if it counts references.
    pub fn new(object: Id) -> Option<Self> {
        if object.is_tagged() || !is_counted(object.class()?) {
            return None;
        }
        memory::retain(object);
        watchlist::DISPOSAL.add(object);
        Some(Self { object, serial: HOLDS.lock(object.addr()).add(object.addr()) })
    }

    /// Gives up the reference, which may be the last.
    pub fn release(self) {
        if let Some(object) = self.unlist() {
            memory::release(object);
        }
    }

    /// Gives up the reference while a handler whose end we will not see still needs the object.
    ///
    /// Only the last reference goes to the pool, since such programs often have none.
    pub fn release_sparing_object(self) {
        let Some(object) = self.unlist() else { return };
        if is_last_reference(object) {
            memory::autorelease(object);
        } else {
            memory::release(object);
        }
    }

    /// The object, unless it has been disposed of.
    fn unlist(self) -> Option<Id> {
        HOLDS.lock(self.object.addr()).remove(self.object.addr(), self.serial)?;
        watchlist::DISPOSAL.remove(self.object);
        Some(self.object)
    }
}

fn is_last_reference(object: Id) -> bool {
    if object.flags().contains(Flags::FAST_RELEASE) {
        return header::count(object).get() == 1;
    }
    let retain_count = known::RETAIN_COUNT.sel();
    object.class().and_then(|class| dispatch::probe(class, retain_count)).is_some()
        // SAFETY: the method exists, and returns an unsigned word by convention.
        && unsafe { dispatch::send0::<usize>(object, retain_count) } == 1
}

/// Cancels every hold on `object`, which is about to be freed.
pub fn object_disposed(object: Id) {
    let cancelled = HOLDS.lock(object.addr()).entries.remove(object.addr());
    for _ in 0..cancelled.map_or(0, |entry| entry.count) {
        watchlist::DISPOSAL.remove(object);
    }
}
