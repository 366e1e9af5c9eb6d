//! Takes an object to its handler without the system's unwinder, which decodes every frame anew, twice.
//!
//! There are the same two passes, over remembered rules. The search has no effect that a program can see,
//! so when it meets a frame that has no rule, the system's unwinder can start from the beginning. Once the
//! search has found a handler, every frame up to it has a rule.
//!
//! Locks: see `remembered`.

mod remembered;
mod rule;

use std::mem::MaybeUninit;

pub use remembered::WRITER;
use remembered::rule_at;
use rule::Rule;

use super::hooks;
use super::personality::{self, Convention};
use super::record::Record;
use super::registers::{Register, Registers};
use super::unwind::{Exception, Frame, Landing};
use crate::sys::fatal;

/// Throws `exception` from the function that this is inlined into. Returns if the system must do it.
#[inline(always)]
pub(super) fn raise(exception: Exception) {
    if let Some(thrower) = Registers::capture(&mut MaybeUninit::uninit()) {
        // SAFETY: the function is still running.
        unsafe { raise_from(exception, thrower) };
    }
}

/// # Safety
/// `thrower` is the state of the calling frame.
#[inline(never)]
unsafe fn raise_from(exception: Exception, thrower: &Registers) {
    // A matcher would be asked again if the search gave up.
    let Some(record) = Record::behind(&exception).filter(|_| hooks::MATCHER.get().is_none()) else { return };
    let mut frame = *thrower;
    // The second pass starts at the first frame that has a landing pad.
    // SAFETY: the caller's promise, which each step keeps.
    unsafe {
        let Some(mut stop) = next_stop(&mut frame) else { return };
        let first = (frame, stop);
        while !personality::choose_handler(exception, record.object(), stop.landing) {
            stop.rule.step(&mut frame);
            let Some(next) = next_stop(&mut frame) else { return };
            stop = next;
        }
        exception.set_handler_frame(frame[Register::STACK]);
        land(exception, record, first.0, first.1)
    }
}

/// Goes on with an exception that `raise` brought to a cleanup, now that the cleanup has passed it to the
/// system's `_Unwind_Resume`, and that has found nothing to do in `frame`. Returns for any other exception.
#[inline]
pub(super) fn resume(exception: Exception, frame: Frame) {
    let Some(record) = Record::behind(&exception) else { return };
    let Some(mut caller) = record.after_cleanup.take() else { return };
    if frame.stack_pointer() < caller[Register::STACK] {
        // SAFETY: the cleanup's frame is done with, and its caller is as `land` left it.
        unsafe {
            let stop = next_searched_stop(&mut caller);
            land(exception, record, caller, stop)
        }
    }
}

/// A call site that has a landing pad.
#[derive(Clone, Copy)]
struct Stop {
    rule: &'static Rule,
    landing: &'static Landing,
    convention: Convention,
}

/// Steps `frame` to the first frame that has a landing pad, which may be itself.
///
/// # Safety
/// `frame` is the state of a live frame.
#[inline(always)]
unsafe fn next_stop(frame: &mut Registers) -> Option<Stop> {
    loop {
        let rule = rule_at(frame[Register::RETURN_ADDRESS])?;
        if let Some((landing, convention)) = &rule.landing {
            return Some(Stop { rule, landing, convention: *convention });
        }
        // SAFETY: the caller's promise.
        unsafe { rule.step(frame) };
    }
}

/// # Safety
/// `frame` is the state of a live frame that the search has seen.
#[inline(always)]
unsafe fn next_searched_stop(frame: &mut Registers) -> Stop {
    // SAFETY: the caller's promise.
    unsafe { next_stop(frame) }
        .unwrap_or_else(|| fatal!("the stack changed while an exception was unwinding it"))
}

/// The second pass: enters the next cleanup, or else the handler.
///
/// # Safety
/// `frame` is the state of a live frame that the search has seen, and newer ones have no cleanup left.
#[inline(always)]
unsafe fn land(exception: Exception, record: &Record, mut frame: Registers, mut stop: Stop) -> ! {
    // SAFETY: the caller's promise, which each step keeps.
    unsafe {
        let (value, selector) = loop {
            if frame[Register::STACK] == exception.handler_frame() {
                break personality::enter_chosen_handler(stop.convention, exception, record.object());
            }
            let mut caller = frame;
            stop.rule.step(&mut caller);
            if stop.landing.has_cleanup() {
                record.after_cleanup.set(Some(caller));
                break (exception.as_ptr().as_ptr().cast(), 0);
            }
            frame = caller;
            stop = next_searched_stop(&mut frame);
        };
        frame[Register::STACK] += stop.rule.pushed_bytes;
        frame.land(stop.landing.pad(), value, selector)
    }
}
