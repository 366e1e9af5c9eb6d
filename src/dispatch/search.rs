//! Searching a class and its superclasses, and filling the caches. Calls no user code. Searching
//! and filling share one hold of the graph lock, so that no change can come between them.

use super::{cached, cached_at_home};
use crate::abi::{Imp, entry};
use crate::classes::methods;
use crate::model::graph::{self, Graph};
use crate::model::{Class, Flags, Method, MethodFlags, MethodRecord};
use crate::selector::{Name, Sel, Unit, known};

/// A long search leaves its answer in every so many classes on the way, so that searching all of a
/// deep hierarchy takes linear time in any order.
const WAYPOINT_SPACING: usize = 32;

/// The number of different selectors after which a class counts as in heavy use.
const HEAVY_USE: usize = 8;

/// Who asks, which decides what a miss sets off.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Send,
    /// Whether the class responds: a miss initialises it, since `+initialize` may add the method.
    Responds,
    Reflection,
}

#[inline(always)]
fn cached_aside(class: Class, key: u64) -> Option<Method> {
    // SAFETY: under a selector's key, the side cache holds only methods.
    class.data().side_cache.get(key).map(|entry| unsafe { Method::of_entry(entry) })
}

/// The method for `sel`, if there is one without resolving.
#[inline(always)]
pub fn probe(class: Class, sel: Sel) -> Option<Method> {
    find(class, sel).if_present()
}

/// The method for `sel`, or a record of its absence.
#[inline(always)]
pub fn find(class: Class, sel: Sel) -> Method {
    cached_at_home(class, sel.raw_key()).unwrap_or_else(|| find_aside(class, sel))
}

#[cold]
#[inline(never)]
fn find_aside(class: Class, sel: Sel) -> Method {
    // An answer that was put aside before `+initialize` is due to move to the main cache.
    let belongs_aside = |method: &Method| method.is(MethodFlags::UNRESOLVED) || !class.is(Flags::INITIALIZED);
    cached(class, sel.raw_key())
        .or_else(|| cached_aside(class, sel.raw_key()).filter(belongs_aside))
        .unwrap_or_else(|| fill(class, sel, false))
}

/// As `find`, but it leaves the answer where sends see it, if they may. `is_resolved` says that a
/// resolver has had its chance.
#[inline(never)]
pub fn fill(class: Class, sel: Sel, is_resolved: bool) -> Method {
    let name = sel.name();
    let mut graph = graph::lock();
    let key = name.coloured_key(class.cache());
    sel.refresh();
    if let Some(method) = cached(class, key) {
        return method;
    }
    let side_cache = &class.data().side_cache;
    let earlier = cached_aside(class, key);
    let is_resolved = is_resolved
        || !known::may_be_resolved(name.id())
        || earlier.is_some_and(|earlier| !earlier.is(MethodFlags::UNRESOLVED));
    let method = search(&mut graph, class, name).unwrap_or_else(|| absence(&mut graph, name, is_resolved));
    let is_for_sends =
        class.is(Flags::INITIALIZED) && !graph.is_logging && !method.is(MethodFlags::UNRESOLVED);
    if is_for_sends {
        let cache = class.cache();
        if cache.size() == 0 {
            // Each outgrown table is memory lost, so the first allows for the class's own methods.
            cache.reserve((graph.links(class).index.len() + HEAVY_USE).min(crate::cache::SMALL_SIZE));
        }
        let size_before = cache.size();
        side_cache.remove(key);
        cache.insert(method.entry(key));
        if cache.len() == HEAVY_USE || cache.len() > HEAVY_USE && cache.size() > size_before {
            fill_ahead(&graph, class);
        }
    } else if earlier != Some(method) {
        side_cache.remove(key);
        side_cache.insert(method.entry(key));
    }
    method
}

/// In a class in heavy use, those of its own methods whose names are in use anywhere are likely to
/// be sent, and cost far less to add now than one miss each.
#[inline(never)]
fn fill_ahead(graph: &Graph, class: Class) {
    let cache = class.cache();
    let own = &graph.links(class).index;
    let mut due = Vec::with_capacity(own.len());
    let entries = own.iter().filter_map(|method| method.entry_if_coloured());
    entries.filter(|entry| cache.get(entry.key()).is_none()).for_each(|entry| due.push(entry));
    let side_cache = &class.data().side_cache;
    if side_cache.len() != 0 {
        due.iter().for_each(|entry| side_cache.remove(entry.key()));
    }
    if !due.is_empty() {
        cache.insert_all(&due);
    }
}

/// `name` has its colour.
pub fn search(graph: &mut Graph, class: Class, name: &'static Name) -> Option<Method> {
    let mut steps = 0;
    let found = class.lineage().find_map(|class| {
        let answer = methods::own(graph, class, name.id())
            .or_else(|| cached(class, name.key()))
            .or_else(|| cached_aside(class, name.key()));
        steps += usize::from(answer.is_none());
        answer
    });
    let found = found.and_then(Method::if_present);
    if steps <= WAYPOINT_SPACING {
        return found;
    }
    for waypoint in class.lineage().take(steps).step_by(WAYPOINT_SPACING).skip(1) {
        let answer = found.unwrap_or_else(|| absence(graph, name, false));
        waypoint.data().side_cache.insert(answer.entry(name.key()));
    }
    found
}

#[inline(never)]
fn absence(graph: &mut Graph, name: &'static Name, is_resolved: bool) -> Method {
    let record = graph.absences.entry((name.id(), is_resolved)).or_insert_with(|| {
        let flags =
            if is_resolved { MethodFlags::ABSENT } else { MethodFlags::ABSENT | MethodFlags::UNRESOLVED };
        Box::new(MethodRecord::new(name, Imp::of_entry(entry::_objc_msgForward), None, Unit::UNKNOWN, flags))
    });
    // SAFETY: the box is never dropped.
    Method::of(unsafe { &*std::ptr::from_ref(&**record) })
}

/// The class that has the method in force for `sel`.
pub fn implementer(class: Class, sel: Sel) -> Option<Class> {
    let id = sel.id();
    let mut graph = graph::lock();
    class.lineage().find(|class| methods::own(&mut graph, *class, id).is_some())
}
