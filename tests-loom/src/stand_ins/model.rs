//! Objects whose memory outlives their death, so that loom sees any use that is not ordered before it.

use crate::memory::count::Count;
use loom::cell::Cell;
use loom::sync::atomic::{AtomicPtr, Ordering};
use std::ffi::c_void;
use std::ptr::{NonNull, null_mut};

bitflags::bitflags! {
    #[derive(Clone, Copy)]
    pub struct Flags: u32 {
        const FAST_RETAIN = 1;
        const CUSTOM_RETAIN = 1 << 1;
        const OPTS_IN_TO_COUNTING = 1 << 2;
    }
}

#[repr(C)]
pub struct Object {
    isa: usize,
    pub count: Count,
    pub stripe: usize,
    flags: Flags,
    is_freed: Cell<bool>,
}

impl Object {
    pub fn new(flags: Flags, stripe: usize) -> Self {
        Self { isa: 0, count: Count::default(), stripe, flags, is_freed: Cell::new(false) }
    }

    /// The object must outlive every use of the result.
    pub fn id(&self) -> Id {
        Id(NonNull::from(self).cast())
    }
}

#[derive(Clone, Copy, PartialEq, Debug)]
#[repr(transparent)]
pub struct Id(NonNull<c_void>);

impl Id {
    pub unsafe fn from_ptr(object: *mut c_void) -> Option<Self> {
        NonNull::new(object).map(Self)
    }

    pub fn at(address: usize) -> Self {
        Self(NonNull::new(std::ptr::with_exposed_provenance_mut(address)).unwrap())
    }

    pub fn as_ptr(self) -> *mut c_void {
        self.0.as_ptr()
    }

    pub fn addr(self) -> usize {
        self.as_ptr().expose_provenance()
    }

    pub fn untagged(self) -> Option<Self> {
        Some(self).filter(|object| !object.is_tagged())
    }

    pub fn is_tagged(self) -> bool {
        false
    }

    pub unsafe fn field<T>(self, offset: isize) -> &'static T {
        // SAFETY: the caller's promise.
        unsafe { self.0.byte_offset(offset).cast().as_ref() }
    }

    pub fn object(self) -> &'static Object {
        // SAFETY: an `Id` points to one.
        unsafe { self.field(0) }
    }

    pub fn flags(self) -> Flags {
        self.touch().flags
    }

    pub fn is_freed(self) -> bool {
        self.object().is_freed.get()
    }

    pub fn touch(self) -> &'static Object {
        assert!(!self.is_freed(), "a freed object was used");
        self.object()
    }

    pub fn free(self) {
        self.touch().is_freed.set(true);
    }
}

#[derive(Default)]
pub struct IdSlot(AtomicPtr<c_void>);

impl IdSlot {
    pub fn get(&self) -> Option<Id> {
        NonNull::new(self.0.load(Ordering::Relaxed)).map(Id)
    }

    pub fn set(&self, value: Option<Id>) {
        self.0.store(value.map_or(null_mut(), Id::as_ptr), Ordering::Relaxed);
    }

    pub fn replace(&self, value: Option<Id>) -> Option<Id> {
        let old = self.get();
        self.set(value);
        old
    }

    pub fn as_atomic(&self) -> &AtomicPtr<c_void> {
        &self.0
    }
}
