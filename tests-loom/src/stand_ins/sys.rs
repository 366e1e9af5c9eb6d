//! `crate::sys` on loom's threads, locks and atomics.

#[path = "../../../src/sys/map.rs"]
pub mod map;

pub fn unlikely() {}

/// No model's object lies in an image.
pub mod image {
    pub fn pinned_at(_address: usize) -> Option<()> {
        None
    }
}

pub mod sync {
    pub use loom::sync::atomic::{AtomicPtr, AtomicU64, AtomicUsize, Ordering};

    /// Loom's own cannot be made in a `const fn`.
    pub struct Condvar(pub(super) std::sync::LazyLock<loom::sync::Condvar>);

    impl Condvar {
        pub const fn new() -> Self {
            Self(std::sync::LazyLock::new(loom::sync::Condvar::new))
        }

        pub fn notify_all(&self) {
            self.0.notify_all();
        }
    }
}

pub mod lock {
    use std::ops::{Deref, DerefMut};

    pub enum Rank {
        Initialize,
        Weak,
    }

    /// Loom's own cannot be made in a `const fn`, so the value waits here until the first use.
    pub struct Mutex<T>(std::sync::Mutex<Option<T>>, std::sync::OnceLock<loom::sync::Mutex<T>>);

    impl<T> Mutex<T> {
        pub const fn new(_: Rank, value: T) -> Self {
            Self(std::sync::Mutex::new(Some(value)), std::sync::OnceLock::new())
        }

        pub fn lock(&self) -> Guard<'_, T> {
            let make = || loom::sync::Mutex::new(self.0.lock().unwrap().take().unwrap());
            Guard(self.1.get_or_init(make).lock().unwrap())
        }
    }

    pub struct Guard<'a, T>(loom::sync::MutexGuard<'a, T>);
    pub type SpinGuard<'a, T> = Guard<'a, T>;

    impl<T> Guard<'_, T> {
        pub fn wait(self, condition: &super::sync::Condvar) -> Self {
            Self(condition.0.wait(self.0).unwrap())
        }
    }

    impl<T> Deref for Guard<'_, T> {
        type Target = T;
        fn deref(&self) -> &T {
            &self.0
        }
    }

    impl<T> DerefMut for Guard<'_, T> {
        fn deref_mut(&mut self) -> &mut T {
            &mut self.0
        }
    }

    #[derive(Default)]
    pub struct Backoff(());

    impl Backoff {
        pub fn pause(&mut self) {
            loom::thread::yield_now();
        }
    }
}

/// Two stripes, made afresh for each execution.
pub mod striped {
    use super::lock::{Mutex, SpinGuard};

    pub struct Striped<T>(pub [Mutex<T>; 2]);

    pub fn stripe_of(address: usize) -> usize {
        crate::model::Id::at(address).object().stripe
    }

    impl<T> Striped<T> {
        pub fn lock(&'static self, address: usize) -> SpinGuard<'static, T> {
            self.lock_stripe(stripe_of(address))
        }

        pub fn lock_stripe(&'static self, stripe: usize) -> SpinGuard<'static, T> {
            self.0[stripe].lock()
        }
    }

    macro_rules! striped {
        (pub $name:ident: $value:ty = $empty:expr, $rank:expr) => {
            loom::lazy_static! {
                pub static ref $name: $crate::sys::striped::Striped<$value> =
                    $crate::sys::striped::Striped([(); 2].map(|()| $crate::sys::lock::Mutex::new($rank, $empty)));
            }
        };
    }
    pub(crate) use striped;
}

pub mod thread {
    pub use loom::thread::ThreadId;
    use std::cell::Cell;

    #[derive(Default)]
    pub struct State {
        pub weakly_retaining: Cell<usize>,
    }

    pub fn state() -> &'static State {
        loom::thread_local!(static STATE: State = State::default());
        // SAFETY: it lives as long as the thread, and is not `Sync`.
        STATE.with(|state| unsafe { &*std::ptr::from_ref(state) })
    }

    pub fn current() -> ThreadId {
        loom::thread::current().id()
    }

    pub fn is_alone() -> bool {
        false
    }
}

pub mod slabs {
    pub use std::alloc::dealloc as free;

    pub fn allocate(layout: std::alloc::Layout) -> *mut u8 {
        // SAFETY: no table is empty.
        std::ptr::NonNull::new(unsafe { std::alloc::alloc(layout) }).unwrap().as_ptr()
    }
}
