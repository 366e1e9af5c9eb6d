//! The state of an NSInvocation.
//!
//! One allocation holds the object, an `Invocation` and the frame, in which the signature gives
//! each value its place. The program's code can run, and re-enter, at any retain or call, so all
//! changes go through cells and raw pointers. Invocations have no lock.

use crate::runtime::*;
use crate::signature::{FRAME_ALIGNMENT, Kind, Signature, Value};
use crate::string;
use std::cell::Cell;
use std::ffi::CStr;
use std::ptr::null_mut;

/// NSInvocation's instance variables.
#[repr(C)]
struct Object {
    isa: Class,
    state: *const Invocation,
}

/// The start of a block, as the blocks ABI has it.
#[repr(C)]
struct Block {
    isa: Class,
    flags_and_reserved: [i32; 2],
    function: Imp,
}

/// Aligned for the frame, which follows it.
#[repr(C, align(16))]
pub struct Invocation {
    signature: &'static Signature,
    frame: *mut u8,
    retains: Cell<bool>,
}

const _: () = assert!(align_of::<Invocation>() == FRAME_ALIGNMENT);

impl Invocation {
    /// Makes an invocation with a zeroed frame. The state lives as long as the object.
    ///
    /// # Safety
    /// `class` is NSInvocation or a subclass.
    pub unsafe fn create<'a>(class: Class, signature: &'static Signature) -> (Id, &'a Self) {
        signature.call(); // Refuses a type that cannot be passed.
        let size = FRAME_ALIGNMENT + size_of::<Self>() + signature.frame_size();
        // SAFETY: the caller's promise; `size` has room for the padding, the state and the frame.
        unsafe {
            let (object, extra) = create_instance(class, size);
            let state = extra.add(extra.align_offset(FRAME_ALIGNMENT)).cast::<Self>();
            state.write(Self { signature, frame: state.add(1).cast(), retains: Cell::new(false) });
            (*object.cast::<Object>()).state = state;
            (object, &*state)
        }
    }

    /// Fills a new invocation with the arguments of a message.
    ///
    /// # Safety
    /// `arguments` has the address of each argument of the signature, which is a method's.
    pub unsafe fn capture(&self, arguments: *const *const u8, selector: Sel) {
        let values = self.signature.arguments();
        // SAFETY: the caller's promise.
        unsafe {
            for (index, value) in values.iter().enumerate() {
                copy(*arguments.add(index), self.place(value), value.size);
            }
            self.pointer(&values[1]).write(selector);
        }
    }

    /// Hands the result to the sender. With no result it is still a word: see `passing::of_result`.
    ///
    /// # Safety
    /// `room` can hold the result, and at least a word.
    pub unsafe fn return_to(&self, room: *mut u8) {
        let result = self.signature.result();
        // SAFETY: the caller's promise, and every place in the frame is at least a word.
        unsafe { copy(self.place(result), room, result.size.max(size_of::<usize>())) };
    }

    pub fn retains_values(&self) -> bool {
        self.retains.get()
    }

    fn place(&self, value: &Value) -> *mut u8 {
        self.frame.wrapping_add(value.offset)
    }

    fn pointer(&self, value: &Value) -> *mut Id {
        self.place(value).cast()
    }

    /// Where the reference that keeps `value` alive is stored, for kinds that have one.
    fn keeper(&self, value: &Value) -> Option<*mut Id> {
        value.kind.has_keeper().then(|| self.pointer(value).wrapping_add(1))
    }

    /// Takes a reference to a value that has just changed, if asked to.
    #[inline]
    fn keep(&self, value: &Value) {
        if let Some(keeper) = self.retains.get().then(|| self.keeper(value)).flatten() {
            self.replace_reference(value, keeper);
        }
    }

    #[inline(never)]
    fn replace_reference(&self, value: &Value, keeper: *mut Id) {
        let place = self.pointer(value);
        // SAFETY: both places are in the frame, and the program vouches for what it put there.
        unsafe {
            let pointer = place.read();
            let (reference, pointer) = match value.kind {
                _ if pointer.is_null() => (null_mut(), pointer),
                Kind::Block => [objc_retainBlock(pointer); 2].into(),
                Kind::CString => {
                    let (string, text) = string::create(CStr::from_ptr(pointer.cast()).to_bytes());
                    (string, text.cast())
                }
                _ => (objc_retain(pointer), pointer),
            };
            place.write(pointer);
            let previous = keeper.replace(reference);
            // The program may still be using the value that it has replaced.
            if previous == reference {
                objc_release(previous);
            } else {
                objc_autorelease(previous);
            }
        }
    }

    /// # Safety
    /// `buffer` is null, or has room for the value.
    unsafe fn get(&self, value: &Value, buffer: *mut u8) {
        if value.size != 0 {
            // SAFETY: the caller's promise.
            unsafe { copy(self.place(value), checked(buffer), value.size) };
        }
    }

    /// # Safety
    /// `buffer` is null, or holds a value of the right type.
    unsafe fn set(&self, value: &Value, buffer: *mut u8) {
        if value.size != 0 {
            // SAFETY: the caller's promise.
            unsafe { copy(checked(buffer), self.place(value), value.size) };
            self.keep(value);
        }
    }

    fn target(&self) -> &'static Value {
        match self.signature.arguments() {
            [target, ..] if target.kind.is_object() => target,
            _ => fatal!("an NSInvocation with the signature {} has no target", self.signature),
        }
    }

    fn selector(&self) -> &'static Value {
        match self.signature.arguments() {
            [_, selector, ..] if self.signature.is_of_method() => selector,
            _ => fatal!("an NSInvocation with the signature {} has no selector", self.signature),
        }
    }

    /// The function to call: the target's method, or the target itself if the signature is a block's.
    ///
    /// # Safety
    /// `target` is a live object of the signature's kind.
    unsafe fn function(&self, target: Id) -> Imp {
        // SAFETY: the caller's promise, and the selector's place is in the frame.
        unsafe {
            if self.target().kind == Kind::Block {
                return (*target.cast::<Block>()).function;
            }
            let selector = self.pointer(self.selector()).read();
            if selector.is_null() {
                fatal!("an NSInvocation was invoked before its selector was set");
            }
            objc_msg_lookup(target, selector)
        }
    }
}

fn checked(buffer: *mut u8) -> *mut u8 {
    if buffer.is_null() {
        fatal!("an NSInvocation was given NULL as the address of a value");
    }
    buffer
}

/// `memcpy`, without the call for the two sizes that nearly all values have.
///
/// # Safety
/// As for `copy_nonoverlapping`.
unsafe fn copy(from: *const u8, to: *mut u8, size: usize) {
    // SAFETY: the caller's promise.
    unsafe {
        match size {
            4 => to.cast::<u32>().write_unaligned(from.cast::<u32>().read_unaligned()),
            8 => to.cast::<u64>().write_unaligned(from.cast::<u64>().read_unaligned()),
            _ => to.copy_from_nonoverlapping(from, size),
        }
    }
}

// The methods. Each gets the state of a live invocation from the shell, and the rest from the program.

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn objc_root_invocation_new(class: Class, signature: Id) -> Id {
    // SAFETY: the shell passes `self`, and an object or nil.
    unsafe { Invocation::create(class, Signature::from_object(signature)).0 }
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_root_invocation_release_values(this: &Invocation) {
    if this.retains.get() {
        for keeper in this.signature.values().filter_map(|value| this.keeper(value)) {
            // SAFETY: a keeper holds nil or a reference of ours.
            unsafe { objc_release(keeper.replace(null_mut())) };
        }
    }
}

#[unsafe(no_mangle)]
extern "C" fn objc_root_invocation_signature(this: &Invocation) -> &'static Signature {
    this.signature
}

#[unsafe(no_mangle)]
extern "C" fn objc_root_invocation_target(this: &Invocation) -> Id {
    // SAFETY: the place is in the frame.
    unsafe { this.pointer(this.target()).read() }
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn objc_root_invocation_set_target(this: &Invocation, mut target: Id) {
    // SAFETY: the value is an object.
    unsafe { this.set(this.target(), (&raw mut target).cast()) };
}

#[unsafe(no_mangle)]
extern "C" fn objc_root_invocation_selector(this: &Invocation) -> Sel {
    // SAFETY: the place is in the frame.
    unsafe { this.pointer(this.selector()).read() }
}

#[unsafe(no_mangle)]
extern "C" fn objc_root_invocation_set_selector(this: &Invocation, selector: Sel) {
    // SAFETY: the place is in the frame.
    unsafe { this.pointer(this.selector()).write(selector) };
}

#[unsafe(no_mangle)]
unsafe extern "C" fn objc_root_invocation_get_argument(this: &Invocation, buffer: *mut u8, index: isize) {
    // SAFETY: the program's promise.
    unsafe { this.get(this.signature.argument(index, "-[NSInvocation getArgument:atIndex:]"), buffer) };
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn objc_root_invocation_set_argument(
    this: &Invocation,
    buffer: *mut u8,
    index: isize,
) {
    // SAFETY: the program's promise.
    unsafe { this.set(this.signature.argument(index, "-[NSInvocation setArgument:atIndex:]"), buffer) };
}

#[unsafe(no_mangle)]
unsafe extern "C" fn objc_root_invocation_get_result(this: &Invocation, buffer: *mut u8) {
    // SAFETY: the program's promise.
    unsafe { this.get(this.signature.result(), buffer) };
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn objc_root_invocation_set_result(this: &Invocation, buffer: *mut u8) {
    // SAFETY: the program's promise.
    unsafe { this.set(this.signature.result(), buffer) };
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_root_invocation_retain_values(this: &Invocation) {
    if !this.retains.replace(true) {
        this.signature.values().for_each(|value| this.keep(value));
    }
}

#[unsafe(no_mangle)]
extern "C" fn objc_root_invocation_retains_values(this: &Invocation) -> bool {
    this.retains_values()
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn objc_root_invocation_invoke(this: &Invocation) {
    let (signature, target) = (this.signature, objc_root_invocation_target(this));
    let result = signature.result();
    // SAFETY: the frame fits the prepared call, and the program vouches for the target and the types.
    unsafe {
        if target.is_null() {
            this.place(result).write_bytes(0, result.size);
        } else {
            let arguments = signature.arguments().iter().map(|value| this.place(value));
            signature.call().make(this.function(target), this.place(result), arguments);
        }
    }
    this.keep(result);
}
