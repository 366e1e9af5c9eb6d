//! A list that only grows, and that threads read with no lock. Its items never move.

use std::marker::PhantomData;
use std::sync::atomic::{AtomicPtr, Ordering};

enum Items<T> {
    One(T),
    Many(Box<[T]>),
}

struct Node<T> {
    older: *mut Node<T>,
    items: Items<T>,
}

pub struct AppendList<T>(AtomicPtr<Node<T>>, PhantomData<T>);

impl<T> Default for AppendList<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T> Node<T> {
    #[inline]
    fn items(&self) -> &[T] {
        match &self.items {
            Items::One(item) => std::slice::from_ref(item),
            Items::Many(items) => items,
        }
    }
}

impl<T> AppendList<T> {
    pub const fn new() -> Self {
        Self(AtomicPtr::new(std::ptr::null_mut()), PhantomData)
    }

    pub fn push(&self, item: T) -> &T {
        &self.publish(Items::One(item))[0]
    }

    pub fn push_batch(&self, items: impl IntoIterator<Item = T>) -> &[T] {
        let items: Box<[T]> = items.into_iter().collect();
        if items.is_empty() { &[] } else { self.publish(Items::Many(items)) }
    }

    fn publish(&self, items: Items<T>) -> &[T] {
        let node = Box::into_raw(Box::new(Node { older: std::ptr::null_mut(), items }));
        let _ = self.0.fetch_update(Ordering::AcqRel, Ordering::Acquire, |older| {
            // SAFETY: no one else has the node yet.
            unsafe { (*node).older = older };
            Some(node)
        });
        // SAFETY: a node lives as long as the list.
        unsafe { (*node).items() }
    }

    /// The batches, newest first.
    #[inline]
    pub fn batches(&self) -> impl Iterator<Item = &[T]> + Clone {
        // SAFETY: nodes are complete when published, and live as long as the list.
        let node = |pointer: *mut Node<T>| unsafe { pointer.as_ref() };
        std::iter::successors(node(self.0.load(Ordering::Acquire)), move |newer| node(newer.older))
            .map(Node::items)
    }

    /// The newest batch first, and each batch in its own order.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = &T> + Clone {
        self.batches().flatten()
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.load(Ordering::Relaxed).is_null()
    }
}

impl<T> Drop for AppendList<T> {
    fn drop(&mut self) {
        let mut next = *self.0.get_mut();
        while !next.is_null() {
            // SAFETY: `publish` made it from a box, and no reader is left.
            next = unsafe { Box::from_raw(next) }.older;
        }
    }
}
