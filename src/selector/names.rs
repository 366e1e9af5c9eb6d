//! The one permanent record of each selector name. Adding one takes the `Selectors` lock.

use super::kept::Kept;
use super::known::{self, Known};
use super::typings::{Typing, Typings};
use super::{Sel, id_in, is_selector_key, key_for};
use crate::abi::{SelectorRecord, Text};
use crate::sys::AtomicRef;
use crate::sys::arena::Arena;
use crate::sys::lock::{Mutex, Rank};
use crate::sys::name_table::{Hashed, NameTable, Named};
use std::ffi::CStr;
use std::sync::atomic::{AtomicU32, AtomicU64, Ordering};

/// What was compiled with one set of `@selector` records: an image, or a module of the older ABIs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Unit(pub u32);

impl Unit {
    pub const UNKNOWN: Self = Self(0);
}

/// The record that `@selector` gives in one unit.
pub struct Local {
    pub selector: Sel,
    pub unit: Unit,
    older: Option<&'static Local>,
}

pub struct Name {
    own: SelectorRecord,
    text: Text,
    length: u32,
    hash: AtomicU32,
    /// What `sel_registerName` gives. It is set once.
    canonical: AtomicRef<SelectorRecord>,
    locals: AtomicRef<Local>,
    pub(super) typings: AtomicRef<Typing>,
}

impl Named for Name {
    #[inline(always)]
    fn name(&self) -> Hashed<'_> {
        Hashed { bytes: self.bytes(), hash: self.hash.load(Ordering::Relaxed) }
    }
}

impl Name {
    const fn new(text: Text, length: usize, hash: u32, key: u64) -> Self {
        Self {
            own: SelectorRecord { key: AtomicU64::new(key), types: None },
            text,
            length: length as u32,
            hash: AtomicU32::new(hash),
            canonical: AtomicRef::null(),
            locals: AtomicRef::null(),
            typings: AtomicRef::null(),
        }
    }

    pub(super) const fn known(text: &'static CStr, id: u32) -> Self {
        Self::new(Text::new(text), text.count_bytes(), 0, Known::with_id(id).key())
    }

    #[inline(always)]
    pub fn key(&self) -> u64 {
        self.own.key.load(Ordering::Acquire)
    }

    #[inline(always)]
    pub fn id(&self) -> u32 {
        id_in(self.key())
    }

    /// The same pointer every time.
    #[inline(always)]
    pub fn text(&self) -> Text {
        self.text
    }

    #[inline(always)]
    pub fn bytes(&self) -> &'static [u8] {
        // SAFETY: the text is permanent and has that length.
        unsafe { std::slice::from_raw_parts(self.text.as_ptr().cast(), self.length as usize) }
    }

    /// For the runtime's own use: it leaves the canonical selector open.
    #[inline(always)]
    pub fn own_selector(&'static self) -> Sel {
        Sel(&self.own)
    }

    /// The first `@selector` of this name that was loaded, unless the runtime's own record had to
    /// be given out before that.
    #[inline]
    pub fn canonical(&'static self) -> Sel {
        Sel(self.canonical.get().unwrap_or_else(|| self.canonical.get_or_set(&self.own)))
    }

    /// None if the name has only ever been used with types.
    pub fn canonical_if_given(&self) -> Option<Sel> {
        self.canonical.get().map(Sel)
    }

    /// The newest first.
    #[inline]
    pub fn locals(&self) -> impl Iterator<Item = &'static Local> + Clone + use<> {
        std::iter::successors(self.locals.get(), |local| local.older)
    }
}

static TABLE: NameTable<Name> = NameTable::new();

/// Names by id, in pages that never move.
static PAGES: [AtomicRef<Page>; 1 << 14] = [const { AtomicRef::null() }; 1 << 14];
const PAGE_SIZE: usize = 1 << 12;
type Page = [AtomicRef<Name>; PAGE_SIZE];

/// How a debugger gets from a selector's id to its text.
#[repr(C)]
pub struct NamesLayout {
    known_names: &'static [Name; known::COUNT],
    known_name_count: usize,
    name_size: usize,
    name_text: usize,
    name_pages: &'static AtomicRef<Page>,
    names_in_page: usize,
}

pub const LAYOUT: NamesLayout = NamesLayout {
    known_names: &known::NAMES,
    known_name_count: known::COUNT,
    name_size: size_of::<Name>(),
    name_text: std::mem::offset_of!(Name, text),
    name_pages: &PAGES[0],
    names_in_page: PAGE_SIZE,
};

pub struct Writer {
    pub(super) arena: Arena,
    pub(super) typings: Typings,
    pub(super) kept: Kept,
    count: u32,
    units: u32,
}

pub static WRITER: Mutex<Writer> = Mutex::new(
    Rank::Selectors,
    Writer { arena: Arena::new(), typings: Typings::new(), kept: Kept::new(), count: 0, units: 0 },
);

#[inline(always)]
pub fn by_id(id: u32) -> &'static Name {
    /// The known names are there even before the first page is.
    #[cold]
    #[inline(never)]
    fn unpaged(id: u32) -> &'static Name {
        known::NAMES
            .get(id as usize)
            .unwrap_or_else(|| crate::sys::fatal!("a pointer that is no selector was used as one"))
    }
    paged(id).unwrap_or_else(|| unpaged(id))
}

#[inline(always)]
pub(super) fn paged(id: u32) -> Option<&'static Name> {
    PAGES.get(id as usize / PAGE_SIZE)?.get()?[id as usize % PAGE_SIZE].get()
}

/// Whether `word` could be the first word of a registered selector.
pub fn is_valid_key(word: u64) -> bool {
    is_selector_key(word) && (id_in(word) < known::COUNT as u32 || paged(id_in(word)).is_some())
}

#[inline]
pub fn find(text: &[u8]) -> Option<&'static Name> {
    TABLE.get(Hashed::new(text))
}

#[inline]
pub fn intern(text: &[u8]) -> &'static Name {
    let text = Hashed::new(text);
    TABLE.get(text).unwrap_or_else(|| WRITER.lock().intern(text, None))
}

/// As `intern`, for text that is permanent and so needs no copy.
#[inline]
pub fn intern_constant(constant: Text) -> &'static Name {
    let text = Hashed::new(constant.bytes());
    TABLE.get(text).unwrap_or_else(|| WRITER.lock().intern(text, Some(constant)))
}

impl Writer {
    fn intern(&mut self, text: Hashed, constant: Option<Text>) -> &'static Name {
        if self.count == 0 {
            self.add_known();
        }
        if let Some(name) = TABLE.get(text) {
            return name;
        }
        if u32::try_from(text.bytes.len()).is_err() {
            crate::sys::fatal!("the name of a selector is too long");
        }
        let kept = constant.unwrap_or_else(|| Text::new(self.arena.keep_text(text.bytes)));
        let name = self.arena.keep(Name::new(kept, text.bytes.len(), text.hash, key_for(self.count, 0)));
        self.publish(name);
        name
    }

    fn publish(&mut self, name: &'static Name) {
        let id = self.count as usize;
        let Some(page) = PAGES.get(id / PAGE_SIZE) else {
            crate::sys::fatal!("there are too many selectors")
        };
        // SAFETY: zeros are null references.
        let new_page = || page.get_or_set(Box::leak(unsafe { Box::new_zeroed().assume_init() }));
        page.get().unwrap_or_else(new_page)[id % PAGE_SIZE].set(Some(name));
        self.count += 1;
        TABLE.insert(name);
    }

    #[cold]
    fn add_known(&mut self) {
        for name in &known::NAMES {
            name.hash.store(Hashed::new(name.bytes()).hash, Ordering::Relaxed);
            self.publish(name);
        }
    }
}

/// Registers the records of a pinned image or module, skipping placeholders. Clang gives
/// `@selector` an untyped record; gobjc gives it the name's first record, even a typed one.
pub fn register_unit(records: &'static [SelectorRecord], is_from_clang: bool) -> Unit {
    let mut writer = WRITER.lock();
    writer.units += 1;
    let unit = Unit(writer.units);
    TABLE.reserve(records.len() + known::COUNT);
    for record in records {
        let word = record.key.load(Ordering::Acquire);
        let name = if is_selector_key(word) {
            by_id(id_in(word))
        // SAFETY: an unregistered record holds null or its name's address.
        } else if let Some(text) = unsafe { Text::from_ptr(word as *const _) } {
            writer.intern(Hashed::new(text.bytes()), Some(text))
        } else {
            continue;
        };
        record.key.store(name.key(), Ordering::Release);
        let is_first = || name.locals().next().is_none_or(|newest| newest.unit != unit);
        if record.types.is_none() || !is_from_clang && is_first() {
            let local = writer.arena.keep(Local { selector: Sel(record), unit, older: name.locals().next() });
            name.locals.set(Some(local));
        }
        if record.types.is_none() {
            name.canonical.get_or_set(record);
        }
    }
    writer.typings.defer(records);
    unit
}
