//! Classes. One stays at the address its compiler gave it, and the runtime takes over the words
//! that compiled code does not read.

use super::graph::Guarded;
use super::{CompiledMethods, Flags, Id, Ivar, Method, MethodRecord, Property, Protocol};
use crate::abi::{Text, layout};
use crate::cache::Cache;
use crate::sys::append_list::AppendList;
use crate::sys::image::Image;
use crate::sys::map::{Table, table};
use crate::sys::{AtomicRef, arena, fatal};
use std::ffi::{CStr, c_char};
use std::mem::offset_of;
use std::sync::atomic::{AtomicIsize, AtomicPtr, AtomicU32, AtomicUsize, Ordering};

/// Compiled direct methods test this bit of `info`.
const INFO_INITIALIZED: usize = 1 << 8;
const SEAL: usize = 0x0BC5_EA1E_DC1A_5500;

/// The 104 bytes that a class has in every ABI. Until it is sealed, only `cache` and `flags` mean
/// anything, being zero.
#[repr(C)]
pub struct RawClass {
    isa: AtomicRef<RawClass>,
    superclass: AtomicRef<RawClass>,
    name: AtomicPtr<c_char>,
    version: AtomicIsize,
    info: AtomicUsize,
    instance_size: AtomicUsize,
    /// The nearest class, from this one up, that has `.cxx_construct`; and `.cxx_destruct`.
    constructing: AtomicRef<RawClass>,
    destructing: AtomicRef<RawClass>,
    cache: Cache,
    flags: AtomicU32,
    instance_alignment: AtomicU32,
    data: AtomicRef<ClassData>,
    seal: AtomicUsize,
}

const _: () = {
    assert!(size_of::<RawClass>() == 104);
    assert!(offset_of!(RawClass, superclass) == layout::CLASS_SUPERCLASS);
    assert!(offset_of!(RawClass, cache.table) == layout::CLASS_CACHE_TABLE);
    assert!(offset_of!(RawClass, cache.mask) == layout::CLASS_CACHE_MASK);
};

impl RawClass {
    /// For a debugger: where the name, the flags and the seal lie, and what a seal is made with.
    pub const LAYOUT: [usize; 4] =
        [offset_of!(Self, name), offset_of!(Self, flags), offset_of!(Self, seal), SEAL];
}

/// Room for a class, of the size that programs have copy-relocated from libobjc2.
#[repr(transparent)]
pub struct ClassStorage([AtomicUsize; 17]);

impl ClassStorage {
    pub const fn new() -> Self {
        Self([const { AtomicUsize::new(0) }; 17])
    }

    #[inline(always)]
    pub fn class(&'static self) -> Class {
        // SAFETY: the storage is large enough, and is used for nothing else.
        unsafe { Class::at(self) }
    }
}

/// What the runtime keeps beside a class or a metaclass.
pub struct ClassData {
    /// The metaclass of a class, and the class of a metaclass.
    pub partner: Class,
    pub image: Option<&'static Image>,
    /// Answers that sends must not see: those from before `+initialize` or while sends are logged,
    /// misses that no resolver was asked about, conformance to protocols, and members by name.
    pub side_cache: Cache,
    pub methods: AppendList<MethodRecord>,
    pub ivars: AppendList<Ivar>,
    pub properties: AppendList<Property>,
    pub protocols: AppendList<Protocol>,
    pub constructor: AtomicRef<MethodRecord>,
    pub destructor: AtomicRef<MethodRecord>,
    pub links: Guarded<Links>,
}

/// The part of a class that the graph lock guards.
pub struct Links {
    /// Method lists that are not in `methods` yet, oldest first.
    pub undecoded: Vec<CompiledMethods>,
    /// The method in force for each name.
    pub index: Table<Method>,
    pub subclasses: Vec<Class>,
    pub place_among_siblings: u32,
    pub place_in_class_list: u32,
    /// Where the last ivar ends; a subclass may use the padding after it.
    pub ivars_end: u32,
    /// Its compiler fixed its ivar offsets.
    pub is_fragile: bool,
}

impl ClassData {
    pub fn new(partner: Class, image: Option<&'static Image>) -> Self {
        Self {
            partner,
            image,
            side_cache: Cache::new(),
            methods: AppendList::new(),
            ivars: AppendList::new(),
            properties: AppendList::new(),
            protocols: AppendList::new(),
            constructor: AtomicRef::null(),
            destructor: AtomicRef::null(),
            links: Guarded::new(Links {
                undecoded: Vec::new(),
                index: table(),
                subclasses: Vec::new(),
                place_among_siblings: 0,
                place_in_class_list: u32::MAX,
                ivars_end: 0,
                is_fragile: false,
            }),
        }
    }
}

#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Class(&'static RawClass);

impl PartialEq for Class {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

impl Eq for Class {}

impl std::hash::Hash for Class {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.addr().hash(state);
    }
}

impl Class {
    #[inline(always)]
    pub const fn of(raw: &'static RawClass) -> Self {
        Self(raw)
    }

    /// # Safety
    /// `address` is that of 104 bytes that are, or are about to become, a class.
    pub unsafe fn at<T>(address: *const T) -> Self {
        // SAFETY: the caller's promise.
        Self(unsafe { &*address.cast() })
    }

    #[inline(always)]
    pub fn raw(self) -> &'static RawClass {
        self.0
    }

    #[inline(always)]
    pub fn addr(self) -> usize {
        std::ptr::from_ref(self.0).addr()
    }

    #[inline(always)]
    pub fn as_object(self) -> Id {
        Id::at(self.0)
    }

    /// Whether the runtime has taken this class over. Nothing else passes the test.
    #[inline(always)]
    pub fn is_sealed(self) -> bool {
        self.0.seal.load(Ordering::Acquire) == self.addr() ^ SEAL
    }

    /// Takes over the class's words. The loader has read what it needs from them.
    pub fn seal(self, isa: Class, superclass: Option<Class>, name: Text, flags: Flags, data: ClassData) {
        self.0.isa.set(Some(isa.0));
        self.set_superclass(superclass);
        self.0.name.store(name.as_ptr().cast_mut(), Ordering::Relaxed);
        self.set_special_ancestors(None, None);
        self.0.data.set(Some(if flags.contains(Flags::MADE) {
            Box::leak(Box::new(data))
        } else {
            arena::keep(data)
        }));
        self.0.seal.store(self.addr() ^ SEAL, Ordering::Release);
        self.0.flags.fetch_or(flags.bits(), Ordering::Release);
    }

    /// Frees what the class owns, and leaves it as no class.
    ///
    /// # Safety
    /// It is a made class, and nothing refers to it or its members any more.
    pub unsafe fn unseal(self) {
        let data = std::ptr::from_ref(self.data()).cast_mut();
        self.0.seal.store(0, Ordering::Release);
        // SAFETY: `seal` leaked the box, and the caller has the class to itself.
        unsafe {
            drop(Box::from_raw(data));
            drop(std::ptr::read(&self.0.cache));
        }
        self.0.cache.table.store(std::ptr::null_mut(), Ordering::Relaxed);
    }

    #[inline(always)]
    pub fn data(self) -> &'static ClassData {
        self.data_if_sealed().unwrap_or_else(|| self.refuse())
    }

    #[inline(always)]
    pub fn data_if_sealed(self) -> Option<&'static ClassData> {
        self.is_sealed().then(|| self.0.data.get_relaxed())?
    }

    /// Adds a batch to the list that `pick` chooses.
    pub fn add_members<M>(
        self,
        pick: impl FnOnce(&'static ClassData) -> &'static AppendList<M>,
        members: impl IntoIterator<Item = M>,
    ) -> &'static [M] {
        let list = pick(self.data());
        // SAFETY: only a made class is ever freed.
        if self.is(Flags::MADE) { list.push_batch(members) } else { unsafe { list.push_permanent(members) } }
    }

    #[cold]
    #[inline(never)]
    pub fn refuse(self) -> ! {
        fatal!("{:#x} is not a class", self.addr())
    }

    /// What sends read. It stays empty until the class is initialised.
    #[inline(always)]
    pub fn cache(self) -> &'static Cache {
        &self.0.cache
    }

    #[inline(always)]
    pub fn flags(self) -> Flags {
        Flags::from_bits_retain(self.0.flags.load(Ordering::Acquire))
    }

    #[inline(always)]
    pub fn is(self, flags: Flags) -> bool {
        self.flags().contains(flags)
    }

    /// Gives the bits of `mask` their values in `values`, in one step, and returns the old flags.
    pub fn change_flags(self, mask: Flags, values: Flags) -> Flags {
        let change = |old| Some(old & !mask.bits() | values.bits());
        let (Ok(old) | Err(old)) = self.0.flags.fetch_update(Ordering::AcqRel, Ordering::Acquire, change);
        Flags::from_bits_retain(old)
    }

    pub fn add_flags(self, flags: Flags) -> Flags {
        Flags::from_bits_retain(self.0.flags.fetch_or(flags.bits(), Ordering::AcqRel))
    }

    pub fn mark_initialized(self) {
        for class in self.own_metaclass().into_iter().chain([self]) {
            class.add_flags(Flags::INITIALIZED);
            class.0.info.store(class.0.info.load(Ordering::Relaxed) | INFO_INITIALIZED, Ordering::Release);
        }
    }

    #[inline(always)]
    pub fn is_meta(self) -> bool {
        self.is(Flags::META)
    }

    #[inline(always)]
    pub fn name_text(self) -> Text {
        // SAFETY: a class's name lives as long as the class.
        unsafe { Text::from_ptr(self.0.name.load(Ordering::Relaxed)) }.unwrap_or(Text::new(c"nil"))
    }

    pub fn name(self) -> &'static CStr {
        self.name_text().get()
    }

    #[inline(always)]
    pub fn metaclass(self) -> Class {
        self.0.isa.get_relaxed().map_or_else(|| self.refuse(), Class)
    }

    /// A hidden class has none.
    pub fn own_metaclass(self) -> Option<Class> {
        (!self.is(Flags::HIDDEN)).then(|| self.metaclass())
    }

    pub fn set_metaclass(self, metaclass: Class) {
        self.0.isa.set(Some(metaclass.0));
    }

    /// The class of a metaclass; any other class itself.
    #[inline]
    pub fn non_meta(self) -> Class {
        if self.is_meta() { self.data().partner } else { self }
    }

    #[inline(always)]
    pub fn superclass(self) -> Option<Class> {
        self.0.superclass.get().map(Class)
    }

    pub fn set_superclass(self, superclass: Option<Class>) {
        self.0.superclass.set(superclass.map(Class::raw));
    }

    /// This class, then its superclasses.
    #[inline(always)]
    pub fn lineage(self) -> impl Iterator<Item = Class> + Clone {
        std::iter::successors(Some(self), |class| class.superclass())
    }

    #[inline]
    pub fn inherits_from(self, ancestor: Class) -> bool {
        self.lineage().any(|class| class == ancestor)
    }

    #[inline(always)]
    pub fn visible(self) -> Class {
        #[cold]
        #[inline(never)]
        extern "C" fn above_hidden(hidden: Class) -> Class {
            hidden.lineage().find(|class| !class.is(Flags::HIDDEN)).unwrap_or(hidden)
        }
        if self.is(Flags::HIDDEN) { above_hidden(self) } else { self }
    }

    pub fn version(self) -> &'static AtomicIsize {
        &self.0.version
    }

    #[inline(always)]
    pub fn instance_size(self) -> usize {
        self.0.instance_size.load(Ordering::Relaxed)
    }

    #[inline(always)]
    pub fn instance_alignment(self) -> usize {
        self.0.instance_alignment.load(Ordering::Relaxed) as usize
    }

    pub fn set_instance_layout(self, size: usize, alignment: usize) {
        self.0.instance_size.store(size, Ordering::Relaxed);
        self.0.instance_alignment.store(alignment as u32, Ordering::Relaxed);
    }

    #[inline(always)]
    pub fn constructing(self) -> Option<Class> {
        self.0.constructing.get().map(Class)
    }

    #[inline(always)]
    pub fn destructing(self) -> Option<Class> {
        self.0.destructing.get().map(Class)
    }

    pub fn set_special_ancestors(self, constructing: Option<Class>, destructing: Option<Class>) {
        self.0.constructing.set(constructing.map(Class::raw));
        self.0.destructing.set(destructing.map(Class::raw));
    }

    /// `+` for a metaclass, else `-`.
    pub fn sign(self) -> char {
        if self.is_meta() { '+' } else { '-' }
    }
}

impl std::fmt::Display for Class {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.name_text().fmt(f)
    }
}
