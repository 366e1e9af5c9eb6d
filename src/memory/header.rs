//! Blocks of `malloc` memory with a count in front: objects, heap blocks and `__block` variables.
//!
//! The word before the object is its count, and the one before that the distance to the block's
//! start, which is more than the header only for an over-aligned object.

use super::count::Count;
use crate::model::Id;
use crate::sys::bytes;
use std::ffi::c_void;

/// That of `malloc`, and the size of the header.
pub const ALIGNMENT: usize = 16;

/// The object must have a header.
#[inline(always)]
pub fn count(object: Id) -> &'static Count {
    // SAFETY: only objects whose class, or whose caller, says that they have one come here.
    unsafe { object.field(-8) }
}

/// Room for `size` bytes, not yet written, with a count of one.
#[inline(always)]
pub fn allocate(size: usize, alignment: usize) -> Option<Id> {
    let alignment = alignment.max(ALIGNMENT);
    // SAFETY: the block is checked. It is aligned as the header is, so the header and the padding
    // together take no more than `alignment` bytes.
    unsafe {
        let block = libc::malloc(size.checked_add(alignment)?);
        if block.is_null() {
            crate::sys::unlikely();
            return None;
        }
        let distance = alignment - (block.addr() & (alignment - ALIGNMENT));
        let object = block.byte_add(distance);
        object.cast::<[usize; 2]>().sub(1).write([distance, 0]);
        Id::from_ptr(object)
    }
}

#[inline(always)]
pub fn allocate_zeroed(size: usize, alignment: usize) -> Option<Id> {
    // SAFETY: the block is new.
    allocate(size, alignment).inspect(|object| unsafe { bytes::zero(object.as_ptr().cast(), size) })
}

/// # Safety
/// `object` came from `allocate`, and is not used again.
#[inline(always)]
pub unsafe fn free(object: Id) {
    // SAFETY: the caller's promise.
    unsafe { libc::free(object.as_ptr().byte_sub(*object.field::<usize>(-16)).cast::<c_void>()) }
}

/// Frees a new block if its set-up throws.
pub struct FreeOnUnwind(pub Id);

impl Drop for FreeOnUnwind {
    fn drop(&mut self) {
        // SAFETY: the guard is made for a block that no one else has yet, and forgotten afterwards.
        unsafe { free(self.0) }
    }
}
