//! Reads type encodings through the runtime's `<objc/encoding.h>`, which aborts on a malformed one.

use std::ffi::{CStr, CString, c_char, c_uint};
use std::ptr::null_mut;

/// Room for a `struct objc_struct_layout`.
type Walk = [usize; 4];

unsafe extern "C" {
    fn objc_sizeof_type(encoding: *const c_char) -> usize;
    fn objc_alignof_type(encoding: *const c_char) -> usize;
    fn objc_get_type_qualifiers(encoding: *const c_char) -> c_uint;
    fn objc_skip_type_qualifiers(encoding: *const c_char) -> *const c_char;
    fn objc_skip_typespec(encoding: *const c_char) -> *const c_char;
    fn objc_skip_offset(encoding: *const c_char) -> *const c_char;
    fn objc_layout_structure(encoding: *const c_char, walk: *mut Walk);
    fn objc_layout_structure_next_member(walk: *mut Walk) -> u8;
    fn objc_layout_structure_get_info(
        walk: *mut Walk,
        offset: *mut c_uint,
        align: *mut c_uint,
        member: *mut *const c_char,
    );
}

/// The type at the start of a string, after its qualifiers.
#[derive(Clone, Copy)]
pub struct Type<'a>(&'a CStr);

impl<'a> Type<'a> {
    pub fn new(text: &'a CStr) -> Self {
        Self(skip(text, objc_skip_type_qualifiers))
    }

    /// The character that says what kind of type this is.
    pub fn code(self) -> u8 {
        self.0.to_bytes_with_nul()[0]
    }

    pub fn is_block(self) -> bool {
        self.0.to_bytes().starts_with(b"@?")
    }

    pub fn size(self) -> usize {
        // SAFETY: any C string will do.
        unsafe { objc_sizeof_type(self.0.as_ptr()) }
    }

    pub fn alignment(self) -> usize {
        // SAFETY: any C string will do.
        unsafe { objc_alignof_type(self.0.as_ptr()) }
    }

    /// What an array or a complex number is made of.
    pub fn element(self) -> Self {
        let count_digits = self.0.to_bytes()[1..].iter().take_while(|byte| byte.is_ascii_digit()).count();
        Self::new(&self.0[1 + count_digits..])
    }

    /// The members of a struct or union, each with its offset.
    pub fn members(self) -> Vec<(usize, Self)> {
        let (mut walk, mut members) = (Walk::default(), Vec::new());
        // SAFETY: the walk stays inside this string.
        unsafe {
            objc_layout_structure(self.0.as_ptr(), &mut walk);
            while objc_layout_structure_next_member(&mut walk) != 0 {
                let (mut offset, mut member) = (0, self.0.as_ptr());
                objc_layout_structure_get_info(&mut walk, &mut offset, null_mut(), &mut member);
                members.push((
                    offset as usize,
                    Self::new(&self.0[member.offset_from_unsigned(self.0.as_ptr())..]),
                ));
            }
        }
        members
    }
}

fn skip(text: &CStr, skipper: unsafe extern "C" fn(*const c_char) -> *const c_char) -> &CStr {
    // SAFETY: each skipper takes any C string, and gives a place in it.
    &text[unsafe { skipper(text.as_ptr()).offset_from_unsigned(text.as_ptr()) }..]
}

pub fn is_oneway(text: &CStr) -> bool {
    const F_ONEWAY: c_uint = 0x10;
    // SAFETY: any C string will do.
    unsafe { objc_get_type_qualifiers(text.as_ptr()) & F_ONEWAY != 0 }
}

/// A method's result or argument.
pub struct Part {
    pub encoding: CString,
    /// The digits after it, if any: an argument's offset, and for the result the size of all arguments.
    pub number: String,
}

/// Splits a method's encoding into its result and its arguments.
pub fn split(mut text: &CStr) -> Vec<Part> {
    let mut parts = Vec::new();
    while !text.is_empty() {
        let number = skip(text, objc_skip_typespec);
        let rest = skip(number, objc_skip_offset);
        let before =
            |from: &CStr, to: &CStr| from.to_bytes()[..from.count_bytes() - to.count_bytes()].to_vec();
        parts.push(Part {
            encoding: CString::new(before(text, number)).expect("part of a C string has no NUL"),
            number: String::from_utf8_lossy(&before(number, rest)).into(),
        });
        text = rest;
    }
    parts
}
