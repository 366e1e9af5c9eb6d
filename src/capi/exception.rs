//! `<objc/objc-exception.h>`, and the entry points that compiled handlers and the unwinder use.

use std::ffi::{c_int, c_void};
use std::sync::atomic::Ordering;

use crate::exception::hooks::{self, Matcher, Preprocessor, UncaughtHandler};
use crate::exception::personality::{self, Convention};
use crate::exception::{self, Exception, Frame, Phase, Verdict};
use crate::sys::fatal;

#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn objc_exception_throw(object: *mut c_void) -> ! {
    // SAFETY: the caller passes an object, nil, or what its handler received.
    unsafe { exception::throw(object) }
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_exception_rethrow(exception: *mut c_void) -> ! {
    exception::rethrow(exception)
}

#[unsafe(no_mangle)]
pub extern "C" fn objc_begin_catch(exception: Option<Exception>) -> *mut c_void {
    exception::begin_catch(exception.unwrap_or_else(|| fatal!("objc_begin_catch was given no exception")))
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_end_catch() {
    exception::end_catch();
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_terminate() -> ! {
    exception::terminate()
}

#[unsafe(no_mangle)]
pub extern "C" fn objc_setUncaughtExceptionHandler(
    handler: Option<UncaughtHandler>,
) -> Option<UncaughtHandler> {
    hooks::UNCAUGHT_HANDLER.replace(handler)
}

#[unsafe(no_mangle)]
pub extern "C" fn objc_setExceptionPreprocessor(preprocessor: Option<Preprocessor>) -> Preprocessor {
    hooks::PREPROCESSOR.replace(preprocessor).unwrap_or(hooks::default_preprocessor)
}

#[unsafe(no_mangle)]
pub extern "C" fn objc_setExceptionMatcher(matcher: Option<Matcher>) -> Matcher {
    hooks::MATCHER.replace(matcher).unwrap_or(hooks::default_matcher)
}

#[unsafe(no_mangle)]
pub extern "C" fn objc_set_apple_compatible_objcxx_exceptions(enabled: c_int) -> c_int {
    hooks::MATCH_DYNAMIC_CLASS.swap(enabled != 0, Ordering::Relaxed).into()
}

/// Asks `routine` only if the unwinder speaks the version of the protocol that it does.
#[inline(always)]
fn in_version(version: c_int, routine: impl FnOnce() -> Verdict) -> Verdict {
    if version == 1 { routine() } else { Verdict::UNKNOWN_VERSION }
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn __gnu_objc_personality_v0(
    version: c_int,
    phase: Phase,
    _class: u64,
    exception: Exception,
    frame: Frame,
) -> Verdict {
    in_version(version, || personality::objc(Convention::Gcc, phase, exception, frame))
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn __gnustep_objc_personality_v0(
    version: c_int,
    phase: Phase,
    _class: u64,
    exception: Exception,
    frame: Frame,
) -> Verdict {
    in_version(version, || personality::objc(Convention::Gnustep, phase, exception, frame))
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn __gnustep_objcxx_personality_v0(
    version: c_int,
    phase: Phase,
    _class: u64,
    exception: Exception,
    frame: Frame,
) -> Verdict {
    in_version(version, || personality::objcxx(phase, exception, frame))
}
