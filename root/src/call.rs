//! A call, prepared once from the types of a result and its arguments.

use crate::encoding::Type;
use crate::passing::{self, Description, Refusal};
use crate::runtime::Imp;
use libffi_sys::*;
use smallvec::SmallVec;

/// How many integer arguments both architectures pass in registers.
pub const WORDS: usize = 6;

/// Stands for any function whose values each fit one integer register: it may ignore some.
pub type OfWords = unsafe extern "C-unwind" fn(usize, usize, usize, usize, usize, usize) -> usize;

// Declared here because libffi-sys does not let the callee unwind.
unsafe extern "C-unwind" {
    fn ffi_call(cif: *const ffi_cif, function: Imp, result: *mut u8, arguments: *mut *mut u8);
}

pub struct Call {
    cif: ffi_cif,
    is_of_words: bool,
    // What `cif` points to.
    _descriptions: Vec<Description>,
    _list: Vec<*mut ffi_type>,
}

impl Call {
    /// `types` is the result, then the arguments. A refusal comes with the index of its type.
    pub fn prepare(types: &[Type]) -> Result<Self, (usize, Refusal)> {
        let descriptions = types.iter().enumerate().map(|(index, &value)| {
            let describe = if index == 0 { passing::of_result } else { passing::of_argument };
            describe(value).map_err(|reason| (index, reason))
        });
        let mut descriptions = descriptions.collect::<Result<Vec<_>, _>>()?;
        let mut list: Vec<_> =
            descriptions.iter_mut().map(|description| &raw mut description.whole).collect();
        let mut cif = prepare_cif(&mut list);
        if cfg!(target_arch = "aarch64") {
            // libffi reserves stack for the copy of a large struct, but not for the pointer to the copy.
            cif.bytes += 16 * cif.nargs;
        } else if let Some(index) = (1..types.len())
            .find(|&index| matches!(types[index].code(), b't' | b'T') && is_disputed(&list[..=index]))
        {
            return Err((index, "versions of clang disagree on where an __int128 goes in that position"));
        }
        // A narrow value is padded with zeros in a frame, so one with a sign is left to libffi.
        let is_word = |description: &Description| {
            matches!(
                description.whole.type_,
                FFI_TYPE_UINT8 | FFI_TYPE_UINT16 | FFI_TYPE_UINT32 | FFI_TYPE_UINT64
            )
        };
        let is_of_words = cif.nargs as usize <= WORDS && descriptions.iter().all(is_word);
        Ok(Self { cif, is_of_words, _descriptions: descriptions, _list: list })
    }

    pub fn cif(&self) -> *const ffi_cif {
        &self.cif
    }

    /// Whether the function is an `OfWords`. Most are, and libffi would spend longer sorting their
    /// arguments than all the rest of forwarding takes.
    pub fn is_of_words(&self) -> bool {
        self.is_of_words
    }

    /// # Safety
    /// The function has these types, and the addresses are those of its values in a frame.
    pub unsafe fn make(&self, function: Imp, result: *mut u8, mut arguments: impl Iterator<Item = *mut u8>) {
        // SAFETY: the caller's promise; a frame has at least an aligned word for each value.
        unsafe {
            if self.is_of_words {
                let [a, b, c, d, e, f] =
                    [(); WORDS].map(|()| arguments.next().map_or(0, |place| *place.cast()));
                let word = std::mem::transmute::<Imp, OfWords>(function)(a, b, c, d, e, f);
                let unused_bits = 8 * (size_of::<usize>() - (*self.cif.rtype).size);
                result.cast::<usize>().write(word & usize::MAX >> unused_bits);
            } else {
                // Made afresh for each call, because libffi overwrites the entries of large structs.
                ffi_call(&self.cif, function, result, arguments.collect::<SmallVec<[_; 16]>>().as_mut_ptr());
            }
        }
    }
}

/// The result points into `list`, which has the type of the result and then those of the arguments.
fn prepare_cif(list: &mut [*mut ffi_type]) -> ffi_cif {
    let mut cif = ffi_cif::default();
    let (result, arguments) = (list[0], &mut list[1..]);
    // SAFETY: the types come from live descriptions.
    let status = unsafe {
        ffi_prep_cif(
            &mut cif,
            ffi_abi_FFI_DEFAULT_ABI,
            arguments.len() as u32,
            result,
            arguments.as_mut_ptr(),
        )
    };
    assert_eq!(status, ffi_status_FFI_OK, "libffi refused a type that it is known to take");
    cif
}

/// Whether the `__int128` that ends `list` finds, on x86_64, only one register left, or a stack that
/// needs padding. clang 14, 19 and 22 place it in three different ways there.
fn is_disputed(list: &[*mut ffi_type]) -> bool {
    let (&wide, before) = list.split_last().expect("the list ends with the integer");
    let stack_with = |last: &[*mut ffi_type]| prepare_cif(&mut [before, last].concat()).bytes;
    let (used, mut word) = (stack_with(&[]), passing::INTEGER);
    stack_with(&[wide]) > used && (stack_with(&[&raw mut word]) == used || used % 16 != 0)
}
