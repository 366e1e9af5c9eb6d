//! Classes are made, changed, moved and disposed of. The model answers a send by walking up its
//! own hierarchy, with no cache.

use crate::api::*;
use proptest::prelude::*;
use proptest::sample::Index;
use std::collections::{BTreeMap, HashMap};

/// Enough to make caches grow and collide, and few enough that overrides are common.
const SELECTORS: usize = 20;
const ROOT: usize = 0;

/// A selector, on the instance side or the class side of some class.
#[derive(Clone, Copy, Debug)]
pub struct Choice {
    class: Index,
    class_side: bool,
    sel: usize,
}

#[derive(Clone, Debug)]
pub enum Step {
    NewClass(Index),
    Dispose(Index),
    SetSuperclass(Index, Index),
    Add(Choice, usize),
    Replace(Choice, usize),
    SetImplementation(Choice, usize),
    Exchange(Choice, Choice),
    Send(Choice),
    SendEverything,
}

pub fn step() -> impl Strategy<Value = Step> {
    let index = any::<Index>;
    let choice = || {
        (index(), any::<bool>(), prop_oneof![0..3_usize, 0..SELECTORS])
            .prop_map(|(class, class_side, sel)| Choice { class, class_side, sel })
    };
    prop_oneof![
        2 => index().prop_map(Step::NewClass),
        1 => index().prop_map(Step::Dispose),
        1 => (index(), index()).prop_map(|(class, superclass)| Step::SetSuperclass(class, superclass)),
        3 => (choice(), 0..ANSWERS).prop_map(|(choice, answer)| Step::Add(choice, answer)),
        2 => (choice(), 0..ANSWERS).prop_map(|(choice, answer)| Step::Replace(choice, answer)),
        2 => (choice(), 0..ANSWERS).prop_map(|(choice, answer)| Step::SetImplementation(choice, answer)),
        3 => (choice(), choice()).prop_map(|(first, second)| Step::Exchange(first, second)),
        4 => choice().prop_map(Step::Send),
        1 => Just(Step::SendEverything),
    ]
}

/// Where a method is, or where a search for one starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Place {
    class: usize,
    class_side: bool,
    sel: usize,
}

struct Class {
    real: Pointer,
    instance: Pointer,
    superclass: Option<usize>,
}

/// Everything in `classes` is alive in the runtime.
#[derive(Default)]
struct Model {
    classes: BTreeMap<usize, Class>,
    made: usize,
    answers: HashMap<Place, usize>,
}

impl Model {
    fn add_class(&mut self, real: Pointer, superclass: Option<usize>) {
        // SAFETY: the class has just been made.
        let instance = unsafe { class_createInstance(real, 0) };
        self.classes.insert(self.made, Class { real, instance, superclass });
        self.made += 1;
    }

    fn pick(&self, index: Index) -> usize {
        *self.classes.keys().nth(index.index(self.classes.len())).unwrap()
    }

    fn place(&self, Choice { class, class_side, sel }: Choice) -> Place {
        Place { class: self.pick(class), class_side, sel }
    }

    fn ancestry(&self, class: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(class), |class| self.classes[class].superclass)
    }

    /// The method that a search finds. The root's instance methods serve classes too.
    fn find(&self, start: Place) -> Option<Place> {
        let last_resort = Place { class: ROOT, class_side: false, ..start };
        let places = self.ancestry(start.class).map(|class| Place { class, ..start });
        places.chain([last_resort]).find(|place| self.answers.contains_key(place))
    }

    fn receiver(&self, place: Place) -> Pointer {
        let class = &self.classes[&place.class];
        if place.class_side { class.real } else { class.instance }
    }

    fn real_class(&self, place: Place) -> Pointer {
        // SAFETY: the receiver is alive.
        unsafe { object_getClass(self.receiver(place)) }
    }

    fn real_method(&self, place: Place) -> Pointer {
        // SAFETY: the class is alive.
        unsafe { class_getInstanceMethod(self.real_class(place), selector(place.sel)) }
    }

    fn check(&self, place: Place) {
        let expected = self.find(place).map(|found| self.answers[&found]);
        let sel = selector(place.sel);
        // SAFETY: the receiver and its class are alive.
        unsafe {
            assert_eq!(send(self.receiver(place), sel), expected, "{place:?}");
            assert_eq!(
                class_respondsToSelector(self.real_class(place), sel),
                expected.is_some(),
                "{place:?}"
            );
        }
    }

    fn dispose(&mut self, class: usize) {
        if self.classes.values().all(|other| other.superclass != Some(class)) {
            let Class { real, instance, .. } = self.classes.remove(&class).unwrap();
            // SAFETY: the class has no subclass, and this is its only instance.
            unsafe {
                objc_release(instance);
                objc_disposeClassPair(real);
            }
        }
    }

    fn take(&mut self, step: Step) {
        // SAFETY: only live classes, and methods just looked up in them, are passed.
        unsafe {
            match step {
                Step::NewClass(superclass) => {
                    let superclass = self.pick(superclass);
                    self.add_class(new_class(self.classes[&superclass].real), Some(superclass));
                }
                Step::Dispose(class) if self.pick(class) == ROOT => {}
                Step::Dispose(class) => self.dispose(self.pick(class)),
                Step::SetSuperclass(class, superclass) => {
                    let (class, new) = (self.pick(class), self.pick(superclass));
                    if self.ancestry(new).all(|ancestor| ancestor != class) {
                        let old = self.classes.get_mut(&class).unwrap().superclass.replace(new).unwrap();
                        let [class, new, old] = [class, new, old].map(|class| self.classes[&class].real);
                        assert_eq!(class_setSuperclass(class, new), old);
                    }
                }
                Step::Add(choice, answer) => {
                    let place = self.place(choice);
                    let added = class_addMethod(
                        self.real_class(place),
                        selector(place.sel),
                        imp(answer),
                        TYPES.as_ptr(),
                    );
                    assert_eq!(added, !self.answers.contains_key(&place));
                    self.answers.entry(place).or_insert(answer);
                }
                Step::Replace(choice, answer) => {
                    let place = self.place(choice);
                    let old = class_replaceMethod(
                        self.real_class(place),
                        selector(place.sel),
                        imp(answer),
                        TYPES.as_ptr(),
                    );
                    assert_eq!(old, self.answers.insert(place, answer).map_or(NIL, imp));
                }
                Step::SetImplementation(choice, answer) => {
                    let place = self.place(choice);
                    let old = method_setImplementation(self.real_method(place), imp(answer));
                    assert_eq!(
                        old,
                        self.find(place)
                            .and_then(|found| self.answers.insert(found, answer))
                            .map_or(NIL, imp)
                    );
                }
                Step::Exchange(first, second) => {
                    let places = [first, second].map(|choice| self.place(choice));
                    method_exchangeImplementations(self.real_method(places[0]), self.real_method(places[1]));
                    if let [Some(first), Some(second)] = places.map(|place| self.find(place)) {
                        self.answers.extend([(first, self.answers[&second]), (second, self.answers[&first])]);
                    }
                }
                Step::Send(choice) => self.check(self.place(choice)),
                Step::SendEverything => {
                    for (&class, class_side) in
                        self.classes.keys().flat_map(|class| [(class, false), (class, true)])
                    {
                        (0..SELECTORS).for_each(|sel| self.check(Place { class, class_side, sel }));
                    }
                }
            }
        }
    }
}

pub fn run(steps: Vec<Step>) {
    let mut model = Model::default();
    model.add_class(new_root(true), None);
    for step in steps.into_iter().chain([Step::SendEverything]) {
        model.take(step);
    }
    while !model.classes.is_empty() {
        (0..model.made).rev().for_each(|class| {
            if model.classes.contains_key(&class) {
                model.dispose(class);
            }
        });
    }
}
