//! `runtime-registry.h`: classes by name, and lists of them.

use super::results::{Out, copy_slice, store};
use crate::abi::hooks::Hook;
use crate::abi::{Bool, Text};
use crate::classes::link;
use crate::model::{Class, graph, registry};
use crate::selector::kept::keep_text;
use crate::sys::fatal;
use crate::{loader, process};
use std::cell::Cell;
use std::ffi::{c_int, c_uint};

type UnknownClassHandler = extern "C-unwind" fn(Text) -> Option<Class>;
type GetClassHook = extern "C-unwind" fn(Text, &Cell<Option<Class>>) -> Bool;

#[unsafe(no_mangle)]
pub static _objc_lookup_class: Hook<UnknownClassHandler> = Hook::new();
static UNKNOWN_CLASS_HANDLER: Hook<UnknownClassHandler> = Hook::new();
static GET_CLASS_HOOK: Hook<GetClassHook> = Hook::new();

/// `$slowly` is a tail call, so that a literal that was seen before needs no stack frame.
macro_rules! by_literal_or {
    ($name:ident, $slowly:expr) => {{
        #[inline(never)]
        extern "C-unwind" fn slowly($name: Text) -> Option<Class> {
            $slowly
        }
        let name = $name?;
        match registry::class_of_literal(name) {
            None => slowly(name),
            class => class,
        }
    }};
}

#[inline]
fn find(name: Text) -> Option<Class> {
    process::start();
    registry::find_class_by_text(name).or_else(|| {
        let found = Cell::new(None);
        GET_CLASS_HOOK.get().filter(|hook| hook(name, &found).get()).and(found.get())
    })
}

#[inline]
fn find_or_ask(name: Text) -> Option<Class> {
    find(name).or_else(|| UNKNOWN_CLASS_HANDLER.get().or_else(|| _objc_lookup_class.get())?(name))
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_lookUpClass(name: Option<Text>) -> Option<Class> {
    by_literal_or!(name, find(name))
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_getClass(name: Option<Text>) -> Option<Class> {
    by_literal_or!(name, find_or_ask(name))
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_getRequiredClass(name: Option<Text>) -> Option<Class> {
    let name = name.or(Some(Text::new(c"(null)")));
    by_literal_or!(name, find_or_ask(name).or_else(|| fatal!("{}", loader::explain_absence(name.get()))))
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_getMetaClass(name: Option<Text>) -> Option<Class> {
    objc_getClass(name).map(Class::metaclass)
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_get_class(name: Option<Text>) -> Option<Class> {
    objc_getRequiredClass(name)
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_get_meta_class(name: Option<Text>) -> Option<Class> {
    objc_getRequiredClass(name).map(Class::metaclass)
}

/// clang's older ABIs call this for every class reference, weak ones included.
#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_lookup_class(name: Option<Text>) -> Option<Class> {
    by_literal_or!(name, find_or_ask(name).or_else(|| loader::refuse_if_waiting(name.get())))
}

#[unsafe(no_mangle)]
pub extern "C" fn alias_getClass(alias: Option<Text>) -> Option<Class> {
    registry::find_class(alias?.get()).filter(|class| Some(class.name_text()) != alias)
}

#[unsafe(no_mangle)]
pub extern "C" fn class_registerAlias_np(class: Option<Class>, alias: Option<Text>) -> Bool {
    // The older ABIs pass their own record, which may still wait for its superclass.
    class
        .zip(alias)
        .is_some_and(|(class, alias)| {
            let alias = keep_text(alias.bytes());
            if class.is_sealed() {
                link::add_alias(&mut graph::lock(), alias, class)
            } else {
                loader::add_alias_later(alias, class)
            }
        })
        .into()
}

/// `describe` runs under the graph lock, so that no other thread frees a class while it looks.
pub fn select_classes<T>(describe: impl FnMut(Class) -> Option<T>) -> Vec<T> {
    process::start();
    graph::lock().classes.iter().copied().filter_map(describe).collect()
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn objc_getClassList(buffer: *mut Class, room: c_int) -> c_int {
    process::start();
    let classes = &graph::lock().classes;
    if !buffer.is_null() {
        // SAFETY: the caller has that room.
        unsafe { buffer.copy_from(classes.as_ptr(), classes.len().min(room.max(0) as usize)) };
    }
    classes.len() as c_int
}

#[unsafe(no_mangle)]
pub extern "C" fn objc_copyClassList(count: Out<c_uint>) -> *mut Class {
    process::start();
    copy_slice(&graph::lock().classes, |class| *class, count)
}

#[unsafe(no_mangle)]
pub extern "C" fn objc_next_class(state: Out<usize>) -> Option<Class> {
    process::start();
    let index = state?.replace(state?.get() + 1);
    graph::lock().classes.get(index).copied()
}

#[unsafe(no_mangle)]
pub extern "C" fn objc_setGetUnknownClassHandler(
    handler: Option<UnknownClassHandler>,
) -> Option<UnknownClassHandler> {
    UNKNOWN_CLASS_HANDLER.replace(handler)
}

#[unsafe(no_mangle)]
pub extern "C" fn objc_setHook_getClass(hook: Option<GetClassHook>, previous: Out<GetClassHook>) {
    extern "C-unwind" fn find_nothing(_: Text, class: &Cell<Option<Class>>) -> Bool {
        class.set(None);
        false.into()
    }
    GET_CLASS_HOOK.chain(hook, |old| store(previous, old.unwrap_or(find_nothing)));
}
