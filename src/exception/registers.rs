//! The registers that survive a call, and the assembly that reads them and jumps with them. Takes no lock.

use std::arch::global_asm;
use std::ffi::c_void;
use std::mem::MaybeUninit;

/// The DWARF numbers of the registers, in the order of `asm/*/unwind.S`: rbx, rbp, r12 to r15, the stack
/// pointer and the return address.
#[cfg(target_arch = "x86_64")]
const NUMBERS: &[u16] = &[3, 6, 12, 13, 14, 15, 7, 16];
/// x19 to x29, d8 to d15, the stack pointer and the return address.
#[cfg(target_arch = "aarch64")]
const NUMBERS: &[u16] = &[19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 72, 73, 74, 75, 76, 77, 78, 79, 31, 30];

pub const COUNT: usize = NUMBERS.len();

/// One of the registers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Register(u8);

impl Register {
    pub const STACK: Self = Self(COUNT as u8 - 2);
    pub const RETURN_ADDRESS: Self = Self(COUNT as u8 - 1);

    pub fn numbered(dwarf_number: u16) -> Option<Self> {
        NUMBERS.iter().position(|&number| number == dwarf_number).map(|index| Self(index as u8))
    }
}

/// The state of a frame that is making a call.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Registers([usize; COUNT]);

impl std::ops::Index<Register> for Registers {
    type Output = usize;

    #[inline(always)]
    fn index(&self, register: Register) -> &usize {
        // SAFETY: a `Register` is below `COUNT`.
        unsafe { self.0.get_unchecked(usize::from(register.0)) }
    }
}

impl std::ops::IndexMut<Register> for Registers {
    #[inline(always)]
    fn index_mut(&mut self, register: Register) -> &mut usize {
        // SAFETY: a `Register` is below `COUNT`.
        unsafe { self.0.get_unchecked_mut(usize::from(register.0)) }
    }
}

impl Registers {
    /// The state of the function that this is inlined into. There is none if the thread has state that only
    /// the system's unwinder keeps in step, such as a shadow stack.
    #[inline(always)]
    pub fn capture(place: &mut MaybeUninit<Self>) -> Option<&mut Self> {
        // SAFETY: the assembly fills `place` whenever it gives true.
        unsafe {
            (!has_dormant_matrix() && rt_capture_registers(place.as_mut_ptr()))
                .then(|| place.assume_init_mut())
        }
    }

    /// Abandons all newer frames, and goes on at `pad`, which receives `value` and `selector`.
    ///
    /// # Safety
    /// These are the registers that `pad` expects, in a frame of this thread. No newer frame has a cleanup.
    #[inline(always)]
    pub unsafe fn land(&self, pad: usize, value: *mut c_void, selector: i32) -> ! {
        // AddressSanitizer must unpoison the abandoned frames.
        if let Some(unpoison_stack) = objc_weak_asan_handle_no_return {
            unpoison_stack();
        }
        // SAFETY: the caller's promise.
        unsafe { rt_land(value, selector as usize, self, pad) }
    }
}

/// Checks and removes the signature that arm64 code may put on its return address.
#[inline(always)]
pub fn authenticate(return_address: usize, _frame_address: usize) -> usize {
    #[cfg(target_arch = "aarch64")]
    let return_address = {
        let mut address = return_address;
        // SAFETY: this is `autia1716`, which changes only x17.
        unsafe {
            std::arch::asm!("hint #12", inout("x17") address, in("x16") _frame_address, options(nomem, nostack))
        };
        address
    };
    return_address
}

/// Whether a caller has left arm64's matrix register (SME) to be saved on demand, which a throw must do.
#[inline(always)]
fn has_dormant_matrix() -> bool {
    #[cfg(target_arch = "aarch64")]
    {
        const HWCAP2_SME: u64 = 1 << 23;
        // SAFETY: `getauxval` has no precondition, and with SME there is a TPIDR2_EL0 to read.
        unsafe {
            if libc::getauxval(libc::AT_HWCAP2) & HWCAP2_SME != 0 {
                let save_area: usize;
                std::arch::asm!("mrs {}, S3_3_C13_C0_5", out(reg) save_area, options(nomem, nostack));
                return save_area != 0;
            }
        }
    }
    false
}

// Stable Rust cannot declare a weak reference.
global_asm!(
    ".pushsection .data.rel.ro.objc_weak_asan_handle_no_return, \"aw\"",
    ".balign 8",
    ".globl objc_weak_asan_handle_no_return",
    ".hidden objc_weak_asan_handle_no_return",
    ".weak __asan_handle_no_return",
    "objc_weak_asan_handle_no_return: .quad __asan_handle_no_return",
    ".popsection",
);

unsafe extern "C" {
    safe static objc_weak_asan_handle_no_return: Option<extern "C" fn()>;
    fn rt_capture_registers(registers: *mut Registers) -> bool;
    fn rt_land(value: *mut c_void, selector: usize, registers: &Registers, pad: usize) -> !;
}
