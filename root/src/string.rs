//! The bytes of each kind of string, as UTF-8 that lasts as long as the string.

use crate::intern::{self, Interned};
use crate::runtime::*;
use std::ffi::{CStr, c_char};
use std::ptr::null_mut;
use std::slice;

/// Borrowed UTF-8, with a NUL after its last byte.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Text {
    bytes: *const u8,
    length: usize,
}

impl Text {
    pub fn bytes(&self) -> &[u8] {
        // SAFETY: a `Text` is only passed down the stack, from a string that outlives the call.
        unsafe { slice::from_raw_parts(self.bytes, self.length) }
    }
}

/// Makes a string, and returns it with the address of its copy of `bytes`.
pub fn create(bytes: &[u8]) -> (Id, *mut u8) {
    static HEAP_STRING: Named = Named::class(c"_NSHeapString");
    // SAFETY: the extra bytes are zeroed, and hold the `Text`, the bytes and a NUL.
    unsafe {
        let (string, extra) = create_instance(HEAP_STRING.get(), size_of::<Text>() + bytes.len() + 1);
        let copy = extra.add(size_of::<Text>());
        copy.copy_from_nonoverlapping(bytes.as_ptr(), bytes.len());
        extra.cast::<Text>().write_unaligned(Text { bytes: copy, length: bytes.len() });
        (string, copy)
    }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn objc_root_text_of_heap_string(string: Id) -> Text {
    // SAFETY: `create` made the string.
    unsafe { object_getIndexedIvars(string).cast::<Text>().read_unaligned() }
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn objc_root_string_from_utf8(bytes: *const c_char) -> Id {
    if bytes.is_null() {
        return null_mut();
    }
    // SAFETY: the program passes a C string.
    unsafe { CStr::from_ptr(bytes) }.to_str().map_or(null_mut(), |text| create(text.as_bytes()).0)
}

/// A literal of the gnustep-2 ABI.
#[repr(C)]
struct Literal {
    isa: Class,
    encoding: u32,
    length: u32,
    size: u32,
    hash: u32,
    data: *const u8,
}

/// A literal of the older ABIs.
#[repr(C)]
struct OlderLiteral {
    isa: Class,
    bytes: *const u8,
    length: u32,
}

const ASCII: u32 = 0;
const UTF16: u32 = 2;
const TAG_BITS: u32 = 3;

#[unsafe(no_mangle)]
unsafe extern "C" fn objc_root_text_of_literal(literal: Id) -> Text {
    if literal.addr().trailing_zeros() < TAG_BITS {
        return converted(literal, || unpack_tiny(literal.addr()));
    }
    // SAFETY: the compiler made the literal, in one of the two layouts.
    unsafe {
        // Both layouts can have the same class. Where the newer has its encoding, the older has the
        // low half of an address, which is 0 or 2 only at the very start of a 4 GB boundary.
        let newer = literal.cast::<Literal>();
        match (*newer).encoding {
            ASCII => Text { bytes: (*newer).data, length: (*newer).length as usize },
            UTF16 => converted(literal, || {
                String::from_utf16_lossy(slice::from_raw_parts(
                    (*newer).data.cast(),
                    (*newer).length as usize,
                ))
            }),
            _ => {
                let older = literal.cast::<OlderLiteral>();
                Text { bytes: (*older).bytes, length: (*older).length as usize }
            }
        }
    }
}

/// A tagged literal has its length above the tag, and 7-bit characters from the top down.
fn unpack_tiny(bits: usize) -> String {
    let length = (bits >> TAG_BITS) & 0xf;
    (1..=length.min(8)).map(|position| char::from((bits >> (64 - 7 * position)) as u8 & 0x7f)).collect()
}

/// The UTF-8 of a literal that holds none. A program has only so many, so each is kept for good.
fn converted(literal: Id, convert: impl Fn() -> String) -> Text {
    static CONVERTED: Interned<String> = Interned::new();
    let text = CONVERTED.get(&literal.addr().to_ne_bytes(), || convert() + "\0");
    Text { bytes: text.as_ptr(), length: text.len() - 1 }
}

#[unsafe(no_mangle)]
extern "C" fn objc_root_text_utf16_length(text: Text) -> usize {
    String::from_utf8_lossy(text.bytes()).encode_utf16().count()
}

#[unsafe(no_mangle)]
extern "C" fn objc_root_text_hash(text: Text) -> usize {
    intern::hash(text.bytes()) as usize
}

#[unsafe(no_mangle)]
extern "C" fn objc_root_text_equal(left: Text, right: Text) -> bool {
    left.bytes() == right.bytes()
}
