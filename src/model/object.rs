//! Objects: anything that starts with a class, and tagged pointers.

use super::{Class, Flags, RawClass};
use crate::abi::layout::TAG_MASK;
use crate::sys::AtomicRef;
use std::ffi::c_void;
use std::ptr::{NonNull, null_mut};
use std::sync::atomic::{AtomicPtr, Ordering};

#[allow(improper_ctypes, reason = "the assembly reads only the class's cache")]
unsafe extern "C" {
    pub safe static rt_tagged_classes: [AtomicRef<RawClass>; TAG_MASK + 1];
}

/// An object that is not nil. Whoever holds one keeps the object alive.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
#[repr(transparent)]
pub struct Id(NonNull<c_void>);

// SAFETY: objects are shared between threads by their own rules.
unsafe impl Send for Id {}
// SAFETY: as above.
unsafe impl Sync for Id {}

impl Id {
    /// # Safety
    /// `object` is null or an object.
    #[inline(always)]
    pub unsafe fn from_ptr(object: *mut c_void) -> Option<Self> {
        NonNull::new(object).map(Self)
    }

    /// `start` must be the first word of an object.
    pub(super) fn at<T>(start: &'static T) -> Self {
        Self(NonNull::from(start).cast())
    }

    #[inline(always)]
    pub fn as_ptr(self) -> *mut c_void {
        self.0.as_ptr()
    }

    #[inline(always)]
    pub fn addr(self) -> usize {
        self.0.addr().get()
    }

    /// The object, if it has memory of its own.
    #[inline(always)]
    pub fn untagged(self) -> Option<Self> {
        if self.is_tagged() {
            crate::sys::unlikely();
            return None;
        }
        Some(self)
    }

    #[inline(always)]
    pub fn is_tagged(self) -> bool {
        self.addr() & TAG_MASK != 0
    }

    /// It must not be tagged.
    #[inline(always)]
    fn isa(self) -> &'static AtomicRef<RawClass> {
        // SAFETY: an object starts with its class.
        unsafe { self.0.cast().as_ref() }
    }

    /// The class that messages go to. A tag that is not registered has none.
    #[inline(always)]
    pub fn class(self) -> Option<Class> {
        if self.is_tagged() {
            crate::sys::unlikely();
            return rt_tagged_classes[self.addr() & TAG_MASK].get().map(Class::of);
        }
        self.isa().get_relaxed().map(Class::of)
    }

    /// The class that the program may see.
    #[inline(always)]
    pub fn visible_class(self) -> Option<Class> {
        self.class().map(Class::visible)
    }

    /// The flags of its class, or none if it has no class.
    #[inline(always)]
    pub fn flags(self) -> Flags {
        self.class().map_or(Flags::empty(), Class::flags)
    }

    #[inline(always)]
    pub fn set_class(self, class: Option<Class>) {
        if !self.is_tagged() {
            self.isa().set(class.map(Class::raw));
        }
    }

    /// Stores any word as the isa. A `Class` cannot carry one that is not aligned.
    pub fn set_raw_isa(self, word: *mut c_void) {
        if !self.is_tagged() {
            // SAFETY: an object that is not tagged starts with a pointer.
            unsafe { self.field::<AtomicPtr<c_void>>(0) }.store(word, Ordering::Release);
        }
    }

    /// The object as a class, if it is one.
    #[inline]
    pub fn as_class(self) -> Option<Class> {
        // SAFETY: the instances of a metaclass are classes.
        (!self.is_tagged() && self.flags().contains(Flags::META))
            .then(|| Class::of(unsafe { self.0.cast().as_ref() }))
    }

    /// # Safety
    /// The object has a `T` at that offset.
    #[inline(always)]
    pub unsafe fn field<T>(self, offset: isize) -> &'static T {
        // SAFETY: the caller's promise.
        unsafe { self.0.byte_offset(offset).cast().as_ref() }
    }
}

/// A variable of type `id`.
#[derive(Default)]
#[repr(transparent)]
pub struct IdSlot(AtomicPtr<c_void>);

impl IdSlot {
    #[inline(always)]
    pub fn get(&self) -> Option<Id> {
        NonNull::new(self.0.load(Ordering::Relaxed)).map(Id)
    }

    #[inline(always)]
    pub fn set(&self, value: Option<Id>) {
        self.0.store(value.map_or(null_mut(), Id::as_ptr), Ordering::Relaxed);
    }

    /// Not one atomic step.
    #[inline(always)]
    pub fn replace(&self, value: Option<Id>) -> Option<Id> {
        let old = self.get();
        self.set(value);
        old
    }

    pub fn as_atomic(&self) -> &AtomicPtr<c_void> {
        &self.0
    }

    pub fn addr(&self) -> usize {
        std::ptr::from_ref(self).addr()
    }
}

/// Fails for a tag that is out of range or has another class.
pub fn register_tagged_class(class: Class, tag: usize) -> bool {
    tag != 0
        && rt_tagged_classes.get(tag).is_some_and(|slot| Class::of(slot.get_or_set(class.raw())) == class)
}
