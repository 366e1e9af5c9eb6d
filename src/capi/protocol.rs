//! `runtime-protocol.h`.

use super::arguments::{ClassArgument, ProtocolArgument, is_well_formed};
use super::method::Description;
use super::property::{Attribute, new_property};
use super::results::{Out, copy_list, copy_members};
use crate::abi::{Bool, Text};
use crate::classes::protocols;
use crate::model::{MethodDescription, Property, Protocol, Section, graph, registry};
use crate::selector::Sel;
use crate::sys::name_table::Hashed;
use crate::sys::report;
use crate::{encoding, loader, process};
use std::ffi::c_uint;
use std::sync::atomic::Ordering;

fn section(is_required: Bool, is_instance: Bool) -> Section {
    Section { is_required: is_required.get(), is_instance: is_instance.get() }
}

#[unsafe(no_mangle)]
pub extern "C" fn class_conformsToProtocol(class: ClassArgument, protocol: ProtocolArgument) -> Bool {
    #[cold]
    #[inline(never)]
    extern "C" fn slowly(class: ClassArgument, protocol: ProtocolArgument) -> Bool {
        class
            .get()
            .zip(protocol.get())
            .is_some_and(|(class, protocol)| protocols::conforms(class, protocol))
            .into()
    }
    let known = || protocols::known_conformance(class.if_aligned()?, protocol.if_loaded()?);
    known().map_or_else(|| slowly(class, protocol), Bool::from)
}

#[unsafe(no_mangle)]
pub extern "C" fn class_addProtocol(class: ClassArgument, protocol: ProtocolArgument) -> Bool {
    let add = |(class, protocol)| {
        let mut graph = graph::lock();
        (!protocols::declares(class, protocol)).then(|| protocols::add(&mut graph, class, vec![protocol]))
    };
    class.get().zip(protocol.get()).and_then(add).is_some().into()
}

#[unsafe(no_mangle)]
pub extern "C" fn class_copyProtocolList(class: ClassArgument, count: Out<c_uint>) -> *mut Protocol {
    copy_members(class.get().map(|class| &class.data().protocols), |protocol| *protocol, count)
}

#[unsafe(no_mangle)]
pub extern "C" fn objc_getProtocol(name: Option<Text>) -> Option<Protocol> {
    Some(registry::find_protocol_by_text(name?)?.canonical)
}

#[unsafe(no_mangle)]
pub extern "C" fn objc_copyProtocolList(count: Out<c_uint>) -> *mut Protocol {
    copy_list(registry::protocols(&graph::lock()).map(|data| data.canonical), count)
}

#[unsafe(no_mangle)]
pub extern "C" fn protocol_getName(protocol: ProtocolArgument) -> Text {
    protocol.get().map_or(Text::new(c"nil"), Protocol::name)
}

#[unsafe(no_mangle)]
pub extern "C" fn protocol_isEqual(first: ProtocolArgument, second: ProtocolArgument) -> Bool {
    match (first.get(), second.get()) {
        (Some(first), Some(second)) => first.is_same(second),
        (first, second) => first.is_none() && second.is_none(),
    }
    .into()
}

#[unsafe(no_mangle)]
pub extern "C" fn protocol_conformsToProtocol(protocol: ProtocolArgument, other: ProtocolArgument) -> Bool {
    protocol
        .get()
        .zip(other.get())
        .is_some_and(|(protocol, other)| protocols::protocol_conforms(protocol, other))
        .into()
}

#[unsafe(no_mangle)]
pub extern "C" fn protocol_copyProtocolList(protocol: ProtocolArgument, count: Out<c_uint>) -> *mut Protocol {
    copy_members(protocol.get().map(|protocol| &protocol.data().inherited), |inherited| *inherited, count)
}

/// Inherited protocols count.
#[inline(always)]
fn find_method(
    protocol: ProtocolArgument,
    sel: Option<Sel>,
    section: Section,
) -> Option<&'static MethodDescription> {
    let id = sel?.id();
    protocol
        .get()?
        .find_map(move |data| data.methods(section).iter().find(|method| method.selector.id() == id))
}

/// GNUstep Base takes a signature from the selector's types.
fn describe(method: &MethodDescription) -> Description {
    Description { name: Some(method.selector), types: method.types }
}

#[unsafe(no_mangle)]
pub extern "C" fn protocol_getMethodDescription(
    protocol: ProtocolArgument,
    sel: Option<Sel>,
    is_required: Bool,
    is_instance: Bool,
) -> Description {
    find_method(protocol, sel, section(is_required, is_instance)).map(describe).unwrap_or_default()
}

#[unsafe(no_mangle)]
pub extern "C" fn _protocol_getMethodTypeEncoding(
    protocol: ProtocolArgument,
    sel: Option<Sel>,
    is_required: Bool,
    is_instance: Bool,
) -> Option<Text> {
    find_method(protocol, sel, section(is_required, is_instance))?.extended_types
}

#[unsafe(no_mangle)]
pub extern "C" fn protocol_copyMethodDescriptionList(
    protocol: ProtocolArgument,
    is_required: Bool,
    is_instance: Bool,
    count: Out<c_uint>,
) -> *mut Description {
    let section = section(is_required, is_instance);
    copy_members(protocol.get().map(|protocol| protocol.data().methods(section)), describe, count)
}

#[unsafe(no_mangle)]
pub extern "C" fn protocol_getProperty(
    protocol: ProtocolArgument,
    name: Option<Text>,
    is_required: Bool,
    is_instance: Bool,
) -> Option<&'static Property> {
    let (name, section) = (Hashed::new(name?.bytes()), section(is_required, is_instance));
    protocol
        .get()?
        .find_map(move |data| data.properties(section).iter().find(|property| property.name.is(name)))
}

#[unsafe(no_mangle)]
pub extern "C" fn protocol_copyPropertyList2(
    protocol: ProtocolArgument,
    count: Out<c_uint>,
    is_required: Bool,
    is_instance: Bool,
) -> *mut &'static Property {
    let section = section(is_required, is_instance);
    copy_members(
        protocol.get().map(|protocol| protocol.data().properties(section)),
        |property| property,
        count,
    )
}

#[unsafe(no_mangle)]
pub extern "C" fn protocol_copyPropertyList(
    protocol: ProtocolArgument,
    count: Out<c_uint>,
) -> *mut &'static Property {
    protocol_copyPropertyList2(protocol, count, true.into(), true.into())
}

#[unsafe(no_mangle)]
pub extern "C" fn objc_allocateProtocol(name: Option<Text>) -> Option<Protocol> {
    process::start();
    loader::protocols::make(name?)
}

#[unsafe(no_mangle)]
pub extern "C" fn objc_registerProtocol(protocol: ProtocolArgument) {
    if let Some(protocol) = protocol.get() {
        loader::protocols::register(protocol);
    }
}

fn under_construction(function: &str, protocol: ProtocolArgument) -> Option<Protocol> {
    let protocol = protocol.get()?;
    let is_open = protocol.data().is_under_construction.load(Ordering::Relaxed);
    if !is_open {
        report!("{function}: the protocol {} is not under construction", protocol.name());
    }
    is_open.then_some(protocol)
}

#[unsafe(no_mangle)]
pub extern "C" fn protocol_addMethodDescription(
    protocol: ProtocolArgument,
    sel: Option<Sel>,
    types: Option<Text>,
    is_required: Bool,
    is_instance: Bool,
) {
    const FUNCTION: &str = "protocol_addMethodDescription";
    if let Some((protocol, sel)) = under_construction(FUNCTION, protocol).zip(sel)
        && types.is_none_or(|types| is_well_formed(FUNCTION, types, encoding::check_method))
    {
        let selector = types.map_or_else(|| sel.name().canonical(), |types| sel.name().typed(types));
        let method =
            MethodDescription { selector, types: selector.types(), extended_types: selector.types() };
        protocol.data().methods(section(is_required, is_instance)).push(method);
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn protocol_addProtocol(protocol: ProtocolArgument, addition: ProtocolArgument) {
    if let Some((protocol, addition)) =
        under_construction("protocol_addProtocol", protocol).zip(addition.get())
    {
        let mut graph = graph::lock();
        protocol.inherit(addition);
        protocols::note_new_parents(&mut graph, protocol);
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn protocol_addProperty(
    protocol: ProtocolArgument,
    name: Option<Text>,
    list: *const Attribute,
    count: c_uint,
    is_required: Bool,
    is_instance: Bool,
) {
    const FUNCTION: &str = "protocol_addProperty";
    if let Some(protocol) = under_construction(FUNCTION, protocol)
        // SAFETY: the caller passes that many.
        && let Some(property) = unsafe { new_property(FUNCTION, name, list, count) }
    {
        protocol.data().properties(section(is_required, is_instance)).push(property);
    }
}
