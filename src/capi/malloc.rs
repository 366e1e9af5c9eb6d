//! The allocation calls of `runtime-deprecated.h`. Their callers never check for failure, so it is fatal.

use crate::sys::fatal;
use std::ffi::c_void;

unsafe extern "C" {
    safe fn valloc(size: usize) -> *mut c_void;
}

fn or_abort(memory: *mut c_void, size: u128) -> *mut c_void {
    if memory.is_null() && size != 0 {
        fatal!("out of memory: cannot allocate {size} bytes");
    }
    memory
}

#[unsafe(no_mangle)]
pub(super) extern "C" fn objc_malloc(size: usize) -> *mut c_void {
    // SAFETY: any size may be asked for.
    or_abort(unsafe { libc::malloc(size) }, size as u128)
}

#[unsafe(no_mangle)]
extern "C" fn objc_atomic_malloc(size: usize) -> *mut c_void {
    objc_malloc(size)
}

#[unsafe(no_mangle)]
extern "C" fn objc_valloc(size: usize) -> *mut c_void {
    or_abort(valloc(size), size as u128)
}

#[unsafe(no_mangle)]
pub(super) extern "C" fn objc_calloc(count: usize, size: usize) -> *mut c_void {
    // SAFETY: any size may be asked for.
    or_abort(unsafe { libc::calloc(count, size) }, count as u128 * size as u128)
}

#[unsafe(no_mangle)]
pub(super) unsafe extern "C" fn objc_realloc(memory: *mut c_void, size: usize) -> *mut c_void {
    // SAFETY: the caller passes null or a block from malloc.
    or_abort(unsafe { libc::realloc(memory, size) }, size as u128)
}

#[unsafe(no_mangle)]
unsafe extern "C" fn objc_free(memory: *mut c_void) {
    // SAFETY: the caller passes null or a block from malloc.
    unsafe { libc::free(memory) }
}
