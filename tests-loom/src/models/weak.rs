//! Weak loads, stores and copies against the last release.

use super::{explore, race};
use crate::memory::{self, watchlist, weak};
use crate::model::{Flags, Id, IdSlot, Object};

const FAST: Flags = Flags::FAST_RETAIN.union(Flags::OPTS_IN_TO_COUNTING);
const OWN_RETAIN: Flags = Flags::CUSTOM_RETAIN.union(Flags::OPTS_IN_TO_COUNTING);

/// Two objects in different stripes, each with one strong reference, and a variable that is nil.
struct World {
    objects: [Object; 2],
    variable: IdSlot,
}

impl World {
    fn first(&self) -> Id {
        self.objects[0].id()
    }

    fn second(&self) -> Id {
        self.objects[1].id()
    }

    fn refer_to_first(&self) {
        weak::init(&self.variable, Some(self.first()));
    }
}

/// `body` must release the first object, which must then have died, with no weak reference left.
fn model(flags: Flags, body: fn(&World)) {
    explore(2, move || {
        // Made before any thread starts, so that making them orders nothing.
        let _ = (&*watchlist::BUCKET, &*weak::STRIPES);
        let world =
            World { objects: [0, 1].map(|stripe| Object::new(flags, stripe)), variable: IdSlot::default() };
        body(&world);
        assert!(world.first().is_freed(), "the object leaked");
        assert_ne!(weak::load(&world.variable), Some(world.first()));
    });
}

/// Loads, and uses what it gets until it has run `meanwhile`.
fn load_and(variable: &IdSlot, meanwhile: impl FnOnce()) {
    let loaded = weak::load(variable);
    meanwhile();
    loaded.into_iter().for_each(memory::release);
}

fn load_against_last_release(world: &World) {
    world.refer_to_first();
    race([&|| memory::release(world.first()), &|| load_and(&world.variable, || ())]);
}

fn load_then_destroy_against_last_release(world: &World) {
    world.refer_to_first();
    race([&|| memory::release(world.first()), &|| {
        load_and(&world.variable, || weak::destroy(&world.variable))
    }]);
}

/// Both threads own the object, and the one that makes the weak reference may not be the last.
fn first_reference_against_other_owner(world: &World) {
    memory::retain(world.first());
    let refer_and_let_go = || {
        world.refer_to_first();
        memory::release(world.first());
        load_and(&world.variable, || ());
    };
    race([&|| memory::release(world.first()), &refer_and_let_go]);
}

fn load_against_store_and_last_release(world: &World) {
    world.refer_to_first();
    let replace = || {
        weak::store(&world.variable, Some(world.second()));
        memory::release(world.first());
    };
    race([&replace, &|| load_and(&world.variable, || ())]);
    assert_eq!(weak::load(&world.variable), Some(world.second()));
}

/// The variable's cell is given up, and taken for another variable, while the copy is under way.
fn copy_against_reuse_of_the_cell(world: &World) {
    world.refer_to_first();
    let (stranger, other, copy) =
        (Object::new(world.first().flags(), 0), IdSlot::default(), IdSlot::default());
    let reuse = || {
        weak::store(&world.variable, None);
        memory::release(world.first());
        weak::init(&other, Some(stranger.id()));
    };
    race([&reuse, &|| weak::copy(&copy, &world.variable)]);
    assert_eq!(weak::load(&copy), None);
}

macro_rules! for_each_kind_of_class {
    ($($scenario:ident)*) => {$(
        mod $scenario {
            #[test]
            fn on_the_fast_path() {
                super::model(super::FAST, super::$scenario);
            }

            #[test]
            fn with_its_own_retain() {
                super::model(super::OWN_RETAIN, super::$scenario);
            }
        }
    )*};
}

for_each_kind_of_class! {
    load_against_last_release
    load_then_destroy_against_last_release
    first_reference_against_other_owner
    load_against_store_and_last_release
    copy_against_reuse_of_the_cell
}

#[test]
fn the_last_of_two_releases_sees_the_other_owners_work() {
    model(FAST, |world| {
        memory::retain(world.first());
        race([&|| memory::release(world.first()), &|| memory::release(world.first())]);
    });
}
