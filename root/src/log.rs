//! NSLog. A line goes out in one write, so that the lines of two threads do not mix.

use crate::fatal::write_to_stderr;
use crate::format::{self, Arguments};
use crate::runtime::{objc_autoreleasePoolPop, objc_autoreleasePoolPush};
use crate::string::Text;
use std::ffi::{CStr, c_char};
use std::time::{SystemTime, UNIX_EPOCH};

unsafe extern "C" {
    static program_invocation_short_name: *const c_char;
}

/// Held around `localtime_r` and across `fork`, which would otherwise strand glibc's time-zone lock.
static mut CLOCK: libc::pthread_mutex_t = libc::PTHREAD_MUTEX_INITIALIZER;

extern "C" fn lock_clock() {
    // SAFETY: only the C library touches the mutex.
    unsafe { libc::pthread_mutex_lock(&raw mut CLOCK) };
}

extern "C" fn unlock_clock() {
    // SAFETY: as above, and every call follows a `lock_clock`.
    unsafe { libc::pthread_mutex_unlock(&raw mut CLOCK) };
}

pub fn prepare_for_fork() {
    // SAFETY: the handlers stay loaded, as does any image that holds classes.
    unsafe { libc::pthread_atfork(Some(lock_clock), Some(unlock_clock), Some(unlock_clock)) };
}

/// Gives `2027-01-31 23:59:59.999 program[process:thread] `.
fn prefix() -> Vec<u8> {
    let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
    let mut time = [0; 64];
    // SAFETY: zero is a valid `tm`, `time` stays NUL-terminated, and glibc always sets the name.
    let (time, program, thread) = unsafe {
        let mut local = std::mem::zeroed();
        lock_clock();
        libc::localtime_r(&(now.as_secs() as libc::time_t), &mut local);
        libc::strftime(time.as_mut_ptr(), time.len() - 1, c"%F %T".as_ptr(), &local);
        unlock_clock();
        let text = |text| CStr::from_ptr(text).to_string_lossy();
        (text(time.as_ptr()), text(program_invocation_short_name), libc::gettid())
    };
    format!("{time}.{:03} {program}[{}:{thread}] ", now.subsec_millis(), std::process::id()).into()
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn objc_root_log(format: Text, arguments: Arguments) {
    let mut line = prefix();
    // An exception leaves this pool to the one around it, because the exception may be in it.
    let pool = objc_autoreleasePoolPush();
    // SAFETY: the program's promise, and the token is this thread's.
    unsafe {
        format::append(&mut line, format.bytes(), arguments);
        objc_autoreleasePoolPop(pool);
    }
    if !line.ends_with(b"\n") {
        line.push(b'\n');
    }
    write_to_stderr(&line);
}
