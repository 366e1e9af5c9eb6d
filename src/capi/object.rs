//! `runtime-object.h`: an object's class, ivars, associations and own methods.

use super::arguments::ClassArgument;
use super::class::class_getInstanceVariable;
use super::method::NewMethod;
use super::results::{Out, store};
use crate::abi::{Bool, Imp, Text};
use crate::lifecycle::{self, hidden, ivars};
use crate::model::{self, Class, Id, Ivar, Method, Ownership, RawClass, graph, registry};
use crate::selector::Sel;
use crate::{associated, encoding};
use std::ffi::c_void;

#[unsafe(no_mangle)]
pub extern "C" fn object_getClass(object: Option<Id>) -> Option<Class> {
    object?.visible_class()
}

/// Programs apply this to memory that is no object yet, so the old isa is never followed unless it
/// is known to be a hidden class.
#[unsafe(no_mangle)]
pub extern "C-unwind" fn object_setClass(object: Option<Id>, class: *mut RawClass) -> Option<Class> {
    #[cold]
    #[inline(never)]
    extern "C-unwind" fn with_side_entries(object: Id, class: *mut RawClass) -> Option<Class> {
        let visible = |old| if hidden::is_hidden_class_of(object, old) { old.visible() } else { old };
        let old = object.class().map(visible);
        // GNUstep Base frees objects itself, and first sets a class that is not even aligned. Or it
        // keeps a dead object for good, as a zombie.
        let is_zombie = |zombie: Class| std::ptr::eq(zombie.raw(), class);
        let is_death = !class.is_aligned() || registry::find_class(c"NSZombie").is_some_and(is_zombie);
        if is_death && !object.is_tagged() {
            lifecycle::forget(object);
        }
        object.set_raw_isa(class.cast());
        old
    }
    let object = object?;
    if object.is_tagged() || lifecycle::may_have_side_entries(object) {
        crate::sys::unlikely();
        return with_side_entries(object, class);
    }
    let old = object.class();
    object.set_raw_isa(class.cast());
    old
}

#[unsafe(no_mangle)]
pub extern "C" fn object_getClassName(object: Option<Id>) -> Text {
    object.and_then(Id::class).map_or(Text::new(c"nil"), Class::name_text)
}

#[unsafe(no_mangle)]
pub extern "C" fn object_isClass(object: Option<Id>) -> Bool {
    object.and_then(Id::as_class).is_some().into()
}

#[unsafe(no_mangle)]
pub extern "C" fn object_getIndexedIvars(object: Option<Id>) -> *mut c_void {
    let found = object.and_then(Id::untagged).and_then(|object| Some((object, object.class()?)));
    found.map_or(std::ptr::null_mut(), |(object, class)| {
        object.as_ptr().wrapping_byte_add(class.instance_size())
    })
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn object_getIvar(object: Option<Id>, ivar: Option<&Ivar>) -> Option<Id> {
    ivars::get(object?.untagged()?, ivar?)
}

#[inline(always)]
fn set_ivar(object: Option<Id>, ivar: Option<&Ivar>, value: Option<Id>, unknown: Ownership) {
    if let Some((object, ivar)) = object.and_then(Id::untagged).zip(ivar) {
        ivars::set(object, ivar, value, unknown);
    }
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn object_setIvar(object: Option<Id>, ivar: Option<&Ivar>, value: Option<Id>) {
    set_ivar(object, ivar, value, Ownership::Unretained);
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn object_setIvarWithStrongDefault(
    object: Option<Id>,
    ivar: Option<&Ivar>,
    value: Option<Id>,
) {
    set_ivar(object, ivar, value, Ownership::Strong);
}

/// How an ivar's value fits the `void *` of the by-name functions.
enum Form {
    Word,
    /// The low bytes of the pointer.
    Narrow(usize),
    /// The pointer is the value's address.
    Aggregate(usize),
}

fn ivar_named(object: Option<Id>, name: Option<Text>) -> Option<(&'static Ivar, *mut u8, Form)> {
    let object = object?.untagged()?;
    let ivar = class_getInstanceVariable(ClassArgument::of(object.class()), name)?;
    let types = ivar.types.map_or(&[][..], Text::bytes);
    let size = || encoding::layout_of(types).map(|layout| layout.size);
    let form = match types.first() {
        Some(b'@' | b'#' | b':' | b'*' | b'^') | None => Form::Word,
        Some(b'{' | b'(' | b'[') => Form::Aggregate(size().unwrap_or(0)),
        _ => match size() {
            Ok(8) | Err(_) => Form::Word,
            Ok(size @ ..8) => Form::Narrow(size),
            Ok(size) => Form::Aggregate(size),
        },
    };
    Some((ivar, object.as_ptr().cast::<u8>().wrapping_offset(ivar.offset), form))
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn object_getInstanceVariable(
    object: Option<Id>,
    name: Option<Text>,
    value: Out<usize>,
) -> Option<&'static Ivar> {
    let Some((ivar, place, form)) = ivar_named(object, name) else {
        store(value, 0);
        return None;
    };
    let word = match form {
        Form::Word => object_getIvar(object, Some(ivar)).map_or(0, Id::addr),
        Form::Aggregate(_) => place.addr(),
        Form::Narrow(size) => {
            let mut bytes = [0; 8];
            // SAFETY: the ivar has that size.
            unsafe { place.copy_to(bytes.as_mut_ptr(), size) };
            usize::from_le_bytes(bytes)
        }
    };
    store(value, word);
    Some(ivar)
}

fn set_ivar_named(
    object: Option<Id>,
    name: Option<Text>,
    value: *mut c_void,
    unknown: Ownership,
) -> Option<&'static Ivar> {
    let (ivar, place, form) = ivar_named(object, name)?;
    let is_object = ivar.types.is_none_or(|types| types.bytes().starts_with(b"@"));
    // SAFETY: the ivar has that size, and the caller passes a value of its form.
    unsafe {
        match form {
            Form::Word => set_ivar(
                object,
                Some(ivar),
                Id::from_ptr(value),
                if is_object { unknown } else { Ownership::Unretained },
            ),
            Form::Narrow(size) => place.copy_from(value.addr().to_le_bytes().as_ptr(), size),
            Form::Aggregate(size) if value.is_null() => place.write_bytes(0, size),
            Form::Aggregate(size) => place.copy_from(value.cast(), size),
        }
    }
    Some(ivar)
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn object_setInstanceVariable(
    object: Option<Id>,
    name: Option<Text>,
    value: *mut c_void,
) -> Option<&'static Ivar> {
    set_ivar_named(object, name, value, Ownership::Unretained)
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn object_setInstanceVariableWithStrongDefault(
    object: Option<Id>,
    name: Option<Text>,
    value: *mut c_void,
) -> Option<&'static Ivar> {
    set_ivar_named(object, name, value, Ownership::Strong)
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_setAssociatedObject(
    object: Option<Id>,
    key: *const c_void,
    value: Option<Id>,
    policy: usize,
) {
    if let Some(object) = object {
        associated::set(object, key.addr(), value, policy);
    }
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_getAssociatedObject(object: Option<Id>, key: *const c_void) -> Option<Id> {
    /// A clone inherits its prototype's associations.
    #[cold]
    #[inline(never)]
    extern "C-unwind" fn inherited(prototype: Id, key: usize) -> Option<Id> {
        std::iter::successors(Some(prototype), |heir| hidden::prototype_of(*heir))
            .find_map(|prototype| associated::get(prototype, key))
    }
    associated::get(object?, key.addr()).or_else(|| inherited(hidden::prototype_of(object?)?, key.addr()))
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_removeAssociatedObjects(object: Option<Id>) {
    if let Some(object) = object {
        associated::remove_all(object);
    }
}

fn add_own_method(object: Option<Id>, method: &NewMethod) -> Option<Result<(), Method>> {
    let mut graph = graph::lock();
    let class = hidden::class_of(&mut graph, object?)?;
    Some(method.add(&mut graph, class))
}

#[unsafe(no_mangle)]
pub extern "C" fn object_addMethod_np(
    object: Option<Id>,
    sel: Option<Sel>,
    imp: Option<Imp>,
    types: Option<Text>,
) -> Bool {
    let method = NewMethod::new("object_addMethod_np", sel, imp, types);
    method.and_then(|method| add_own_method(object, &method)?.ok()).is_some().into()
}

#[unsafe(no_mangle)]
pub extern "C" fn object_replaceMethod_np(
    object: Option<Id>,
    sel: Option<Sel>,
    imp: Option<Imp>,
    types: Option<Text>,
) -> Option<Imp> {
    let method = NewMethod::new("object_replaceMethod_np", sel, imp, types)?;
    Some(method.replace(add_own_method(object, &method)?.err()?))
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn object_clone_np(prototype: Option<Id>) -> Option<Id> {
    let prototype = prototype?;
    if prototype.is_tagged() || prototype.as_class().is_some() {
        return Some(prototype);
    }
    hidden::make_clone(prototype)
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn object_getPrototype_np(object: Option<Id>) -> Option<Id> {
    hidden::prototype_of(object?)
}

#[unsafe(no_mangle)]
pub extern "C" fn objc_registerSmallObjectClass_np(class: ClassArgument, tag: usize) -> Bool {
    class.get().is_some_and(|class| model::register_tagged_class(class, tag)).into()
}
