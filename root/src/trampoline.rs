//! Enters a libffi closure without generating code.
//!
//! An ordinary closure needs executable memory, which libffi maps writable too on some systems. A
//! "Go" closure needs none: its address comes in the static-chain register. So each thread has one,
//! filled in just before the runtime jumps to `enter`, which only has to set that register.

use crate::runtime::{Id, Sel};
use crate::signature::Signature;
use libffi_sys::ffi_go_closure;
use std::arch::{asm, global_asm, naked_asm};

/// The message that this thread is about to forward. The next one overwrites it, so the closure's
/// function copies it before any of the program's code runs.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Pending {
    pub closure: ffi_go_closure,
    pub signature: &'static Signature,
    pub receiver: Id,
    pub selector: Sel,
}

// Not `thread_local!`: reaching one of those is a call, which would disturb the arguments.
global_asm!(
    ".pushsection .tbss.objc_root_pending, \"awT\", @nobits",
    ".globl objc_root_pending",
    ".hidden objc_root_pending",
    ".type objc_root_pending, @tls_object",
    ".balign {align}",
    "objc_root_pending: .zero {size}",
    ".popsection",
    align = const align_of::<Pending>(),
    size = const size_of::<Pending>(),
);

/// Puts the address of this thread's `Pending` in a register.
#[cfg(target_arch = "x86_64")]
macro_rules! locate_pending {
    () => {
        "mov r10, fs:[0]
         add r10, [rip + objc_root_pending@GOTTPOFF]"
    };
}

#[cfg(target_arch = "aarch64")]
macro_rules! locate_pending {
    () => {
        "mrs x18, tpidr_el0
         adrp x16, :gottprel:objc_root_pending
         ldr x16, [x16, :gottprel_lo12:objc_root_pending]
         add x18, x18, x16"
    };
}

pub fn pending() -> *mut Pending {
    let address;
    // SAFETY: reads the thread pointer and the variable's offset, neither of which changes.
    unsafe {
        #[cfg(target_arch = "x86_64")]
        asm!(locate_pending!(), out("r10") address, options(nostack, readonly));
        #[cfg(target_arch = "aarch64")]
        asm!(locate_pending!(), out("x18") address, out("x16") _, options(nostack, readonly));
    }
    address
}

/// Jumps to the entry point that `ffi_prep_go_closure` stored in the closure's first word.
#[unsafe(naked)]
pub unsafe extern "C-unwind" fn enter() {
    #[cfg(target_arch = "x86_64")]
    naked_asm!(".cfi_startproc", "endbr64", locate_pending!(), "jmp [r10]", ".cfi_endproc");
    #[cfg(target_arch = "aarch64")]
    naked_asm!(".cfi_startproc", "bti c", locate_pending!(), "ldr x16, [x18]", "br x16", ".cfi_endproc");
}
