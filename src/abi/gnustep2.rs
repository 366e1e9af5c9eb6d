//! The records of clang's gnustep-2.x ABI.

use super::{Imp, ProtocolHead, ProtocolList, SelectorRecord, Text};
use std::ffi::c_void;
use std::sync::atomic::{AtomicI32, AtomicPtr};

pub const PROTOCOL_VERSION: usize = 4;
pub const INFO_METACLASS: usize = 1;

/// One section of an image. All-zero placeholders sit among the real entries.
#[repr(C)]
pub struct Section<T> {
    start: *const T,
    stop: *const T,
}

impl<T> Section<T> {
    pub fn entries(&self) -> &'static [T] {
        if self.start == self.stop {
            return &[];
        }
        // SAFETY: the linker set the bounds, and the image stays loaded.
        unsafe { std::slice::from_raw_parts(self.start, self.stop.offset_from_unsigned(self.start)) }
    }
}

/// The argument of `__objc_load`.
#[repr(C)]
pub struct Init {
    pub version: u64,
    pub selectors: Section<SelectorRecord>,
    pub classes: Section<*const Class>,
    pub class_references: Section<*const Class>,
    pub categories: Section<Category>,
    pub protocols: Section<[usize; size_of::<Protocol>() / 8]>,
    pub protocol_references: Section<AtomicPtr<ProtocolHead>>,
    pub aliases: Section<Alias>,
    pub strings: Section<ConstantString>,
}

#[derive(Clone, Copy)]
#[repr(C)]
pub struct Class {
    pub isa: *const Class,
    pub superclass: *const Class,
    pub name: Option<Text>,
    pub version: isize,
    pub info: usize,
    /// Minus the size that the class adds to its superclass.
    pub instance_size: isize,
    pub ivars: Option<&'static IvarList>,
    pub methods: Option<&'static MethodList>,
    reserved: [usize; 5],
    pub protocols: Option<&'static ProtocolList>,
    reserved_more: [usize; 2],
    pub properties: Option<&'static PropertyList>,
}

#[repr(C)]
pub struct MethodList {
    next: *const c_void,
    pub count: u32,
    pub stride: usize,
}

#[repr(C)]
pub struct Method {
    pub imp: Imp,
    pub selector: &'static SelectorRecord,
    extended_types: Option<Text>,
}

#[repr(C)]
pub struct IvarList {
    pub count: u32,
    pub stride: usize,
}

#[repr(C)]
pub struct Ivar {
    pub name: Option<Text>,
    pub types: Option<Text>,
    pub offset: &'static AtomicI32,
    pub size: u32,
    /// Bits 0-1 are the ownership, bits 3-8 the alignment's logarithm.
    pub flags: u32,
}

#[repr(C)]
pub struct PropertyList {
    pub count: u32,
    pub stride: u32,
    next: *const c_void,
}

#[repr(C)]
pub struct Property {
    pub name: Text,
    pub attributes: Text,
}

#[repr(C)]
pub struct Category {
    pub name: Option<Text>,
    pub class_name: Option<Text>,
    pub instance_methods: Option<&'static MethodList>,
    pub class_methods: Option<&'static MethodList>,
    pub protocols: Option<&'static ProtocolList>,
    pub properties: Option<&'static PropertyList>,
    pub class_properties: Option<&'static PropertyList>,
}

#[repr(C)]
pub struct Protocol {
    pub head: ProtocolHead,
    /// Required instance, required class, optional instance, optional class.
    pub methods: [Option<&'static DescriptionList>; 4],
    /// Required instance, optional instance, required class, optional class.
    pub properties: [Option<&'static PropertyList>; 4],
}

#[repr(C)]
pub struct DescriptionList {
    pub count: u32,
    pub stride: u32,
}

#[repr(C)]
pub struct Description {
    pub selector: &'static SelectorRecord,
    pub extended_types: Option<Text>,
}

#[repr(C)]
pub struct Alias {
    pub name: Option<Text>,
    pub reference: Option<&'static *const Class>,
}

#[repr(C)]
pub struct ConstantString {
    pub isa: *const Class,
    rest: [usize; 3],
}

const _: () = {
    assert!(size_of::<Class>() == 136 && std::mem::offset_of!(Class, protocols) == 104);
    assert!(size_of::<Category>() == 56 && size_of::<Protocol>() == 88);
    assert!(size_of::<Alias>() == 16 && size_of::<ConstantString>() == 32);
};
