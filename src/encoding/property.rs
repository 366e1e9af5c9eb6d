//! A property's attribute string, such as `T@"NSString",C,V_name`.
//!
//! Commas separate attributes. Each is a name and then a value; a name is one byte, or quoted.

use super::error::{Cause, Error};
use super::first_type;

/// The name and value of each attribute. A type that is malformed takes the rest of the text.
pub fn attributes(mut text: &[u8]) -> impl Iterator<Item = (&[u8], &[u8])> {
    std::iter::from_fn(move || {
        text = &text[text.iter().position(|&byte| byte != b',')?..];
        let (name, rest) = split_name(text);
        let protected = type_length(name, rest).unwrap_or(rest.len());
        let comma = rest[protected..].iter().position(|&byte| byte == b',');
        let value;
        (value, text) = rest.split_at(comma.map_or(rest.len(), |comma| protected + comma));
        Some((name, value))
    })
}

/// Joins attributes into a string from which `attributes` gets the same ones back.
pub fn compose<'a>(list: impl Iterator<Item = (&'a [u8], &'a [u8])>) -> Result<Vec<u8>, Error> {
    let mut text = Vec::new();
    for (name, value) in list {
        if !text.is_empty() {
            text.push(b',');
        }
        let start = text.len();
        let quote: &[u8] = if name.len() == 1 { b"" } else { b"\"" };
        text.extend([quote, name, quote].into_iter().flatten());
        type_length(name, value).map_err(|error| error.cause.at(text.len() + error.position))?;
        text.extend_from_slice(value);
        if name.is_empty() || name.contains(&b'"') || !attributes(&text[start..]).eq([(name, value)]) {
            return Err(Cause::BadAttribute.at(start));
        }
    }
    Ok(text)
}

fn split_name(attribute: &[u8]) -> (&[u8], &[u8]) {
    if let [b'"', quoted @ ..] = attribute
        && let Some(length) = quoted.iter().position(|&byte| byte == b'"')
    {
        return (&quoted[..length], &quoted[length + 1..]);
    }
    attribute.split_at(1)
}

/// How much of the value is a type, in which commas do not separate.
fn type_length(name: &[u8], value: &[u8]) -> Result<usize, Error> {
    if name != b"T" || value.starts_with(b",") {
        return Ok(0);
    }
    first_type(value).map(|found| found.length)
}
