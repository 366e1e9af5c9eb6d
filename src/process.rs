//! The process as a whole: starting up, and `fork`.
//!
//! Loaders can run before any constructor of ours, so every way in that needs the built-in classes
//! or the options calls `start`.

use crate::classes::swizzle;
use crate::dispatch::{initialize, message_log};
use crate::lifecycle::hidden;
use crate::memory::pins::Pins;
use crate::memory::{pool, weak};
use crate::model::{graph, registry};
use crate::selector::{literals, names};
use crate::sys::lock::ForkLock;
use crate::sys::options::{self, Opt};
use crate::sys::{arena, fatal, slabs};
use crate::{accessors, associated, blocks, builtin, exception, loader, sync};
use std::any::Any;
use std::cell::Cell;
use std::mem::ManuallyDrop;
use std::sync::Once;

/// Every lock, in the order of `Rank`.
static LOCKS: &[&dyn ForkLock] = &[
    &initialize::ORDER.progress,
    &loader::LINKER,
    &graph::GRAPH,
    &swizzle::IMPLEMENTATIONS,
    &registry::MADE_CLASSES,
    &names::WRITER,
    &literals::WRITER,
    &message_log::FILE,
    &blocks::imp::SLOTS,
    &exception::UNWIND_RULE_WRITER,
    &exception::LATE_CXX_LIBRARIES,
    &exception::HOLDS,
    &hidden::STRIPES,
    &sync::STRIPES,
    &accessors::STRIPES,
    &associated::STRIPES,
    &weak::STRIPES,
    &arena::SHARED,
    &slabs::SLABS,
];

thread_local!(static HELD_ACROSS_FORK: Cell<ManuallyDrop<Vec<Box<dyn Any>>>> = const { Cell::new(ManuallyDrop::new(Vec::new())) });

#[used]
#[unsafe(link_section = ".init_array")]
static CONSTRUCTOR: extern "C" fn() = {
    extern "C" fn construct() {
        start();
    }
    construct
};

#[inline]
pub fn start() {
    static STARTED: Once = Once::new();
    STARTED.call_once(|| {
        abort_on_own_panics();
        options::read_environment();
        debug_assert!(LOCKS.is_sorted_by_key(|lock| lock.rank()));
        // SAFETY: the handlers are functions of a library that is never unloaded.
        unsafe { libc::pthread_atfork(Some(hold_locks), Some(release_locks), Some(resume_in_child)) };
        builtin::define_classes();
        pool::look_for_foundation();
        if Opt::MessageLog.is_on() {
            message_log::set(true);
        }
    });
}

/// A panic must not unwind into the program's handlers. A Rust program that links us as a crate
/// shares the hook, and keeps its own behaviour for its own panics.
fn abort_on_own_panics() {
    let our_sources = file!().trim_end_matches("process.rs");
    let earlier = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| match panic.location() {
        Some(place) if place.file().starts_with(our_sources) => {
            fatal!("internal error at {place}: {}", panic.payload_as_str().unwrap_or_default())
        }
        _ => earlier(panic),
    }));
}

extern "C" fn hold_locks() {
    HELD_ACROSS_FORK.set(ManuallyDrop::new(LOCKS.iter().map(|lock| lock.hold()).collect()));
}

extern "C" fn release_locks() {
    drop(ManuallyDrop::into_inner(HELD_ACROSS_FORK.take()));
}

extern "C" fn resume_in_child() {
    release_locks();
    initialize::ORDER.forget_other_threads();
    sync::forget_other_threads();
    accessors::STRIPES.for_each(Pins::forget_other_threads);
    associated::STRIPES.for_each(|stripe| stripe.pins.forget_other_threads());
    weak::STRIPES.for_each(|stripe| stripe.pins.forget_other_threads());
}
