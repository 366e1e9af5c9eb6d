//! `runtime-property.h`.

use super::arguments::{ClassArgument, Out, allocate_list, copy_members, refuse_text, store};
use crate::abi::{Bool, Text};
use crate::classes::named;
use crate::encoding::property;
use crate::model::{Class, Property, graph};
use crate::selector::typings::keep_text;
use crate::sys::name_table::Hashed;
use std::ffi::{c_char, c_uint};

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

fn attribute_text(property: Option<&Property>) -> &'static [u8] {
    property.map_or(&[], |property| property.attributes().bytes())
}

/// The texts follow the list in one block, so that one `free` releases all.
#[unsafe(no_mangle)]
pub extern "C" fn property_copyAttributeList(
    property: Option<&Property>,
    count: Out<c_uint>,
) -> *mut Attribute {
    let text = attribute_text(property);
    let length = property::attributes(text).count();
    let list = allocate_list::<Attribute>(length, text.len() + 2 * length);
    store(count, if list.is_null() { 0 } else { length as c_uint });
    if list.is_null() {
        return list;
    }
    // SAFETY: the block has room for the attributes, the end, and each part of `text` with a
    // terminator.
    unsafe {
        let mut next = list.add(length + 1).cast::<u8>();
        let mut keep = |part: &[u8]| {
            let start = next;
            start.copy_from_nonoverlapping(part.as_ptr(), part.len());
            start.add(part.len()).write(0);
            next = start.add(part.len() + 1);
            Text::from_ptr(start.cast())
        };
        for (index, (name, value)) in property::attributes(text).enumerate() {
            list.add(index).write(Attribute { name: keep(name), value: keep(value) });
        }
        list.add(length).write(Attribute { name: None, value: None });
    }
    list
}

#[unsafe(no_mangle)]
pub extern "C" fn property_copyAttributeValue(
    property: Option<&Property>,
    name: Option<Text>,
) -> *mut c_char {
    let name = name.map(Text::bytes);
    let found = property::attributes(attribute_text(property)).find(|(known, _)| Some(*known) == name);
    // SAFETY: `strndup` reads no more than the value.
    found.map_or(std::ptr::null_mut(), |(_, value)| unsafe {
        libc::strndup(value.as_ptr().cast(), value.len())
    })
}
