//! Walks the members of a struct or union. A walk can be put down and taken up again, because C
//! callers keep it in a record of their own.

use super::error::{Cause, Error};
use super::layout::Record;
use super::parser::{Parser, qualifier_flags};

/// A member of a struct or union.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Member {
    /// Where its type starts in the text, after any name.
    pub start: usize,
    /// Its offset in bytes; for a bit-field, that of its first byte.
    pub offset: usize,
}

/// How far a walk has come. The default is the beginning.
#[derive(Clone, Copy, Default)]
pub struct Progress {
    /// Where the next member starts in the text.
    pub position: usize,
    /// How many bits the members so far take up.
    pub bits: usize,
}

/// The members of a record, in order. An opaque record has none.
pub struct Members<'a> {
    parser: Parser<'a>,
    record: Record,
    finished: bool,
}

impl<'a> Members<'a> {
    /// Goes on from `progress` through the record that `text` starts with.
    pub fn new(text: &'a [u8], progress: Progress) -> Result<Self, Error> {
        let mut parser = Parser::new(text);
        parser.position = text.iter().map_while(|&code| qualifier_flags(code)).count();
        let mut record = match parser.rest() {
            [opener @ (b'{' | b'('), ..] => Record::new(*opener == b'('),
            _ => return Err(Cause::NotARecord.at(parser.position)),
        };
        let finished = !parser.record_head(&record)?;
        parser.position = progress.position.clamp(parser.position, text.len());
        record.end = progress.bits;
        Ok(Self { parser, record, finished })
    }

    /// Where to take up the walk after the member last returned.
    pub fn progress(&self) -> Progress {
        Progress { position: self.parser.position, bits: self.record.end }
    }
}

impl Iterator for Members<'_> {
    type Item = Result<Member, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.finished {
            return None;
        }
        let member = self.parser.member(&mut self.record).transpose().map(|placed| {
            let placed = placed?;
            let offset = placed.offset.ok_or(Cause::NoLayout.at(placed.start))?;
            Ok(Member { start: placed.start, offset })
        });
        self.finished = !matches!(member, Some(Ok(_)));
        member
    }
}
