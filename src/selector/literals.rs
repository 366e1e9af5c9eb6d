//! Answers remembered by the address of a string literal, which spares hashing its text.
//!
//! Code of the older ABIs looks its class up by such a literal at every class message. Only text in
//! a read-only part of a pinned image is remembered. Remembering takes the `Literals` lock.

use crate::abi::Text;
use crate::cache::{Cache, Entry};
use crate::sys::lock::{Mutex, Rank};
use crate::sys::{arena, image};
use std::ffi::c_void;
use std::ptr::NonNull;
use std::sync::atomic::Ordering;

pub static WRITER: Mutex<()> = Mutex::new(Rank::Literals, ());

pub struct LiteralCache(Cache);

/// A bijection that leaves well-mixed bits where the cache takes its slot from.
#[inline(always)]
fn key_of(text: Text) -> u64 {
    (text.as_ptr().addr() as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(32)
}

impl LiteralCache {
    pub const fn new() -> Self {
        Self(Cache::new())
    }

    #[inline(always)]
    pub fn get(&self, text: Text) -> Option<NonNull<c_void>> {
        // SAFETY: `remember` stores no null.
        self.0
            .get(key_of(text))
            .map(|entry| unsafe { NonNull::new_unchecked(entry.value.load(Ordering::Relaxed)) })
    }

    #[inline]
    pub fn remember(&self, text: Text, answer: NonNull<c_void>) {
        if image::is_constant(text.as_ptr().addr()) {
            self.insert(key_of(text), answer);
        }
    }

    #[cold]
    fn insert(&self, key: u64, answer: NonNull<c_void>) {
        let _writer = WRITER.lock();
        if self.0.get(key).is_none() {
            self.0.insert(arena::keep(Entry { value: answer.as_ptr().into(), key: key.into() }));
        }
    }

    pub fn clear(&self) {
        let _writer = WRITER.lock();
        self.0.retain(|_| false);
    }
}
