//! The loader for GCC's ABI and gnustep-1.x, which pass one source file's module at a time.

use super::legacy_members::{self, ivars, members};
use super::linker::Dependent;
use super::{
    CategoryDescription, ClassDescription, LINKER, Parent, enter_image, is_same_image, protocols, tasks,
};
use crate::abi::legacy as abi;
use crate::abi::{SelectorRecord, trailing};
use crate::classes::ivars::CompiledSize;
use crate::model::graph::{self, Graph};
use crate::model::{Class, Flags, Id, registry};
use crate::selector::{Unit, names};
use crate::sys::fatal;
use crate::sys::image::Image;
use std::ffi::c_void;
use std::ptr::from_ref;
use std::sync::atomic::Ordering;

pub use legacy_members::index_method_types;

/// What the parts of one module share.
#[derive(Clone, Copy)]
pub(super) struct Context {
    pub unit: Unit,
    pub is_from_clang: bool,
    pub is_fragile: bool,
    image: Option<&'static Image>,
}

/// The entries of a null-ended array.
///
/// # Safety
/// `start` is null or such an array, and permanent.
unsafe fn until_null<T: Copy>(start: *const Option<T>) -> impl Iterator<Item = T> {
    // SAFETY: the caller's promise.
    (0..).map_while(move |index| if start.is_null() { None } else { unsafe { *start.add(index) } })
}

/// # Safety
/// `start` is null or a module's selector table.
unsafe fn selector_table(start: *const SelectorRecord) -> &'static [SelectorRecord] {
    if start.is_null() {
        return &[];
    }
    // SAFETY: the table ends with a null entry.
    unsafe {
        let count = (0..).take_while(|index| (*start.add(*index)).key.load(Ordering::Relaxed) != 0).count();
        std::slice::from_raw_parts(start, count)
    }
}

/// GCC's runtime is loaded beside ours under `LD_PRELOAD`, and offers the classes that we define.
fn is_gcc_runtime(image: &Image) -> bool {
    let file = image.path().to_bytes().rsplit(|byte| *byte == b'/').next();
    file.is_some_and(|file| file.starts_with(b"libobjc.so"))
}

pub fn load(module: &'static abi::Module) {
    let image = enter_image(from_ref(module).addr());
    if !(abi::GCC_MODULE_VERSION..=abi::LAST_MODULE_VERSION).contains(&module.version) {
        let place = image.map_or_else(|| "a module".into(), Image::to_string);
        fatal!("{place} has the unknown Objective-C ABI version {}", module.version);
    }
    let Some(symbols) = module.symbols else { return };
    let (class_count, category_count) =
        (usize::from(symbols.class_count), usize::from(symbols.category_count));
    // SAFETY: the compiler put these pointers after the header, in this order.
    let (selectors, classes, categories, statics) = unsafe {
        let all = || trailing::<_, *const c_void>(symbols, class_count + category_count + 1, 8).copied();
        let categories =
            all().skip(class_count).take(category_count).map(|record| &*record.cast::<abi::Category>());
        let statics = until_null(all().last().unwrap_or_default().cast::<Option<&'static abi::Statics>>());
        (
            selector_table(symbols.selectors),
            all().take(class_count).map(|record| Class::at(record)),
            categories.collect::<Vec<_>>(),
            statics,
        )
    };
    let is_holder = |category: &abi::Category| category.class_name.bytes() == abi::PROTOCOL_HOLDER;
    let is_from_clang = categories.iter().any(|category| is_holder(category));
    let context = Context {
        unit: names::register_unit(selectors, is_from_clang),
        is_from_clang,
        is_fragile: module.version == abi::GCC_MODULE_VERSION,
        image,
    };

    let mut linker = LINKER.lock();
    let mut graph = graph::lock();
    let mut dependents = Vec::new();
    for class in classes.filter(|class| !class.is_sealed()) {
        let is_built_in = registry::find_class(class.name()).is_some_and(|known| known.is(Flags::BUILT_IN));
        if !(is_built_in && image.is_some_and(is_gcc_runtime)) {
            dependents.push((Dependent::Subclass(describe_class(&mut graph, class, context)), None));
        }
    }
    for record in categories {
        let members = members(
            &mut graph,
            [record.instance_methods, record.class_methods],
            [None, None],
            record.protocols,
            context,
        );
        if !is_holder(record) {
            let (address, name, class_name) = (from_ref(record).addr(), record.name, record.class_name);
            dependents.push((
                Dependent::Category(CategoryDescription { address, name, class_name, members, image }),
                None,
            ));
        }
    }
    for list in statics {
        // SAFETY: a null-ended array of instances follows the name.
        let instances =
            unsafe { until_null::<Id>(std::ptr::with_exposed_provenance(from_ref(list).addr() + 8)) };
        if list.class_name.bytes() == b"Protocol" {
            instances.for_each(|instance| {
                // SAFETY: the list says that they are protocols.
                _ = protocols::adopt(&mut graph, unsafe { instance.field(0) }, context.is_from_clang)
            });
        } else {
            dependents.push((Dependent::Instances(instances.collect()), Some(list.class_name)));
        }
    }
    drop(graph);
    if !is_same_image(linker.orphans.0, image) {
        linker.orphans = (image, 0);
    }
    linker.offer(dependents);
    // GCC's runtime holds `+load` back while any class waits for its superclass, and programs built
    // for it count on the classes that arrive meanwhile.
    let holds_back = context.is_fragile && linker.orphans.1 != 0;
    drop(linker);
    if !holds_back {
        tasks::run();
    }
}

/// The compiler's record, and clang's addition to it if there is one.
///
/// # Safety
/// `address` is that of a class of these ABIs, not yet sealed.
unsafe fn records_at(address: usize) -> (abi::Class, Option<&'static abi::ClassExtension>) {
    let record = std::ptr::with_exposed_provenance::<abi::Class>(address);
    // SAFETY: the caller's promise, and the flag.
    unsafe { (*record, ((*record).info & abi::INFO_EXTENDED != 0).then(|| &*record.add(1).cast())) }
}

fn describe_class(graph: &mut Graph, class: Class, context: Context) -> ClassDescription {
    // SAFETY: the module lists it as a class, so its isa is a metaclass.
    let ((record, extension), (meta_record, meta_extension), metaclass) = unsafe {
        let own = records_at(class.addr());
        (own, records_at(own.0.isa.addr()), Class::at(own.0.isa))
    };
    let properties = [extension, meta_extension].map(|extension| extension?.properties);
    let size = record.instance_size.unsigned_abs();
    ClassDescription {
        class,
        metaclass,
        name: record.name,
        parent: record.superclass_name.map_or(Parent::Root, Parent::Named),
        size: if context.is_fragile { CompiledSize::Fixed(size) } else { CompiledSize::Added(size) },
        ivars: ivars(&record, extension.filter(|_| !context.is_fragile)),
        members: members(graph, [record.methods, meta_record.methods], properties, record.protocols, context),
        image: context.image,
    }
}
