//! Putting a class pair into the graph, and moving it there.

use super::{methods, swizzle, traits};
use crate::abi::Text;
use crate::model::graph::Graph;
use crate::model::{Class, ClassData, Flags, RawClass, registry};
use crate::sys::fatal;
use crate::sys::image::Image;

/// A class object's size, and so where its indexed ivars start.
pub const CLASS_SIZE: usize = size_of::<RawClass>().next_multiple_of(16);

pub struct Pair {
    pub class: Class,
    pub metaclass: Class,
    pub superclass: Option<Class>,
    pub name: Text,
    pub image: Option<&'static Image>,
    pub flags: Flags,
}

/// The isa and the superclass of the metaclass of `class`.
fn metaclass_links(class: Class, metaclass: Class, superclass: Option<Class>) -> (Class, Class) {
    match superclass {
        Some(superclass) => (superclass.metaclass().metaclass(), superclass.metaclass()),
        None => (metaclass, class),
    }
}

/// Takes the pair over, with no members and its superclass's size.
pub fn link(graph: &mut Graph, pair: Pair) {
    let Pair { class, metaclass, superclass, name, image, flags } = pair;
    let (root_metaclass, meta_superclass) = metaclass_links(class, metaclass, superclass);
    metaclass.set_instance_layout(CLASS_SIZE, 8);
    let meta_flags = flags & Flags::MADE | Flags::META | Flags::UNCOUNTED;
    metaclass.seal(root_metaclass, Some(meta_superclass), name, meta_flags, ClassData::new(class, image));
    link_alone(graph, class, metaclass, superclass, name, flags, image);
    graph.attach(metaclass);
}

pub(super) fn link_alone(
    graph: &mut Graph,
    class: Class,
    metaclass: Class,
    superclass: Option<Class>,
    name: Text,
    flags: Flags,
    image: Option<&'static Image>,
) {
    match superclass {
        Some(superclass) => {
            class.set_instance_layout(superclass.instance_size(), superclass.instance_alignment())
        }
        None => class.set_instance_layout(size_of::<Class>(), 8),
    }
    class.seal(metaclass, superclass, name, flags, ClassData::new(metaclass, image));
    graph.links_mut(class).ivars_end = superclass.map_or(8, |superclass| graph.links(superclass).ivars_end);
    graph.attach(class);
}

/// Makes a class known by its name, or gives the class that has that name already. A built-in
/// class gives way.
pub fn register(graph: &mut Graph, class: Class) -> Result<(), Class> {
    match registry::find_class(class.name()) {
        Some(known) if known.is(Flags::BUILT_IN) && !class.is(Flags::MADE) => graph.delist(known),
        Some(known) => return Err(known),
        None => {}
    }
    registry::bind_class(graph, class);
    graph.enlist(class);
    Ok(())
}

/// `alias` is permanent. Fails if it means another class.
pub fn add_alias(graph: &mut Graph, alias: Text, class: Class) -> bool {
    registry::find_class(alias.get()).map_or_else(
        || {
            class.add_flags(Flags::HAS_ALIASES);
            registry::bind_permanent_name(graph, alias, class);
            true
        },
        |known| known == class,
    )
}

/// Aborts if `superclass` cannot be that of `class`.
pub fn check_superclass(class: Class, superclass: Class) {
    if superclass.inherits_from(class) {
        fatal!("{superclass} cannot become the superclass of {class}: that would make a cycle");
    }
    if superclass.is_meta() && !class.is_meta() {
        fatal!("the metaclass of {superclass} cannot become the superclass of {class}");
    }
}

/// Gives the old superclass.
pub fn set_superclass(graph: &mut Graph, class: Class, superclass: Class) -> Option<Class> {
    check_superclass(class, superclass);
    let old = class.superclass();
    if !class.flags().intersects(Flags::META | Flags::HIDDEN) {
        let (root_metaclass, meta_superclass) = metaclass_links(class, class.metaclass(), Some(superclass));
        reparent(graph, class.metaclass(), meta_superclass);
        graph.walk(class.metaclass(), |_, metaclass| {
            metaclass.set_metaclass(root_metaclass);
            true
        });
    }
    reparent(graph, class, superclass);
    if !class.is_meta() {
        // New instances must have room for the ivars that inherited methods use.
        let (size, alignment) = (superclass.instance_size(), superclass.instance_alignment());
        graph.walk(class, |_, heir| {
            heir.set_instance_layout(
                heir.instance_size().max(size),
                heir.instance_alignment().max(alignment),
            );
            true
        });
    }
    traits::refresh(graph, class.non_meta());
    swizzle::note_change();
    old
}

fn reparent(graph: &mut Graph, class: Class, superclass: Class) {
    graph.detach(class);
    class.set_superclass(Some(superclass));
    graph.attach(class);
    methods::flush(graph, class);
}
