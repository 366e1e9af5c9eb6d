//! Entry points for features that this runtime lacks: garbage collection (`objc-auto.h` and the
//! layout maps), tracing hooks, developer mode and posing. Each does what it does on the runtime
//! that it comes from when the feature is off. docs/api.md lists them.

use super::malloc::{objc_calloc, objc_realloc};
use crate::abi::{Bool, Imp, Text};
use crate::model::{Class, Id};
use crate::selector::Sel;
use crate::sys::fatal;
use std::ffi::{c_int, c_uint, c_ulong, c_void};
use std::ptr;
use std::sync::atomic::{AtomicPtr, Ordering};

/// An object that is only stored and compared, never looked at.
type Unread = *mut c_void;

#[unsafe(no_mangle)]
extern "C" fn objc_collect(_options: c_ulong) {}

#[unsafe(no_mangle)]
extern "C" fn objc_set_collection_threshold(_threshold: usize) {}

#[unsafe(no_mangle)]
extern "C" fn objc_set_collection_ratio(_ratio: usize) {}

#[unsafe(no_mangle)]
extern "C" fn objc_startCollectorThread() {}

#[unsafe(no_mangle)]
extern "C" fn objc_finalizeOnMainThread(_class: Option<Class>) {}

#[unsafe(no_mangle)]
extern "C" fn objc_clear_stack(_options: c_ulong) {}

#[unsafe(no_mangle)]
extern "C" fn objc_registerThreadWithCollector() {}

#[unsafe(no_mangle)]
extern "C" fn objc_unregisterThreadWithCollector() {}

#[unsafe(no_mangle)]
extern "C" fn objc_assertRegisteredThreadWithCollector() {}

#[unsafe(no_mangle)]
extern "C" fn objc_gc_disable() {}

#[unsafe(no_mangle)]
extern "C" fn objc_gc_enable() {}

#[unsafe(no_mangle)]
extern "C" fn objc_collectingEnabled() -> Bool {
    false.into()
}

#[unsafe(no_mangle)]
extern "C" fn objc_collecting_enabled() -> Bool {
    false.into()
}

#[unsafe(no_mangle)]
extern "C" fn objc_is_finalized(_pointer: *mut c_void) -> Bool {
    false.into()
}

#[unsafe(no_mangle)]
extern "C" fn objc_register_stack_class(_class: Option<Class>, _copy: Option<Imp>) -> Bool {
    false.into()
}

#[unsafe(no_mangle)]
extern "C" fn objc_gc_collectable_address(_pointer: *mut c_void) -> *mut c_void {
    ptr::null_mut()
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_gc_retain(object: Option<Id>) -> Option<Id> {
    // Opaque, or the two functions would be merged, and backtraces would show this name.
    super::arc::objc_retain(std::hint::black_box(object))
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_gc_release(object: Option<Id>) {
    super::arc::objc_release(std::hint::black_box(object))
}

#[unsafe(no_mangle)]
extern "C" fn objc_gc_retain_count(object: Option<Id>) -> c_int {
    super::arc::object_getRetainCount_np(object).try_into().unwrap_or(c_int::MAX)
}

#[unsafe(no_mangle)]
extern "C" fn objc_gc_allocate_collectable(size: usize, _scanned: Bool) -> *mut c_void {
    objc_calloc(1, size)
}

#[unsafe(no_mangle)]
unsafe extern "C" fn objc_gc_reallocate_collectable(
    memory: *mut c_void,
    size: usize,
    _scanned: Bool,
) -> *mut c_void {
    // SAFETY: the caller passes null or a block from `objc_gc_allocate_collectable`.
    unsafe { objc_realloc(memory, size) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn objc_memmove_collectable(
    to: *mut c_void,
    from: *const c_void,
    size: usize,
) -> *mut c_void {
    // SAFETY: the caller makes the promises that memmove asks for.
    unsafe { libc::memmove(to, from, size) }
}

#[unsafe(no_mangle)]
extern "C" fn objc_assign_strongCast(value: Unread, location: Option<&AtomicPtr<c_void>>) -> Unread {
    if let Some(location) = location {
        location.store(value, Ordering::Relaxed);
    }
    value
}

#[unsafe(no_mangle)]
extern "C" fn objc_assign_global(value: Unread, location: Option<&AtomicPtr<c_void>>) -> Unread {
    objc_assign_strongCast(value, location)
}

#[unsafe(no_mangle)]
extern "C" fn objc_assign_weak(value: Unread, location: Option<&AtomicPtr<c_void>>) -> Unread {
    objc_assign_strongCast(value, location)
}

#[unsafe(no_mangle)]
unsafe extern "C" fn objc_assign_ivar(value: Unread, object: Unread, offset: isize) -> Unread {
    if object.is_null() {
        return value;
    }
    // SAFETY: the caller gives the offset of one of the object's variables.
    objc_assign_strongCast(value, Some(unsafe { AtomicPtr::from_ptr(object.byte_offset(offset).cast()) }))
}

#[unsafe(no_mangle)]
extern "C" fn objc_read_weak(location: Option<&AtomicPtr<c_void>>) -> Unread {
    location.map_or(ptr::null_mut(), |location| location.load(Ordering::Relaxed))
}

#[unsafe(no_mangle)]
extern "C" fn objc_atomicCompareAndSwapPtr(
    old: Unread,
    new: Unread,
    location: Option<&AtomicPtr<c_void>>,
) -> Bool {
    location
        .is_some_and(|location| {
            location.compare_exchange(old, new, Ordering::SeqCst, Ordering::SeqCst).is_ok()
        })
        .into()
}

#[unsafe(no_mangle)]
extern "C" fn objc_atomicCompareAndSwapPtrBarrier(
    old: Unread,
    new: Unread,
    location: Option<&AtomicPtr<c_void>>,
) -> Bool {
    objc_atomicCompareAndSwapPtr(old, new, location)
}

#[unsafe(no_mangle)]
extern "C" fn objc_atomicCompareAndSwapGlobal(
    old: Unread,
    new: Unread,
    location: Option<&AtomicPtr<c_void>>,
) -> Bool {
    objc_atomicCompareAndSwapPtr(old, new, location)
}

#[unsafe(no_mangle)]
extern "C" fn objc_atomicCompareAndSwapGlobalBarrier(
    old: Unread,
    new: Unread,
    location: Option<&AtomicPtr<c_void>>,
) -> Bool {
    objc_atomicCompareAndSwapPtr(old, new, location)
}

#[unsafe(no_mangle)]
extern "C" fn objc_atomicCompareAndSwapInstanceVariable(
    old: Unread,
    new: Unread,
    location: Option<&AtomicPtr<c_void>>,
) -> Bool {
    objc_atomicCompareAndSwapPtr(old, new, location)
}

#[unsafe(no_mangle)]
extern "C" fn objc_atomicCompareAndSwapInstanceVariableBarrier(
    old: Unread,
    new: Unread,
    location: Option<&AtomicPtr<c_void>>,
) -> Bool {
    objc_atomicCompareAndSwapPtr(old, new, location)
}

#[unsafe(no_mangle)]
extern "C" fn class_getIvarLayout(_class: Option<Class>) -> *const u8 {
    ptr::null()
}

#[unsafe(no_mangle)]
extern "C" fn class_setIvarLayout(_class: Option<Class>, _layout: *const u8) {}

#[unsafe(no_mangle)]
extern "C" fn class_getWeakIvarLayout(_class: Option<Class>) -> *const u8 {
    ptr::null()
}

#[unsafe(no_mangle)]
extern "C" fn class_setWeakIvarLayout(_class: Option<Class>, _layout: *const u8) {}

#[unsafe(no_mangle)]
extern "C" fn class_ivar_set_gcinvisible(_class: Option<Class>, _name: Option<Text>, _invisible: Bool) {}

#[unsafe(no_mangle)]
extern "C" fn objc_registerTracingHook(_sel: Option<Sel>, _hook: *const c_void) -> c_int {
    libc::ENOTSUP
}

#[unsafe(no_mangle)]
extern "C" fn objc_setDeveloperMode_np(_mode: c_uint) {}

#[unsafe(no_mangle)]
extern "C" fn class_pose_as(_impostor: Option<Class>, _original: Option<Class>) -> Option<Class> {
    fatal!("class_pose_as: posing is not supported; use class_replaceMethod")
}

/// `capabilities.h`: says which optional features are missing.
#[unsafe(no_mangle)]
pub extern "C" fn objc_test_capability(capability: c_int) -> c_int {
    matches!(capability, 0..=5 | 9..=11 | 13..=16).into()
}
