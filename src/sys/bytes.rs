//! Copying, zeroing and comparing the few bytes of a typical object or name, for which a call into
//! libc costs more than the work. Each size class is two moves, which overlap as far as they need to.

/// Runs `$small` with `$N` a constant from half of `$size` up to it, or else `$large`.
macro_rules! by_size {
    ($size:expr, $N:ident => $small:expr, $large:expr) => {
        match $size {
            16..=32 => {
                const $N: usize = 16;
                $small
            }
            33..=64 => {
                const $N: usize = 32;
                $small
            }
            8..16 => {
                const $N: usize = 8;
                $small
            }
            65..=128 => {
                const $N: usize = 64;
                $small
            }
            _ => $large,
        }
    };
}

/// # Safety
/// `size` bytes at `start` are writable.
#[inline(always)]
pub unsafe fn zero(start: *mut u8, size: usize) {
    // SAFETY: the caller's promise, and `size` is at least `N`.
    unsafe {
        by_size!(size, N => [0, size - N].into_iter().for_each(|at| start.add(at).write_bytes(0, N)), start.write_bytes(0, size))
    }
}

/// # Safety
/// Both places have `size` bytes, and they are the same or apart.
#[inline(always)]
pub unsafe fn copy(to: *mut u8, from: *const u8, size: usize) {
    // SAFETY: the caller's promise, and `size` is at least `N`.
    unsafe {
        by_size!(size, N => [0, size - N].into_iter().for_each(|at| to.add(at).copy_from(from.add(at), N)), to.copy_from(from, size))
    }
}

#[inline(always)]
pub fn equal(a: &[u8], b: &[u8]) -> bool {
    #[inline(always)]
    fn ends_match<const N: usize>(a: &[u8], b: &[u8]) -> bool {
        a.first_chunk::<N>() == b.first_chunk() && a.last_chunk::<N>() == b.last_chunk()
    }
    a.len() == b.len()
        && match a.len() {
            8..=16 => ends_match::<8>(a, b),
            17..=32 => ends_match::<16>(a, b),
            4..8 => ends_match::<4>(a, b),
            _ => a == b,
        }
}
