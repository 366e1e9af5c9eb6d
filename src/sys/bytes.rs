//! Copying, zeroing and comparing the few bytes of a typical object or name, for which a call into
//! libc costs more than the work.

use super::unlikely;

/// # Safety
/// `size` bytes at `start` are writable.
#[inline(always)]
pub unsafe fn zero(start: *mut u8, size: usize) {
    // SAFETY: the caller's promise. The pieces go from both ends inwards, and may overlap.
    unsafe {
        if !(16..=128).contains(&size) {
            unlikely();
            return start.write_bytes(0, size);
        }
        let piece_at = |at| start.add(at).write_bytes(0, 16);
        [0, size - 16].into_iter().for_each(piece_at);
        if size > 32 {
            [16, size - 32].into_iter().for_each(piece_at);
            if size > 64 {
                [32, 48, size - 64, size - 48].into_iter().for_each(piece_at);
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

/// All of a name of the usual length, read with no branch on that length, which is hard to predict.
#[inline(always)]
pub fn as_words(name: &[u8]) -> Option<[u64; 4]> {
    let last = name.len().wrapping_sub(8);
    if last > 24 {
        unlikely();
        return None;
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
