//! What happens to a message that has no method: a forwarding target, then full forwarding, then
//! `-doesNotRecognizeSelector:`. It all happens when `_objc_msgForward` is called, never at lookup.

use super::hooks::{self, FORWARD_HANDLERS, FORWARD_LOOKUP};
use super::{ask_hook, class_of_receiver, lookup, probe, resolve, unrecognized};
use crate::abi::Imp;
use crate::model::{Class, Id};
use crate::selector::{Sel, known};

/// Who gets the message, and the code to run with its arguments.
#[inline(always)]
pub fn forward(receiver: Id, sel: Sel, returns_in_memory: bool) -> (Id, Imp) {
    let send_to = |target: Id| (target, lookup(target, class_of_receiver(target), sel).imp());
    let class = class_of_receiver(receiver);

    // The class may well have a method: this can be a message to super, or the method's IMP can be
    // the forwarder. So a retry is due only when a new one appears.
    let method_before = hooks::foundation_forwards().then(|| probe(class, sel));
    let has_new_method = |class: Class| {
        method_before.is_some_and(|before| probe(class, sel).is_some_and(|now| Some(now) != before))
    };
    if method_before == Some(None) && resolve::ask_again(class, sel) && has_new_method(class) {
        return send_to(receiver);
    }

    // SAFETY: the hook returns an object.
    let target = unsafe { ask_hook::<Option<Id>>(receiver, known::FORWARDING_TARGET, sel) }.flatten();
    if let Some(target) = target.filter(|target| *target != receiver) {
        return send_to(target);
    }

    if let Some(imp) = FORWARD_HANDLERS[usize::from(returns_in_memory)]
        .get()
        .or_else(|| FORWARD_LOOKUP.get()?(receiver, sel))
    {
        return (receiver, imp);
    }
    if let Some(target) = hooks::objc_proxy_lookup.get().and_then(|hook| hook(receiver, sel))
        && (target != receiver || has_new_method(class_of_receiver(receiver)))
    {
        return send_to(target);
    }
    let from_foundation = (hooks::__objc_msg_forward2.get().and_then(|hook| hook(receiver, sel)))
        .or_else(|| hooks::__objc_msg_forward3.get()?(receiver, sel)?.imp)
        .or_else(|| hooks::__objc_msg_forward.get()?(sel));
    if let Some(imp) = from_foundation {
        return (receiver, imp);
    }

    // SAFETY: the hook returns nothing. It must not return at all, since the message has no result.
    unsafe { ask_hook::<()>(receiver, known::DOES_NOT_RECOGNIZE, sel) };
    unrecognized::abort(receiver, sel)
}
