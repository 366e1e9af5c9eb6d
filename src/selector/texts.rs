//! Answers remembered by the content of a short text, wherever it lies. Programs use few such texts
//! many times, so only the first ones are kept. Remembering takes the `Literals` lock.

use super::literals::WRITER;
use crate::sys::arena;
use crate::sys::name_table::{Hashed, NameTable, Named};

const MOST_TEXTS: usize = 1024;
const LONGEST_TEXT: usize = 256;

struct Answer<T> {
    text: Hashed<'static>,
    value: T,
}

impl<T: 'static> Named for Answer<T> {
    #[inline(always)]
    fn name(&self) -> Hashed<'_> {
        self.text
    }
}

pub struct TextCache<T: 'static>(NameTable<Answer<T>>);

impl<T: Copy> TextCache<T> {
    pub const fn new() -> Self {
        Self(NameTable::new())
    }

    /// `work_out` must depend on nothing but the text.
    #[inline(always)]
    pub fn get_or(&self, text: &[u8], work_out: impl FnOnce() -> T) -> T {
        if text.len() > LONGEST_TEXT {
            return work_out();
        }
        let text = Hashed::new(text);
        self.0.get(text).map_or_else(|| self.remember(text, work_out()), |answer| answer.value)
    }

    #[inline(never)]
    fn remember(&self, text: Hashed, value: T) -> T {
        if self.0.len() < MOST_TEXTS {
            let _writer = WRITER.lock();
            if self.0.get(text).is_none() {
                let bytes = arena::SHARED.lock().keep_text(text.bytes).to_bytes();
                self.0.insert(arena::keep(Answer { text: Hashed { bytes, hash: text.hash }, value }));
            }
        }
        value
    }
}
