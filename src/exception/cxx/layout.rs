//! The fields that precede a C++ exception's value. Takes no lock.
//!
//! The two libraries agree on the size and on every field but the reference count. Compiled programs
//! and other runtimes depend on this layout too, so neither can change it.

use std::cell::Cell;
use std::ffi::{c_int, c_void};
use std::mem::offset_of;
use std::ptr::{self, NonNull};
use std::sync::atomic::{AtomicI32, AtomicUsize, Ordering};

use super::type_info::TypeInfo;
use crate::exception::unwind::{Exception, UnwindHeader};

/// Which C++ library an exception is from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Dialect {
    Gnu,
    Llvm,
}

impl Dialect {
    pub const ALL: [Self; 2] = [Self::Gnu, Self::Llvm];

    /// The class of a thrown exception. One that `std::rethrow_exception` made has the next number.
    pub fn class(self) -> u64 {
        u64::from_be_bytes(match self {
            Self::Gnu => *b"GNUCC++\0",
            Self::Llvm => *b"CLNGC++\0",
        })
    }

    pub fn of(exception: Exception) -> Option<Self> {
        Self::ALL.into_iter().find(|dialect| dialect.class() == exception.class() & !1)
    }

    /// How far before the unwind header the library's own `__cxa_exception` starts.
    pub fn header_offset(self) -> usize {
        match self {
            Self::Gnu => size_of::<State>(),
            Self::Llvm => offset_of!(Prefix, header),
        }
    }
}

pub type Terminator = unsafe extern "C-unwind" fn() -> !;

/// The fields just before the unwind header, which rethrown exceptions have too.
#[repr(C)]
#[derive(Default)]
pub struct State {
    type_info: Option<NonNull<TypeInfo>>,
    destructor: Option<unsafe extern "C-unwind" fn(NonNull<c_void>)>,
    pub unexpected_handler: Cell<Option<Terminator>>,
    pub terminate_handler: Cell<Option<Terminator>>,
    next_caught: Cell<usize>,
    /// How many handlers have the exception; negated while it is being rethrown.
    pub handler_count: Cell<c_int>,
    /// This field and the rest carry the search's result to the second pass.
    pub selector: Cell<i32>,
    action_and_table: Cell<[usize; 2]>,
    pub landing_pad: Cell<usize>,
    /// What `__cxa_begin_catch` returns.
    pub caught_value: Cell<*mut c_void>,
}

impl State {
    /// # Safety
    /// `exception` is a record or a C++ exception.
    pub unsafe fn of(exception: &Exception) -> &Self {
        // SAFETY: the caller's promise.
        unsafe { exception.as_ptr().cast::<Self>().sub(1).as_ref() }
    }
}

/// All that precedes a thrown value.
#[repr(C)]
pub struct Prefix {
    gnu_references: AtomicI32,
    llvm_references: AtomicUsize,
    state: State,
    header: UnwindHeader,
}

const _: () =
    assert!(size_of::<Prefix>() == 128 && offset_of!(Prefix, header) == 96 && size_of::<State>() == 80);

impl Prefix {
    pub fn new(
        class: u64,
        type_info: NonNull<TypeInfo>,
        destructor: unsafe extern "C-unwind" fn(NonNull<c_void>),
        cleanup: unsafe extern "C-unwind" fn(c_int, Exception),
    ) -> Self {
        Self {
            state: State { type_info: Some(type_info), destructor: Some(destructor), ..State::default() },
            header: UnwindHeader::new(class, Some(cleanup)),
            ..Self::empty(class)
        }
    }

    /// The prefix of an exception that has no value and is never thrown.
    pub fn empty(class: u64) -> Self {
        Self {
            gnu_references: AtomicI32::new(1),
            llvm_references: AtomicUsize::new(1),
            state: State::default(),
            header: UnwindHeader::new(class, None),
        }
    }

    /// # Safety
    /// `prefix` stays valid while the result is used.
    pub unsafe fn exception(prefix: NonNull<Self>) -> Exception {
        // SAFETY: the caller's promise.
        unsafe { Exception::from_ptr(prefix.byte_add(offset_of!(Self, header)).cast()) }
    }

    /// Drops the reference that the throw made, and tells whether it was the last.
    pub fn drop_reference(&self) -> bool {
        // A count of one is ours alone, so nobody can raise it.
        match self.header.class.get() {
            class if class == Dialect::Llvm.class() => {
                self.llvm_references.fetch_sub(1, Ordering::AcqRel) == 1
            }
            _ => {
                self.gnu_references.load(Ordering::Acquire) == 1
                    || self.gnu_references.fetch_sub(1, Ordering::AcqRel) == 1
            }
        }
    }
}

/// The address just past the unwind header, where an exception's own value lies.
pub fn own_value(exception: Exception) -> NonNull<c_void> {
    // SAFETY: one past the header is within, or at the end of, its allocation.
    unsafe { exception.as_ptr().add(1).cast() }
}

/// The value that a C++ exception carries. Both pointers are valid as long as the exception.
pub struct Thrown {
    pub value: NonNull<c_void>,
    pub type_info: &'static TypeInfo,
}

/// What `exception` carries, if it is from C++.
#[inline]
pub fn thrown(exception: Exception) -> Option<Thrown> {
    let dialect = Dialect::of(exception)?;
    let value = if exception.class() == dialect.class() {
        own_value(exception)
    } else {
        // A rethrown `std::exception_ptr` points at the original's value, from a field that it has no other use for.
        let field = match dialect {
            Dialect::Gnu => offset_of!(Prefix, state.type_info),
            Dialect::Llvm => offset_of!(Prefix, llvm_references),
        };
        // SAFETY: the class tells that the field is there.
        unsafe { exception.as_ptr().byte_sub(offset_of!(Prefix, header) - field).cast().read() }
    };
    // SAFETY: a whole prefix precedes a thrown value, and its type never changes.
    let type_info =
        unsafe { ptr::read(&raw const (*value.cast::<Prefix>().sub(1).as_ptr()).state.type_info)?.as_ref() };
    Some(Thrown { value, type_info })
}
