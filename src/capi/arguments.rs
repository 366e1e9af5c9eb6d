//! Checking the arguments that many exports share.

use crate::abi::{ProtocolHead, Text};
use crate::classes::named;
use crate::model::{Class, Id, Member, Protocol};
use crate::sys::{Printable, fatal, report};
use crate::{loader, process};

/// A `Class` as the program passed it: Nil, a class, one whose image is not loaded yet, or a mistake.
/// It is not yet a `Class`, which the compiler takes to be aligned.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct ClassArgument(Option<Id>);

impl ClassArgument {
    #[inline(always)]
    pub fn of(class: Option<Class>) -> Self {
        Self(class.map(Class::as_object))
    }

    /// None for a mistake too, and for a class that is not loaded yet.
    #[inline(always)]
    pub fn if_loaded(self) -> Option<Class> {
        self.if_aligned().filter(|class| class.is_sealed())
    }

    /// The caller must check the seal.
    #[inline(always)]
    pub fn if_aligned(self) -> Option<Class> {
        // SAFETY: the callers read only the seal, or let the loader check it.
        self.0?.untagged().map(|class| unsafe { Class::at(class.as_ptr()) })
    }

    #[inline(always)]
    pub fn get(self) -> Option<Class> {
        let address = self.0?.addr();
        Some(self.if_loaded().unwrap_or_else(|| self.load(address)))
    }

    /// The ivar or property of that name, with no stack frame for a literal that was seen before.
    #[inline(always)]
    pub fn member<M: Member>(self, name: Option<Text>) -> Option<&'static M> {
        #[cold]
        #[inline(never)]
        extern "C" fn slowly<M: Member>(class: ClassArgument, name: Text) -> Option<&'static M> {
            named::find(class.get()?, name)
        }
        let name = name?;
        match self.if_aligned().and_then(|class| named::by_literal(class, name)) {
            None => slowly(self, name),
            member => member,
        }
    }

    /// As `get` and then `map_or`, but a class that is loaded costs no stack frame.
    #[inline(always)]
    pub fn call<R>(self, if_nil: R, action: impl FnOnce(Class) -> R) -> R {
        #[cold]
        #[inline(never)]
        extern "C-unwind" fn slowly<R>(
            class: ClassArgument,
            action: impl FnOnce(Class) -> R,
            if_nil: R,
        ) -> R {
            class.get().map_or(if_nil, action)
        }
        match self.if_loaded() {
            Some(class) => action(class),
            None => slowly(self, action, if_nil),
        }
    }

    #[cold]
    #[inline(never)]
    fn load(self, address: usize) -> Class {
        process::start();
        self.if_aligned().inspect(|class| loader::gnustep2::load_early(*class));
        self.if_loaded().unwrap_or_else(|| fatal!("{address:#x} is not a class"))
    }
}

#[inline(always)]
pub fn require_class(class: Class) -> Class {
    ClassArgument::of(Some(class)).get().unwrap_or(class)
}

/// A `Protocol *` as the program passed it.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct ProtocolArgument(Option<&'static ProtocolHead>);

impl ProtocolArgument {
    /// None for a mistake too, and for a protocol that is not loaded yet.
    #[inline(always)]
    pub fn if_loaded(self) -> Option<Protocol> {
        loader::protocols::if_ready(self.0?)
    }

    #[inline(always)]
    pub fn get(self) -> Option<Protocol> {
        self.0.map(|head| {
            loader::protocols::if_ready(head).unwrap_or_else(|| {
                process::start();
                loader::protocols::adopt_early(head)
            })
        })
    }
}

/// Reports an encoding that `check` refuses.
pub fn is_well_formed(
    function: &str,
    types: Text,
    check: fn(&[u8]) -> Result<(), crate::encoding::Error>,
) -> bool {
    check(types.bytes()).inspect_err(|error| refuse_text(function, types.bytes(), error)).is_ok()
}

#[cold]
pub fn refuse_text(function: &str, text: &[u8], error: &crate::encoding::Error) {
    const MOST_SHOWN: usize = 120;
    report!("{function}: refused \"{}\": {error}", Printable(&text[..text.len().min(MOST_SHOWN)]));
}
