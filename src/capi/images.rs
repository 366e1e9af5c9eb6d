//! The part of `runtime-registry.h` that asks about images.

use super::arguments::{ClassArgument, ProtocolArgument};
use super::class_registry::select_classes;
use super::export_with_return_address;
use super::results::{Out, copy_slice, store};
use crate::abi::hooks::Hook;
use crate::abi::{Bool, Text};
use crate::blocks::Block;
use crate::classes::protocols;
use crate::loader::tasks::{self, ImageObserver};
use crate::model::{Class, Flags};
use crate::sys::image::{self, Image};
use std::cell::Cell;
use std::ffi::{c_uint, c_void};

const DYNAMIC_CLASSES: usize = usize::MAX;

type ImageNameHook = extern "C-unwind" fn(Class, &Cell<Option<Text>>) -> Bool;
static IMAGE_NAME_HOOK: Hook<ImageNameHook> = Hook::new();

#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_addLoadImageFunc(observer: Option<ImageObserver>) {
    if let Some(observer) = observer {
        tasks::observe_images(observer);
    }
}

fn path(image: &'static Image) -> Text {
    Text::new(image.path())
}

extern "C-unwind" fn image_name(class: Class, name: &Cell<Option<Text>>) -> Bool {
    name.set(class.data().image.map(path));
    name.get().is_some().into()
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn class_getImageName(class: ClassArgument) -> Option<Text> {
    let name = Cell::new(None);
    IMAGE_NAME_HOOK.get().unwrap_or(image_name)(class.get()?, &name).get().then(|| name.get())?
}

#[unsafe(no_mangle)]
pub extern "C" fn objc_setHook_getImageName(hook: Option<ImageNameHook>, previous: Out<ImageNameHook>) {
    IMAGE_NAME_HOOK.chain(hook, |old| store(previous, old.unwrap_or(image_name)));
}

#[unsafe(no_mangle)]
pub extern "C" fn objc_copyImageNames(count: Out<c_uint>) -> *mut Text {
    let mut images: Vec<_> = image::pinned().collect();
    images.reverse();
    copy_slice(&images, |image| path(image), count)
}

#[unsafe(no_mangle)]
pub extern "C" fn objc_copyClassNamesForImage(name: Option<Text>, count: Out<c_uint>) -> *mut Text {
    let is_in_image = |class: Class| class.data().image.is_some_and(|image| Some(path(image)) == name);
    copy_slice(&select_classes(|class| is_in_image(class).then(|| class.name_text())), |name| *name, count)
}

export_with_return_address!(
    objc_enumerateClasses(image: *const c_void, prefix: Option<Text>, protocol: ProtocolArgument, ancestor: ClassArgument, visit: Option<Block>),
    enumerate_classes, "r9", "x5"
);

extern "C-unwind" fn enumerate_classes(
    image: *const c_void,
    prefix: Option<Text>,
    protocol: ProtocolArgument,
    ancestor: ClassArgument,
    visit: Option<Block>,
    caller: usize,
) {
    let Some(visit) = visit else { return };
    let inside = match image.addr() {
        0 => Some(caller),
        DYNAMIC_CLASSES => None,
        address if image::locate(address).is_some() => Some(address),
        // SAFETY: what is no address in an image must be a `dlopen` handle.
        _ => Some(unsafe { image::address_of_handle(image.cast_mut()) }),
    };
    let (protocol, ancestor) = (protocol.get(), ancestor.get());
    let matches = |class: &Class| {
        inside.map_or(class.is(Flags::MADE), |address| {
            class.data().image.is_some_and(|image| image.contains(address))
        }) && prefix.is_none_or(|prefix| class.name().to_bytes().starts_with(prefix.bytes()))
            && ancestor.is_none_or(|ancestor| {
                class.superclass().is_some_and(|superclass| superclass.inherits_from(ancestor))
            })
            && protocol
                .is_none_or(|protocol| class.lineage().any(|class| protocols::declares(class, protocol)))
    };
    let classes = select_classes(|class| Some(class).filter(matches));
    let stop = Cell::new(Bool::from(false));
    for class in classes.into_iter().take_while(|_| !stop.get().get()) {
        // SAFETY: the header gives the block this type.
        unsafe { visit.function::<extern "C-unwind" fn(Block, Class, &Cell<Bool>)>()(visit, class, &stop) };
    }
}
