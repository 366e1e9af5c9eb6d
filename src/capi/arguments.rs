//! Arguments and results that many exports share.

use crate::abi::{ProtocolHead, Text};
use crate::classes::named;
use crate::model::{Class, Id, Member, Protocol};
use crate::sys::append_list::{AppendList, Batches};
use crate::sys::{Printable, fatal, report};
use crate::{loader, process};
use std::cell::Cell;
use std::ffi::{c_char, c_uint};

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
        self.0?.untagged().map(|class| unsafe { Class::at(class.as_ptr()) })
    }

    #[inline(always)]
    pub fn get(self) -> Option<Class> {
        let address = self.0?.addr();
        Some(self.if_loaded().unwrap_or_else(|| self.load(address)))
    }

    /// The ivar or property of that name, with no stack frame for a literal that was seen before.
    #[inline(always)]
    pub fn member<M: Member>(self, name: Option<Text>) -> Option<&'static M> {
        #[cold]
        #[inline(never)]
        extern "C" fn slowly<M: Member>(class: ClassArgument, name: Text) -> Option<&'static M> {
            named::find(class.get()?, name)
        }
        let name = name?;
        match self.if_aligned().and_then(|class| named::by_literal(class, name)) {
            None => slowly(self, name),
            member => member,
        }
    }

    /// As `get` and then `map_or`, but a class that is loaded costs no stack frame.
    #[inline(always)]
    pub fn call<R>(self, if_nil: R, action: impl FnOnce(Class) -> R) -> R {
        #[cold]
        #[inline(never)]
        extern "C-unwind" fn slowly<R>(
            class: ClassArgument,
            action: impl FnOnce(Class) -> R,
            if_nil: R,
        ) -> R {
            class.get().map_or(if_nil, action)
        }
        match self.if_loaded() {
            Some(class) => action(class),
            None => slowly(self, action, if_nil),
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
pub fn copy_list<T: Copy>(items: impl Iterator<Item = T>, count: Out<c_uint>) -> *mut T {
    copy_slice(&items.collect::<Vec<_>>(), |item| *item, count)
}

/// As `copy_list`, of what `handle` makes of each member.
#[inline(always)]
pub fn copy_slice<'a, M, T>(members: &'a [M], handle: impl Fn(&'a M) -> T, count: Out<c_uint>) -> *mut T {
    copy_batches(members, std::iter::empty(), handle, count)
}

/// As `copy_list`, for what a class or a protocol has.
#[inline(always)]
pub fn copy_members<M, T: Copy>(
    members: Option<&'static AppendList<M>>,
    handle: impl Fn(&'static M) -> T,
    count: Out<c_uint>,
) -> *mut T {
    /// Most lists are one batch, too short to gain from vector instructions.
    const SHORT: usize = 7;
    #[inline(never)]
    fn copy_long<M, T>(
        first: &'static [M],
        rest: Batches<'static, M>,
        handle: impl Fn(&'static M) -> T,
        count: Out<c_uint>,
    ) -> *mut T {
        copy_batches(first, rest, handle, count)
    }
    // Only the newest batch can grow, so it is looked at only once.
    let mut rest = members.map(AppendList::batches).unwrap_or_default();
    let first = rest.next().unwrap_or_default();
    if first.len() > SHORT || rest.clone().next().is_some() {
        return copy_long(first, rest, handle, count);
    }
    copy_slice(first, handle, count)
}

#[inline(always)]
fn copy_batches<'a, M, T>(
    first: &'a [M],
    rest: impl Iterator<Item = &'a [M]> + Clone,
    handle: impl Fn(&'a M) -> T,
    count: Out<c_uint>,
) -> *mut T {
    let length = first.len() + rest.clone().map(<[M]>::len).sum::<usize>();
    let list = allocate_list::<T>(length);
    if list.is_null() {
        store(count, 0);
        return list;
    }
    store(count, length as c_uint);
    // SAFETY: there is room for the items, which were counted from the same start, and the end.
    unsafe {
        list.add(length).write_bytes(0, 1);
        let append = |next: *mut T, batch: &'a [M]| {
            batch.iter().enumerate().for_each(|(index, member)| next.add(index).write(handle(member)));
            next.add(batch.len())
        };
        rest.fold(append(list, first), append);
    }
    list
}

/// Room for `length` items and an end.
#[inline(always)]
fn allocate_list<T>(length: usize) -> *mut T {
    #[cold]
    #[inline(never)]
    fn out_of_memory(length: usize) {
        report!("out of memory for a list of {length} items");
    }
    if length == 0 {
        return std::ptr::null_mut();
    }
    // SAFETY: `malloc` has no precondition.
    let list = unsafe { libc::malloc((length + 1) * size_of::<T>()) };
    if list.is_null() {
        out_of_memory(length);
    }
    list.cast()
}

/// A `malloc` string for the caller to free.
#[inline(always)]
pub fn copy_text(part: &[u8]) -> *mut c_char {
    let copy = super::malloc::objc_malloc(part.len() + 1).cast::<u8>();
    // SAFETY: the block is new, and has room for the part and a terminator.
    unsafe {
        crate::sys::bytes::copy(copy, part.as_ptr(), part.len());
        copy.add(part.len()).write(0);
    }
    copy.cast()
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
