//! Results that go to the caller's memory: variables, buffers, and lists and texts to free.

use crate::sys::append_list::{AppendList, Batches};
use crate::sys::report;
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
