//! The type of the variables through which programs hook into the runtime.

use std::ffi::c_void;
use std::marker::PhantomData;
use std::sync::atomic::{AtomicPtr, Ordering};

/// A nullable function pointer of type `F`, which C may assign at any time.
#[repr(transparent)]
pub struct Hook<F>(AtomicPtr<c_void>, PhantomData<F>);

impl<F: Copy> Hook<F> {
    pub const fn new() -> Self {
        const { assert!(size_of::<Option<F>>() == size_of::<usize>()) };
        Self(AtomicPtr::new(std::ptr::null_mut()), PhantomData)
    }

    #[inline]
    pub fn get(&self) -> Option<F> {
        Self::function(self.0.load(Ordering::Acquire))
    }

    pub fn replace(&self, function: Option<F>) -> Option<F> {
        Self::function(self.0.swap(Self::address(function), Ordering::AcqRel))
    }

    /// Installs `function`, after `announce` has been given the one that it replaces.
    pub fn chain(&self, function: Option<F>, announce: impl Fn(Option<F>)) {
        let _ = self.0.fetch_update(Ordering::AcqRel, Ordering::Acquire, |old| {
            announce(Self::function(old));
            Some(Self::address(function))
        });
    }

    fn address(function: Option<F>) -> *mut c_void {
        // SAFETY: `new` checked that `Option<F>` is one pointer.
        unsafe { std::mem::transmute_copy(&function) }
    }

    fn function(address: *mut c_void) -> Option<F> {
        // SAFETY: only functions of type `F`, or null, are stored.
        unsafe { std::mem::transmute_copy(&address) }
    }
}
