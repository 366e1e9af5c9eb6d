//! Classes that are made, and freed, at run time.

use super::link::{self, CLASS_SIZE, Pair};
use super::{methods, swizzle};
use crate::abi::Text;
use crate::model::graph::Graph;
use crate::model::{Class, Flags, Method, MethodFlags, MethodRecord, registry};
use crate::sys::report;
use std::ffi::CStr;

/// Zeroed room for a class, with `tail` bytes after it.
fn allocate(tail: usize) -> Option<Class> {
    // SAFETY: zeros are a class that is not sealed yet.
    unsafe {
        let block = libc::calloc(1, CLASS_SIZE.checked_add(tail)?);
        (!block.is_null()).then(|| Class::at(block))
    }
}

/// The pair is under construction, and has no name in the registry yet.
pub fn make_pair(
    graph: &mut Graph,
    superclass: Option<Class>,
    name: &CStr,
    extra: usize,
    flags: Flags,
) -> Option<Class> {
    let name = name.to_bytes_with_nul();
    let blocks = [allocate(extra.saturating_add(name.len())), allocate(extra)];
    let [Some(class), Some(metaclass)] = blocks else {
        // SAFETY: they were never used.
        blocks.into_iter().flatten().for_each(|block| unsafe { libc::free(block.as_object().as_ptr()) });
        report!("out of memory for a class with {extra} extra bytes");
        return None;
    };
    // SAFETY: the class's block ends with room for the name.
    let name = unsafe {
        let place = class.as_object().as_ptr().cast::<u8>().add(CLASS_SIZE + extra);
        place.copy_from_nonoverlapping(name.as_ptr(), name.len());
        Text::from_ptr(place.cast())?
    };
    let flags = flags | Flags::MADE | Flags::UNDER_CONSTRUCTION;
    link::link(graph, Pair { class, metaclass, superclass, name, image: None, flags });
    Some(class)
}

/// A subclass for the methods of one object. It shares its superclass's metaclass and name.
pub fn make_hidden(graph: &mut Graph, superclass: Class) -> Option<Class> {
    let class = allocate(0)?;
    let flags =
        Flags::MADE | Flags::HIDDEN | superclass.flags() & (Flags::UNCOUNTED | Flags::HAS_STATIC_INSTANCES);
    link::link_alone(
        graph,
        class,
        superclass.metaclass(),
        Some(superclass),
        superclass.name_text(),
        flags,
        None,
    );
    Some(class)
}

/// Gives `copy`, a new sibling of `original`, the same members.
pub fn copy_members(graph: &mut Graph, original: Class, copy: Class) {
    copy.set_instance_layout(original.instance_size(), original.instance_alignment());
    graph.links_mut(copy).ivars_end = graph.links(original).ivars_end;
    for (from, to) in [(original, copy), (original.metaclass(), copy.metaclass())] {
        methods::decode(graph, from);
        let in_force = graph.links(from).index.iter();
        let duplicate = |method: &Method| {
            MethodRecord::new(
                method.name(),
                method.imp(),
                method.types_text(),
                method.unit(),
                MethodFlags::empty(),
            )
        };
        let records = in_force.map(duplicate).collect();
        methods::add_batch(graph, to, records);
        to.data().ivars.push_batch(super::ivars::in_order(from).into_iter().cloned());
        to.data().properties.push_batch(from.data().properties.iter().cloned());
        to.data().protocols.push_batch(from.data().protocols.iter().copied());
    }
}

/// Those of its metaclass count too. A root class's own metaclass does not.
pub fn has_subclasses(graph: &Graph, class: Class) -> bool {
    graph.links(class).subclasses.iter().any(|subclass| *subclass != class.metaclass())
        || class.own_metaclass().is_some_and(|metaclass| !graph.links(metaclass).subclasses.is_empty())
}

/// # Safety
/// It is a made class with no instances or subclasses, and no one will use it or its members again.
pub unsafe fn dispose(graph: &mut Graph, class: Class) {
    let metaclass = class.own_metaclass();
    if metaclass.is_some() {
        graph.delist(class);
        registry::unbind_class(graph, class);
    }
    for class in metaclass.into_iter().chain([class]) {
        graph.detach(class);
        for method in
            class.data().methods.iter().map(Method::of).filter(|method| method.is(MethodFlags::VOUCHED))
        {
            graph.vouched.remove(&method);
        }
        // SAFETY: the caller's promise; and `allocate` made the block.
        unsafe {
            class.unseal();
            libc::free(class.as_object().as_ptr());
        }
    }
    // Another class may take the address, so what was learnt about this one is void.
    swizzle::note_change();
}
