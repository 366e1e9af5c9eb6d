//! What happens to a message that has no method: a forwarding target, then full forwarding, then
//! `-doesNotRecognizeSelector:`. It all happens when `_objc_msgForward` is called, never at lookup.

use super::hooks::{self, FORWARD_HANDLERS, FORWARD_LOOKUP};
use super::{ask_hook, class_of_receiver, lookup, probe, resolve, unrecognized};
use crate::abi::Imp;
use crate::model::{Id, Method};
use crate::selector::{Sel, known};
use crate::sys::unlikely;

/// Who gets the message, and the code to run with its arguments.
#[inline(always)]
pub fn forward(receiver: Id, sel: Sel, returns_in_memory: bool) -> (Id, Imp) {
    let mut before = None;
    if hooks::foundation_forwards() {
        let class = class_of_receiver(receiver);
        before = probe(class, sel);
        if before.is_none() && resolve::ask_again(class, sel) && has_new_method(receiver, sel, before) {
            unlikely();
            return send_to(receiver, sel);
        }
    }
    match to_target(receiver, sel) {
        Some(send) => send,
        None => forward_fully(receiver, sel, returns_in_memory, before),
    }
}

#[inline(always)]
fn send_to(target: Id, sel: Sel) -> (Id, Imp) {
    (target, lookup(target, class_of_receiver(target), sel).imp())
}

#[inline(always)]
fn to_target(receiver: Id, sel: Sel) -> Option<(Id, Imp)> {
    // SAFETY: the hook returns an object.
    let target = unsafe { ask_hook::<Option<Id>>(receiver, known::FORWARDING_TARGET, sel) }??;
    (target != receiver).then(|| send_to(target, sel))
}

/// The class may well have had a method: this can be a message to super, or the method's IMP can be
/// the forwarder. So a retry is due only when a new one appears.
#[cold]
#[inline(never)]
fn has_new_method(receiver: Id, sel: Sel, before: Option<Method>) -> bool {
    probe(class_of_receiver(receiver), sel).is_some_and(|now| Some(now) != before)
}

#[inline(always)]
fn forward_fully(receiver: Id, sel: Sel, returns_in_memory: bool, before: Option<Method>) -> (Id, Imp) {
    if let Some(imp) = FORWARD_HANDLERS[usize::from(returns_in_memory)]
        .get()
        .or_else(|| FORWARD_LOOKUP.get()?(receiver, sel))
    {
        return (receiver, imp);
    }
    if let Some(target) = hooks::objc_proxy_lookup.get().and_then(|hook| hook(receiver, sel))
        && (target != receiver || has_new_method(receiver, sel, before))
    {
        return send_to(target, sel);
    }
    let from_foundation = (hooks::__objc_msg_forward2.get().and_then(|hook| hook(receiver, sel)))
        .or_else(|| hooks::__objc_msg_forward3.get()?(receiver, sel)?.imp)
        .or_else(|| hooks::__objc_msg_forward.get()?(sel));
    if let Some(imp) = from_foundation {
        return (receiver, imp);
    }

    give_up(receiver, sel)
}

#[cold]
#[inline(never)]
fn give_up(receiver: Id, sel: Sel) -> ! {
    // SAFETY: the hook returns nothing. It must not return at all, since the message has no result.
    unsafe { ask_hook::<()>(receiver, known::DOES_NOT_RECOGNIZE, sel) };
    unrecognized::abort(receiver, sel)
}
