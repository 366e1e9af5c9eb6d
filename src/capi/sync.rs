//! `objc-sync.h`.

use crate::abi::Bool;
use crate::model::Id;
use crate::sync;
use crate::sys::report;
use std::ffi::c_int;

const SUCCESS: c_int = 0;
const NOT_OWNING_THREAD: c_int = -1;

#[unsafe(no_mangle)]
pub extern "C" fn objc_sync_enter(object: Option<Id>) -> c_int {
    #[cold]
    #[inline(never)]
    extern "C" fn slowly(object: Id) -> c_int {
        sync::enter(object.addr());
        // Hiding the value lets the call be a jump.
        std::hint::black_box(SUCCESS)
    }
    match object {
        Some(object) if !sync::enter_seated(object.addr()) => slowly(object),
        _ => SUCCESS,
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn objc_sync_try_enter(object: Option<Id>) -> Bool {
    object.is_none_or(|object| sync::try_enter(object.addr())).into()
}

#[unsafe(no_mangle)]
pub extern "C" fn objc_sync_exit(object: Option<Id>) -> c_int {
    #[cold]
    #[inline(never)]
    extern "C" fn slowly(object: Id) -> c_int {
        if sync::exit(object.addr()) {
            return SUCCESS;
        }
        report!("objc_sync_exit: this thread has not locked {:#x}", object.addr());
        NOT_OWNING_THREAD
    }
    match object {
        Some(object) if !sync::exit_seated(object.addr()) => slowly(object),
        _ => SUCCESS,
    }
}
