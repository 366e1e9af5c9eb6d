//! Messages to standard error. Takes no lock, so it is safe anywhere, after `fork` too.

use std::fmt::{self, Write as _};
use std::io::Write as _;

/// Prints `objc: ` and one line.
macro_rules! report {
    ($($format:tt)*) => { $crate::sys::report::line("objc: ", format_args!($($format)*)) };
}

/// Prints as `report!` does, and aborts.
macro_rules! fatal {
    ($($format:tt)*) => { $crate::sys::report::abort_with(format_args!($($format)*)) };
}

pub(crate) use {fatal, report};

/// Writes the line in one piece, so that threads do not mix their lines. It needs no heap, because
/// it also reports running out of memory; a very long line is cut.
#[cold]
#[inline(never)]
pub fn line(prefix: &str, text: fmt::Arguments) {
    const LONGEST: usize = 2047;
    let mut buffer = [0; LONGEST + 1];
    let mut room = &mut buffer[..LONGEST];
    let _ = write!(room, "{prefix}{text}");
    let length = LONGEST - room.len();
    buffer[length] = b'\n';
    // SAFETY: the buffer holds that many bytes.
    unsafe { libc::write(libc::STDERR_FILENO, buffer.as_ptr().cast(), length + 1) };
}

#[cold]
#[inline(never)]
pub fn abort_with(text: fmt::Arguments) -> ! {
    line("objc: ", text);
    std::process::abort()
}

/// Shows a name that a program chose, escaping whatever could forge a line.
pub struct Printable<'a>(pub &'a [u8]);

impl fmt::Display for Printable<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for chunk in self.0.utf8_chunks() {
            for character in chunk.valid().chars() {
                if character.is_control() || matches!(character, '\u{2028}' | '\u{2029}') {
                    write!(f, "{}", character.escape_default())?;
                } else {
                    f.write_char(character)?;
                }
            }
            write!(f, "{}", chunk.invalid().escape_ascii())?;
        }
        Ok(())
    }
}

#[cold]
pub fn backtrace() {
    unsafe extern "C" {
        fn backtrace_symbols_fd(frames: *const *mut libc::c_void, count: libc::c_int, fd: libc::c_int);
    }
    let mut frames = [std::ptr::null_mut(); 64];
    // SAFETY: both calls stay within `frames`.
    unsafe {
        let count = libc::backtrace(frames.as_mut_ptr(), frames.len() as libc::c_int);
        backtrace_symbols_fd(frames.as_ptr(), count, libc::STDERR_FILENO);
    }
}
