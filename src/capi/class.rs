//! `runtime-class.h`: a class's own facts, class pairs and ivars.

use super::arguments::{ClassArgument, is_well_formed};
use super::results::{Out, copy_list, copy_members};
use crate::abi::{Bool, Text};
use crate::classes::{ivars, link, made};
use crate::dispatch::initialize;
use crate::model::{Class, Flags, Ivar, MemberName, Ownership, graph, registry};
use crate::selector::kept::keep_text;
use crate::sys::name_table::Hashed;
use crate::sys::{fatal, report};
use crate::{encoding, lifecycle, loader, process};
use std::ffi::{c_int, c_uint};
use std::sync::atomic::Ordering;

#[unsafe(no_mangle)]
pub extern "C-unwind" fn class_getName(class: ClassArgument) -> Text {
    class.call(Text::new(c"nil"), Class::name_text)
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn class_getSuperclass(class: ClassArgument) -> Option<Class> {
    class.call(None, Class::superclass)
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn class_setSuperclass(
    class: ClassArgument,
    superclass: ClassArgument,
) -> Option<Class> {
    let (class, superclass) = (class.get()?, superclass.get()?);
    link::check_superclass(class, superclass);
    // Sends to a class in use will not come by again to initialise its superclasses.
    if initialize::ORDER.has_begun(class.non_meta()) {
        initialize::ensure(superclass);
    }
    link::set_superclass(&mut graph::lock(), class, superclass)
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn class_isMetaClass(class: ClassArgument) -> Bool {
    class.call(false.into(), |class| class.is_meta().into())
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn class_getVersion(class: ClassArgument) -> c_int {
    class.call(0, |class| class.version().load(Ordering::Relaxed) as c_int)
}

#[unsafe(no_mangle)]
pub extern "C" fn class_setVersion(class: ClassArgument, version: c_int) {
    if let Some(class) = class.get() {
        class.version().store(version as isize, Ordering::Relaxed);
    }
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn class_getInstanceSize(class: ClassArgument) -> usize {
    class.call(0, Class::instance_size)
}

#[unsafe(no_mangle)]
pub extern "C" fn objc_allocateClassPair(
    superclass: ClassArgument,
    name: Option<Text>,
    extra: usize,
) -> Option<Class> {
    process::start();
    let (superclass, name) = (superclass.get(), name?.get());
    if let Some(metaclass) = superclass.filter(|superclass| superclass.is_meta()) {
        fatal!("objc_allocateClassPair: the metaclass of {metaclass} cannot be a superclass");
    }
    if registry::find_class(name).is_some()
        || superclass.is_some_and(|superclass| superclass.is(Flags::UNDER_CONSTRUCTION))
    {
        return None;
    }
    made::make_pair(&mut graph::lock(), superclass.map(Class::visible), name, extra, Flags::empty())
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_registerClassPair(class: ClassArgument) {
    let Some(class) = class.get() else { return };
    let mut graph = graph::lock();
    if !class.change_flags(Flags::UNDER_CONSTRUCTION, Flags::empty()).contains(Flags::UNDER_CONSTRUCTION) {
        return report!("objc_registerClassPair: the class {class} is not under construction");
    }
    if link::register(&mut graph, class).is_err() {
        return report!("objc_registerClassPair: another class is named {class} already, and keeps the name");
    }
    drop(graph);
    loader::class_appeared(class);
}

#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn objc_disposeClassPair(class: ClassArgument) {
    if let Some(class) = class.get() {
        // SAFETY: the caller has no more use for it.
        unsafe { lifecycle::dispose_class(class) };
    }
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_duplicateClass(
    original: ClassArgument,
    name: Option<Text>,
    extra: usize,
) -> Option<Class> {
    let original = original.get()?.non_meta().visible();
    let copy = objc_allocateClassPair(ClassArgument::of(original.superclass()), name, extra)?;
    made::copy_members(&mut graph::lock(), original, copy);
    copy.version().store(original.version().load(Ordering::Relaxed), Ordering::Relaxed);
    objc_registerClassPair(ClassArgument::of(Some(copy)));
    Some(copy)
}

#[unsafe(no_mangle)]
pub extern "C" fn class_addIvar(
    class: ClassArgument,
    name: Option<Text>,
    size: usize,
    log2_alignment: u8,
    types: Option<Text>,
) -> Bool {
    let add = |class: Class| {
        let types = types.filter(|types| !types.bytes().is_empty());
        if !types.is_none_or(|types| is_well_formed("class_addIvar", types, encoding::check_type)) {
            return None;
        }
        let name = name.map(|name| keep_text(name.bytes()));
        let types = Some(types.map_or(Text::new(c""), |types| keep_text(types.bytes())));
        let mut graph = graph::lock();
        let is_taken = |name: Text| class.own_member::<Ivar>(Hashed::new(name.bytes())).is_some();
        if !class.is(Flags::UNDER_CONSTRUCTION) || name.is_some_and(is_taken) {
            return None;
        }
        ivars::add(
            &mut graph,
            class,
            Ivar { name: MemberName::new(name), types, offset: 0, ownership: Ownership::Unknown },
            size,
            log2_alignment,
        )
    };
    class.get().and_then(add).is_some().into()
}

#[unsafe(no_mangle)]
pub extern "C" fn class_getInstanceVariable(
    class: ClassArgument,
    name: Option<Text>,
) -> Option<&'static Ivar> {
    class.member(name)
}

#[unsafe(no_mangle)]
pub extern "C" fn class_getClassVariable(class: ClassArgument, name: Option<Text>) -> Option<&'static Ivar> {
    class_getInstanceVariable(ClassArgument::of(Some(class.get()?.metaclass())), name)
}

#[unsafe(no_mangle)]
pub extern "C" fn class_copyIvarList(class: ClassArgument, count: Out<c_uint>) -> *mut &'static Ivar {
    #[cold]
    #[inline(never)]
    extern "C" fn slowly(class: ClassArgument, count: Out<c_uint>) -> *mut &'static Ivar {
        copy_list(class.get().into_iter().flat_map(ivars::in_order), count)
    }
    // A made class's ivars were added one by one, and so are listed newest first.
    match class.if_aligned().and_then(|class| class.data_if_sealed().filter(|_| !class.is(Flags::MADE))) {
        Some(data) => copy_members(Some(&data.ivars), |ivar| ivar, count),
        None => slowly(class, count),
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn ivar_getName(ivar: Option<&Ivar>) -> Option<Text> {
    ivar?.name.text
}

#[unsafe(no_mangle)]
pub extern "C" fn ivar_getOffset(ivar: Option<&Ivar>) -> isize {
    ivar.map_or(0, |ivar| ivar.offset)
}

#[unsafe(no_mangle)]
pub extern "C" fn ivar_getTypeEncoding(ivar: Option<&Ivar>) -> Option<Text> {
    ivar?.types
}
