//! `runtime-deprecated.h`: the peers' old names.

use super::allocation::{class_createInstance, object_copy};
use super::arguments::ClassArgument;
use super::message::class_getMethodImplementation;
use super::method::class_respondsToSelector;
use super::selector::{
    sel_getName, sel_getType_np, sel_isEqual, sel_isMapped, sel_registerName, sel_registerTypedName_np,
    typed_selectors,
};
use crate::abi::{Bool, Imp, Text};
use crate::classes::methods;
use crate::model::{Id, graph};
use crate::selector::Sel;
use std::ffi::c_void;

#[unsafe(no_mangle)]
pub extern "C-unwind" fn class_lookupMethod(class: ClassArgument, sel: Option<Sel>) -> Option<Imp> {
    class_getMethodImplementation(class, sel)
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn class_respondsToMethod(class: ClassArgument, sel: Option<Sel>) -> Bool {
    class_respondsToSelector(class, sel)
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn class_createInstanceFromZone(
    class: ClassArgument,
    extra: usize,
    _zone: *mut c_void,
) -> Option<Id> {
    class_createInstance(class, extra)
}

#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn object_copyFromZone(
    object: Option<Id>,
    extra: usize,
    _zone: *mut c_void,
) -> Option<Id> {
    // SAFETY: the same contract.
    unsafe { object_copy(object, extra) }
}

#[unsafe(no_mangle)]
pub extern "C" fn sel_get_uid(name: Option<Text>) -> Option<Sel> {
    sel_registerName(name)
}

#[unsafe(no_mangle)]
pub extern "C" fn sel_get_any_uid(name: Option<Text>) -> Option<Sel> {
    sel_registerName(name)
}

#[unsafe(no_mangle)]
pub extern "C" fn sel_register_name(name: Option<Text>) -> Option<Sel> {
    sel_registerName(name)
}

#[unsafe(no_mangle)]
pub extern "C" fn sel_get_typed_uid(name: Option<Text>, types: Option<Text>) -> Option<Sel> {
    sel_registerTypedName_np(name, types)
}

#[unsafe(no_mangle)]
pub extern "C" fn sel_register_typed_name(name: Option<Text>, types: Option<Text>) -> Option<Sel> {
    sel_registerTypedName_np(name, types)
}

#[unsafe(no_mangle)]
pub extern "C" fn sel_get_any_typed_uid(name: Option<Text>) -> Option<Sel> {
    typed_selectors(name).last().or_else(|| sel_registerName(name))
}

#[unsafe(no_mangle)]
pub extern "C" fn sel_get_name(sel: Option<Sel>) -> Text {
    sel_getName(sel)
}

#[unsafe(no_mangle)]
pub extern "C" fn sel_get_type(sel: Option<Sel>) -> Option<Text> {
    sel_getType_np(sel)
}

#[unsafe(no_mangle)]
pub extern "C" fn sel_is_mapped(sel: Option<Sel>) -> Bool {
    sel_isMapped(sel)
}

#[unsafe(no_mangle)]
pub extern "C" fn sel_eq(first: Option<Sel>, second: Option<Sel>) -> Bool {
    sel_isEqual(first, second)
}

#[unsafe(no_mangle)]
pub extern "C" fn _objc_flush_caches(class: ClassArgument) {
    let class = class.get();
    let mut graph = graph::lock();
    for top in class.map_or_else(|| graph.roots.clone(), |class| vec![class, class.data().partner]) {
        methods::flush(&mut graph, top);
    }
}
