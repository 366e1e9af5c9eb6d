//! The lock-free map from keys to entries that sends read. It knows nothing of classes.
//!
//! A slot is one pointer to an entry, which carries its own key. So a reader sees a whole entry or
//! none, a writer may move or drop entries in place, and a changed IMP needs no cache update. A key
//! lies in one of two slots: its home, given by its low bits, or a second one given by a hash.
//!
//! Writers are serialised by the cache's owner. A reader that races with one may miss, and then
//! asks again under the owner's lock.
//!
//! Ordering, which `asm/*/send.S` repeats: a table only grows and is published before its mask, so
//! a reader that loads the mask first never indexes past the table that it loads next.

use crate::abi::layout::SECOND_SLOT_FACTOR;
use crate::sys::sync::{AtomicPtr, AtomicU64, AtomicUsize, Ordering};
use crate::sys::{slabs, unlikely};
use std::alloc::Layout;
use std::ffi::c_void;
use std::mem::offset_of;
use std::ptr::{from_ref, null_mut};

/// A key's bits from here up pick its home, so that the masked key is a byte offset.
pub const HOME_SHIFT: u32 = 3;
const FIRST_SIZE: usize = 8;
pub const SMALL_SIZE: usize = 32;
const MOST_DISPLACEMENTS: usize = 16;

/// The start of whatever a cache holds. No key is zero.
#[repr(C)]
pub struct Entry {
    pub value: AtomicPtr<c_void>,
    pub key: AtomicU64,
}

impl Entry {
    #[inline(always)]
    pub fn key(&self) -> u64 {
        self.key.load(Ordering::Relaxed)
    }
}

/// Fills the free slots, so that a send needs no test for null. Being zeros, it matches no key.
#[cfg(not(loom))]
static VACANT: Entry = Entry { value: AtomicPtr::new(null_mut()), key: AtomicU64::new(0) };
#[cfg(loom)]
loom::lazy_static!(static ref VACANT: Entry = Entry { value: AtomicPtr::new(null_mut()), key: AtomicU64::new(0) };);

#[repr(C)]
struct Table {
    /// The outgrown table, which a reader may still be in. All of them together are smaller than
    /// this one. A process with one thread keeps none.
    previous: *mut Table,
    size: u32,
    len: std::cell::Cell<u32>,
    slots: [AtomicPtr<Entry>; 0],
}

/// All zeros is an empty cache.
#[derive(Default)]
#[repr(C)]
pub struct Cache {
    /// Points past the table's header, at its slots, which spares a send an addition.
    pub table: AtomicPtr<AtomicPtr<Entry>>,
    pub mask: AtomicUsize,
}

#[inline(always)]
fn second(key: u64) -> usize {
    (key.wrapping_mul(SECOND_SLOT_FACTOR as u64) >> 32) as usize
}

fn is_sparse(len: usize, size: usize) -> bool {
    len * 4 < size
}

/// A writer's view of one table.
#[derive(Clone, Copy)]
struct Slots<'a>(&'a Table, &'a [AtomicPtr<Entry>]);

impl<'a> Slots<'a> {
    fn layout(size: usize) -> Layout {
        Layout::new::<Table>().extend(Layout::array::<AtomicPtr<Entry>>(size).unwrap()).unwrap().0
    }

    fn allocate(size: usize) -> *mut Table {
        let vacant: &Entry = &VACANT;
        // SAFETY: the block has room for the header and `size` slots, and all are written.
        unsafe {
            let table = slabs::allocate(Self::layout(size)).cast::<Table>();
            table.write(Table { previous: null_mut(), size: size as u32, len: 0.into(), slots: [] });
            let slots = (&raw mut (*table).slots).cast::<AtomicPtr<Entry>>();
            (0..size).for_each(|index| slots.add(index).write(AtomicPtr::new(from_ref(vacant).cast_mut())));
            table
        }
    }

    /// # Safety
    /// `table` is null or from `allocate`, and outlives the result.
    unsafe fn of(table: *mut Table) -> Option<Self> {
        // SAFETY: the caller's promise.
        unsafe {
            let header = table.as_ref()?;
            Some(Self(
                header,
                std::slice::from_raw_parts((&raw const (*table).slots).cast(), header.size as usize),
            ))
        }
    }

    fn slot(self, offset: usize) -> &'a AtomicPtr<Entry> {
        &self.1[(offset >> HOME_SHIFT) & (self.1.len() - 1)]
    }

    fn occupant(slot: &AtomicPtr<Entry>) -> Option<&'static Entry> {
        // SAFETY: an entry outlives its stay in a cache.
        Some(unsafe { &*slot.load(Ordering::Relaxed) }).filter(|entry| entry.key() != 0)
    }

    fn entries(self) -> impl Iterator<Item = &'static Entry> {
        self.1.iter().filter_map(Self::occupant)
    }

    fn vacate(self, slot: &AtomicPtr<Entry>) {
        let vacant: &Entry = &VACANT;
        slot.store(from_ref(vacant).cast_mut(), Ordering::Release);
        self.0.len.set(self.0.len.get() - 1);
    }

    /// A key away from home costs its sends a hard-to-predict branch. So only a sparse table takes
    /// one; or a small one that has hardly any, since most classes have those and doubling adds up.
    fn tolerates_a_stray(self) -> bool {
        let (len, size) = (self.0.len.get() as usize, self.1.len());
        let is_stray = |slot: &&AtomicPtr<Entry>| {
            Self::occupant(slot).is_some_and(|entry| !std::ptr::eq(self.slot(entry.key() as usize), *slot))
        };
        is_sparse(len, size)
            || size == SMALL_SIZE && len * 2 <= size && self.1.iter().filter(is_stray).count() < 2
    }

    fn occupy(self, slot: &AtomicPtr<Entry>, entry: &'static Entry) {
        slot.store(from_ref(entry).cast_mut(), Ordering::Release);
        self.0.len.set(self.0.len.get() + 1);
    }

    /// On failure, gives the entry that was left without a slot.
    #[inline(always)]
    fn place(self, entry: &'static Entry) -> Result<(), &'static Entry> {
        let home = self.slot(entry.key() as usize);
        if Self::occupant(home).is_some() {
            return self.place_away(entry);
        }
        self.occupy(home, entry);
        Ok(())
    }

    /// Cuckoo insertion.
    #[inline(never)]
    fn place_away(self, mut entry: &'static Entry) -> Result<(), &'static Entry> {
        let mut slot = self.slot(second(entry.key()));
        for _ in 0..MOST_DISPLACEMENTS {
            let Some(displaced) = Self::occupant(slot) else {
                self.occupy(slot, entry);
                return Ok(());
            };
            slot.store(from_ref(entry).cast_mut(), Ordering::Release);
            entry = displaced;
            let home = self.slot(entry.key() as usize);
            slot = if std::ptr::eq(slot, home) { self.slot(second(entry.key())) } else { home };
        }
        Err(entry)
    }
}

impl Cache {
    #[cfg(not(loom))]
    pub const fn new() -> Self {
        Self { table: AtomicPtr::new(null_mut()), mask: AtomicUsize::new(0) }
    }

    #[inline(always)]
    pub fn get(&self, key: u64) -> Option<&'static Entry> {
        self.get_at_home(key).or_else(|| self.look(second(key), key))
    }

    /// Finds nearly every key, in straight-line code. A caller that fails goes on to `get`.
    #[inline(always)]
    pub fn get_at_home(&self, key: u64) -> Option<&'static Entry> {
        self.look(key as usize, key)
    }

    #[inline(always)]
    fn look(&self, offset: usize, key: u64) -> Option<&'static Entry> {
        let mask = self.mask.load(Ordering::Acquire);
        let table = self.table.load(Ordering::Acquire);
        if table.is_null() {
            unlikely();
            return None;
        }
        // SAFETY: the mask is one of `grow`'s and fits the table (see the module), and slots always
        // point to entries.
        let entry = unsafe {
            std::hint::assert_unchecked(mask.is_multiple_of(1 << HOME_SHIFT));
            &*(*table.add((offset & mask) >> HOME_SHIFT)).load(Ordering::Acquire)
        };
        if entry.key() != key {
            unlikely();
            return None;
        }
        Some(entry)
    }

    /// For writers.
    fn current(&self) -> *mut Table {
        let slots = self.table.load(Ordering::Relaxed);
        if slots.is_null() { null_mut() } else { slots.wrapping_byte_sub(offset_of!(Table, slots)).cast() }
    }

    fn slots(&self) -> Option<Slots<'_>> {
        // SAFETY: tables live until the cache is dropped.
        unsafe { Slots::of(self.current()) }
    }

    pub fn len(&self) -> usize {
        self.slots().map_or(0, |slots| slots.0.len.get() as usize)
    }

    /// The number of slots.
    pub fn size(&self) -> usize {
        self.slots().map_or(0, |slots| slots.1.len())
    }

    /// Whether a key with these low bits would find its home taken, in a table that has room.
    pub fn is_home_taken(&self, key: u64) -> bool {
        self.slots().is_some_and(|slots| {
            (slots.0.len.get() as usize) < slots.1.len()
                && Slots::occupant(slots.slot(key as usize)).is_some()
        })
    }

    /// Adds an entry whose key is not in the cache. It must outlive its stay.
    pub fn insert(&self, entry: &'static Entry) {
        let Some(slots) = self.slots() else {
            return self.grow(FIRST_SIZE, &[entry]);
        };
        let is_home_taken = Slots::occupant(slots.slot(entry.key() as usize)).is_some();
        let placed =
            if is_home_taken && !slots.tolerates_a_stray() { Err(entry) } else { slots.place(entry) };
        if let Err(homeless) = placed {
            self.grow(slots.1.len() * 2, &[homeless]);
        }
    }

    /// As `insert` for each, but it grows in one step.
    pub fn insert_all(&self, entries: &[&'static Entry]) {
        let size = self.size_for(entries);
        if size > self.size() {
            return self.grow(size, entries);
        }
        entries.iter().for_each(|entry| self.insert(entry));
    }

    /// The least size at which no key, with those of `more`, shares a home; or else a sparse one.
    fn size_for(&self, more: &[&'static Entry]) -> usize {
        let len = self.len() + more.len();
        let least = len.next_power_of_two().max(self.size()).max(FIRST_SIZE);
        if is_sparse(len, least) {
            return least;
        }
        let mut size = (len * 4 + 1).next_power_of_two();
        // How many keys each home has: none, one or more. Halving the table adds its halves.
        let mut homes = vec![0u8; size];
        let mut settle = |entry: &Entry| {
            let home = &mut homes[(entry.key() as usize >> HOME_SHIFT) & (size - 1)];
            *home = (*home).min(1) + 1;
        };
        self.slots().into_iter().flat_map(Slots::entries).for_each(&mut settle);
        more.iter().copied().for_each(settle);
        while size > least {
            let (low, high) = homes[..size].split_at_mut(size / 2);
            low.iter_mut().zip(high).for_each(|(low, high)| *low += *high);
            if low.iter().fold(0, |all, keys| all | keys) > 1 {
                break;
            }
            size /= 2;
        }
        size
    }

    /// Grows in one step towards room for `more` entries.
    pub fn reserve(&self, more: usize) {
        let size = (self.len() + more).next_power_of_two();
        if size > self.size().max(FIRST_SIZE) {
            self.grow(size, &[]);
        }
    }

    #[inline(never)]
    fn grow(&self, size: usize, extra: &[&'static Entry]) {
        let table = Slots::allocate(size);
        // SAFETY: the table is new, and no one else has it until it is published.
        unsafe {
            let slots = Slots::of(table).unwrap();
            let mut entries = self.slots().into_iter().flat_map(Slots::entries).chain(extra.iter().copied());
            if entries.try_for_each(|entry| slots.place(entry)).is_err() {
                slabs::free(table.cast(), Slots::layout(size));
                return self.grow(size * 2, extra);
            }
            (*table).previous = self.current();
        }
        // A reader may be in an outgrown table only for the send that it began before this, so
        // later changes need not reach that table.
        self.table.store(table.wrapping_byte_add(offset_of!(Table, slots)).cast(), Ordering::Release);
        self.mask.store((size - 1) << HOME_SHIFT, Ordering::Release);
        #[cfg(not(loom))]
        if crate::sys::thread::is_alone() {
            // SAFETY: there is no other thread to be reading the outgrown tables.
            unsafe { free_tables((&raw mut (*table).previous).replace(null_mut())) };
        }
    }

    pub fn remove(&self, key: u64) {
        let Some(slots) = self.slots() else { return };
        for slot in [slots.slot(key as usize), slots.slot(second(key))] {
            if Slots::occupant(slot).is_some_and(|entry| entry.key() == key) {
                slots.vacate(slot);
            }
        }
    }

    pub fn retain(&self, mut keep: impl FnMut(&'static Entry) -> bool) {
        let Some(slots) = self.slots() else { return };
        for slot in slots.1 {
            if Slots::occupant(slot).is_some_and(|entry| !keep(entry)) {
                slots.vacate(slot);
            }
        }
    }
}

/// Frees a table and those that it outgrew.
///
/// # Safety
/// `table` is null or from `allocate`, and no reader is left.
unsafe fn free_tables(mut table: *mut Table) {
    while !table.is_null() {
        // SAFETY: the caller's promise.
        unsafe {
            let (previous, size) = ((*table).previous, (*table).size);
            slabs::free(table.cast(), Slots::layout(size as usize));
            table = previous;
        }
    }
}

impl Drop for Cache {
    fn drop(&mut self) {
        // SAFETY: a cache that is dropped has no readers.
        unsafe { free_tables(self.current()) }
    }
}
