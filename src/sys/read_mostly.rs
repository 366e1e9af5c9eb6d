//! A lock for data that threads read often and change seldom. Each reader takes one of several
//! locks, picked by its thread, so readers share no cache line; a writer takes them all.

use super::lock::{ForkLock, Held, Rank, Spin};
use super::thread;
use std::any::Any;
use std::cell::UnsafeCell;

const READERS: usize = 8;

#[repr(align(64))]
struct Line(Spin<()>);

pub struct ReadMostly<T> {
    rank: Rank,
    locks: [Line; READERS],
    value: UnsafeCell<T>,
}

// SAFETY: readers hold one of the locks and share the value; a writer holds all of them.
unsafe impl<T: Send + Sync> Sync for ReadMostly<T> {}

impl<T> ReadMostly<T> {
    pub const fn new(rank: Rank, value: T) -> Self {
        Self { rank, locks: [const { Line(Spin::new(())) }; READERS], value: UnsafeCell::new(value) }
    }

    #[inline]
    pub fn read<R>(&self, reader: impl FnOnce(&T) -> R) -> R {
        let _lock = self.locks[thread::current().page() % READERS].0.lock(self.rank);
        // SAFETY: a writer would need this lock too.
        reader(unsafe { &*self.value.get() })
    }

    pub fn write<R>(&self, writer: impl FnOnce(&mut T) -> R) -> R {
        let _locks = self.lock_all();
        // SAFETY: every lock is held.
        writer(unsafe { &mut *self.value.get() })
    }

    fn lock_all(&self) -> impl Sized {
        (Held::new(self.rank), self.locks.each_ref().map(|line| line.0.lock_unranked()))
    }
}

impl<T: Send + Sync> ForkLock for ReadMostly<T> {
    fn rank(&self) -> Rank {
        self.rank
    }

    fn hold(&'static self) -> Box<dyn Any> {
        Box::new(self.lock_all())
    }
}
