//! Every exported function: check the arguments, call the core, convert the result. The headers in `include/`
//! document them.
//!
//! The argument types are typed handles, so the caller's promise that a pointer is what the header
//! says is made once, by the types. Whatever can run user code is `C-unwind`.
#![allow(non_snake_case, non_upper_case_globals)]

mod accessors;
mod allocation;
mod arc;
mod arguments;
mod block_imp;
mod blocks;
mod class;
mod class_registry;
mod debugger;
mod deprecated;
mod encoding;
mod enumeration;
mod exception;
mod gcc_threads;
mod images;
mod loading;
mod malloc;
mod message;
mod method;
mod object;
mod property;
mod protocol;
mod results;
mod selector;
mod slot;
mod sync;
mod unsupported;

/// Exports `$name`, which passes its return address to `$body` after its own arguments. Stable Rust
/// has no other way to learn that address.
macro_rules! export_with_return_address {
    ($name:ident($($argument:ident: $type:ty),*) $(-> $result:ty)?, $body:path, $x86_64:literal, $aarch64:literal) => {
        #[unsafe(naked)]
        #[unsafe(no_mangle)]
        pub extern "C-unwind" fn $name($($argument: $type),*) $(-> $result)? {
            #[cfg(target_arch = "x86_64")]
            std::arch::naked_asm!(".cfi_startproc; endbr64", concat!("mov ", $x86_64, ", [rsp]"), "jmp {}; .cfi_endproc", sym $body);
            #[cfg(target_arch = "aarch64")]
            std::arch::naked_asm!(".cfi_startproc; hint #34", concat!("mov ", $aarch64, ", x30"), "b {}; .cfi_endproc", sym $body);
        }
    };
}
use export_with_return_address;
