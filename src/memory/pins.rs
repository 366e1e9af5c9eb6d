//! Retaining an object that was found under a lock, when its `-retain` is user code and so must run
//! outside the lock. The reader pins the object; whoever would let go of it meanwhile sees the pin.

use crate::model::{Flags, Id};
use crate::sys::lock::SpinGuard;
use crate::sys::thread::{self, ThreadId};

struct Pin {
    object: Id,
    thread: ThreadId,
    /// Releases that fall to the last reader.
    owed: usize,
}

#[derive(Default)]
struct List(Vec<Pin>);

/// The pins under one lock.
pub struct Pins(Option<Box<List>>);

impl Pins {
    pub const fn new() -> Self {
        Self(None)
    }

    #[inline(always)]
    fn on(&mut self, object: Id) -> impl Iterator<Item = &mut Pin> {
        self.0.iter_mut().flat_map(|list| &mut list.0).filter(move |pin| pin.object == object)
    }

    #[inline(always)]
    pub fn is_held_by_another_thread(&mut self, object: Id) -> bool {
        #[cold]
        #[inline(never)]
        fn search(pins: &mut Pins, object: Id) -> bool {
            pins.on(object).any(|pin| pin.thread != thread::current())
        }
        self.0.is_some() && search(self, object)
    }

    /// Takes a reference that was just removed from under the lock. Gives it back for the caller to
    /// release, unless a reader has yet to retain the object.
    #[inline(always)]
    pub fn hand_over(&mut self, object: Id) -> Option<Id> {
        if self.0.is_none() { Some(object) } else { self.hand_over_to_reader(object) }
    }

    #[cold]
    #[inline(never)]
    fn hand_over_to_reader(&mut self, object: Id) -> Option<Id> {
        self.on(object).next().map(|pin| pin.owed += 1).map_or(Some(object), |()| None)
    }

    /// Gives the number of releases that are due now.
    fn unpin(&mut self, object: Id) -> usize {
        let list = &mut self.0.get_or_insert_default().0;
        let mine = list.iter().rposition(|pin| pin.object == object && pin.thread == thread::current());
        let owed = mine.map_or(0, |index| list.swap_remove(index).owed);
        self.on(object).next().map(|other| other.owed += owed).map_or(owed, |()| 0)
    }

    pub fn forget_other_threads(&mut self) {
        if let Some(list) = &mut self.0 {
            list.0.retain(|pin| pin.thread == thread::current());
        }
    }
}

impl AsMut<Pins> for Pins {
    fn as_mut(&mut self) -> &mut Pins {
        self
    }
}

/// Runs `action` with the lock given up and `object` pinned. `relock` takes the same lock again.
#[cold]
#[inline(never)]
pub fn while_pinned<S: AsMut<Pins> + 'static, R>(
    mut guard: SpinGuard<'static, S>,
    relock: impl Fn() -> SpinGuard<'static, S>,
    object: Id,
    action: impl FnOnce() -> R,
) -> R {
    struct Unpin<F: FnMut()>(F);
    impl<F: FnMut()> Drop for Unpin<F> {
        fn drop(&mut self) {
            self.0();
        }
    }
    guard.as_mut().0.get_or_insert_default().0.push(Pin { object, thread: thread::current(), owed: 0 });
    drop(guard);
    let _unpin = Unpin(|| {
        let owed = relock().as_mut().unpin(object);
        (0..owed).for_each(|_| super::release(object));
    });
    action()
}

/// Retains an object of which the locked structure holds a reference, and gives up the lock.
#[inline(always)]
pub fn retain_found<S: AsMut<Pins> + 'static>(
    guard: SpinGuard<'static, S>,
    relock: impl Fn() -> SpinGuard<'static, S>,
    object: Id,
) -> Id {
    if super::is_fast(object, Flags::FAST_RETAIN) {
        return super::retain_in_header(object);
    }
    crate::sys::unlikely();
    if object.is_tagged() { object } else { while_pinned(guard, relock, object, || super::retain(object)) }
}
