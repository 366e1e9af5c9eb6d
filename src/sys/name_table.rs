//! A table of permanent entries by name, which threads read with no lock.
//!
//! Its owner serialises the writers. A reader that races with growth may search twice.

use super::AtomicRef;
use super::append_list::AppendList;
use super::map::FastHash;
use std::hash::{BuildHasher, Hasher};
use std::sync::atomic::{AtomicUsize, Ordering};

/// Few names then share a slot, which costs a search a branch that is hard to predict.
const FIRST_SIZE: usize = 512;

/// A name with its hash.
#[derive(Clone, Copy)]
pub struct Hashed<'a> {
    pub bytes: &'a [u8],
    pub hash: u32,
}

impl<'a> Hashed<'a> {
    #[inline(always)]
    pub fn new(bytes: &'a [u8]) -> Self {
        #[inline(never)]
        fn of_any_length(bytes: &[u8]) -> u64 {
            let mut hasher = FastHash.build_hasher();
            hasher.write(bytes);
            hasher.finish()
        }
        let hash = match super::bytes::as_words(bytes) {
            Some([a, b, c, d]) => FastHash.hash_one((a.wrapping_add(bytes.len() as u64), b, c, d)),
            None => of_any_length(bytes),
        };
        Self { bytes, hash: hash as u32 }
    }

    #[inline(always)]
    pub fn is(self, bytes: &[u8]) -> bool {
        super::bytes::equal(self.bytes, bytes)
    }
}

pub trait Named: 'static {
    fn name(&self) -> Hashed<'_>;
}

pub struct NameTable<T: 'static> {
    /// Each outgrown table stays mapped, for the readers still in it, but its pages are emptied.
    generations: AppendList<AtomicRef<T>>,
    len: AtomicUsize,
}

impl<T: Named> NameTable<T> {
    pub const fn new() -> Self {
        Self { generations: AppendList::new(), len: AtomicUsize::new(0) }
    }

    #[inline(always)]
    fn slots(&self) -> &[AtomicRef<T>] {
        self.generations.batches().next().unwrap_or_default()
    }

    #[inline(always)]
    pub fn get(&self, name: Hashed) -> Option<&'static T> {
        loop {
            let slots = self.slots();
            let found = Self::search(slots, name);
            if found.is_some() || std::ptr::eq(slots, self.slots()) {
                return found;
            }
        }
    }

    #[inline(always)]
    fn search(slots: &[AtomicRef<T>], name: Hashed) -> Option<&'static T> {
        let mut index = name.hash as usize;
        loop {
            let entry = slots.get(index & slots.len().wrapping_sub(1))?.get()?;
            let known = entry.name();
            if known.hash == name.hash && name.is(known.bytes) {
                return Some(entry);
            }
            super::unlikely();
            index += 1;
        }
    }

    pub fn len(&self) -> usize {
        self.len.load(Ordering::Relaxed)
    }

    /// Adds an entry whose name is not in the table.
    pub fn insert(&self, entry: &'static T) {
        self.reserve(1);
        Self::place(self.slots(), entry);
        self.len.store(self.len() + 1, Ordering::Relaxed);
    }

    #[inline]
    pub fn reserve(&self, more: usize) {
        let needed = (self.len() + more) * 2;
        if needed > self.slots().len() {
            let size = needed.next_power_of_two().max(FIRST_SIZE);
            let outgrown = self.slots();
            let fill = |larger: &[AtomicRef<T>]| self.iter().for_each(|entry| Self::place(larger, entry));
            self.generations.push_filled(size, fill);
            Self::give_back_pages(outgrown);
        }
    }

    fn give_back_pages(outgrown: &[AtomicRef<T>]) {
        let bounds = outgrown.as_ptr_range();
        // SAFETY: the whole pages inside the table will read as zeros, which are empty slots.
        unsafe {
            let page = libc::sysconf(libc::_SC_PAGESIZE) as usize;
            let start = bounds.start.map_addr(|start| start.next_multiple_of(page));
            let length = bounds.end.addr().saturating_sub(start.addr()) / page * page;
            if length != 0 {
                libc::madvise(start.cast_mut().cast(), length, libc::MADV_DONTNEED);
            }
        }
    }

    fn place(slots: &[AtomicRef<T>], entry: &'static T) {
        let mut index = entry.name().hash as usize;
        while slots[index & (slots.len() - 1)].get().is_some() {
            index += 1;
        }
        slots[index & (slots.len() - 1)].set(Some(entry));
    }

    /// For those who hold the writers' lock.
    pub fn iter(&self) -> impl Iterator<Item = &'static T> + Clone {
        self.slots().iter().filter_map(AtomicRef::get)
    }
}
