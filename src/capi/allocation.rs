//! Making and destroying objects, and the shortcuts that compilers and root classes call.

use super::arguments::{ClassArgument, require_class};
use super::message::lookup;
use super::method::class_respondsToSelector;
use crate::abi::Bool;
use crate::dispatch::{call0, call1};
use crate::lifecycle::{self, ivars};
use crate::model::{Class, Flags, Id};
use crate::selector::Sel;
use crate::selector::known::{self, Known};
use std::ffi::c_void;

#[unsafe(no_mangle)]
pub extern "C-unwind" fn class_createInstance(class: ClassArgument, extra: usize) -> Option<Id> {
    class.call(None, move |class| lifecycle::create(class, extra))
}

#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn object_copy(object: Option<Id>, extra: usize) -> Option<Id> {
    let object = object?;
    if object.is_tagged() {
        return Some(object);
    }
    // SAFETY: the caller says that it has those bytes.
    unsafe { ivars::copy_object(object, object.visible_class()?, extra) }
}

#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn object_dispose(object: Option<Id>) -> Option<Id> {
    // SAFETY: the caller has no more use for it.
    unsafe { lifecycle::dispose(object?) };
    None
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_constructInstance(class: ClassArgument, bytes: Option<Id>) -> Option<Id> {
    let (class, object) = (class.get()?, bytes?.untagged()?);
    object.set_class(Some(class));
    lifecycle::construct(object, class).then_some(object)
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_destructInstance(object: Option<Id>) -> Option<Id> {
    object.inspect(|object| {
        if !object.is_tagged() {
            lifecycle::destruct(*object);
        }
    })
}

/// As a compiled send would: the class may not be loaded yet.
///
/// # Safety
/// The method takes no argument and returns an `R`.
#[inline(always)]
unsafe fn send<R>(receiver: Id, known: Known) -> R {
    // SAFETY: the caller's promise.
    unsafe { call0(lookup(receiver, known.sel(), receiver.class()).imp(), receiver, known.sel()) }
}

/// A class that is not in use yet must get `+initialize`, and its traits, before it is judged.
#[inline(always)]
fn allocates_plainly(class: Class, flag: Flags) -> bool {
    #[cold]
    #[inline(never)]
    fn prepare(class: Class) -> Flags {
        crate::dispatch::initialize::ensure(require_class(class));
        class.traits()
    }
    let flags = class.flags();
    if flags.contains(Flags::INITIALIZED | Flags::TRAITS_KNOWN) { flags } else { prepare(class) }
        .contains(flag)
}

const ALLOCATES_AT_ONCE: Flags = Flags::INITIALIZED.union(Flags::FAST_ALLOC);

#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_alloc(class: Option<Class>) -> Option<Id> {
    #[cold]
    #[inline(never)]
    extern "C-unwind" fn by_class(class: Class) -> Option<Id> {
        if allocates_plainly(class, Flags::FAST_ALLOC) {
            return lifecycle::create(class, 0);
        }
        // SAFETY: `+alloc` returns an object.
        unsafe { send(class.as_object(), known::ALLOC) }
    }
    if !class?.is(ALLOCATES_AT_ONCE) {
        return by_class(class?);
    }
    lifecycle::create(class?, 0)
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_allocWithZone(class: Option<Class>) -> Option<Id> {
    let (class, sel) = (class?, known::ALLOC_WITH_ZONE.sel());
    if allocates_plainly(class, Flags::FAST_ALLOC_WITH_ZONE) {
        return lifecycle::create(class, 0);
    }
    // SAFETY: the method takes a zone, which may be null, and returns an object.
    unsafe { crate::dispatch::send1(class.as_object(), sel, 0usize) }
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_alloc_init(class: Option<Class>) -> Option<Id> {
    #[cold]
    #[inline(never)]
    extern "C-unwind" fn in_steps(class: Class) -> Option<Id> {
        let object = objc_alloc(Some(class))?;
        if object.flags().contains(Flags::FAST_INIT | Flags::INITIALIZED) {
            return Some(object);
        }
        // SAFETY: `-init` returns an object.
        unsafe { send(object, known::INIT) }
    }
    // A constructor could change the object's class, or its `-init`.
    if !class?.is(ALLOCATES_AT_ONCE | Flags::FAST_INIT | Flags::NO_CONSTRUCTORS) {
        return in_steps(class?);
    }
    lifecycle::create(class?, 0)
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_opt_new(class: Option<Class>) -> Option<Id> {
    // SAFETY: `+new` returns an object.
    unsafe { send(class?.as_object(), known::NEW) }
}

/// Sends the message if the object has a method for it, and else gives `plain`, so that the
/// shortcuts work on any root class.
///
/// # Safety
/// The method takes an `A`, or nothing, and returns an `R`.
#[inline(always)]
unsafe fn send_or<A, R>(object: Id, known: Known, argument: A, plain: impl FnOnce() -> R) -> R {
    match crate::dispatch::lookup_if_present(object, known) {
        // SAFETY: the caller's promise.
        Some(method) => unsafe { call1(method.imp(), object, known.sel(), argument) },
        None => plain(),
    }
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_opt_self(object: Option<Id>) -> Option<Id> {
    // SAFETY: `-self` returns an object.
    unsafe { send_or(object?, known::SELF, 0usize, || object) }
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_opt_class(object: Option<Id>) -> Option<Class> {
    let object = object?;
    // SAFETY: `-class` returns a class.
    unsafe { send_or(object, known::CLASS, 0usize, || object.as_class().or_else(|| object.visible_class())) }
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_opt_isKindOfClass(object: Option<Id>, class: Option<Class>) -> Bool {
    let Some(object) = object else { return false.into() };
    let plain = || object.class().zip(class).is_some_and(|(own, class)| own.inherits_from(class)).into();
    // SAFETY: the method takes a class and returns a BOOL.
    unsafe { send_or(object, known::IS_KIND_OF_CLASS, class, plain) }
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_opt_respondsToSelector(object: Option<Id>, sel: Option<Sel>) -> Bool {
    let Some(object) = object else { return false.into() };
    // SAFETY: the method takes a selector and returns a BOOL.
    unsafe {
        send_or(object, known::RESPONDS_TO_SELECTOR, sel, || {
            class_respondsToSelector(ClassArgument::of(object.class()), sel)
        })
    }
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn _objc_rootAlloc(class: Option<Class>) -> Option<Id> {
    let class = class?;
    let has_own_zones = class.traits().contains(Flags::CUSTOM_ALLOC_WITH_ZONE);
    if has_own_zones { objc_allocWithZone(Some(class)) } else { lifecycle::create(class, 0) }
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn _objc_rootAllocWithZone(class: ClassArgument, _zone: *mut c_void) -> Option<Id> {
    class_createInstance(class, 0)
}

#[unsafe(no_mangle)]
pub extern "C" fn _objc_rootInit(object: Option<Id>) -> Option<Id> {
    object
}

#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn _objc_rootDealloc(object: Option<Id>) {
    // SAFETY: the caller has no more use for it.
    unsafe { object_dispose(object) };
}

#[unsafe(no_mangle)]
pub extern "C" fn _objc_rootHash(object: Option<Id>) -> usize {
    object.map_or(0, Id::addr)
}
