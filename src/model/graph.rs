//! The lock over the class graph: who inherits from whom, which methods are in force, and all
//! writing to caches. No user code runs under it.

use super::class::Links;
use super::{Class, Method, MethodRecord, Protocol};
use crate::abi::Imp;
use crate::sys::lock::{Mutex, MutexGuard, Rank};
use crate::sys::map::{Map, map};
use std::cell::UnsafeCell;

/// There is one, so a reference to it proves that the lock is held.
pub struct Graph {
    pub roots: Vec<Class>,
    /// The registered classes.
    pub classes: Vec<Class>,
    /// What caches hold for a missing method, by selector id and whether a resolver was asked.
    pub absences: Map<(u32, bool), Box<MethodRecord>>,
    /// The methods that a fast path stands in for: their class, and the IMP that opted in.
    pub vouched: Map<Method, (Class, Imp)>,
    /// Method lists of the older ABIs whose types are not yet filed under their selectors.
    pub unindexed_types: Vec<usize>,
    /// The protocols that have cached their conformance to others.
    pub protocols_with_answers: Vec<Protocol>,
    /// How many more bytes may go to permanent names for classes made at run time.
    pub room_for_made_names: usize,
    /// While sends are logged, they must all miss.
    pub is_logging: bool,
}

pub static GRAPH: Mutex<Graph> = Mutex::new(
    Rank::Graph,
    Graph {
        roots: Vec::new(),
        classes: Vec::new(),
        absences: map(),
        vouched: map(),
        unindexed_types: Vec::new(),
        protocols_with_answers: Vec::new(),
        room_for_made_names: 256 << 10,
        is_logging: false,
    },
);

#[inline]
pub fn lock() -> MutexGuard<'static, Graph> {
    GRAPH.lock()
}

/// Data that lies beside a class but belongs to the graph lock.
pub struct Guarded<T>(UnsafeCell<T>);

// SAFETY: every access borrows the one `Graph`.
unsafe impl<T: Send> Sync for Guarded<T> {}

impl<T> Guarded<T> {
    pub fn new(value: T) -> Self {
        Self(UnsafeCell::new(value))
    }
}

impl Graph {
    #[inline]
    pub fn links(&self, class: Class) -> &Links {
        // SAFETY: the borrow of the one `Graph` excludes writers.
        unsafe { &*class.data().links.0.get() }
    }

    #[inline]
    pub fn links_mut(&mut self, class: Class) -> &mut Links {
        // SAFETY: the borrow of the one `Graph` excludes all other access, and C never sees this.
        unsafe { &mut *class.data().links.0.get() }
    }

    /// Visits `top` and all its descendants, each after its superclass, passing over the
    /// descendants of a class for which `visit` says false. The metaclasses descend from their root
    /// class.
    #[inline(always)]
    pub fn walk(&mut self, top: Class, mut visit: impl FnMut(&mut Self, Class) -> bool) {
        let mut waiting = Vec::new();
        let mut next = Some(top);
        while let Some(class) = next {
            if visit(self, class) && !self.links(class).subclasses.is_empty() {
                waiting.extend_from_slice(&self.links(class).subclasses);
            }
            next = waiting.pop();
        }
    }

    fn siblings(&mut self, class: Class) -> &mut Vec<Class> {
        match class.superclass() {
            Some(superclass) => &mut self.links_mut(superclass).subclasses,
            None => &mut self.roots,
        }
    }

    /// Enters `class` among the subclasses of its superclass.
    pub fn attach(&mut self, class: Class) {
        let siblings = self.siblings(class);
        let place = siblings.len() as u32;
        siblings.push(class);
        self.links_mut(class).place_among_siblings = place;
    }

    pub fn detach(&mut self, class: Class) {
        let place = self.links(class).place_among_siblings;
        if let Some(moved) = remove_at(self.siblings(class), place) {
            self.links_mut(moved).place_among_siblings = place;
        }
    }

    pub fn enlist(&mut self, class: Class) {
        self.links_mut(class).place_in_class_list = self.classes.len() as u32;
        self.classes.push(class);
    }

    pub fn delist(&mut self, class: Class) {
        let place = std::mem::replace(&mut self.links_mut(class).place_in_class_list, u32::MAX);
        if place != u32::MAX
            && let Some(moved) = remove_at(&mut self.classes, place)
        {
            self.links_mut(moved).place_in_class_list = place;
        }
    }
}

/// Gives the class that took the place.
fn remove_at(classes: &mut Vec<Class>, place: u32) -> Option<Class> {
    classes.swap_remove(place as usize);
    classes.get(place as usize).copied()
}
