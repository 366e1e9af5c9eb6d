//! Each thread's stack of the handlers that are running in Objective-C code of the gnustep ABIs.
//!
//! Objective-C++ handlers are on the C++ library's stack instead, and the GCC ABI does not tell when a
//! handler ends. Takes no lock.

use std::cell::Cell;
use std::ffi::c_void;
use std::ptr::{self, NonNull};

use super::cxx::library::Library;
use super::record::Payload;
use super::unwind::Exception;
use crate::model::Id;
use crate::sys::fatal;

/// What the end of a handler must do with its exception.
#[derive(Clone, Copy)]
enum Duty {
    Delete,
    /// The exception has been rethrown, or an outer handler has it too.
    Nothing,
    /// The C++ library counts the handlers of its own exceptions.
    Tell(&'static Library),
}

struct Handler {
    exception: Exception,
    is_foreign: bool,
    duty: Cell<Duty>,
    outer: Option<NonNull<Handler>>,
}

thread_local! {
    static INNERMOST: Cell<Option<NonNull<Handler>>> = const { Cell::new(None) };
}

/// What a catch-all receives for a foreign exception. It can only pass it back, by `@throw;`.
pub(super) fn foreign_token() -> *mut c_void {
    static TOKEN: usize = 0;
    (&raw const TOKEN).cast_mut().cast()
}

/// The running handlers, innermost first. Use the result before any of them can end.
fn running<'a>() -> impl Iterator<Item = &'a Handler> {
    // SAFETY: the list is this thread's, and a node is freed only when its handler ends.
    std::iter::successors(INNERMOST.get(), |handler| unsafe { handler.as_ref() }.outer)
        // SAFETY: as above.
        .map(|handler| unsafe { handler.as_ref() })
}

/// Starts a handler, and gives it the thrown object.
pub fn begin_catch(exception: Exception) -> *mut c_void {
    let payload = Payload::of(exception);
    let is_foreign = matches!(payload, Payload::Foreign);
    let duty = if let Some(library) = Library::owning(exception) {
        library.begin_catch(exception);
        Duty::Tell(library)
    } else if let Some(outer) = outermost_rethrower(exception) {
        outer.duty.set(Duty::Delete);
        Duty::Nothing
    } else {
        Duty::Delete
    };
    let handler = Handler { exception, is_foreign, duty: Cell::new(duty), outer: INNERMOST.get() };
    INNERMOST.set(Some(NonNull::from(Box::leak(Box::new(handler)))));
    match payload {
        Payload::Object(object) => object.map_or(ptr::null_mut(), Id::as_ptr),
        Payload::Foreign => foreign_token(),
    }
}

/// The handler that rethrew `exception` and is still running, if the exception was caught inside it.
fn outermost_rethrower<'a>(exception: Exception) -> Option<&'a Handler> {
    running().filter(|handler| handler.exception == exception).last()
}

/// Ends the innermost handler.
pub fn end_catch() {
    let Some(handler) = INNERMOST.get() else {
        fatal!("objc_end_catch was called while no exception was being handled")
    };
    // SAFETY: `begin_catch` leaked this box, and the next line unlinks it.
    let Handler { exception, duty, outer, .. } = *unsafe { Box::from_raw(handler.as_ptr()) };
    INNERMOST.set(outer);
    match duty.get() {
        Duty::Nothing => {}
        Duty::Tell(library) => library.end_catch(),
        // `@finally` and `@catch (...)` look alike, so both see a thread exit. Neither may stop it.
        Duty::Delete if exception.is_forced() => exception.raise_again(),
        // SAFETY: this was the last handler to have the exception.
        Duty::Delete => unsafe { exception.delete() },
    }
}

/// The exception of the innermost handler.
pub(super) fn innermost() -> Option<Exception> {
    running().next().map(|handler| handler.exception)
}

pub(super) fn innermost_foreign() -> Option<Exception> {
    running().find(|handler| handler.is_foreign).map(|handler| handler.exception)
}

/// The exception at `address`, if a running handler has it.
pub(super) fn find(address: *mut c_void) -> Option<Exception> {
    running().map(|handler| handler.exception).find(|exception| exception.as_ptr().as_ptr().cast() == address)
}

/// Makes the handlers of `exception` leave it alive when they end.
pub(super) fn mark_rethrown(exception: Exception) {
    for handler in running().filter(|handler| handler.exception == exception) {
        match handler.duty.get() {
            Duty::Tell(library) => return library.mark_rethrown(exception),
            Duty::Delete => return handler.duty.set(Duty::Nothing),
            Duty::Nothing => {}
        }
    }
}
