//! The types that each selector name has been seen with. Dispatch ignores them.
//!
//! Few programs ask, so compiled records are indexed only at the first question. Changes take the
//! `Selectors` lock.

use super::Sel;
use super::literals::is_literal;
use super::names::{Name, WRITER, Writer};
use crate::abi::{SelectorRecord, Text};
use crate::encoding::same_signature;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering};

pub struct Typing {
    record: SelectorRecord,
    older: Option<&'static Typing>,
    /// The address of a literal that spells these types, which spares comparing it again.
    literal: AtomicUsize,
}

pub struct Typings {
    unindexed: Vec<&'static [SelectorRecord]>,
}

static HAS_UNINDEXED: AtomicBool = AtomicBool::new(false);

impl Typings {
    pub(super) const fn new() -> Self {
        Self { unindexed: Vec::new() }
    }

    pub(super) fn defer(&mut self, records: &'static [SelectorRecord]) {
        self.unindexed.push(records);
        HAS_UNINDEXED.store(true, Ordering::Release);
    }
}

impl Name {
    #[inline]
    fn indexed_typings(&self) -> impl Iterator<Item = &'static Typing> + Clone + use<> {
        std::iter::successors(self.typings.get(), |typing| typing.older)
    }

    #[inline]
    fn find_typing(&self, types: Text) -> Option<&'static Typing> {
        self.indexed_typings().find(|typing| typing.record.types == Some(types))
    }

    /// The selector of this name with exactly these types, of which it keeps a copy.
    #[inline(always)]
    pub fn typed(&self, types: Text) -> Sel {
        match self.typings.get() {
            Some(newest) if newest.literal.load(Ordering::Relaxed) == types.as_ptr().addr() => {
                Sel(&newest.record)
            }
            _ => self.typed_by_text(types),
        }
    }

    #[inline(never)]
    fn typed_by_text(&self, types: Text) -> Sel {
        let typing = self.find_typing(types).unwrap_or_else(|| {
            let mut writer = WRITER.lock();
            let types = writer.keep_text(types.bytes());
            writer.add_typing(self, types)
        });
        if typing.literal.load(Ordering::Relaxed) == 0 && is_literal(types) {
            typing.literal.store(types.as_ptr().addr(), Ordering::Relaxed);
        }
        Sel(&typing.record)
    }

    /// One selector for each signature, newest first. Spellings of one signature count once.
    pub fn typed_selectors(&self) -> impl Iterator<Item = Sel> + Clone + use<> {
        if HAS_UNINDEXED.load(Ordering::Acquire) {
            WRITER.lock().index_compiled();
        }
        let bytes = |typing: &Typing| typing.record.types.map_or(&[][..], Text::bytes);
        self.indexed_typings()
            .filter(move |typing| {
                !std::iter::successors(typing.older, |older| older.older)
                    .any(|older| same_signature(bytes(older), bytes(typing)))
            })
            .map(|typing| Sel(&typing.record))
    }
}

impl Writer {
    fn add_typing(&mut self, name: &Name, types: Text) -> &'static Typing {
        name.find_typing(types).unwrap_or_else(|| {
            let record = SelectorRecord { key: AtomicU64::new(name.key()), types: Some(types) };
            let typing =
                self.arena.keep(Typing { record, older: name.indexed_typings().next(), literal: 0.into() });
            name.typings.set(Some(typing));
            typing
        })
    }

    #[cold]
    fn index_compiled(&mut self) {
        for record in std::mem::take(&mut self.typings.unindexed).into_iter().flatten() {
            if let Some(types) = record.types {
                self.add_typing(Sel(record).name(), types);
            }
        }
        HAS_UNINDEXED.store(false, Ordering::Release);
    }
}
