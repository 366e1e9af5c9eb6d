//! Associated objects, in a side table under the `Associations` locks. A value is retained before
//! the lock is taken and released after it is given up, so its `-dealloc` may re-enter.

use crate::memory::pins::{self, Pins};
use crate::memory::{self, watchlist};
use crate::model::Id;
use crate::sys::lock::{Rank, SpinGuard};
use crate::sys::map::AddressMap;
use crate::sys::striped::striped;

const OWNS: usize = 1;
const COPIES: usize = 3;
const ATOMIC: usize = 0x300;

#[derive(Clone, Copy)]
struct Association {
    value: Id,
    policy: usize,
}

impl Association {
    /// The value, if the caller must now release it.
    fn let_go(self, pins: &mut Pins) -> Option<Id> {
        Some(self.value).filter(|_| self.policy & OWNS != 0).and_then(|value| pins.hand_over(value))
    }
}

pub struct Stripe {
    /// By owner, then by key.
    owners: AddressMap<AddressMap<Association>>,
    pub pins: Pins,
}

impl AsMut<Pins> for Stripe {
    fn as_mut(&mut self) -> &mut Pins {
        &mut self.pins
    }
}

striped!(pub STRIPES: Stripe = Stripe { owners: AddressMap::new(), pins: Pins::new() }, Rank::Associations);

#[inline(always)]
pub fn get(owner: Id, key: usize) -> Option<Id> {
    #[cold]
    #[inline(never)]
    fn keep_alive(stripe: SpinGuard<'static, Stripe>, owner: Id, value: Id) -> Id {
        memory::autorelease(pins::retain_found(stripe, || STRIPES.lock(owner.addr()), value))
    }
    if !watchlist::DISPOSAL.may_well_contain(owner) {
        return None;
    }
    let mut stripe = STRIPES.lock(owner.addr());
    let Association { value, policy } = *stripe.owners.get_mut(owner.addr())?.get_mut(key)?;
    Some(if policy & ATOMIC == 0 { value } else { keep_alive(stripe, owner, value) })
}

#[inline]
pub fn set(owner: Id, key: usize, value: Option<Id>, policy: usize) {
    let value = if policy & COPIES == OWNS {
        value.map(memory::retain)
    } else {
        crate::sys::unlikely();
        if policy & COPIES == COPIES { value.and_then(memory::copy) } else { value }
    };
    let mut stripe = STRIPES.lock(owner.addr());
    let old = stripe.replace(owner, key, value.map(|value| Association { value, policy }));
    let old = old.and_then(|old| old.let_go(&mut stripe.pins));
    drop(stripe);
    if let Some(old) = old {
        memory::release(old);
    }
}

impl Stripe {
    #[inline]
    fn replace(&mut self, owner: Id, key: usize, new: Option<Association>) -> Option<Association> {
        match (self.owners.get_mut(owner.addr()), new) {
            (Some(all), Some(new)) => match all.get_mut(key) {
                Some(old) => return Some(std::mem::replace(old, new)),
                None => all.insert(key, new),
            },
            (Some(all), None) => {
                let old = all.remove(key);
                if all.is_empty() {
                    self.discard(owner);
                }
                return old;
            }
            (None, Some(new)) => {
                self.owners.insert_with(owner.addr(), AddressMap::new);
                self.owners.get_mut(owner.addr())?.insert(key, new);
                watchlist::DISPOSAL.add(owner);
            }
            (None, None) => {}
        }
        None
    }

    #[inline]
    fn discard(&mut self, owner: Id) {
        self.owners.discard(owner.addr());
        watchlist::DISPOSAL.remove(owner);
    }
}

/// False if there were none. The releases may add new ones.
#[inline(always)]
pub fn remove_all(owner: Id) -> bool {
    #[inline(never)]
    fn release_rest(mut stripe: SpinGuard<Stripe>, mut rest: AddressMap<Association>) {
        rest.retain(|association| association.let_go(&mut stripe.pins).is_some());
        drop(stripe);
        rest.retain(|association| {
            memory::release(association.value);
            true
        });
    }
    let mut stripe = STRIPES.lock(owner.addr());
    let Stripe { owners, pins } = &mut *stripe;
    let Some(all) = owners.get_mut(owner.addr()) else { return false };
    let first = all.take_first().and_then(|association| association.let_go(pins));
    if all.is_empty() {
        stripe.discard(owner);
        drop(stripe);
    } else {
        let rest = std::mem::replace(all, AddressMap::new());
        stripe.discard(owner);
        release_rest(stripe, rest);
    }
    if let Some(first) = first {
        memory::release(first);
    }
    true
}
