//! Finds the C++ library that the program brought, and keeps its books for exceptions that we move.
//!
//! Weak references find one that was linked, statically or not. One that came later, perhaps with
//! `RTLD_LOCAL`, is looked up from the code that uses it, as the dynamic linker did for that code.
//!
//! Locks: `LATE`, never held across a call to the dynamic linker.

use std::arch::global_asm;
use std::cell::Cell;
use std::collections::BTreeMap;
use std::ffi::{c_int, c_uint, c_void};
use std::mem;
use std::ptr::{self, NonNull};
use std::sync::atomic::{AtomicPtr, Ordering};

use super::layout::{self, Dialect, Prefix, State, Terminator};
use crate::exception::unwind::{Exception, Frame, Phase, Verdict};
use crate::sys::image;
use crate::sys::lock::{Mutex, Rank};

/// `__cxa_eh_globals`, a thread's exception state.
#[repr(C)]
struct Globals {
    /// The `__cxa_exception` of the innermost handler.
    caught: Cell<*mut c_void>,
    in_flight: Cell<c_uint>,
}

/// Declares the library's functions once: as typed fields, as names to look up, and as weak references.
macro_rules! functions {
    ($($field:ident = $symbol:literal: $signature:ty,)*) => {
        #[repr(C)]
        #[derive(Clone, Copy)]
        struct Functions { $($field: $signature,)* }

        const NAMES: &[&str] = &[$(concat!($symbol, "\0"),)*];

        // Stable Rust cannot declare a weak reference.
        global_asm!(
            ".pushsection .data.rel.ro.objc_weak_cxx_functions, \"aw\"",
            ".balign 8",
            ".globl objc_weak_cxx_functions",
            ".hidden objc_weak_cxx_functions",
            "objc_weak_cxx_functions:",
            $(concat!(".weak ", $symbol), concat!(".quad ", $symbol),)*
            ".popsection",
        );
    };
}

functions! {
    personality = "__gxx_personality_v0": unsafe extern "C-unwind" fn(c_int, Phase, u64, Exception, Frame) -> Verdict,
    begin_catch = "__cxa_begin_catch": unsafe extern "C" fn(Exception) -> *mut c_void,
    end_catch = "__cxa_end_catch": unsafe extern "C-unwind" fn(),
    globals = "__cxa_get_globals": unsafe extern "C" fn() -> NonNull<Globals>,
    terminate = "_ZSt9terminatev": Terminator,
    terminate_handler = "_ZSt13get_terminatev": unsafe extern "C" fn() -> Option<Terminator>,
}

type Addresses = [usize; NAMES.len()];

unsafe extern "C" {
    safe static objc_weak_cxx_functions: Addresses;
}

static LINKED: AtomicPtr<Library> = AtomicPtr::new(ptr::null_mut());

/// The library that serves each code address asked about, where none is linked.
pub static LATE: Mutex<BTreeMap<usize, &'static Library>> = Mutex::new(Rank::Exceptions, BTreeMap::new());

/// A C++ library that stays loaded.
pub struct Library {
    functions: Functions,
    dialect: Dialect,
}

impl Library {
    /// The library that was there when the runtime was linked or loaded.
    #[inline]
    pub fn linked() -> Option<&'static Self> {
        if objc_weak_cxx_functions[0] == 0 {
            return None;
        }
        // SAFETY: the pointer is null or a box that is never freed.
        unsafe { LINKED.load(Ordering::Acquire).as_ref() }.or_else(Self::examine_linked)
    }

    /// Threads may race here. Waiting for one another instead could hang the child of a `fork`.
    #[cold]
    fn examine_linked() -> Option<&'static Self> {
        let library = Box::into_raw(Box::new(Self::new(objc_weak_cxx_functions)?));
        if LINKED.compare_exchange(ptr::null_mut(), library, Ordering::AcqRel, Ordering::Acquire).is_err() {
            // SAFETY: the box was not published.
            drop(unsafe { Box::from_raw(library) });
        }
        Self::linked()
    }

    /// The library that the code at `address` calls.
    pub fn serving(address: usize) -> Option<&'static Self> {
        Self::linked().or_else(|| Self::find_late(address))
    }

    /// The library that counts `exception` as one of its own.
    #[inline]
    pub fn owning(exception: Exception) -> Option<&'static Self> {
        let dialect = Dialect::of(exception)?;
        let is_owner = |library: &&Self| library.dialect == dialect;
        Self::linked().filter(is_owner).or_else(|| {
            // A record's maker is the runtime, but the library that adopted it has been found before.
            let known = LATE.lock().values().copied().find(is_owner);
            known.or_else(|| Self::find_late(exception.maker()).filter(is_owner))
        })
    }

    #[cold]
    fn find_late(address: usize) -> Option<&'static Self> {
        if let Some(&library) = LATE.lock().get(&address) {
            return Some(library);
        }
        let image = open_image(address);
        let library = Self::look_up(libc::RTLD_DEFAULT).or_else(|| Self::look_up(image?.as_ptr()))?;
        Some(LATE.lock().entry(address).or_insert_with(|| Box::leak(Box::new(library))))
    }

    fn look_up(scope: *mut c_void) -> Option<Self> {
        Self::new(std::array::from_fn(|index| {
            // SAFETY: the scope is open, and the name ends in a NUL.
            unsafe { libc::dlsym(scope, NAMES[index].as_ptr().cast()) }.expose_provenance()
        }))
    }

    fn new(addresses: Addresses) -> Option<Self> {
        if addresses.contains(&0) {
            return None;
        }
        // SAFETY: these are the addresses of the functions named, in order.
        let functions = unsafe { mem::transmute::<Addresses, Functions>(addresses) };
        Dialect::ALL.into_iter().map(|dialect| Self { functions, dialect }).find(Self::speaks_its_dialect)
    }

    /// A library counts the handlers of its own exceptions only. Asking so is right even where both
    /// libraries are loaded, unlike looking for a symbol that only one of them has.
    fn speaks_its_dialect(&self) -> bool {
        let globals = self.globals();
        let (caught, in_flight) = (globals.caught.replace(ptr::null_mut()), globals.in_flight.get());
        let mut prefix = Prefix::empty(self.dialect.class());
        // SAFETY: the library forgets the exception below, before the prefix goes.
        let sample = unsafe { Prefix::exception(NonNull::from(&mut prefix)) };
        self.begin_catch(sample);
        globals.caught.set(caught);
        globals.in_flight.set(in_flight);
        self.state(&sample).is_some_and(|state| state.handler_count.get() == 1)
    }

    /// The calling thread's state.
    fn globals(&self) -> &Globals {
        // SAFETY: the state lasts as long as the thread, and `Globals` cannot leave it.
        unsafe { (self.functions.globals)().as_ref() }
    }

    /// The C++ fields of `exception`, unless it is foreign to this library.
    fn state<'a>(&self, exception: &'a Exception) -> Option<&'a State> {
        // SAFETY: its class says that it is a C++ exception.
        (Dialect::of(*exception) == Some(self.dialect)).then(|| unsafe { State::of(exception) })
    }

    /// Turns a record that is about to fly, or flying, into an exception of this library.
    pub(in crate::exception) fn adopt(&self, record: Exception) {
        // SAFETY: a record has the C++ fields, and `std::get_terminate` has no precondition.
        unsafe {
            record.as_ptr().as_ref().class.set(self.dialect.class());
            let state = State::of(&record);
            state.terminate_handler.set((self.functions.terminate_handler)());
            state.unexpected_handler.set(Some(self.functions.terminate));
        }
        self.count_in_flight(1);
    }

    /// Changes what `std::uncaught_exceptions` gives.
    pub fn count_in_flight(&self, change: c_int) {
        let in_flight = &self.globals().in_flight;
        in_flight.set(in_flight.get().wrapping_add_signed(change));
    }

    pub fn personality(&self, phase: Phase, exception: Exception, frame: Frame) -> Verdict {
        // SAFETY: these are the unwinder's own arguments, for a frame whose table holds C++ types.
        unsafe { (self.functions.personality)(1, phase, exception.class(), exception, frame) }
    }

    pub fn begin_catch(&self, exception: Exception) {
        // SAFETY: the exception is live.
        unsafe { (self.functions.begin_catch)(exception) };
    }

    /// Ends the innermost handler, which may destroy its exception.
    pub fn end_catch(&self) {
        // SAFETY: callers pair this with `begin_catch`.
        unsafe { (self.functions.end_catch)() };
    }

    pub fn terminate(&self) -> ! {
        // SAFETY: `std::terminate` has no precondition.
        unsafe { (self.functions.terminate)() }
    }

    /// The exception of the innermost C++ handler, unless that handler has rethrown it.
    pub fn handled(&self) -> Option<Exception> {
        let caught = NonNull::new(self.globals().caught.get())?;
        // SAFETY: the library lists every exception, foreign ones too, by this distance from its header.
        let exception = unsafe { Exception::from_ptr(caught.byte_add(self.dialect.header_offset()).cast()) };
        self.state(&exception).is_none_or(|state| state.handler_count.get() > 0).then_some(exception)
    }

    /// What `__cxa_begin_catch` gives a catch-all for `exception`.
    pub fn catch_all_value(&self, exception: Exception) -> *mut c_void {
        match (self.state(&exception).and(layout::thrown(exception)), self.dialect) {
            (Some(thrown), _) => thrown.value.as_ptr(),
            (None, Dialect::Gnu) => ptr::null_mut(),
            (None, Dialect::Llvm) => layout::own_value(exception).as_ptr(),
        }
    }

    /// Does the bookkeeping of `throw;`, so that the end of the handler does not destroy `exception`.
    pub fn mark_rethrown(&self, exception: Exception) {
        match self.state(&exception) {
            Some(state) => {
                state.handler_count.set(-state.handler_count.get().abs());
                self.count_in_flight(1);
            }
            None => self.globals().caught.set(ptr::null_mut()),
        }
    }
}

/// Opens the image that contains `address` for good, which keeps its libraries loaded too.
fn open_image(address: usize) -> Option<NonNull<c_void>> {
    image::open_loaded(image::locate(address)?.path(), 0)
}
