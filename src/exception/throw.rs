//! Throwing, rethrowing, and what happens when nothing catches. Takes no lock.
//!
//! Each frame adds to a throw's cost, and `direct` cannot pass one that has a Rust cleanup. So the work is
//! done in functions that have returned before the unwinding starts.

use std::ffi::c_void;
use std::fmt;

use super::cxx::library::Library;
use super::record::{self, Payload, Record};
use super::unwind::Exception;
use super::{boxing, direct, handlers, hooks, personality};
use crate::model::Id;
use crate::sys::options::Opt;
use crate::sys::{Printable, fatal, report};

/// Throws `value`: an object, nil, or what a catch-all received.
///
/// # Safety
/// `value` is one of those.
#[inline(always)]
pub unsafe fn throw(value: *mut c_void) -> ! {
    // SAFETY: the caller's promise.
    let exception = unsafe { prepare_throw(value) };
    direct::raise(exception);
    exception.raise();
    nothing_catches_new(exception)
}

/// Sends on the exception at `address` that a handler has, or else the innermost handler's.
#[inline(always)]
pub fn rethrow(address: *mut c_void) -> ! {
    send_on(prepare_rethrow(address))
}

#[inline(always)]
pub(super) fn send_on(exception: Exception) -> ! {
    direct::raise(exception);
    exception.raise_again();
    nothing_catches(exception)
}

#[inline(never)]
unsafe fn prepare_throw(value: *mut c_void) -> Exception {
    // `@throw;` is compiled as a throw of whatever the handler received.
    if value == handlers::foreign_token() {
        rethrow(handlers::innermost_foreign().map_or(value, |exception| exception.as_ptr().as_ptr().cast()));
    }
    if let Some(library) = personality::last_cxx_library()
        && let Some(exception) = library.handled()
        && library.catch_all_value(exception) == value
    {
        library.mark_rethrown(exception);
        trace("rethrowing", exception);
        send_on(exception);
    }

    // SAFETY: what is left is an object or nil.
    let mut object = unsafe { Id::from_ptr(value) };
    if let Some(object) = object {
        boxing::rethrow_if_box(object);
    }
    if let Some(preprocess) = hooks::PREPROCESSOR.get() {
        // SAFETY: the program set the hook to be called so.
        object = unsafe { preprocess(object) };
    }
    let exception = Record::create(object);
    trace("throwing", exception);
    exception
}

#[inline(never)]
fn prepare_rethrow(address: *mut c_void) -> Exception {
    // On Apple's runtime the call takes no argument, so an address that we do not know is no error.
    let Some(exception) = handlers::find(address).or_else(handlers::innermost) else {
        fatal!("objc_exception_rethrow was called while no exception was being handled")
    };
    handlers::mark_rethrown(exception);
    trace("rethrowing", exception);
    exception
}

/// Frees the record first, since the program's handler may leave by `longjmp` or `pthread_exit`.
#[cold]
#[inline(never)]
fn nothing_catches_new(exception: Exception) -> ! {
    let Payload::Object(object) = Payload::of(exception) else { nothing_catches(exception) };
    // SAFETY: the exception was never thrown, so nobody else has it.
    unsafe { record::unwrap(exception) };
    die_of(object)
}

#[cold]
#[inline(never)]
fn nothing_catches(exception: Exception) -> ! {
    if let Payload::Object(object) = Payload::of(exception) {
        die_of(object);
    }
    if let Some(library) = Library::owning(exception) {
        library.begin_catch(exception);
        library.terminate();
    }
    fatal!("uncaught {}", Described::exception(exception))
}

fn die_of(object: Option<Id>) -> ! {
    // The handler may free the object.
    let description = Described::Object(object).to_string();
    if let Some(handler) = hooks::UNCAUGHT_HANDLER.get() {
        // SAFETY: the program set the hook to be called so.
        unsafe { handler(object) };
    }
    fatal!("uncaught {description}")
}

/// Ends the program as if the exception that is being handled had not been caught.
pub fn terminate() -> ! {
    let library = Library::linked().or_else(personality::last_cxx_library);
    if let Some(exception) = handlers::innermost().or_else(|| library?.handled()) {
        nothing_catches(exception);
    }
    report!("objc_terminate was called while no exception was being handled");
    library.map_or_else(|| std::process::abort(), |library| library.terminate())
}

/// Prints one step of an exception's life, under `OBJC_PRINT_EXCEPTIONS`.
#[inline]
pub(super) fn trace(step: &str, exception: Exception) {
    #[cold]
    fn print(step: &str, exception: Exception) {
        report!("EXCEPTIONS: {step} {}", Described::exception(exception));
    }
    if Opt::PrintExceptions.is_on() {
        print(step, exception);
    }
}

enum Described {
    Object(Option<Id>),
    Foreign(Exception),
}

impl Described {
    fn exception(exception: Exception) -> Self {
        match Payload::of(exception) {
            Payload::Object(object) => Self::Object(object),
            Payload::Foreign => Self::Foreign(exception),
        }
    }
}

impl fmt::Display for Described {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Object(object) => match object.zip(object.and_then(Id::class)) {
                Some((object, class)) => write!(out, "exception of class {class} ({:#x})", object.addr()),
                None => out.write_str("exception nil"),
            },
            Self::Foreign(exception) if exception.is_forced() => out.write_str("thread exit"),
            Self::Foreign(exception) => {
                let class = exception.class().to_be_bytes();
                write!(
                    out,
                    "foreign exception \"{}\"",
                    Printable(class.strip_suffix(b"\0").unwrap_or(&class))
                )
            }
        }
    }
}
