//! `slot.h`. A `struct objc_slot2` is the method itself. A `struct objc_slot` is the thread's one
//! copy, good until its next slot call.

use super::arguments::ClassArgument;
use super::message::{Super, lookup, nil_imp};
use super::results::{Out, store};
use crate::abi::hooks::Hook;
use crate::abi::{Imp, Text};
use crate::classes::swizzle::objc_method_cache_version;
use crate::dispatch::hooks::Slot;
use crate::dispatch::{self, search};
use crate::model::{Class, Id, IdSlot, Method};
use crate::selector::Sel;
use crate::sys::thread;
use std::sync::atomic::Ordering;

/// Never called, since dispatch goes by name.
#[unsafe(no_mangle)]
pub static _objc_selector_type_mismatch: Hook<extern "C" fn(Class, Sel, &Slot) -> &Slot> = Hook::new();
#[unsafe(no_mangle)]
pub static _objc_selector_type_mismatch2: Hook<extern "C" fn(Class, Sel, Method) -> Imp> = Hook::new();

#[inline(always)]
fn thread_slot(class: Option<Class>, sel: Sel, types: Option<Text>, imp: Imp) -> *mut Slot {
    let slot = thread::state().slot.as_ptr().cast::<Slot>();
    // SAFETY: the thread's state has room for one. Version zero tells callers not to keep it.
    unsafe {
        slot.write(Slot {
            owner: class,
            cached_for: class,
            types,
            version: 0,
            imp: Some(imp),
            selector: Some(sel),
        })
    };
    slot
}

#[inline(always)]
fn slot_for_send(receiver: Option<Id>, sel: Sel, class: impl FnOnce(Id) -> Option<Class>) -> *mut Slot {
    #[cold]
    #[inline(never)]
    extern "C-unwind" fn slowly(receiver: Option<Id>, sel: Sel, class: Option<Class>) -> *mut Slot {
        let method = receiver.map(|receiver| lookup(receiver, sel, class));
        thread_slot(
            class,
            sel,
            method.and_then(Method::types_text),
            method.map_or_else(|| nil_imp(sel), Method::imp),
        )
    }
    let class = receiver.and_then(class);
    match class.and_then(|class| dispatch::cached_at_home(class, sel.raw_key())) {
        Some(method) => thread_slot(class, sel, method.types_text(), method.imp()),
        None => slowly(receiver, sel, class),
    }
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_msg_lookup_sender(
    receiver: &IdSlot,
    sel: Sel,
    _sender: Option<Id>,
) -> *mut Slot {
    slot_for_send(receiver.get(), sel, Id::class)
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_slot_lookup_super(target: &Super, sel: Sel) -> *mut Slot {
    slot_for_send(target.receiver, sel, |_| target.class)
}

#[unsafe(no_mangle)]
pub extern "C" fn objc_get_slot(class: ClassArgument, sel: Option<Sel>) -> *mut Slot {
    let found =
        class.get().zip(sel).and_then(|(class, sel)| Some((class, sel, dispatch::probe(class, sel)?)));
    found.map_or(std::ptr::null_mut(), |(class, sel, method)| {
        thread_slot(search::implementer(class, sel), method.selector(), method.types_text(), method.imp())
    })
}

/// Read before the lookup, so that a racing change makes the answer look old, never new.
fn current_version() -> u64 {
    objc_method_cache_version.load(Ordering::Acquire)
}

#[unsafe(no_mangle)]
pub extern "C" fn objc_get_slot2(
    class: ClassArgument,
    sel: Option<Sel>,
    version: Out<u64>,
) -> Option<Method> {
    #[cold]
    #[inline(never)]
    extern "C" fn slowly(class: ClassArgument, sel: Option<Sel>) -> Option<Method> {
        dispatch::probe(class.get()?, sel?)
    }
    store(version, current_version());
    match class.if_loaded().and_then(|class| dispatch::cached_at_home(class, sel?.raw_key())) {
        Some(method) => method.if_present(),
        None => slowly(class, sel),
    }
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_slot_lookup_version(
    receiver: &IdSlot,
    sel: Sel,
    version: Out<u64>,
) -> *const Option<Imp> {
    let before = current_version();
    let method = receiver.get().map(|receiver| lookup(receiver, sel, receiver.class()));
    store(version, if method.and_then(Method::if_present).is_some() { before } else { 0 });
    match method {
        Some(method) => std::ptr::from_ref(method.record()).cast(),
        // SAFETY: the slot is the thread's own.
        None => unsafe { &raw const (*thread_slot(None, sel, None, nil_imp(sel))).imp },
    }
}
