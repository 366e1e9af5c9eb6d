//! The personality of frames whose handlers name their classes by strings. Takes no lock.

use std::ffi::c_void;
use std::ptr::{self, NonNull};

use crate::abi::Text;
use crate::exception::cxx::layout::{self, Dialect, State};
use crate::exception::cxx::type_info::TypeInfo;
use crate::exception::record::{self, Payload};
use crate::exception::throw::trace;
use crate::exception::unwind::{Exception, Frame, Landing, Phase, Verdict};
use crate::exception::{boxing, direct, hooks};
use crate::model::{Class, Id};

/// How compiled handlers take an exception.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Convention {
    /// They receive the exception, and call `objc_begin_catch` and `objc_end_catch`.
    Gnustep,
    /// They receive the object and call nothing. `@catch (id)` is written as a catch-all, so a catch-all
    /// cannot be given what is not an object.
    Gcc,
}

#[inline]
pub fn objc(convention: Convention, phase: Phase, exception: Exception, frame: Frame) -> Verdict {
    if phase.is_cleanup() {
        let Some(landing) = frame.landing() else {
            direct::resume(exception, frame);
            return Verdict::CONTINUE;
        };
        return frame.clean_up(&landing, exception);
    }
    match Payload::of(exception) {
        Payload::Object(object) => for_object(convention, phase, exception, object, frame),
        Payload::Foreign => for_foreign(convention, phase, exception, frame),
    }
}

/// # Safety
/// `entry` is a handler's type entry. One that is a C++ type reads as a short string that names no class.
unsafe fn class_name(entry: NonNull<c_void>) -> Text {
    // SAFETY: the caller's promise; the upper bytes of a type's first word are zero.
    unsafe { Text::from_ptr(entry.as_ptr().cast()).unwrap_unchecked() }
}

#[inline]
fn for_object(
    convention: Convention,
    phase: Phase,
    exception: Exception,
    object: Option<Id>,
    frame: Frame,
) -> Verdict {
    // SAFETY: only records and C++ exceptions carry objects.
    let state = unsafe { State::of(&exception) };
    if phase.is_handler_frame() {
        let (landing_pad, selector) = (state.landing_pad.get(), state.selector.get());
        return frame.land(landing_pad, hand_over(convention, exception, object), selector);
    }
    let Some(landing) = frame.landing() else { return Verdict::CONTINUE };
    // SAFETY: the entry is from this frame's table.
    let selector =
        landing.find_handler(|selector, entry| unsafe { catches(entry, object) }.then_some(selector));
    let Some(selector) = selector else { return Verdict::CONTINUE };
    state.landing_pad.set(landing.pad());
    state.selector.set(selector);
    Verdict::HANDLER_FOUND
}

/// Whether a handler takes `object`.
///
/// # Safety
/// `entry` is the handler's type entry.
#[inline(always)]
pub(in crate::exception) unsafe fn catches(entry: Option<NonNull<c_void>>, object: Option<Id>) -> bool {
    // SAFETY: the caller's promise.
    let name = entry.map(|entry| unsafe { class_name(entry) });
    name.is_none_or(|name| name == Text::new(c"@id") || hooks::class_catches(name, object))
}

/// What the landing pad of the handler that takes `object` receives. The exception may then be gone.
#[inline(always)]
pub(in crate::exception) fn hand_over(
    convention: Convention,
    exception: Exception,
    object: Option<Id>,
) -> *mut c_void {
    trace("catching", exception);
    match convention {
        Convention::Gnustep => exception.as_ptr().as_ptr().cast(),
        Convention::Gcc => {
            // SAFETY: the exception has arrived, and the handler never sees it.
            unsafe { record::unwrap(exception) };
            object.map_or(ptr::null_mut(), Id::as_ptr)
        }
    }
}

/// The ways in which a handler can take an exception that is no object.
enum ForeignCatch {
    All,
    Boxed(Class),
    /// A C++ `catch` under clang's GCC ABI, and the value that it receives.
    Cxx(*mut c_void),
}

#[inline(never)]
fn for_foreign(convention: Convention, phase: Phase, exception: Exception, frame: Frame) -> Verdict {
    let Some(landing) = frame.landing() else { return Verdict::CONTINUE };
    let found = find_foreign_handler(convention, phase, exception, &landing);
    if phase.is_search() {
        return if found.is_some() { Verdict::HANDLER_FOUND } else { Verdict::CONTINUE };
    }
    let Some((selector, catch)) = found else { return frame.clean_up(&landing, exception) };
    match catch {
        ForeignCatch::All => {}
        ForeignCatch::Boxed(class) => {
            let (wrapper, object) = boxing::wrap(exception, class);
            return frame.land(landing.pad(), hand_over(convention, wrapper, object), selector);
        }
        // SAFETY: only a C++ exception matches a C++ type.
        ForeignCatch::Cxx(value) => unsafe { State::of(&exception) }.caught_value.set(value),
    }
    trace("catching", exception);
    frame.land(landing.pad(), exception.as_ptr().as_ptr().cast(), selector)
}

fn find_foreign_handler(
    convention: Convention,
    phase: Phase,
    exception: Exception,
    landing: &Landing,
) -> Option<(i32, ForeignCatch)> {
    let box_class = if phase.is_forced() { None } else { boxing::class_for(exception) };
    let takes = |entry: NonNull<c_void>| {
        // SAFETY: the entry is from this frame's table.
        if let Some(class) = box_class.filter(|class| class.name_text() == unsafe { class_name(entry) }) {
            return Some(ForeignCatch::Boxed(class));
        }
        let dialect = Dialect::of(exception).filter(|_| convention == Convention::Gcc)?;
        // SAFETY: as above.
        unsafe { TypeInfo::from_entry(entry) }?
            .catch(&layout::thrown(exception)?, dialect)
            .map(ForeignCatch::Cxx)
    };
    landing.find_handler(|selector, entry| match entry {
        Some(entry) => takes(entry).map(|catch| Some((selector, catch))),
        // Inlining can leave entries after a catch-all, but no code for them, so it ends the search.
        None => Some((convention == Convention::Gnustep).then_some((selector, ForeignCatch::All))),
    })?
}
