//! `@synchronized`: a recursive monitor for any address. It exists only while it is held, so it
//! leaves no memory behind and an object's death need not know of it. Takes the `Monitors` locks.

use crate::sys::lock::Rank;
use crate::sys::map::AddressMap;
use crate::sys::striped::{STRIPES as STRIPE_COUNT, stripe_of, striped};
use crate::sys::thread::{self, ThreadId};
use std::sync::atomic::{AtomicU32, Ordering};

/// Most sections are short, so a thread looks again a few times before it sleeps.
const LOOKS_BEFORE_SLEEP: u32 = 8;

pub struct Monitor {
    owner: ThreadId,
    depth: usize,
    /// Not a `bool`, whose spare values would make an empty stripe other than zeros.
    sleepers: u32,
}

striped!(pub STRIPES: AddressMap<Monitor> = AddressMap::new(), Rank::Monitors);

/// For each stripe, how often a monitor with sleepers was left. They sleep on it.
static EXITS: [AtomicU32; STRIPE_COUNT] = [const { AtomicU32::new(0) }; STRIPE_COUNT];

/// On failure, gives the count to sleep on.
#[inline(always)]
fn attempt(address: usize, will_sleep: bool) -> Result<(), u32> {
    let owner = thread::current();
    let mut stripe = STRIPES.lock(address);
    match stripe.get_mut(address) {
        None => stripe.insert(address, Monitor { owner, depth: 1, sleepers: 0 }),
        Some(monitor) if monitor.owner == owner => monitor.depth += 1,
        Some(monitor) => {
            monitor.sleepers |= u32::from(will_sleep);
            return Err(EXITS[stripe_of(address)].load(Ordering::Relaxed));
        }
    }
    Ok(())
}

#[inline(always)]
pub fn try_enter(address: usize) -> bool {
    attempt(address, false).is_ok()
}

#[inline(always)]
pub fn enter(address: usize) {
    #[cold]
    #[inline(never)]
    fn contend(address: usize) {
        for look in 0..LOOKS_BEFORE_SLEEP {
            (0..2 << look.min(4)).for_each(|_| std::hint::spin_loop());
            if try_enter(address) {
                return;
            }
        }
        while let Err(exits) = attempt(address, true) {
            thread::wait_on(&EXITS[stripe_of(address)], exits, None);
        }
    }
    if !try_enter(address) {
        contend(address);
    }
}

/// Fails if this thread does not hold the monitor.
#[inline(always)]
pub fn exit(address: usize) -> bool {
    let mut stripe = STRIPES.lock(address);
    let Some(monitor) = stripe.get_mut(address).filter(|monitor| monitor.owner == thread::current()) else {
        return false;
    };
    if monitor.depth > 1 {
        monitor.depth -= 1;
        return true;
    }
    let has_sleepers = monitor.sleepers != 0;
    stripe.discard(address);
    if has_sleepers {
        crate::sys::unlikely();
        let exits = &EXITS[stripe_of(address)];
        exits.fetch_add(1, Ordering::Relaxed);
        drop(stripe);
        thread::wake_all(exits);
    }
    true
}

/// After `fork`, no one is left to give up what other threads held.
pub fn forget_other_threads() {
    STRIPES.for_each(|stripe| stripe.retain(|monitor| monitor.owner == thread::current()));
}
