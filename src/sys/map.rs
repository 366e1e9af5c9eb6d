//! Hash tables that are const-initialised and that leak checkers can see.

use allocator_api2::alloc::{AllocError, Allocator, Global, Layout};
use std::hash::BuildHasher;
use std::ptr::NonNull;
use std::sync::atomic::{AtomicPtr, Ordering};

/// Remembers where the table's block starts. hashbrown itself points only into the middle of it,
/// which valgrind reports as "possibly lost".
#[derive(Default)]
pub struct Anchored(AtomicPtr<u8>);

// SAFETY: every block comes from `Global` and goes back to it.
unsafe impl Allocator for Anchored {
    fn allocate(&self, layout: Layout) -> Result<NonNull<[u8]>, AllocError> {
        let block = Global.allocate(layout)?;
        self.0.store(block.as_ptr().cast(), Ordering::Relaxed);
        Ok(block)
    }

    unsafe fn deallocate(&self, block: NonNull<u8>, layout: Layout) {
        // SAFETY: the caller's promise.
        unsafe { Global.deallocate(block, layout) }
    }
}

#[derive(Default, Clone)]
pub struct FastHash;

impl BuildHasher for FastHash {
    type Hasher = foldhash::fast::FoldHasher<'static>;

    #[inline(always)]
    fn build_hasher(&self) -> Self::Hasher {
        foldhash::fast::FixedState::with_seed(0).build_hasher()
    }
}

pub type Map<K, V> = hashbrown::HashMap<K, V, FastHash, Anchored>;
pub type Table<T> = hashbrown::HashTable<T, Anchored>;

pub const fn map<K, V>() -> Map<K, V> {
    Map::with_hasher_in(FastHash, Anchored(AtomicPtr::new(std::ptr::null_mut())))
}

pub const fn table<T>() -> Table<T> {
    Table::new_in(Anchored(AtomicPtr::new(std::ptr::null_mut())))
}

/// A map from addresses for one stripe. Most stripes hold one entry or none, so the first lies in
/// place and needs no hashing.
pub struct AddressMap<V> {
    first: Option<(std::num::NonZeroUsize, V)>,
    rest: Option<Box<Map<usize, V>>>,
}

impl<V> AddressMap<V> {
    pub const fn new() -> Self {
        Self { first: None, rest: None }
    }

    #[inline(always)]
    pub fn get_mut(&mut self, address: usize) -> Option<&mut V> {
        match &mut self.first {
            Some((first, value)) if first.get() == address => Some(value),
            _ => Self::find_in_rest(self.rest.as_mut()?, address),
        }
    }

    #[inline(never)]
    fn find_in_rest(rest: &mut Map<usize, V>, address: usize) -> Option<&mut V> {
        rest.get_mut(&address)
    }

    /// Adds an entry for an address that is not zero and has none.
    #[inline(always)]
    pub fn insert(&mut self, address: usize, value: V) {
        self.insert_with(address, || value);
    }

    /// As `insert`. Making a large value where it is to lie spares a stall.
    #[inline(always)]
    pub fn insert_with(&mut self, address: usize, make: impl FnOnce() -> V) {
        match std::num::NonZeroUsize::new(address) {
            Some(address) if self.first.is_none() => _ = self.first.get_or_insert_with(|| (address, make())),
            _ => self.insert_in_rest(address, make()),
        }
    }

    #[inline(never)]
    fn insert_in_rest(&mut self, address: usize, value: V) {
        self.rest.get_or_insert_default().insert(address, value);
    }

    #[inline(always)]
    pub fn remove(&mut self, address: usize) -> Option<V> {
        if self.is_first(address) {
            return self.take_first();
        }
        Self::remove_from_rest(self.rest.as_mut()?, address)
    }

    /// As `remove`. Not moving the value out spares a stall if it has just been written.
    #[inline(always)]
    pub fn discard(&mut self, address: usize) {
        if self.is_first(address) {
            self.first = None;
        } else if let Some(rest) = &mut self.rest {
            Self::remove_from_rest(rest, address);
        }
    }

    /// Takes the entry that lies in place.
    #[inline(always)]
    pub fn take_first(&mut self) -> Option<V> {
        self.first.take().map(|(_, value)| value)
    }

    #[inline(always)]
    fn is_first(&self, address: usize) -> bool {
        self.first.as_ref().is_some_and(|(first, _)| first.get() == address)
    }

    #[inline(never)]
    fn remove_from_rest(rest: &mut Map<usize, V>, address: usize) -> Option<V> {
        let value = rest.remove(&address)?;
        if rest.capacity() > 64 && rest.len() < rest.capacity() / 16 {
            rest.shrink_to(rest.len() * 2);
        }
        Some(value)
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.first.is_none() && self.rest.as_ref().is_none_or(|rest| rest.is_empty())
    }

    #[inline]
    pub fn retain(&mut self, mut keep: impl FnMut(&mut V) -> bool) {
        self.first.take_if(|(_, value)| !keep(value));
        if let Some(rest) = &mut self.rest {
            rest.retain(|_, value| keep(value));
        }
    }
}
