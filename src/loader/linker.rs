//! Linking descriptions into the class graph, in whatever order they come.

use super::tasks::{Queue, Task};
use super::{CategoryDescription, ClassDescription, Members, Parent, is_same_image};
use crate::abi::Text;
use crate::classes::link::{self, Pair};
use crate::classes::{ivars, methods, named, protocols, traits};
use crate::model::graph::{self, Graph};
use crate::model::{Class, Flags, Id, registry};
use crate::sys::image::Image;
use crate::sys::lock::{Mutex, Rank};
use crate::sys::map::{Map, map};
use crate::sys::{Printable, report};
use std::ffi::CStr;
use std::sync::atomic::{AtomicBool, Ordering};

/// Something that needs a class which is not linked yet.
pub(super) enum Dependent {
    Subclass(ClassDescription),
    Category(CategoryDescription),
    Instances(Vec<Id>),
    Alias(Text, Class),
}

pub struct Linker {
    /// By the name of the class that they need.
    waiting: Map<&'static [u8], Vec<Dependent>>,
    /// Classes whose name another had first. Their own images' categories and subclasses get them.
    duplicates: Vec<Class>,
    /// How many subclasses of the newest image wait.
    pub(super) orphans: (Option<&'static Image>, usize),
    pub(super) queue: Queue,
}

pub static LINKER: Mutex<Linker> = Mutex::new(
    Rank::Loader,
    Linker { waiting: map(), duplicates: Vec::new(), orphans: (None, 0), queue: Queue::new() },
);

static HAS_WAITED: AtomicBool = AtomicBool::new(false);

fn path(image: Option<&Image>) -> Printable<'_> {
    Printable(image.map_or(c"code that made it at run time", Image::path).to_bytes())
}

pub(super) fn warn_of_duplicate(name: Text, first: Option<&Image>, second: Option<&Image>) {
    let (first, second) = (path(first), path(second));
    report!("class {name} is implemented in both {first} and {second}; its name means the first");
}

impl Linker {
    fn find(&self, name: Text, image: Option<&Image>) -> Option<Class> {
        let is_own = |class: &&Class| class.name_text() == name && is_same_image(class.data().image, image);
        self.duplicates.iter().find(is_own).copied().or_else(|| registry::find_class(name.get()))
    }

    /// The class that `dependent` needs, or else its name.
    fn requirement(&self, dependent: &Dependent, name: Option<Text>) -> Result<Option<Class>, Text> {
        let named = |name: Text, image| self.find(name, image).map(Some).ok_or(name);
        let at = |class: Class| if class.is_sealed() { Ok(Some(class)) } else { Err(class.name_text()) };
        match dependent {
            Dependent::Subclass(description) => match description.parent {
                Parent::Root => Ok(None),
                Parent::Named(name) => named(name, description.image),
                Parent::At(class) => at(class),
            },
            Dependent::Category(category) => named(category.class_name, category.image),
            Dependent::Instances(_) => name.map_or(Ok(None), |name| named(name, None)),
            Dependent::Alias(_, class) => at(*class),
        }
    }

    /// Links what it can of `dependents`, and all that waited for those. Classes come before the
    /// rest, so that every `+load` of a class is queued before any of a category.
    pub(super) fn offer(&mut self, dependents: impl IntoIterator<Item = (Dependent, Option<Text>)>) {
        let mut graph = graph::lock();
        let (mut ready, mut later) = (Vec::new(), Vec::new());
        for first in dependents {
            ready.push(first);
            while let Some((dependent, name)) = ready.pop() {
                match (self.requirement(&dependent, name), dependent) {
                    (Ok(superclass), Dependent::Subclass(description)) => {
                        let name = description.name;
                        self.link_class(&mut graph, description, superclass);
                        ready.extend(
                            self.stop_waiting_for(name).rev().map(|dependent| (dependent, Some(name))),
                        );
                    }
                    (Err(name), Dependent::Subclass(description)) => {
                        self.orphans.1 += usize::from(is_same_image(description.image, self.orphans.0));
                        self.wait_for(name, Dependent::Subclass(description));
                    }
                    (_, other) => later.push((other, name)),
                }
            }
        }
        for (dependent, name) in later {
            match (self.requirement(&dependent, name), dependent) {
                (Err(name), dependent) => self.wait_for(name, dependent),
                (Ok(Some(class)), Dependent::Category(category)) => self.attach(&mut graph, class, category),
                (Ok(Some(class)), Dependent::Instances(instances)) => {
                    traits::note_static_instances(&mut graph, class);
                    instances.into_iter().for_each(|instance| instance.set_class(Some(class)));
                }
                (Ok(Some(class)), Dependent::Alias(alias, _)) => {
                    link::add_alias(&mut graph, alias, class);
                }
                (Ok(_), _) => {}
            }
        }
    }

    fn wait_for(&mut self, name: Text, dependent: Dependent) {
        HAS_WAITED.store(true, Ordering::Relaxed);
        self.waiting.entry(name.bytes()).or_default().push(dependent);
    }

    fn stop_waiting_for(&mut self, name: Text) -> std::vec::IntoIter<Dependent> {
        let dependents = if self.waiting.is_empty() { None } else { self.waiting.remove(name.bytes()) }
            .unwrap_or_default();
        let is_orphan = |dependent: &&Dependent| matches!(dependent, Dependent::Subclass(orphan) if is_same_image(orphan.image, self.orphans.0));
        self.orphans.1 = self.orphans.1.saturating_sub(dependents.iter().filter(is_orphan).count());
        dependents.into_iter()
    }

    fn link_class(&mut self, graph: &mut Graph, description: ClassDescription, superclass: Option<Class>) {
        let ClassDescription { class, metaclass, name, size, ivars, members, image, .. } = description;
        // It was needed, and so linked, before its turn.
        if class.is_sealed() {
            return;
        }
        link::link(graph, Pair { class, metaclass, superclass, name, image, flags: Flags::empty() });
        ivars::lay_out(graph, class, size, ivars);
        self.queue.push(Task { class, category: None, load: members.load });
        add_members(graph, class, members);
        if let Err(first) = link::register(graph, class) {
            warn_of_duplicate(name, first.data().image, image);
            self.duplicates.push(class);
        }
    }

    fn attach(&mut self, graph: &mut Graph, class: Class, category: CategoryDescription) {
        self.queue.push(Task {
            class,
            category: Some((category.address, category.name)),
            load: category.members.load,
        });
        add_members(graph, class, category.members);
    }
}

fn add_members(graph: &mut Graph, class: Class, members: Members) {
    let sides = [class, class.metaclass()].into_iter().zip(members.methods).zip(members.properties);
    for ((side, list), properties) in sides {
        if let Some(list) = list {
            methods::add_compiled(graph, side, list);
        }
        named::add_properties(graph, side, properties);
    }
    protocols::add(graph, class, members.protocols);
}

/// Links what waited for a class that the program has just made.
pub fn class_appeared(class: Class) {
    if HAS_WAITED.load(Ordering::Relaxed) {
        let name = class.name_text();
        let mut linker = LINKER.lock();
        let dependents = linker.stop_waiting_for(name);
        if dependents.len() != 0 {
            linker.offer(dependents.map(|dependent| (dependent, Some(name))));
            drop(linker);
            super::tasks::run();
        }
    }
}

pub fn add_alias_later(alias: Text, class: Class) -> bool {
    LINKER.lock().offer([(Dependent::Alias(alias, class), None)]);
    true
}

/// Why no class has this name.
pub fn explain_absence(name: &CStr) -> String {
    explain_waiting(name).unwrap_or_else(|| format!("cannot find class {}", Printable(name.to_bytes())))
}

/// For compiled references, to which Nil would be a silent wrong answer if the class exists.
#[cold]
pub fn refuse_if_waiting(name: &CStr) -> Option<Class> {
    explain_waiting(name).map(|cause| crate::sys::fatal!("{cause}"))
}

fn explain_waiting(name: &CStr) -> Option<String> {
    if !HAS_WAITED.load(Ordering::Relaxed) {
        return None;
    }
    let linker = LINKER.lock();
    let awaited_by = |name: &[u8]| {
        let is_it = |dependent: &Dependent| matches!(dependent, Dependent::Subclass(orphan) if orphan.name.bytes() == name);
        linker
            .waiting
            .iter()
            .find(|(_, dependents)| dependents.iter().any(is_it))
            .map(|(awaited, _)| *awaited)
    };
    let chain: Vec<_> = std::iter::successors(awaited_by(name.to_bytes()), |name| awaited_by(name))
        .take(linker.waiting.len() + 1)
        .collect();
    let name = Printable(name.to_bytes());
    let missing = Printable(chain.last()?);
    Some(if chain.len() > linker.waiting.len() {
        format!("cannot load class {name}: its superclasses form a cycle")
    } else {
        format!("cannot load class {name}: its superclass {missing} is missing")
    })
}
