//! The calls by which compiled images hand over their metadata.

use crate::abi::{gnustep2, legacy};
use crate::{loader, process};

#[unsafe(no_mangle)]
pub extern "C-unwind" fn __objc_load(init: &'static gnustep2::Init) {
    process::start();
    loader::gnustep2::load(init);
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn __objc_exec_class(module: &'static legacy::Module) {
    process::start();
    loader::legacy::load(module);
}
