//! Type encodings: what `@encode` gives, and what methods, variables and properties carry.
//!
//! Everything that clang or GCC emits can be read, even where it does not say how large a type is.
//! Time is linear in the text and stack depth is bounded. There are no locks and no `unsafe`, and
//! only std is used, so that other crates can include this module by path.

#![forbid(unsafe_code)]

mod error;
mod layout;
mod members;
mod parser;
pub mod property;
mod signature;
mod tag;
#[cfg(test)]
mod tests;

pub use error::{Cause, Error};
pub use layout::Layout;
pub use members::{Members, Progress};
pub use parser::qualifier_flags;
pub use signature::{Signature, check_method, offset_length, same_signature};

use parser::Parser;

/// The type that a text starts with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Type {
    /// How many bytes of the text it takes. Clang writes nothing at all for a vector.
    pub length: usize,
    /// `None` if the encoding does not say, as for an opaque struct.
    pub layout: Option<Layout>,
}

/// Reads the first type in `text`, and ignores what follows it.
#[inline]
pub fn first_type(text: &[u8]) -> Result<Type, Error> {
    let mut parser = Parser::new(text);
    let layout = parser.outermost()?;
    Ok(Type { length: parser.position, layout })
}

/// The size and alignment of the first type in `text`.
pub fn layout_of(text: &[u8]) -> Result<Layout, Error> {
    first_type(text)?.layout.ok_or(Cause::NoLayout.at(0))
}

/// Checks that `text` is one type and nothing more.
pub fn check_type(text: &[u8]) -> Result<(), Error> {
    let length = first_type(text)?.length;
    text.get(length).map_or(Ok(()), |&byte| Err(Cause::Unexpected(byte).at(length)))
}
