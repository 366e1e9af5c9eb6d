//! `objc-arc.h`, and the counting functions that root classes are written on.

use super::export_with_return_address;
use crate::abi::Bool;
use crate::memory::{self, handoff, header, pool, weak};
use crate::model::{Id, IdSlot};
use std::ffi::{c_ulong, c_void};

#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_retain(object: Option<Id>) -> Option<Id> {
    memory::retain_and_answer(object?)
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_release(object: Option<Id>) {
    match object {
        Some(object) => memory::release(object),
        None => crate::sys::unlikely(),
    }
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_autorelease(object: Option<Id>) -> Option<Id> {
    object.map(memory::autorelease)
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_retainAutorelease(object: Option<Id>) -> Option<Id> {
    object.map(memory::retain).map(memory::autorelease)
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_storeStrong(variable: &IdSlot, value: Option<Id>) -> Option<Id> {
    crate::accessors::set(variable, value, false, false);
    value
}

export_with_return_address!(objc_autoreleaseReturnValue(object: Option<Id>) -> Option<Id>, offer, "rsi", "x1");
export_with_return_address!(objc_retainAutoreleaseReturnValue(object: Option<Id>) -> Option<Id>, retain_and_offer, "rsi", "x1");
export_with_return_address!(objc_retainAutoreleasedReturnValue(object: Option<Id>) -> Option<Id>, claim, "rsi", "x1");
export_with_return_address!(objc_unsafeClaimAutoreleasedReturnValue(object: Option<Id>) -> Option<Id>, claim_and_release, "rsi", "x1");

extern "C-unwind" fn offer(object: Option<Id>, returns_to: usize) -> Option<Id> {
    Some(handoff::offer(object?, returns_to))
}

extern "C-unwind" fn retain_and_offer(object: Option<Id>, returns_to: usize) -> Option<Id> {
    Some(handoff::offer(memory::retain(object?), returns_to))
}

extern "C-unwind" fn claim(object: Option<Id>, returns_to: usize) -> Option<Id> {
    if handoff::claim(object?, returns_to) { object } else { memory::retain_and_answer(object?) }
}

extern "C-unwind" fn claim_and_release(object: Option<Id>, returns_to: usize) -> Option<Id> {
    if handoff::claim(object?, returns_to) {
        memory::release(object?);
    }
    object
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_autoreleasePoolPush() -> *mut c_void {
    std::ptr::with_exposed_provenance_mut(pool::push())
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_autoreleasePoolPop(token: *mut c_void) {
    pool::pop(token.expose_provenance());
}

#[unsafe(no_mangle)]
pub extern "C" fn objc_arc_autorelease_count_np() -> c_ulong {
    pool::count(None) as c_ulong
}

#[unsafe(no_mangle)]
pub extern "C" fn objc_arc_autorelease_count_for_object_np(object: Option<Id>) -> c_ulong {
    object.map_or(0, |object| pool::count(Some(object)) as c_ulong)
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_initWeak(variable: Option<&IdSlot>, object: Option<Id>) -> Option<Id> {
    weak::init(variable?, object)
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_initWeakOrNil(variable: Option<&IdSlot>, object: Option<Id>) -> Option<Id> {
    objc_initWeak(variable, object)
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_storeWeak(variable: Option<&IdSlot>, object: Option<Id>) -> Option<Id> {
    weak::store(variable?, object)
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_storeWeakOrNil(variable: Option<&IdSlot>, object: Option<Id>) -> Option<Id> {
    objc_storeWeak(variable, object)
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_loadWeakRetained(variable: Option<&IdSlot>) -> Option<Id> {
    weak::load(variable?)
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_loadWeak(variable: Option<&IdSlot>) -> Option<Id> {
    objc_loadWeakRetained(variable).map(memory::autorelease)
}

#[unsafe(no_mangle)]
pub extern "C" fn objc_copyWeak(to: Option<&IdSlot>, from: Option<&IdSlot>) {
    if let Some((to, from)) = to.zip(from) {
        weak::copy(to, from);
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn objc_moveWeak(to: Option<&IdSlot>, from: Option<&IdSlot>) {
    if let Some((to, from)) = to.zip(from) {
        weak::move_to(to, from);
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn objc_destroyWeak(variable: Option<&IdSlot>) {
    if let Some(variable) = variable {
        weak::destroy(variable);
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn objc_delete_weak_refs(object: Option<Id>) -> Bool {
    object.is_some_and(weak::clear_unless_alive).into()
}

#[inline(always)]
fn counted(object: Option<Id>) -> Option<Id> {
    object.filter(|object| memory::has_count(*object))
}

#[unsafe(no_mangle)]
pub extern "C" fn objc_retain_fast_np(object: Option<Id>) -> Option<Id> {
    counted(object).map(weak::retain_for_method).or(object)
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_release_fast_np(object: Option<Id>) {
    if let Some(object) = counted(object) {
        memory::release_in_header(object);
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn objc_release_fast_no_destroy_np(object: Option<Id>) -> Bool {
    counted(object).is_some_and(memory::release_without_destroying).into()
}

/// What is never counted has the greatest count.
#[unsafe(no_mangle)]
pub extern "C" fn object_getRetainCount_np(object: Option<Id>) -> usize {
    counted(object)
        .map_or(if object.is_some() { usize::MAX } else { 0 }, |object| header::count(object).get())
}

#[unsafe(no_mangle)]
pub extern "C" fn _objc_rootRetain(object: Option<Id>) -> Option<Id> {
    objc_retain_fast_np(object)
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn _objc_rootRelease(object: Option<Id>) {
    objc_release_fast_np(object);
}

#[unsafe(no_mangle)]
pub extern "C" fn _objc_rootReleaseWasZero(object: Option<Id>) -> bool {
    objc_release_fast_no_destroy_np(object).get()
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn _objc_rootAutorelease(object: Option<Id>) -> Option<Id> {
    counted(object).map(pool::add).or(object)
}

#[unsafe(no_mangle)]
pub extern "C" fn _objc_rootRetainCount(object: Option<Id>) -> usize {
    object_getRetainCount_np(object)
}

#[unsafe(no_mangle)]
pub extern "C" fn _objc_rootTryRetain(object: Option<Id>) -> bool {
    counted(object).map_or(object.is_some(), |object| header::count(object).try_retain())
}

#[unsafe(no_mangle)]
pub extern "C" fn _objc_rootIsDeallocating(object: Option<Id>) -> bool {
    counted(object).is_some_and(|object| header::count(object).get() == 0)
}
