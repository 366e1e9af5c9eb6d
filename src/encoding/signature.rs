//! The types of a method or block: the result's, then each argument's.
//!
//! Compilers put the frame's size after the result and an offset after each argument, as in
//! `v16@0:8`. People leave them out.

use super::error::Error;
use super::parser::{Observer, Parser};
use std::ops::Range;

/// The most digits that are searched for offsets that have run together.
const MAX_RUN: usize = 32;

/// The text of each type in a signature, with its qualifiers and without its offset. A type that
/// clang does not encode comes as an empty text.
pub struct Signature<'a>(Walk<'a, ()>);

impl<'a> Signature<'a> {
    pub fn new(text: &'a [u8]) -> Self {
        Self(Walk::new(text, ()))
    }
}

impl<'a> Iterator for Signature<'a> {
    type Item = Result<&'a [u8], Error>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        self.0.next()
    }
}

/// Checks the types of a method. The empty text passes.
pub fn check_method(text: &[u8]) -> Result<(), Error> {
    Signature::new(text).try_for_each(|part| part.map(drop))
}

/// Whether two signatures agree, apart from offsets, qualifiers, names and block signatures.
/// A malformed one agrees only with itself.
pub fn same_signature(first: &[u8], second: &[u8]) -> bool {
    first == second || bare(first).is_some_and(|first| Some(first) == bare(second))
}

/// The length of the frame offset that `text` starts with. Old compilers gave some a sign.
#[inline]
pub fn offset_length(mut text: impl Iterator<Item = u8>) -> usize {
    let mut next = text.next();
    let mut length = 0;
    while let Some(b'0'..=b'9' | b'+' | b'-') = next {
        (length, next) = (length + 1, text.next());
    }
    length
}

struct Walk<'a, O> {
    parser: Parser<'a, O>,
    /// The digits after the result, once that has been read.
    frame: Option<&'a [u8]>,
    /// The digits after the latest argument.
    previous: &'a [u8],
}

impl<'a, O: Observer> Walk<'a, O> {
    fn new(text: &'a [u8], observer: O) -> Self {
        Self { parser: Parser::observed(text, observer), frame: None, previous: b"" }
    }

    #[inline]
    fn skip_offset(&mut self) {
        let rest = self.parser.rest();
        let mut digits = &rest[..offset_length(rest.iter().copied())];
        match self.frame {
            None => self.frame = Some(digits),
            Some(frame) => {
                if below(frame, digits) || matches!(digits, [b'0', _, ..]) {
                    digits = first_of_run(digits, self.previous, frame).unwrap_or(digits);
                }
                self.previous = digits;
            }
        }
        let start = self.parser.position;
        self.parser.position += digits.len();
        self.parser.observer.saw_detail(start..self.parser.position);
    }
}

impl<'a, O: Observer> Iterator for Walk<'a, O> {
    type Item = Result<&'a [u8], Error>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let (text, start) = (self.parser.text, self.parser.position);
        if start == text.len() {
            return None;
        }
        if let Err(error) = self.parser.outermost() {
            self.parser.position = text.len();
            return Some(Err(error));
        }
        let part = &text[start..self.parser.position];
        self.skip_offset();
        Some(Ok(part))
    }
}

/// Around an argument that clang does not encode, offsets run together: `v32@0:816` has one at 8
/// and one at 16. This finds the first, given that offsets rise and stay below the frame's size.
#[cold]
fn first_of_run<'a>(run: &'a [u8], previous: &[u8], frame: &[u8]) -> Option<&'a [u8]> {
    if run.len() > MAX_RUN || !run.iter().all(u8::is_ascii_digit) {
        return None;
    }
    (1..=run.len()).map(|length| run.split_at(length)).find_map(|(offset, rest)| {
        let fits = !matches!(offset, [b'0', _, ..]) && below(previous, offset) && below(offset, frame);
        (fits && (rest.is_empty() || first_of_run(rest, offset, frame).is_some())).then_some(offset)
    })
}

/// Compares two decimal numbers.
#[inline]
fn below(low: &[u8], high: &[u8]) -> bool {
    if low.len() == high.len() { low.iter().lt(high) } else { low.len() < high.len() }
}

/// The places of the details, in order and not overlapping.
impl Observer for Vec<Range<usize>> {
    fn saw_detail(&mut self, range: Range<usize>) {
        while self.pop_if(|inner| inner.start >= range.start).is_some() {}
        self.push(range);
    }
}

/// A signature without its details, unless it is malformed.
fn bare(text: &[u8]) -> Option<Vec<u8>> {
    let mut walk = Walk::new(text, Vec::new());
    walk.try_for_each(|part| part.map(drop)).ok()?;
    let mut kept = Vec::with_capacity(text.len());
    let mut position = 0;
    for cut in walk.parser.observer {
        kept.extend_from_slice(&text[position..cut.start]);
        position = cut.end;
    }
    kept.extend_from_slice(&text[position..]);
    Some(kept)
}
