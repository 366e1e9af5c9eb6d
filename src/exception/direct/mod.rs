//! Takes an object to its handler without the system's unwinder, which decodes every frame anew, twice.
//!
//! There are the same two passes, over remembered rules. The search has no effect that a program can see,
//! so when it meets a frame that has no rule, the system's unwinder can start from the beginning. Once the
//! search has found a handler, every frame up to it has a rule.
//!
//! Locks: see `remembered`.

mod remembered;
mod rule;

use std::convert::Infallible;
use std::mem::MaybeUninit;

pub use remembered::WRITER;
use remembered::rule_at;
use rule::{Pad, Rule};

use super::cxx::layout::State;
use super::hooks;
use super::personality::hand_over;
use super::record::Record;
use super::registers::{Register, Registers};
use super::unwind::{Exception, Frame};
use crate::model::Id;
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
/// `frame` is the state of the calling frame.
#[inline(never)]
unsafe fn raise_from(exception: Exception, frame: &mut Registers) -> Option<Infallible> {
    // A matcher would be asked again if the search gave up.
    let record = Record::behind(&exception).filter(|_| hooks::MATCHER.get().is_none())?;
    // SAFETY: the caller's promise, which each step keeps. A record has the C++ fields.
    unsafe {
        // Neither pass has anything to do before the first landing pad.
        let first = next_stop(frame)?;
        let (stack_pointer, pad, selector) = match first.pad.handler_for(record.object()) {
            Some(selector) => (frame[Register::STACK], first.pad, selector),
            None => search_callers(*frame, first, record.object())?,
        };
        exception.set_handler_frame(stack_pointer);
        State::of(&exception).landing_pad.set(pad.address);
        State::of(&exception).selector.set(selector);
        land(exception, record, frame, first)
    }
}

/// The stack pointer, the landing pad and the selector of the first handler for `object` beyond `stop`.
///
/// # Safety
/// `frame` is the state of a live frame, which is at `stop`.
#[inline(always)]
unsafe fn search_callers(
    mut frame: Registers,
    mut stop: Stop,
    object: Option<Id>,
) -> Option<(usize, &'static Pad, i32)> {
    loop {
        // SAFETY: the caller's promise, which each step keeps.
        unsafe {
            stop.rule.step(&mut frame);
            stop = next_stop(&mut frame)?;
        }
        if let Some(selector) = stop.pad.handler_for(object) {
            return Some((frame[Register::STACK], stop.pad, selector));
        }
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
            land(exception, record, &mut caller, stop)
        }
    }
}

/// A call site that has a landing pad.
#[derive(Clone, Copy)]
struct Stop {
    rule: &'static Rule,
    pad: &'static Pad,
}

/// Steps `frame` to the first frame that has a landing pad, which may be itself.
///
/// # Safety
/// `frame` is the state of a live frame.
#[inline(always)]
unsafe fn next_stop(frame: &mut Registers) -> Option<Stop> {
    loop {
        let rule = rule_at(frame[Register::RETURN_ADDRESS])?;
        if let Some(pad) = &rule.pad {
            return Some(Stop { rule, pad });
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
unsafe fn land(exception: Exception, record: &Record, frame: &mut Registers, mut stop: Stop) -> ! {
    // SAFETY: the caller's promise, which each step keeps. A record has the C++ fields.
    unsafe {
        let (selector, value) = loop {
            if frame[Register::STACK] == exception.handler_frame() {
                let selector = State::of(&exception).selector.get();
                break (selector, hand_over(stop.pad.convention, exception, record.object()));
            }
            if stop.pad.has_cleanup {
                let mut caller = *frame;
                stop.rule.step(&mut caller);
                record.after_cleanup.set(Some(caller));
                break (0, exception.as_ptr().as_ptr().cast());
            }
            stop.rule.step(frame);
            stop = next_searched_stop(frame);
        };
        frame[Register::STACK] += stop.rule.pushed_bytes;
        frame.land(stop.pad.address, value, selector)
    }
}
