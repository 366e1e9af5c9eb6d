//! Answers remembered by the address of a text that can never change, which spares reading it.
//!
//! Code of the older ABIs looks its class up by such a literal at every class message. Remembering
//! takes the `Literals` lock.

use crate::abi::Text;
use crate::cache::{Cache, Entry};
use crate::sys::lock::{Mutex, Rank};
use crate::sys::{arena, image};
use std::marker::PhantomData;
use std::sync::atomic::{AtomicPtr, Ordering};

pub static WRITER: Mutex<()> = Mutex::new(Rank::Literals, ());

pub struct LiteralCache<T: 'static>(Cache, PhantomData<&'static T>);

/// A bijection that leaves well-mixed bits where the cache takes its slot from.
#[inline(always)]
fn key_of(text: Text) -> u64 {
    (text.as_ptr().addr() as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(32)
}

/// Whether `text` lies in a read-only part of a pinned image.
#[inline]
pub fn is_literal(text: Text) -> bool {
    image::is_constant(text.as_ptr().addr())
}

impl<T> LiteralCache<T> {
    pub const fn new() -> Self {
        Self(Cache::new(), PhantomData)
    }

    #[inline(always)]
    fn answer(entry: &Entry) -> &'static T {
        // SAFETY: `remember` stored such a reference.
        unsafe { &*entry.value.load(Ordering::Relaxed).cast() }
    }

    #[inline(always)]
    pub fn get(&self, text: Text) -> Option<&'static T> {
        self.0.get(key_of(text)).map(Self::answer)
    }

    /// As `Cache::get_at_home`.
    #[inline(always)]
    pub fn get_at_home(&self, text: Text) -> Option<&'static T> {
        self.0.get_at_home(key_of(text)).map(Self::answer)
    }

    /// Remembers what `make` gives, but only if `text` is a literal.
    #[inline(always)]
    pub fn offer(&self, text: Text, make: impl FnOnce() -> &'static T) {
        #[cold]
        #[inline(never)]
        fn accept<T>(cache: &LiteralCache<T>, text: Text, make: impl FnOnce() -> &'static T) {
            cache.remember(text, make());
        }
        if is_literal(text) {
            accept(self, text, make);
        }
    }

    /// The answer for a `text` that is permanent, which `work_out` gives the first time.
    #[inline(always)]
    pub fn get_or_keep(&self, text: Text, work_out: impl FnOnce(Text) -> T) -> &'static T {
        #[cold]
        #[inline(never)]
        fn keep<T>(cache: &LiteralCache<T>, text: Text, work_out: impl FnOnce(Text) -> T) -> &'static T {
            cache.remember(text, arena::keep(work_out(text)))
        }
        self.get(text).unwrap_or_else(|| keep(self, text, work_out))
    }

    /// `text` must be a literal, or otherwise permanent.
    #[cold]
    fn remember(&self, text: Text, answer: &'static T) -> &'static T {
        let _writer = WRITER.lock();
        if self.0.get(key_of(text)).is_none() {
            let value = AtomicPtr::new(std::ptr::from_ref(answer).cast_mut().cast());
            self.0.insert(arena::keep(Entry { value, key: key_of(text).into() }));
        }
        answer
    }
}
