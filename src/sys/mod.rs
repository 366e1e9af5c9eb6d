//! What the runtime needs from the system, and containers that suit a runtime: messages, options,
//! ranked locks, thread state and loaded images.

pub mod append_list;
pub mod arena;
mod atomic_ref;
pub mod bytes;
pub mod image;
pub mod lock;
pub mod map;
pub mod name_table;
pub mod options;
pub mod read_mostly;
pub mod report;
pub mod slabs;
pub mod striped;
pub mod thread;

pub use atomic_ref::AtomicRef;
pub use report::Printable;
pub(crate) use report::{fatal, report};

/// The primitives of the lock-free protocols, named once so that loom can stand in for them.
pub mod sync {
    pub use std::sync::Condvar;
    pub use std::sync::atomic::{AtomicPtr, AtomicU64, AtomicUsize, Ordering};
}

/// Marks the calling path as rare, so that the compiler lays the other one out straight.
#[inline(always)]
pub fn unlikely() {
    #[cold]
    #[inline(never)]
    fn hint() {}
    hint();
    // No instruction, but it keeps this path, and so the hint, from being merged into another.
    std::sync::atomic::compiler_fence(std::sync::atomic::Ordering::Acquire);
}
