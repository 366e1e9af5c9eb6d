//! Objects are retained, released, pooled, weakly referenced and associated. The model keeps no
//! counts: it counts an object's owners, and the object dies when it has none.

use crate::api::*;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use std::cell::Cell;
use std::collections::BTreeMap;

const WEAK_VARIABLES: usize = 4;
const KEYS: usize = 3;
/// `OBJC_ASSOCIATION_RETAIN_NONATOMIC` and `OBJC_ASSOCIATION_RETAIN`.
const POLICIES: [usize; 2] = [1, 0x301];

/// An `Index` picks one of the references that the test owns, or an open pool.
#[derive(Clone, Debug)]
pub enum Step {
    New,
    Retain(Index),
    Release(Index),
    Autorelease(Index),
    ChangeClass(Index),
    PushPool,
    PopPool(Index),
    StoreWeak(usize, Option<Index>),
    CopyWeak(usize, usize),
    Associate { owner: Index, key: usize, value: Option<Index>, policy: usize },
    RemoveAssociations(Index),
}

pub fn step() -> impl Strategy<Value = Step> {
    let index = any::<Index>;
    let maybe = || prop::option::weighted(0.8, index());
    prop_oneof![
        4 => Just(Step::New),
        2 => index().prop_map(Step::Retain),
        3 => index().prop_map(Step::Release),
        2 => index().prop_map(Step::Autorelease),
        1 => index().prop_map(Step::ChangeClass),
        1 => Just(Step::PushPool),
        1 => index().prop_map(Step::PopPool),
        2 => (0..WEAK_VARIABLES, maybe()).prop_map(|(variable, object)| Step::StoreWeak(variable, object)),
        1 => (0..WEAK_VARIABLES, 1..WEAK_VARIABLES).prop_map(|(to, gap)| Step::CopyWeak(to, (to + gap) % WEAK_VARIABLES)),
        3 => (index(), 0..KEYS, maybe(), select(&POLICIES[..]))
            .prop_map(|(owner, key, value, policy)| Step::Associate { owner, key, value, policy }),
        1 => index().prop_map(Step::RemoveAssociations),
    ]
}

/// An object is known by its address, which is forgotten when it dies.
#[derive(Default)]
struct Model {
    classes: [Pointer; 2],
    alive: Vec<Pointer>,
    owned: Vec<Pointer>,
    /// Each open pool's token and contents.
    pools: Vec<(Pointer, Vec<Pointer>)>,
    associations: BTreeMap<(Pointer, usize), Pointer>,
    weak: [Pointer; WEAK_VARIABLES],
    real_weak: Box<[Cell<Pointer>; WEAK_VARIABLES]>,
}

impl Model {
    fn owners(&self, object: Pointer) -> usize {
        let pooled = self.pools.iter().flat_map(|(_, contents)| contents);
        self.owned
            .iter()
            .chain(pooled)
            .chain(self.associations.values())
            .filter(|&&owned| owned == object)
            .count()
    }

    fn pick(&self, index: Option<Index>) -> Pointer {
        index.filter(|_| !self.owned.is_empty()).map_or(NIL, |index| *index.get(&self.owned))
    }

    fn give_up(&mut self, index: Index) -> Pointer {
        self.owned.swap_remove(index.index(self.owned.len()))
    }

    fn take(&mut self, step: Step) {
        // SAFETY: only nil, owned objects, open pools and weak variables in use are passed.
        unsafe {
            match step {
                Step::New => {
                    let object = class_createInstance(self.classes[0], 0);
                    self.alive.push(object);
                    self.owned.push(object);
                }
                Step::PushPool => self.pools.push((objc_autoreleasePoolPush(), Vec::new())),
                Step::PopPool(index) => {
                    if !self.pools.is_empty() {
                        objc_autoreleasePoolPop(self.pools.split_off(index.index(self.pools.len()))[0].0);
                    }
                }
                Step::StoreWeak(variable, object) => {
                    self.weak[variable] = self.pick(object);
                    assert_eq!(
                        objc_storeWeak(self.real_weak[variable].as_ptr(), self.weak[variable]),
                        self.weak[variable]
                    );
                }
                Step::CopyWeak(to, from) => {
                    objc_destroyWeak(self.real_weak[to].as_ptr());
                    objc_copyWeak(self.real_weak[to].as_ptr(), self.real_weak[from].as_ptr());
                    self.weak[to] = self.weak[from];
                }
                _ if self.owned.is_empty() => {}
                Step::Retain(index) => self.owned.push(objc_retain(self.pick(Some(index)))),
                Step::Release(index) => objc_release(self.give_up(index)),
                Step::Autorelease(index) => {
                    if self.pools.is_empty() {
                        self.take(Step::PushPool);
                    }
                    let object = objc_autorelease(self.give_up(index));
                    self.pools.last_mut().unwrap().1.push(object);
                }
                Step::ChangeClass(index) => {
                    self.classes.reverse();
                    object_setClass(self.pick(Some(index)), self.classes[0]);
                }
                Step::Associate { owner, key, value, policy } => {
                    let (owner, value) = (self.pick(Some(owner)), self.pick(value));
                    objc_setAssociatedObject(owner, key, value, policy);
                    self.associations.insert((owner, key), value);
                }
                Step::RemoveAssociations(index) => {
                    let object = self.pick(Some(index));
                    objc_removeAssociatedObjects(object);
                    self.associations.retain(|&(owner, _), _| owner != object);
                }
            }
        }
    }

    /// Lets the objects without an owner die, and checks that the same ones really did.
    fn check_deaths(&mut self) {
        let mut expected = Vec::new();
        while let Some(index) = self.alive.iter().position(|&object| self.owners(object) == 0) {
            let dead = self.alive.swap_remove(index);
            self.associations.retain(|&(owner, _), _| owner != dead);
            self.weak = self.weak.map(|object| if object == dead { NIL } else { object });
            expected.push(dead);
        }
        let mut died = DEATHS.take();
        died.sort();
        expected.sort();
        assert_eq!(died, expected);
    }

    fn check_survivors(&self) {
        // SAFETY: `check_deaths` has shown that these objects are alive.
        unsafe {
            for &object in &self.alive {
                assert_eq!(object_getRetainCount_np(object), self.owners(object));
            }
            for (variable, &expected) in self.real_weak.iter().zip(&self.weak) {
                assert_eq!(objc_loadWeakRetained(variable.as_ptr()), expected);
                objc_release(expected);
            }
            let pool = objc_autoreleasePoolPush();
            for (&object, key) in self.alive.iter().flat_map(|object| (0..KEYS).map(move |key| (object, key)))
            {
                assert_eq!(
                    objc_getAssociatedObject(object, key),
                    *self.associations.get(&(object, key)).unwrap_or(&NIL)
                );
            }
            objc_autoreleasePoolPop(pool);
        }
    }

    /// Drops every reference, breaking cycles of associations first.
    fn finish(mut self) {
        // SAFETY: the objects are alive, since the test owns them all until it releases them.
        unsafe {
            self.owned.extend(self.alive.iter().map(|&object| objc_retain(object)));
            self.alive.iter().for_each(|&object| objc_removeAssociatedObjects(object));
            self.associations.clear();
            self.pools.drain(..).rev().for_each(|(token, _)| objc_autoreleasePoolPop(token));
            self.owned.drain(..).for_each(|object| objc_release(object));
            self.check_deaths();
            self.check_survivors();
            self.real_weak.iter().for_each(|variable| objc_destroyWeak(variable.as_ptr()));
        }
    }
}

pub fn run(fast_counting: bool, steps: Vec<Step>) {
    DEATHS.take();
    let root = new_root(fast_counting);
    // SAFETY: the root has just been made.
    let mut model = Model { classes: [root, unsafe { new_class(root) }], ..Model::default() };
    for step in steps {
        model.take(step);
        model.check_deaths();
        model.check_survivors();
    }
    model.finish();
}
