//! The personality of Objective-C++ frames, whose handlers name C++ types and call the C++ library.
//!
//! The library's own routine does the matching, through our type infos. Takes no lock of its own.

use std::cell::Cell;

use crate::exception::cxx::library::Library;
use crate::exception::direct;
use crate::exception::record::Record;
use crate::exception::throw::{send_on, trace};
use crate::exception::unwind::{Exception, Frame, Phase, Verdict};
use crate::sys::fatal;

thread_local! {
    static LAST_LIBRARY: Cell<Option<&'static Library>> = const { Cell::new(None) };
}

/// The C++ library of the last Objective-C++ handler that this thread entered.
pub(in crate::exception) fn last_cxx_library() -> Option<&'static Library> {
    LAST_LIBRARY.get()
}

pub fn objcxx(phase: Phase, exception: Exception, frame: Frame) -> Verdict {
    let Some(landing) = frame.landing() else {
        if phase.is_cleanup() {
            direct::resume(exception, frame);
        }
        return Verdict::CONTINUE;
    };
    let library = Library::serving(frame.function_start());
    if let Some(library) = library {
        finish_rethrow_from_finally(library, phase, exception);
    }
    if landing.is_plain_cleanup() {
        return if phase.is_search() { Verdict::CONTINUE } else { frame.clean_up(&landing, exception) };
    }
    let Some(library) = library else {
        fatal!(
            "the Objective-C++ function at {:#x} has a C++ library whose symbols are hidden; \
             export __gxx_personality_v0, __cxa_*, std::terminate and std::get_terminate",
            frame.function_start()
        )
    };
    if Record::is_unadopted(exception) {
        library.adopt(exception);
    }
    if phase.is_handler_frame() {
        trace("catching", exception);
    }
    LAST_LIBRARY.set(Some(library));
    library.personality(phase, exception, frame)
}

/// Clang ends `@finally` by raising the caught exception directly. The C++ library is not told, and would
/// destroy the exception in flight; and nothing is ready for the raise to return. The function with the
/// `@finally` is the first that the unwinder asks about, so both are put right here.
fn finish_rethrow_from_finally(library: &Library, phase: Phase, exception: Exception) {
    if library.handled() == Some(exception) {
        library.mark_rethrown(exception);
        trace("rethrowing", exception);
        if phase.is_search() {
            send_on(exception);
        }
    }
}
