//! Memory for metadata that is never freed. Takes the `Arena` lock.
//!
//! It keeps the start of each chunk, so that leak checkers see the chunks as reachable.

use super::lock::{Rank, SpinLock};
use std::alloc::Layout;
use std::ffi::CStr;

const CHUNK_SIZE: usize = 32 << 10;

pub struct Arena {
    chunks: Vec<Vec<u64>>,
    next: usize,
    end: usize,
}

pub static SHARED: SpinLock<Arena> = SpinLock::new(Rank::Arena, Arena::new());

impl Arena {
    pub const fn new() -> Self {
        Self { chunks: Vec::new(), next: 0, end: 0 }
    }

    #[inline]
    pub(super) fn reserve(&mut self, layout: Layout) -> *mut u8 {
        let mut start = self.next.next_multiple_of(layout.align());
        if start + layout.size() > self.end {
            start = self.add_chunk(layout);
        }
        self.next = start + layout.size();
        std::ptr::with_exposed_provenance_mut(start)
    }

    #[cold]
    fn add_chunk(&mut self, layout: Layout) -> usize {
        let mut chunk =
            Vec::<u64>::with_capacity((layout.size() + layout.align()).max(CHUNK_SIZE).div_ceil(8));
        let start = chunk.as_mut_ptr().expose_provenance();
        self.end = start + chunk.capacity() * 8;
        self.chunks.push(chunk);
        start.next_multiple_of(layout.align())
    }

    /// Arenas live only in statics, so the result is never freed.
    #[inline]
    pub fn keep<T>(&mut self, value: T) -> &'static T {
        let place = self.reserve(Layout::new::<T>()).cast::<T>();
        // SAFETY: `reserve` gave fresh room for a `T`.
        unsafe {
            place.write(value);
            &*place
        }
    }

    pub fn keep_text(&mut self, text: &[u8]) -> &'static CStr {
        let place = self.reserve(Layout::array::<u8>(text.len() + 1).unwrap());
        // SAFETY: `reserve` gave fresh room for the text and its terminator.
        unsafe {
            place.copy_from_nonoverlapping(text.as_ptr(), text.len());
            place.add(text.len()).write(0);
            CStr::from_ptr(place.cast())
        }
    }
}

pub fn keep<T>(value: T) -> &'static T {
    SHARED.lock().keep(value)
}
