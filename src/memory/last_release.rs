//! Deciding that a release is the last, while weak loads may be taking new references.

use super::count::Released;
use super::{header, weak};
use crate::model::Id;
use crate::sys::thread;

/// True at the last release, when the weak references are gone and the caller must destroy it.
#[inline(always)]
pub fn release_without_destroying(object: Id) -> bool {
    finish_release(object, header::count(object).release(thread::is_alone()))
}

#[inline(always)]
pub(super) fn finish_release(object: Id, released: Released) -> bool {
    match released {
        Released::Alive => false,
        Released::Sole if !weak::UNMARKED.may_contain(object) => {
            header::count(object).mark_dying();
            true
        }
        _ => finish_contested_release(object, released),
    }
}

/// A weak load may be taking a reference at this moment.
#[cold]
#[inline(never)]
fn finish_contested_release(object: Id, released: Released) -> bool {
    let released = if matches!(released, Released::Last { .. }) {
        released
    } else {
        header::count(object).release_carefully()
    };
    let Released::Last { is_weakly_referenced } = released else { return false };
    if is_weakly_referenced || weak::UNMARKED.may_contain(object) {
        weak::clear(object);
    }
    true
}
