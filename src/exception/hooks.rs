//! The functions and switches by which a program changes how exceptions behave. Takes no lock.

use std::ffi::c_int;
use std::sync::atomic::AtomicBool;

use crate::abi::Text;
use crate::abi::hooks::Hook;
use crate::model::{Class, Id, registry};

pub type UncaughtHandler = unsafe extern "C-unwind" fn(Option<Id>);
pub type Preprocessor = unsafe extern "C-unwind" fn(Option<Id>) -> Option<Id>;
pub type Matcher = unsafe extern "C-unwind" fn(Option<Class>, Option<Id>) -> c_int;
pub type BoxClassChooser = unsafe extern "C-unwind" fn(i64) -> Option<Class>;

#[unsafe(export_name = "_objc_unexpected_exception")]
pub static UNCAUGHT_HANDLER: Hook<UncaughtHandler> = Hook::new();

#[unsafe(export_name = "_objc_class_for_boxing_foreign_exception")]
pub static BOX_CLASS_CHOOSER: Hook<BoxClassChooser> = Hook::new();

pub static PREPROCESSOR: Hook<Preprocessor> = Hook::new();
pub static MATCHER: Hook<Matcher> = Hook::new();

/// Whether an Objective-C++ handler goes by the thrown object's class even where the thrower named a type.
pub static MATCH_DYNAMIC_CLASS: AtomicBool = AtomicBool::new(true);

/// What an unset preprocessor does, for a new one to call.
pub extern "C-unwind" fn default_preprocessor(object: Option<Id>) -> Option<Id> {
    object
}

/// What an unset matcher does, for a new one to call. `Nil` stands for a catch-all.
pub extern "C-unwind" fn default_matcher(caught: Option<Class>, object: Option<Id>) -> c_int {
    caught.is_none_or(|caught| is_kind_of(object.and_then(Id::class), caught.name_text())).into()
}

/// Whether a handler for the class `name` catches `object`.
#[inline]
pub(super) fn class_catches(name: Text, object: Option<Id>) -> bool {
    match MATCHER.get() {
        None => is_kind_of(object.and_then(Id::class), name),
        // SAFETY: the program set the matcher to be called so.
        Some(matcher) => registry::find_class(name.get())
            .is_some_and(|caught| unsafe { matcher(Some(caught), object) } != 0),
    }
}

/// Handlers name their class, so comparing names needs no lookup, and lets a plug-in catch its own class
/// even if another of that name came first. A class object is a kind of its root class only.
pub(super) fn is_kind_of(class: Option<Class>, name: Text) -> bool {
    class.is_some_and(|class| {
        class.is_sealed() && class.lineage().any(|class| class.name_text() == name && !class.is_meta())
    })
}
