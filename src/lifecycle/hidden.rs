//! The hidden class that holds one object's own methods. It is freed with the object. The side
//! table, under the `HiddenClasses` locks, finds it even after the isa has been overwritten.

use crate::classes::made;
use crate::memory::watchlist;
use crate::model::graph::{self, Graph};
use crate::model::{Class, Id};
use crate::sys::lock::Rank;
use crate::sys::map::AddressMap;
use crate::sys::striped::striped;

// An object gets a second one if its class is set and it then gains methods again. A send may still
// be running in the first.
striped!(pub STRIPES: AddressMap<Vec<Class>> = AddressMap::new(), Rank::HiddenClasses);

/// Whether `isa` is a hidden class of `object`'s. It reads neither.
#[inline]
pub fn is_hidden_class_of(object: Id, isa: Class) -> bool {
    watchlist::DISPOSAL.may_contain(object)
        && STRIPES.lock(object.addr()).get_mut(object.addr()).is_some_and(|classes| classes.contains(&isa))
}

/// The class in which methods for `object` alone go. A class's own is its metaclass.
pub fn class_of(graph: &mut Graph, object: Id) -> Option<Class> {
    let isa = object.class().filter(|_| !object.is_tagged())?;
    if isa.is_meta() || is_hidden_class_of(object, isa) {
        return Some(isa);
    }
    let hidden = made::make_hidden(graph, isa)?;
    let mut stripe = STRIPES.lock(object.addr());
    match stripe.get_mut(object.addr()) {
        Some(classes) => classes.push(hidden),
        None => {
            stripe.insert(object.addr(), vec![hidden]);
            watchlist::add(object);
        }
    }
    object.set_class(Some(hidden));
    Some(hidden)
}

pub(super) fn dispose_of(object: Id) {
    let Some(classes) = STRIPES.lock(object.addr()).remove(object.addr()) else { return };
    watchlist::remove(object);
    let mut graph = graph::lock();
    for class in classes.into_iter().rev() {
        // A clone keeps its prototype alive, but the program can dispose of that by hand.
        if !made::has_subclasses(&graph, class) {
            if object.class() == Some(class) {
                object.set_class(Some(class.visible()));
            }
            // SAFETY: its one instance is gone.
            unsafe { made::dispose(&mut graph, class) };
        }
    }
}
