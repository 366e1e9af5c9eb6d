//! Methods. A method's record is also its cache entry, its `struct objc_slot2` and, from its second
//! word, a typed selector.

use crate::abi::{Imp, SelectorRecord, Text, layout};
use crate::cache::Entry;
use crate::selector::{Name, Sel, Unit, has_colour, id_in};
use std::mem::offset_of;
use std::sync::atomic::{AtomicU8, AtomicU32, Ordering};

bitflags::bitflags! {
    #[derive(Clone, Copy)]
    pub struct MethodFlags: u8 {
        /// No method: the record stands in a cache for a miss, and its IMP forwards.
        const ABSENT = 1;
        /// A miss that a resolver has yet to be asked about.
        const UNRESOLVED = 1 << 1;
        /// A fast path stands in for it, so a new IMP changes its class's traits.
        const VOUCHED = 1 << 2;
        /// A built-in default, which `class_addMethod` may replace.
        const DEFAULT = 1 << 3;
    }
}

#[repr(C)]
pub struct MethodRecord {
    entry: Entry,
    types: Option<Text>,
    unit: AtomicU32,
    flags: AtomicU8,
}

const _: () = {
    assert!(offset_of!(MethodRecord, entry.value) == layout::ENTRY_IMP);
    assert!(offset_of!(MethodRecord, entry.key) == layout::ENTRY_KEY);
    assert!(offset_of!(MethodRecord, types) == layout::ENTRY_KEY + offset_of!(SelectorRecord, types));
};

impl MethodRecord {
    #[inline]
    pub fn new(name: &Name, imp: Imp, types: Option<Text>, unit: Unit, flags: MethodFlags) -> Self {
        Self {
            entry: Entry { value: imp.as_ptr().into(), key: name.key().into() },
            types,
            unit: unit.0.into(),
            flags: flags.bits().into(),
        }
    }
}

/// A compiler's method list, left as it is until its class is first searched.
#[derive(Clone, Copy)]
pub struct CompiledMethods {
    pub list: usize,
    pub unit: Unit,
    pub decode: fn(CompiledMethods) -> Vec<MethodRecord>,
}

/// It lives as long as its class.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Method(&'static MethodRecord);

impl PartialEq for Method {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

impl Eq for Method {}

impl std::hash::Hash for Method {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        std::ptr::from_ref(self.0).hash(state);
    }
}

impl Method {
    #[inline(always)]
    pub fn of(record: &'static MethodRecord) -> Self {
        Self(record)
    }

    /// # Safety
    /// A class's cache gave `entry` for a selector's key.
    #[inline(always)]
    pub unsafe fn of_entry(entry: &'static Entry) -> Self {
        // SAFETY: such entries start method records.
        Self(unsafe { &*std::ptr::from_ref(entry).cast() })
    }

    pub fn record(self) -> &'static MethodRecord {
        self.0
    }

    /// The method as a cache entry with the final key of its name.
    pub fn entry(self, key: u64) -> &'static Entry {
        if self.0.entry.key() != key {
            self.0.entry.key.store(key, Ordering::Relaxed);
        }
        &self.0.entry
    }

    /// As `entry`, if its name has a final key yet.
    #[inline(always)]
    pub fn entry_if_coloured(self) -> Option<&'static Entry> {
        if has_colour(self.0.entry.key()) {
            return Some(&self.0.entry);
        }
        Some(self.name().key()).filter(|key| has_colour(*key)).map(|key| self.entry(key))
    }

    #[inline(always)]
    pub fn imp(self) -> Imp {
        // SAFETY: only IMPs are stored, and an IMP is never null.
        unsafe { Imp::from_ptr(self.0.entry.value.load(Ordering::Acquire)).unwrap_unchecked() }
    }

    #[inline]
    pub fn set_imp(self, imp: Imp, unit: Unit) {
        self.0.entry.value.store(imp.as_ptr(), Ordering::Release);
        self.0.unit.store(unit.0, Ordering::Relaxed);
    }

    /// Where the IMP was compiled, if that is known.
    #[inline]
    pub fn unit(self) -> Unit {
        Unit(self.0.unit.load(Ordering::Relaxed))
    }

    #[inline(always)]
    pub fn id(self) -> u32 {
        id_in(self.0.entry.key())
    }

    #[inline]
    pub fn name(self) -> &'static Name {
        crate::selector::names::by_id(self.id())
    }

    /// A typed selector that lives only as long as the method.
    pub fn selector(self) -> Sel {
        // SAFETY: the key and the types are laid out as a selector record.
        Sel::of(unsafe { &*std::ptr::from_ref(self.0).byte_add(layout::ENTRY_KEY).cast() })
    }

    #[inline(always)]
    pub fn types_text(self) -> Option<Text> {
        self.0.types
    }

    #[inline(always)]
    pub fn is(self, flag: MethodFlags) -> bool {
        self.0.flags.load(Ordering::Relaxed) & flag.bits() != 0
    }

    pub fn add_flags(self, flags: MethodFlags) {
        self.0.flags.fetch_or(flags.bits(), Ordering::Relaxed);
    }

    #[inline(always)]
    pub fn if_present(self) -> Option<Self> {
        (!self.is(MethodFlags::ABSENT)).then_some(self)
    }
}
