//! Synthesised property accessors. An atomic one takes the `Accessors` lock of its ivar's address.
//! Retains, copies and releases that can run user code happen outside it.

use crate::memory::pins::{self, Pins};
use crate::memory::{self, handoff};
use crate::model::{Id, IdSlot};
use crate::sync;
use crate::sys::lock::Rank;
use crate::sys::striped::striped;

striped!(pub STRIPES: Pins = Pins::new(), Rank::Accessors);

/// The result is autoreleased, as a return value for the code at `returns_to`.
#[inline(always)]
pub fn get_atomic(ivar: &IdSlot, returns_to: usize) -> Option<Id> {
    let stripe = STRIPES.lock(ivar.addr());
    let value = ivar.get()?;
    Some(handoff::offer(pins::retain_found(stripe, || STRIPES.lock(ivar.addr()), value), returns_to))
}

#[inline(always)]
pub fn set(ivar: &IdSlot, value: Option<Id>, is_atomic: bool, copies: bool) {
    if !copies && ivar.get() == value {
        crate::sys::unlikely();
        return;
    }
    let value = if copies { value.and_then(memory::copy) } else { value.map(memory::retain) };
    let old = if is_atomic {
        let mut stripe = STRIPES.lock(ivar.addr());
        ivar.replace(value).and_then(|old| stripe.hand_over(old))
    } else {
        ivar.replace(value)
    };
    if let Some(old) = old {
        memory::release(old);
    }
}

/// Runs a copy to or from the struct at `ivar`, which must not run user code.
#[inline(always)]
pub fn with_struct_locked(ivar: usize, copy: impl FnOnce()) {
    let _stripe = STRIPES.lock(ivar);
    copy();
}

/// Runs a C++ copy to or from the objects at `ivars`. That is user code, so it runs under monitors.
pub fn with_objects_locked<const N: usize>(mut ivars: [usize; N], copy: impl FnOnce()) {
    struct Held(usize);
    impl Drop for Held {
        fn drop(&mut self) {
            _ = sync::exit_seated(self.0) || sync::exit(self.0);
        }
    }
    ivars.sort_unstable();
    let _held = ivars.map(|ivar| {
        if !sync::enter_seated(ivar) {
            sync::enter(ivar);
        }
        Held(ivar)
    });
    copy();
}
