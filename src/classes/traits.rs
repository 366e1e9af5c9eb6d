//! What a class's methods say about the fast paths and about C++ ivars.
//!
//! A class opts in with a marker method, and so vouches for the counting, or allocating, methods
//! that it has beside the marker. Any other implementation of those is custom and turns its fast
//! path off: a subclass's, a category's, or a swizzled one.

use super::methods;
use crate::model::graph::{self, Graph};
use crate::model::{Class, Flags, Method, MethodFlags};
use crate::selector::known::{self, Known};

/// A method that a fast path stands in for.
struct Shortcut {
    selector: Known,
    is_class_method: bool,
    opt_in: Flags,
    custom: Flags,
    fast: Flags,
}

const fn counting(selector: Known, custom: Flags, fast: Flags) -> Shortcut {
    Shortcut { selector, is_class_method: false, opt_in: Flags::OPTS_IN_TO_COUNTING, custom, fast }
}

const fn allocating(selector: Known, is_class_method: bool, custom: Flags, fast: Flags) -> Shortcut {
    Shortcut { selector, is_class_method, opt_in: Flags::OPTS_IN_TO_ALLOCATION, custom, fast }
}

const SHORTCUTS: [Shortcut; 6] = [
    counting(known::RETAIN, Flags::CUSTOM_RETAIN, Flags::FAST_RETAIN),
    counting(known::RELEASE, Flags::CUSTOM_RELEASE, Flags::FAST_RELEASE),
    counting(known::AUTORELEASE, Flags::CUSTOM_AUTORELEASE, Flags::FAST_AUTORELEASE),
    allocating(known::ALLOC, true, Flags::CUSTOM_ALLOC, Flags::FAST_ALLOC),
    allocating(known::ALLOC_WITH_ZONE, true, Flags::CUSTOM_ALLOC_WITH_ZONE, Flags::FAST_ALLOC_WITH_ZONE),
    allocating(known::INIT, false, Flags::CUSTOM_INIT, Flags::FAST_INIT),
];

/// Records which of the methods just added to `owner` its marker, present or to come, vouches for:
/// not those that replace another or arrive once the class is in use, unless they bring a marker.
#[inline(never)]
pub(super) fn vouch(graph: &mut Graph, owner: Class, added: &[(Method, bool)]) {
    owner.add_flags(Flags::HAS_TRAIT_METHODS);
    let is_marker = |id| id == known::COUNTING_MARKER.id() || id == known::ALLOCATION_MARKER.id();
    let brings_marker = added.iter().any(|(method, _)| is_marker(method.id()));
    let is_in_use = owner.non_meta().is(Flags::TRAITS_KNOWN);
    for &(method, replaces) in added {
        let is_shortcut = SHORTCUTS.iter().any(|shortcut| shortcut.selector.id() == method.id());
        if is_shortcut && (brings_marker || !(replaces || is_in_use)) {
            method.add_flags(MethodFlags::VOUCHED);
            graph.vouched.insert(method, (owner, method.imp()));
        }
    }
}

impl Class {
    /// The flags, with the traits worked out. May take the graph lock.
    #[inline]
    pub fn traits(self) -> Flags {
        let flags = self.flags();
        if flags.intersects(Flags::TRAITS_KNOWN | Flags::META) { flags } else { self.work_out_traits() }
    }

    #[cold]
    #[inline(never)]
    fn work_out_traits(self) -> Flags {
        let mut graph = graph::lock();
        derive_with_ancestors(&mut graph, self);
        self.flags()
    }
}

fn derive_with_ancestors(graph: &mut Graph, class: Class) {
    let unknown = class
        .superclass()
        .into_iter()
        .flat_map(Class::lineage)
        .take_while(|above| !above.is(Flags::TRAITS_KNOWN));
    for ancestor in unknown.collect::<Vec<_>>().into_iter().rev() {
        derive(graph, ancestor);
    }
    derive(graph, class);
}

/// Works the traits of `top` and its descendants out again, where they were known.
pub fn refresh(graph: &mut Graph, top: Class) {
    graph.walk(top, |graph, class| {
        let was_known = class.is(Flags::TRAITS_KNOWN);
        if was_known {
            derive_with_ancestors(graph, class);
        }
        was_known
    });
}

/// The class need not be loaded yet.
pub fn note_static_instances(graph: &mut Graph, class: Class) {
    if !class.is(Flags::HAS_STATIC_INSTANCES) {
        class.add_flags(Flags::HAS_STATIC_INSTANCES);
        refresh(graph, class);
    }
}

/// The superclass's traits are known.
fn derive(graph: &mut Graph, class: Class) {
    let superclass = class.superclass();
    let inherited = superclass.map_or(Flags::empty(), Class::flags);
    let metaclass = class.own_metaclass();
    metaclass.into_iter().chain([class]).for_each(|side| methods::decode(graph, side));
    let own = |graph: &mut Graph, selector: Known, is_class_method: bool| {
        let side = if is_class_method { metaclass? } else { class };
        side.is(Flags::HAS_TRAIT_METHODS).then(|| methods::own(graph, side, selector.id()))?
    };

    let mut markers = Flags::empty();
    markers.set(Flags::OPTS_IN_TO_COUNTING, own(graph, known::COUNTING_MARKER, false).is_some());
    markers.set(Flags::OPTS_IN_TO_ALLOCATION, own(graph, known::ALLOCATION_MARKER, true).is_some());
    let mut traits = Flags::TRAITS_KNOWN
        | markers
        | inherited & (Flags::OPTS_IN_TO_COUNTING | Flags::OPTS_IN_TO_ALLOCATION);
    for shortcut in &SHORTCUTS {
        let is_custom = own(graph, shortcut.selector, shortcut.is_class_method).map_or(
            inherited.contains(shortcut.custom),
            |method| {
                !markers.contains(shortcut.opt_in)
                    || graph.vouched.get(&method).is_none_or(|(_, imp)| *imp != method.imp())
            },
        );
        traits.set(shortcut.custom, is_custom);
        traits.set(shortcut.fast, !is_custom && traits.contains(shortcut.opt_in));
    }
    // `+alloc` calls `+allocWithZone:`.
    if !traits.contains(Flags::FAST_ALLOC_WITH_ZONE) {
        traits.remove(Flags::FAST_ALLOC);
    }
    if class.flags().intersects(Flags::UNCOUNTED | Flags::HAS_STATIC_INSTANCES) {
        traits.remove(Flags::FAST_RETAIN | Flags::FAST_RELEASE | Flags::FAST_AUTORELEASE);
    }

    let (constructor, destructor) =
        (own(graph, known::CXX_CONSTRUCT, false), own(graph, known::CXX_DESTRUCT, false));
    class.data().constructor.set(constructor.map(Method::record));
    class.data().destructor.set(destructor.map(Method::record));
    class.set_special_ancestors(
        constructor.map(|_| class).or_else(|| superclass?.constructing()),
        destructor.map(|_| class).or_else(|| superclass?.destructing()),
    );
    traits.set(Flags::NO_CONSTRUCTORS, class.constructing().is_none());
    traits.set(Flags::NO_DESTRUCTORS, class.destructing().is_none());
    class.change_flags(Flags::TRAITS, traits);
}
