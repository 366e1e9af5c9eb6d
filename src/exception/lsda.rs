//! Reads a function's exception table (its "language-specific data area"), as GCC and LLVM emit it.
//!
//! A table is a header, a list of call sites, chains of actions, and a list of types that is indexed
//! backwards from its end. This file stands alone: it follows no pointer, allocates nothing, and ends
//! on any input without a panic.

#![forbid(unsafe_code)]

/// A table that is cut short, points outside itself, or uses an encoding that no compiler emits here.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Malformed;

type Result<T> = core::result::Result<T, Malformed>;

/// An address found in a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pointer {
    Null,
    Direct(usize),
    /// The address of a word that holds the address.
    Indirect(usize),
}

/// One thing that a landing pad can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// Runs destructors and the like, then lets the exception go on.
    Cleanup,
    /// A handler, which the landing pad picks when it is given `selector`. A null type catches all.
    Catch { selector: i32, caught_type: Pointer },
    /// A C++ `throw(...)` specification.
    Specification,
}

/// The part of a function that an exception is passing through.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CallSite {
    pub landing_pad: usize,
    /// One more than the offset of the first action; zero for a lone cleanup.
    first_action: usize,
}

impl CallSite {
    /// Whether the site is a cleanup with no chain of actions.
    pub fn is_plain_cleanup(self) -> bool {
        self.first_action == 0
    }
}

/// A `DW_EH_PE_*` byte: a number format, what the number is relative to, and whether it is indirect.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Encoding(u8);

impl Encoding {
    const OMITTED: Self = Self(0xff);
    const ULEB128: Self = Self(0x01);

    fn fixed_width(self) -> Result<usize> {
        match self.0 & 0x0f {
            0x02 | 0x0a => Ok(2),
            0x03 | 0x0b => Ok(4),
            0x00 | 0x04 | 0x0c => Ok(8),
            _ => Err(Malformed),
        }
    }

    fn is_signed(self) -> bool {
        self.0 & 0x08 != 0
    }
}

/// A stream of bytes that knows its offset in the table.
struct Reader<Bytes> {
    bytes: Bytes,
    offset: usize,
}

impl<Bytes: Iterator<Item = u8>> Reader<Bytes> {
    fn byte(&mut self) -> Result<u8> {
        let byte = self.bytes.next().ok_or(Malformed)?;
        self.offset += 1;
        Ok(byte)
    }

    /// Reads a number; a negative one comes back in two's complement.
    #[inline(always)]
    fn number(&mut self, encoding: Encoding) -> Result<usize> {
        if encoding.0 & 0x07 == Encoding::ULEB128.0 {
            self.leb128(encoding.is_signed())
        } else {
            self.fixed(encoding)
        }
    }

    #[inline(always)]
    fn leb128(&mut self, signed: bool) -> Result<usize> {
        let mut byte = self.byte()?;
        let (mut value, mut bits) = (usize::from(byte & 0x7f), 7);
        while byte & 0x80 != 0 {
            byte = self.byte()?;
            value |= usize::from(byte & 0x7f).checked_shl(bits).ok_or(Malformed)?;
            bits += 7;
        }
        Ok(if signed { extend_sign(value, bits) } else { value })
    }

    #[inline(always)]
    fn fixed(&mut self, encoding: Encoding) -> Result<usize> {
        let (mut value, mut bits) = (0, 0);
        for _ in 0..encoding.fixed_width()? {
            value |= usize::from(self.byte()?) << bits;
            bits += 8;
        }
        Ok(if encoding.is_signed() { extend_sign(value, bits) } else { value })
    }

    /// Reads an address from a table that lies at `table_address`.
    #[inline(always)]
    fn pointer(&mut self, encoding: Encoding, table_address: usize) -> Result<Pointer> {
        let base = match encoding.0 & 0x70 {
            0x00 => 0,
            0x10 => table_address.wrapping_add(self.offset),
            _ => return Err(Malformed),
        };
        Ok(match self.number(encoding)? {
            0 => Pointer::Null,
            value if encoding.0 & 0x80 == 0 => Pointer::Direct(base.wrapping_add(value)),
            value => Pointer::Indirect(base.wrapping_add(value)),
        })
    }

    /// Reads a length, and gives the offset at which it ends.
    #[inline(always)]
    fn end_offset(&mut self) -> Result<usize> {
        let length = self.leb128(false)?;
        self.offset.checked_add(length).ok_or(Malformed)
    }
}

fn extend_sign(value: usize, bits: u32) -> usize {
    let unused = usize::BITS.saturating_sub(bits);
    ((value << unused).cast_signed() >> unused).cast_unsigned()
}

fn reader_at(bytes: &[u8], offset: usize) -> Result<Reader<impl Iterator<Item = u8>>> {
    let bytes = bytes.get(offset..).ok_or(Malformed)?.iter().copied();
    Ok(Reader { bytes, offset })
}

/// The start of a table, which tells how long the table is.
#[derive(Clone, Copy, Debug)]
pub struct Header {
    address: usize,
    /// Set where landing pads are not relative to the function's start, as when it is split in parts.
    landing_pad_base: Option<usize>,
    type_encoding: Encoding,
    types_end: usize,
    call_site_encoding: Encoding,
    call_sites_start: usize,
    actions_start: usize,
}

impl Header {
    /// Parses the header of the table at `address`, and takes no byte beyond it.
    #[inline(always)]
    pub fn parse(bytes: impl Iterator<Item = u8>, address: usize) -> Result<Self> {
        let mut reader = Reader { bytes, offset: 0 };
        let landing_pad_base = match Encoding(reader.byte()?) {
            Encoding::OMITTED => None,
            encoding => match reader.pointer(encoding, address)? {
                Pointer::Null => Some(0),
                Pointer::Direct(base) => Some(base),
                Pointer::Indirect(_) => return Err(Malformed),
            },
        };
        let type_encoding = Encoding(reader.byte()?);
        let types_end = match type_encoding {
            Encoding::OMITTED => 0,
            _ => reader.end_offset()?,
        };
        let call_site_encoding = Encoding(reader.byte()?);
        let actions_start = reader.end_offset()?;
        Ok(Self {
            address,
            landing_pad_base,
            type_encoding,
            types_end,
            call_site_encoding,
            call_sites_start: reader.offset,
            actions_start,
        })
    }

    /// How many bytes the table takes, the header included. Only a table with types has actions.
    pub fn table_length(&self) -> usize {
        self.types_end.max(self.actions_start)
    }
}

/// One function's exception table.
#[derive(Clone, Copy, Debug)]
pub struct Table<'a> {
    header: Header,
    bytes: &'a [u8],
}

impl<'a> Table<'a> {
    /// `bytes` start with the header.
    pub fn new(header: Header, bytes: &'a [u8]) -> Self {
        Self { header, bytes }
    }

    /// The call site that covers the instruction at `ip`, if it has a landing pad.
    #[inline(always)]
    pub fn call_site(&self, function_start: usize, ip: usize) -> Result<Option<CallSite>> {
        match self.header.call_site_encoding {
            // What compilers use, as a constant so that the scan does not decode it for each number.
            Encoding::ULEB128 => self.scan_call_sites(Encoding::ULEB128, function_start, ip),
            encoding => self.scan_call_sites(encoding, function_start, ip),
        }
    }

    #[inline(always)]
    fn scan_call_sites(
        &self,
        encoding: Encoding,
        function_start: usize,
        ip: usize,
    ) -> Result<Option<CallSite>> {
        let header = &self.header;
        let sites = self.bytes.get(..header.actions_start).ok_or(Malformed)?;
        let mut reader = reader_at(sites, header.call_sites_start)?;
        let wanted = ip.wrapping_sub(function_start);
        while reader.offset < sites.len() {
            let start = reader.number(encoding)?;
            let length = reader.number(encoding)?;
            let pad = reader.number(encoding)?;
            let first_action = reader.leb128(false)?;
            // The sites are sorted.
            let Some(into_site) = wanted.checked_sub(start) else { break };
            if into_site < length {
                let landing_pad = header.landing_pad_base.unwrap_or(function_start).wrapping_add(pad);
                return Ok((pad != 0).then_some(CallSite { landing_pad, first_action }));
            }
        }
        Ok(None)
    }

    /// Offers the site's actions to `choose`, innermost first, until it gives an answer.
    #[inline(always)]
    pub fn find_action<T>(
        &self,
        site: CallSite,
        mut choose: impl FnMut(Action) -> Option<T>,
    ) -> Result<Option<T>> {
        let Some(first) = site.first_action.checked_sub(1) else {
            return Ok(choose(Action::Cleanup));
        };
        let mut offset = self.header.actions_start.checked_add(first).ok_or(Malformed)?;
        // A chain with more links than the table has bytes is a loop.
        for _ in 0..self.bytes.len() {
            let mut reader = reader_at(self.bytes, offset)?;
            let action = self.action(reader.leb128(true)?.cast_signed())?;
            if let Some(answer) = choose(action) {
                return Ok(Some(answer));
            }
            let link = reader.offset;
            match reader.leb128(true)? {
                0 => return Ok(None),
                distance => offset = link.wrapping_add(distance),
            }
        }
        Err(Malformed)
    }

    #[inline(always)]
    fn action(&self, filter: isize) -> Result<Action> {
        let header = &self.header;
        let Ok(index) = usize::try_from(filter) else {
            return Ok(Action::Specification);
        };
        if index == 0 {
            return Ok(Action::Cleanup);
        }
        let from_end = index.checked_mul(header.type_encoding.fixed_width()?);
        let offset = from_end.and_then(|distance| header.types_end.checked_sub(distance));
        Ok(Action::Catch {
            selector: i32::try_from(index).map_err(|_| Malformed)?,
            caught_type: reader_at(self.bytes, offset.ok_or(Malformed)?)?
                .pointer(header.type_encoding, header.address)?,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const ADDRESS: usize = 0x5000;
    const FUNCTION: usize = 0x1000;

    /// Three sites: a cleanup; none; and a typed handler, then a catch-all, then a cleanup.
    #[rustfmt::skip]
    const TABLE: [u8; 31] = [
        0xff, 0x9b, 28, 0x01, 12,
        0x00, 4, 0x40, 0,   0x04, 4, 0x00, 0,   0x10, 8, 0x50, 5,
        0, 0,   2, 0x7d,   1, 0x7d,
        0, 0, 0, 0,   0xf0, 0xff, 0xff, 0xff,
    ];

    fn actions_at(bytes: &[u8], offset: usize) -> Result<Option<(usize, Vec<Action>)>> {
        let table = Table::new(Header::parse(bytes.iter().copied(), ADDRESS)?, bytes);
        let Some(site) = table.call_site(FUNCTION, FUNCTION + offset)? else { return Ok(None) };
        let mut actions = Vec::new();
        table.find_action(site, |action| {
            actions.push(action);
            None::<()>
        })?;
        Ok(Some((site.landing_pad, actions)))
    }

    #[test]
    fn the_header_gives_the_length() {
        assert_eq!(Header::parse(TABLE[..5].iter().copied(), ADDRESS).unwrap().table_length(), TABLE.len());
    }

    #[test]
    fn finds_each_kind_of_site() {
        assert_eq!(actions_at(&TABLE, 3), Ok(Some((FUNCTION + 0x40, vec![Action::Cleanup]))));
        for without_pad in [4, 8, 0x18] {
            assert_eq!(actions_at(&TABLE, without_pad), Ok(None));
        }
        let chain = vec![
            Action::Catch { selector: 1, caught_type: Pointer::Indirect(ADDRESS + 27 - 16) },
            Action::Catch { selector: 2, caught_type: Pointer::Null },
            Action::Cleanup,
        ];
        assert_eq!(actions_at(&TABLE, 0x17), Ok(Some((FUNCTION + 0x50, chain))));
    }

    #[test]
    fn refuses_every_truncation() {
        for length in 0..TABLE.len() {
            assert_eq!(actions_at(&TABLE[..length], 0x10), Err(Malformed), "{length} bytes");
        }
    }

    #[test]
    fn refuses_a_chain_that_loops() {
        let mut table = TABLE;
        table[18] = 0x7f;
        assert_eq!(actions_at(&table, 0x10), Err(Malformed));
    }
}
