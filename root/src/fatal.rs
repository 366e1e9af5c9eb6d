//! Reports misuse, in the runtime's manner: one line on stderr, then an abort.

use std::fmt::Arguments;

macro_rules! fatal {
    ($($message:tt)*) => { $crate::fatal::report(format_args!($($message)*)) };
}

#[cold]
pub fn report(message: Arguments) -> ! {
    // A name from the program must not be able to start a line of its own.
    let message = message.to_string().replace(char::is_control, "?");
    write_to_stderr(format!("objc: {message}\n").as_bytes());
    std::process::abort()
}

/// Writes without the lock of `std::io::stderr`, which `fork` could leave held.
pub fn write_to_stderr(bytes: &[u8]) {
    use std::io::Write;
    use std::os::fd::FromRawFd;
    // SAFETY: the descriptor is only borrowed, since the file is never dropped.
    let mut stderr = std::mem::ManuallyDrop::new(unsafe { std::fs::File::from_raw_fd(libc::STDERR_FILENO) });
    // There is nowhere left to report a failure.
    let _ = stderr.write_all(bytes);
}
