//! A writer that publishes, grows and removes, against a reader that takes no lock.

use super::{explore, race};
use crate::cache::{Cache, Entry, HOME_SHIFT};
use loom::sync::atomic::{AtomicBool, AtomicPtr, AtomicU64, Ordering};

const fn key(home: u64) -> u64 {
    1 << 63 | home << 32 | home << HOME_SHIFT
}

/// Loom reports a read of it that is not ordered after this.
fn entry(home: u64, value: usize) -> &'static Entry {
    let value = AtomicPtr::new(std::ptr::without_provenance_mut(value));
    Box::leak(Box::new(Entry { value, key: AtomicU64::new(key(home)) }))
}

fn value_at(cache: &Cache, home: u64) -> Option<usize> {
    cache.get(key(home)).map(|entry| entry.value.load(Ordering::Relaxed).addr())
}

/// With entries for `homes` in place, `change` races with a lookup of `home`. That may miss or find
/// the old value, but finds `new` once the change has returned.
fn model(homes: &'static [u64], change: fn(&Cache), home: u64, new: Option<usize>) {
    explore(2, move || {
        // The first table makes the vacant entry, which is a constant in the runtime.
        Cache::default().insert(entry(0, 0));
        let (cache, has_returned) = (Cache::default(), AtomicBool::new(false));
        homes.iter().for_each(|home| cache.insert(entry(*home, *home as usize)));
        let old = value_at(&cache, home);
        let write = || {
            change(&cache);
            has_returned.store(true, Ordering::Release);
        };
        let read = || {
            let is_late = has_returned.load(Ordering::Acquire);
            let found = value_at(&cache, home);
            assert!(found == new || !is_late && (found.is_none() || found == old), "found {found:?}");
        };
        race([&read, &write]);
        for other in homes.iter().filter(|other| **other != home) {
            assert_eq!(value_at(&cache, *other), Some(*other as usize));
        }
    });
}

/// With homes 1 and 2 taken in a table of eight, this doubles it.
fn grow(cache: &Cache) {
    cache.insert(entry(9, 9));
    assert_eq!(cache.size(), 16);
}

#[test]
fn first_table() {
    model(&[], |cache| cache.insert(entry(5, 5)), 5, Some(5));
}

#[test]
fn insertion_at_home() {
    model(&[1], |cache| cache.insert(entry(5, 5)), 5, Some(5));
}

#[test]
fn insertion_in_the_second_slot() {
    let insert = |cache: &Cache| {
        cache.insert(entry(9, 9));
        assert_eq!(cache.size(), 8);
    };
    model(&[1], insert, 9, Some(9));
}

#[test]
fn growth_against_a_key_past_the_old_table() {
    model(&[1, 2], grow, 9, Some(9));
}

#[test]
fn growth_against_an_old_key() {
    model(&[1, 2], grow, 2, Some(2));
}

#[test]
fn removal() {
    model(&[1, 2], |cache| cache.remove(key(2)), 2, None);
}

#[test]
fn flush() {
    model(&[2], |cache| cache.retain(|_| false), 2, None);
}

#[test]
fn replacement_does_not_come_back_from_an_outgrown_table() {
    let replace = |cache: &Cache| {
        grow(cache);
        cache.remove(key(2));
        cache.insert(entry(2, 20));
    };
    model(&[1, 2], replace, 2, Some(20));
}

#[test]
fn growth_for_several_at_once() {
    let add = |cache: &Cache| {
        cache.insert_all(&[entry(3, 3), entry(17, 17)]);
        assert_eq!(cache.size(), 32);
    };
    model(&[1, 2], add, 17, Some(17));
}
