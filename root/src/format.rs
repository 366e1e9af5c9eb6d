//! Format strings: `%@` and `%C` are done here, and the C library does each other conversion.

use crate::runtime::Id;
use crate::string::{self, Text};
use std::ffi::{CString, c_char, c_int, c_long, c_void};
use std::ptr::null_mut;

/// The address of a `va_list`.
pub type Arguments = *mut c_void;

unsafe extern "C-unwind" {
    fn objc_root_describe(object: Id) -> Text;
    fn objc_root_next_int(arguments: Arguments) -> c_int;
    fn objc_root_next_word(arguments: Arguments) -> c_long;
    fn objc_root_print_next_float(
        text: *mut *mut c_char,
        conversion: *const c_char,
        is_long: bool,
        arguments: Arguments,
    ) -> c_int;
    fn asprintf(text: *mut *mut c_char, format: *const c_char, ...) -> c_int;
}

/// One conversion, such as `%-8.3lf`, in its parts.
struct Conversion<'a> {
    /// Flags, width and precision.
    layout: &'a [u8],
    modifiers: &'a [u8],
    letter: u8,
}

impl<'a> Conversion<'a> {
    /// Takes the conversion that follows a `%`. Numbered arguments and `%n` are not among them.
    fn parse(text: &mut &'a [u8]) -> Option<Self> {
        let mut take =
            |set: &[u8]| text.split_off(..text.iter().take_while(|byte| set.contains(byte)).count());
        let (layout, modifiers) = (take(b"-+ #'0123456789.*")?, take(b"hlqLjzt")?);
        let letter = *text.split_off_first().filter(|letter| b"%@CcdiouxXpsaAeEfFgG".contains(letter))?;
        Some(Self { layout, modifiers, letter })
    }

    /// The conversion for the C library, with the value of each `*` written in.
    ///
    /// # Safety
    /// The next arguments are those of the stars.
    unsafe fn spell(&self, ending: &[u8], arguments: Arguments) -> CString {
        let mut spelled = vec![b'%'];
        for &byte in self.layout {
            // SAFETY: the caller's promise.
            match (byte == b'*').then(|| unsafe { objc_root_next_int(arguments) }) {
                None => spelled.push(byte),
                Some(..0) if spelled.ends_with(b".") => _ = spelled.pop(), // Means no precision.
                Some(number) => spelled.extend(number.to_string().bytes()),
            }
        }
        spelled.extend(ending);
        CString::new(spelled).expect("`parse` lets no NUL through")
    }

    /// # Safety
    /// The next arguments are those of this conversion.
    unsafe fn print(&self, output: &mut Vec<u8>, arguments: Arguments) {
        let ending = if b"@C".contains(&self.letter) {
            b"s".into()
        } else {
            [self.modifiers, &[self.letter]].concat()
        };
        let mut printed = null_mut();
        // SAFETY: the caller's promise; each arm passes the type that its conversion reads.
        unsafe {
            let spelled = self.spell(&ending, arguments);
            let spelled = spelled.as_ptr();
            let length = match self.letter {
                b'%' => return output.push(b'%'),
                b'@' => {
                    let text = objc_root_describe(objc_root_next_word(arguments) as Id);
                    if self.layout.is_empty() {
                        return output.extend(text.bytes());
                    }
                    asprintf(&mut printed, spelled, text.bytes().as_ptr())
                }
                b'C' => {
                    let text = String::from_utf16_lossy(&[objc_root_next_int(arguments) as u16, 0]);
                    asprintf(&mut printed, spelled, text.as_ptr())
                }
                b'a' | b'A' | b'e'..=b'g' | b'E'..=b'G' => {
                    let is_long = matches!(self.modifiers, b"L" | b"ll" | b"q");
                    objc_root_print_next_float(&mut printed, spelled, is_long, arguments)
                }
                // An int fills a whole word of a variadic call, of which its conversion reads the low half.
                _ => asprintf(&mut printed, spelled, objc_root_next_word(arguments)),
            };
            if let Ok(length) = usize::try_from(length) {
                output.extend(std::slice::from_raw_parts(printed.cast::<u8>(), length));
                libc::free(printed.cast());
            }
        }
    }
}

/// Appends the formatted text. From an unknown conversion on, the format is copied as it stands,
/// since there is no telling which argument comes next.
///
/// # Safety
/// The arguments match the format.
pub unsafe fn append(output: &mut Vec<u8>, mut format: &[u8], arguments: Arguments) {
    while let Some(percent) = format.iter().position(|&byte| byte == b'%') {
        let mut rest = &format[percent + 1..];
        let Some(conversion) = Conversion::parse(&mut rest) else { break };
        output.extend(&format[..percent]);
        // SAFETY: the caller's promise.
        unsafe { conversion.print(output, arguments) };
        format = rest;
    }
    output.extend(format);
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn objc_root_string_from_format(format: Text, arguments: Arguments) -> Id {
    let mut output = Vec::new();
    // SAFETY: the program's promise.
    unsafe { append(&mut output, format.bytes(), arguments) };
    string::create(&output).0
}
