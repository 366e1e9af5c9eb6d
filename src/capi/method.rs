//! `runtime-method.h`: finding, adding and swizzling methods.

use super::arguments::{ClassArgument, is_well_formed};
use super::results::{Out, copy_members};
use crate::abi::{Bool, Imp, Text};
use crate::classes::{methods, swizzle};
use crate::dispatch::{self, search::Purpose};
use crate::encoding;
use crate::model::graph::{self, Graph};
use crate::model::{Class, Id, Method, MethodFlags, MethodRecord};
use crate::selector::literals::LiteralCache;
use crate::selector::{Name, Sel, Unit};
use std::ffi::c_uint;

#[unsafe(no_mangle)]
pub extern "C-unwind" fn class_getInstanceMethod(class: ClassArgument, sel: Option<Sel>) -> Option<Method> {
    dispatch::find_method(class.get()?, sel?, Purpose::Reflection)
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn class_getClassMethod(class: ClassArgument, sel: Option<Sel>) -> Option<Method> {
    let class = class.get()?;
    dispatch::find_method(if class.is_meta() { class } else { class.metaclass() }, sel?, Purpose::Reflection)
}

#[unsafe(no_mangle)]
pub extern "C" fn class_findMethod_np(class: ClassArgument, sel: Option<Sel>) -> Option<Method> {
    dispatch::probe(class.get()?, sel?)
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn class_respondsToSelector(class: ClassArgument, sel: Option<Sel>) -> Bool {
    #[cold]
    #[inline(never)]
    extern "C-unwind" fn uncached(class: ClassArgument, sel: Sel) -> Bool {
        class.get().and_then(|class| dispatch::find_method(class, sel, Purpose::Responds)).is_some().into()
    }
    let Some(sel) = sel else { return false.into() };
    match class.if_loaded().and_then(|class| dispatch::cached_at_home(class, sel.raw_key())) {
        Some(method) => method.if_present().is_some().into(),
        None => uncached(class, sel),
    }
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn __objc_responds_to(object: Option<Id>, sel: Option<Sel>) -> Bool {
    class_respondsToSelector(ClassArgument::of(object.and_then(Id::class)), sel)
}

#[unsafe(no_mangle)]
pub extern "C" fn class_copyMethodList(class: ClassArgument, count: Out<c_uint>) -> *mut Method {
    let class = class.get().inspect(|class| methods::ensure_decoded(*class));
    copy_members(class.map(|class| &class.data().methods), Method::of, count)
}

/// A method that the program wants to add.
pub struct NewMethod(Sel, Imp, Option<Text>);

impl NewMethod {
    /// None if the arguments make no method.
    #[inline(always)]
    pub fn new(function: &str, sel: Option<Sel>, imp: Option<Imp>, types: Option<Text>) -> Option<Self> {
        let (sel, imp) = (sel?, imp?);
        let Some(types) = types else {
            return Some(Self(
                sel,
                imp,
                sel.types().map(|types| sel.name().typed(types)).and_then(Sel::types),
            ));
        };
        static CHECKED: LiteralCache<()> = LiteralCache::new();
        if CHECKED.get(types).is_none() {
            is_well_formed(function, types, encoding::check_method).then_some(())?;
            CHECKED.offer(types, || &());
        }
        Some(Self(sel, imp, sel.name().typed(types).types()))
    }

    /// Fails with the method that `class` has of that name.
    #[inline(always)]
    pub fn add(&self, graph: &mut Graph, class: Class) -> Result<(), Method> {
        let name = self.0.name();
        match methods::own(graph, class, name.id()) {
            Some(own) if !own.is(MethodFlags::DEFAULT) => return Err(own),
            _ => methods::add(
                graph,
                class,
                MethodRecord::new(name, self.1, self.2, Unit::UNKNOWN, MethodFlags::empty()),
            ),
        }
        Ok(())
    }

    /// For when `add` has failed. The graph lock must not be held.
    pub fn replace(&self, own: Method) -> Imp {
        swizzle::set_implementation(own, self.1)
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn class_addMethod(
    class: ClassArgument,
    sel: Option<Sel>,
    imp: Option<Imp>,
    types: Option<Text>,
) -> Bool {
    let add = |class| NewMethod::new("class_addMethod", sel, imp, types)?.add(&mut graph::lock(), class).ok();
    class.get().and_then(add).is_some().into()
}

#[unsafe(no_mangle)]
pub extern "C" fn class_replaceMethod(
    class: ClassArgument,
    sel: Option<Sel>,
    imp: Option<Imp>,
    types: Option<Text>,
) -> Option<Imp> {
    let class = class.get()?;
    let own = methods::own(&mut graph::lock(), class, sel?.id());
    if let Some(own) = own {
        return Some(swizzle::set_implementation(own, imp?));
    }
    let method = NewMethod::new("class_replaceMethod", sel, imp, types)?;
    let own = method.add(&mut graph::lock(), class).err()?;
    Some(method.replace(own))
}

#[unsafe(no_mangle)]
pub extern "C" fn method_getName(method: Option<Method>) -> Option<Sel> {
    #[cold]
    #[inline(never)]
    extern "C" fn slowly(method: Method) -> Option<Sel> {
        Some(method.name().canonical())
    }
    match method?.selector().name_if_registered().and_then(Name::canonical_if_given) {
        None => slowly(method?),
        sel => sel,
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn method_getTypedSelector_np(method: Option<Method>) -> Option<Sel> {
    let name = method?.name();
    Some(method?.types_text().map_or_else(|| name.canonical(), |types| name.typed(types)))
}

#[unsafe(no_mangle)]
pub extern "C" fn method_getLocalSelector_np(method: Option<Method>, sel: Option<Sel>) -> Option<Sel> {
    Some(method.map_or(sel?, |method| dispatch::local_selector(method, sel.unwrap_or(method.selector()))))
}

#[unsafe(no_mangle)]
pub extern "C" fn method_getTypeEncoding(method: Option<Method>) -> Option<Text> {
    method?.types_text()
}

/// `struct objc_method_description`.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct Description {
    pub name: Option<Sel>,
    pub types: Option<Text>,
}

#[unsafe(no_mangle)]
pub extern "C" fn method_getDescription(method: Option<Method>) -> Option<&'static Description> {
    let (name, types) = (method?.name().canonical(), method?.types_text());
    let pair =
        crate::selector::kept::keep_pair([name.addr(), types.map_or(0, |types| types.as_ptr().addr())]);
    // SAFETY: the two words are a selector and its types.
    Some(unsafe { &*std::ptr::from_ref(pair).cast() })
}

#[unsafe(no_mangle)]
pub extern "C" fn method_getImplementation(method: Option<Method>) -> Option<Imp> {
    method.map(Method::imp)
}

#[unsafe(no_mangle)]
pub extern "C" fn method_setImplementation(method: Option<Method>, imp: Option<Imp>) -> Option<Imp> {
    Some(swizzle::set_implementation(method?, imp?))
}

#[unsafe(no_mangle)]
pub extern "C" fn method_exchangeImplementations(first: Option<Method>, second: Option<Method>) {
    if let Some((first, second)) = first.zip(second) {
        swizzle::exchange_implementations(first, second);
    }
}
