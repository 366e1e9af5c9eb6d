//! The state of an NSMethodSignature: its types, the layout of a frame, and the prepared call.
//!
//! There is one `Signature` for each encoding. It never changes and is never freed, and it is the
//! Objective-C object itself.

use crate::call::Call;
use crate::encoding::{self, Part, Type};
use crate::intern::Interned;
use crate::passing::Refusal;
use crate::runtime::*;
use std::ffi::{CStr, CString, c_char, c_void};
use std::fmt;
use std::sync::atomic::{AtomicPtr, AtomicUsize};

/// Each value starts at a multiple of this, and has room up to the next. So there is a spare word after
/// every pointer, and libffi can move whole registers.
pub const FRAME_ALIGNMENT: usize = 16;

static CLASS: Named = Named::class(c"NSMethodSignature");

/// What an invocation has to know about a value, besides its bytes.
#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Object,
    Block,
    CString,
    Selector,
    Other,
}

impl Kind {
    pub fn is_object(self) -> bool {
        matches!(self, Self::Object | Self::Block)
    }

    /// Whether `-retainArguments` keeps such a value alive.
    pub fn has_keeper(self) -> bool {
        self.is_object() || self == Self::CString
    }
}

/// The result, or an argument.
pub struct Value {
    encoding: CString,
    pub kind: Kind,
    pub size: usize,
    /// Its place in a frame.
    pub offset: usize,
}

impl Value {
    fn new(encoding: CString, offset: usize) -> Self {
        let of = Type::new(&encoding);
        let (kind, size) = match of.code() {
            b'@' if of.is_block() => (Kind::Block, of.size()),
            b'@' | b'#' => (Kind::Object, of.size()),
            b'*' => (Kind::CString, of.size()),
            b':' => (Kind::Selector, of.size()),
            b'[' => (Kind::Other, size_of::<*mut c_void>()),
            b'v' | b'?' => (Kind::Other, 0),
            _ => (Kind::Other, of.size()),
        };
        Self { encoding, kind, size, offset }
    }
}

#[repr(C)]
pub struct Signature {
    isa: AtomicPtr<c_void>,
    encoding: CString,
    /// The result, then the arguments.
    values: Vec<Value>,
    frame_size: usize,
    /// Or the index of a value that cannot be passed. Such a signature can still be read.
    call: Result<Call, (usize, Refusal)>,
}

// SAFETY: only the isa can change, and libffi only reads the prepared call.
unsafe impl Sync for Signature {}

impl Signature {
    fn new(encoding: &CStr) -> Self {
        match encoding.to_bytes() {
            [] => fatal!("the signature \"\" has no result type"),
            [b'0'..=b'9', ..] => fatal!("cannot pass the result of the signature {encoding:?}: {LEFT_OUT}"),
            _ => {}
        }
        let parts = encoding::split(encoding);
        let (mut values, mut frame_size) = (Vec::new(), 0_usize);
        for part in &parts {
            let value = Value::new(part.encoding.clone(), frame_size);
            frame_size = frame_size.saturating_add(value.size.max(1).next_multiple_of(FRAME_ALIGNMENT));
            values.push(value);
        }
        let types: Vec<_> = parts.iter().map(|part| Type::new(&part.encoding)).collect();
        let call = Call::prepare(&types).and_then(|call| check_offsets(&parts, &values).map(|()| call));
        Self { isa: CLASS.get().into(), encoding: encoding.into(), values, frame_size, call }
    }

    /// # Safety
    /// `object` is an object or nil.
    pub unsafe fn from_object(object: Id) -> &'static Self {
        // SAFETY: the caller's promise, and every instance of the class is a `Signature`.
        unsafe {
            match object_getClass(object) {
                class if class == CLASS.get() => &*object.cast(),
                class if class.is_null() => fatal!("expected an NSMethodSignature, and got nil"),
                class => fatal!(
                    "expected an NSMethodSignature, and got an instance of {}",
                    CStr::from_ptr(class_getName(class)).to_string_lossy()
                ),
            }
        }
    }

    pub fn values(&self) -> impl Iterator<Item = &Value> {
        self.values.iter()
    }

    pub fn result(&self) -> &Value {
        &self.values[0]
    }

    pub fn arguments(&self) -> &[Value] {
        &self.values[1..]
    }

    /// Aborts, naming the `method` that was given the index, if there is no such argument.
    pub fn argument(&self, index: isize, method: &str) -> &Value {
        self.arguments().get(index as usize).unwrap_or_else(|| {
            let count = self.arguments().len();
            fatal!("{method}: index {index} is out of range; the signature {self} has {count} arguments")
        })
    }

    /// Whether it starts with `self` and `_cmd`, which a block's does not.
    pub fn is_of_method(&self) -> bool {
        matches!(self.arguments(), [receiver, selector, ..] if receiver.kind.is_object() && receiver.kind != Kind::Block && selector.kind == Kind::Selector)
    }

    pub fn frame_size(&self) -> usize {
        self.frame_size
    }

    /// Aborts, naming the type, if one cannot be passed.
    pub fn call(&self) -> &Call {
        self.call.as_ref().unwrap_or_else(|&(index, reason)| self.refuse(index, reason))
    }

    #[cold]
    fn refuse(&self, index: usize, reason: Refusal) -> ! {
        let mut value =
            index.checked_sub(1).map_or("the result".into(), |argument| format!("argument {argument}"));
        if reason != LEFT_OUT {
            value += &format!(", of type {},", self.values[index].encoding.to_string_lossy());
        }
        fatal!("an NSInvocation cannot pass {value} in the signature {self}: {reason}")
    }
}

impl fmt::Display for Signature {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "\"{}\"", self.encoding.to_string_lossy())
    }
}

const LEFT_OUT: Refusal = "the compiler left out its type, as clang does for a vector";
const ODD_LAYOUT: Refusal =
    "its size is not that of its members, so it is packed, over-aligned or holds a vector";

/// Finds arguments that the encoding describes wrongly, by the offsets that compilers write after them.
/// Offsets that no compiler would have written show nothing, and end the check.
fn check_offsets(parts: &[Part], values: &[Value]) -> Result<(), (usize, Refusal)> {
    let mut offset = 0;
    for index in 1..parts.len() {
        match parts[index].number.strip_prefix(&offset.to_string()) {
            Some("") => {}
            // With no type between them, two offsets have run together.
            Some(_) => return Err((index + 1, LEFT_OUT)),
            None => break,
        }
        let size = values[index].size;
        let is_aggregate = matches!(Type::new(&parts[index].encoding).code(), b'{' | b'(');
        let end = &parts.get(index + 1).unwrap_or(&parts[0]).number;
        match end.parse::<usize>() {
            Ok(end) if is_aggregate && end > offset => {
                if ![1, 4, 8].iter().any(|&unit| end - offset == size.next_multiple_of(unit)) {
                    return Err((index, ODD_LAYOUT));
                }
                offset = end;
            }
            _ => offset += size.max(size_of::<i32>()),
        }
    }
    Ok(())
}

// The methods. The shell passes `self`, which is a `Signature`.

/// # Safety
/// `encoding` is a C string or null.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn objc_root_signature(encoding: *const c_char) -> Option<&'static Signature> {
    /// The runtime may use the word before any NSObject, where it keeps the count.
    #[repr(C)]
    struct Stored(AtomicUsize, Signature);
    static SIGNATURES: Interned<Stored> = Interned::new();
    // SAFETY: the caller's promise.
    let encoding = (!encoding.is_null()).then(|| unsafe { CStr::from_ptr(encoding) })?;
    Some(&SIGNATURES.get(encoding.to_bytes(), || Stored(0.into(), Signature::new(encoding))).1)
}

#[unsafe(no_mangle)]
extern "C" fn objc_root_signature_argument_count(this: &Signature) -> usize {
    this.arguments().len()
}

#[unsafe(no_mangle)]
extern "C" fn objc_root_signature_argument_type(this: &Signature, index: isize) -> *const c_char {
    this.argument(index, "-[NSMethodSignature getArgumentTypeAtIndex:]").encoding.as_ptr()
}

#[unsafe(no_mangle)]
extern "C" fn objc_root_signature_result_type(this: &Signature) -> *const c_char {
    this.result().encoding.as_ptr()
}

#[unsafe(no_mangle)]
extern "C" fn objc_root_signature_result_size(this: &Signature) -> usize {
    this.result().size
}

#[unsafe(no_mangle)]
extern "C" fn objc_root_signature_frame_size(this: &Signature) -> usize {
    this.frame_size
}

#[unsafe(no_mangle)]
extern "C" fn objc_root_signature_is_oneway(this: &Signature) -> bool {
    encoding::is_oneway(&this.result().encoding)
}

#[unsafe(no_mangle)]
extern "C" fn objc_root_signature_equal(left: &Signature, right: &Signature) -> bool {
    left.values().map(|value| &value.encoding).eq(right.values().map(|value| &value.encoding))
}
