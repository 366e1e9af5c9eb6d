//! `Object`, `Protocol` and `NXConstantString`, which GCC's runtime has always had, with the
//! symbols that each ABI links to.
#![allow(non_upper_case_globals)]

use super::{Builder, UNCOUNTED_OBJECT};
use crate::abi::{Bool, Text};
use crate::classes::ivars::{self, CompiledIvar, CompiledSize};
use crate::model::{Class, ClassStorage, Flags, Id, Ivar, MemberName, Ownership, Protocol};
use crate::selector::Sel;
use std::ffi::CStr;

macro_rules! exported_class {
    ($storage:ident, $name:literal) => {
        #[unsafe(export_name = concat!("._OBJC_CLASS_", $name))]
        static $storage: ClassStorage = ClassStorage::new();
        const _: () = {
            #[unsafe(export_name = concat!("._OBJC_REF_CLASS_", $name))]
            static REFERENCE: &ClassStorage = &$storage;
            #[unsafe(export_name = concat!("__objc_class_name_", $name))]
            static LINK_MARKER: usize = 0;
        };
    };
}

exported_class!(OBJECT, "Object");
exported_class!(PROTOCOL, "Protocol");
exported_class!(CONSTANT_STRING, "NXConstantString");

pub fn protocol_class() -> Class {
    PROTOCOL.class()
}

extern "C" fn is_identical(object: Id, _: Sel, other: Option<Id>) -> Bool {
    (Some(object) == other).into()
}

extern "C" fn is_same_protocol(protocol: Protocol, _: Sel, other: Option<Id>) -> Bool {
    let other = other.filter(|other| other.class() == protocol.as_object().class());
    // SAFETY: an instance of the class starts as every protocol does.
    other
        .and_then(|other| Protocol::if_adopted(unsafe { other.field(0) }))
        .is_some_and(|other| protocol.is_same(other))
        .into()
}

extern "C" fn protocol_hash(protocol: Protocol, _: Sel) -> usize {
    protocol.data().canonical.as_object().addr() >> 4
}

extern "C" fn protocol_name(protocol: Protocol, _: Sel) -> Text {
    protocol.name()
}

#[repr(C)]
struct ConstantString {
    isa: Class,
    text: Text,
    length: u32,
}

extern "C" fn string_text(string: &ConstantString, _: Sel) -> Text {
    string.text
}

extern "C" fn string_length(string: &ConstantString, _: Sel) -> u32 {
    string.length
}

fn set_ivars(
    builder: &mut Builder,
    class: Class,
    size: usize,
    ivars: &[(&'static CStr, &'static CStr, isize)],
) {
    let ivars = ivars.iter().map(|&(name, types, offset)| CompiledIvar {
        ivar: Ivar {
            name: MemberName::new(Some(Text::new(name))),
            types: Some(Text::new(types)),
            offset,
            ownership: Ownership::Unknown,
        },
        size: 8,
        alignment: 8,
        offset_variables: [None, None],
    });
    ivars::lay_out(builder.graph, class, CompiledSize::Fixed(size), ivars.collect());
}

pub(super) fn define(builder: &mut Builder) {
    let (object, protocol, string) = (OBJECT.class(), PROTOCOL.class(), CONSTANT_STRING.class());
    builder.define(object, c"Object", None, Flags::empty());
    set_ivars(builder, object, 8, &[(c"isa", c"#", 0)]);
    builder.add(object, &[(c"isEqual:", c"C24@0:8@16", is_identical as _)]);

    builder.define(protocol, c"Protocol", Some(object), Flags::UNCOUNTED);
    set_ivars(builder, protocol, 40, &[(c"protocol_name", c"*", 8)]);
    builder.add(protocol, &UNCOUNTED_OBJECT);
    builder.add(
        protocol,
        &[
            (c"isEqual:", c"C24@0:8@16", is_same_protocol as _),
            (c"hash", c"Q16@0:8", protocol_hash as _),
            (c"name", c"r*16@0:8", protocol_name as _),
        ],
    );

    builder.define(string, c"NXConstantString", Some(object), Flags::empty());
    set_ivars(builder, string, size_of::<ConstantString>(), &[(c"c_string", c"*", 8), (c"len", c"I", 16)]);
    builder.add(
        string,
        &[(c"cString", c"r*16@0:8", string_text as _), (c"length", c"I16@0:8", string_length as _)],
    );
}
