//! What compilers call from synthesised property accessors.

use super::export_with_return_address;
use crate::abi::Bool;
use crate::accessors;
use crate::model::{Id, IdSlot};
use crate::selector::Sel;
use std::ffi::c_void;

#[inline(always)]
fn ivar(object: Option<Id>, offset: isize) -> Option<&'static IdSlot> {
    // SAFETY: the compiler passes the offset of an object ivar.
    object.map(|object| unsafe { object.field(offset) })
}

export_with_return_address!(
    objc_getProperty(object: Option<Id>, sel: Option<Sel>, offset: isize, is_atomic: Bool) -> Option<Id>,
    get, "r8", "x4"
);

extern "C-unwind" fn get(
    object: Option<Id>,
    _: Option<Sel>,
    offset: isize,
    is_atomic: Bool,
    returns_to: usize,
) -> Option<Id> {
    let ivar = ivar(object, offset)?;
    if is_atomic.get() { accessors::get_atomic(ivar, returns_to) } else { ivar.get() }
}

#[inline(always)]
fn set(object: Option<Id>, offset: isize, value: Option<Id>, is_atomic: bool, copies: bool) {
    if let Some(ivar) = ivar(object, offset) {
        accessors::set(ivar, value, is_atomic, copies);
    }
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_setProperty(
    object: Option<Id>,
    _: Option<Sel>,
    offset: isize,
    value: Option<Id>,
    is_atomic: Bool,
    copies: Bool,
) {
    set(object, offset, value, is_atomic.get(), copies.get());
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_setProperty_atomic(
    object: Option<Id>,
    _: Option<Sel>,
    value: Option<Id>,
    offset: isize,
) {
    set(object, offset, value, true, false);
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_setProperty_atomic_copy(
    object: Option<Id>,
    _: Option<Sel>,
    value: Option<Id>,
    offset: isize,
) {
    set(object, offset, value, true, true);
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_setProperty_nonatomic(
    object: Option<Id>,
    _: Option<Sel>,
    value: Option<Id>,
    offset: isize,
) {
    set(object, offset, value, false, false);
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_setProperty_nonatomic_copy(
    object: Option<Id>,
    _: Option<Sel>,
    value: Option<Id>,
    offset: isize,
) {
    set(object, offset, value, false, true);
}

/// Copies under the lock of `ivar`, if there is one.
///
/// # Safety
/// Both places have `size` bytes.
#[inline(always)]
unsafe fn copy_struct(to: *mut c_void, from: *const c_void, size: isize, ivar: Option<*const c_void>) {
    // SAFETY: the caller's promise.
    let copy = || unsafe { crate::sys::bytes::copy(to.cast(), from.cast(), size.max(0) as usize) };
    match ivar {
        Some(ivar) => accessors::with_struct_locked(ivar.addr(), copy),
        None => copy(),
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn objc_getPropertyStruct(
    to: *mut c_void,
    from: *const c_void,
    size: isize,
    is_atomic: Bool,
    _: Bool,
) {
    // SAFETY: the compiler passes the struct's size.
    unsafe { copy_struct(to, from, size, is_atomic.get().then_some(from)) }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn objc_setPropertyStruct(
    to: *mut c_void,
    from: *const c_void,
    size: isize,
    is_atomic: Bool,
    _: Bool,
) {
    // SAFETY: as above.
    unsafe { copy_struct(to, from, size, is_atomic.get().then_some(to)) }
}

/// Either side may be the ivar, so the value passes through a copy, one lock at a time.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn objc_copyStruct(
    to: *mut c_void,
    from: *const c_void,
    size: isize,
    is_atomic: Bool,
    has_strong: Bool,
) {
    let (mut small, mut large) = (std::mem::MaybeUninit::<[u8; 256]>::uninit(), Vec::<u8>::new());
    let between = if size <= 256 {
        small.as_mut_ptr().cast()
    } else {
        large.reserve(size as usize);
        large.as_mut_ptr().cast()
    };
    // SAFETY: the caller passes the struct's size, and `between` has room for it.
    unsafe {
        objc_getPropertyStruct(between, from, size, is_atomic, has_strong);
        objc_setPropertyStruct(to, between, size, is_atomic, has_strong);
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn objc_copyPropertyStruct(
    to: *mut c_void,
    from: *const c_void,
    size: isize,
    is_atomic: Bool,
    has_strong: Bool,
) {
    // SAFETY: the same contract.
    unsafe { objc_copyStruct(to, from, size, is_atomic, has_strong) }
}

type CppCopy = extern "C-unwind" fn(*mut c_void, *const c_void);

#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_getCppObjectAtomic(to: *mut c_void, from: *const c_void, copy: CppCopy) {
    accessors::with_objects_locked([from.addr()], || copy(to, from));
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_setCppObjectAtomic(to: *mut c_void, from: *const c_void, copy: CppCopy) {
    accessors::with_objects_locked([to.addr()], || copy(to, from));
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_copyCppObjectAtomic(to: *mut c_void, from: *const c_void, copy: CppCopy) {
    accessors::with_objects_locked([to.addr(), from.addr()], || copy(to, from));
}
