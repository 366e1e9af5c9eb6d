//! Lets a handler catch another language's exception as an object of a class that the program chooses.
//!
//! Only a handler that names exactly that class gets a box. The box then owns the exception: it deletes
//! it, or sends it on from `-rethrow`. Takes no lock.

use std::cell::Cell;

use super::cxx::library::Library;
use super::hooks::BOX_CLASS_CHOOSER;
use super::record::Record;
use super::unwind::Exception;
use crate::dispatch;
use crate::model::{Class, Id};
use crate::selector::known;
use crate::sys::fatal;

thread_local! {
    /// The C++ library of the exception that this thread boxed last. A boxed exception is not in flight,
    /// and the library must be told when it flies again; a box cannot be asked what it holds.
    static LAST_BOXED_FROM: Cell<Option<&'static Library>> = const { Cell::new(None) };
}

fn count_in_flight(change: i32) {
    if let Some(library) = LAST_BOXED_FROM.get() {
        library.count_in_flight(change);
    }
}

/// The class that would box `exception`.
pub(super) fn class_for(exception: Exception) -> Option<Class> {
    // SAFETY: the program set the hook to be called so.
    unsafe { BOX_CLASS_CHOOSER.get()?(exception.class().cast_signed()) }
}

/// Puts `exception` in a box of `class`, and gives a new exception with the box that it carries.
pub(super) fn wrap(exception: Exception, class: Class) -> (Exception, Option<Id>) {
    if !makes_boxes(class) {
        fatal!("{class} was chosen to box a foreign exception, but has no +{}", known::MAKE_BOX.sel());
    }
    LAST_BOXED_FROM.set(Library::owning(exception));
    count_in_flight(-1);
    // SAFETY: the method takes an unwind header and returns an object.
    let object = unsafe {
        dispatch::send1::<Exception, Option<Id>>(class.as_object(), known::MAKE_BOX.sel(), exception)
    };
    (Record::create(object), object)
}

/// If `object` is a box, has it throw the exception inside.
#[inline]
pub(super) fn rethrow_if_box(object: Id) {
    if BOX_CLASS_CHOOSER.get().is_none() {
        return;
    }
    let rethrow = known::RETHROW.sel();
    if !object.class().is_some_and(|class| dispatch::probe(class, rethrow).is_some() && makes_boxes(class)) {
        return;
    }
    count_in_flight(1);
    // SAFETY: the method takes nothing and returns nothing.
    unsafe { dispatch::send0::<()>(object, rethrow) };
    count_in_flight(-1);
}

fn makes_boxes(class: Class) -> bool {
    dispatch::probe(class.metaclass(), known::MAKE_BOX.sel()).is_some()
}
