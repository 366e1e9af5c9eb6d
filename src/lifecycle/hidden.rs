//! The hidden class that holds one object's own methods. It is freed with the object. The side
//! table, under the `HiddenClasses` locks, finds it even after the isa has been overwritten.

use crate::classes::made;
use crate::dispatch::initialize;
use crate::memory::{self, watchlist};
use crate::model::graph::{self, Graph};
use crate::model::{Class, Id};
use crate::sys::lock::Rank;
use crate::sys::map::AddressMap;
use crate::sys::striped::striped;
use std::sync::atomic::{AtomicBool, Ordering};

pub struct Entry {
    /// An object gets a second one if its class is set and it then gains methods again. A send may
    /// still be running in the first.
    classes: Vec<Class>,
    /// A clone holds a reference to the object whose hidden class its own descends from.
    prototype: Option<Id>,
}

striped!(pub STRIPES: AddressMap<Box<Entry>> = AddressMap::new(), Rank::HiddenClasses);

/// Spares other programs a lock at each missing association.
static HAS_CLONES: AtomicBool = AtomicBool::new(false);

/// Whether `isa` is a hidden class of `object`'s. It reads neither.
#[inline]
pub fn is_hidden_class_of(object: Id, isa: Class) -> bool {
    watchlist::DISPOSAL.may_contain(object)
        && STRIPES
            .lock(object.addr())
            .get_mut(object.addr())
            .is_some_and(|entry| entry.classes.contains(&isa))
}

/// The class in which methods for `object` alone go. A class's own is its metaclass.
pub fn class_of(graph: &mut Graph, object: Id) -> Option<Class> {
    let isa = object.class().filter(|_| !object.is_tagged())?;
    if isa.is_meta() || is_hidden_class_of(object, isa) {
        return Some(isa);
    }
    add_class(graph, object, isa, None)
}

fn add_class(graph: &mut Graph, object: Id, isa: Class, prototype: Option<Id>) -> Option<Class> {
    let hidden = made::make_hidden(graph, isa)?;
    let mut stripe = STRIPES.lock(object.addr());
    match stripe.get_mut(object.addr()) {
        Some(entry) => entry.classes.push(hidden),
        None => {
            stripe.insert(object.addr(), Box::new(Entry { classes: vec![hidden], prototype }));
            watchlist::DISPOSAL.add(object);
        }
    }
    object.set_class(Some(hidden));
    Some(hidden)
}

/// A new object that descends from the prototype's hidden class, so it gains its later methods too.
pub fn make_clone(prototype: Id) -> Option<Id> {
    let class = class_of(&mut graph::lock(), prototype)?;
    HAS_CLONES.store(true, Ordering::Relaxed);
    let clone = super::create(class, 0)?;
    if add_class(&mut graph::lock(), clone, class, Some(prototype)).is_none() {
        // SAFETY: no one else has it.
        unsafe { super::dispose(clone) };
        return None;
    }
    memory::retain(prototype);
    Some(clone)
}

#[inline]
pub fn prototype_of(object: Id) -> Option<Id> {
    (HAS_CLONES.load(Ordering::Relaxed) && watchlist::DISPOSAL.may_contain(object))
        .then(|| STRIPES.lock(object.addr()).get_mut(object.addr())?.prototype)?
}

pub(super) fn dispose_of(object: Id) {
    let Some(entry) = STRIPES.lock(object.addr()).remove(object.addr()) else { return };
    watchlist::DISPOSAL.remove(object);
    for class in entry.classes.into_iter().rev().filter(|class| initialize::ORDER.forget(*class)) {
        let mut graph = graph::lock();
        // A clone keeps its prototype alive, but the program can dispose of that by hand.
        if !made::has_subclasses(&graph, class) {
            if object.class() == Some(class) {
                object.set_class(Some(class.visible()));
            }
            // SAFETY: its one instance is gone.
            unsafe { made::dispose(&mut graph, class) };
        }
    }
    if let Some(prototype) = entry.prototype {
        memory::release(prototype);
    }
}
