//! What an exception does at one call site, decoded from the function's call frame information.
//!
//! Only what compilers write for plain frames has a rule. Takes no lock of ours.

use std::ffi::c_void;
use std::ptr::{self, NonNull};
use std::slice;

use gimli::{
    BaseAddresses, CfaRule, EhFrame, EhFrameOffset, NativeEndian, Pointer, RegisterRule, UnwindContext,
    UnwindContextStorage, UnwindSection, UnwindTableRow, Vendor,
};

use crate::exception::personality::{Convention, catches};
use crate::exception::registers::{self, Register, Registers};
use crate::exception::unwind::Landing;
use crate::model::Id;

pub struct Rule {
    /// The frame's address (CFA), which is its caller's stack pointer, is `base` plus `offset`.
    base: Register,
    offset: i32,
    /// Where registers were saved, from the frame's address. The first `saved_count` are in use.
    saved: [(Register, i16); registers::COUNT],
    saved_count: u8,
    is_return_address_signed: bool,
    /// The arguments that were pushed for the call, which a landing pad expects to be gone.
    pub pushed_bytes: usize,
    pub pad: Option<Pad>,
}

/// A call site's landing pad, and what it can do.
pub struct Pad {
    pub address: usize,
    pub convention: Convention,
    pub has_cleanup: bool,
    /// Each handler's selector and type entry, innermost first.
    handlers: Box<[(i32, Option<NonNull<c_void>>)]>,
}

impl Pad {
    fn new(landing: &Landing, convention: Convention) -> Self {
        let mut handlers = Vec::new();
        landing.find_handler(|selector, entry| {
            handlers.push((selector, entry));
            None::<()>
        });
        Self {
            address: landing.pad(),
            convention,
            has_cleanup: landing.has_cleanup(),
            handlers: handlers.into(),
        }
    }

    /// The selector of the handler that takes `object`.
    #[inline(always)]
    pub fn handler_for(&self, object: Option<Id>) -> Option<i32> {
        // SAFETY: the entries are from the function's table.
        self.handlers
            .iter()
            .find(|&&(_, entry)| unsafe { catches(entry, object) })
            .map(|&(selector, _)| selector)
    }
}

impl Rule {
    /// Turns a frame's registers into its caller's.
    ///
    /// # Safety
    /// They are a live frame's, and this is the rule for their return address.
    #[inline(always)]
    pub unsafe fn step(&self, registers: &mut Registers) {
        let frame = registers[self.base].wrapping_add_signed(self.offset as isize);
        for &(register, offset) in self.saved.iter().take(self.saved_count.into()) {
            let place = ptr::with_exposed_provenance::<usize>(frame.wrapping_add_signed(offset.into()));
            // SAFETY: the frame saved the register there.
            registers[register] = unsafe { place.read() };
        }
        registers[Register::STACK] = frame;
        if self.is_return_address_signed {
            registers[Register::RETURN_ADDRESS] =
                registers::authenticate(registers[Register::RETURN_ADDRESS], frame);
        }
    }

    /// # Safety
    /// `return_address` is in an image that is never unloaded.
    pub unsafe fn decode(return_address: usize) -> Option<Self> {
        let call = return_address - 1;
        // SAFETY: the caller's promise.
        let (bytes, description_offset) = unsafe { find_description(call) }?;
        let mut section = EhFrame::new(bytes, NativeEndian);
        if cfg!(target_arch = "aarch64") {
            section.set_vendor(Vendor::AArch64);
        }
        let bases = BaseAddresses::default().set_eh_frame(bytes.as_ptr().expose_provenance() as u64);
        let function = section.fde_from_offset(&bases, description_offset, EhFrame::cie_from_offset).ok()?;
        if function.is_signal_trampoline()
            || Register::numbered(function.cie().return_address_register().0)
                != Some(Register::RETURN_ADDRESS)
        {
            return None;
        }
        let mut context = UnwindContext::<usize, OnStack>::new_in();
        let mut rule = Self::of_row(
            function.unwind_info_for_address(&section, &bases, &mut context, call as u64).ok()?,
        )?;

        let Some(personality) = function.personality() else { return Some(rule) };
        // SAFETY: the pointer is from the image's own description.
        let personality = unsafe { follow(personality) };
        let is = |routine: unsafe extern "C" fn()| routine as usize == personality;
        let is_objcxx = is(__gnustep_objcxx_personality_v0);
        let convention = if is(__gnu_objc_personality_v0) {
            Convention::Gcc
        } else if is(__gnustep_objc_personality_v0) || is_objcxx {
            Convention::Gnustep
        } else {
            return None;
        };
        // Zero means no table in any encoding, but gimli takes a relative zero to point at itself.
        let is_null = |table: Pointer| {
            bytes.as_ptr_range().contains(&ptr::without_provenance(table.pointer() as usize))
        };
        // SAFETY: as above.
        let table =
            function.lsda().filter(|&table| !is_null(table)).map_or(0, |table| unsafe { follow(table) });
        let Some(table) = NonNull::new(ptr::with_exposed_provenance_mut(table)) else { return Some(rule) };
        // SAFETY: the table is the function's, and stays mapped.
        let landing = unsafe { Landing::find(table, function.initial_address() as usize, call) };
        // Only the C++ library can match Objective-C++ handlers.
        if is_objcxx && landing.as_ref().is_some_and(|landing| !landing.is_plain_cleanup()) {
            return None;
        }
        rule.pad = landing.map(|landing| Pad::new(&landing, convention));
        Some(rule)
    }

    fn of_row(row: &UnwindTableRow<usize, OnStack>) -> Option<Self> {
        let &CfaRule::RegisterAndOffset { register, offset } = row.cfa() else { return None };
        let mut rule = Self {
            base: Register::numbered(register.0).filter(|&base| base != Register::RETURN_ADDRESS)?,
            offset: offset.try_into().ok()?,
            saved: [(Register::STACK, 0); registers::COUNT],
            saved_count: 0,
            is_return_address_signed: false,
            pushed_bytes: row.saved_args_size() as usize,
            pad: None,
        };
        for (register, how) in row.registers() {
            match (*register, how) {
                (gimli::AArch64::RA_SIGN_STATE, &RegisterRule::Constant(state)) => {
                    rule.is_return_address_signed = state != 0;
                }
                (_, &RegisterRule::Offset(offset)) => {
                    let register =
                        Register::numbered(register.0).filter(|&saved| saved != Register::STACK)?;
                    rule.saved[usize::from(rule.saved_count)] = (register, offset.try_into().ok()?);
                    rule.saved_count += 1;
                }
                _ => return None,
            }
        }
        // The outermost frame has no return address.
        rule.saved.iter().any(|&(register, _)| register == Register::RETURN_ADDRESS).then_some(rule)
    }
}

/// Room for a plain frame's rules, and for a function that sets them aside twice.
struct OnStack;

impl UnwindContextStorage<usize> for OnStack {
    type Rules = [(gimli::Register, RegisterRule<usize>); registers::COUNT];
    type Stack = [UnwindTableRow<usize, Self>; 4];
}

/// The part of `.eh_frame` from the CIE to the FDE that describe `address`, and where in it the FDE starts.
///
/// # Safety
/// `address` is in an image that is never unloaded.
unsafe fn find_description(address: usize) -> Option<(&'static [u8], EhFrameOffset)> {
    // SAFETY: an FDE starts with the length of its rest, and then the distance from there back to its CIE.
    unsafe {
        let description = NonNull::new(_Unwind_Find_FDE(address, &mut [ptr::null_mut(); 3]))?;
        let [length, distance] = description.cast::<[i32; 2]>().read_unaligned().map(usize::try_from);
        let offset = distance.ok()?.checked_sub(4)?;
        let bytes = slice::from_raw_parts(description.sub(offset).as_ptr(), offset + 4 + length.ok()?);
        Some((bytes, EhFrameOffset(offset)))
    }
}

/// # Safety
/// An indirect pointer's word is readable.
unsafe fn follow(pointer: Pointer) -> usize {
    match pointer {
        Pointer::Direct(address) => address as usize,
        // SAFETY: the caller's promise.
        Pointer::Indirect(address) => unsafe { *ptr::with_exposed_provenance(address as usize) },
    }
}

unsafe extern "C" {
    fn _Unwind_Find_FDE(address: usize, bases: &mut [*mut c_void; 3]) -> *mut u8;

    // Our own exports, for their addresses as compiled code sees them.
    fn __gnu_objc_personality_v0();
    fn __gnustep_objc_personality_v0();
    fn __gnustep_objcxx_personality_v0();
}
