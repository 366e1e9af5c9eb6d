//! Sending `+initialize` before a class's first message.

use super::initialize_order::{Initializable, Order};
use super::{call0, message_log, search};
use crate::model::{Class, Flags, Id, graph};
use crate::selector::known;
use crate::sys::options::Opt;
use crate::sys::report;

pub static ORDER: Order<Class> = Order::new();

/// Returns when this thread may message `class`, which can be a metaclass.
#[inline]
pub fn ensure(class: Class) {
    if !class.is(Flags::INITIALIZED) {
        ORDER.ensure(class.non_meta());
    }
}

/// The class whose `+initialize` the object's own `-retain` may have to wait for. It is a compiled
/// one, and so outlives the object.
#[inline]
pub fn due_before_retain(object: Id) -> Option<Class> {
    let class = object.class()?;
    let is_due = class.flags() & (Flags::CUSTOM_RETAIN | Flags::INITIALIZED) == Flags::CUSTOM_RETAIN;
    is_due.then(|| class.lineage().find(|class| !class.is(Flags::MADE)))?
}

impl Initializable for Class {
    fn parent(self) -> Option<Self> {
        self.superclass()
    }

    fn is_done(self) -> bool {
        self.is(Flags::INITIALIZED)
    }

    fn mark_done(self) {
        self.mark_initialized();
    }

    fn run(self) {
        if self.is(Flags::HIDDEN) {
            return;
        }
        let sel = known::INITIALIZE.sel();
        // Asked once, so not worth a place in a cache.
        let Some(method) = search::search(&mut graph::lock(), self.metaclass(), sel.name()) else { return };
        if Opt::PrintInitializeMethods.is_on() {
            report!("INITIALIZE: calling +[{self} initialize]");
        }
        if message_log::is_on() {
            message_log::write(self.as_object(), self.metaclass(), sel);
        }
        // SAFETY: `+initialize` returns nothing.
        unsafe { call0::<()>(method.imp(), self.as_object(), sel.name().canonical()) }
    }
}
