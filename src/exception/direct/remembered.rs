//! The rule of each call site that an exception has reached, in the images that are never unloaded.
//!
//! Locks: readers take none. `WRITER` is not held while a rule is decoded, which may lock the dynamic linker.

use std::ptr;
use std::sync::atomic::Ordering;

use super::rule::Rule;
use crate::cache::{Cache, Entry, HOME_SHIFT};
use crate::sys::lock::{Mutex, Rank};
use crate::sys::{arena, image};

/// An entry's value is its rule, or null if the site has none.
static RULES: Cache = Cache::new();
pub static WRITER: Mutex<()> = Mutex::new(Rank::UnwindRules, ());

fn key(return_address: usize) -> u64 {
    (return_address as u64) << HOME_SHIFT
}

#[inline(always)]
pub fn rule_at(return_address: usize) -> Option<&'static Rule> {
    let key = key(return_address);
    let entry = RULES.get_at_home(key).or_else(|| find_or_learn(return_address))?;
    // SAFETY: `find_or_learn` stored null, or a rule that is never freed.
    unsafe { entry.value.load(Ordering::Relaxed).cast::<Rule>().as_ref() }
}

#[inline(never)]
fn find_or_learn(return_address: usize) -> Option<&'static Entry> {
    RULES.get(key(return_address)).or_else(|| {
        let is_lasting = image::pinned_at(return_address).is_some()
            || image::own().is_some_and(|own| own.contains(return_address));
        // SAFETY: such an image is never unloaded.
        is_lasting.then(|| unsafe { learn(return_address) })
    })
}

/// # Safety
/// `return_address` is in an image that is never unloaded.
#[cold]
#[inline(never)]
unsafe fn learn(return_address: usize) -> &'static Entry {
    // SAFETY: the caller's promise.
    let rule = unsafe { Rule::decode(return_address) };
    let key = key(return_address);
    let _writing = WRITER.lock();
    RULES.get(key).unwrap_or_else(|| {
        let rule = rule.map_or(ptr::null(), |rule| arena::keep(rule));
        let entry =
            arena::keep(Entry { value: rule.cast_mut().cast::<std::ffi::c_void>().into(), key: key.into() });
        RULES.insert(entry);
        entry
    })
}
