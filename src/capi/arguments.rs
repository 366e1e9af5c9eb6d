//! Arguments and results that many exports share.

use crate::abi::{ProtocolHead, Text};
use crate::model::{Class, Id, Protocol};
use crate::sys::append_list::AppendList;
use crate::sys::{Printable, fatal, report};
use crate::{loader, process};
use std::cell::Cell;
use std::ffi::c_uint;

/// Where the caller wants a result, if anywhere.
pub type Out<T> = Option<&'static Cell<T>>;

pub fn store<T: Copy>(out: Out<T>, value: T) {
    if let Some(out) = out {
        // SAFETY: the place is writable, and may hold anything so far.
        unsafe { out.as_ptr().write(value) };
    }
}

/// A `Class` as the program passed it: Nil, a class, one whose image is not loaded yet, or a mistake.
/// It is not yet a `Class`, which the compiler takes to be aligned.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct ClassArgument(Option<Id>);

impl ClassArgument {
    #[inline(always)]
    pub fn of(class: Option<Class>) -> Self {
        Self(class.map(Class::as_object))
    }

    /// None for a mistake too, and for a class that is not loaded yet.
    #[inline(always)]
    pub fn if_loaded(self) -> Option<Class> {
        self.if_aligned().filter(|class| class.is_sealed())
    }

    /// The caller must check the seal.
    #[inline(always)]
    pub fn if_aligned(self) -> Option<Class> {
        // SAFETY: the callers read only the seal, or let the loader check it.
        self.0.filter(|class| !class.is_tagged()).map(|class| unsafe { Class::at(class.as_ptr()) })
    }

    #[inline(always)]
    pub fn get(self) -> Option<Class> {
        let address = self.0?.addr();
        Some(self.if_loaded().unwrap_or_else(|| self.load(address)))
    }

    /// As `get` and then `map_or`, but with no stack frame for a class that is loaded.
    #[inline(always)]
    pub fn read<R: Copy>(self, if_nil: R, fact: impl Fn(Class) -> R) -> R {
        #[cold]
        #[inline(never)]
        extern "C" fn slowly<R>(class: ClassArgument, if_nil: R, fact: impl Fn(Class) -> R) -> R {
            class.get().map_or(if_nil, fact)
        }
        match self.if_loaded() {
            Some(class) => fact(class),
            None => slowly(self, if_nil, fact),
        }
    }

    #[cold]
    #[inline(never)]
    fn load(self, address: usize) -> Class {
        process::start();
        self.if_aligned().inspect(|class| loader::gnustep2::load_early(*class));
        self.if_loaded().unwrap_or_else(|| fatal!("{address:#x} is not a class"))
    }
}

#[inline(always)]
pub fn require_class(class: Class) -> Class {
    ClassArgument::of(Some(class)).get().unwrap_or(class)
}

/// A `Protocol *` as the program passed it.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct ProtocolArgument(Option<&'static ProtocolHead>);

impl ProtocolArgument {
    /// None for a mistake too, and for a protocol that is not loaded yet.
    #[inline(always)]
    pub fn if_loaded(self) -> Option<Protocol> {
        loader::protocols::if_ready(self.0?)
    }

    #[inline(always)]
    pub fn get(self) -> Option<Protocol> {
        self.0.map(|head| {
            loader::protocols::if_ready(head).unwrap_or_else(|| {
                process::start();
                loader::protocols::adopt_early(head)
            })
        })
    }
}

/// A `malloc` array for the caller to free, ended by a zeroed item; null if there are no items.
pub fn copy_list<T: Copy>(items: impl Iterator<Item = T> + Clone, count: Out<c_uint>) -> *mut T {
    let length = items.clone().count();
    let list = allocate_list::<T>(length, 0);
    let mut written = 0;
    if !list.is_null() {
        // SAFETY: there is room for `length` items and the end. Another thread may have added items
        // since they were counted.
        unsafe {
            items.take(length).for_each(|item| {
                list.add(written).write(item);
                written += 1;
            });
            list.add(written).write_bytes(0, 1);
        }
    }
    store(count, written as c_uint);
    list
}

/// As `copy_list`, for what a class or a protocol has. Most such lists are one batch.
#[inline(always)]
pub fn copy_members<M, T: Copy>(
    members: Option<&'static AppendList<M>>,
    handle: impl Fn(&'static M) -> T + Clone,
    count: Out<c_uint>,
) -> *mut T {
    let batches = members.map(AppendList::batches);
    let length: usize = batches.clone().map_or(0, |batches| batches.map(<[M]>::len).sum());
    let list = allocate_list::<T>(length, 0);
    store(count, if list.is_null() { 0 } else { length as c_uint });
    if let Some(batches) = batches.filter(|_| !list.is_null()) {
        // SAFETY: there is room for the items, which were counted from the same start, and the end.
        unsafe {
            let end = batches.fold(list, |next, batch| {
                batch.iter().enumerate().for_each(|(index, member)| next.add(index).write(handle(member)));
                next.add(batch.len())
            });
            end.write_bytes(0, 1);
        }
    }
    list
}

/// Room for `length` items, an end, and `extra` bytes.
#[inline(always)]
pub fn allocate_list<T>(length: usize, extra: usize) -> *mut T {
    if length == 0 {
        return std::ptr::null_mut();
    }
    // SAFETY: `malloc` has no precondition.
    let list = unsafe { libc::malloc((length + 1) * size_of::<T>() + extra) };
    if list.is_null() {
        report!("out of memory for a list of {length} items");
    }
    list.cast()
}

/// Stores the first `room` items in the caller's buffer, and gives the number of all of them.
///
/// # Safety
/// `buffer` is null or has that room.
pub unsafe fn fill_buffer<T>(items: impl Iterator<Item = T>, buffer: *mut T, room: usize) -> usize {
    let room = if buffer.is_null() { 0 } else { room };
    items.fold(0, |index, item| {
        if index < room {
            // SAFETY: the caller's promise.
            unsafe { buffer.add(index).write(item) };
        }
        index + 1
    })
}

/// Reports an encoding that `check` refuses.
pub fn is_well_formed(
    function: &str,
    types: Text,
    check: fn(&[u8]) -> Result<(), crate::encoding::Error>,
) -> bool {
    check(types.bytes()).inspect_err(|error| refuse_text(function, types.bytes(), error)).is_ok()
}

#[cold]
pub fn refuse_text(function: &str, text: &[u8], error: &crate::encoding::Error) {
    const MOST_SHOWN: usize = 120;
    report!("{function}: refused \"{}\": {error}", Printable(&text[..text.len().min(MOST_SHOWN)]));
}
