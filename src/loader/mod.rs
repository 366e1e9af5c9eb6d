//! Loading compiled metadata. `gnustep2` and `legacy` turn each compiler's records into the neutral
//! descriptions here; `linker` puts those into the class graph as soon as their superclasses and
//! classes exist; `tasks` then runs `+load` and the callbacks, with no lock held.
//!
//! Takes the `Loader` lock, and the graph lock inside it.

pub mod gnustep2;
pub mod legacy;
mod legacy_members;
mod linker;
pub mod protocols;
pub mod tasks;

pub use linker::{LINKER, add_alias_later, class_appeared, explain_absence, refuse_if_waiting};

use crate::abi::{Imp, Text};
use crate::classes::ivars::{CompiledIvar, CompiledSize};
use crate::model::{Class, CompiledMethods, Property, Protocol};
use crate::sys::image::{self, Image};
use crate::sys::options::Opt;
use crate::sys::report;

/// What a class or a category brings. Pairs are for instances, then for the class.
struct Members {
    methods: [Option<CompiledMethods>; 2],
    properties: [Vec<Property>; 2],
    protocols: Vec<Protocol>,
    load: Option<Imp>,
}

#[derive(Clone, Copy)]
enum Parent {
    Root,
    Named(Text),
    At(Class),
}

struct ClassDescription {
    class: Class,
    metaclass: Class,
    name: Text,
    parent: Parent,
    size: CompiledSize,
    ivars: Vec<CompiledIvar>,
    members: Members,
    image: Option<&'static Image>,
}

struct CategoryDescription {
    /// The compiler's record, for `_objc_load_callback`.
    address: usize,
    name: Text,
    class_name: Text,
    members: Members,
    image: Option<&'static Image>,
}

/// Keeps the image of a piece of metadata loaded, and announces it if it is new.
fn enter_image(address: usize) -> Option<&'static Image> {
    let (image, is_new) = image::pin(address)?;
    if is_new {
        if Opt::PrintImages.is_on() {
            report!("IMAGES: loading {image}");
        }
        tasks::announce(image);
    }
    Some(image)
}

fn is_same_image(a: Option<&Image>, b: Option<&Image>) -> bool {
    a.map(|image| image.header) == b.map(|image| image.header)
}
