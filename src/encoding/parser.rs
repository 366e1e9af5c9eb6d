//! The grammar of one type. A single pass checks it, finds its end and works out its layout.

use super::error::{Cause, Error, MAX_NESTING, MAX_SIZE};
use super::layout::{BitField, Layout, Record};
use super::tag;
use std::ops::Range;

/// A type's layout, or `None` if the encoding does not determine it.
type Parsed = Result<Option<Layout>, Error>;

/// Is told of each piece of text that does not change how a value is stored or passed: qualifiers,
/// names, block signatures and offsets. Inner pieces come before the one around them.
pub(super) trait Observer {
    fn saw_detail(&mut self, _range: Range<usize>) {}
}

impl Observer for () {}

/// The `_F_*` flags of a qualifier; `None` for any other byte.
pub fn qualifier_flags(code: u8) -> Option<u32> {
    Some(match code {
        b'r' | b'n' => 0x01,
        b'o' => 0x02,
        b'N' => 0x03,
        b'O' => 0x04,
        b'R' => 0x08,
        b'V' => 0x10,
        b'|' => 0x20,
        _ => return None,
    })
}

/// One member of a record. Its offset means something only if all before it have a layout.
pub(super) struct Placed {
    pub start: usize,
    pub offset: Option<usize>,
}

pub(super) struct Parser<'a, O = ()> {
    pub text: &'a [u8],
    /// Never past the end of the text.
    pub position: usize,
    depth: usize,
    pub observer: O,
}

impl<'a> Parser<'a> {
    pub fn new(text: &'a [u8]) -> Self {
        Self::observed(text, ())
    }
}

impl<'a, O: Observer> Parser<'a, O> {
    pub fn observed(text: &'a [u8], observer: O) -> Self {
        Self { text, position: 0, depth: 0, observer }
    }

    /// A type that stands alone or in a signature. Callers that walk a struct by hand arrive at
    /// its members' names, so one may come first.
    #[inline]
    pub fn outermost(&mut self) -> Parsed {
        if let Some(scalar) = self.scalar() {
            return Ok(Some(scalar));
        }
        match self.peek() {
            None | Some(b'0'..=b'9') => Ok(None),
            Some(b'"') => self.member_name().and_then(|named| self.type_or_nothing(named)),
            Some(_) => self.any_type(false),
        }
    }

    /// Reads a record's opening bracket and name. False if that was the whole of it.
    #[inline]
    pub fn record_head(&mut self, record: &Record) -> Result<bool, Error> {
        self.position += 1;
        self.position += tag::length(self.rest(), closer(record)).ok_or_else(|| self.truncated())?;
        self.position += 1;
        Ok(self.text[self.position - 1] == b'=')
    }

    /// Reads a record's next member and places it, or else reads the closing bracket.
    #[inline(always)]
    pub fn member(&mut self, record: &mut Record) -> Result<Option<Placed>, Error> {
        if self.eat(closer(record)) {
            return Ok(None);
        }
        let named = self.member_name()?;
        let start = self.position;
        let offset = if let Some(scalar) = self.scalar() {
            record.place(scalar)
        } else if self.eat(b'b') {
            record.place_bits(self.bit_field()?)
        } else {
            match if named { self.type_or_nothing(true) } else { self.any_type(false) }? {
                Some(layout) => record.place(layout),
                None => return Ok(Some(Placed { start, offset: None })),
            }
        };
        offset.map(|_| Some(Placed { start, offset })).ok_or(Cause::TooLarge.at(start))
    }

    pub fn rest(&self) -> &'a [u8] {
        &self.text[self.position..]
    }

    /// Clang writes nothing for a vector or a member pointer, even where a type is due.
    #[inline]
    fn type_or_nothing(&mut self, named: bool) -> Parsed {
        if let Some(scalar) = self.scalar() {
            return Ok(Some(scalar));
        }
        match self.peek() {
            None | Some(b'0'..=b'9' | b'}' | b')' | b']' | b'>' | b'"' | b',') => Ok(None),
            Some(_) => self.any_type(named),
        }
    }

    /// `named` says that this type ends a member of a record whose members have names.
    fn any_type(&mut self, named: bool) -> Parsed {
        if self.depth > MAX_NESTING {
            return Err(Cause::TooDeep.at(self.position));
        }
        self.depth += 1;
        let parsed = match self.peek() {
            Some(b'{') => self.record(Record::new(false)),
            Some(b'(') => self.record(Record::new(true)),
            Some(b'@') => self.object(named),
            Some(b'[') => self.array(),
            Some(b'^') => {
                self.position += 1;
                self.type_or_nothing(named).map(|_| Some(Layout::POINTER))
            }
            Some(b'v') => {
                self.position += 1;
                Ok(Some(Layout::VOID))
            }
            _ => self.rarer_type(named),
        };
        self.depth -= 1;
        parsed
    }

    /// Out of line, so that the common types pay for none of its registers.
    #[inline(never)]
    fn rarer_type(&mut self, named: bool) -> Parsed {
        let start = self.position;
        let code = self.peek().ok_or_else(|| self.truncated())?;
        self.position += 1;
        match code {
            // A function or a type that GCC cannot encode; one that clang cannot, such as _Float16.
            b'?' | b' ' => Ok(None),
            b'b' => Ok(Some(self.bit_field()?.alone())),
            b'A' => Ok(self.type_or_nothing(named)?.map(Layout::atomic)),
            b'j' => repeated(self.any_type(named)?, 2, start),
            b'!' => self.vector(),
            _ if qualifier_flags(code).is_some() => {
                self.position += self.rest().iter().map_while(|&code| qualifier_flags(code)).count();
                self.observer.saw_detail(start..self.position);
                // Only in a signature does clang qualify a type that it leaves out.
                if matches!(self.peek(), Some(b'0'..=b'9')) { Ok(None) } else { self.any_type(named) }
            }
            _ => Layout::of_scalar(code).map(Some).ok_or(Cause::Unexpected(code).at(start)),
        }
    }

    #[inline(always)]
    fn record(&mut self, mut record: Record) -> Parsed {
        if !self.record_head(&record)? {
            return Ok(None);
        }
        let mut determined = true;
        while let Some(member) = self.member(&mut record)? {
            determined &= member.offset.is_some();
        }
        Ok(determined.then(|| record.layout()))
    }

    /// `[count type]`
    fn array(&mut self) -> Parsed {
        let start = self.position;
        self.position += 1;
        let count = self.number()?;
        let element = self.type_or_nothing(false)?;
        self.expect(b']')?;
        repeated(element, count, start)
    }

    /// GCC's `![size,alignment element]`, after the `!`.
    fn vector(&mut self) -> Parsed {
        self.expect(b'[')?;
        let size = self.number()?;
        self.expect(b',')?;
        let (start, align) = (self.position, self.number()?);
        if !align.is_power_of_two() {
            return Err(Cause::BadAlignment.at(start));
        }
        self.any_type(false)?;
        self.expect(b']')?;
        Ok(Some(Layout { size, align }))
    }

    /// `position type width` or just `width`, after the `b`.
    fn bit_field(&mut self) -> Result<BitField, Error> {
        let start = self.position;
        let first = self.number()?;
        let field = if let [_, b'0'..=b'9', ..] = self.rest()
            && let Some(unit) = self.scalar()
        {
            BitField { position: Some(first), width: self.number()?, unit }
        } else {
            BitField::of_width(first)
        };
        // C++ lets a field be wider than its type, so only Apple's form has a bound to check.
        if field.position.is_none() && field.width > 128 { Err(Cause::TooLarge.at(start)) } else { Ok(field) }
    }

    /// `@`, `@"Class"`, `@?` or `@?<signature>`.
    #[inline]
    fn object(&mut self, named: bool) -> Parsed {
        self.position += 1;
        if matches!(self.peek(), Some(b'?' | b'"')) {
            self.extension(named)?;
        }
        Ok(Some(Layout::POINTER))
    }

    fn extension(&mut self, named: bool) -> Result<(), Error> {
        let is_block = self.eat(b'?');
        let start = self.position;
        if !is_block {
            self.quoted()?;
            // In `"a"@"b"i` the quoted text names the next member, since a type follows it.
            if named && !matches!(self.peek(), None | Some(b'"' | b'}' | b')')) {
                self.position = start;
            }
        } else if self.eat(b'<') {
            while !self.eat(b'>') {
                self.any_type(false)?;
            }
        }
        self.observer.saw_detail(start..self.position);
        Ok(())
    }

    #[inline]
    fn member_name(&mut self) -> Result<bool, Error> {
        let start = self.position;
        let named = self.peek() == Some(b'"');
        if named {
            self.quoted()?;
            self.observer.saw_detail(start..self.position);
        }
        Ok(named)
    }

    fn quoted(&mut self) -> Result<(), Error> {
        let length = self.rest()[1..].iter().position(|&byte| byte == b'"');
        self.position += length.ok_or_else(|| self.truncated())? + 2;
        Ok(())
    }

    /// A decimal number up to `MAX_SIZE`.
    fn number(&mut self) -> Result<usize, Error> {
        let start = self.position;
        let mut value = 0;
        while let Some(digit @ b'0'..=b'9') = self.peek() {
            value = value * 10 + usize::from(digit - b'0');
            if value > MAX_SIZE {
                return Err(Cause::TooLarge.at(start));
            }
            self.position += 1;
        }
        if self.position == start { Err(self.unexpected()) } else { Ok(value) }
    }

    #[inline]
    fn scalar(&mut self) -> Option<Layout> {
        let layout = Layout::of_scalar(self.peek()?)?;
        self.position += 1;
        Some(layout)
    }

    fn peek(&self) -> Option<u8> {
        self.text.get(self.position).copied()
    }

    fn eat(&mut self, byte: u8) -> bool {
        let found = self.peek() == Some(byte);
        if found {
            self.position += 1;
        }
        found
    }

    fn expect(&mut self, byte: u8) -> Result<(), Error> {
        if self.eat(byte) { Ok(()) } else { Err(self.unexpected()) }
    }

    fn unexpected(&self) -> Error {
        self.peek().map_or(Cause::Truncated, Cause::Unexpected).at(self.position)
    }

    fn truncated(&self) -> Error {
        Cause::Truncated.at(self.text.len())
    }
}

fn closer(record: &Record) -> u8 {
    if record.is_union { b')' } else { b'}' }
}

fn repeated(element: Option<Layout>, count: usize, start: usize) -> Parsed {
    element.map(|layout| layout.times(count).ok_or(Cause::TooLarge.at(start))).transpose()
}
