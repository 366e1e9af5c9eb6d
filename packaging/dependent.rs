//! The main file of a Rust project that depends on the crate: it makes a class and sends a message.

use std::ffi::{c_char, c_void};
use std::ptr::null_mut;

use objc as _; // links the runtime in

type Pointer = *mut c_void;
type Method = extern "C" fn(Pointer, Pointer) -> i64;

unsafe extern "C-unwind" {
    fn objc_allocateClassPair(superclass: Pointer, name: *const c_char, extra: usize) -> Pointer;
    fn objc_registerClassPair(class: Pointer);
    fn sel_registerName(name: *const c_char) -> Pointer;
    fn class_addMethod(class: Pointer, sel: Pointer, imp: Method, types: *const c_char) -> u8;
    fn class_createInstance(class: Pointer, extra: usize) -> Pointer;
    fn objc_msgSend(receiver: Pointer, sel: Pointer) -> i64;
}

extern "C" fn answer(_receiver: Pointer, _sel: Pointer) -> i64 {
    42
}

fn main() {
    // SAFETY: the calls follow <objc/runtime.h>, and the send has the method's own type.
    let result = unsafe {
        let class = objc_allocateClassPair(null_mut(), c"Oracle".as_ptr(), 0);
        let sel = sel_registerName(c"answer".as_ptr());
        class_addMethod(class, sel, answer, c"q@:".as_ptr());
        objc_registerClassPair(class);
        objc_msgSend(class_createInstance(class, 0), sel)
    };
    assert_eq!(result, 42);
    println!("[oracle answer] = {result}");
}
