//! Autorelease pools: one stack of objects for each thread. Takes no lock.
//!
//! A pool is only a depth in that stack, so an empty one costs no memory, and popping one twice,
//! as GNUstep Base does, is harmless. A token is that depth above 16 bits that name the thread,
//! say whether a pool was in place already, and make it odd, unlike an `NSAutoreleasePool`.

use crate::dispatch::{probe, send0, send1};
use crate::model::{Class, Id, RawClass, registry};
use crate::selector::known;
use crate::sys::options::Opt;
use crate::sys::thread::{self, ExitHook, State};
use crate::sys::{AtomicRef, fatal, report};
use std::ffi::c_void;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

const MARK_BITS: u32 = 16;
const MARK_MASK: usize = (1 << MARK_BITS) - 1;
const IN_POOL: usize = 2;
const FIRST_CAPACITY: usize = 256;
/// A stack that has grown past this many objects shrinks when it is nearly empty again.
const LARGEST_KEPT: usize = 1 << 20;

/// An `NSAutoreleasePool` that keeps its own objects, and so must be driven by messages.
static FOUNDATION_POOL: AtomicRef<RawClass> = AtomicRef::null();
/// That class exists, or missing pools are reported.
static IS_WATCHED: AtomicBool = AtomicBool::new(false);
static DRAIN_AT_EXIT: ExitHook = ExitHook::new(drain_at_exit);

/// To call when classes have been loaded.
pub fn look_for_foundation() {
    let class = registry::find_class(c"NSAutoreleasePool")
        .filter(|class| probe(*class, known::POOL_MARKER.sel()).is_none());
    FOUNDATION_POOL.set(class.map(Class::raw));
    IS_WATCHED.store(class.is_some() || Opt::DebugMissingPools.is_on(), Ordering::Relaxed);
}

fn foundation_pool() -> Option<Id> {
    FOUNDATION_POOL.get().map(|class| Class::of(class).as_object())
}

#[inline(always)]
fn depth(state: &State) -> usize {
    (state.pool_top.get().addr() - state.pool_base.get().addr()) / size_of::<Id>()
}

#[inline(always)]
pub fn add(object: Id) -> Id {
    if add_plainly(object) { object } else { add_slowly(object) }
}

/// Fails if there is more to do than a store.
#[inline(always)]
pub(super) fn add_plainly(object: Id) -> bool {
    !IS_WATCHED.load(Ordering::Relaxed) && append(thread::state(), object)
}

#[inline(always)]
fn append(state: &State, object: Id) -> bool {
    let top = state.pool_top.get();
    if top == state.pool_end.get() {
        return false;
    }
    // SAFETY: there is room at `top`.
    unsafe {
        top.write(object.as_ptr());
        state.pool_top.set(top.add(1));
    }
    true
}

#[cold]
#[inline(never)]
fn add_slowly(object: Id) -> Id {
    if let Some(pool) = foundation_pool() {
        // SAFETY: `+addObject:` takes an object and returns nothing.
        unsafe { send1::<Id, ()>(pool, known::ADD_OBJECT.sel(), object) };
        return object;
    }
    let state = thread::state();
    if Opt::DebugMissingPools.is_on() && state.pool_mark.get() & IN_POOL == 0 {
        let class = crate::dispatch::class_of_receiver(object);
        report!(
            "MISSING POOLS: object {:#x} of class {class} autoreleased with no pool in place",
            object.addr()
        );
    }
    while !append(state, object) {
        DRAIN_AT_EXIT.arm();
        resize(state, (depth(state) * 2).max(FIRST_CAPACITY));
    }
    object
}

#[cold]
fn resize(state: &State, capacity: usize) {
    let depth = depth(state);
    // SAFETY: the stack is null or from `realloc`, and the new one holds `depth` objects.
    unsafe {
        let base =
            libc::realloc(state.pool_base.get().cast(), capacity * size_of::<Id>()).cast::<*mut c_void>();
        if base.is_null() {
            fatal!("out of memory for an autorelease pool of {capacity} objects");
        }
        state.pool_base.set(base);
        state.pool_top.set(base.add(depth));
        state.pool_end.set(base.add(capacity));
    }
}

/// Takes `object` back if it is the last one added.
#[inline(always)]
pub(super) fn take_if_last(object: Id) -> bool {
    let state = thread::state();
    let top = state.pool_top.get();
    // SAFETY: a stack that is not empty has an object below `top`.
    let is_last = top != state.pool_base.get() && unsafe { top.sub(1).read() } == object.as_ptr();
    if is_last {
        state.pool_top.set(top.wrapping_sub(1));
    }
    is_last
}

#[inline(always)]
pub fn push() -> usize {
    let state = thread::state();
    if state.pool_mark.get() == 0 || IS_WATCHED.load(Ordering::Relaxed) {
        push_slowly(state)
    } else {
        open(state)
    }
}

#[inline(always)]
fn open(state: &State) -> usize {
    let mark = state.pool_mark.get();
    state.pool_mark.set(mark | IN_POOL);
    depth(state) << MARK_BITS | mark
}

#[cold]
#[inline(never)]
fn push_slowly(state: &State) -> usize {
    static THREADS: AtomicUsize = AtomicUsize::new(0x1D6B);
    if let Some(class) = foundation_pool() {
        // SAFETY: `+new` returns an object.
        return unsafe { send0(class, known::NEW.sel()) };
    }
    if state.pool_mark.get() == 0 {
        state.pool_mark.set((THREADS.fetch_add(1, Ordering::Relaxed) << 2 | 1) & MARK_MASK);
    }
    open(state)
}

#[inline(always)]
pub fn pop(token: usize) {
    let state = thread::state();
    if (token ^ (state.pool_mark.get() | 1)) & MARK_MASK & !IN_POOL != 0 {
        return pop_foreign(token);
    }
    if depth(state) > token >> MARK_BITS {
        return drain_and_close(state, token);
    }
    state.pool_mark.set(token & MARK_MASK);
}

#[cold]
#[inline(never)]
fn pop_foreign(token: usize) {
    // SAFETY: with such a Foundation, an aligned token is one of its pools.
    match unsafe { Id::from_ptr(token as *mut c_void) } {
        None => {}
        // SAFETY: `-release` returns nothing.
        Some(pool) if !pool.is_tagged() && foundation_pool().is_some() => unsafe {
            send0(pool, known::RELEASE.sel())
        },
        Some(_) => report!("{token:#x} is not an autorelease pool of this thread; nothing was popped"),
    }
}

#[inline(never)]
fn drain_and_close(state: &State, token: usize) {
    drain(state, token >> MARK_BITS);
    state.pool_mark.set(token & MARK_MASK);
    let capacity = (state.pool_end.get().addr() - state.pool_base.get().addr()) / size_of::<Id>();
    if capacity > LARGEST_KEPT && depth(state) < LARGEST_KEPT / 2 {
        resize(state, LARGEST_KEPT);
    }
}

/// A release may add objects, push and pop pools, and move the stack.
#[inline(always)]
fn drain(state: &State, floor: usize) {
    while depth(state) > floor {
        let top = state.pool_top.get().wrapping_sub(1);
        state.pool_top.set(top);
        // SAFETY: the stack holds objects, none of them nil.
        super::release(unsafe { top.cast::<Id>().read() });
    }
}

fn drain_at_exit() {
    let state = thread::state();
    drain(state, 0);
    state.pool_top.set(std::ptr::null_mut());
    state.pool_end.set(std::ptr::null_mut());
    // SAFETY: the stack is from `realloc`, and is forgotten here.
    unsafe { libc::free(state.pool_base.replace(std::ptr::null_mut()).cast()) };
}

/// How often `object`, or any object, is in this thread's pools.
pub fn count(object: Option<Id>) -> usize {
    let state = thread::state();
    let Some(object) = object else { return depth(state) };
    // SAFETY: the stack holds that many objects.
    (0..depth(state))
        .filter(|index| unsafe { state.pool_base.get().add(*index).read() } == object.as_ptr())
        .count()
}
