//! Ranked locks. A thread takes locks only in the order of `Rank`, which debug builds check and
//! the fork handlers follow. No user code runs under any of them.

use super::sync::Condvar;
use super::thread::keeping_errno;
use std::any::Any;
use std::ops::{Deref, DerefMut};
use std::sync::PoisonError;

/// Every lock, outermost first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rank {
    Initialize,
    Loader,
    Graph,
    Implementations,
    MadeClasses,
    Selectors,
    Literals,
    MessageLog,
    BlockImps,
    UnwindRules,
    Exceptions,
    HiddenClasses,
    Monitors,
    Accessors,
    Associations,
    Weak,
    Arena,
    Slabs,
}

#[cfg(debug_assertions)]
thread_local!(static HELD: std::cell::Cell<u32> = const { std::cell::Cell::new(0) });

/// Records, in debug builds, that this thread holds a rank.
pub(super) struct Held(#[cfg(debug_assertions)] Rank);

impl Held {
    #[inline(always)]
    pub(super) fn new(_rank: Rank) -> Self {
        #[cfg(debug_assertions)]
        {
            let held = HELD.get();
            if held >> _rank as u32 != 0 {
                super::fatal!("lock order: {_rank:?} taken while holding ranks {held:#b}");
            }
            HELD.set(held | 1 << _rank as u32);
        }
        Self(
            #[cfg(debug_assertions)]
            _rank,
        )
    }
}

#[cfg(debug_assertions)]
impl Drop for Held {
    fn drop(&mut self) {
        HELD.set(HELD.get() & !(1 << self.0 as u32));
    }
}

/// Checks, in debug builds, that user code may run now.
#[inline(always)]
pub fn assert_none_held() {
    #[cfg(debug_assertions)]
    if HELD.get() != 0 {
        super::fatal!("lock order: user code called while holding ranks {:#b}", HELD.get());
    }
}

pub struct Guard<G>(G, Held);

impl<G: Deref> Deref for Guard<G> {
    type Target = G::Target;
    #[inline(always)]
    fn deref(&self) -> &G::Target {
        &self.0
    }
}

impl<G: DerefMut> DerefMut for Guard<G> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut G::Target {
        &mut self.0
    }
}

pub type MutexGuard<'a, T> = Guard<std::sync::MutexGuard<'a, T>>;
pub type SpinGuard<'a, T> = Guard<spin::mutex::SpinMutexGuard<'a, T>>;

/// A lock that sleeps.
pub struct Mutex<T>(Rank, std::sync::Mutex<T>);

impl<T> Mutex<T> {
    pub const fn new(rank: Rank, value: T) -> Self {
        Self(rank, std::sync::Mutex::new(value))
    }

    #[inline]
    pub fn lock(&self) -> MutexGuard<'_, T> {
        let held = Held::new(self.0);
        let sleep = || keeping_errno(|| self.1.lock().unwrap_or_else(PoisonError::into_inner));
        Guard(self.1.try_lock().ok().unwrap_or_else(sleep), held)
    }
}

impl<T> MutexGuard<'_, T> {
    pub fn wait(self, condition: &Condvar) -> Self {
        Guard(keeping_errno(|| condition.wait(self.0)).unwrap_or_else(PoisonError::into_inner), self.1)
    }
}

/// A spin lock with no rank of its own, so that an array of them can be all zeros.
#[derive(Default)]
pub struct Spin<T>(spin::mutex::SpinMutex<T>);

impl<T> Spin<T> {
    pub const fn new(value: T) -> Self {
        Self(spin::mutex::SpinMutex::new(value))
    }

    #[inline(always)]
    pub fn lock(&self, rank: Rank) -> SpinGuard<'_, T> {
        let held = Held::new(rank);
        Guard(self.lock_unranked(), held)
    }

    /// For taking many locks of one rank, in a fixed order.
    #[inline(always)]
    pub fn lock_unranked(&self) -> spin::mutex::SpinMutexGuard<'_, T> {
        self.0.try_lock().unwrap_or_else(|| self.contend())
    }

    #[cold]
    #[inline(never)]
    fn contend(&self) -> spin::mutex::SpinMutexGuard<'_, T> {
        let mut backoff = Backoff::default();
        loop {
            backoff.pause();
            if !self.0.is_locked()
                && let Some(guard) = self.0.try_lock()
            {
                return guard;
            }
        }
    }
}

/// Waits for another thread: spins, then yields, then sleeps, so that a holder of lower priority
/// gets to run.
#[derive(Default)]
pub struct Backoff(u32);

impl Backoff {
    pub fn pause(&mut self) {
        self.0 = self.0.saturating_add(1);
        match self.0 {
            ..32 => std::hint::spin_loop(),
            32..96 => std::thread::yield_now(),
            // A bare system call, because `nanosleep` is a cancellation point.
            _ => super::thread::wait_on(&Default::default(), 0, Some(50_000)),
        }
    }
}

/// A lock for sections of a few instructions.
pub struct SpinLock<T>(Rank, Spin<T>);

impl<T> SpinLock<T> {
    pub const fn new(rank: Rank, value: T) -> Self {
        Self(rank, Spin::new(value))
    }

    #[inline(always)]
    pub fn lock(&self) -> SpinGuard<'_, T> {
        self.1.lock(self.0)
    }
}

/// A lock as the fork handlers see it.
pub trait ForkLock: Sync {
    fn rank(&self) -> Rank;
    /// Holds the lock until the result is dropped.
    fn hold(&'static self) -> Box<dyn Any>;
}

impl<T: Send> ForkLock for Mutex<T> {
    fn rank(&self) -> Rank {
        self.0
    }

    fn hold(&'static self) -> Box<dyn Any> {
        Box::new(self.lock())
    }
}

impl<T: Send> ForkLock for SpinLock<T> {
    fn rank(&self) -> Rank {
        self.0
    }

    fn hold(&'static self) -> Box<dyn Any> {
        Box::new(self.lock())
    }
}
