//! Offering a missing selector to `+resolveInstanceMethod:` and `+resolveClassMethod:`.

use super::search::{self, Purpose};
use super::{ask_hook, hooks, initialize};
use crate::abi::Bool;
use crate::model::{Class, Flags, Method, MethodFlags};
use crate::selector::{Sel, known};
use crate::sys::options::Opt;
use crate::sys::{report, thread};
use std::cell::Cell;

/// A resolver that is running on this thread. These link up through the stack.
struct Resolving {
    class: Class,
    id: u32,
    outer: *const Resolving,
}

thread_local!(static INNERMOST: Cell<*const Resolving> = const { Cell::new(std::ptr::null()) });

impl Drop for Resolving {
    fn drop(&mut self) {
        INNERMOST.set(self.outer);
    }
}

fn is_resolving(class: Class, id: u32) -> bool {
    // SAFETY: each link is a live frame of this thread, because it unlinks itself when dropped.
    let frame = |pointer: *const Resolving| unsafe { pointer.as_ref() };
    std::iter::successors(frame(INNERMOST.get()), |inner| frame(inner.outer))
        .any(|resolving| resolving.class == class && resolving.id == id)
}

/// The method for `sel`, or a record of its absence, after the resolvers have had their one chance.
pub fn find_or_resolve(class: Class, sel: Sel, purpose: Purpose) -> Method {
    let is_usable = !class.non_meta().is(Flags::UNDER_CONSTRUCTION);
    if purpose == Purpose::Responds && is_usable {
        initialize::ensure(class);
    }
    let found = search::fill(class, sel, false);
    if !found.is(MethodFlags::UNRESOLVED) || !(is_usable || purpose == Purpose::Send) || !ask(class, sel) {
        return found;
    }
    let found = search::fill(class, sel, true);
    if purpose == Purpose::Send
        && found.is(MethodFlags::ABSENT)
        && hooks::foundation_forwards()
        && may_have_resolver(class)
    {
        thread::state().just_resolved.set((class.addr(), sel.id() as usize));
    }
    found
}

/// Asks again, as programs on GNUstep Base expect at every missed send, unless this very send has
/// just asked. Tells whether it did.
#[inline(always)]
pub fn ask_again(class: Class, sel: Sel) -> bool {
    #[inline(never)]
    fn ask_unless_just_asked(class: Class, sel: Sel) -> bool {
        thread::state().just_resolved.take() != (class.addr(), sel.id() as usize)
            && known::may_be_resolved(sel.id())
            && ask(class, sel)
    }
    may_have_resolver(class) && ask_unless_just_asked(class, sel)
}

#[inline(always)]
fn may_have_resolver(class: Class) -> bool {
    class.is_meta() || search::probe(class.metaclass(), known::RESOLVE_INSTANCE_METHOD.sel()).is_some()
}

/// False if this thread is inside the resolver for the same class and selector already. What the
/// resolver returns does not count, only whether it added a method.
fn ask(class: Class, sel: Sel) -> bool {
    if is_resolving(class, sel.id()) {
        return false;
    }
    let resolving = Resolving { class, id: sel.id(), outer: INNERMOST.get() };
    INNERMOST.set(&resolving);
    let offer = |receiver: Class, resolver| {
        // SAFETY: resolvers return a BOOL.
        let was_asked = unsafe { ask_hook::<Bool>(receiver.as_object(), resolver, sel) }.is_some();
        was_asked && search::probe(class, sel).is_some()
    };
    let is_added = class.is_meta() && offer(class.non_meta(), known::RESOLVE_CLASS_METHOD)
        || offer(class.visible(), known::RESOLVE_INSTANCE_METHOD);
    if is_added && Opt::PrintResolvedMethods.is_on() {
        report!("RESOLVE: method {}[{class} {sel}] dynamically resolved", class.sign());
    }
    true
}
