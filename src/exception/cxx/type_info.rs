//! The `std::type_info` objects and vtables by which C++ code catches Objective-C objects. Takes no lock.
//!
//! Both C++ libraries ask a handler's type whether it catches a thrown type, through the same vtable
//! slot. They also apply `typeid` and `dynamic_cast` to a thrown type, so our types have a type of their
//! own, `META_TYPE`, which is related to none of theirs.

use std::ffi::{c_uint, c_void};
use std::mem::offset_of;
use std::ptr::{self, NonNull};
use std::sync::atomic::Ordering;

use super::layout::{Dialect, Thrown};
use crate::abi::Text;
use crate::exception::hooks;
use crate::model::{Id, registry};
use crate::sys::image;

#[repr(C)]
pub struct TypeInfo {
    methods: *const Methods,
    name: Text,
}

// SAFETY: a type and all that it points to are constant.
unsafe impl Sync for TypeInfo {}

type Query = unsafe extern "C" fn(&TypeInfo) -> bool;
type Catches = unsafe extern "C-unwind" fn(&TypeInfo, &TypeInfo, *mut *mut c_void, c_uint) -> bool;

/// The virtual functions of libstdc++'s `std::type_info`. libc++abi puts its `can_catch` at `catches`.
#[repr(C)]
struct Methods {
    destructors: [Query; 2],
    is_pointer: Query,
    is_function: Query,
    catches: Catches,
    upcast: Query,
}

#[repr(C)]
struct Vtable {
    offset_to_top: isize,
    meta_type: &'static TypeInfo,
    methods: Methods,
}

impl Vtable {
    const fn new(catches: Catches) -> Self {
        // Not being a pointer makes both libraries pass `catches` the address of the thrown value.
        let methods = Methods { destructors: [no; 2], is_pointer: no, is_function: no, catches, upcast: no };
        Self { offset_to_top: 0, meta_type: &META_TYPE, methods }
    }
}

/// The compiler makes a type with this vtable for each class that a handler names.
#[unsafe(export_name = "_ZTVN7gnustep7libobjc22__objc_class_type_infoE")]
static CLASS_VTABLE: Vtable = Vtable::new(class_catches);

static ID_VTABLE: Vtable = Vtable::new(id_catches);

#[unsafe(export_name = "__objc_id_type_info")]
static ID_TYPE: TypeInfo = TypeInfo { methods: &raw const ID_VTABLE.methods, name: Text::new(c"@id") };

/// Marks the types that lie inside records.
static RECORD_VTABLE: Vtable = Vtable::new(id_catches);

/// Enough slots for either library's `__class_type_info`. Each search for a base class finds none.
static META_METHODS: [Query; 12] = [no; 12];

static META_TYPE: TypeInfo = TypeInfo {
    methods: (&raw const META_METHODS).cast(),
    name: Text::new(c"N7gnustep7libobjc16__objc_type_infoE"),
};

extern "C" fn no(_: &TypeInfo) -> bool {
    false
}

unsafe extern "C-unwind" fn id_catches(
    _: &TypeInfo,
    thrown: &TypeInfo,
    value: *mut *mut c_void,
    _: c_uint,
) -> bool {
    // SAFETY: the library passes the address of the thrown value's address.
    unsafe { deliver_if(thrown, value, |_| true) }
}

unsafe extern "C-unwind" fn class_catches(
    caught: &TypeInfo,
    thrown: &TypeInfo,
    value: *mut *mut c_void,
    _: c_uint,
) -> bool {
    let matches = |object| {
        if thrown.methods == caught.methods && !hooks::MATCH_DYNAMIC_CLASS.load(Ordering::Relaxed) {
            hooks::is_kind_of(registry::find_class(thrown.name.get()), caught.name)
        } else {
            hooks::class_catches(caught.name, object)
        }
    };
    // SAFETY: the library passes the address of the thrown value's address.
    unsafe { deliver_if(thrown, value, matches) }
}

/// If an object was thrown and `matches`, replaces its address in `value` with the object itself.
///
/// # Safety
/// `*value` is the address of a value of the type `thrown`.
unsafe fn deliver_if(
    thrown: &TypeInfo,
    value: *mut *mut c_void,
    matches: impl FnOnce(Option<Id>) -> bool,
) -> bool {
    if !thrown.is_objc() {
        return false;
    }
    // SAFETY: a value of one of our types is an `id`.
    let object = unsafe { value.read().cast::<Option<Id>>().read() };
    let caught = matches(object);
    if caught {
        // SAFETY: the caller's promise.
        unsafe { value.cast::<Option<Id>>().write(object) };
    }
    caught
}

impl TypeInfo {
    /// The type of a record whose object's class is `name`.
    pub fn of_record(name: Text) -> Self {
        Self { methods: &raw const RECORD_VTABLE.methods, name }
    }

    pub fn is_of_record(&self) -> bool {
        ptr::eq(self.methods, &raw const RECORD_VTABLE.methods)
    }

    /// Whether values of this type are Objective-C objects.
    pub fn is_objc(&self) -> bool {
        // SAFETY: the word before a vtable's functions is the object's type.
        ptr::eq(unsafe { self.meta_type_slot().read() }, &META_TYPE)
    }

    fn meta_type_slot(&self) -> *const *const Self {
        self.methods.cast::<*const Self>().wrapping_sub(1)
    }

    /// The C++ type that a handler's entry is, if it is not a class name.
    ///
    /// Clang's GCC ABI mixes both in one table, with no mark. The type of a real type is a class of the
    /// namespace `__cxxabiv1`; each step towards that name reads only memory that is known to be mapped.
    ///
    /// # Safety
    /// `entry` is a type or a string.
    pub unsafe fn from_entry<'a>(entry: NonNull<c_void>) -> Option<&'a Self> {
        const NAMESPACE: [u8; 13] = *b"N10__cxxabiv1";
        let word = |address| image::read(address).map(usize::from_ne_bytes);
        let meta_type = word(word(entry.addr().get())?.checked_sub(size_of::<usize>())?)?;
        let name = word(meta_type.checked_add(offset_of!(Self, name))?)?;
        // SAFETY: the entry has just been shown to be a type.
        (image::read(name) == Some(NAMESPACE)).then(|| unsafe { entry.cast().as_ref() })
    }

    /// What a handler for this C++ type receives, if it catches `thrown`.
    pub fn catch(&self, thrown: &Thrown, dialect: Dialect) -> Option<*mut c_void> {
        let mut value = thrown.value.as_ptr();
        // SAFETY: this is how each library's own personality routine asks.
        unsafe {
            if dialect == Dialect::Gnu && ((*thrown.type_info.methods).is_pointer)(thrown.type_info) {
                value = value.cast::<*mut c_void>().read();
            }
            ((*self.methods).catches)(self, thrown.type_info, &raw mut value, 1).then_some(value)
        }
    }
}
