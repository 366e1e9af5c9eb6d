//! Memory for caches' tables, which come in a few sizes. Takes the `Slabs` lock.
//!
//! Caches grow in the middle of any program's work. A `malloc` of a kilobyte there makes glibc first
//! merge every small block that the program has freed, which can cost more than all its sends. Pages
//! of our own also keep the tables close together.

use super::lock::{Mutex, Rank};
use std::alloc::Layout;
use std::ptr::null_mut;

const CHUNK_SIZE: usize = 256 << 10;

pub struct Slabs {
    /// Freed blocks, linked through their first words, by the logarithm of their size.
    spare: [usize; usize::BITS as usize],
    next: usize,
    end: usize,
}

pub static SLABS: Mutex<Slabs> =
    Mutex::new(Rank::Slabs, Slabs { spare: [0; usize::BITS as usize], next: 0, end: 0 });

/// Layouts whose sizes have the same logarithm must be equal, with a size that is a multiple of 16.
pub fn allocate(layout: Layout) -> *mut u8 {
    let size = layout.size();
    let Slabs { spare, next, end } = &mut *SLABS.lock();
    let spare = &mut spare[size.ilog2() as usize];
    let block = if *spare != 0 {
        // SAFETY: `free` wrote the link.
        std::mem::replace(spare, unsafe { *std::ptr::with_exposed_provenance(*spare) })
    } else if size > CHUNK_SIZE / 4 {
        map(size)
    } else {
        if *end - *next < size {
            *next = map(CHUNK_SIZE);
            *end = *next + CHUNK_SIZE;
        }
        std::mem::replace(next, *next + size)
    };
    std::ptr::with_exposed_provenance_mut(block)
}

/// # Safety
/// `block` came from `allocate` with this layout, and is not used again.
pub unsafe fn free(block: *mut u8, layout: Layout) {
    let spare = &mut SLABS.lock().spare[layout.size().ilog2() as usize];
    // SAFETY: the caller's promise.
    unsafe { block.cast::<usize>().write(std::mem::replace(spare, block.expose_provenance())) };
}

fn map(size: usize) -> usize {
    let (access, kind) = (libc::PROT_READ | libc::PROT_WRITE, libc::MAP_PRIVATE | libc::MAP_ANONYMOUS);
    // SAFETY: a new anonymous mapping touches nothing else.
    let pages = unsafe { libc::mmap(null_mut(), size, access, kind, -1, 0) };
    if pages == libc::MAP_FAILED {
        super::fatal!("out of memory for a method cache of {size} bytes");
    }
    pages.expose_provenance()
}
