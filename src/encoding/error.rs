//! Why an encoding was refused, and the limits that can be the reason.

use std::fmt;

/// How deep pointers, arrays, records and block signatures may nest.
pub const MAX_NESTING: usize = 512;

/// The largest size of a type, in bytes. Its size in bits still fits a word.
pub const MAX_SIZE: usize = 1 << 60;

/// What is wrong with an encoding.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    Truncated,
    Unexpected(u8),
    TooDeep,
    TooLarge,
    BadAlignment,
    NoLayout,
    NotARecord,
    BadAttribute,
}

/// A fault, and the offset in the text at which it was found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Error {
    pub cause: Cause,
    pub position: usize,
}

impl Cause {
    pub(super) const fn at(self, position: usize) -> Error {
        Error { cause: self, position }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.cause {
            Cause::Truncated => out.write_str("truncated"),
            Cause::Unexpected(byte) => write!(out, "unexpected '{}'", byte.escape_ascii()),
            Cause::TooDeep => write!(out, "nested more than {MAX_NESTING} deep"),
            Cause::TooLarge => out.write_str("a number or size overflows"),
            Cause::BadAlignment => out.write_str("an alignment is not a power of two"),
            Cause::NoLayout => out.write_str("no size is given for the type"),
            Cause::NotARecord => out.write_str("no struct or union"),
            Cause::BadAttribute => out.write_str("an empty name or a stray comma or quote in the attribute"),
        }?;
        write!(out, " at byte {}", self.position)
    }
}

impl std::error::Error for Error {}
