//! The messaging chain after the assembly's cache probe: `+initialize`, search, resolvers,
//! forwarding, and the report of an unrecognized selector. Only `search` holds the graph lock, and
//! it calls no user code.

pub mod forward;
pub mod hooks;
pub mod initialize;
mod initialize_order;
pub mod message_log;
mod resolve;
pub mod search;
pub mod unrecognized;

pub use search::probe;

use crate::abi::Imp;
use crate::model::{Class, Flags, Id, Method, MethodFlags};
use crate::selector::known::{self, Known};
use crate::selector::{Sel, Unit};
use crate::sys::{fatal, image, lock};
use search::Purpose;

/// What a send of `sel` finds in the cache of `class`: a method, or a record that forwards.
#[inline(always)]
pub fn cached(class: Class, key: u64) -> Option<Method> {
    // SAFETY: this cache holds only methods.
    class.cache().get(key).map(|entry| unsafe { Method::of_entry(entry) })
}

/// As `cached`, for hot paths whose fallback asks `cached`.
#[inline(always)]
pub fn cached_at_home(class: Class, key: u64) -> Option<Method> {
    // SAFETY: as in `cached`.
    class.cache().get_at_home(key).map(|entry| unsafe { Method::of_entry(entry) })
}

/// What a send of `sel` to `receiver` runs, searching from `class`.
#[inline(always)]
pub fn lookup(receiver: Id, class: Class, sel: Sel) -> Method {
    #[cold]
    #[inline(never)]
    fn away_from_home(receiver: Id, class: Class, sel: Sel) -> Method {
        cached(class, sel.raw_key()).unwrap_or_else(|| handle_miss(receiver, class, sel))
    }
    cached_at_home(class, sel.raw_key()).unwrap_or_else(|| away_from_home(receiver, class, sel))
}

#[cold]
#[inline(never)]
pub fn handle_miss(receiver: Id, class: Class, sel: Sel) -> Method {
    refuse_zombie(receiver, class, sel);
    let method = prepare(class, sel, Purpose::Send);
    if message_log::is_on() && !method.is(MethodFlags::ABSENT) {
        crate::sys::thread::keeping_errno(|| message_log::write(receiver, class, sel));
    }
    method
}

/// Initialises `class`, and finds or resolves `sel` there.
pub fn prepare(class: Class, sel: Sel, purpose: Purpose) -> Method {
    initialize::ensure(class);
    resolve::find_or_resolve(class, sel, purpose)
}

fn refuse_zombie(receiver: Id, class: Class, sel: Sel) {
    if class.is(Flags::ZOMBIE) {
        fatal!("-[{class} {sel}]: message sent to deallocated instance {:#x}", receiver.addr());
    }
}

/// The method that `class` has or resolves for `sel`. Finding one initialises nothing.
#[inline(always)]
pub fn find_method(class: Class, sel: Sel, purpose: Purpose) -> Option<Method> {
    #[cold]
    #[inline(never)]
    fn uncached(class: Class, sel: Sel, purpose: Purpose) -> Option<Method> {
        if let Some(method) = cached(class, sel.raw_key()) {
            return method.if_present();
        }
        let found = search::find(class, sel);
        let may_yet_appear = found.is(MethodFlags::UNRESOLVED)
            || found.is(MethodFlags::ABSENT)
                && purpose == Purpose::Responds
                && known::may_be_resolved(sel.id());
        if may_yet_appear { resolve::find_or_resolve(class, sel, purpose) } else { found }.if_present()
    }
    match cached_at_home(class, sel.raw_key()) {
        Some(method) => method.if_present(),
        None => uncached(class, sel, purpose),
    }
}

/// For the messages that the runtime sends of its own accord, which go only to classes that have
/// the method.
#[inline(always)]
pub fn lookup_if_present(receiver: Id, known: Known) -> Option<Method> {
    #[cold]
    #[inline(never)]
    fn uncached(receiver: Id, class: Class, known: Known) -> Option<Method> {
        refuse_zombie(receiver, class, known.sel());
        probe(class, known.sel())?;
        handle_miss(receiver, class, known.sel()).if_present()
    }
    let class = receiver.class()?;
    match cached(class, known.key()) {
        Some(method) => method.if_present(),
        None => uncached(receiver, class, known),
    }
}

#[inline(always)]
pub fn class_of_receiver(receiver: Id) -> Class {
    #[cold]
    #[inline(never)]
    fn refuse(receiver: Id) -> ! {
        let cause =
            if receiver.is_tagged() { "no class is registered for its tag" } else { "its isa is Nil" };
        fatal!("{:#x} is not an object: {cause}", receiver.addr())
    }
    receiver.class().unwrap_or_else(|| refuse(receiver))
}

/// # Safety
/// The IMP takes no argument beyond the usual two, and returns an `R` in registers.
#[inline(always)]
pub unsafe fn call0<R>(imp: Imp, receiver: Id, sel: Sel) -> R {
    lock::assert_none_held();
    // SAFETY: the caller's promise.
    unsafe { imp.cast::<extern "C-unwind" fn(Id, Sel) -> R>()(receiver, sel) }
}

/// # Safety
/// As `call0`, with one argument of type `A`.
#[inline(always)]
pub unsafe fn call1<A, R>(imp: Imp, receiver: Id, sel: Sel, argument: A) -> R {
    lock::assert_none_held();
    // SAFETY: the caller's promise.
    unsafe { imp.cast::<extern "C-unwind" fn(Id, Sel, A) -> R>()(receiver, sel, argument) }
}

/// # Safety
/// As `call0`, for the method that the message reaches.
#[inline(always)]
pub unsafe fn send0<R>(receiver: Id, sel: Sel) -> R {
    // SAFETY: the caller's promise.
    unsafe { call0(lookup(receiver, class_of_receiver(receiver), sel).imp(), receiver, sel) }
}

/// # Safety
/// As `call1`, for the method that the message reaches.
#[inline(always)]
pub unsafe fn send1<A, R>(receiver: Id, sel: Sel, argument: A) -> R {
    // SAFETY: the caller's promise.
    unsafe { call1(lookup(receiver, class_of_receiver(receiver), sel).imp(), receiver, sel, argument) }
}

/// # Safety
/// As `call0`.
#[inline(always)]
pub unsafe fn send_if_present<R>(receiver: Id, known: Known) -> Option<R> {
    // SAFETY: the caller's promise.
    lookup_if_present(receiver, known).map(|method| unsafe { call0(method.imp(), receiver, known.sel()) })
}

/// Sends one of the hook methods that take a selector, if the receiver has it.
///
/// # Safety
/// The hook returns an `R`.
#[inline(always)]
unsafe fn ask_hook<R>(receiver: Id, hook: Known, sel: Sel) -> Option<R> {
    let method = lookup_if_present(receiver, hook)?;
    // SAFETY: the caller's promise.
    Some(unsafe { call1(method.imp(), receiver, hook.sel(), local_selector(method, sel)) })
}

/// The record that `@selector` of this name has where `method` was compiled, so that the method can
/// compare with `==`. If there is none, what `sel_registerName` gives.
#[inline(always)]
pub fn local_selector(method: Method, sel: Sel) -> Sel {
    let at_hand = sel.name_if_registered().and_then(|name| match name.locals().next() {
        Some(newest) => (newest.unit == method.unit()).then_some(newest.selector),
        None => name.canonical_if_given(),
    });
    at_hand.unwrap_or_else(|| search_locals(method, sel))
}

#[cold]
#[inline(never)]
fn search_locals(method: Method, sel: Sel) -> Sel {
    let mut locals = sel.name().locals();
    let unit = method.unit();
    let local = if unit == Unit::UNKNOWN {
        let image = image::pinned_at(method.imp().as_ptr().addr());
        locals.filter(|local| image.is_none_or(|image| image.contains(local.selector.addr()))).last()
    } else {
        locals.find(|local| local.unit == unit)
    };
    local.map_or_else(|| sel.name().canonical(), |local| local.selector)
}
