//! Runs the runtime's lock-free protocols through every interleaving, and the weak orderings that
//! loom knows. Each `#[path]` into `../../src` is a file that ships; `stand_ins/` supplies what
//! those import, on loom's primitives. So a new import there needs a stand-in here.
#![cfg(test)]
#![allow(dead_code, reason = "the models use part of each file")]

#[path = "../../src/cache.rs"]
mod cache;
#[path = "../../src/dispatch/initialize_order.rs"]
mod initialize_order;

#[path = "stand_ins/memory.rs"]
mod memory;
#[path = "stand_ins/model.rs"]
mod model;
#[path = "stand_ins/sys.rs"]
mod sys;

mod models;

#[path = "../../src/abi"]
mod abi {
    pub mod hooks;
    pub mod layout;

    pub struct Bool(bool);

    impl Bool {
        pub fn get(self) -> bool {
            self.0
        }
    }
}

mod selector {
    pub mod known {
        pub const ALLOWS_WEAK_REFERENCE: &str = "allowsWeakReference";
        pub const RETAIN_WEAK_REFERENCE: &str = "retainWeakReference";
    }
}

/// The models' classes are initialised, and have none of the optional methods.
mod dispatch {
    use crate::model::Id;

    pub unsafe fn send_if_present<R>(receiver: Id, _selector: &str) -> Option<R> {
        receiver.touch();
        None
    }

    pub mod initialize {
        pub enum Class {}

        pub fn due_before_retain(object: super::Id) -> Option<Class> {
            object.touch();
            None
        }

        pub fn ensure(_: Class) {}
    }
}
