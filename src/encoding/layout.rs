//! Sizes and alignments, and where members go, by the C ABIs of x86_64 and arm64 Linux.

use super::error::MAX_SIZE;

/// A type's size and alignment in bytes. The alignment is a power of two.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    pub size: usize,
    pub align: usize,
}

/// The size of each type that is one letter and never more; 0 for other bytes.
const SCALAR_SIZES: [u8; 256] = {
    let mut sizes = [0; 256];
    let mut code = 0;
    while code < sizes.len() {
        sizes[code] = match code as u8 {
            b'c' | b'C' | b'B' => 1,
            b's' | b'S' => 2,
            b'i' | b'I' | b'f' => 4,
            b'l' | b'L' | b'q' | b'Q' | b'd' | b'#' | b':' | b'*' | b'%' => 8,
            b't' | b'T' | b'D' => 16,
            _ => 0,
        };
        code += 1;
    }
    sizes
};

impl Layout {
    pub(super) const POINTER: Self = Self::natural(8);
    pub(super) const VOID: Self = Self { size: 0, align: 1 };

    const fn natural(size: usize) -> Self {
        Self { size, align: size }
    }

    /// The layout of a type that this one letter spells in full.
    #[inline]
    pub fn of_scalar(code: u8) -> Option<Self> {
        let size = SCALAR_SIZES[usize::from(code)];
        (size != 0).then_some(Self::natural(size.into()))
    }

    /// The size, rounded up to the alignment.
    pub fn padded_size(self) -> usize {
        round_up(self.size, self.align)
    }

    /// An array of this type, unless it is too large.
    pub(super) fn times(self, count: usize) -> Option<Self> {
        let size = self.size.checked_mul(count).filter(|&size| size <= MAX_SIZE)?;
        Some(Self { size, ..self })
    }

    /// Clang pads and aligns a small atomic so that one instruction can move it.
    pub(super) fn atomic(self) -> Self {
        if self.size <= 16 { Self::natural(self.size.next_power_of_two()) } else { self }
    }
}

/// A bit-field. GNU encodings give its position and type; Apple's give only its width.
#[derive(Clone, Copy)]
pub(super) struct BitField {
    pub position: Option<usize>,
    pub width: usize,
    pub unit: Layout,
}

impl BitField {
    /// Takes the type to be the first of `int`, `long` and `__int128` that is wide enough.
    pub fn of_width(width: usize) -> Self {
        let unit = Layout::natural(width.div_ceil(8).clamp(4, 16).next_power_of_two());
        Self { position: None, width, unit }
    }

    /// As an ivar: only the bytes that it touches, since the rest of its unit may be other ivars'.
    pub fn alone(self) -> Layout {
        Layout { size: (self.position.unwrap_or(0) % 8 + self.width).div_ceil(8), ..self.unit }
    }
}

/// A struct or union, as far as its members have been placed.
#[derive(Clone, Copy)]
pub(super) struct Record {
    pub is_union: bool,
    /// The bits in use, at most those of `MAX_SIZE`.
    pub end: usize,
    align: usize,
}

impl Record {
    pub fn new(is_union: bool) -> Self {
        Self { is_union, end: 0, align: 1 }
    }

    /// Adds a member and returns its offset, unless the record grows too large.
    #[inline]
    pub fn place(&mut self, member: Layout) -> Option<usize> {
        let offset = round_up(self.first_free_bit().div_ceil(8), member.align);
        self.align = self.align.max(member.align);
        self.extend_to((offset + member.size).checked_mul(8)?)?;
        Some(offset)
    }

    /// Adds a bit-field and returns the offset of its first byte, unless the record grows too large.
    pub fn place_bits(&mut self, field: BitField) -> Option<usize> {
        let position = field.position.unwrap_or_else(|| {
            let (free, unit) = (self.first_free_bit(), field.unit.size * 8);
            if field.width > 0 && free % unit + field.width <= unit { free } else { round_up(free, unit) }
        });
        // A field of no width has no name, and on x86_64 unnamed fields do not align their record.
        if field.width > 0 || cfg!(target_arch = "aarch64") {
            self.align = self.align.max(field.unit.align);
        }
        self.extend_to(position.checked_add(field.width)?)?;
        Some(position / 8)
    }

    pub fn layout(&self) -> Layout {
        Layout { size: round_up(self.end.div_ceil(8), self.align), align: self.align }
    }

    fn first_free_bit(&self) -> usize {
        if self.is_union { 0 } else { self.end }
    }

    fn extend_to(&mut self, bit: usize) -> Option<()> {
        self.end = self.end.max(bit);
        (bit <= MAX_SIZE * 8).then_some(())
    }
}

/// `next_multiple_of` for a power of two, without the division.
fn round_up(value: usize, multiple: usize) -> usize {
    (value + multiple - 1) & !(multiple - 1)
}
