//! The classes that make blocks objects. `_NSBlock` is a root class until a Foundation gives it a
//! superclass.

use super::{Builder, Definition, OBJECT_METHOD, UNCOUNTED_OBJECT, VOID_METHOD, do_nothing};
use crate::blocks::{self, Block};
use crate::memory::pool;
use crate::model::{Class, ClassStorage, Flags, Id, RawClass};
use crate::selector::Sel;
use std::ffi::{CStr, c_void};

static ROOT: ClassStorage = ClassStorage::new();

pub fn block_root_class() -> Class {
    ROOT.class()
}

extern "C-unwind" fn copy(block: Block, _: Sel) -> Block {
    block.copy()
}

extern "C-unwind" fn retain(block: Block, _: Sel) -> Block {
    if block.is_on_heap() { block.copy() } else { block }
}

extern "C-unwind" fn release(block: Block, _: Sel) {
    if block.is_on_heap() {
        block.release();
    }
}

extern "C-unwind" fn autorelease(block: Block, _: Sel) -> Id {
    if block.is_on_heap() { pool::add(block.as_object()) } else { block.as_object() }
}

extern "C-unwind" fn dealloc(block: Block, _: Sel) {
    // SAFETY: the last release of a counted block sends this.
    unsafe { block.destroy() }
}

const COPYING: [Definition; 2] =
    [(c"copy", OBJECT_METHOD, copy as _), (c"copyWithZone:", c"@24@0:8^v16", copy as _)];
const COUNTING: [Definition; 3] = [
    (c"retain", OBJECT_METHOD, retain as _),
    (c"release", c"Vv16@0:8", release as _),
    (c"autorelease", OBJECT_METHOD, autorelease as _),
];
const OWN_COUNT: [Definition; 2] =
    [(c"_ARCCompliantRetainRelease", VOID_METHOD, do_nothing as _), (c"dealloc", VOID_METHOD, dealloc as _)];

/// What must be asked of the dynamic linker, before any lock is taken.
pub(super) struct Setting {
    has_foreign_runtime: bool,
    /// The stack, global and heap classes, where their storage is large enough.
    classes: [Option<(Class, &'static CStr)>; 3],
}

/// Another library's smaller variable of the same name can take the place of ours.
fn has_room(storage: &'static ClassStorage) -> bool {
    const RTLD_DL_SYMENT: i32 = 1;
    let mut symbol: *const libc::Elf64_Sym = std::ptr::null();
    // SAFETY: `dladdr1` fills in the two results, or fails.
    unsafe {
        let address = std::ptr::from_ref(storage).cast::<c_void>();
        libc::dladdr1(address, &mut std::mem::zeroed(), (&raw mut symbol).cast(), RTLD_DL_SYMENT);
        symbol.as_ref().is_none_or(|symbol| symbol.st_size as usize >= size_of::<RawClass>())
    }
}

impl Setting {
    pub(super) fn find() -> Self {
        let classes = [
            (&blocks::_NSConcreteStackBlock, c"_NSConcreteStackBlock"),
            (&blocks::_NSConcreteGlobalBlock, c"_NSConcreteGlobalBlock"),
            (&blocks::_NSConcreteMallocBlock, c"_NSConcreteMallocBlock"),
        ];
        Self {
            has_foreign_runtime: blocks::defer_to_foreign_runtime(),
            classes: classes.map(|(storage, name)| has_room(storage).then(|| (storage.class(), name))),
        }
    }
}

pub(super) fn define(builder: &mut Builder, setting: &Setting) {
    let root = ROOT.class();
    builder.define(root, c"_NSBlock", None, Flags::empty());
    builder.add(root, &UNCOUNTED_OBJECT);
    builder.add(root, &COPYING);
    let [stack, global, heap] = setting.classes;
    // Debian's libBlocksRuntime leaves its heap copies in the stack class.
    let (uncounted_stack, counted_stack) =
        if setting.has_foreign_runtime { (None, stack) } else { (stack, None) };
    for (class, name) in [uncounted_stack, global].into_iter().flatten() {
        builder.define(class, name, Some(root), Flags::UNCOUNTED);
    }
    for (class, name) in [counted_stack, heap].into_iter().flatten() {
        builder.define(class, name, Some(root), Flags::empty());
        builder.add(class, &COUNTING);
        if !setting.has_foreign_runtime {
            builder.add(class, &OWN_COUNT);
        }
    }
}
