//! The return-value hand-off.
//!
//! A callee that returns an object autoreleases it and notes the address that it returns to. A
//! claim that comes from just after that address takes the object back off the pool, in place of a
//! retain and a later release. Any other claim finds an ordinary autorelease and leaves it alone.

use super::pool;
use crate::model::{Flags, Id};
use crate::sys::thread;

/// From a call's end to the end of the claim's call, as clang emits them.
const USUAL_DISTANCE: usize = 8;
const LONGEST_DISTANCE: usize = 48;

#[inline(always)]
pub fn offer(object: Id, returns_to: usize) -> Id {
    #[cold]
    #[inline(never)]
    fn slowly(object: Id, returns_to: usize) -> Id {
        let before = pool::count(None);
        let answer = super::autorelease(object);
        thread::state().returned_to.set(if pool::count(None) == before + 1 { returns_to } else { 0 });
        answer
    }
    if super::is_fast(object, Flags::FAST_AUTORELEASE) && pool::add_plainly(object) {
        thread::state().returned_to.set(returns_to);
        return object;
    }
    crate::sys::unlikely();
    if object.is_tagged() { object } else { slowly(object, returns_to) }
}

/// True if the caller now owns the reference that the callee offered.
#[inline(always)]
pub fn claim(object: Id, returns_to: usize) -> bool {
    let offered_at = thread::state().returned_to.replace(0);
    let distance = returns_to.wrapping_sub(offered_at);
    let is_usual = cfg!(target_arch = "x86_64") && distance == USUAL_DISTANCE;
    (is_usual || distance <= LONGEST_DISTANCE && is_next_call(offered_at, distance))
        && pool::take_if_last(object)
}

/// Whether the `length` bytes of code at `start` make no call but the one that ends them. A byte
/// that only looks like a call costs the shortcut, and nothing else.
#[cfg(target_arch = "x86_64")]
#[inline]
fn is_next_call(start: usize, length: usize) -> bool {
    const CALL: u8 = 0xE8;
    const CALL_INDIRECT: u8 = 0xFF;
    // SAFETY: both ends are return addresses within a few bytes of each other.
    let code = unsafe { std::slice::from_raw_parts(start as *const u8, length) };
    let first_call = code.iter().position(|byte| matches!(*byte, CALL | CALL_INDIRECT));
    first_call.is_some_and(|at| length - at == if code[at] == CALL { 5 } else { 6 })
}

#[cfg(target_arch = "aarch64")]
#[inline(always)]
fn is_next_call(start: usize, length: usize) -> bool {
    let is_call =
        |instruction: &u32| instruction >> 26 == 0b10_0101 || instruction & 0xFEFF_F000 == 0xD63F_0000;
    // SAFETY: both ends are return addresses within a few instructions of each other.
    let code = unsafe { std::slice::from_raw_parts(start as *const u32, length / 4) };
    code.split_last().is_some_and(|(_, before)| !before.iter().any(is_call))
}
