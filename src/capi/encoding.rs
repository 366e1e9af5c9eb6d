//! `encoding.h`. These functions have no way to return an error, so a malformed encoding is fatal.

use super::results::{Out, copy_text, store};
use crate::abi::{Bool, Text};
use crate::encoding::{self, Cause, Error, Layout, Members, Progress, Signature, Type};
use crate::model::Method;
use crate::selector::literals::LiteralCache;
use crate::selector::texts::TextCache;
use crate::sys::{Printable, arena, fatal};
use std::cell::Cell;
use std::ffi::{c_char, c_uint};
use std::ptr::{self, NonNull};

/// What is reported for a type whose encoding does not give its size.
const UNKNOWN: Layout = Layout { size: 0, align: 1 };

#[cold]
#[inline(never)]
fn refuse(text: &[u8], error: Error) -> ! {
    fatal!("bad type encoding ({error}): \"{}\"", Printable(text))
}

/// The bytes of a C string from `start`, which it must have, read only as far as they are wanted.
fn lazy_bytes(text: Text, start: usize) -> impl Iterator<Item = u8> {
    // SAFETY: the iterator ends at the terminator.
    (start..)
        .map(move |index| unsafe { text.as_ptr().cast::<u8>().add(index).read() })
        .take_while(|&byte| byte != 0)
        .fuse()
}

/// What follows the first `length` bytes, which the text must have.
fn after(text: Text, length: usize) -> *const c_char {
    text.as_ptr().wrapping_add(length)
}

/// Most types asked about are one letter, and need not even be measured.
#[inline(always)]
fn first_type(text: Text) -> Type {
    static BY_LITERAL: LiteralCache<Type> = LiteralCache::new();
    static BY_TEXT: TextCache<Type> = TextCache::new();
    #[cold]
    #[inline(never)]
    fn parse(text: Text) -> Type {
        let bytes = text.bytes();
        let parsed = BY_TEXT
            .get_or(bytes, || encoding::first_type(bytes).unwrap_or_else(|error| refuse(bytes, error)));
        BY_LITERAL.offer(text, || arena::keep(parsed));
        parsed
    }
    let mut bytes = lazy_bytes(text, 0);
    let one_letter = match bytes.next() {
        Some(b'@') if !matches!(bytes.next(), Some(b'?' | b'"')) => Layout::of_scalar(b'#'),
        code => code.and_then(Layout::of_scalar),
    };
    match one_letter {
        Some(layout) => Type { length: 1, layout: Some(layout) },
        None => BY_LITERAL.get(text).copied().unwrap_or_else(|| parse(text)),
    }
}

#[inline(always)]
fn layout(text: Text) -> Layout {
    first_type(text).layout.unwrap_or(UNKNOWN)
}

#[unsafe(no_mangle)]
extern "C" fn objc_sizeof_type(text: Option<Text>) -> usize {
    text.map_or(0, |text| layout(text).size)
}

#[unsafe(no_mangle)]
extern "C" fn objc_alignof_type(text: Option<Text>) -> usize {
    text.map_or(0, |text| layout(text).align)
}

#[unsafe(no_mangle)]
extern "C" fn objc_aligned_size(text: Option<Text>) -> usize {
    text.map_or(0, |text| layout(text).padded_size())
}

#[unsafe(no_mangle)]
extern "C" fn objc_promoted_size(text: Option<Text>) -> usize {
    objc_sizeof_type(text).next_multiple_of(size_of::<usize>())
}

fn qualifiers(text: Text) -> impl Iterator<Item = u32> {
    lazy_bytes(text, 0).map_while(encoding::qualifier_flags)
}

#[unsafe(no_mangle)]
extern "C" fn objc_get_type_qualifiers(text: Option<Text>) -> c_uint {
    text.map_or(0, |text| qualifiers(text).fold(0, |all, flags| all | flags))
}

#[unsafe(no_mangle)]
extern "C" fn objc_skip_type_qualifiers(text: Option<Text>) -> *const c_char {
    text.map_or(ptr::null(), |text| after(text, qualifiers(text).count()))
}

#[unsafe(no_mangle)]
extern "C" fn objc_skip_typespec(text: Option<Text>) -> *const c_char {
    text.map_or(ptr::null(), |text| after(text, first_type(text).length))
}

#[unsafe(no_mangle)]
extern "C" fn objc_skip_offset(text: Option<Text>) -> *const c_char {
    text.map_or(ptr::null(), |text| after(text, encoding::offset_length(lazy_bytes(text, 0))))
}

#[unsafe(no_mangle)]
extern "C" fn objc_skip_argspec(text: Option<Text>) -> *const c_char {
    text.map_or(ptr::null(), |text| {
        let length = first_type(text).length;
        after(text, length + encoding::offset_length(lazy_bytes(text, length)))
    })
}

/// The type of the method's result, then those of its arguments.
/// A method's types are permanent, so each text is split only once.
#[inline(always)]
fn method_parts(method: Option<Method>) -> std::iter::Copied<std::slice::Iter<'static, &'static [u8]>> {
    static BY_TYPES: LiteralCache<Vec<&'static [u8]>> = LiteralCache::new();
    let split = |types: Text| {
        Signature::new(types.bytes())
            .map(|part| part.unwrap_or_else(|error| refuse(types.bytes(), error)))
            .collect()
    };
    let parts = |types| BY_TYPES.get_or_keep(types, split).as_slice();
    method.and_then(Method::types_text).map_or(&[][..], parts).iter().copied()
}

fn argument_type(method: Option<Method>, index: c_uint) -> Option<&'static [u8]> {
    method_parts(method).nth(index as usize + 1)
}

/// # Safety
/// `buffer` is null or has room for `length` bytes.
unsafe fn copy_to_buffer(part: Option<&[u8]>, buffer: *mut c_char, length: usize) {
    let Some(buffer) = NonNull::new(buffer.cast::<u8>()) else { return };
    let part = part.unwrap_or_default();
    let copied = part.len().min(length);
    // SAFETY: the two writes together cover `length` bytes.
    unsafe {
        buffer.as_ptr().copy_from(part.as_ptr(), copied);
        buffer.add(copied).write_bytes(0, length - copied);
    }
}

#[unsafe(no_mangle)]
extern "C" fn method_getNumberOfArguments(method: Option<Method>) -> c_uint {
    method_parts(method).count().saturating_sub(1) as c_uint
}

#[unsafe(no_mangle)]
extern "C" fn method_get_number_of_arguments(method: Option<Method>) -> c_uint {
    method_getNumberOfArguments(method)
}

#[unsafe(no_mangle)]
extern "C" fn method_copyReturnType(method: Option<Method>) -> *mut c_char {
    method.map_or(ptr::null_mut(), |_| copy_text(method_parts(method).next().unwrap_or_default()))
}

#[unsafe(no_mangle)]
extern "C" fn method_copyArgumentType(method: Option<Method>, index: c_uint) -> *mut c_char {
    argument_type(method, index).map_or(ptr::null_mut(), copy_text)
}

#[unsafe(no_mangle)]
unsafe extern "C" fn method_getReturnType(method: Option<Method>, buffer: *mut c_char, length: usize) {
    // SAFETY: the caller gives the buffer's length.
    unsafe { copy_to_buffer(method_parts(method).next(), buffer, length) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn method_getArgumentType(
    method: Option<Method>,
    index: c_uint,
    buffer: *mut c_char,
    length: usize,
) {
    // SAFETY: the caller gives the buffer's length.
    unsafe { copy_to_buffer(argument_type(method, index), buffer, length) }
}

/// `struct objc_struct_layout`. Callers allocate it, so its size is fixed; its contents are ours.
#[derive(Clone, Copy)]
#[repr(C)]
struct StructWalk {
    record: Option<Text>,
    /// With `bits`, the walk's `Progress`.
    position: usize,
    member: Option<Text>,
    bits: c_uint,
    offset: c_uint,
}

/// This part of the API counts in 32 bits.
fn narrow(number: usize, text: Text) -> c_uint {
    number.try_into().unwrap_or_else(|_| refuse(text.bytes(), Error { cause: Cause::TooLarge, position: 0 }))
}

#[unsafe(no_mangle)]
extern "C" fn objc_layout_structure(record: Option<Text>, walk: Out<StructWalk>) {
    store(walk, StructWalk { record, position: 0, member: None, bits: 0, offset: 0 });
}

#[unsafe(no_mangle)]
extern "C" fn objc_layout_structure_next_member(walk: Out<StructWalk>) -> Bool {
    let Some(StructWalk { record: Some(record), position, bits, .. }) = walk.map(Cell::get) else {
        return false.into();
    };
    let text = record.bytes();
    let progress = Progress { position, bits: bits as usize };
    let mut members = Members::new(text, progress).unwrap_or_else(|error| refuse(text, error));
    let Some(member) = members.next() else { return false.into() };
    let member = member.unwrap_or_else(|error| refuse(text, error));
    let Progress { position, bits } = members.progress();
    let (bits, offset) = (narrow(bits, record), narrow(member.offset, record));
    // SAFETY: the member starts inside the record's text.
    let member = unsafe { Text::from_ptr(after(record, member.start)) };
    store(walk, StructWalk { record: Some(record), position, member, bits, offset });
    true.into()
}

#[unsafe(no_mangle)]
extern "C" fn objc_layout_structure_get_info(
    walk: Option<&StructWalk>,
    offset: Out<c_uint>,
    align: Out<c_uint>,
    text: Out<Option<Text>>,
) {
    let Some(&walk) = walk else { return };
    store(offset, walk.offset);
    store(align, walk.member.map_or(0, |member| narrow(layout(member).align, member)));
    store(text, walk.member);
}

#[unsafe(no_mangle)]
extern "C" fn objc_layout_finish_structure(walk: Option<&StructWalk>, size: Out<c_uint>, align: Out<c_uint>) {
    let Some(record) = walk.and_then(|walk| walk.record) else { return };
    let whole = layout(record);
    store(size, narrow(whole.size, record));
    store(align, narrow(whole.align, record));
}
