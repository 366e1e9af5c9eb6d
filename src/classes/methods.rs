//! A class's own methods, and keeping the caches below it true when they change.

use super::{swizzle, traits};
use crate::model::graph::{self, Graph};
use crate::model::{Class, CompiledMethods, Flags, Method, MethodRecord};
use crate::selector::{is_selector_key, known};
use crate::sys::options::Opt;
use crate::sys::report;

/// Ids are dense, so a multiplication spreads them well enough.
#[inline]
fn hash(id: u32) -> u64 {
    u64::from(id).wrapping_mul(0x9E37_79B9_7F4A_7C15)
}

/// The method in force that `class` itself has for a name.
#[inline]
pub fn own(graph: &mut Graph, class: Class, id: u32) -> Option<Method> {
    decode(graph, class);
    graph.links(class).index.find(hash(id), |method| method.id() == id).copied()
}

#[inline]
pub fn decode(graph: &mut Graph, class: Class) {
    if !class.is(Flags::DECODED) {
        decode_lists(graph, class);
    }
}

/// For reading a class's methods with no lock.
#[inline]
pub fn ensure_decoded(class: Class) {
    if !class.is(Flags::DECODED) {
        decode(&mut graph::lock(), class);
    }
}

#[inline(never)]
fn decode_lists(graph: &mut Graph, class: Class) {
    for list in std::mem::take(&mut graph.links_mut(class).undecoded) {
        // No search has been through the class, so no cache needs to change.
        index(graph, class, class.add_members(|data| &data.methods, (list.decode)(list)));
    }
    class.add_flags(Flags::DECODED);
}

/// Adds a compiled list, whose methods beat those that the class has.
pub fn add_compiled(graph: &mut Graph, class: Class, list: CompiledMethods) {
    if class.is(Flags::DECODED) || Opt::PrintReplacedMethods.is_on() {
        add_batch(graph, class, (list.decode)(list));
    } else {
        let undecoded = &mut graph.links_mut(class).undecoded;
        undecoded.reserve_exact(1);
        undecoded.push(list);
    }
}

pub fn add_batch(graph: &mut Graph, class: Class, records: Vec<MethodRecord>) {
    decode(graph, class);
    put_in_force(graph, class, class.add_members(|data| &data.methods, records));
}

pub fn add(graph: &mut Graph, class: Class, record: MethodRecord) {
    decode(graph, class);
    // SAFETY: methods are added under the graph lock.
    let record = unsafe { class.data().methods.push_alone(record) };
    put_in_force(graph, class, std::slice::from_ref(record));
}

/// Tells whether any of the methods decides traits.
#[inline(always)]
fn index(graph: &mut Graph, class: Class, records: &'static [MethodRecord]) -> bool {
    let index = &mut graph.links_mut(class).index;
    // Methods that are added one by one seldom stop at three.
    index.reserve(if index.is_empty() && records.len() == 1 { 7 } else { records.len() }, |method| {
        hash(method.id())
    });
    let mut special = Vec::new();
    // Backwards, so that the first of two in one list wins.
    for method in records.iter().rev().map(Method::of) {
        let id = method.id();
        let entry = index.entry(hash(id), |known| known.id() == id, |known| hash(known.id()));
        let replaces = matches!(entry, hashbrown::hash_table::Entry::Occupied(_));
        entry.insert(method);
        if replaces && Opt::PrintReplacedMethods.is_on() && id != known::LOAD.id() {
            report_replaced(class, method);
        }
        if known::decides_traits(id) {
            special.push((method, replaces));
        }
    }
    if !special.is_empty() {
        traits::vouch(graph, class, &special);
    }
    !special.is_empty()
}

#[inline(always)]
fn put_in_force(graph: &mut Graph, class: Class, records: &'static [MethodRecord]) {
    let changes_traits = index(graph, class, records);
    for method in records.iter().map(Method::of) {
        if known::is_resolver(method.id()) {
            // The misses that are cached were never put to this resolver.
            flush(graph, class);
            flush(graph, class.non_meta());
        }
    }
    let names = records.iter().map(|record| Method::of(record).name());
    if names.clone().any(|name| name.is_coloured()) {
        graph.walk(class, |_, heir| {
            for cache in [heir.cache(), &heir.data().side_cache].into_iter().filter(|cache| cache.len() != 0)
            {
                names.clone().for_each(|name| cache.remove(name.key()));
            }
            true
        });
    }
    if changes_traits {
        traits::refresh(graph, class.non_meta());
    }
    swizzle::note_change();
}

#[cold]
#[inline(never)]
fn report_replaced(class: Class, method: Method) {
    report!("REPLACED: {}[{class} {}] by a category", class.sign(), method.selector());
}

/// Empties the caches of `top` and its descendants.
#[inline(never)]
pub fn flush(graph: &mut Graph, top: Class) {
    graph.walk(top, |_, class| {
        class.cache().retain(|_| false);
        class.data().side_cache.retain(|_| false);
        true
    });
}

/// Makes `top` and its descendants forget what they know of protocols, ivars and properties.
pub fn keep_only_methods(graph: &mut Graph, top: Class) {
    graph.walk(top, |_, class| {
        class.data().side_cache.retain(|entry| is_selector_key(entry.key()));
        true
    });
}
