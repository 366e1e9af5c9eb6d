//! Permanent copies of what programs pass in: names, types and attributes. Equal ones share a copy,
//! so repeating a call costs no memory. Takes the `Selectors` lock.

use super::names::{WRITER, Writer};
use crate::abi::Text;
use crate::sys::map::{Map, map};

pub struct Kept {
    texts: Map<&'static [u8], Text>,
    pairs: Map<[usize; 2], &'static [usize; 2]>,
}

impl Kept {
    pub(super) const fn new() -> Self {
        Self { texts: map(), pairs: map() }
    }
}

impl Writer {
    pub(super) fn keep_text(&mut self, text: &[u8]) -> Text {
        if let Some(kept) = self.kept.texts.get(text) {
            return *kept;
        }
        let kept = Text::new(self.arena.keep_text(text));
        self.kept.texts.insert(kept.bytes(), kept);
        kept
    }
}

pub fn keep_text(text: &[u8]) -> Text {
    WRITER.lock().keep_text(text)
}

/// As `keep_text`, for a method description.
pub fn keep_pair(pair: [usize; 2]) -> &'static [usize; 2] {
    let Writer { arena, kept, .. } = &mut *WRITER.lock();
    kept.pairs.entry(pair).or_insert_with(|| arena.keep(pair))
}
