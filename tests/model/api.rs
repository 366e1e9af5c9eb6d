//! The part of the public C API that the model drives, and a root class made with it.

use objc as _;
use std::cell::RefCell;
use std::ffi::{CStr, CString, c_char, c_void};
use std::ptr::null_mut;
use std::sync::atomic::{AtomicUsize, Ordering};

/// An object, class, selector, method, IMP or pool token.
pub type Pointer = *mut c_void;
pub const NIL: Pointer = null_mut();

unsafe extern "C-unwind" {
    pub fn class_addMethod(class: Pointer, sel: Pointer, imp: Pointer, types: *const c_char) -> bool;
    pub fn class_createInstance(class: Pointer, extra: usize) -> Pointer;
    pub fn class_getInstanceMethod(class: Pointer, sel: Pointer) -> Pointer;
    pub fn class_replaceMethod(class: Pointer, sel: Pointer, imp: Pointer, types: *const c_char) -> Pointer;
    pub fn class_respondsToSelector(class: Pointer, sel: Pointer) -> bool;
    pub fn class_setSuperclass(class: Pointer, superclass: Pointer) -> Pointer;
    pub fn method_exchangeImplementations(first: Pointer, second: Pointer);
    pub fn method_setImplementation(method: Pointer, imp: Pointer) -> Pointer;
    pub fn objc_autorelease(object: Pointer) -> Pointer;
    pub fn objc_autoreleasePoolPop(token: Pointer);
    pub fn objc_autoreleasePoolPush() -> Pointer;
    pub fn objc_copyWeak(to: *mut Pointer, from: *mut Pointer);
    pub fn objc_destroyWeak(location: *mut Pointer);
    pub fn objc_disposeClassPair(class: Pointer);
    pub fn objc_getAssociatedObject(object: Pointer, key: usize) -> Pointer;
    pub fn objc_loadWeakRetained(location: *mut Pointer) -> Pointer;
    pub fn objc_release(object: Pointer);
    pub fn objc_removeAssociatedObjects(object: Pointer);
    pub fn objc_retain(object: Pointer) -> Pointer;
    pub fn objc_setAssociatedObject(object: Pointer, key: usize, value: Pointer, policy: usize);
    pub fn objc_storeWeak(location: *mut Pointer, object: Pointer) -> Pointer;
    pub fn object_getClass(object: Pointer) -> Pointer;
    pub fn object_getRetainCount_np(object: Pointer) -> usize;
    pub fn object_setClass(object: Pointer, class: Pointer) -> Pointer;

    fn objc_allocateClassPair(superclass: Pointer, name: *const c_char, extra: usize) -> Pointer;
    fn objc_msgSend(receiver: Pointer, sel: Pointer) -> usize;
    fn objc_msg_lookup(receiver: Pointer, sel: Pointer) -> Method;
    fn objc_registerClassPair(class: Pointer);
    fn objc_release_fast_np(object: Pointer);
    fn objc_retain_fast_np(object: Pointer) -> Pointer;
    fn objc_setForwardHandler(forward: Method, forward_struct: Pointer);
    fn object_dispose(object: Pointer) -> Pointer;
    fn sel_registerName(name: *const c_char) -> Pointer;
    fn _objc_rootAutorelease(object: Pointer) -> Pointer;
}

type Method = extern "C-unwind" fn(Pointer, Pointer) -> usize;

extern "C-unwind" fn constant<const ANSWER: usize>(_: Pointer, _: Pointer) -> usize {
    ANSWER
}

pub const TYPES: &CStr = c"Q16@0:8";
pub const ANSWERS: usize = 6;
const FORWARDED: usize = usize::MAX;

/// The method that returns `answer`.
pub fn imp(answer: usize) -> Pointer {
    let methods: [Method; ANSWERS] =
        [constant::<0>, constant::<1>, constant::<2>, constant::<3>, constant::<4>, constant::<5>];
    methods[answer] as Pointer
}

pub fn selector(number: usize) -> Pointer {
    // SAFETY: the name is a C string, which the runtime copies.
    unsafe { sel_registerName(CString::new(format!("message{number}")).unwrap().as_ptr()) }
}

/// The answer to a message, sent in both ways; `None` if it was forwarded.
///
/// # Safety
/// The receiver is alive.
pub unsafe fn send(receiver: Pointer, sel: Pointer) -> Option<usize> {
    // SAFETY: the caller's promise. Every method of this name has this type.
    let (sent, looked_up) =
        unsafe { (objc_msgSend(receiver, sel), objc_msg_lookup(receiver, sel)(receiver, sel)) };
    assert_eq!(sent, looked_up);
    (sent != FORWARDED).then_some(sent)
}

/// # Safety
/// The superclass is nil or alive.
pub unsafe fn new_class(superclass: Pointer) -> Pointer {
    static SERIAL: AtomicUsize = AtomicUsize::new(0);
    let name = CString::new(format!("Model{}", SERIAL.fetch_add(1, Ordering::Relaxed))).unwrap();
    // SAFETY: the caller's promise.
    unsafe {
        let class = objc_allocateClassPair(superclass, name.as_ptr(), 0);
        objc_registerClassPair(class);
        class
    }
}

thread_local! {
    /// The objects that have been sent -dealloc.
    pub static DEATHS: RefCell<Vec<Pointer>> = const { RefCell::new(Vec::new()) };
}

unsafe extern "C-unwind" fn dealloc(object: Pointer) {
    DEATHS.with_borrow_mut(|deaths| deaths.push(object));
    // SAFETY: the object has had its last release.
    unsafe { object_dispose(object) };
}

/// A root class that leaves counting to the runtime, by its fast path or by messages.
pub fn new_root(fast_counting: bool) -> Pointer {
    let mut methods = vec![
        (c"retain", objc_retain_fast_np as Pointer),
        (c"release", objc_release_fast_np as Pointer),
        (c"autorelease", _objc_rootAutorelease as Pointer),
        (c"dealloc", dealloc as Pointer),
    ];
    methods.extend(fast_counting.then_some((c"_ARCCompliantRetainRelease", imp(0))));
    // SAFETY: each function takes the receiver first, and ignores the selector.
    unsafe {
        objc_setForwardHandler(constant::<FORWARDED>, NIL);
        let root = new_class(NIL);
        for (name, code) in methods {
            assert!(class_addMethod(root, sel_registerName(name.as_ptr()), code, c"@@:".as_ptr()));
        }
        root
    }
}
