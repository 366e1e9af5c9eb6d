//! What happens when the library loads.

use crate::runtime::{objc_addLoadImageFunc, objc_setForwardLookup_np};
use std::ffi::{CStr, c_char, c_int, c_void};

/// Aborts if GNUstep Base is in the process, now or after a later `dlopen`. With two sets of the
/// same classes, each library would get the other's objects and fail somewhere far from the cause.
#[unsafe(no_mangle)]
extern "C" fn objc_root_refuse_foundation() {
    check_images(std::ptr::null());
    // SAFETY: this library holds classes, so it is never unloaded from under the callback.
    unsafe { objc_addLoadImageFunc(check_images) };
}

extern "C" fn check_images(_loaded: *const c_void) {
    // SAFETY: the callback uses only the record that it is given.
    unsafe { libc::dl_iterate_phdr(Some(check_image), std::ptr::null_mut()) };
}

unsafe extern "C" fn check_image(image: *mut libc::dl_phdr_info, _size: usize, _data: *mut c_void) -> c_int {
    // SAFETY: the loader gives every image a name, which is empty for the program.
    let path = unsafe { CStr::from_ptr((*image).dlpi_name) }.to_string_lossy();
    if path.rsplit('/').next().is_some_and(|file| file.starts_with("libgnustep-base.so")) {
        fatal!("libobjc-root and GNUstep Base ({path}) both define NSObject; use only one of them");
    }
    0
}

#[unsafe(no_mangle)]
extern "C" fn objc_root_install_hooks() {
    // SAFETY: as above, the function stays loaded.
    unsafe { objc_setForwardLookup_np(crate::forward::look_up) };
    crate::log::prepare_for_fork();
}

#[unsafe(no_mangle)]
unsafe extern "C" fn objc_root_fatal(message: *const c_char) -> ! {
    // SAFETY: the shells pass string literals.
    fatal!("{}", unsafe { CStr::from_ptr(message) }.to_string_lossy())
}
