//! What `share/gdb/libobjc-gdb.py` needs to read classes and selectors, even from a stripped library.

use crate::abi::layout::TAG_MASK;
use crate::model::{Flags, RawClass, rt_tagged_classes};
use crate::selector::names::{self, NamesLayout};
use crate::sys::AtomicRef;

/// All words, in the order of the script's `Layout`. Change `version` with that order.
#[repr(C)]
pub struct DebugLayout {
    version: usize,
    tag_mask: usize,
    tagged_classes: &'static [AtomicRef<RawClass>; TAG_MASK + 1],
    class: [usize; 4],
    meta_flag: usize,
    zombie_flag: usize,
    names: NamesLayout,
}

#[unsafe(no_mangle)]
pub static objc_debug_layout_np: DebugLayout = DebugLayout {
    version: 1,
    tag_mask: TAG_MASK,
    tagged_classes: &rt_tagged_classes,
    class: RawClass::LAYOUT,
    meta_flag: Flags::META.bits() as usize,
    zombie_flag: Flags::ZOMBIE.bits() as usize,
    names: names::LAYOUT,
};
