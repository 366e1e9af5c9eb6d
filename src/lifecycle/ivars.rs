//! Reading, writing and copying an object's ivars as their ownership demands.

use crate::memory::{self, weak};
use crate::model::{Class, Id, IdSlot, Ivar, Ownership};

fn variable(object: Id, offset: isize) -> &'static IdSlot {
    // SAFETY: the callers of the C functions promise that it is a word-sized ivar of this object.
    unsafe { object.field(offset) }
}

#[inline(always)]
pub fn get(object: Id, ivar: &Ivar) -> Option<Id> {
    #[cold]
    #[inline(never)]
    extern "C-unwind" fn load_weak(variable: &IdSlot) -> Option<Id> {
        weak::load(variable).map(memory::autorelease)
    }
    let variable = variable(object, ivar.offset);
    if ivar.ownership == Ownership::Weak { load_weak(variable) } else { variable.get() }
}

/// `unknown` is the ownership of an ivar that ARC did not compile.
#[inline(always)]
pub fn set(object: Id, ivar: &Ivar, value: Option<Id>, unknown: Ownership) {
    #[cold]
    #[inline(never)]
    extern "C-unwind" fn store_managed(variable: &IdSlot, value: Option<Id>, is_weak: bool) {
        if is_weak {
            weak::store(variable, value);
        } else {
            crate::accessors::set(variable, value, false, false);
        }
    }
    let variable = variable(object, ivar.offset);
    match if ivar.ownership == Ownership::Unknown { unknown } else { ivar.ownership } {
        managed @ (Ownership::Strong | Ownership::Weak) => {
            crate::sys::unlikely();
            store_managed(variable, value, managed == Ownership::Weak)
        }
        _ => variable.set(value),
    }
}

/// # Safety
/// `original` has at least `extra` bytes after its ivars.
pub unsafe fn copy_object(original: Id, class: Class, extra: usize) -> Option<Id> {
    let copy = super::allocate(class, extra)?;
    // SAFETY: both are that large.
    unsafe { copy.as_ptr().copy_from_nonoverlapping(original.as_ptr(), class.instance_size() + extra) };
    copy.set_class(Some(class));
    // Only a class with a destructor has ivars that ARC manages.
    class.traits();
    for owner in std::iter::successors(class.destructing(), |owner| owner.superclass()?.destructing()) {
        for ivar in owner.data().ivars.iter() {
            for offset in (ivar.offset..).step_by(8).take(object_count(ivar)) {
                let (to, from) = (variable(copy, offset), variable(original, offset));
                match ivar.ownership {
                    Ownership::Weak => weak::copy(to, from),
                    _ => to.set(from.get().map(memory::retain)),
                }
            }
        }
    }
    Some(copy)
}

/// How many managed references an ivar holds: an array has several.
fn object_count(ivar: &Ivar) -> usize {
    if !matches!(ivar.ownership, Ownership::Strong | Ownership::Weak) {
        return 0;
    }
    let array = ivar.types.map(|types| types.bytes()).filter(|types| types.starts_with(b"["));
    array.and_then(|types| crate::encoding::layout_of(types).ok()).map_or(1, |layout| layout.size / 8)
}
