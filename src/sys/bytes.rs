//! Copying, zeroing and comparing the few bytes of a typical object or name, for which a call into
//! libc costs more than the work.

use super::unlikely;

/// # Safety
/// `size` bytes at `start` are writable.
#[inline(always)]
pub unsafe fn zero(start: *mut u8, size: usize) {
    // SAFETY: the caller's promise. The pieces go from both ends inwards, and may overlap.
    unsafe {
        // Whole words, from 1 to 16.
        if size.wrapping_sub(8) & !0x78 != 0 {
            unlikely();
            return start.write_bytes(0, size);
        }
        // Pieces that are aligned as `start` is never straddle a page, which would be slow.
        start.add(size - 8).write_bytes(0, 8);
        let end = size & !15;
        if end == 0 {
            return;
        }
        let piece_at = |at| start.add(at).write_bytes(0, 16);
        [0, end - 16].into_iter().for_each(piece_at);
        if end > 32 {
            [16, end - 32].into_iter().for_each(piece_at);
            if end > 64 {
                [32, 48, end - 64, end - 48].into_iter().for_each(piece_at);
            }
        }
    }
}

/// It goes word by word, because a wider load of fields that were just stored has to wait for them.
///
/// # Safety
/// Both places have `size` bytes, and they are the same or apart.
#[inline(always)]
pub unsafe fn copy(to: *mut u8, from: *const u8, size: usize) {
    // SAFETY: the caller's promise, and the words lie within `size`.
    unsafe {
        if !(8..=64).contains(&size) {
            unlikely();
            return match size {
                0 => (),
                4 => to.copy_from(from, 4),
                _ => to.copy_from(from, size),
            };
        }
        let word_at = |at| to.add(at).copy_from(from.add(at), 8);
        word_at(size - 8);
        for at in [0, 8, 16, 24, 32, 40, 48] {
            if at + 8 >= size {
                break;
            }
            word_at(at);
        }
    }
}

/// All of a name of 4 to 32 bytes, mostly read with no branch on its length, which is hard to predict.
#[inline(always)]
pub fn as_words(name: &[u8]) -> Option<[u64; 4]> {
    let last = name.len().wrapping_sub(8);
    if last > 24 {
        unlikely();
        let half = |half: &[u8; 4]| u32::from_ne_bytes(*half).into();
        return (name.len() < 8)
            .then(|| Some([half(name.first_chunk()?), half(name.last_chunk()?), 0, 0]))?;
    }
    // SAFETY: no offset is beyond `last`.
    Some(
        [0, last.min(8), last.min(16), last]
            .map(|at| unsafe { name.as_ptr().add(at).cast::<u64>().read_unaligned() }),
    )
}

#[inline(always)]
pub fn equal(a: &[u8], b: &[u8]) -> bool {
    a.len() == b.len()
        && match as_words(a).zip(as_words(b)) {
            Some((a, b)) => (0..4).fold(0, |differences, index| differences | a[index] ^ b[index]) == 0,
            None => a == b,
        }
}
