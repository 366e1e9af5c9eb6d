//! The classes that the runtime defines itself.

mod block_classes;
mod gcc_classes;

pub use block_classes::block_root_class;
pub use gcc_classes::protocol_class;

use crate::abi::{Imp, Text};
use crate::classes::link::{self, Pair};
use crate::classes::methods;
use crate::model::graph::Graph;
use crate::model::{Class, ClassStorage, Flags, Id, MethodFlags, MethodRecord};
use crate::selector::{Sel, Unit, names};
use crate::sys::arena;
use crate::sys::image::Image;
use std::ffi::CStr;

/// A method's name, types and function.
type Definition = (&'static CStr, &'static CStr, *const ());

const OBJECT_METHOD: &CStr = c"@16@0:8";
const VOID_METHOD: &CStr = c"v16@0:8";

/// What lets `Protocol` objects and blocks stand where objects do, with no Foundation.
const UNCOUNTED_OBJECT: [Definition; 4] = [
    (c"retain", OBJECT_METHOD, give_self as _),
    (c"release", c"Vv16@0:8", do_nothing as _),
    (c"autorelease", OBJECT_METHOD, give_self as _),
    (c"self", OBJECT_METHOD, give_self as _),
];

/// For a root class, where `-class` would otherwise also answer for the class.
const CLASS_METHODS: [Definition; 1] = [(c"class", c"#16@0:8", give_self as _)];
const CLASS_OF_INSTANCE: Definition = (c"class", c"#16@0:8", give_class as _);

extern "C" fn give_self(object: Id, _: Sel) -> Id {
    object
}

extern "C" fn do_nothing(_: Id, _: Sel) {}

extern "C" fn give_class(object: Id, _: Sel) -> Option<Class> {
    object.visible_class()
}

struct Builder<'a> {
    graph: &'a mut Graph,
    image: Option<&'static Image>,
}

impl Builder<'_> {
    fn define(&mut self, class: Class, name: &'static CStr, superclass: Option<Class>, flags: Flags) {
        let metaclass = arena::keep(ClassStorage::new()).class();
        let (name, flags) = (Text::new(name), flags | Flags::BUILT_IN);
        link::link(self.graph, Pair { class, metaclass, superclass, name, image: self.image, flags });
        if superclass.is_none() {
            self.add(metaclass, &CLASS_METHODS);
            self.add(class, &[CLASS_OF_INSTANCE]);
        }
        // If the program was quick enough to make a class of this name, that one keeps it.
        let _ = link::register(self.graph, class);
    }

    fn add(&mut self, class: Class, definitions: &[Definition]) {
        let records = definitions.iter().filter_map(|(name, types, function)| {
            // SAFETY: the tables hold functions.
            let imp = unsafe { Imp::from_ptr(function.cast_mut().cast()) }?;
            let name = names::intern_constant(Text::new(name));
            Some(MethodRecord::new(name, imp, Some(Text::new(types)), Unit::UNKNOWN, MethodFlags::DEFAULT))
        });
        methods::add_batch(self.graph, class, records.collect());
    }
}

pub fn define_classes() {
    let image = crate::sys::image::own();
    let blocks = block_classes::Setting::find();
    let mut graph = crate::model::graph::lock();
    let mut builder = Builder { graph: &mut graph, image };
    gcc_classes::define(&mut builder);
    block_classes::define(&mut builder, &blocks);
}
