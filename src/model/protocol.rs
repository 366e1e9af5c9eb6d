//! Protocols. Images may each have an object for one protocol; all of those share one record.

use super::{Id, Property};
use crate::abi::{ProtocolHead, Text};
use crate::cache::{Cache, Entry, HOME_SHIFT};
use crate::selector::Sel;
use crate::sys::append_list::AppendList;
use crate::sys::map::map;
use std::ffi::c_void;
use std::ptr::{from_ref, null_mut};
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};

/// A search that takes more visits than this starts again, remembering where it has been: stacked
/// diamonds have exponentially many paths.
const MOST_PLAIN_VISITS: u32 = 256;

pub struct MethodDescription {
    pub selector: Sel,
    pub types: Option<Text>,
    /// With class names and block signatures, where the compiler gave them.
    pub extended_types: Option<Text>,
}

/// Which of a protocol's four lists is meant.
#[derive(Clone, Copy)]
pub struct Section {
    pub is_required: bool,
    pub is_instance: bool,
}

impl Section {
    fn index(self) -> usize {
        usize::from(self.is_required) * 2 + usize::from(self.is_instance)
    }
}

pub struct ProtocolData {
    /// The first object of this name.
    pub canonical: Protocol,
    pub inherited: AppendList<Protocol>,
    methods: [AppendList<MethodDescription>; 4],
    properties: [AppendList<Property>; 4],
    pub is_under_construction: AtomicBool,
    /// A class or another protocol has adopted it.
    pub is_in_use: AtomicBool,
    /// Its own conformance to other protocols. The graph lock guards writing.
    pub conformance: Cache,
    /// What a class's side cache holds if it does not conform, and if it does.
    answers: [Entry; 2],
}

impl ProtocolData {
    pub fn new(canonical: Protocol) -> Self {
        static COUNT: AtomicU32 = AtomicU32::new(1);
        // The top bit is clear, unlike a selector's.
        let number = u64::from(COUNT.fetch_add(1, Ordering::Relaxed));
        let key = number << 32 | number << HOME_SHIFT;
        let answer = |value: *mut c_void| Entry { value: value.into(), key: key.into() };
        Self {
            canonical,
            inherited: AppendList::new(),
            methods: Default::default(),
            properties: Default::default(),
            is_under_construction: false.into(),
            is_in_use: false.into(),
            conformance: Cache::new(),
            answers: [answer(null_mut()), answer(std::ptr::dangling_mut())],
        }
    }

    pub fn methods(&self, section: Section) -> &AppendList<MethodDescription> {
        &self.methods[section.index()]
    }

    pub fn properties(&self, section: Section) -> &AppendList<Property> {
        &self.properties[section.index()]
    }

    /// True for what a compiler emits for a protocol that it saw only declared.
    pub fn is_empty(&self) -> bool {
        self.inherited.is_empty()
            && self.methods.iter().all(AppendList::is_empty)
            && self.properties.iter().all(AppendList::is_empty)
    }

    #[inline(always)]
    pub fn key(&self) -> u64 {
        self.answers[0].key()
    }

    pub fn answer(&self, conforms: bool) -> &Entry {
        &self.answers[usize::from(conforms)]
    }
}

/// A protocol object that the runtime has adopted.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Protocol(&'static ProtocolHead);

impl Protocol {
    /// Compilers put a small version number where the class goes.
    #[inline(always)]
    pub fn if_adopted(head: &'static ProtocolHead) -> Option<Self> {
        (head.isa.load(Ordering::Acquire).addr() > 16).then_some(Self(head))
    }

    /// Makes `head` an instance of `class` that shares the record which `data_for` gives.
    pub fn adopt(
        head: &'static ProtocolHead,
        class: Id,
        data_for: impl FnOnce(Self) -> &'static ProtocolData,
    ) -> Self {
        head.link.store(from_ref(data_for(Self(head))).cast_mut().cast(), Ordering::Relaxed);
        head.isa.store(class.as_ptr(), Ordering::Release);
        Self(head)
    }

    #[inline(always)]
    pub fn data(self) -> &'static ProtocolData {
        // SAFETY: `adopt` stored it.
        unsafe { &*self.0.link.load(Ordering::Relaxed).cast() }
    }

    pub fn head(self) -> &'static ProtocolHead {
        self.0
    }

    pub fn as_object(self) -> Id {
        Id::at(self.0)
    }

    pub fn name(self) -> Text {
        self.0.name
    }

    #[inline(always)]
    pub fn is_same(self, other: Self) -> bool {
        std::ptr::eq(self.data(), other.data())
    }

    /// The first answer of `look` for this protocol or one that it inherits. Inheritance has no
    /// cycles, because adding to it checks.
    #[inline(always)]
    pub fn find_map<T>(self, look: impl Fn(&'static ProtocolData) -> Option<T>) -> Option<T> {
        look(self.data()).or_else(move || self.find_above(look))
    }

    #[inline(never)]
    fn find_above<T>(self, look: impl Fn(&'static ProtocolData) -> Option<T>) -> Option<T> {
        let mut visits_left = MOST_PLAIN_VISITS;
        let answer = self.find_by_every_path(&look, &mut visits_left);
        // A search that was cut short may have passed over an earlier answer.
        if visits_left == 0 { self.ancestry().find_map(look) } else { answer }
    }

    #[inline]
    fn find_by_every_path<T>(
        self,
        look: &impl Fn(&'static ProtocolData) -> Option<T>,
        visits_left: &mut u32,
    ) -> Option<T> {
        *visits_left = visits_left.checked_sub(1)?;
        let mut parents = self.data().inherited.iter();
        parents
            .find_map(|parent| look(parent.data()).or_else(|| parent.find_by_every_path(look, visits_left)))
    }

    /// The same order, but each protocol once and with no recursion.
    #[cold]
    fn ancestry(self) -> impl Iterator<Item = &'static ProtocolData> {
        let (mut waiting, mut seen) = (vec![self], map());
        std::iter::from_fn(move || {
            let mut next = std::iter::from_fn(|| waiting.pop()).map(Self::data);
            let data = next.find(|data| seen.insert(data.key(), ()).is_none())?;
            let first_parent = waiting.len();
            waiting.extend(data.inherited.iter());
            waiting[first_parent..].reverse();
            Some(data)
        })
    }

    #[inline]
    pub fn conforms_to(self, other: Self) -> bool {
        self.find_map(|data| std::ptr::eq(data, other.data()).then_some(())).is_some()
    }

    /// The object to keep in a list of adopted protocols.
    pub fn put_to_use(self) -> Self {
        self.data().is_in_use.store(true, Ordering::Relaxed);
        self.data().canonical
    }

    /// Does nothing if that would make a cycle or a repeat.
    pub fn inherit(self, other: Self) {
        let has_heirs = self.data().is_in_use.load(Ordering::Relaxed);
        let makes_cycle = if has_heirs { other.conforms_to(self) } else { other.is_same(self) };
        if !makes_cycle && !self.data().inherited.iter().any(|known| known.is_same(other)) {
            self.data().inherited.push(other.put_to_use());
        }
    }
}
