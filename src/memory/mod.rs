//! Owning objects: reference counts, copies, weak references, autorelease pools and the return-value hand-off.
//!
//! The fast paths test one flag of the class. Everything else goes through `Counting`.

pub mod count;
pub mod handoff;
pub mod header;
mod last_release;
pub mod pins;
pub mod pool;
pub mod watchlist;
pub mod weak;

use crate::abi::Imp;
use crate::dispatch::{self, send_if_present};
use crate::model::{Flags, Id, Method};
use crate::selector::known::{self, Known};
use crate::sys::{image, thread};
use count::Released;
use last_release::finish_release;
pub use last_release::release_without_destroying;

/// How one of the three counting operations applies to an object.
#[derive(PartialEq)]
enum Counting {
    /// It lives forever, or is a value.
    Never,
    InHeader,
    ByMessage,
}

#[inline(always)]
fn is_fast(object: Id, flag: Flags) -> bool {
    object.untagged().is_some_and(|object| object.flags().contains(flag))
}

/// Whether the compiler, rather than the runtime, made an instance of a class with these flags.
#[inline(always)]
fn is_static(object: Id, flags: Flags) -> bool {
    flags.contains(Flags::UNCOUNTED)
        || flags.contains(Flags::HAS_STATIC_INSTANCES) && image::pinned_at(object.addr()).is_some()
}

#[inline(always)]
fn counting(object: Id, custom: Flags) -> Counting {
    let is_custom = !object.is_tagged() && object.flags() & (custom | Flags::UNCOUNTED) == custom;
    if is_custom { Counting::ByMessage } else { work_out_counting(object, custom) }
}

#[inline(never)]
fn work_out_counting(object: Id, custom: Flags) -> Counting {
    let Some(class) = object.class().filter(|_| !object.is_tagged()) else {
        return Counting::Never;
    };
    // A constant string's class may belong to an image that is not loaded yet.
    if !class.is_sealed() && image::locate(class.addr()).is_some() {
        return Counting::Never;
    }
    let flags = class.traits();
    if flags.contains(Flags::UNCOUNTED) {
        Counting::Never
    } else if flags.contains(custom) || !flags.contains(Flags::OPTS_IN_TO_COUNTING) {
        Counting::ByMessage
    } else if is_static(object, flags) {
        Counting::Never
    } else {
        Counting::InHeader
    }
}

/// Whether a root class's own counting methods may use the word before `object`.
#[inline(always)]
pub fn has_count(object: Id) -> bool {
    !object.is_tagged() && !is_static(object, object.flags())
}

/// The class's own method for a counting operation, if the cache has it at hand.
#[inline(always)]
fn cached_override(object: Id, custom: Flags, known: Known) -> Option<Imp> {
    let class = object.class().filter(|class| class.flags() & (custom | Flags::UNCOUNTED) == custom)?;
    dispatch::cached(class, known.key()).map(Method::imp)
}

/// Compilers turn a program's own counting messages into our calls, so these also reach a class
/// that lacks the method but forwards everything, as GNUstep's `NSZombie` does.
///
/// # Safety
/// The method returns an `R`.
unsafe fn send_counting<R>(object: Id, known: Known) -> Option<R> {
    let forwards = || dispatch::probe(object.class()?, known::FORWARD_INVOCATION.sel());
    // SAFETY: the caller's promise.
    unsafe {
        send_if_present(object, known).or_else(|| forwards().map(|_| dispatch::send0(object, known.sel())))
    }
}

#[inline(always)]
pub fn retain(object: Id) -> Id {
    retain_and_answer(object).unwrap_or(object)
}

/// Gives what the object's own `-retain` gives, so that calling it can be a jump.
#[inline(always)]
pub fn retain_and_answer(object: Id) -> Option<Id> {
    #[cold]
    #[inline(never)]
    extern "C-unwind" fn by_class(object: Id) -> Option<Id> {
        match cached_override(object, Flags::CUSTOM_RETAIN, known::RETAIN) {
            // SAFETY: `-retain` returns an object.
            Some(imp) => unsafe { dispatch::call0(imp, object, known::RETAIN.sel()) },
            None if object.flags().contains(Flags::UNCOUNTED) => Some(object),
            None => slowly(object),
        }
    }
    #[inline(never)]
    extern "C-unwind" fn slowly(object: Id) -> Option<Id> {
        match counting(object, Flags::CUSTOM_RETAIN) {
            Counting::Never => Some(object),
            Counting::InHeader => Some(retain_in_header(object)),
            // SAFETY: as above.
            Counting::ByMessage => unsafe { send_counting(object, known::RETAIN) }.unwrap_or(Some(object)),
        }
    }
    if is_fast(object, Flags::FAST_RETAIN) {
        return Some(retain_in_header(object));
    }
    crate::sys::unlikely();
    if object.is_tagged() { Some(object) } else { by_class(object) }
}

/// The caller owns a reference, or is the object's `-dealloc`.
#[inline(always)]
pub fn retain_in_header(object: Id) -> Id {
    if header::count(object).retain_if_ordinary(thread::is_alone()) {
        object
    } else {
        weak::retain_carefully(object)
    }
}

#[inline(always)]
pub fn release(object: Id) {
    #[cold]
    #[inline(never)]
    extern "C-unwind" fn by_class(object: Id) {
        match cached_override(object, Flags::CUSTOM_RELEASE, known::RELEASE) {
            // SAFETY: `-release` returns nothing.
            Some(imp) => unsafe { dispatch::call0(imp, object, known::RELEASE.sel()) },
            None if object.flags().contains(Flags::UNCOUNTED) => {}
            None => slowly(object),
        }
    }
    #[inline(never)]
    extern "C-unwind" fn slowly(object: Id) {
        match counting(object, Flags::CUSTOM_RELEASE) {
            Counting::Never => {}
            Counting::InHeader => release_in_header(object),
            // SAFETY: `-release` returns nothing.
            Counting::ByMessage => drop(unsafe { send_counting::<()>(object, known::RELEASE) }),
        }
    }
    if is_fast(object, Flags::FAST_RELEASE) {
        return release_in_header(object);
    }
    crate::sys::unlikely();
    if !object.is_tagged() {
        by_class(object);
    }
}

#[inline(always)]
pub fn release_in_header(object: Id) {
    /// How most objects die. It ends in a jump to `-dealloc`, with no stack frame.
    #[inline(never)]
    extern "C-unwind" fn finish_sole(object: Id) {
        match object.class().and_then(|class| dispatch::cached(class, known::DEALLOC.key())) {
            Some(dealloc) if dealloc.if_present().is_some() && !weak::UNMARKED.may_contain(object) => {
                header::count(object).mark_dying();
                // SAFETY: `-dealloc` returns nothing.
                unsafe { dispatch::call0(dealloc.imp(), object, known::DEALLOC.sel()) }
            }
            _ => finish_otherwise(object, Released::Sole),
        }
    }
    #[cold]
    #[inline(never)]
    fn finish_otherwise(object: Id, released: Released) {
        if finish_release(object, released) {
            // SAFETY: `-dealloc` returns nothing.
            unsafe { send_if_present::<()>(object, known::DEALLOC) };
        }
    }
    match header::count(object).release(thread::is_alone()) {
        Released::Alive => {}
        Released::Sole => finish_sole(object),
        released => finish_otherwise(object, released),
    }
}

#[inline(always)]
pub fn autorelease(object: Id) -> Id {
    if is_fast(object, Flags::FAST_AUTORELEASE) {
        return pool::add(object);
    }
    crate::sys::unlikely();
    if object.is_tagged() { object } else { autorelease_slowly(object) }
}

#[cold]
#[inline(never)]
fn autorelease_slowly(object: Id) -> Id {
    struct Restore(usize);
    impl Drop for Restore {
        fn drop(&mut self) {
            thread::state().autoreleasing.set(self.0);
        }
    }
    match counting(object, Flags::CUSTOM_AUTORELEASE) {
        Counting::Never => object,
        // A class's own `-autorelease` reaches the pool by calling back here.
        Counting::ByMessage if thread::state().autoreleasing.get() != object.addr() => {
            let _restore = Restore(thread::state().autoreleasing.replace(object.addr()));
            // SAFETY: `-autorelease` returns an object.
            let answer = unsafe { send_counting::<Option<Id>>(object, known::AUTORELEASE) };
            answer.map_or_else(|| pool::add(object), |answer| answer.unwrap_or(object))
        }
        _ => pool::add(object),
    }
}

/// For properties and associations that copy. Apple's runtime sends `-copyWithZone:` and GNUstep's
/// `-copy`, so a class with no Foundation may have either.
pub fn copy(object: Id) -> Option<Id> {
    // SAFETY: both return an object, and the zone may be null.
    unsafe {
        send_if_present(object, known::COPY).unwrap_or_else(|| {
            match dispatch::lookup_if_present(object, known::COPY_WITH_ZONE) {
                Some(method) => dispatch::call1(method.imp(), object, known::COPY_WITH_ZONE.sel(), 0usize),
                None => dispatch::send0(object, known::COPY.sel()),
            }
        })
    }
}
