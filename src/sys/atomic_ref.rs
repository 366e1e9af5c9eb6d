//! An atomic, nullable reference to metadata that outlives its readers.

use std::marker::PhantomData;
use std::ptr::{from_ref, null_mut};
use std::sync::atomic::{AtomicPtr, Ordering};

#[repr(transparent)]
pub struct AtomicRef<T: 'static>(AtomicPtr<T>, PhantomData<&'static T>);

impl<T> Default for AtomicRef<T> {
    fn default() -> Self {
        Self::null()
    }
}

impl<T> AtomicRef<T> {
    pub const fn null() -> Self {
        Self(AtomicPtr::new(null_mut()), PhantomData)
    }

    pub const fn new(value: &'static T) -> Self {
        Self(AtomicPtr::new(from_ref(value).cast_mut()), PhantomData)
    }

    #[inline(always)]
    pub fn get(&self) -> Option<&'static T> {
        // SAFETY: only null and such references are stored.
        unsafe { self.0.load(Ordering::Acquire).as_ref() }
    }

    /// For a reference that the caller already knows to be published.
    #[inline(always)]
    pub fn get_relaxed(&self) -> Option<&'static T> {
        // SAFETY: as in `get`.
        unsafe { self.0.load(Ordering::Relaxed).as_ref() }
    }

    #[inline(always)]
    pub fn set(&self, value: Option<&'static T>) {
        self.0.store(value.map_or(null_mut(), |value| from_ref(value).cast_mut()), Ordering::Release);
    }

    /// Stores `value` if there is none yet, and gives what is there afterwards.
    pub fn get_or_set(&self, value: &'static T) -> &'static T {
        let _ = self.0.compare_exchange(
            null_mut(),
            from_ref(value).cast_mut(),
            Ordering::AcqRel,
            Ordering::Acquire,
        );
        self.get().unwrap_or(value)
    }
}
