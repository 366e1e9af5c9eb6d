//! A map from bytes to values that are made once and kept for good.
//!
//! It is a hash trie that only grows: a node is published by one compare-and-swap into an empty
//! link, and never moves. So it needs no lock, and is whole at any moment when `fork` may copy it.

use std::hash::BuildHasher;
use std::ptr::null_mut;
use std::sync::atomic::{AtomicPtr, Ordering};

const BITS_PER_LEVEL: u32 = 4;
const LINKS: usize = 1 << BITS_PER_LEVEL;

pub struct Interned<V> {
    links: [AtomicPtr<Node<V>>; LINKS],
}

struct Node<V> {
    hash: u64,
    key: Box<[u8]>,
    value: V,
    below: Interned<V>,
}

pub fn hash(bytes: &[u8]) -> u64 {
    foldhash::fast::FixedState::default().hash_one(bytes)
}

impl<V: Sync> Interned<V> {
    pub const fn new() -> Self {
        Self { links: [const { AtomicPtr::new(null_mut()) }; LINKS] }
    }

    /// Threads that race may each call `make`; all get the one value that is kept.
    pub fn get(&'static self, key: &[u8], make: impl Fn() -> V) -> &'static V {
        let hash = hash(key);
        let (mut level, mut path) = (self, hash);
        loop {
            let link = &level.links[path as usize % LINKS];
            // SAFETY: a published node is complete, and is never freed.
            match unsafe { link.load(Ordering::Acquire).as_ref() } {
                Some(node) if node.hash == hash && *node.key == *key => return &node.value,
                Some(node) => (level, path) = (&node.below, path.rotate_right(BITS_PER_LEVEL)),
                None => Self::offer(link, hash, key, &make),
            }
        }
    }

    #[cold]
    fn offer(link: &AtomicPtr<Node<V>>, hash: u64, key: &[u8], make: &impl Fn() -> V) {
        let node = Box::into_raw(Box::new(Node { hash, key: key.into(), value: make(), below: Self::new() }));
        if link.compare_exchange(null_mut(), node, Ordering::Release, Ordering::Relaxed).is_err() {
            // SAFETY: no other thread has seen the node.
            drop(unsafe { Box::from_raw(node) });
        }
    }
}
