//! `@synchronized`: a recursive monitor for any address. It exists only while it is held, so it
//! leaves no memory behind and an object's death need not know of it.
//!
//! Each stripe has a seat for one monitor, taken and left with one atomic instruction. Any others
//! lie in a table under the stripe's `Monitors` lock. While the table has entries, or a thread
//! sleeps for the seated monitor, the seat is marked `CROWDED` and changes only under that lock.

use crate::sys::lock::{Rank, SpinGuard};
use crate::sys::map::AddressMap;
use crate::sys::striped::{STRIPES as STRIPE_COUNT, stripe_of, striped};
use crate::sys::thread::{self, ThreadId};
use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicUsize};

/// Most sections are short, so a thread looks again a few times before it sleeps.
const LOOKS_BEFORE_SLEEP: u32 = 8;

/// So an address with this bit never gets the seat.
const CROWDED: usize = 1;

#[repr(align(64))]
struct Seat {
    /// The seated monitor's address or zero, and `CROWDED`.
    word: AtomicUsize,
    /// Only a thread that has the seat writes these two, so only that thread finds itself here.
    owner: AtomicUsize,
    reentries: AtomicUsize,
    /// Under the stripe's lock.
    has_sleepers: AtomicBool,
    /// How often any monitor of the stripe was left while it had sleepers. They sleep on it.
    exits: AtomicU32,
}

pub struct Monitor {
    owner: ThreadId,
    depth: usize,
    /// Not a `bool`, whose spare values would make an empty stripe other than zeros.
    sleepers: u32,
}

// SAFETY: zeros are a free seat.
static SEATS: [Seat; STRIPE_COUNT] = unsafe { std::mem::zeroed() };
striped!(pub STRIPES: AddressMap<Monitor> = AddressMap::new(), Rank::Monitors);

impl Seat {
    #[inline(always)]
    fn of(address: usize) -> &'static Self {
        &SEATS[stripe_of(address)]
    }

    #[inline(always)]
    fn holds(&self, address: usize) -> bool {
        self.word.load(Relaxed) & !CROWDED == address
    }

    #[inline(always)]
    fn is_mine(&self) -> bool {
        self.owner.load(Relaxed) == thread::current().addr()
    }

    #[inline(always)]
    fn is_mine_for(&self, address: usize) -> bool {
        self.is_mine() && self.holds(address)
    }
}

/// A stripe, locked and with its seat held still.
struct Crowd {
    seat: &'static Seat,
    table: SpinGuard<'static, AddressMap<Monitor>>,
}

impl Crowd {
    fn of_stripe(stripe: usize) -> Self {
        let (seat, table) = (&SEATS[stripe], STRIPES.lock_stripe(stripe));
        if seat.word.load(Acquire) & CROWDED == 0 {
            seat.word.fetch_or(CROWDED, AcqRel);
        }
        Self { seat, table }
    }

    fn free_seat(&self) -> bool {
        self.seat.owner.store(0, Relaxed);
        self.seat.word.store(CROWDED, Relaxed);
        self.seat.has_sleepers.swap(false, Relaxed)
    }

    fn wake_sleepers(self) {
        let exits = &self.seat.exits;
        exits.fetch_add(1, Relaxed);
        drop(self);
        thread::wake_all(exits);
    }
}

impl Drop for Crowd {
    fn drop(&mut self) {
        if self.table.is_empty() && !self.seat.has_sleepers.load(Relaxed) {
            self.seat.word.store(self.seat.word.load(Relaxed) & !CROWDED, Release);
        }
    }
}

/// This thread does not have the seat for `address`. On failure, gives the count to sleep on.
#[inline(never)]
fn enter_in_crowd(address: usize, will_sleep: bool) -> Result<(), u32> {
    let owner = thread::current();
    let mut crowd = Crowd::of_stripe(stripe_of(address));
    let seat = crowd.seat;
    match crowd.table.get_mut(address) {
        Some(monitor) if monitor.owner == owner => monitor.depth += 1,
        Some(monitor) => {
            monitor.sleepers |= u32::from(will_sleep);
            return Err(seat.exits.load(Relaxed));
        }
        None if seat.holds(address) => {
            seat.has_sleepers.fetch_or(will_sleep, Relaxed);
            return Err(seat.exits.load(Relaxed));
        }
        None => crowd.table.insert(address, Monitor { owner, depth: 1, sleepers: 0 }),
    }
    Ok(())
}

/// False leaves the rest to `enter` or `try_enter`.
#[inline(always)]
pub fn enter_seated(address: usize) -> bool {
    let seat = Seat::of(address);
    if seat.word.load(Relaxed) | address & CROWDED == 0
        && seat.word.compare_exchange(0, address, Acquire, Relaxed).is_ok()
    {
        seat.owner.store(thread::current().addr(), Relaxed);
        return true;
    }
    crate::sys::unlikely();
    let is_reentry = seat.is_mine_for(address);
    if is_reentry {
        seat.reentries.store(seat.reentries.load(Relaxed) + 1, Relaxed);
    }
    is_reentry
}

pub fn try_enter(address: usize) -> bool {
    enter_seated(address) || !Seat::of(address).holds(address) && enter_in_crowd(address, false).is_ok()
}

#[inline(never)]
pub fn enter(address: usize) {
    for look in 0..=LOOKS_BEFORE_SLEEP {
        if try_enter(address) {
            return;
        }
        (0..2 << look.min(4)).for_each(|_| std::hint::spin_loop());
    }
    while let Err(exits) = enter_in_crowd(address, true) {
        thread::wait_on(&Seat::of(address).exits, exits, None);
    }
}

/// False leaves the rest to `exit`.
#[inline(always)]
pub fn exit_seated(address: usize) -> bool {
    let seat = Seat::of(address);
    if !seat.is_mine_for(address) {
        return false;
    }
    let reentries = seat.reentries.load(Relaxed);
    if reentries != 0 {
        crate::sys::unlikely();
        seat.reentries.store(reentries - 1, Relaxed);
        return true;
    }
    seat.owner.store(0, Relaxed);
    let has_left = seat.word.compare_exchange(address, 0, Release, Relaxed).is_ok();
    if !has_left {
        crate::sys::unlikely();
        seat.owner.store(thread::current().addr(), Relaxed);
    }
    has_left
}

/// Fails if this thread does not hold the monitor.
#[inline(never)]
pub fn exit(address: usize) -> bool {
    if exit_seated(address) {
        return true;
    }
    let mut crowd = Crowd::of_stripe(stripe_of(address));
    let has_sleepers = if crowd.seat.is_mine_for(address) {
        crowd.free_seat()
    } else {
        let is_mine = |monitor: &&mut Monitor| monitor.owner == thread::current();
        let Some(monitor) = crowd.table.get_mut(address).filter(is_mine) else { return false };
        if monitor.depth > 1 {
            monitor.depth -= 1;
            return true;
        }
        let has_sleepers = monitor.sleepers != 0;
        crowd.table.discard(address);
        has_sleepers
    };
    if has_sleepers {
        crowd.wake_sleepers();
    }
    true
}

/// After `fork`, no one is left to give up what other threads held.
pub fn forget_other_threads() {
    for stripe in (0..STRIPE_COUNT).filter(|stripe| SEATS[*stripe].word.load(Relaxed) != 0) {
        let mut crowd = Crowd::of_stripe(stripe);
        crowd.table.retain(|monitor| monitor.owner == thread::current());
        if !crowd.seat.is_mine() {
            crowd.seat.reentries.store(0, Relaxed);
            crowd.free_seat();
        }
    }
}
