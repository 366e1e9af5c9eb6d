//! Describes a type to libffi, or says why it cannot be passed.
//!
//! libffi knows nothing of unions, arrays and bit-fields, and misplaces a few kinds of struct (see
//! below). So an aggregate is not described member by member: it gets a simple stand-in that has
//! its size and alignment, and travels in the same registers.

use crate::encoding::Type;
use libffi_sys::*;
use std::ptr::null_mut;

/// Why a type cannot be passed.
pub type Refusal = &'static str;

/// No larger aggregate goes in registers: on arm64, that is four long doubles.
const LARGEST_IN_REGISTERS: usize = 64;
/// A call copies its arguments onto the stack, twice.
const LARGEST_VALUE: usize = 1 << 20;
const WORD: usize = 8;
/// libffi has this type, but libffi-sys does not name it.
const FFI_TYPE_UINT128: u16 = 16;

/// A type for libffi, with the memory that it points to.
pub struct Description {
    pub whole: ffi_type,
    _element: Vec<ffi_type>,
    _elements: Vec<*mut ffi_type>,
}

const fn plain(code: u16, size: usize) -> ffi_type {
    ffi_type { size, alignment: size as u16, type_: code, elements: null_mut() }
}

pub const INTEGER: ffi_type = plain(FFI_TYPE_UINT64, WORD);
const WIDE_INTEGER: ffi_type = plain(FFI_TYPE_UINT128, 16);

impl From<ffi_type> for Description {
    fn from(whole: ffi_type) -> Self {
        Self { whole, _element: Vec::new(), _elements: Vec::new() }
    }
}

impl Description {
    /// libffi takes a size that is already filled in on trust, whatever the elements add up to.
    fn composite(code: u16, of: Type, mut parts: Vec<ffi_type>) -> Self {
        let mut list: Vec<_> = parts.iter_mut().map(|part| &raw mut *part).chain([null_mut()]).collect();
        let whole = ffi_type {
            size: of.size(),
            alignment: of.alignment() as u16,
            type_: code,
            elements: list.as_mut_ptr(),
        };
        Self { whole, _element: parts, _elements: list }
    }
}

pub fn of_result(result: Type) -> Result<Description, Refusal> {
    match result.code() {
        // Programs swallow any message with the signature "v@:". Its sender then gets zero, not rubbish.
        b'v' => Ok(INTEGER.into()),
        b'[' => Err("a function cannot return an array"),
        _ => of_argument(result),
    }
}

pub fn of_argument(value: Type) -> Result<Description, Refusal> {
    match value.code() {
        b'[' => Ok(INTEGER.into()), // An array parameter is a pointer.
        b'j' if value.element().code() == b'D' => {
            Ok(Description::composite(FFI_TYPE_COMPLEX, value, vec![scalar(value.element())?]))
        }
        b'{' | b'(' | b'j' => aggregate(value),
        _ => scalar(value).map(Description::from),
    }
}

fn scalar(value: Type) -> Result<ffi_type, Refusal> {
    let code = match value.code() {
        b'c' => FFI_TYPE_SINT8,
        b'C' | b'B' => FFI_TYPE_UINT8,
        b's' => FFI_TYPE_SINT16,
        b'S' => FFI_TYPE_UINT16,
        b'f' => FFI_TYPE_FLOAT,
        b'd' => FFI_TYPE_DOUBLE,
        b'D' => FFI_TYPE_LONGDOUBLE,
        b'i' | b'I' | b'l' | b'L' | b'q' | b'Q' | b't' | b'T' | b'@' | b'#' | b':' | b'*' | b'%' | b'^' => {
            match value.size() {
                4 => FFI_TYPE_UINT32,
                8 => FFI_TYPE_UINT64,
                _ => FFI_TYPE_UINT128,
            }
        }
        b'!' => return Err("libffi has no vector types"),
        b'A' => return Err("compilers disagree on how to pass atomic types"),
        _ => return Err("it is not the type of a value"),
    };
    Ok(plain(code, value.size()))
}

/// A scalar somewhere inside an aggregate. A bit-field has no type.
struct Leaf {
    #[cfg_attr(target_arch = "aarch64", expect(dead_code))]
    offset: usize,
    scalar: Option<ffi_type>,
}

impl Leaf {
    /// Its type, if it is a floating-point one.
    fn floating(&self) -> Option<ffi_type> {
        self.scalar
            .filter(|scalar| matches!(scalar.type_, FFI_TYPE_FLOAT | FFI_TYPE_DOUBLE | FFI_TYPE_LONGDOUBLE))
    }
}

fn flatten(value: Type, offset: usize, leaves: &mut Vec<Leaf>) -> Result<(), Refusal> {
    match value.code() {
        b'b' => leaves.push(Leaf { offset, scalar: None }),
        // C and C++ differ on empty structs, and flexible and zero-length arrays look alike.
        b'{' | b'(' | b'[' if value.size() == 0 => {
            return Err("it is, or holds, an empty or incomplete type");
        }
        b'{' | b'(' => {
            for (within, member) in value.members() {
                flatten(member, offset + within, leaves)?;
            }
        }
        b'[' | b'j' => {
            for within in (0..value.size()).step_by(value.element().size()) {
                flatten(value.element(), offset + within, leaves)?;
            }
        }
        _ => leaves.push(Leaf { offset, scalar: Some(scalar(value)?) }),
    }
    Ok(())
}

fn aggregate(value: Type) -> Result<Description, Refusal> {
    if value.size() > LARGEST_VALUE {
        return Err("it is too large, at over a megabyte");
    }
    if value.alignment() > 2 * WORD {
        return Err("it holds a vector wider than 16 bytes");
    }
    if value.size() > LARGEST_IN_REGISTERS {
        return Ok(of_integers(value));
    }
    let mut leaves = Vec::new();
    flatten(value, 0, &mut leaves)?;
    // Whether a bit-field has a name decides which registers it takes, and encodings do not say.
    let has_bit_field = leaves.iter().any(|leaf| leaf.scalar.is_none());
    if has_bit_field && value.size() <= 2 * WORD && leaves.iter().any(|leaf| leaf.floating().is_some()) {
        return Err("it has both a bit-field and a floating-point member");
    }
    stand_in(value, &leaves)
}

/// Goes in integer registers if it is small enough, and else in memory.
fn of_integers(value: Type) -> Description {
    let words = vec![INTEGER; value.size().div_ceil(WORD).min(2)];
    let mut description = Description::composite(FFI_TYPE_STRUCT, value, words);
    if cfg!(target_arch = "aarch64") && value.size() > 2 * WORD {
        // This passes a pointer to a copy, and libffi gives the pointer the struct's alignment. The copies
        // stay aligned if each is a multiple of 16 bytes, for which a frame has room.
        description.whole.alignment = WORD as u16;
        description.whole.size = value.size().next_multiple_of(2 * WORD);
    }
    description
}

/// The floating-point type that all the leaves have, if there is one.
fn only_floating_type(leaves: &[Leaf]) -> Option<ffi_type> {
    let first = leaves.first()?.floating()?;
    leaves.iter().all(|leaf| leaf.floating().is_some_and(|other| other.type_ == first.type_)).then_some(first)
}

/// System V: each word of a small aggregate takes a vector register if it holds only floats and doubles.
#[cfg(target_arch = "x86_64")]
fn stand_in(value: Type, leaves: &[Leaf]) -> Result<Description, Refusal> {
    if value.size() > 2 * WORD {
        return Ok(of_integers(value));
    }
    if leaves.iter().any(|leaf| leaf.floating().is_some_and(|floating| floating.type_ == FFI_TYPE_LONGDOUBLE))
    {
        // Returned on the x87 stack, which libffi knows only of a bare long double.
        return only_floating_type(leaves)
            .map(Description::from)
            .ok_or("it is a union of long double and another type");
    }
    if leaves.iter().any(|leaf| leaf.scalar.is_some_and(|scalar| scalar.size == WIDE_INTEGER.size)) {
        return Ok(WIDE_INTEGER.into());
    }
    let words = (0..value.size().div_ceil(WORD)).map(|word| {
        let mut in_word = leaves.iter().filter(|leaf| leaf.offset / WORD == word).peekable();
        // A word with no leaf of its own is the rest of a bit-field.
        let floating = in_word.peek().is_some() && in_word.all(|leaf| leaf.floating().is_some());
        if floating { plain(FFI_TYPE_DOUBLE, WORD) } else { INTEGER }
    });
    Ok(Description::composite(FFI_TYPE_STRUCT, value, words.collect()))
}

/// AAPCS64: up to four members of one floating-point type take a vector register each.
#[cfg(target_arch = "aarch64")]
fn stand_in(value: Type, leaves: &[Leaf]) -> Result<Description, Refusal> {
    Ok(match only_floating_type(leaves) {
        Some(member) => {
            Description::composite(FFI_TYPE_STRUCT, value, vec![member; value.size() / member.size])
        }
        // Starts at an even register, which libffi knows only of a bare integer.
        None if value.size() == WIDE_INTEGER.size && value.alignment() == WIDE_INTEGER.size => {
            WIDE_INTEGER.into()
        }
        None => of_integers(value),
    })
}
