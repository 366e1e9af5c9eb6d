//! Which protocols a class conforms to. Answers, both ways, stay in the class's side cache.

use super::methods::keep_only_methods;
use crate::cache::{Cache, Entry};
use crate::model::graph::{self, Graph};
use crate::model::{Class, Protocol};
use std::sync::atomic::Ordering;

#[inline(always)]
fn answer_in(cache: &Cache, protocol: Protocol) -> Option<bool> {
    cache.get(protocol.data().key()).map(is_yes)
}

#[inline(always)]
fn is_yes(answer: &Entry) -> bool {
    !answer.value.load(Ordering::Relaxed).is_null()
}

/// What `conforms` would say, if it is at hand.
#[inline(always)]
pub fn known_conformance(class: Class, protocol: Protocol) -> Option<bool> {
    class.data_if_sealed()?.side_cache.get_at_home(protocol.data().key()).map(is_yes)
}

#[inline(always)]
fn cached(class: Class, protocol: Protocol) -> Option<bool> {
    answer_in(&class.data().side_cache, protocol)
}

/// `Protocol::conforms_to`, remembered. May take the graph lock.
#[inline(always)]
pub fn protocol_conforms(heir: Protocol, protocol: Protocol) -> bool {
    #[cold]
    #[inline(never)]
    fn search_and_remember(heir: Protocol, protocol: Protocol) -> bool {
        let mut graph = graph::lock();
        let cache = &heir.data().conformance;
        answer_in(cache, protocol).unwrap_or_else(|| {
            if cache.size() == 0 {
                graph.protocols_with_answers.push(heir);
            }
            let answer = heir.conforms_to(protocol);
            cache.insert(protocol.data().answer(answer));
            answer
        })
    }
    answer_in(&heir.data().conformance, protocol).unwrap_or_else(|| search_and_remember(heir, protocol))
}

/// Superclasses count. May take the graph lock.
#[inline(always)]
pub fn conforms(class: Class, protocol: Protocol) -> bool {
    #[cold]
    #[inline(never)]
    fn search_and_remember(class: Class, protocol: Protocol) -> bool {
        let _graph = graph::lock();
        cached(class, protocol).unwrap_or_else(|| {
            let answer = class
                .lineage()
                .find_map(|class| {
                    declares(class, protocol).then_some(true).or_else(|| cached(class, protocol))
                })
                .unwrap_or(false);
            class.data().side_cache.insert(protocol.data().answer(answer));
            answer
        })
    }
    cached(class, protocol).unwrap_or_else(|| search_and_remember(class, protocol))
}

/// Superclasses do not count.
pub fn declares(class: Class, protocol: Protocol) -> bool {
    class.data().protocols.iter().any(|own| own.conforms_to(protocol))
}

pub fn add(graph: &mut Graph, class: Class, protocols: Vec<Protocol>) {
    let is_new = |protocol: &Protocol| !class.data().protocols.iter().any(|own| own.is_same(*protocol));
    let added = protocols.into_iter().filter(is_new).map(Protocol::put_to_use);
    if !class.add_members(|data| &data.protocols, added).is_empty() {
        keep_only_methods(graph, class);
    }
}

/// For when a protocol gains parents late.
pub fn note_new_parents(graph: &mut Graph, protocol: Protocol) {
    protocol.data().conformance.retain(|_| false);
    if !protocol.data().is_in_use.load(Ordering::Relaxed) {
        return;
    }
    graph.protocols_with_answers.iter().for_each(|heir| heir.data().conformance.retain(|_| false));
    for root in graph.roots.clone() {
        keep_only_methods(graph, root);
    }
}
