//! The user code that loading sets off: `+load` and the callbacks. None runs under a lock, and any
//! of it may load more.

use super::LINKER;
use crate::abi::hooks::Hook;
use crate::abi::{Imp, Text};
use crate::dispatch::call0;
use crate::model::Class;
use crate::selector::known;
use crate::sys::image::Image;
use crate::sys::options::Opt;
use crate::sys::report;
use std::collections::VecDeque;

#[unsafe(no_mangle)]
#[allow(non_upper_case_globals)]
pub static _objc_load_callback: Hook<extern "C-unwind" fn(Class, usize)> = Hook::new();

pub type ImageObserver = extern "C-unwind" fn(usize);

/// A class or a category that has been linked.
pub(super) struct Task {
    pub class: Class,
    pub category: Option<(usize, Text)>,
    pub load: Option<Imp>,
}

pub(super) struct Queue {
    tasks: VecDeque<Task>,
    unannounced: VecDeque<&'static Image>,
    announced: Vec<&'static Image>,
    observers: Vec<ImageObserver>,
}

impl Queue {
    pub const fn new() -> Self {
        Self {
            tasks: VecDeque::new(),
            unannounced: VecDeque::new(),
            announced: Vec::new(),
            observers: Vec::new(),
        }
    }

    pub fn push(&mut self, task: Task) {
        self.tasks.push_back(task);
    }
}

pub(super) fn announce(image: &'static Image) {
    LINKER.lock().queue.unannounced.push_back(image);
}

/// Calls `observer` for each image so far, and from now on for each new one.
pub fn observe_images(observer: ImageObserver) {
    let mut linker = LINKER.lock();
    linker.queue.observers.push(observer);
    let images = linker.queue.announced.clone();
    drop(linker);
    images.into_iter().for_each(|image| observer(image.header));
}

fn next_announcement() -> Option<(&'static Image, Vec<ImageObserver>)> {
    let queue = &mut LINKER.lock().queue;
    let image = queue.unannounced.pop_front()?;
    queue.announced.push(image);
    Some((image, queue.observers.clone()))
}

fn next_task() -> Option<Task> {
    let tasks = &mut LINKER.lock().queue.tasks;
    let has_callback = _objc_load_callback.get().is_some();
    std::iter::from_fn(|| tasks.pop_front()).find(|task| has_callback || task.load.is_some())
}

pub(super) fn run() {
    crate::memory::pool::look_for_foundation();
    while let Some((image, observers)) = next_announcement() {
        observers.into_iter().for_each(|observer| observer(image.header));
    }
    while let Some(Task { class, category, load }) = next_task() {
        if let Some(callback) = _objc_load_callback.get() {
            callback(class, category.map_or(0, |(address, _)| address));
        }
        let Some(load) = load else { continue };
        if Opt::PrintLoadMethods.is_on() {
            match category {
                Some((_, name)) => report!("LOAD: +[{class}({name}) load]"),
                None => report!("LOAD: +[{class} load]"),
            }
        }
        // SAFETY: `+load` returns nothing.
        unsafe { call0::<()>(load, class.as_object(), known::LOAD.sel().name().canonical()) };
    }
}
