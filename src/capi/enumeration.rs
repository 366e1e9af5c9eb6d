//! What happens when a collection changes during `for ... in`.

use super::object::object_getClassName;
use crate::abi::Imp;
use crate::abi::hooks::Hook;
use crate::model::Id;
use crate::sys::{fatal, image};
use std::ffi::CStr;

type MutationHandler = extern "C-unwind" fn(Option<Id>);
static MUTATION_HANDLER: Hook<MutationHandler> = Hook::new();

#[unsafe(no_mangle)]
pub extern "C" fn objc_setEnumerationMutationHandler(handler: Option<MutationHandler>) {
    MUTATION_HANDLER.replace(handler);
}

/// The next `objc_enumerationMutation` in the search order, unless it is another runtime's.
fn shadowed_mutation_handler() -> Option<MutationHandler> {
    // SAFETY: the name is a C string.
    let next = |name: &CStr| unsafe { libc::dlsym(libc::RTLD_NEXT, name.as_ptr()) };
    let function = next(c"objc_enumerationMutation");
    let is_a_runtime = image::locate(function.addr())?.contains(next(c"objc_msg_lookup").addr());
    // SAFETY: every definition is a function of this type.
    unsafe { Imp::from_ptr(function).filter(|_| !is_a_runtime).map(|function| function.cast()) }
}

/// Nothing in the runtime calls it, so a program's own definition takes its place. Where ours comes
/// first, as when it is preloaded, it passes the call on to a Foundation's.
#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_enumerationMutation(collection: Option<Id>) {
    match MUTATION_HANDLER.get().or_else(shadowed_mutation_handler) {
        Some(handler) => handler(collection),
        None => fatal!(
            "the {} at {:#x} was mutated while being enumerated",
            object_getClassName(collection),
            collection.map_or(0, Id::addr)
        ),
    }
}
