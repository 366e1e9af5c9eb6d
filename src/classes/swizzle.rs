//! Changing a method's IMP. Caches point to the method, so this is a store, whatever the number of
//! classes. Takes the `Implementations` lock, and the graph lock only for a method that a fast path
//! stands in for.

use super::traits;
use crate::abi::Imp;
use crate::model::{Method, MethodFlags, graph};
use crate::selector::Unit;
use crate::sys::lock::{Rank, SpinGuard, SpinLock};
use std::sync::atomic::{AtomicU64, Ordering};

/// Programs that keep IMPs look again when this changes.
#[unsafe(no_mangle)]
pub static objc_method_cache_version: AtomicU64 = AtomicU64::new(1);

pub static IMPLEMENTATIONS: SpinLock<()> = SpinLock::new(Rank::Implementations, ());

#[inline]
fn advance_version(_: SpinGuard<()>) {
    objc_method_cache_version.store(objc_method_cache_version.load(Ordering::Relaxed) + 1, Ordering::Release);
}

pub fn note_change() {
    advance_version(IMPLEMENTATIONS.lock());
}

/// Gives the old IMP.
#[inline]
pub fn set_implementation(method: Method, imp: Imp) -> Imp {
    let lock = IMPLEMENTATIONS.lock();
    let old = method.imp();
    method.set_imp(imp, Unit::UNKNOWN);
    advance_version(lock);
    follow_up(method);
    old
}

#[inline]
pub fn exchange_implementations(a: Method, b: Method) {
    let lock = IMPLEMENTATIONS.lock();
    let (imp, unit) = (a.imp(), a.unit());
    a.set_imp(b.imp(), b.unit());
    b.set_imp(imp, unit);
    advance_version(lock);
    follow_up(a);
    follow_up(b);
}

#[inline]
fn follow_up(method: Method) {
    #[cold]
    fn refresh_owner(method: Method) {
        let mut graph = graph::lock();
        if let Some(&(owner, _)) = graph.vouched.get(&method) {
            traits::refresh(&mut graph, owner.non_meta());
        }
    }
    if method.is(MethodFlags::VOUCHED) {
        refresh_owner(method);
    }
}
