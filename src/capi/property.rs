//! `runtime-property.h`.

use super::arguments::{ClassArgument, refuse_text};
use super::results::{Out, copy_members, copy_slice, copy_text};
use crate::abi::{Bool, Text};
use crate::classes::named;
use crate::encoding::property;
use crate::model::{Class, Property, graph};
use crate::selector::kept::keep_text;
use crate::selector::literals::LiteralCache;
use crate::sys::name_table::Hashed;
use std::ffi::{CStr, c_char, c_uint};

/// `objc_property_attribute_t`.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Attribute {
    name: Option<Text>,
    value: Option<Text>,
}

/// None if the arguments make no property.
///
/// # Safety
/// `list` is null or has `count` attributes.
pub unsafe fn new_property(
    function: &str,
    name: Option<Text>,
    list: *const Attribute,
    count: c_uint,
) -> Option<Property> {
    let name = name?.bytes();
    // SAFETY: the caller's promise.
    let list = if list.is_null() { &[] } else { unsafe { std::slice::from_raw_parts(list, count as usize) } };
    let bytes = |text: Option<Text>| text.map_or(&[][..], Text::bytes);
    let pairs = list.iter().map(|attribute| (bytes(attribute.name), bytes(attribute.value)));
    let attributes = property::compose(pairs).inspect_err(|error| refuse_text(function, name, error)).ok()?;
    Some(Property::new(keep_text(name), keep_text(&attributes)))
}

#[unsafe(no_mangle)]
pub extern "C" fn class_getProperty(class: ClassArgument, name: Option<Text>) -> Option<&'static Property> {
    class.member(name)
}

#[unsafe(no_mangle)]
pub extern "C" fn class_copyPropertyList(class: ClassArgument, count: Out<c_uint>) -> *mut &'static Property {
    copy_members(class.get().map(|class| &class.data().properties), |property| property, count)
}

/// Fails with the new property and the one of that name that `class` has.
fn add(class: Class, new: Property) -> Result<(), (Property, &'static Property)> {
    let mut graph = graph::lock();
    match class.own_member(Hashed::new(new.name.text.map_or(&[], Text::bytes))) {
        Some(own) => return Err((new, own)),
        None => named::add_properties(&mut graph, class, [new]),
    }
    Ok(())
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn class_addProperty(
    class: ClassArgument,
    name: Option<Text>,
    list: *const Attribute,
    count: c_uint,
) -> Bool {
    // SAFETY: the caller passes that many.
    let new = |class| Some((class, unsafe { new_property("class_addProperty", name, list, count) }?));
    class.get().and_then(new).is_some_and(|(class, new)| add(class, new).is_ok()).into()
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn class_replaceProperty(
    class: ClassArgument,
    name: Option<Text>,
    list: *const Attribute,
    count: c_uint,
) {
    if let Some(class) = class.get()
        // SAFETY: the caller passes that many.
        && let Some(new) = unsafe { new_property("class_replaceProperty", name, list, count) }
        && let Err((new, own)) = add(class, new)
    {
        own.set_attributes(new.attributes());
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn property_getName(property: Option<&Property>) -> Option<Text> {
    property?.name.text
}

#[unsafe(no_mangle)]
pub extern "C" fn property_getAttributes(property: Option<&Property>) -> Option<Text> {
    property.map(Property::attributes)
}

/// A property's attribute string is permanent, so each is split only once.
#[inline(always)]
fn attributes(property: Option<&Property>) -> &'static [(Text, &'static CStr)] {
    static BY_TEXT: LiteralCache<Vec<(Text, &'static CStr)>> = LiteralCache::new();
    let split = |text: Text| {
        property::attributes(text.bytes())
            .map(|(name, value)| (keep_text(name), keep_text(value).get()))
            .collect()
    };
    property.map(Property::attributes).map_or(&[], |text| BY_TEXT.get_or_keep(text, split))
}

/// The texts are permanent, so one `free` releases all.
#[unsafe(no_mangle)]
pub extern "C" fn property_copyAttributeList(
    property: Option<&Property>,
    count: Out<c_uint>,
) -> *mut Attribute {
    let describe = |&(name, value)| Attribute { name: Some(name), value: Some(Text::new(value)) };
    copy_slice(attributes(property), describe, count)
}

#[unsafe(no_mangle)]
pub extern "C" fn property_copyAttributeValue(
    property: Option<&Property>,
    name: Option<Text>,
) -> *mut c_char {
    let found = attributes(property).iter().find(|(known, _)| Some(*known) == name);
    found.map_or(std::ptr::null_mut(), |(_, value)| copy_text(value.to_bytes()))
}
