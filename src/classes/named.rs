//! Finding an ivar or a property by name, superclasses included. Answers stay in the class's side
//! cache: under the name's address if it is a literal, and else under its hash.

use crate::abi::Text;
use crate::cache::{Entry, HOME_SHIFT};
use crate::model::graph::{self, Graph};
use crate::model::{Class, Member, Property};
use crate::selector::literals::is_literal;
use crate::sys::name_table::Hashed;
use std::sync::atomic::Ordering;

/// A selector's key has bit 63, and a protocol's none of these.
const BY_ADDRESS: u64 = 1 << 62;
const BY_HASH: u64 = 1 << 61;
/// Tells a property from an ivar. It changes the low bits too: keys that differed only at the top
/// would share both their slots, and a cache has to be huge to hold many such pairs.
const OTHER_KIND: u64 = 1 << 60 | 0x9E37_79B9 << HOME_SHIFT;

/// No address, or hash, reaches up to the marks.
#[inline(always)]
fn key_for<M: Member>(mark: u64, value: usize) -> u64 {
    mark | ((M::KIND * OTHER_KIND) ^ ((value as u64) << HOME_SHIFT))
}

#[inline(always)]
fn member_in<M: Member>(entry: &Entry) -> &'static M {
    // SAFETY: `remember` put such a member under the keys of its kind.
    unsafe { &*entry.value.load(Ordering::Relaxed).cast() }
}

/// Mostly finds what `find` has found for this very literal before.
#[inline(always)]
pub fn by_literal<M: Member>(class: Class, name: Text) -> Option<&'static M> {
    class
        .data_if_sealed()?
        .side_cache
        .get_at_home(key_for::<M>(BY_ADDRESS, name.as_ptr().addr()))
        .map(member_in)
}

/// May take the graph lock.
#[inline]
pub fn find<M: Member>(class: Class, name: Text) -> Option<&'static M> {
    let cache = &class.data().side_cache;
    let hashed = Hashed::new(name.bytes());
    let key = if is_literal(name) {
        key_for::<M>(BY_ADDRESS, name.as_ptr().addr())
    } else {
        key_for::<M>(BY_HASH, hashed.hash as usize)
    };
    match cache.get(key).map(member_in::<M>) {
        Some(member) if member.name().is(hashed) => Some(member),
        // Another name has the same hash.
        Some(_) => search(class, hashed),
        None => search::<M>(class, hashed).and_then(|_| remember(class, hashed, key)),
    }
}

#[inline]
fn search<M: Member>(class: Class, name: Hashed) -> Option<&'static M> {
    class.lineage().find_map(|class| class.own_member(name))
}

#[cold]
#[inline(never)]
fn remember<M: Member>(class: Class, name: Hashed, key: u64) -> Option<&'static M> {
    let _graph = graph::lock();
    let member: &M = search(class, name)?;
    let cache = &class.data().side_cache;
    if cache.get(key).is_none() {
        cache.insert(member.name().entry(key, member));
    }
    Some(member)
}

/// They beat those of the same names that the class has.
pub fn add_properties(graph: &mut Graph, class: Class, properties: impl IntoIterator<Item = Property>) {
    if !class.add_members(|data| &data.properties, properties).is_empty() {
        super::methods::keep_only_methods(graph, class);
    }
}
