//! Per-thread state, thread identity, thread-exit hooks and sleeping on a word.

use std::cell::Cell;
use std::ffi::c_void;
use std::sync::atomic::{AtomicU8, AtomicU32, AtomicUsize, Ordering};

/// The state that hot paths need. It starts as zeros, in initial-exec storage that the assembly
/// declares, because `thread_local!` costs a shared library a call. Keep it small: a library that
/// is loaded by `dlopen` gets that storage from a scarce reserve.
#[repr(C)]
pub struct State {
    /// The autorelease stack: `pool_base..pool_top` is in use, and there is room up to `pool_end`.
    pub pool_top: Cell<*mut *mut c_void>,
    pub pool_end: Cell<*mut *mut c_void>,
    pub pool_base: Cell<*mut *mut c_void>,
    /// The low bits of this thread's pool tokens, or zero before its first pool.
    pub pool_mark: Cell<usize>,
    /// Where the last autoreleased return value was returned to.
    pub returned_to: Cell<usize>,
    /// The object whose own `-autorelease` the runtime is running.
    pub autoreleasing: Cell<usize>,
    /// The object whose own `-retain` a weak load is running; zero once that finds it dying.
    pub weakly_retaining: Cell<usize>,
    /// The class and selector whose resolver was just asked in vain.
    pub just_resolved: Cell<(usize, usize)>,
    /// What `objc_thread_set_data` was given.
    pub user_data: Cell<*mut c_void>,
    /// The `struct objc_slot` that the old slot functions return.
    pub slot: Cell<[usize; 6]>,
}

/// The reference must not leave the thread, which `State` not being `Sync` ensures.
#[inline(always)]
pub fn state() -> &'static State {
    let address: *const State;
    // SAFETY: `rt_thread_state` is a zeroed thread-local block of the size of `State`.
    unsafe {
        #[cfg(target_arch = "x86_64")]
        std::arch::asm!(
            "mov {0}, fs:[0]",
            "add {0}, [rip + rt_thread_state@GOTTPOFF]",
            out(reg) address,
            options(pure, nomem, nostack),
        );
        #[cfg(target_arch = "aarch64")]
        std::arch::asm!(
            "mrs {0}, tpidr_el0",
            "adrp {1}, :gottprel:rt_thread_state",
            "ldr {1}, [{1}, :gottprel_lo12:rt_thread_state]",
            "add {0}, {0}, {1}",
            out(reg) address,
            out(reg) _,
            options(pure, nomem, nostack, preserves_flags),
        );
        &*address
    }
}

/// Tells living threads apart. The forking thread keeps its identity in the child.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct ThreadId(usize);

impl ThreadId {
    /// Never zero.
    #[inline(always)]
    pub fn addr(self) -> usize {
        self.0
    }

    /// Threads that were started one after another differ in its low bits.
    #[inline(always)]
    pub fn page(self) -> usize {
        self.0 >> 12
    }
}

#[inline(always)]
pub fn current() -> ThreadId {
    ThreadId(std::ptr::from_ref(state()).addr())
}

/// True until the process starts its second thread.
#[inline(always)]
pub fn is_alone() -> bool {
    unsafe extern "C" {
        safe static __libc_single_threaded: AtomicU8;
    }
    __libc_single_threaded.load(Ordering::Relaxed) != 0
}

/// A function to run when a thread that armed it ends. It may arm itself again.
pub struct ExitHook {
    /// The thread key plus one. Not a `OnceLock`, which `fork` could leave half done.
    key: AtomicUsize,
    run: fn(),
}

impl ExitHook {
    pub const fn new(run: fn()) -> Self {
        Self { key: AtomicUsize::new(0), run }
    }

    pub fn arm(&'static self) {
        extern "C" fn call(hook: *mut c_void) {
            // SAFETY: `arm` stored a `&'static ExitHook`.
            (unsafe { &*hook.cast::<ExitHook>() }.run)();
        }
        // SAFETY: the key is valid once it is published, and a loser's key was never used.
        unsafe {
            if self.key.load(Ordering::Acquire) == 0 {
                let mut key = 0;
                if libc::pthread_key_create(&mut key, Some(call)) != 0 {
                    super::fatal!("the process has run out of thread-specific keys");
                }
                if self
                    .key
                    .compare_exchange(0, key as usize + 1, Ordering::AcqRel, Ordering::Acquire)
                    .is_err()
                {
                    libc::pthread_key_delete(key);
                }
            }
            let key = (self.key.load(Ordering::Acquire) - 1) as libc::pthread_key_t;
            libc::pthread_setspecific(key, std::ptr::from_ref(self).cast());
        }
    }
}

/// A send can come between a failed call and the code that reads its `errno`.
#[cold]
#[inline(never)]
pub fn keeping_errno<R>(action: impl FnOnce() -> R) -> R {
    // SAFETY: it is the thread's own, and lives as long as the thread.
    let errno = unsafe { &*libc::__errno_location().cast::<Cell<libc::c_int>>() };
    let (before, result) = (errno.get(), action());
    errno.set(before);
    result
}

/// Sleeps while `word` holds `value`. It may return early.
pub fn wait_on(word: &AtomicU32, value: u32, nanoseconds: Option<i64>) {
    let limit = nanoseconds.map(|tv_nsec| libc::timespec { tv_sec: 0, tv_nsec });
    let limit = limit.as_ref().map_or(std::ptr::null(), std::ptr::from_ref);
    // SAFETY: the kernel only reads the word and the limit.
    keeping_errno(|| unsafe {
        libc::syscall(libc::SYS_futex, word, libc::FUTEX_WAIT | libc::FUTEX_PRIVATE_FLAG, value, limit)
    });
}

pub fn wake_all(word: &AtomicU32) {
    // SAFETY: the kernel uses only the word's address.
    unsafe { libc::syscall(libc::SYS_futex, word, libc::FUTEX_WAKE | libc::FUTEX_PRIVATE_FLAG, i32::MAX) };
}
