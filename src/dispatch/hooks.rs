//! The variables through which a Foundation takes part in forwarding.
#![allow(non_upper_case_globals)]

use crate::abi::hooks::Hook;
use crate::abi::{Imp, Text};
use crate::model::{Class, Id};
use crate::selector::Sel;

/// `struct objc_slot`.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Slot {
    pub owner: Option<Class>,
    pub cached_for: Option<Class>,
    pub types: Option<Text>,
    pub version: i32,
    pub imp: Option<Imp>,
    pub selector: Option<Sel>,
}

const _: () = assert!(std::mem::offset_of!(Slot, imp) == 32 && size_of::<Slot>() == 48);

pub type ForwardLookup = extern "C-unwind" fn(Id, Sel) -> Option<Imp>;

#[unsafe(no_mangle)]
pub static objc_proxy_lookup: Hook<extern "C-unwind" fn(Id, Sel) -> Option<Id>> = Hook::new();
#[unsafe(no_mangle)]
pub static __objc_msg_forward: Hook<extern "C-unwind" fn(Sel) -> Option<Imp>> = Hook::new();
#[unsafe(no_mangle)]
pub static __objc_msg_forward2: Hook<ForwardLookup> = Hook::new();
#[unsafe(no_mangle)]
pub static __objc_msg_forward3: Hook<extern "C-unwind" fn(Id, Sel) -> Option<&'static Slot>> = Hook::new();

/// For ordinary results, and for those in memory.
pub static FORWARD_HANDLERS: [Hook<Imp>; 2] = [Hook::new(), Hook::new()];
pub static FORWARD_LOOKUP: Hook<ForwardLookup> = Hook::new();

#[inline]
pub fn foundation_forwards() -> bool {
    __objc_msg_forward2.get().is_some()
        || objc_proxy_lookup.get().is_some()
        || __objc_msg_forward3.get().is_some()
}
