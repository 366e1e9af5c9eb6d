//! Classes and protocols by name. Writers hold the graph lock.
//!
//! Compiled classes and protocols are permanent, and are found with no lock. A class made at run
//! time can be freed, name and all, so those lie in a table under the `MadeClasses` lock.

use super::graph::Graph;
use super::{Class, Flags, ProtocolData, RawClass};
use crate::abi::Text;
use crate::selector::literals::LiteralCache;
use crate::sys::lock::{Rank, SpinLock};
use crate::sys::map::{Table, table};
use crate::sys::name_table::{Hashed, NameTable, Named};
use crate::sys::{AtomicRef, arena};
use std::ffi::CStr;
use std::ptr::NonNull;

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
    #[inline(always)]
    fn value(&self, name: Hashed) -> Option<&'static T> {
        self.get(name)?.value.get()
    }

    fn bind(&self, name: Text, value: &'static T) {
        let name = Hashed::new(name.bytes());
        match self.get(name) {
            Some(binding) => binding.value.set(Some(value)),
            None => self.insert(arena::keep(Binding { name, value: AtomicRef::new(value) })),
        }
    }
}

static CLASSES: NameTable<Binding<RawClass>> = NameTable::new();
static PROTOCOLS: NameTable<Binding<ProtocolData>> = NameTable::new();
static CLASSES_BY_LITERAL: LiteralCache = LiteralCache::new();
static PROTOCOLS_BY_LITERAL: LiteralCache = LiteralCache::new();
pub static MADE_CLASSES: SpinLock<Table<(Hashed<'static>, Class)>> =
    SpinLock::new(Rank::MadeClasses, table());

/// hashbrown reads the top bits of a hash too.
fn wide(name: Hashed) -> u64 {
    u64::from(name.hash) * 0x1_0000_0001
}

#[inline]
pub fn find_class(name: &CStr) -> Option<Class> {
    let name = Hashed::new(name.to_bytes());
    CLASSES.value(name).map(Class::of).or_else(|| {
        MADE_CLASSES.lock().find(wide(name), |(known, _)| known.bytes == name.bytes).map(|(_, class)| *class)
    })
}

/// The class that `find_class_by_text` has found for this very literal before.
#[inline(always)]
pub fn class_of_literal(name: Text) -> Option<Class> {
    // SAFETY: only classes are remembered here.
    CLASSES_BY_LITERAL.get(name).map(|class| unsafe { Class::at(class.as_ptr()) })
}

#[inline]
pub fn find_class_by_text(name: Text) -> Option<Class> {
    let class = find_class(name.get())?;
    if !class.is(Flags::MADE) {
        CLASSES_BY_LITERAL.remember(name, NonNull::from(class.raw()).cast());
    }
    Some(class)
}

/// Makes `name` mean `class`. The name of a made class lives as long as the class; any other is
/// permanent.
pub fn bind_class(_: &mut Graph, name: Text, class: Class) {
    if class.is(Flags::MADE) {
        let name = Hashed::new(name.bytes());
        MADE_CLASSES.lock().insert_unique(wide(name), (name, class), |(name, _)| wide(*name));
    } else {
        let is_rebound = CLASSES.get(Hashed::new(name.bytes())).is_some();
        CLASSES.bind(name, class.raw());
        if is_rebound {
            CLASSES_BY_LITERAL.clear();
        }
    }
}

/// Forgets a made class under its own name and, if it `has_aliases`, under all others.
pub fn unbind_class(_: &mut Graph, class: Class, has_aliases: bool) {
    let mut made = MADE_CLASSES.lock();
    if has_aliases {
        made.retain(|(_, known)| *known != class);
    } else if let Ok(entry) =
        made.find_entry(wide(Hashed::new(class.name().to_bytes())), |(_, known)| *known == class)
    {
        entry.remove();
    }
}

#[inline]
pub fn find_protocol(name: Text) -> Option<&'static ProtocolData> {
    PROTOCOLS.value(Hashed::new(name.bytes()))
}

#[inline]
pub fn find_protocol_by_text(name: Text) -> Option<&'static ProtocolData> {
    if let Some(known) = PROTOCOLS_BY_LITERAL.get(name) {
        // SAFETY: only protocols are remembered here.
        return Some(unsafe { known.cast().as_ref() });
    }
    let protocol = find_protocol(name)?;
    PROTOCOLS_BY_LITERAL.remember(name, NonNull::from(protocol).cast());
    Some(protocol)
}

pub fn bind_protocol(_: &mut Graph, name: Text, protocol: &'static ProtocolData) {
    PROTOCOLS.bind(name, protocol);
}

pub fn protocols() -> impl Iterator<Item = &'static ProtocolData> + Clone {
    PROTOCOLS.iter().filter_map(|binding| binding.value.get())
}
