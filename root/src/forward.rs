//! The last rescue: `-methodSignatureForSelector:`, then `-forwardInvocation:`.
//!
//! It works for any class that has both methods. No lock is taken, and either may throw.

use crate::call::OfWords;
use crate::invocation::Invocation;
use crate::runtime::*;
use crate::signature::Signature;
use crate::trampoline::{self, Pending};
use libffi_sys::{ffi_cif, ffi_go_closure, ffi_status};
use std::ffi::{CStr, c_void};

static SIGNATURE_FOR_SELECTOR: Named = Named::selector(c"methodSignatureForSelector:");
static FORWARD_INVOCATION: Named = Named::selector(c"forwardInvocation:");
static INVOCATION_CLASS: Named = Named::class(c"NSInvocation");

type Handler = unsafe extern "C-unwind" fn(*const ffi_cif, *mut u8, *const *const u8, *const Pending);

// Declared here because libffi-sys does not let a handler unwind.
unsafe extern "C" {
    fn ffi_prep_go_closure(closure: *mut ffi_go_closure, cif: *const ffi_cif, handler: Handler)
    -> ffi_status;
}

/// The runtime's hook: gives the function that takes the message's arguments, or `None` to decline.
pub unsafe extern "C-unwind" fn look_up(receiver: Id, selector: Sel) -> Option<Imp> {
    // SAFETY: the runtime passes a live object and a selector, and both hooks take one pointer.
    unsafe {
        let class = object_getClass(receiver);
        let describe = class_findMethod_np(class, SIGNATURE_FOR_SELECTOR.get());
        if describe.is_null() {
            return None;
        }
        let answer: Id =
            send(receiver, SIGNATURE_FOR_SELECTOR.get(), method_getLocalSelector_np(describe, selector));
        let forward = class_findMethod_np(object_getClass(receiver), FORWARD_INVOCATION.get());
        if answer.is_null() || forward.is_null() {
            return None;
        }
        let signature = Signature::from_object(answer);
        if !signature.is_of_method() {
            mismatch(receiver, selector, signature, "it does not begin with self and _cmd");
        }
        let selector = method_getLocalSelector_np(forward, selector);
        let pending = trampoline::pending();
        pending.write(Pending { closure: ffi_go_closure::default(), signature, receiver, selector });
        if signature.call().is_of_words() {
            return Some(std::mem::transmute::<OfWords, Imp>(deliver_words));
        }
        ffi_prep_go_closure(&raw mut (*pending).closure, signature.call().cif(), deliver);
    }
    Some(trampoline::enter)
}

unsafe extern "C-unwind" fn deliver_words(
    a: usize,
    b: usize,
    c: usize,
    d: usize,
    e: usize,
    f: usize,
) -> usize {
    let (words, mut result) = ([a, b, c, d, e, f], 0_usize);
    let arguments = words.each_ref().map(|word| std::ptr::from_ref(word).cast());
    // SAFETY: `look_up` chose this function, so each value is the low end of one word.
    unsafe { deliver(std::ptr::null(), (&raw mut result).cast(), arguments.as_ptr(), trampoline::pending()) };
    result
}

/// Called with the address of each argument, and of the room for the result.
unsafe extern "C-unwind" fn deliver(
    _cif: *const ffi_cif,
    result: *mut u8,
    arguments: *const *const u8,
    pending: *const Pending,
) {
    // SAFETY: `look_up` filled in `pending`, and the arguments are laid out by its signature.
    unsafe {
        let Pending { signature, receiver, selector, .. } = *pending;
        // On x86_64 the address of a large result comes first, and moves every argument along.
        if arguments.read().cast::<Id>().read() != receiver {
            mismatch(receiver, selector, signature, "the sender expects another kind of result");
        }
        let (object, invocation) = Invocation::create(INVOCATION_CLASS.get(), signature);
        let _reference = Reference { object, invocation };
        invocation.capture(arguments, selector);
        send::<()>(receiver, FORWARD_INVOCATION.get(), object);
        invocation.return_to(result);
    }
}

/// Gives up our reference to an invocation, also when an exception passes.
struct Reference<'a> {
    object: Id,
    invocation: &'a Invocation,
}

impl Drop for Reference<'_> {
    fn drop(&mut self) {
        // SAFETY: this is the reference from `Invocation::create`.
        unsafe {
            if self.invocation.retains_values() {
                // It may hold the only reference to the result, which the sender has yet to see.
                objc_autorelease(self.object);
            } else {
                objc_release(self.object);
            }
        }
    }
}

/// # Safety
/// `receiver` is an object, and `selector` a selector.
#[cold]
unsafe fn mismatch(receiver: *mut c_void, selector: Sel, signature: &Signature, reason: &str) -> ! {
    // SAFETY: the caller's promise; names are C strings.
    let (sign, class, selector) = unsafe {
        let class = object_getClass(receiver);
        let name = |name| CStr::from_ptr(name).to_string_lossy();
        (
            if class_isMetaClass(class) == 0 { '-' } else { '+' },
            name(class_getName(class)),
            name(sel_getName(selector)),
        )
    };
    fatal!("cannot forward {sign}[{class} {selector}] with the signature {signature}: {reason}")
}
