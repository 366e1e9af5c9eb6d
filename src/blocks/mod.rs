//! The blocks runtime. A heap block has the header of any object, so counting, weak references and
//! associations need nothing of their own.

pub mod byref;
pub mod imp;

use crate::abi::Text;
use crate::abi::hooks::Hook;
use crate::lifecycle;
use crate::memory;
use crate::memory::header::{self, FreeOnUnwind};
use crate::model::{ClassStorage, Id};
use crate::sys::{bytes, fatal, unlikely};
use std::ffi::{CStr, c_void};

const ON_HEAP: u32 = 1 << 24;
const HAS_HELPERS: u32 = 1 << 25;
const IS_GLOBAL: u32 = 1 << 28;
const RETURNS_IN_MEMORY: u32 = 1 << 29;
const HAS_SIGNATURE: u32 = 1 << 30;
/// In `reserved`: this runtime copied the block.
const OUR_COPY: u32 = 0x0B10_C4ED;

#[unsafe(no_mangle)]
#[allow(non_upper_case_globals)]
pub static _NSConcreteStackBlock: ClassStorage = ClassStorage::new();
#[unsafe(no_mangle)]
#[allow(non_upper_case_globals)]
pub static _NSConcreteGlobalBlock: ClassStorage = ClassStorage::new();
#[unsafe(no_mangle)]
#[allow(non_upper_case_globals)]
pub static _NSConcreteMallocBlock: ClassStorage = ClassStorage::new();

/// Another blocks runtime's functions, if the program's own calls reach those. One process can
/// have only one allocator of blocks, so ours then stands aside.
static FOREIGN_COPY: Hook<extern "C-unwind" fn(Block) -> Block> = Hook::new();
static FOREIGN_RELEASE: Hook<extern "C-unwind" fn(Block)> = Hook::new();

#[repr(C)]
struct Layout {
    isa: *const c_void,
    flags: u32,
    reserved: u32,
    invoke: *const c_void,
    descriptor: &'static Descriptor,
}

/// The two helpers follow if the block has them, and then the signature.
#[repr(C)]
struct Descriptor {
    reserved: usize,
    size: usize,
}

#[repr(C)]
struct Helpers {
    copy: extern "C-unwind" fn(Block, Block),
    dispose: extern "C-unwind" fn(Block),
}

#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Block(Id);

impl Block {
    /// # Safety
    /// `block` is null or a block.
    pub unsafe fn from_ptr(block: *mut c_void) -> Option<Self> {
        // SAFETY: a block is an object.
        unsafe { Id::from_ptr(block) }.map(Self)
    }

    pub fn as_ptr(self) -> *mut c_void {
        self.0.as_ptr()
    }

    pub fn as_object(self) -> Id {
        self.0
    }

    #[inline(always)]
    fn layout(self) -> &'static Layout {
        // SAFETY: the type's invariant.
        unsafe { self.0.field(0) }
    }

    #[inline(always)]
    fn has(self, flag: u32) -> bool {
        self.layout().flags & flag != 0
    }

    /// # Safety
    /// The descriptor has a `T` that many words after its size.
    #[inline(always)]
    unsafe fn descriptor_field<T>(self, words: usize) -> &'static T {
        let address =
            std::ptr::from_ref(self.layout().descriptor).addr() + size_of::<Descriptor>() + 8 * words;
        // SAFETY: the caller's promise.
        unsafe { &*std::ptr::with_exposed_provenance(address) }
    }

    #[inline(always)]
    fn helpers(self) -> Option<&'static Helpers> {
        // SAFETY: the flag says that they are there.
        self.has(HAS_HELPERS).then(|| unsafe { self.descriptor_field(0) })
    }

    pub fn signature(self) -> Option<&'static CStr> {
        let words = if self.has(HAS_HELPERS) { 2 } else { 0 };
        // SAFETY: the flag says that it is there.
        self.has(HAS_SIGNATURE)
            .then(|| unsafe { *self.descriptor_field::<Option<Text>>(words) })?
            .map(Text::get)
    }

    /// The flag has this meaning only beside a signature.
    pub fn returns_in_memory(self) -> bool {
        self.has(RETURNS_IN_MEMORY) && self.has(HAS_SIGNATURE)
    }

    /// # Safety
    /// `F` is the type of the block's function, whose first argument is the block.
    pub unsafe fn function<F: Copy>(self) -> F {
        // SAFETY: the caller's promise.
        unsafe { std::mem::transmute_copy(&self.layout().invoke) }
    }

    /// Whether any blocks runtime copied it.
    pub fn is_on_heap(self) -> bool {
        self.has(ON_HEAP)
    }

    /// Whether it has a count word.
    #[inline(always)]
    pub fn is_counted(self) -> bool {
        self.has(ON_HEAP) && self.layout().reserved == OUR_COPY
    }

    /// As the program's own `Block_copy` would.
    #[inline(always)]
    pub fn copy(self) -> Self {
        let Some(copy) = FOREIGN_COPY.get() else { return self.copy_here() };
        unlikely();
        copy(self)
    }

    #[inline(always)]
    pub fn release(self) {
        let Some(release) = FOREIGN_RELEASE.get() else { return self.release_here() };
        unlikely();
        release(self);
    }

    #[inline(always)]
    pub fn copy_here(self) -> Self {
        if !self.has(IS_GLOBAL | ON_HEAP) {
            return self.move_to_heap();
        }
        if self.is_counted() { Self(memory::retain_in_header(self.0)) } else { self }
    }

    #[inline(never)]
    extern "C-unwind" fn move_to_heap(self) -> Self {
        let isa = std::ptr::from_ref(&_NSConcreteMallocBlock).cast();
        let layout = self.layout();
        let head = |_| Layout { isa, flags: layout.flags | ON_HEAP, reserved: OUR_COPY, ..*layout };
        let copy = Self(copy_to_heap(self.0, layout.descriptor.size, head));
        if let Some(helpers) = self.helpers() {
            let guard = FreeOnUnwind(copy.0);
            (helpers.copy)(copy, self);
            std::mem::forget(guard);
        }
        copy
    }

    #[inline(always)]
    pub fn release_here(self) {
        if self.is_counted() && memory::release_without_destroying(self.0) {
            // SAFETY: that was the last reference.
            unsafe { self.destroy() };
        }
    }

    /// # Safety
    /// It is a counted block, and no one uses it afterwards.
    #[inline(always)]
    pub unsafe fn destroy(self) {
        #[inline(never)]
        unsafe extern "C-unwind" fn clean_up_and_free(block: Block) {
            if let Some(helpers) = block.helpers() {
                (helpers.dispose)(block);
            }
            lifecycle::forget(block.0);
            // SAFETY: the caller's promise.
            unsafe { header::free(block.0) };
        }
        let is_plain = !self.has(HAS_HELPERS) && !lifecycle::may_have_side_entries(self.0);
        // SAFETY: the caller's promise.
        unsafe { if is_plain { header::free(self.0) } else { clean_up_and_free(self) } }
    }
}

/// A counted copy of the `size` bytes at `original`, which start with an `H`. `head` makes the copy's.
#[inline(always)]
fn copy_to_heap<H>(original: Id, size: usize, head: impl FnOnce(Id) -> H) -> Id {
    #[cold]
    #[inline(never)]
    fn out_of_memory(size: usize) -> ! {
        fatal!("out of memory for a block of {size} bytes")
    }
    // Nothing records the alignment that the captures need, but the original has it, and it is less
    // than the size.
    const STRICTEST: usize = 64;
    let bits = original.addr()
        | if size > STRICTEST {
            STRICTEST
        } else if size > 32 {
            32
        } else {
            16
        };
    let alignment = bits & bits.wrapping_neg();
    let Some(copy) = header::allocate(size, alignment) else { out_of_memory(size) };
    // SAFETY: both have that many bytes.
    unsafe {
        let rest = |start: Id| start.as_ptr().cast::<H>().add(1).cast();
        copy.as_ptr().cast::<H>().write(head(copy));
        bytes::copy(rest(copy), rest(original), size.saturating_sub(size_of::<H>()));
    }
    copy
}

/// Finds out whether the program's `_Block_copy` is another library's, and if so defers to it.
/// Its address cannot tell, since an executable may hold a stub for ours.
pub fn defer_to_foreign_runtime() -> bool {
    static DESCRIPTOR: Descriptor = Descriptor { reserved: 0, size: size_of::<Layout>() };
    let isa = std::ptr::from_ref(&_NSConcreteStackBlock).cast();
    let mut sample = Layout { isa, flags: 0, reserved: 0, invoke: std::ptr::null(), descriptor: &DESCRIPTOR };
    // SAFETY: any library's functions of these names have these types, and `sample` is a block.
    unsafe {
        let find = |name: &CStr| crate::abi::Imp::from_ptr(libc::dlsym(libc::RTLD_DEFAULT, name.as_ptr()));
        let (Some(copy), Some(release), Some(sample)) =
            (find(c"_Block_copy"), find(c"_Block_release"), Block::from_ptr((&raw mut sample).cast()))
        else {
            return false;
        };
        let (copy, release): (extern "C-unwind" fn(Block) -> Block, extern "C-unwind" fn(Block)) =
            (copy.cast(), release.cast());
        let copied = copy(sample);
        let is_foreign = !copied.is_counted();
        release(copied);
        FOREIGN_COPY.replace(is_foreign.then_some(copy));
        FOREIGN_RELEASE.replace(is_foreign.then_some(release));
        is_foreign
    }
}
