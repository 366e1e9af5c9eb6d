//! The exception that carries a thrown object.
//!
//! A record is a `malloc` block with the layout of a C++ exception whose value is an `id`, so a C++
//! library can adopt it in place, and later destroy and free it as one of its own. Takes no lock.

use std::cell::Cell;
use std::ffi::{c_int, c_void};
use std::mem::offset_of;
use std::ptr::NonNull;

use super::cxx::layout::{self, Prefix};
use super::cxx::library::Library;
use super::cxx::type_info::TypeInfo;
use super::hold::Hold;
use super::registers::Registers;
use super::unwind::Exception;
use crate::abi::Text;
use crate::model::{Class, Id};
use crate::sys::fatal;

/// The class of a record that no C++ library has adopted.
const OBJC_CLASS: u64 = u64::from_be_bytes(*b"GNUCOBJC");

#[repr(C)]
pub(super) struct Record {
    prefix: Prefix,
    /// The thrown value, as C++ sees it.
    object: Option<Id>,
    /// Named after the object's class, so that `std::terminate` can tell what was thrown.
    type_info: TypeInfo,
    hold: Cell<Option<Hold>>,
    /// Whether the object is still needed when the record has gone.
    object_outlives: Cell<bool>,
    /// While a cleanup that `direct` entered runs, the state of its function's caller.
    pub after_cleanup: Cell<Option<Registers>>,
}

impl Record {
    /// A new exception that holds a reference to `object`.
    pub fn create(object: Option<Id>) -> Exception {
        // SAFETY: `malloc` has no precondition, and aligns enough.
        let Some(record) = NonNull::new(unsafe { libc::malloc(size_of::<Self>()) }.cast::<Self>()) else {
            fatal!("out of memory while throwing an exception")
        };
        let hold = object.and_then(Hold::new);
        let name = object.and_then(Id::class).map_or(Text::new(c"nil"), Class::name_text);
        // SAFETY: the block is ours and has the size of a record.
        let exception = unsafe {
            let type_info = record.byte_add(offset_of!(Self, type_info)).cast();
            record.write(Self {
                prefix: Prefix::new(OBJC_CLASS, type_info, destroy_value, clean_up),
                object,
                type_info: TypeInfo::of_record(name),
                hold: Cell::new(hold),
                object_outlives: Cell::new(false),
                after_cleanup: Cell::new(None),
            });
            Prefix::exception(record.cast())
        };
        if let Some(library) = Library::linked() {
            library.adopt(exception);
        }
        exception
    }

    /// Whether `exception` is a record that is not also a C++ exception.
    pub fn is_unadopted(exception: Exception) -> bool {
        exception.class() == OBJC_CLASS
    }

    /// The record that `exception` itself is.
    #[inline]
    pub fn behind(exception: &Exception) -> Option<&Self> {
        // SAFETY: only records have this cleanup, and they live as long as the exception.
        (exception.maker() == clean_up as *const () as usize)
            .then(|| unsafe { Self::around(layout::own_value(*exception)).as_ref() })
    }

    pub fn object(&self) -> Option<Id> {
        self.object
    }

    /// The record that `exception` is, or that `std::rethrow_exception` made it from.
    fn of(exception: &Exception) -> Option<&Self> {
        let value = if Self::is_unadopted(*exception) {
            layout::own_value(*exception)
        } else {
            let thrown = layout::thrown(*exception)?;
            thrown.type_info.is_of_record().then_some(thrown.value)?
        };
        // SAFETY: only records have this class or type, and they live as long as the exception.
        Some(unsafe { Self::around(value).as_ref() })
    }

    /// # Safety
    /// `value` is a record's `object` field.
    unsafe fn around(value: NonNull<c_void>) -> NonNull<Self> {
        // SAFETY: the caller's promise.
        unsafe { value.byte_sub(offset_of!(Self, object)).cast() }
    }
}

/// What an exception carries, for Objective-C's purposes.
#[derive(Clone, Copy)]
pub(super) enum Payload {
    /// An object, or nil.
    Object(Option<Id>),
    Foreign,
}

impl Payload {
    #[inline]
    pub fn of(exception: Exception) -> Self {
        let value = if Record::is_unadopted(exception) {
            layout::own_value(exception)
        } else {
            match layout::thrown(exception) {
                Some(thrown) if thrown.type_info.is_objc() => thrown.value,
                _ => return Self::Foreign,
            }
        };
        // SAFETY: a value of one of our types is an `id`.
        Self::Object(unsafe { value.cast().read() })
    }
}

/// Ends an exception that is in flight, and leaves its object alive for code that we cannot follow.
///
/// # Safety
/// The exception carries an object, and nobody uses the exception afterwards.
pub(super) unsafe fn unwrap(exception: Exception) {
    if let Some(record) = Record::of(&exception) {
        record.object_outlives.set(true);
    }
    match Library::owning(exception) {
        Some(library) => {
            library.begin_catch(exception);
            library.end_catch();
        }
        // SAFETY: the caller's promise.
        None => unsafe { exception.delete() },
    }
}

/// The C++ destructor of a record's value.
unsafe extern "C-unwind" fn destroy_value(value: NonNull<c_void>) {
    // SAFETY: only records have this destructor.
    let record = unsafe { Record::around(value).as_ref() };
    match record.hold.take() {
        Some(hold) if record.object_outlives.get() => hold.release_sparing_object(),
        Some(hold) => hold.release(),
        None => {}
    }
}

/// What `_Unwind_DeleteException` calls. Its address marks a record, so it must have only one.
#[inline(never)]
unsafe extern "C-unwind" fn clean_up(_reason: c_int, exception: Exception) {
    let value = layout::own_value(exception);
    // SAFETY: only records have this cleanup, and the last reference frees the block.
    unsafe {
        let record = Record::around(value);
        if record.as_ref().prefix.drop_reference() {
            destroy_value(value);
            libc::free(record.as_ptr().cast());
        }
    }
}
