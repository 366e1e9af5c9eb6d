//! Typed handles on the system unwinder: an exception in flight, and the frame that it has reached.

use std::cell::Cell;
use std::ffi::{c_int, c_void};
use std::ptr::{self, NonNull};
use std::slice;

use super::lsda::{self, Action, CallSite, Pointer};
use crate::sys::fatal;

/// `struct _Unwind_Exception`, the part of every exception that belongs to no language.
#[repr(C, align(16))]
pub struct UnwindHeader {
    pub(super) class: Cell<u64>,
    cleanup: Option<unsafe extern "C-unwind" fn(c_int, Exception)>,
    /// The unwinder's own words. In libgcc and in LLVM the first is zero unless the unwind is forced,
    /// and the second is then the stack pointer of the frame that the search chose.
    private: [Cell<usize>; 2],
}

impl UnwindHeader {
    pub(super) fn new(class: u64, cleanup: Option<unsafe extern "C-unwind" fn(c_int, Exception)>) -> Self {
        Self { class: Cell::new(class), cleanup, private: Default::default() }
    }
}

/// An exception of any language. It stays valid until it is deleted.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(transparent)]
pub struct Exception(NonNull<UnwindHeader>);

impl Exception {
    /// # Safety
    /// `header` is a live exception's, with the fields around it that its class implies.
    pub(super) unsafe fn from_ptr(header: NonNull<UnwindHeader>) -> Self {
        Self(header)
    }

    pub(super) fn as_ptr(self) -> NonNull<UnwindHeader> {
        self.0
    }

    fn header(&self) -> &UnwindHeader {
        // SAFETY: the handle's invariant.
        unsafe { self.0.as_ref() }
    }

    /// The eight characters that name the exception's language and vendor.
    pub(super) fn class(self) -> u64 {
        self.header().class.get()
    }

    /// Whether this is `pthread_exit` or a cancellation, which no handler may stop.
    pub(super) fn is_forced(self) -> bool {
        self.header().private[0].get() != 0
    }

    /// The stack pointer of the frame that the search chose.
    pub(super) fn handler_frame(self) -> usize {
        self.header().private[1].get()
    }

    /// Ends a search as the system's unwinder would, so that it can do any part of the second pass.
    pub(super) fn set_handler_frame(self, stack_pointer: usize) {
        self.header().private[0].set(0);
        self.header().private[1].set(stack_pointer);
    }

    /// An address in the library that made the exception.
    pub(super) fn maker(self) -> usize {
        self.header().cleanup.map_or(0, |cleanup| cleanup as usize)
    }

    /// Throws the exception. Returns only if nothing would catch it.
    #[inline(always)]
    pub(super) fn raise(self) {
        // SAFETY: the exception is live.
        unsafe { _Unwind_RaiseException(self) };
    }

    /// As `raise`, for an exception that was caught; a forced unwind carries on.
    #[inline(always)]
    pub(super) fn raise_again(self) {
        // `_Unwind_Resume_or_Rethrow` would do, but it is one more frame to walk twice.
        if self.is_forced() {
            // SAFETY: the exception is live.
            unsafe { _Unwind_Resume(self) };
        }
        self.raise();
    }

    /// # Safety
    /// The caller owns the exception, and nobody uses it afterwards.
    pub(super) unsafe fn delete(self) {
        // SAFETY: the caller's promise.
        unsafe { _Unwind_DeleteException(self) };
    }
}

/// `_Unwind_Action`: what the unwinder asks of a personality routine.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Phase(c_int);

impl Phase {
    /// The first pass, which looks for a handler and changes nothing.
    pub(super) fn is_search(self) -> bool {
        self.0 & 1 != 0
    }

    /// The second pass, at the frame that the first one chose.
    pub(super) fn is_handler_frame(self) -> bool {
        self.0 & 4 != 0
    }

    /// The second pass, on the way to that frame.
    pub(super) fn is_cleanup(self) -> bool {
        !self.is_search() && !self.is_handler_frame() && !self.is_forced()
    }

    /// The only pass of a forced unwind.
    pub(super) fn is_forced(self) -> bool {
        self.0 & 8 != 0
    }
}

/// `_Unwind_Reason_Code`: a personality routine's answer.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(transparent)]
pub struct Verdict(c_int);

impl Verdict {
    pub const UNKNOWN_VERSION: Self = Self(3);
    pub(super) const HANDLER_FOUND: Self = Self(6);
    pub(super) const INSTALL: Self = Self(7);
    pub(super) const CONTINUE: Self = Self(8);
}

/// `struct _Unwind_Context *`, valid during one call of a personality routine.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Frame(NonNull<c_void>);

impl Frame {
    pub(super) fn function_start(self) -> usize {
        // SAFETY: the handle's invariant.
        unsafe { _Unwind_GetRegionStart(self) }
    }

    pub(super) fn stack_pointer(self) -> usize {
        // SAFETY: the handle's invariant.
        unsafe { _Unwind_GetCFA(self) }
    }

    /// Where the function wants to see an exception from the call that it is in, if anywhere.
    #[inline(always)]
    pub(super) fn landing(self) -> Option<Landing> {
        let mut is_exact = 0;
        // SAFETY: the handle's invariant. The table stays mapped while its function runs.
        unsafe {
            let table = NonNull::new(_Unwind_GetLanguageSpecificData(self))?;
            let ip = _Unwind_GetIPInfo(self, &raw mut is_exact);
            // Unless a signal interrupted the frame, this is a return address: the call is just before it.
            Landing::find(table, self.function_start(), ip - usize::from(is_exact == 0))
        }
    }

    /// Makes the frame go on at `landing_pad`, which receives `value` and `selector`.
    pub(super) fn land(self, landing_pad: usize, value: *mut c_void, selector: i32) -> Verdict {
        // SAFETY: the handle's invariant. Landing pads take DWARF registers 0 and 1 on both architectures.
        unsafe {
            _Unwind_SetGR(self, 0, value.expose_provenance());
            _Unwind_SetGR(self, 1, selector as usize);
            _Unwind_SetIP(self, landing_pad);
        }
        Verdict::INSTALL
    }

    /// Runs the frame's cleanups, if it has any, for an exception that it does not catch.
    pub(super) fn clean_up(self, landing: &Landing, exception: Exception) -> Verdict {
        if landing.has_cleanup() {
            self.land(landing.pad(), exception.as_ptr().as_ptr().cast(), 0)
        } else {
            Verdict::CONTINUE
        }
    }
}

#[inline(always)]
fn well_formed<T>(function_start: usize, parsed: Result<T, lsda::Malformed>) -> T {
    #[cold]
    fn refuse_table(function_start: usize) -> ! {
        fatal!("the exception table of the function at {function_start:#x} is malformed")
    }
    parsed.unwrap_or_else(|_| refuse_table(function_start))
}

/// A call's landing pad, with what it can do.
pub(super) struct Landing {
    function_start: usize,
    table: lsda::Table<'static>,
    site: CallSite,
}

impl Landing {
    /// The landing pad for the instruction at `ip`, if it has one.
    ///
    /// # Safety
    /// `table` is the exception table of the function, and stays mapped while the result is used.
    #[inline(always)]
    pub unsafe fn find(table: NonNull<u8>, function_start: usize, ip: usize) -> Option<Self> {
        // SAFETY: the compiler wrote a header here, and the parser takes no byte beyond it.
        let header_bytes = (0..).map(|offset| unsafe { table.add(offset).read() });
        let header = well_formed(function_start, lsda::Header::parse(header_bytes, table.addr().get()));
        // SAFETY: the table is constant, and has this length.
        let bytes = unsafe { slice::from_raw_parts(table.as_ptr(), header.table_length()) };
        let table = lsda::Table::new(header, bytes);
        let site = well_formed(function_start, table.call_site(function_start, ip))?;
        Some(Self { function_start, table, site })
    }

    pub fn pad(&self) -> usize {
        self.site.landing_pad
    }

    pub fn is_plain_cleanup(&self) -> bool {
        self.site.is_plain_cleanup()
    }

    /// Offers each handler's selector and type entry (`None` for a catch-all) until `choose` takes one.
    #[inline(always)]
    pub fn find_handler<T>(
        &self,
        mut choose: impl FnMut(i32, Option<NonNull<c_void>>) -> Option<T>,
    ) -> Option<T> {
        well_formed(
            self.function_start,
            self.table.find_action(self.site, |action| {
                let Action::Catch { selector, caught_type } = action else { return None };
                let entry = match caught_type {
                    Pointer::Null => ptr::null_mut(),
                    Pointer::Direct(address) => ptr::with_exposed_provenance_mut(address),
                    // SAFETY: the compiler emitted this word for the table to point at.
                    Pointer::Indirect(address) => unsafe {
                        *ptr::with_exposed_provenance::<*mut c_void>(address)
                    },
                };
                choose(selector, NonNull::new(entry))
            }),
        )
    }

    #[inline]
    pub fn has_cleanup(&self) -> bool {
        let found = self.table.find_action(self.site, |action| (action == Action::Cleanup).then_some(()));
        well_formed(self.function_start, found).is_some()
    }
}

unsafe extern "C-unwind" {
    fn _Unwind_RaiseException(exception: Exception) -> c_int;
    fn _Unwind_Resume(exception: Exception) -> !;
    fn _Unwind_DeleteException(exception: Exception);
}

unsafe extern "C" {
    fn _Unwind_GetLanguageSpecificData(frame: Frame) -> *mut u8;
    fn _Unwind_GetCFA(frame: Frame) -> usize;
    fn _Unwind_GetRegionStart(frame: Frame) -> usize;
    fn _Unwind_GetIPInfo(frame: Frame, is_exact: *mut c_int) -> usize;
    fn _Unwind_SetGR(frame: Frame, register: c_int, value: usize);
    fn _Unwind_SetIP(frame: Frame, ip: usize);
}
