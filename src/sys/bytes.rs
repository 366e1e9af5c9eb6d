//! Copying, zeroing and comparing the few bytes of a typical object or name, for which a call into
//! libc costs more than the work.

use super::unlikely;

/// Covers `size` bytes with pieces of 16, from both ends inwards and overlapping as far as they
/// need to. False for a size that is better left to libc.
#[inline(always)]
fn cover(size: usize, piece_at: impl Fn(usize)) -> bool {
    if !(16..=128).contains(&size) {
        unlikely();
        return false;
    }
    [0, size - 16].into_iter().for_each(&piece_at);
    if size > 32 {
        [16, size - 32].into_iter().for_each(&piece_at);
        if size > 64 {
            [32, 48, size - 64, size - 48].into_iter().for_each(&piece_at);
        }
    }
    true
}

/// # Safety
/// `size` bytes at `start` are writable.
#[inline(always)]
pub unsafe fn zero(start: *mut u8, size: usize) {
    // SAFETY: the caller's promise, and the pieces lie within `size`.
    unsafe {
        if !cover(size, |at| start.add(at).write_bytes(0, 16)) {
            start.write_bytes(0, size);
        }
    }
}

/// # Safety
/// Both places have `size` bytes, and they are the same or apart.
#[inline(always)]
pub unsafe fn copy(to: *mut u8, from: *const u8, size: usize) {
    // SAFETY: the caller's promise, and the pieces lie within `size`.
    unsafe {
        if !cover(size, |at| to.add(at).copy_from(from.add(at), 16)) {
            match size {
                8..16 => [0, size - 8].into_iter().for_each(|at| to.add(at).copy_from(from.add(at), 8)),
                _ => to.copy_from(from, size),
            }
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
