//! `runtime-selector.h`.

use super::results::{Out, copy_list, fill_buffer};
use crate::abi::{Bool, SelectorRecord, Text};
use crate::loader;
use crate::selector::literals::LiteralCache;
use crate::selector::{Sel, names};
use std::ffi::c_uint;

static BY_LITERAL: LiteralCache<SelectorRecord> = LiteralCache::new();

#[unsafe(no_mangle)]
pub extern "C" fn sel_registerName(name: Option<Text>) -> Option<Sel> {
    #[cold]
    #[inline(never)]
    extern "C" fn by_text(name: Text) -> Option<Sel> {
        if let Some(record) = BY_LITERAL.get(name) {
            return Some(Sel::of(record));
        }
        let sel = names::intern(name.bytes()).canonical();
        BY_LITERAL.offer(name, || sel.record());
        Some(sel)
    }
    BY_LITERAL.get_at_home(name?).map_or_else(|| by_text(name?), |record| Some(Sel::of(record)))
}

#[unsafe(no_mangle)]
pub extern "C" fn sel_getUid(name: Option<Text>) -> Option<Sel> {
    sel_registerName(name)
}

#[unsafe(no_mangle)]
pub extern "C" fn sel_getName(sel: Option<Sel>) -> Text {
    #[cold]
    #[inline(never)]
    extern "C" fn slowly(sel: Option<Sel>) -> Text {
        sel.map_or(Text::new(c"<null selector>"), |sel| sel.name().text())
    }
    sel.and_then(Sel::name_if_registered).map_or_else(|| slowly(sel), |name| name.text())
}

#[unsafe(no_mangle)]
pub extern "C" fn sel_isEqual(first: Option<Sel>, second: Option<Sel>) -> Bool {
    match (first, second) {
        (Some(first), Some(second)) => first.has_same_name(second),
        _ => {
            crate::sys::unlikely();
            first.is_none() && second.is_none()
        }
    }
    .into()
}

#[unsafe(no_mangle)]
pub extern "C" fn sel_isMapped(sel: Option<Sel>) -> Bool {
    sel.is_some_and(|sel| sel.addr().is_multiple_of(8) && names::is_valid_key(sel.raw_key())).into()
}

#[unsafe(no_mangle)]
pub extern "C" fn sel_registerTypedName_np(name: Option<Text>, types: Option<Text>) -> Option<Sel> {
    let sel = sel_registerName(name)?;
    Some(types.map_or(sel, |types| sel.name().typed(types)))
}

#[unsafe(no_mangle)]
pub extern "C" fn sel_registerTypedName(name: Option<Text>, types: Option<Text>) -> Option<Sel> {
    sel_registerTypedName_np(name, types)
}

#[unsafe(no_mangle)]
pub extern "C" fn sel_getType_np(sel: Option<Sel>) -> Option<Text> {
    sel?.types()
}

#[unsafe(no_mangle)]
pub extern "C" fn sel_getTypeEncoding(sel: Option<Sel>) -> Option<Text> {
    sel_getType_np(sel)
}

/// One for each signature.
pub fn typed_selectors(name: Option<Text>) -> impl Iterator<Item = Sel> + Clone {
    loader::legacy::index_method_types();
    name.and_then(|name| names::find(name.bytes())).into_iter().flat_map(|name| name.typed_selectors())
}

#[unsafe(no_mangle)]
pub extern "C" fn sel_getTypedSelector(name: Option<Text>) -> Option<Sel> {
    let mut typed = typed_selectors(name);
    typed.next().filter(|_| typed.next().is_none())
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sel_copyTypes_np(name: Option<Text>, types: *mut Text, count: c_uint) -> c_uint {
    // SAFETY: the caller has that room.
    unsafe { fill_buffer(typed_selectors(name).filter_map(Sel::types), types, count as usize) as c_uint }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sel_copyTypedSelectors_np(
    name: Option<Text>,
    sels: *mut Sel,
    count: c_uint,
) -> c_uint {
    // SAFETY: the caller has that room.
    unsafe { fill_buffer(typed_selectors(name), sels, count as usize) as c_uint }
}

#[unsafe(no_mangle)]
pub extern "C" fn sel_copyTypedSelectorList(name: Option<Text>, count: Out<c_uint>) -> *mut Sel {
    let typed = typed_selectors(name);
    let untyped = name.and_then(|name| names::find(name.bytes())).and_then(|name| name.canonical_if_given());
    copy_list(typed.chain(untyped), count)
}
