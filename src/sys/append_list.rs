//! A list that only grows, and that threads read with no lock. Its items never move.
//!
//! It is a chain of batches, each one block of memory. A batch fills from its end, so that the
//! newest item comes first in memory as it does in the list.

use super::arena;
use std::alloc::Layout;
use std::marker::PhantomData;
use std::sync::atomic::{AtomicPtr, AtomicU32, Ordering};

#[repr(C)]
struct Batch<T> {
    older: *mut Batch<T>,
    /// The items before this one are room for later ones.
    first: AtomicU32,
    capacity: u32,
    items: [T; 0],
}

pub struct AppendList<T>(AtomicPtr<Batch<T>>, PhantomData<T>);

impl<T> Default for AppendList<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T> Batch<T> {
    fn layout(capacity: u32) -> Layout {
        Layout::new::<Self>().extend(Layout::array::<T>(capacity as usize).unwrap()).unwrap().0
    }

    /// A batch with no items yet.
    fn allocate(capacity: u32) -> *mut Self {
        // SAFETY: the layout is not empty.
        Self::allocate_by(capacity, |layout| unsafe { std::alloc::alloc(layout) })
    }

    fn allocate_by(capacity: u32, allocator: impl FnOnce(Layout) -> *mut u8) -> *mut Self {
        // SAFETY: the block is checked.
        unsafe {
            let batch = allocator(Self::layout(capacity)).cast::<Self>();
            if batch.is_null() {
                std::alloc::handle_alloc_error(Self::layout(capacity));
            }
            batch.write(Self { older: std::ptr::null_mut(), first: capacity.into(), capacity, items: [] });
            batch
        }
    }

    /// # Safety
    /// `batch` is from `allocate`.
    #[inline(always)]
    unsafe fn items(batch: *mut Self) -> *mut [T] {
        // SAFETY: the caller's promise.
        unsafe {
            let first = (*batch).first.load(Ordering::Acquire) as usize;
            let start = (&raw mut (*batch).items).cast::<T>().add(first);
            std::ptr::slice_from_raw_parts_mut(start, (*batch).capacity as usize - first)
        }
    }

    /// Moves `items` to the front, and gives them there.
    ///
    /// # Safety
    /// `batch` has room for them and no other writer, and the caller forgets the originals.
    #[inline(always)]
    unsafe fn prepend<'a>(batch: *mut Self, items: &[T]) -> &'a [T] {
        // SAFETY: the caller's promise.
        unsafe {
            let start = Self::items(batch).cast::<T>().sub(items.len());
            start.copy_from_nonoverlapping(items.as_ptr(), items.len());
            let first = &(*batch).first;
            first.store(first.load(Ordering::Relaxed) - items.len() as u32, Ordering::Release);
            std::slice::from_raw_parts(start, items.len())
        }
    }
}

impl<T> AppendList<T> {
    pub const fn new() -> Self {
        Self(AtomicPtr::new(std::ptr::null_mut()), PhantomData)
    }

    pub fn push(&self, item: T) -> &T {
        &self.push_batch([item])[0]
    }

    pub fn push_batch(&self, items: impl IntoIterator<Item = T>) -> &[T] {
        self.push_into(items.into_iter().collect(), Batch::allocate)
    }

    /// As `push_batch`, but into the arena, where no data that a thread writes can share a cache line
    /// with the items. Takes the `Arena` lock.
    ///
    /// # Safety
    /// The list is never dropped.
    pub unsafe fn push_permanent(&self, items: impl IntoIterator<Item = T>) -> &[T] {
        let allocate = |capacity| Batch::allocate_by(capacity, |layout| arena::SHARED.lock().reserve(layout));
        self.push_into(items.into_iter().collect(), allocate)
    }

    fn push_into(&self, mut items: Vec<T>, allocate: impl FnOnce(u32) -> *mut Batch<T>) -> &[T] {
        if items.is_empty() {
            return &[];
        }
        let batch = allocate(items.len().try_into().unwrap());
        // SAFETY: the batch is new and has that room, and the vector gives its items up.
        unsafe {
            let moved = Batch::prepend(batch, &items);
            items.set_len(0);
            self.link(batch);
            moved
        }
    }

    /// Adds a batch of `length` default items, which `fill` gets before any reader does.
    pub fn push_filled(&self, length: usize, fill: impl FnOnce(&[T]))
    where
        T: Default,
    {
        let batch = Batch::allocate(length.try_into().unwrap());
        // SAFETY: the batch is new and has that room.
        unsafe {
            (*batch).first = 0.into();
            let items = Batch::items(batch);
            (0..length).for_each(|index| items.cast::<T>().add(index).write(T::default()));
            fill(&*items);
            self.link(batch);
        }
    }

    /// As `push`, but items that come one by one still lie together, in batches that grow.
    ///
    /// # Safety
    /// No other thread adds to the list meanwhile.
    #[inline]
    pub unsafe fn push_alone(&self, item: T) -> &T {
        const FIRST_CAPACITY: u32 = 4;
        const LARGEST_CAPACITY: u32 = 256;
        let mut batch = self.0.load(Ordering::Acquire);
        // SAFETY: a batch lives as long as the list; there is room, and this is the only writer.
        unsafe {
            let newest = batch.as_ref();
            if newest.is_none_or(|newest| newest.first.load(Ordering::Relaxed) == 0) {
                let doubled = newest.map_or(0, |newest| newest.capacity.saturating_mul(2));
                batch = Batch::allocate(doubled.clamp(FIRST_CAPACITY, LARGEST_CAPACITY));
                self.link(batch);
            }
            &Batch::prepend(batch, std::slice::from_ref(&*std::mem::ManuallyDrop::new(item)))[0]
        }
    }

    /// # Safety
    /// `batch` is from `allocate`, and no one else has it yet.
    unsafe fn link(&self, batch: *mut Batch<T>) {
        let _ = self.0.fetch_update(Ordering::AcqRel, Ordering::Acquire, |older| {
            // SAFETY: the caller's promise.
            unsafe { (*batch).older = older };
            Some(batch)
        });
    }

    #[inline(always)]
    pub fn batches(&self) -> Batches<'_, T> {
        Batches(self.0.load(Ordering::Acquire), PhantomData)
    }

    /// The newest batch first, and each batch in its own order.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = &T> + Clone {
        self.batches().flatten()
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.load(Ordering::Relaxed).is_null()
    }
}

/// A list's batches, newest first.
pub struct Batches<'a, T>(*mut Batch<T>, PhantomData<&'a T>);

impl<T> Default for Batches<'_, T> {
    fn default() -> Self {
        Self(std::ptr::null_mut(), PhantomData)
    }
}

impl<T> Clone for Batches<'_, T> {
    fn clone(&self) -> Self {
        Self(self.0, PhantomData)
    }
}

impl<'a, T> Iterator for Batches<'a, T> {
    type Item = &'a [T];

    #[inline(always)]
    fn next(&mut self) -> Option<&'a [T]> {
        // SAFETY: a batch that is linked lives as long as the list.
        unsafe {
            let older = self.0.as_ref()?.older;
            Some(&*Batch::items(std::mem::replace(&mut self.0, older)))
        }
    }
}

impl<T> Drop for AppendList<T> {
    fn drop(&mut self) {
        let mut batch = *self.0.get_mut();
        while !batch.is_null() {
            // SAFETY: `allocate` made it, and no reader is left.
            unsafe {
                let (older, layout) = ((*batch).older, Batch::<T>::layout((*batch).capacity));
                Batch::items(batch).drop_in_place();
                std::alloc::dealloc(batch.cast(), layout);
                batch = older;
            }
        }
    }
}
