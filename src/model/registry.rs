//! Classes and protocols by name. Writers hold the graph lock.
//!
//! A permanent name has a binding, which is found with no lock and has the last word. A program can
//! make and free classes without end, so only the first names of those become permanent. The rest
//! lie in a table under the `MadeClasses` lock.

use super::graph::{self, Graph};
use super::{Class, Flags, ProtocolData, RawClass};
use crate::abi::Text;
use crate::selector::literals::LiteralCache;
use crate::sys::lock::Rank;
use crate::sys::map::{Table, table};
use crate::sys::name_table::{Hashed, NameTable, Named};
use crate::sys::read_mostly::ReadMostly;
use crate::sys::{AtomicRef, arena};
use std::ffi::CStr;
use std::sync::atomic::{AtomicBool, Ordering};

struct Binding<T: 'static> {
    name: Hashed<'static>,
    value: AtomicRef<T>,
}

impl<T> Named for Binding<T> {
    #[inline(always)]
    fn name(&self) -> Hashed<'_> {
        self.name
    }
}

impl<T> NameTable<Binding<T>> {
    /// A new binding starts with the value that `first` gives.
    fn binding(
        &self,
        _: &mut Graph,
        name: Text,
        first: impl FnOnce(Hashed) -> Option<&'static T>,
    ) -> &'static Binding<T> {
        let name = Hashed::new(name.bytes());
        self.get(name).unwrap_or_else(|| {
            let binding =
                arena::keep(Binding { name, value: first(name).map_or(AtomicRef::null(), AtomicRef::new) });
            self.insert(binding);
            binding
        })
    }
}

static CLASSES: NameTable<Binding<RawClass>> = NameTable::new();
static PROTOCOLS: NameTable<Binding<ProtocolData>> = NameTable::new();
static CLASSES_BY_LITERAL: LiteralCache<Binding<RawClass>> = LiteralCache::new();
static PROTOCOLS_BY_LITERAL: LiteralCache<Binding<ProtocolData>> = LiteralCache::new();
pub static MADE_CLASSES: ReadMostly<Table<(Hashed<'static>, Class)>> =
    ReadMostly::new(Rank::MadeClasses, table());
static HAS_MADE_CLASSES: AtomicBool = AtomicBool::new(false);

/// hashbrown reads the top bits of a hash too.
fn wide(name: Hashed) -> u64 {
    u64::from(name.hash) * 0x1_0000_0001
}

#[inline(never)]
fn find_made(name: Hashed) -> Option<&'static RawClass> {
    let is_it = |(known, _): &(Hashed, Class)| name.is(known.bytes);
    HAS_MADE_CLASSES
        .load(Ordering::Acquire)
        .then(|| MADE_CLASSES.read(|made| Some(made.find(wide(name), is_it)?.1.raw())))?
}

#[inline(always)]
pub fn find_class(name: &CStr) -> Option<Class> {
    let name = Hashed::new(name.to_bytes());
    CLASSES.get(name).map_or_else(|| find_made(name), |binding| binding.value.get()).map(Class::of)
}

/// Mostly finds the class that `find_class_by_text` has found for this very literal before.
#[inline(always)]
pub fn class_of_literal(name: Text) -> Option<Class> {
    CLASSES_BY_LITERAL.get_at_home(name)?.value.get().map(Class::of)
}

#[inline(always)]
pub fn find_class_by_text(name: Text) -> Option<Class> {
    #[cold]
    #[inline(never)]
    fn first_time(name: Text) -> Option<Class> {
        CLASSES_BY_LITERAL.offer(name, || CLASSES.binding(&mut graph::lock(), name, find_made));
        find_class(name.get())
    }
    CLASSES_BY_LITERAL
        .get(name)
        .map_or_else(|| first_time(name), |binding| binding.value.get().map(Class::of))
}

/// Makes a class known by its own name.
pub fn bind_class(graph: &mut Graph, class: Class) {
    let name = Hashed::new(class.name().to_bytes());
    if !class.is(Flags::MADE) || CLASSES.get(name).is_some() {
        bind_permanent_name(graph, class.name_text(), class);
    } else if let Some(room) =
        graph.room_for_made_names.checked_sub(name.bytes.len() + size_of::<Binding<()>>())
    {
        graph.room_for_made_names = room;
        let kept = Text::new(arena::SHARED.lock().keep_text(name.bytes));
        bind_permanent_name(graph, kept, class);
    } else {
        MADE_CLASSES.write(|made| _ = made.insert_unique(wide(name), (name, class), |(name, _)| wide(*name)));
        HAS_MADE_CLASSES.store(true, Ordering::Release);
    }
}

/// `name` is permanent, or has a binding already.
pub fn bind_permanent_name(graph: &mut Graph, name: Text, class: Class) {
    CLASSES.binding(graph, name, |_| None).value.set(Some(class.raw()));
}

/// Forgets a made class under all its names.
pub fn unbind_class(_: &mut Graph, class: Class) {
    let name = Hashed::new(class.name().to_bytes());
    if HAS_MADE_CLASSES.load(Ordering::Relaxed) {
        MADE_CLASSES.write(|made| {
            _ = made.find_entry(wide(name), |(_, known)| *known == class).map(|entry| entry.remove())
        });
    }
    let aliases = class.is(Flags::HAS_ALIASES).then(|| CLASSES.iter()).into_iter().flatten();
    for binding in aliases.chain(CLASSES.get(name)) {
        if binding.value.get().map(Class::of) == Some(class) {
            binding.value.set(None);
        }
    }
}

#[inline]
pub fn find_protocol(name: Text) -> Option<&'static ProtocolData> {
    PROTOCOLS.get(Hashed::new(name.bytes()))?.value.get()
}

#[inline(always)]
pub fn find_protocol_by_text(name: Text) -> Option<&'static ProtocolData> {
    #[cold]
    #[inline(never)]
    fn first_time(name: Text) -> Option<&'static ProtocolData> {
        PROTOCOLS_BY_LITERAL.offer(name, || PROTOCOLS.binding(&mut graph::lock(), name, |_| None));
        find_protocol(name)
    }
    PROTOCOLS_BY_LITERAL.get(name).map_or_else(|| first_time(name), |binding| binding.value.get())
}

/// `name` is permanent.
pub fn bind_protocol(graph: &mut Graph, name: Text, protocol: &'static ProtocolData) {
    PROTOCOLS.binding(graph, name, |_| None).value.set(Some(protocol));
}

pub fn protocols(_: &Graph) -> impl Iterator<Item = &'static ProtocolData> + Clone {
    PROTOCOLS.iter().filter_map(|binding| binding.value.get())
}
