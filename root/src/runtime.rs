//! The runtime's public interface, as far as this library uses it.

use std::ffi::{CStr, c_char, c_uint, c_void};
use std::sync::atomic::{AtomicPtr, Ordering};

pub type Id = *mut c_void;
pub type Class = *mut c_void;
pub type Sel = *mut c_void;
pub type Method = *mut c_void;
pub type Protocol = *mut c_void;
pub type Imp = unsafe extern "C-unwind" fn();
pub type ForwardLookup = unsafe extern "C-unwind" fn(Id, Sel) -> Option<Imp>;

#[repr(C)]
pub struct MethodDescription {
    pub name: Sel,
    pub types: *const c_char,
}

unsafe extern "C-unwind" {
    fn objc_msgSend();
    pub fn objc_msg_lookup(receiver: Id, selector: Sel) -> Imp;
    pub fn objc_setForwardLookup_np(lookup: ForwardLookup) -> *mut c_void;
    pub fn objc_addLoadImageFunc(callback: extern "C" fn(*const c_void));

    pub fn objc_retain(object: Id) -> Id;
    pub fn objc_retainBlock(block: Id) -> Id;
    pub fn objc_release(object: Id);
    pub fn objc_autorelease(object: Id) -> Id;
    pub safe fn objc_autoreleasePoolPush() -> *mut c_void;
    pub fn objc_autoreleasePoolPop(token: *mut c_void);

    pub fn objc_getRequiredClass(name: *const c_char) -> Class;
    pub fn object_getClass(object: Id) -> Class;
    pub fn object_getIndexedIvars(object: Id) -> *mut c_void;
    fn class_createInstance(class: Class, extra_bytes: usize) -> Id;
    pub fn class_isMetaClass(class: Class) -> u8;
    pub fn class_getInstanceMethod(class: Class, selector: Sel) -> Method;
    pub fn class_findMethod_np(class: Class, selector: Sel) -> Method;
    pub fn class_getName(class: Class) -> *const c_char;
    pub fn objc_lookUpClass(name: *const c_char) -> Class;
    pub fn class_copyProtocolList(class: Class, count: *mut c_uint) -> *mut Protocol;
    pub fn protocol_getMethodDescription(
        protocol: Protocol,
        selector: Sel,
        required: u8,
        instance: u8,
    ) -> MethodDescription;
    pub fn method_getTypeEncoding(method: Method) -> *const c_char;
    pub fn method_getLocalSelector_np(method: Method, selector: Sel) -> Sel;
    pub fn sel_registerName(name: *const c_char) -> Sel;
    pub fn sel_getName(selector: Sel) -> *const c_char;
}

/// A class or selector that is looked up on first use. Threads that race find the same answer, so
/// there is no lock for `fork` to strand.
pub struct Named {
    name: &'static CStr,
    look_up: unsafe extern "C-unwind" fn(*const c_char) -> *mut c_void,
    found: AtomicPtr<c_void>,
}

impl Named {
    pub const fn class(name: &'static CStr) -> Self {
        Self { name, look_up: objc_getRequiredClass, found: AtomicPtr::new(std::ptr::null_mut()) }
    }

    pub const fn selector(name: &'static CStr) -> Self {
        Self { look_up: sel_registerName, ..Self::class(name) }
    }

    pub fn get(&self) -> *mut c_void {
        let mut found = self.found.load(Ordering::Acquire);
        if found.is_null() {
            // SAFETY: both look-ups take any C string.
            found = unsafe { (self.look_up)(self.name.as_ptr()) };
            self.found.store(found, Ordering::Release);
        }
        found
    }
}

/// Sends a message that has one pointer argument.
///
/// # Safety
/// `receiver` is a live object whose method takes `argument`, and returns `R` in registers.
pub unsafe fn send<R>(receiver: Id, selector: Sel, argument: *mut c_void) -> R {
    type Typed<R> = unsafe extern "C-unwind" fn(Id, Sel, *mut c_void) -> R;
    // SAFETY: `objc_msgSend` has the type of whichever method it reaches.
    unsafe { std::mem::transmute::<Imp, Typed<R>>(objc_msgSend)(receiver, selector, argument) }
}

/// Makes a zeroed instance, and returns it with the address of its extra bytes.
///
/// # Safety
/// `class` is a class.
pub unsafe fn create_instance(class: Class, extra_bytes: usize) -> (Id, *mut u8) {
    // SAFETY: the caller's promise.
    let object = unsafe { class_createInstance(class, extra_bytes) };
    if object.is_null() {
        fatal!("out of memory for an object of {extra_bytes} bytes");
    }
    // SAFETY: the object was made just now.
    (object, unsafe { object_getIndexedIvars(object) }.cast())
}
