//! Zombie mode: a freed object keeps its memory, and gets a class that names it and has no methods.

use crate::classes::made;
use crate::model::{Class, Flags, Id, graph};
use crate::sys::fatal;

#[cold]
#[inline(never)]
pub(super) fn class_for(object: Id) -> Option<Class> {
    let class = object.class()?;
    if class.is(Flags::ZOMBIE) {
        fatal!("object_dispose: the {class} at {:#x} is a deallocated instance already", object.addr());
    }
    let mut graph = graph::lock();
    let known =
        graph.roots.iter().find(|root| root.is(Flags::ZOMBIE) && root.name_text() == class.name_text());
    known.copied().or_else(|| made::make_pair(&mut graph, None, class.name(), 0, Flags::ZOMBIE))
}
