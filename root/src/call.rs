//! A call that libffi has prepared, from the types of a result and its arguments.

use crate::encoding::Type;
use crate::passing::{self, Description, Refusal};
use libffi_sys::{ffi_abi_FFI_DEFAULT_ABI, ffi_cif, ffi_prep_cif, ffi_status_FFI_OK, ffi_type};

pub struct Call {
    cif: ffi_cif,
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
        Ok(Self { cif, _descriptions: descriptions, _list: list })
    }

    pub fn cif(&self) -> *const ffi_cif {
        &self.cif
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
