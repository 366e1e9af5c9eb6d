//! The loader for clang's gnustep-2.x ABI, which passes a whole image at once.

use super::linker::{Dependent, warn_of_duplicate};
use super::{CategoryDescription, ClassDescription, LINKER, Members, Parent, enter_image, protocols, tasks};
use crate::abi::gnustep2 as abi;
use crate::abi::{ProtocolList, trailing};
use crate::classes::ivars::{CompiledIvar, CompiledSize};
use crate::classes::traits;
use crate::model::graph::{self, Graph};
use crate::model::{
    Class, CompiledMethods, Flags, Ivar, MemberName, MethodDescription, MethodFlags, MethodRecord, Ownership,
    Property, Protocol, Section,
};
use crate::selector::{Sel, Unit, known, names};
use crate::sys::fatal;
use crate::sys::image::{self, Image};
use std::ptr::from_ref;
use std::sync::atomic::Ordering;

pub fn load(init: &'static abi::Init) {
    let image = enter_image(from_ref(init).addr());
    if init.version != 0 {
        let place = image.map_or_else(|| "an image".into(), Image::to_string);
        fatal!("{place} has the unknown Objective-C ABI version {}", init.version);
    }
    let unit = names::register_unit(init.selectors.entries(), true);
    let mut linker = LINKER.lock();
    let mut graph = graph::lock();
    for record in init.protocols.entries().iter().filter(|record| record[1] != 0) {
        // SAFETY: an entry with a name is a protocol.
        protocols::adopt(&mut graph, unsafe { &*from_ref(record).cast() }, true);
    }
    for reference in init.protocol_references.entries() {
        // SAFETY: a reference is null or points to a protocol.
        if let Some(head) = unsafe { reference.load(Ordering::Relaxed).as_ref() } {
            let canonical = protocols::adopt(&mut graph, head, true).data().canonical;
            reference.store(from_ref(canonical.head()).cast_mut(), Ordering::Relaxed);
        }
    }
    for string in init.strings.entries().iter().filter(|string| !string.isa.is_null()) {
        // SAFETY: a string's isa is a class, though perhaps not loaded yet.
        traits::note_static_instances(&mut graph, unsafe { Class::at(string.isa) });
    }

    let mut dependents = Vec::new();
    for record in init.classes.entries().iter().filter(|record| !record.is_null()) {
        // SAFETY: the section lists classes.
        let class = unsafe { Class::at(*record) };
        if class.add_flags(Flags::LISTED).contains(Flags::LISTED) {
            // The dynamic linker has given this image another's class of the same name.
            warn_of_duplicate(class.name_text(), image::pinned_at(class.addr()), image);
        } else if !class.is_sealed() {
            dependents.push(Dependent::Subclass(describe_class(&mut graph, class, unit, image)));
        }
    }
    for record in init.categories.entries() {
        if let (Some(name), Some(class_name)) = (record.name, record.class_name) {
            let lists = [record.instance_methods, record.class_methods];
            let members = members(
                &mut graph,
                lists,
                [record.properties, record.class_properties],
                record.protocols,
                unit,
            );
            let address = from_ref(record).addr();
            dependents.push(Dependent::Category(CategoryDescription {
                address,
                name,
                class_name,
                members,
                image,
            }));
        }
    }
    for alias in init.aliases.entries() {
        if let (Some(name), Some(class)) = (alias.name, alias.reference.filter(|class| !class.is_null())) {
            // SAFETY: a reference that is not null points to a class.
            dependents.push(Dependent::Alias(name, unsafe { Class::at(*class) }));
        }
    }
    drop(graph);
    linker.offer(dependents.into_iter().map(|dependent| (dependent, None)));
    drop(linker);
    tasks::run();
}

/// A copy of the compiler's record.
///
/// # Safety
/// `class` is a gnustep-2 class, not yet sealed.
unsafe fn record_of(class: Class) -> abi::Class {
    // SAFETY: the caller's promise.
    unsafe { std::ptr::with_exposed_provenance::<abi::Class>(class.addr()).read() }
}

/// Links a class that is used before its image's turn, as from another library's initialiser, and
/// the superclasses that it needs. Does nothing for a pointer that is no such class.
#[cold]
pub fn load_early(class: Class) {
    let is_in_image = |address: usize| address.is_multiple_of(8) && image::locate(address).is_some();
    let is_compiled_class = |class: &Class| {
        // SAFETY: memory in an image can be read, and the rest is checked before it is followed.
        is_in_image(class.addr())
            && unsafe {
                let record = record_of(*class);
                record.info == 0
                    && record.name.is_some()
                    && is_in_image(record.isa.addr())
                    && (*record.isa).info == abi::INFO_METACLASS
            }
    };
    let mut chain: Vec<(Class, Option<&'static Image>)> = Vec::new();
    for class in class.lineage().take_while(|class| !class.is_sealed() && is_compiled_class(class)) {
        if chain.iter().any(|(seen, _)| *seen == class) {
            fatal!("cannot load class {class}: its superclasses form a cycle");
        }
        chain.push((class, enter_image(class.addr())));
    }
    let mut linker = LINKER.lock();
    for (class, image) in chain.into_iter().rev().filter(|(class, _)| !class.is_sealed()) {
        let description = describe_class(&mut graph::lock(), class, Unit::UNKNOWN, image);
        if matches!(description.parent, Parent::At(superclass) if !superclass.is_sealed()) {
            fatal!("cannot load class {class}: its superclass is missing, or is not a class");
        }
        linker.offer([(Dependent::Subclass(description), None)]);
    }
}

fn describe_class(
    graph: &mut Graph,
    class: Class,
    unit: Unit,
    image: Option<&'static Image>,
) -> ClassDescription {
    // SAFETY: the callers pass unsealed classes of this ABI, whose links are classes too.
    let (record, metaclass, meta_record, parent) = unsafe {
        let record = record_of(class);
        let parent =
            if record.superclass.is_null() { Parent::Root } else { Parent::At(Class::at(record.superclass)) };
        (record, Class::at(record.isa), record.isa.read(), parent)
    };
    // SAFETY: the compiler put them after the list's header.
    let ivars = record
        .ivars
        .into_iter()
        .flat_map(|list| unsafe { trailing::<_, abi::Ivar>(list, list.count as usize, list.stride) });
    let ivars = ivars.map(|ivar| CompiledIvar {
        ivar: Ivar {
            name: MemberName::new(ivar.name),
            types: ivar.types,
            offset: ivar.offset.load(Ordering::Relaxed) as isize,
            ownership: [Ownership::Unknown, Ownership::Strong, Ownership::Weak, Ownership::Unretained]
                [ivar.flags as usize & 3],
        },
        size: ivar.size as usize,
        alignment: 1 << (ivar.flags >> 3 & 0x3F).min(30),
        offset_variables: [Some(ivar.offset), None],
    });
    let mut ivars: Vec<_> = ivars.collect();
    let size = separate_bit_fields(&mut ivars, record.instance_size.unsigned_abs());
    let (lists, properties) =
        ([record.methods, meta_record.methods], [record.properties, meta_record.properties]);
    ClassDescription {
        class,
        metaclass,
        name: class.name_text(),
        parent,
        size: CompiledSize::Added(size),
        ivars,
        members: members(graph, lists, properties, record.protocols, unit),
        image,
    }
}

/// This ABI describes a bit-field as its whole declared type, which may reach into the next ivars.
/// Moves those on, so that access by reflection touches no neighbour, and returns the new size.
fn separate_bit_fields(ivars: &mut [CompiledIvar], size: usize) -> usize {
    let (mut shift, mut end) = (0, isize::MIN);
    for together in ivars.chunk_by_mut(|one, next| one.ivar.offset == next.ivar.offset) {
        let offset = together[0].ivar.offset;
        let overlap = end.saturating_sub(offset).max(0) as usize;
        let alignment = together.iter().fold(1, |most, compiled| compiled.alignment.max(most));
        // Only a bit-field starts off its type's alignment, and it needs none.
        let is_aligned = offset % alignment.min(8) as isize == 0;
        shift = overlap.max(shift).next_multiple_of(if is_aligned { alignment } else { 1 });
        for compiled in together {
            compiled.ivar.offset += shift as isize;
            end = end.max(compiled.ivar.offset + compiled.size as isize);
        }
    }
    (size + shift.next_multiple_of(8)).max((end.max(0) as usize).next_multiple_of(8))
}

fn methods(list: &'static abi::MethodList) -> impl ExactSizeIterator<Item = &'static abi::Method> {
    // SAFETY: the compiler put them after the list's header.
    unsafe { trailing(list, list.count as usize, list.stride) }
}

fn decode(compiled: CompiledMethods) -> Vec<MethodRecord> {
    // SAFETY: `members` took the address from a list.
    let list = unsafe { &*std::ptr::with_exposed_provenance(compiled.list) };
    let record = |method: &abi::Method| {
        let sel = Sel::of(method.selector);
        MethodRecord::new(sel.name(), method.imp, sel.types(), compiled.unit, MethodFlags::empty())
    };
    methods(list).map(record).collect()
}

fn properties(list: Option<&'static abi::PropertyList>) -> impl Iterator<Item = Property> {
    list.into_iter()
        // SAFETY: the compiler put them after the list's header.
        .flat_map(|list| unsafe {
            trailing::<_, abi::Property>(list, list.count as usize, list.stride as usize)
        })
        .map(|property| Property::new(property.name, property.attributes))
}

fn members(
    graph: &mut Graph,
    lists: [Option<&'static abi::MethodList>; 2],
    property_lists: [Option<&'static abi::PropertyList>; 2],
    protocol_list: Option<&'static ProtocolList>,
    unit: Unit,
) -> Members {
    let is_load = |method: &&abi::Method| Sel::of(method.selector).id() == known::LOAD.id();
    Members {
        methods: lists.map(|list| {
            list.map(|list| CompiledMethods { list: from_ref(list).expose_provenance(), unit, decode })
        }),
        properties: property_lists.map(|list| properties(list).collect()),
        protocols: protocols::adopt_list(graph, protocol_list, true),
        load: lists[1].and_then(|list| methods(list).find(is_load)).map(|method| method.imp),
    }
}

pub(super) fn fill_protocol(protocol: Protocol) {
    // SAFETY: its version says that it has this form.
    let record: &abi::Protocol = unsafe { protocol.as_object().field(0) };
    for (is_required, is_instance) in [(true, true), (true, false), (false, true), (false, false)] {
        let section = Section { is_required, is_instance };
        let (optional, for_class) = (usize::from(!is_required), usize::from(!is_instance));
        let descriptions = record.methods[optional * 2 + for_class]
            .into_iter()
            // SAFETY: the compiler put them after the list's header.
            .flat_map(|list| unsafe {
                trailing::<_, abi::Description>(list, list.count as usize, list.stride as usize)
            });
        protocol.data().methods(section).push_batch(descriptions.map(|description| {
            let selector = Sel::of(description.selector);
            MethodDescription {
                selector,
                types: selector.types(),
                extended_types: description.extended_types,
            }
        }));
        protocol
            .data()
            .properties(section)
            .push_batch(properties(record.properties[for_class * 2 + optional]));
    }
}
