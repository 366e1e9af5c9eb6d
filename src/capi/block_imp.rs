//! The functions of `<objc/runtime.h>` that turn blocks into methods.

use std::ffi::c_char;
use std::ptr;

use crate::abi::{Bool, Imp};
use crate::blocks::{Block, imp};

#[unsafe(no_mangle)]
pub extern "C-unwind" fn imp_implementationWithBlock(block: Option<Block>) -> Option<Imp> {
    block.map(imp::create)
}

#[unsafe(no_mangle)]
pub extern "C" fn imp_getBlock(imp: Option<Imp>) -> Option<Block> {
    imp::block_of(imp?)
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn imp_removeBlock(imp: Option<Imp>) -> Bool {
    imp.is_some_and(imp::remove).into()
}

#[unsafe(no_mangle)]
pub extern "C" fn block_copyIMPTypeEncoding_np(block: Option<Block>) -> *mut c_char {
    // SAFETY: the types are a C string.
    block.and_then(imp::method_types).map_or(ptr::null_mut(), |types| unsafe { libc::strdup(types.as_ptr()) })
}
