//! Methods, ivars, properties and protocols as GCC's ABI and gnustep-1.x record them.

use super::legacy::Context;
use super::{Members, protocols};
use crate::abi::legacy as abi;
use crate::abi::{ProtocolList, Text, trailing};
use crate::classes::ivars::CompiledIvar;
use crate::encoding;
use crate::model::graph::{self, Graph};
use crate::model::{
    CompiledMethods, Ivar, MemberName, MethodDescription, MethodFlags, MethodRecord, Ownership, Property,
    Protocol, Section,
};
use crate::selector::{kept, names};
use std::ptr::from_ref;
use std::sync::atomic::{AtomicBool, Ordering};

/// The records that follow a list's header.
///
/// # Safety
/// There are `count` of type `T`.
unsafe fn entries<H, T: 'static>(
    header: &H,
    count: u32,
) -> impl ExactSizeIterator<Item = &'static T> + use<H, T> {
    // SAFETY: the caller's promise.
    unsafe { trailing(header, count as usize, size_of::<T>()) }
}

fn methods(list: usize) -> impl ExactSizeIterator<Item = &'static abi::Method> {
    // SAFETY: the address was taken from a list, whose methods follow it.
    unsafe {
        let list: &abi::MethodList = &*std::ptr::with_exposed_provenance(list);
        entries(list, list.count)
    }
}

fn decode(compiled: CompiledMethods) -> Vec<MethodRecord> {
    let record = |method: &abi::Method| {
        MethodRecord::new(
            names::intern_constant(method.name),
            method.imp,
            method.types,
            compiled.unit,
            MethodFlags::empty(),
        )
    };
    methods(compiled.list).map(record).collect()
}

static HAS_UNINDEXED_TYPES: AtomicBool = AtomicBool::new(false);

/// These ABIs' methods have no selector records, so a question about a name's types must call this
/// first.
#[inline]
pub fn index_method_types() {
    if HAS_UNINDEXED_TYPES.load(Ordering::Acquire) {
        let mut graph = graph::lock();
        for method in std::mem::take(&mut graph.unindexed_types).into_iter().flat_map(methods) {
            if let Some(types) = method.types {
                names::intern_constant(method.name).typed(types);
            }
        }
        HAS_UNINDEXED_TYPES.store(false, Ordering::Release);
    }
}

pub(super) fn members(
    graph: &mut Graph,
    lists: [Option<&'static abi::MethodList>; 2],
    property_lists: [Option<&'static abi::PropertyList>; 2],
    protocol_list: Option<&'static ProtocolList>,
    context: Context,
) -> Members {
    let lists = lists.map(|list| list.map(|list| from_ref(list).expose_provenance()));
    graph.unindexed_types.extend(lists.into_iter().flatten());
    HAS_UNINDEXED_TYPES.store(true, Ordering::Release);
    Members {
        methods: lists.map(|list| list.map(|list| CompiledMethods { list, unit: context.unit, decode })),
        properties: property_lists.map(|list| properties(list).collect()),
        protocols: protocols::adopt_list(graph, protocol_list, context.is_from_clang),
        load: lists[1]
            .and_then(|list| methods(list).find(|method| method.name == Text::new(c"load")))
            .map(|method| method.imp),
    }
}

fn bit_is_set(bitmap: usize, index: usize) -> bool {
    if bitmap & 1 != 0 {
        return index < 63 && bitmap >> (index + 1) & 1 != 0;
    }
    let words = std::ptr::with_exposed_provenance::<u32>(bitmap);
    // SAFETY: an even bitmap is null, or points to a count and that many words.
    !words.is_null()
        && unsafe { index / 32 < *words as usize && *words.add(1 + index / 32) >> (index % 32) & 1 != 0 }
}

/// `extension` is given for a class whose offsets may move.
pub(super) fn ivars(
    class: &abi::Class,
    extension: Option<&'static abi::ClassExtension>,
) -> Vec<CompiledIvar> {
    // SAFETY: the compiler put them after the list's header.
    let records: Vec<&abi::Ivar> =
        class.ivars.into_iter().flat_map(|list| unsafe { entries(list, list.count) }).collect();
    let offset = |ivar: &abi::Ivar| ivar.offset.load(Ordering::Relaxed) as isize;
    let describe = |(index, ivar): (usize, &&'static abi::Ivar)| {
        let end = records.get(index + 1).map_or(class.instance_size.abs(), |next| offset(next));
        let (size, alignment) =
            measure(ivar.types.map_or(&[], Text::bytes), (end - offset(ivar)).max(0) as usize);
        let ownership = match extension {
            Some(extension) if bit_is_set(extension.strong_ivars, index) => Ownership::Strong,
            Some(extension) if bit_is_set(extension.weak_ivars, index) => Ownership::Weak,
            _ => Ownership::Unknown,
        };
        // SAFETY: the array has an entry for each ivar.
        let variable = extension
            .filter(|extension| !extension.ivar_offsets.is_null())
            .map(|extension| unsafe { *extension.ivar_offsets.add(index) });
        CompiledIvar {
            ivar: Ivar {
                name: MemberName::new(ivar.name),
                types: ivar.types,
                offset: offset(ivar),
                ownership,
            },
            size,
            alignment,
            offset_variables: [Some(&ivar.offset), variable],
        }
    };
    records.iter().enumerate().map(describe).collect()
}

/// An ivar's size and alignment, which these ABIs do not record. `room` reaches to the next ivar.
/// An encoding says too little of packed structs, bit-fields and, from clang, vectors.
fn measure(types: &[u8], room: usize) -> (usize, usize) {
    let vector = if room >= 16 { 1 << room.trailing_zeros().min(6) } else { 1 };
    match types {
        [b'@' | b'#' | b':' | b'*' | b'^', ..] => (8, 8),
        [b'b', ..] => (room, 1),
        _ => match encoding::layout_of(types).ok().filter(|layout| layout.size != 0) {
            Some(layout) if types.len() == 1 => (layout.size, layout.align),
            Some(layout) if layout.size + 16 > room => (room, layout.align),
            _ => (room, vector),
        },
    }
}

fn properties(list: Option<&'static abi::PropertyList>) -> impl Iterator<Item = Property> {
    // SAFETY: the compiler put them after the list's header.
    list.into_iter().flat_map(|list| unsafe { entries(list, list.count) }).map(property)
}

fn property(record: &abi::Property) -> Property {
    let start = record.name.as_ptr();
    // SAFETY: after a zero byte come the name's offset, the attributes and the name.
    if let Some(attributes) = unsafe { (*start == 0).then(|| Text::from_ptr(start.add(2))) }.flatten() {
        // The offset is one byte, and wraps for long attributes.
        // SAFETY: the name follows the attributes' terminator.
        let name = unsafe { Text::from_ptr(attributes.as_ptr().add(attributes.bytes().len() + 1)) };
        return Property::new(name.unwrap_or(record.name), attributes);
    }
    Property::new(record.name, kept::keep_text(&attributes_from_flags(record)))
}

/// For the ABIs that record only flags and accessors.
fn attributes_from_flags(record: &abi::Property) -> Vec<u8> {
    let getter_types = record.getter_types.map_or(&[][..], Text::bytes);
    // The result's type comes before the frame's size and the two hidden arguments.
    let result =
        getter_types.iter().rposition(|byte| *byte == b'@').map_or(getter_types, |at| &getter_types[..at]);
    let result = &result[..result.iter().rposition(|byte| !byte.is_ascii_digit()).map_or(0, |last| last + 1)];
    let [flags, more, ..] = record.flags;
    let mut text = [b"T", result].concat();
    let simple = [
        (flags & 0x01, ",R"),
        (flags & 0x20, ",C"),
        (flags & 0x10 | more & 0x10, ",&"),
        (more & 0x08, ",W"),
        (flags & 0x40, ",N"),
    ];
    text.extend(simple.iter().filter(|(bit, _)| *bit != 0).flat_map(|(_, attribute)| attribute.bytes()));
    for (bit, attribute, name) in [(0x02, b",G", record.getter_name), (0x80, b",S", record.setter_name)] {
        if let Some(name) = name.filter(|_| flags & bit != 0) {
            text.extend(attribute.iter().chain(name.bytes()));
        }
    }
    text
}

pub(super) fn fill_protocol(protocol: Protocol, is_extended: bool) {
    // SAFETY: its version says that it has this form.
    let (record, extension) = unsafe {
        let object = protocol.as_object();
        let extension =
            is_extended.then(|| object.field::<abi::ProtocolExtension>(size_of::<abi::Protocol>() as isize));
        (object.field::<abi::Protocol>(0), extension)
    };
    let optional = extension.map_or([None, None], |extension| extension.optional_methods);
    for (is_required, lists) in [(true, record.methods), (false, optional)] {
        for (is_instance, list) in [true, false].into_iter().zip(lists) {
            // SAFETY: the compiler put them after the list's header.
            let descriptions =
                list.into_iter().flat_map(|list| unsafe { entries::<_, abi::Description>(list, list.count) });
            protocol.data().methods(Section { is_required, is_instance }).push_batch(descriptions.map(
                |description| {
                    let name = names::intern_constant(description.name);
                    let selector =
                        description.types.map_or_else(|| name.own_selector(), |types| name.typed(types));
                    MethodDescription {
                        selector,
                        types: description.types,
                        extended_types: description.types,
                    }
                },
            ));
        }
        let list = extension.and_then(|extension| extension.properties[usize::from(!is_required)]);
        protocol.data().properties(Section { is_required, is_instance: true }).push_batch(properties(list));
    }
}
