//! The records of GCC's ABI and of gnustep-1.x, which extends them.

use super::{Imp, ProtocolHead, ProtocolList, SelectorRecord, Text};
use std::ffi::c_void;
use std::sync::atomic::AtomicI32;

pub const GCC_MODULE_VERSION: usize = 8;
pub const LAST_MODULE_VERSION: usize = 10;
pub const GNUSTEP1_PROTOCOL_VERSION: usize = 3;
/// Set in a class that has a `ClassExtension`.
pub const INFO_EXTENDED: usize = 0x10;
/// clang lists a module's protocols in a category of this class, which does not exist.
pub const PROTOCOL_HOLDER: &[u8] = b"__ObjC_Protocol_Holder_Ugly_Hack";

/// The argument of `__objc_exec_class`.
#[repr(C)]
pub struct Module {
    pub version: usize,
    size: usize,
    name: Option<Text>,
    pub symbols: Option<&'static Symbols>,
}

/// Pointers follow: to the classes, the categories, and a null-ended array of `Statics`.
#[repr(C)]
pub struct Symbols {
    /// gobjc leaves this at zero, so `selectors` is walked to its null entry.
    selector_count: usize,
    pub selectors: *const SelectorRecord,
    pub class_count: u16,
    pub category_count: u16,
}

/// A null-ended array of instances follows.
#[repr(C)]
pub struct Statics {
    pub class_name: Text,
}

#[derive(Clone, Copy)]
#[repr(C)]
pub struct Class {
    pub isa: *const Class,
    pub superclass_name: Option<Text>,
    pub name: Text,
    pub version: isize,
    pub info: usize,
    pub instance_size: isize,
    pub ivars: Option<&'static CountedList>,
    pub methods: Option<&'static MethodList>,
    reserved: [usize; 3],
    pub protocols: Option<&'static ProtocolList>,
    reserved_more: usize,
}

/// What clang appends to a `Class`.
#[repr(C)]
pub struct ClassExtension {
    abi_version: usize,
    pub ivar_offsets: *const &'static AtomicI32,
    pub properties: Option<&'static PropertyList>,
    /// Bitmaps by ivar: in the word itself above a set low bit, else behind a pointer.
    pub strong_ivars: usize,
    pub weak_ivars: usize,
}

#[repr(C)]
pub struct CountedList {
    pub count: u32,
}

#[repr(C)]
pub struct MethodList {
    next: *const c_void,
    pub count: u32,
}

#[repr(C)]
pub struct Method {
    pub name: Text,
    pub types: Option<Text>,
    pub imp: Imp,
}

#[repr(C)]
pub struct Ivar {
    pub name: Option<Text>,
    pub types: Option<Text>,
    pub offset: AtomicI32,
}

#[repr(C)]
pub struct PropertyList {
    pub count: u32,
    next: *const c_void,
}

#[repr(C)]
pub struct Property {
    /// The name; or a zero byte, the name's offset, the attribute string and then the name.
    pub name: Text,
    pub flags: [u8; 4],
    pub getter_name: Option<Text>,
    pub getter_types: Option<Text>,
    pub setter_name: Option<Text>,
    setter_types: Option<Text>,
}

#[repr(C)]
pub struct Category {
    pub name: Text,
    pub class_name: Text,
    pub instance_methods: Option<&'static MethodList>,
    pub class_methods: Option<&'static MethodList>,
    pub protocols: Option<&'static ProtocolList>,
}

#[repr(C)]
pub struct Protocol {
    pub head: ProtocolHead,
    /// Instance, class.
    pub methods: [Option<&'static CountedList>; 2],
}

/// What clang appends to a `Protocol`.
#[repr(C)]
pub struct ProtocolExtension {
    /// Instance, class.
    pub optional_methods: [Option<&'static CountedList>; 2],
    /// Required, optional.
    pub properties: [Option<&'static PropertyList>; 2],
}

#[repr(C)]
pub struct Description {
    pub name: Text,
    pub types: Option<Text>,
}

const _: () = {
    assert!(size_of::<Class>() == 104 && size_of::<ClassExtension>() == 40);
    assert!(size_of::<Protocol>() == 40 && size_of::<ProtocolExtension>() == 32);
    assert!(size_of::<Symbols>() == 24 && size_of::<Property>() == 48);
};
