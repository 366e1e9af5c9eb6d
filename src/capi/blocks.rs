//! `Block.h` and `Block_private.h`.

use super::arguments::ClassArgument;
use super::class::class_setSuperclass;
use crate::abi::{Bool, Text};
use crate::blocks::{Block, byref};
use crate::memory::header;
use crate::model::{Id, IdSlot};
use crate::{builtin, process};
use std::ffi::c_int;

#[unsafe(no_mangle)]
pub extern "C-unwind" fn _Block_copy(block: Option<Block>) -> Option<Block> {
    block.map(Block::copy_here)
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn _Block_release(block: Option<Block>) {
    if let Some(block) = block {
        block.release_here();
    }
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_retainBlock(block: Option<Block>) -> Option<Block> {
    block.map(Block::copy)
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn _Block_object_assign(destination: &IdSlot, value: Option<Id>, kind: c_int) {
    destination.set(value.map(|value| byref::copy_capture(value, kind)));
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn _Block_object_dispose(value: Option<Id>, kind: c_int) {
    if let Some(value) = value {
        byref::release_capture(value, kind);
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn _Block_tryRetain(block: Option<Block>) -> bool {
    block.is_some_and(|block| !block.is_counted() || header::count(block.as_object()).try_retain())
}

#[unsafe(no_mangle)]
pub extern "C" fn _Block_isDeallocating(block: Option<Block>) -> bool {
    block.is_some_and(|block| block.is_counted() && header::count(block.as_object()).get() == 0)
}

#[unsafe(no_mangle)]
pub extern "C" fn _Block_signature(block: Option<Block>) -> Option<Text> {
    block?.signature().map(Text::new)
}

#[unsafe(no_mangle)]
pub extern "C" fn _Block_has_signature(block: Option<Block>) -> bool {
    _Block_signature(block).is_some()
}

#[unsafe(no_mangle)]
pub extern "C" fn block_getType_np(block: Option<Block>) -> Option<Text> {
    _Block_signature(block)
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_create_block_classes_as_subclasses_of(root: ClassArgument) -> Bool {
    process::start();
    let blocks = builtin::block_root_class();
    let is_first = blocks.superclass().is_none() && root.get().is_some();
    if is_first {
        class_setSuperclass(ClassArgument::of(Some(blocks)), root);
    }
    is_first.into()
}
