//! An object's birth and death: allocating, constructing, and cleaning up all that refers to it.

pub mod hidden;
pub mod ivars;
pub mod zombies;

use crate::dispatch::{call0, initialize};
use crate::exception;
use crate::memory::header::{self, FreeOnUnwind};
use crate::memory::{watchlist, weak};
use crate::model::{Class, Flags, Id, Method};
use crate::selector::known;
use crate::sys::options::Opt;
use crate::sys::report;
use crate::{associated, classes};
use std::mem::ManuallyDrop;

/// A zeroed instance, not yet constructed.
#[inline(always)]
pub fn allocate(class: Class, extra: usize) -> Option<Id> {
    allocate_sized(class, class.instance_size().saturating_add(extra), class.instance_alignment())
}

#[inline(always)]
fn allocate_sized(class: Class, size: usize, alignment: usize) -> Option<Id> {
    #[cold]
    #[inline(never)]
    extern "C" fn out_of_memory(class: Class, size: usize) -> Option<Id> {
        report!("out of memory for an instance of {class} with {} extra bytes", size - class.instance_size());
        None
    }
    let Some(object) = header::allocate_zeroed(size, alignment) else { return out_of_memory(class, size) };
    // SAFETY: the block is new, and no instance is smaller than its isa.
    unsafe { object.as_ptr().cast::<Class>().write(class) };
    Some(object)
}

#[inline(always)]
pub fn create(class: Class, extra: usize) -> Option<Id> {
    #[inline(never)]
    extern "C-unwind" fn create_any(class: Class, extra: usize) -> Option<Id> {
        let guard = FreeOnUnwind(allocate(class, extra)?);
        construct(guard.0, class).then(|| ManuallyDrop::new(guard).0)
    }
    if !class.is(Flags::NO_CONSTRUCTORS) || class.instance_alignment() > header::ALIGNMENT || extra >> 31 != 0
    {
        crate::sys::unlikely();
        return create_any(class, extra);
    }
    allocate_sized(class, class.instance_size() + extra, header::ALIGNMENT)
}

/// Runs the C++ constructors, the root's first. If one fails or throws, what was built is undone.
pub fn construct(object: Id, class: Class) -> bool {
    struct Undo(Id, Option<Class>);
    impl Drop for Undo {
        fn drop(&mut self) {
            run_destructors(self.0, self.1);
        }
    }
    class.traits();
    let Some(owner) = class.constructing() else { return true };
    if !owner.superclass().is_none_or(|superclass| construct(object, superclass)) {
        return false;
    }
    let undo = Undo(object, owner.superclass());
    let constructor = owner.data().constructor.get().map(Method::of);
    let is_built = constructor.is_none_or(|method| {
        // SAFETY: `.cxx_construct` returns the object, or nil.
        unsafe { call0::<Option<Id>>(method.imp(), object, known::CXX_CONSTRUCT.sel()) }.is_some()
    });
    if is_built {
        std::mem::forget(undo);
    }
    is_built
}

#[inline(always)]
fn run_destructors(object: Id, mut class: Option<Class>) {
    while let Some(owner) = class.and_then(Class::destructing) {
        if let Some(destructor) = owner.data().destructor.get() {
            // SAFETY: `.cxx_destruct` returns nothing.
            unsafe { call0::<()>(Method::of(destructor).imp(), object, known::CXX_DESTRUCT.sel()) };
        }
        class = owner.superclass();
    }
}

/// Destroys the ivars and all side entries of an object, which need not have a header.
pub fn destruct(object: Id) {
    // It may have been marked in a header, which cannot be read here.
    weak::clear(object);
    destruct_unreferenced(object);
}

fn destruct_unreferenced(object: Id) {
    if let Some(class) = object.class().filter(|class| !class.traits().contains(Flags::NO_DESTRUCTORS)) {
        run_destructors(object, Some(class));
    }
    forget(object);
}

#[inline(always)]
pub fn may_have_side_entries(object: Id) -> bool {
    watchlist::DISPOSAL.may_contain(object) || weak::UNMARKED.may_contain(object)
}

/// Removes the side entries of an address whose object is gone. It reads nothing there.
#[inline(always)]
pub fn forget(object: Id) {
    #[cold]
    #[inline(never)]
    fn remove_entries(object: Id) {
        while associated::remove_all(object) && watchlist::DISPOSAL.may_well_contain(object) {}
        if watchlist::DISPOSAL.may_well_contain(object) {
            exception::object_disposed(object);
            hidden::dispose_of(object);
        }
        if weak::UNMARKED.may_contain(object) {
            weak::clear(object);
        }
    }
    if may_have_side_entries(object) {
        crate::sys::unlikely();
        remove_entries(object);
    }
}

/// # Safety
/// `object` is tagged or static, or else the runtime allocated it and no one uses it afterwards.
#[inline(always)]
pub unsafe fn dispose(object: Id) {
    #[cold]
    #[inline(never)]
    unsafe extern "C-unwind" fn clean_up_and_free(object: Id) {
        header::count(object).mark_dying();
        run_destructors(object, object.class());
        forget(object);
        // SAFETY: the caller's promise.
        unsafe { header::free(object) }
    }
    let flags = if object.is_tagged() { Flags::empty() } else { object.flags() };
    // SAFETY: the caller's promise.
    unsafe {
        if flags & (Flags::TRAITS_KNOWN | Flags::UNCOUNTED | Flags::HAS_STATIC_INSTANCES)
            != Flags::TRAITS_KNOWN
            || header::count(object).is_weakly_referenced()
            || weak::UNMARKED.may_contain(object)
            || Opt::Zombies.is_on()
        {
            return dispose_carefully(object);
        }
        if !flags.contains(Flags::NO_DESTRUCTORS) || watchlist::DISPOSAL.may_contain(object) {
            return clean_up_and_free(object);
        }
        header::free(object);
    }
}

/// # Safety
/// As `dispose`.
#[cold]
#[inline(never)]
unsafe extern "C-unwind" fn dispose_carefully(object: Id) {
    if !crate::memory::has_count(object) {
        return;
    }
    let count = header::count(object);
    let is_weakly_referenced = count.is_weakly_referenced() || weak::UNMARKED.may_contain(object);
    count.mark_dying();
    if is_weakly_referenced {
        weak::clear(object);
    }
    if Opt::Zombies.is_on() {
        let zombie = zombies::class_for(object);
        destruct_unreferenced(object);
        return object.set_class(zombie);
    }
    destruct_unreferenced(object);
    // SAFETY: the caller's promise.
    unsafe { header::free(object) }
}

/// # Safety
/// As `classes::made::dispose`.
pub unsafe fn dispose_class(class: Class) {
    if !class.is(Flags::MADE) || class.flags().intersects(Flags::META | Flags::HIDDEN) {
        return report!("cannot dispose of the class {class}: objc_allocateClassPair did not make it");
    }
    if classes::made::has_subclasses(&crate::model::graph::lock(), class) {
        return report!("cannot dispose of the class {class}: it still has subclasses");
    }
    if !initialize::ORDER.forget(class) {
        return report!("cannot dispose of the class {class}: its +initialize is running");
    }
    forget(class.as_object());
    forget(class.metaclass().as_object());
    // SAFETY: the caller's promise.
    unsafe { classes::made::dispose(&mut crate::model::graph::lock(), class) };
}
