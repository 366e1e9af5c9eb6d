//! What compilers emit and what compiled code touches: `repr(C)` records and the assembly's names.

pub mod gnustep2;
pub mod hooks;
pub mod layout;
pub mod legacy;

use std::ffi::{CStr, c_char, c_void};
use std::ptr::NonNull;
use std::sync::atomic::{AtomicPtr, AtomicU64};

/// The exported assembly. Their real signatures are the callers'.
#[allow(non_snake_case)]
pub mod entry {
    include!(concat!(env!("OUT_DIR"), "/entry_points.rs"));
}

const _: () = assert!(size_of::<crate::sys::thread::State>() == layout::THREAD_STATE_SIZE);

/// A method's code.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[repr(transparent)]
pub struct Imp(NonNull<c_void>);

// SAFETY: it points to immutable code.
unsafe impl Send for Imp {}
// SAFETY: as above.
unsafe impl Sync for Imp {}

impl Imp {
    /// # Safety
    /// `code` is null or a function.
    pub unsafe fn from_ptr(code: *mut c_void) -> Option<Self> {
        NonNull::new(code).map(Self)
    }

    pub fn of_entry(entry: unsafe extern "C-unwind" fn()) -> Self {
        // SAFETY: a function pointer is never null.
        Self(unsafe { NonNull::new_unchecked(entry as *mut c_void) })
    }

    pub fn as_ptr(self) -> *mut c_void {
        self.0.as_ptr()
    }

    /// # Safety
    /// `F` is a function pointer type that matches the code.
    #[inline(always)]
    pub unsafe fn cast<F: Copy>(self) -> F {
        const { assert!(size_of::<F>() == size_of::<Self>()) };
        // SAFETY: the caller's promise.
        unsafe { std::mem::transmute_copy(&self) }
    }
}

/// Objective-C's `BOOL`: any byte, so not Rust's `bool`.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Bool(u8);

impl Bool {
    pub fn get(self) -> bool {
        self.0 != 0
    }
}

impl From<bool> for Bool {
    fn from(value: bool) -> Self {
        Self(value.into())
    }
}

/// A C string behind a thin pointer. One that C passed in lives as long as the call; one that the
/// runtime stores lives as long as its owner.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Text(NonNull<c_char>);

// SAFETY: the text is never written.
unsafe impl Send for Text {}
// SAFETY: as above.
unsafe impl Sync for Text {}

impl Text {
    pub const fn new(text: &'static CStr) -> Self {
        Self(NonNull::new(text.as_ptr().cast_mut()).unwrap())
    }

    /// # Safety
    /// `text` is null or a C string that outlives every use of the result.
    pub unsafe fn from_ptr(text: *const c_char) -> Option<Self> {
        NonNull::new(text.cast_mut()).map(Self)
    }

    pub const fn as_ptr(self) -> *const c_char {
        self.0.as_ptr()
    }

    #[inline]
    pub fn get(self) -> &'static CStr {
        // SAFETY: the type's invariant.
        unsafe { CStr::from_ptr(self.as_ptr()) }
    }

    #[inline]
    pub fn bytes(self) -> &'static [u8] {
        self.get().to_bytes()
    }
}

impl PartialEq for Text {
    /// Names mostly differ in their first byte, which spares the call.
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        let (a, b) = (self.as_ptr(), other.as_ptr());
        // SAFETY: both are C strings.
        unsafe { *a == *b && (a == b || libc::strcmp(a, b) == 0) }
    }
}

impl std::fmt::Display for Text {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        crate::sys::Printable(self.bytes()).fmt(f)
    }
}

/// What a `SEL` points to. Compilers put the name's address in `key`; see `selector`.
#[repr(C)]
pub struct SelectorRecord {
    pub key: AtomicU64,
    pub types: Option<Text>,
}

/// A protocol list, the same in every ABI. `count` pointers to protocols follow it.
#[repr(C)]
pub struct ProtocolList {
    pub next: Option<&'static ProtocolList>,
    pub count: usize,
}

/// The start of a protocol in every ABI.
#[repr(C)]
pub struct ProtocolHead {
    /// The ABI's version number, until the protocol is adopted.
    pub isa: AtomicPtr<c_void>,
    pub name: Text,
    /// The inherited protocols, until the runtime puts its own record here.
    pub link: AtomicPtr<c_void>,
}

/// The `count` records that follow `header` in memory, `stride` bytes apart.
///
/// # Safety
/// They are there, and stay there.
pub unsafe fn trailing<H, T: 'static>(
    header: &H,
    count: usize,
    stride: usize,
) -> impl ExactSizeIterator<Item = &'static T> + use<H, T> {
    let start = (std::ptr::from_ref(header).addr() + size_of::<H>()).next_multiple_of(align_of::<T>());
    // SAFETY: the caller's promise. The memory is the compiler's, outside any Rust allocation.
    (0..count).map(move |index| unsafe { &*std::ptr::with_exposed_provenance(start + index * stride) })
}

impl ProtocolList {
    pub fn protocols(list: Option<&'static Self>) -> impl Iterator<Item = &'static ProtocolHead> {
        std::iter::successors(list, |list| list.next)
            // SAFETY: the compiler put them there.
            .flat_map(|list| unsafe { trailing::<_, Option<&ProtocolHead>>(list, list.count, 8) })
            .filter_map(|protocol| *protocol)
    }
}
