//! `thr.h`: GCC's threads, mutexes and conditions, on pthreads.
//!
//! These locks are the program's own, so they have no rank and the fork handlers leave them alone.

use crate::abi::hooks::Hook;
use crate::model::Id;
use crate::selector::Sel;
use libc::{pthread_attr_t, pthread_cond_t, pthread_mutex_t, pthread_t};
use std::ffi::{c_int, c_void};
use std::ptr;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicI32, AtomicUsize};

const FAILED: c_int = -1;

// The libc crate's declarations do not allow for a thread that ends by unwinding.
unsafe extern "C-unwind" {
    fn pthread_exit(result: *mut c_void) -> !;
    fn pthread_cond_wait(condition: *mut pthread_cond_t, mutex: *mut pthread_mutex_t) -> c_int;
}

/// Moves a value to the heap, where its address stays fixed.
fn allocate<T>(value: T) -> *mut T {
    Box::into_raw(Box::new(value))
}

fn status(error: c_int) -> c_int {
    if error == 0 { 0 } else { FAILED }
}

/// `struct objc_mutex`. Only the thread that holds `backend` writes the other fields, so a thread
/// finds itself in `owner` only if it does hold it.
#[repr(C)]
struct Mutex {
    owner: AtomicUsize,
    depth: AtomicI32,
    backend: *mut pthread_mutex_t,
}

impl Mutex {
    fn is_mine(&self) -> bool {
        self.owner.load(Relaxed) == objc_thread_id().addr()
    }

    fn set_depth(&self, depth: c_int) -> c_int {
        self.owner.store(if depth == 0 { 0 } else { objc_thread_id().addr() }, Relaxed);
        self.depth.store(depth, Relaxed);
        depth
    }

    fn acquire(&self, lock: unsafe extern "C" fn(*mut pthread_mutex_t) -> c_int) -> c_int {
        if self.is_mine() {
            return self.depth.load(Relaxed).checked_add(1).map_or(FAILED, |depth| self.set_depth(depth));
        }
        // SAFETY: the backend lives as long as the mutex.
        if unsafe { lock(self.backend) } == 0 { self.set_depth(1) } else { FAILED }
    }
}

#[unsafe(no_mangle)]
extern "C" fn objc_mutex_allocate() -> *mut Mutex {
    allocate(Mutex { owner: 0.into(), depth: 0.into(), backend: allocate(libc::PTHREAD_MUTEX_INITIALIZER) })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn objc_mutex_deallocate(mutex: *mut Mutex) -> c_int {
    // SAFETY: it is null or from `objc_mutex_allocate`, and has no users after those waited for here.
    unsafe {
        let depth = objc_mutex_lock(mutex.as_ref());
        if depth != FAILED {
            let backend = Box::from_raw(mutex).backend;
            libc::pthread_mutex_unlock(backend);
            libc::pthread_mutex_destroy(backend);
            drop(Box::from_raw(backend));
        }
        depth
    }
}

#[unsafe(no_mangle)]
extern "C" fn objc_mutex_lock(mutex: Option<&Mutex>) -> c_int {
    mutex.map_or(FAILED, |mutex| mutex.acquire(libc::pthread_mutex_lock))
}

#[unsafe(no_mangle)]
extern "C" fn objc_mutex_trylock(mutex: Option<&Mutex>) -> c_int {
    mutex.map_or(FAILED, |mutex| mutex.acquire(libc::pthread_mutex_trylock))
}

#[unsafe(no_mangle)]
extern "C" fn objc_mutex_unlock(mutex: Option<&Mutex>) -> c_int {
    let Some(mutex) = mutex.filter(|mutex| mutex.is_mine()) else { return FAILED };
    let depth = mutex.set_depth(mutex.depth.load(Relaxed) - 1);
    if depth == 0 {
        // SAFETY: this thread holds it.
        unsafe { libc::pthread_mutex_unlock(mutex.backend) };
    }
    depth
}

/// `struct objc_condition`.
#[repr(C)]
struct Condition {
    backend: *mut pthread_cond_t,
}

#[unsafe(no_mangle)]
extern "C" fn objc_condition_allocate() -> *mut Condition {
    allocate(Condition { backend: allocate(libc::PTHREAD_COND_INITIALIZER) })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn objc_condition_deallocate(condition: *mut Condition) -> c_int {
    // SAFETY: it is null or from `objc_condition_allocate`. Destroying waits for the woken threads.
    unsafe {
        let woken = objc_condition_broadcast(condition.as_ref());
        if woken != FAILED {
            libc::pthread_cond_destroy((*condition).backend);
            drop(Box::from_raw(Box::from_raw(condition).backend));
        }
        woken
    }
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn objc_condition_wait(condition: *const Condition, mutex: Option<&Mutex>) -> c_int {
    /// A cancelled wait also ends with the mutex held.
    struct Retaken<'a>(&'a Mutex);
    impl Drop for Retaken<'_> {
        fn drop(&mut self) {
            self.0.set_depth(1);
        }
    }

    let held_once = mutex.filter(|mutex| mutex.is_mine() && mutex.depth.load(Relaxed) == 1);
    // SAFETY: it is null or a condition. No reference is kept, since it may be freed during the wait.
    let condition = unsafe { condition.as_ref() }.map(|condition| condition.backend);
    let (Some(condition), Some(mutex)) = (condition, held_once) else { return FAILED };
    mutex.set_depth(0);
    let _retaken = Retaken(mutex);
    // SAFETY: this thread holds the mutex.
    status(unsafe { pthread_cond_wait(condition, mutex.backend) })
}

#[unsafe(no_mangle)]
extern "C" fn objc_condition_signal(condition: Option<&Condition>) -> c_int {
    // SAFETY: the backend lives as long as the condition.
    condition.map_or(FAILED, |condition| status(unsafe { libc::pthread_cond_signal(condition.backend) }))
}

#[unsafe(no_mangle)]
extern "C" fn objc_condition_broadcast(condition: Option<&Condition>) -> c_int {
    // SAFETY: the backend lives as long as the condition.
    condition.map_or(FAILED, |condition| status(unsafe { libc::pthread_cond_broadcast(condition.backend) }))
}

type Callback = extern "C-unwind" fn();

static CALLBACK: Hook<Callback> = Hook::new();
static MULTI_THREADED: AtomicBool = AtomicBool::new(false);

#[unsafe(no_mangle)]
static __objc_thread_exit_status: AtomicI32 = AtomicI32::new(0);

/// What a detached thread is to send.
struct Message {
    receiver: Option<Id>,
    sel: Sel,
    argument: Option<Id>,
}

unsafe extern "C-unwind" fn run_detached(message: *mut c_void) -> *mut c_void {
    // SAFETY: `objc_thread_detach` handed this box over.
    let Message { receiver, sel, argument } = *unsafe { Box::from_raw(message.cast()) };
    if !MULTI_THREADED.swap(true, Relaxed)
        && let Some(callback) = CALLBACK.get()
    {
        callback();
    }
    type Send = unsafe extern "C-unwind" fn(Option<Id>, Sel, Option<Id>);
    // SAFETY: the caller of `objc_thread_detach` promised a method that takes one object.
    unsafe {
        crate::abi::Imp::of_entry(crate::abi::entry::objc_msgSend).cast::<Send>()(receiver, sel, argument)
    };
    ptr::null_mut()
}

#[unsafe(no_mangle)]
extern "C" fn objc_thread_detach(
    sel: Option<Sel>,
    receiver: Option<Id>,
    argument: Option<Id>,
) -> *mut c_void {
    unsafe extern "C" {
        fn pthread_create(
            thread: *mut pthread_t,
            attributes: *const pthread_attr_t,
            start: unsafe extern "C-unwind" fn(*mut c_void) -> *mut c_void,
            argument: *mut c_void,
        ) -> c_int;
    }
    let Some(sel) = sel else { return ptr::null_mut() };
    let message = allocate(Message { receiver, sel, argument });
    let mut thread = 0;
    // SAFETY: the new thread owns the message; if none started, it is still ours.
    unsafe {
        if pthread_create(&mut thread, ptr::null(), run_detached, message.cast()) != 0 {
            drop(Box::from_raw(message));
            return ptr::null_mut();
        }
        libc::pthread_detach(thread);
    }
    ptr::without_provenance_mut(thread as usize)
}

fn this_thread() -> pthread_t {
    // SAFETY: it has no preconditions.
    unsafe { libc::pthread_self() }
}

#[unsafe(no_mangle)]
extern "C" fn objc_thread_id() -> *mut c_void {
    ptr::without_provenance_mut(this_thread() as usize)
}

#[unsafe(no_mangle)]
extern "C" fn objc_thread_yield() {
    std::thread::yield_now();
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn objc_thread_exit() -> c_int {
    // SAFETY: the caller's frames can be unwound.
    unsafe { pthread_exit(__objc_thread_exit_status.as_ptr().cast()) }
}

/// This thread's scheduling policy and priority.
fn scheduling() -> Option<(c_int, c_int)> {
    let (mut policy, mut parameters) = (0, libc::sched_param { sched_priority: 0 });
    // SAFETY: it writes to the two locals.
    let error = unsafe { libc::pthread_getschedparam(this_thread(), &mut policy, &mut parameters) };
    (error == 0).then_some((policy, parameters.sched_priority))
}

#[unsafe(no_mangle)]
extern "C" fn objc_thread_get_priority() -> c_int {
    scheduling().map_or(FAILED, |(_, priority)| priority)
}

#[unsafe(no_mangle)]
extern "C" fn objc_thread_set_priority(priority: c_int) -> c_int {
    let Some((policy, _)) = scheduling() else { return FAILED };
    // SAFETY: these calls take only numbers.
    status(unsafe {
        let nearest =
            priority.max(libc::sched_get_priority_min(policy)).min(libc::sched_get_priority_max(policy));
        libc::pthread_setschedprio(this_thread(), nearest)
    })
}

#[unsafe(no_mangle)]
extern "C" fn objc_thread_set_data(value: *mut c_void) -> c_int {
    crate::sys::thread::state().user_data.set(value);
    0
}

#[unsafe(no_mangle)]
extern "C" fn objc_thread_get_data() -> *mut c_void {
    crate::sys::thread::state().user_data.get()
}

#[unsafe(no_mangle)]
extern "C" fn objc_thread_add() {
    MULTI_THREADED.store(true, Relaxed);
}

#[unsafe(no_mangle)]
extern "C" fn objc_thread_remove() {}

#[unsafe(no_mangle)]
extern "C" fn objc_set_thread_callback(callback: Option<Callback>) -> Option<Callback> {
    CALLBACK.replace(callback)
}

#[unsafe(no_mangle)]
extern "C" fn __objc_init_thread_system() -> c_int {
    0
}
