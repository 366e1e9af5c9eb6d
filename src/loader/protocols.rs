//! Adopting protocol objects, compiled or made. The first of a name defines the protocol, unless it
//! is the empty one that a compiler emits for a mere declaration. Takes the graph lock.

use super::{gnustep2, legacy_members};
use crate::abi::{self, ProtocolHead, ProtocolList, Text};
use crate::model::graph::{self, Graph};
use crate::model::{Protocol, ProtocolData, registry};
use crate::sys::{arena, fatal};
use crate::{builtin, classes};
use std::sync::atomic::Ordering;

#[inline(always)]
pub fn if_ready(head: &'static ProtocolHead) -> Option<Protocol> {
    Protocol::if_adopted(head)
        .filter(|_| head.isa.load(Ordering::Relaxed).addr() == builtin::protocol_class().addr())
}

/// For a protocol that the program passes in before its image is loaded.
#[cold]
#[inline(never)]
pub fn adopt_early(head: &'static ProtocolHead) -> Protocol {
    if super::enter_image(std::ptr::from_ref(head).addr()).is_some() {
        adopt(&mut graph::lock(), head, false);
    }
    if_ready(head).unwrap_or_else(|| fatal!("{head:p} is not a protocol"))
}

/// `is_from_clang` tells the two forms of GCC's version apart.
pub(super) fn adopt(graph: &mut Graph, head: &'static ProtocolHead, is_from_clang: bool) -> Protocol {
    if let Some(protocol) = Protocol::if_adopted(head) {
        return protocol;
    }
    let version = head.isa.load(Ordering::Relaxed).addr();
    if !(2..=abi::gnustep2::PROTOCOL_VERSION).contains(&version) {
        fatal!("{:p} is not a protocol, or has the unknown ABI version {version}", head);
    }
    // SAFETY: until it is adopted, the word is the compiler's list.
    let parents = unsafe { head.link.load(Ordering::Relaxed).cast::<ProtocolList>().as_ref() };
    let known = registry::find_protocol(head.name);
    let protocol = Protocol::adopt(head, builtin::protocol_class().as_object(), |new| {
        known.unwrap_or_else(|| arena::keep(ProtocolData::new(new)))
    });
    let parents = adopt_list(graph, parents, is_from_clang);
    if protocol.data().is_empty() {
        parents.iter().rev().for_each(|parent| protocol.inherit(*parent));
        if version == abi::gnustep2::PROTOCOL_VERSION {
            gnustep2::fill_protocol(protocol);
        } else {
            legacy_members::fill_protocol(
                protocol,
                is_from_clang || version == abi::legacy::GNUSTEP1_PROTOCOL_VERSION,
            );
        }
        if !parents.is_empty() {
            classes::protocols::note_new_parents(graph, protocol);
        }
    }
    if known.is_none() {
        registry::bind_protocol(graph, head.name, protocol.data());
    }
    protocol
}

pub(super) fn adopt_list(
    graph: &mut Graph,
    list: Option<&'static ProtocolList>,
    is_from_clang: bool,
) -> Vec<Protocol> {
    ProtocolList::protocols(list).map(|head| adopt(graph, head, is_from_clang)).collect()
}

/// A protocol under construction, unless the name is taken.
pub fn make(name: Text) -> Option<Protocol> {
    if registry::find_protocol(name).is_some() {
        return None;
    }
    let name = crate::selector::kept::keep_text(name.bytes());
    let head = ProtocolHead { isa: Default::default(), name, link: Default::default() };
    // As large as the class says that its instances are.
    let object = arena::keep(abi::legacy::Protocol { head, methods: [None, None] });
    let protocol = Protocol::adopt(&object.head, builtin::protocol_class().as_object(), |new| {
        arena::keep(ProtocolData::new(new))
    });
    protocol.data().is_under_construction.store(true, Ordering::Relaxed);
    Some(protocol)
}

pub fn register(protocol: Protocol) {
    let mut graph = graph::lock();
    if protocol.data().is_under_construction.swap(false, Ordering::Relaxed)
        && registry::find_protocol(protocol.name()).is_none()
    {
        registry::bind_protocol(&mut graph, protocol.name(), protocol.data());
    }
}
