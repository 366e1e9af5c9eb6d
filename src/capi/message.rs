//! `message.h`, and what the assembly calls when its cache probe fails.

use super::arguments::{ClassArgument, require_class};
use crate::abi::{Bool, Imp, entry, layout};
use crate::dispatch::hooks::{self, ForwardLookup};
use crate::dispatch::search::Purpose;
use crate::dispatch::{self, forward, initialize, message_log, unrecognized};
use crate::model::{Class, Id, IdSlot, Method};
use crate::selector::Sel;
use crate::sys::fatal;

/// `struct objc_super`.
#[repr(C)]
pub struct Super {
    pub receiver: Option<Id>,
    pub class: Option<Class>,
}

const _: () = {
    assert!(std::mem::offset_of!(Super, receiver) == layout::SUPER_RECEIVER);
    assert!(std::mem::offset_of!(Super, class) == layout::SUPER_CLASS);
};

/// Lets the assembly call `$function` as `rt_$function` without rustc exporting it.
macro_rules! visible_to_assembly {
    ($function:ident, $jump:literal) => {
        std::arch::global_asm!(
            concat!(".text; .p2align 2; .globl rt_", stringify!($function), "; .hidden rt_", stringify!($function)),
            concat!("rt_", stringify!($function), ": .cfi_startproc; ", $jump, " {}; .cfi_endproc"),
            sym $function,
        );
    };
    ($function:ident) => {
        #[cfg(target_arch = "x86_64")]
        visible_to_assembly!($function, "jmp");
        #[cfg(target_arch = "aarch64")]
        visible_to_assembly!($function, "b");
    };
}

visible_to_assembly!(handle_miss);
visible_to_assembly!(handle_forward);
#[cfg(target_arch = "x86_64")]
visible_to_assembly!(find_vector_width);

#[cfg(target_arch = "x86_64")]
extern "C" fn find_vector_width() -> u8 {
    match (is_x86_feature_detected!("avx"), is_x86_feature_detected!("avx512f")) {
        (_, true) => 64,
        (true, _) => 32,
        _ => 16,
    }
}

extern "C-unwind" fn handle_miss(receiver: &Id, sel: Sel, class: Option<Class>) -> Imp {
    miss(*receiver, sel, class).imp()
}

/// `receiver` is the saved register, and so is what the IMP will get.
extern "C-unwind" fn handle_forward(receiver: &IdSlot, sel: Sel, returns_in_memory: bool) -> Imp {
    let Some(original) = receiver.get() else { return nil_imp(sel) };
    let (target, imp) = forward::forward(original, sel, returns_in_memory);
    receiver.set(Some(target));
    imp
}

#[cold]
#[inline(never)]
fn miss(receiver: Id, sel: Sel, class: Option<Class>) -> Method {
    let Some(class) = class else {
        let class = dispatch::class_of_receiver(receiver);
        fatal!("{}[{class} {sel}]: a message to super has no class to search", class.sign());
    };
    if !class.is_sealed() && !receiver.is_tagged() {
        crate::process::start();
        // A metaclass is loaded with its class, which is then the receiver.
        // SAFETY: the loader checks that it is a class before it follows anything in it.
        crate::loader::gnustep2::load_early(unsafe { Class::at(receiver.as_ptr()) });
    }
    dispatch::handle_miss(receiver, require_class(class), sel)
}

/// What a send to `receiver` runs, searching from `class`.
#[inline(always)]
pub fn lookup(receiver: Id, sel: Sel, class: Option<Class>) -> Method {
    class
        .and_then(|class| dispatch::cached(class, sel.raw_key()))
        .unwrap_or_else(|| miss(receiver, sel, class))
}

/// gobjc calls the IMP for nil whatever the result's type, so only the selector can say whether an
/// x87 value is due.
#[inline(always)]
#[cfg_attr(target_arch = "aarch64", expect(unused_variables, reason = "arm64 has no such values"))]
pub fn nil_imp(sel: Sel) -> Imp {
    unsafe extern "C-unwind" {
        fn rt_return_nil();
    }
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a C string has a byte at the start.
    if let Some(types) = sel.types().filter(|types| matches!(unsafe { *types.as_ptr() } as u8, b'D' | b'j')) {
        unsafe extern "C-unwind" {
            fn rt_return_nil_long_double();
            fn rt_return_nil_long_double_pair();
        }
        #[cold]
        #[inline(never)]
        extern "C" fn by_result(types: crate::abi::Text) -> Imp {
            Imp::of_entry(match types.bytes() {
                [b'D', ..] => rt_return_nil_long_double,
                [b'j', b'D', ..] => rt_return_nil_long_double_pair,
                _ => rt_return_nil,
            })
        }
        return by_result(types);
    }
    Imp::of_entry(rt_return_nil)
}

/// The hit needs no stack frame if the miss is a tail call.
#[inline(always)]
fn lookup_imp(receiver: Id, sel: Sel, class: Option<Class>) -> Imp {
    #[cold]
    #[inline(never)]
    extern "C-unwind" fn missed(receiver: Id, sel: Sel, class: Option<Class>) -> Imp {
        lookup(receiver, sel, class).imp()
    }
    match class.and_then(|class| dispatch::cached_at_home(class, sel.raw_key())) {
        Some(method) => method.imp(),
        None => missed(receiver, sel, class),
    }
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_msg_lookup(receiver: Option<Id>, sel: Sel) -> Imp {
    match receiver {
        Some(receiver) => lookup_imp(receiver, sel, receiver.class()),
        None => nil_imp(sel),
    }
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_msg_lookup_super(target: &Super, sel: Sel) -> Imp {
    match target.receiver {
        Some(receiver) => lookup_imp(receiver, sel, target.class),
        None => nil_imp(sel),
    }
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_msg_lookup2(receiver: &IdSlot, sel: Sel) -> Imp {
    objc_msg_lookup(receiver.get(), sel)
}

#[inline(always)]
fn implementation(class: ClassArgument, sel: Option<Sel>) -> Option<Method> {
    let (class, sel) = (class.get()?, sel?);
    Some(
        dispatch::cached(class, sel.raw_key())
            .unwrap_or_else(|| dispatch::prepare(class, sel, Purpose::Responds)),
    )
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn class_getMethodImplementation(
    class: ClassArgument,
    sel: Option<Sel>,
) -> Option<Imp> {
    implementation(class, sel).map(Method::imp)
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn class_getMethodImplementation_stret(
    class: ClassArgument,
    sel: Option<Sel>,
) -> Option<Imp> {
    implementation(class, sel)
        .map(|method| method.if_present().map_or(Imp::of_entry(entry::_objc_msgForward_stret), Method::imp))
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_send_initialize(object: Option<Id>) {
    let Some(object) = object else { return };
    let class = dispatch::class_of_receiver(object);
    initialize::ensure(if class.is_sealed() {
        class
    } else {
        // SAFETY: only a class that is not loaded yet can have an isa that is not; `require_class` checks.
        require_class(unsafe { Class::at(object.as_ptr()) })
    });
}

#[unsafe(no_mangle)]
pub extern "C" fn objc_setForwardHandler(forward: Option<Imp>, forward_stret: Option<Imp>) {
    hooks::FORWARD_HANDLERS[0].replace(forward);
    // On arm64 one handler serves both kinds of call.
    hooks::FORWARD_HANDLERS[1].replace(forward_stret.or(forward.filter(|_| cfg!(target_arch = "aarch64"))));
}

#[unsafe(no_mangle)]
pub extern "C" fn objc_setForwardLookup_np(lookup: Option<ForwardLookup>) -> Option<ForwardLookup> {
    hooks::FORWARD_LOOKUP.replace(lookup)
}

#[unsafe(no_mangle)]
pub extern "C" fn objc_unrecognizedSelector_np(receiver: Option<Id>, sel: Option<Sel>) -> ! {
    match receiver.zip(sel) {
        Some((receiver, sel)) => unrecognized::abort(receiver, sel),
        None => fatal!("unrecognized selector, with a nil receiver or a null selector"),
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn instrumentObjcMessageSends(enable: Bool) {
    message_log::set(enable.get());
}
