//! The parts of NSObject and NSProxy that are more than one call of the runtime.

use crate::runtime::*;
use crate::signature::{Signature, objc_root_signature};
use std::ffi::c_char;
use std::iter::successors;
use std::sync::atomic::{AtomicPtr, Ordering};

/// The word after a class's isa, which compiled code reads too for a message to super. Calling
/// `class_getSuperclass` at each level would double the cost of `-isKindOfClass:`.
///
/// # Safety
/// `class` is a class.
unsafe fn superclass(class: Class) -> Option<Class> {
    // SAFETY: the caller's promise; `class_setSuperclass` may be writing the word.
    let superclass = unsafe { AtomicPtr::from_ptr(class.cast::<Class>().add(1)) }.load(Ordering::Acquire);
    (!superclass.is_null()).then_some(superclass)
}

/// `class` and its superclasses, nearest first.
///
/// # Safety
/// `class` is a class or Nil.
unsafe fn lineage(class: Class) -> impl Iterator<Item = Class> {
    // SAFETY: the caller's promise, which holds for a superclass too.
    successors((!class.is_null()).then_some(class), |&class| unsafe { superclass(class) })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn objc_root_inherits(class: Class, ancestor: Class) -> bool {
    // SAFETY: the shell passes a class or Nil.
    unsafe { lineage(class) }.any(|class| class == ancestor)
}

/// The signature of a method of `class`, or else of one that its protocols declare.
#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn objc_root_signature_of_method(
    class: Class,
    selector: Sel,
) -> Option<&'static Signature> {
    if selector.is_null() {
        return None;
    }
    // SAFETY: the shell passes a class and a selector, and encodings are C strings.
    unsafe {
        let method = class_getInstanceMethod(class, selector);
        objc_root_signature(if method.is_null() {
            declared_types(class, selector)?
        } else {
            method_getTypeEncoding(method)
        })
    }
}

/// # Safety
/// `class` is a class or a metaclass, and `selector` a selector.
unsafe fn declared_types(class: Class, selector: Sel) -> Option<*const c_char> {
    // SAFETY: the caller's promise. A metaclass has the name of the class that lists the protocols.
    unsafe {
        let instance = class_isMetaClass(class) == 0;
        let adopter = if instance { class } else { objc_lookUpClass(class_getName(class)) };
        // A root class implements all of its protocol, so searching that would only cost time.
        lineage(adopter)
            .take_while(|&class| superclass(class).is_some())
            .find_map(|class| types_in_own_protocols(class, selector, instance))
    }
}

/// # Safety
/// `class` is a class, and `selector` a selector.
unsafe fn types_in_own_protocols(class: Class, selector: Sel, instance: bool) -> Option<*const c_char> {
    let mut count = 0;
    // SAFETY: the caller's promise; the list has `count` entries, and is ours to free.
    unsafe {
        let protocols = class_copyProtocolList(class, &mut count);
        let types = (0..count as usize)
            .flat_map(|index| [0, 1].map(|required| (*protocols.add(index), required)))
            .map(|(protocol, required)| {
                protocol_getMethodDescription(protocol, selector, required, instance.into())
            })
            .find_map(|method| (!method.types.is_null()).then_some(method.types));
        libc::free(protocols.cast());
        types
    }
}

/// Sends `-doesNotRecognizeSelector:`, with the selector as that method's own image spells it.
#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn objc_root_reject(receiver: Id, selector: Sel) {
    static DOES_NOT_RECOGNIZE: Named = Named::selector(c"doesNotRecognizeSelector:");
    let hook = DOES_NOT_RECOGNIZE.get();
    // SAFETY: the shell passes `self`, whose root class has the hook.
    unsafe {
        let method = class_findMethod_np(object_getClass(receiver), hook);
        send::<()>(receiver, hook, method_getLocalSelector_np(method, selector));
    }
}
