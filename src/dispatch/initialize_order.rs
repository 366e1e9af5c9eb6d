//! Who runs which `+initialize`, and who waits. Takes the `Initialize` lock, but never while the
//! method runs.
//!
//! Each class runs once, after its superclass has begun. Other threads wait until it has ended,
//! and its superclasses' too. A thread goes on at once if it is the one running the method, or if
//! waiting would close a cycle of threads.

use crate::sys::lock::{Mutex, Rank};
use crate::sys::map::{Map, map};
use crate::sys::sync::Condvar;
use crate::sys::thread::{self, ThreadId};
use std::hash::Hash;

pub trait Initializable: Copy + Eq + Hash {
    fn parent(self) -> Option<Self>;
    /// With acquire ordering: true means that all of `run` has happened.
    fn is_done(self) -> bool;
    fn mark_done(self);
    fn run(self);
}

struct Begun<C> {
    /// None once the method has ended, while a superclass's has not.
    runner: Option<ThreadId>,
    /// Subclasses that have ended, and become done when this class does.
    held_back: Vec<C>,
}

pub struct Progress<C> {
    begun: Map<C, Begun<C>>,
    waiting: Vec<(ThreadId, C)>,
}

pub struct Order<C> {
    pub progress: Mutex<Progress<C>>,
    changed: Condvar,
}

/// Ends a class's turn, even if its method throws or its thread exits.
struct Turn<'a, C: Initializable>(&'a Order<C>, C);

impl<C: Initializable> Drop for Turn<'_, C> {
    fn drop(&mut self) {
        let mut progress = self.0.progress.lock();
        progress.end(self.1);
        if !progress.waiting.is_empty() {
            self.0.changed.notify_all();
        }
    }
}

impl<C: Initializable> Progress<C> {
    fn runner(&self, class: C) -> Option<ThreadId> {
        self.begun.get(&class)?.runner
    }

    /// Whether `thread` is `me`, or waits for `me` through other threads.
    fn depends_on(&self, thread: ThreadId, me: ThreadId) -> bool {
        let awaited =
            |waiter: &ThreadId| self.runner(self.waiting.iter().find(|(thread, _)| thread == waiter)?.1);
        std::iter::successors(Some(thread), awaited).take(self.waiting.len() + 1).any(|thread| thread == me)
    }

    fn end(&mut self, class: C) {
        if let Some(parent) = class.parent().and_then(|parent| self.begun.get_mut(&parent)) {
            parent.held_back.push(class);
            self.begun.entry(class).and_modify(|begun| begun.runner = None);
            return;
        }
        let (mut next, mut ready) = (Some(class), Vec::new());
        while let Some(class) = next {
            class.mark_done();
            ready.extend(self.begun.remove(&class).into_iter().flat_map(|begun| begun.held_back));
            next = ready.pop();
        }
    }
}

impl<C: Initializable> Order<C> {
    pub const fn new() -> Self {
        Self {
            progress: Mutex::new(Rank::Initialize, Progress { begun: map(), waiting: Vec::new() }),
            changed: Condvar::new(),
        }
    }

    pub fn ensure(&self, class: C) {
        let ancestors = std::iter::successors(class.parent(), |class| class.parent());
        let due: Vec<C> = ancestors.take_while(|ancestor| !ancestor.is_done()).collect();
        for class in due.into_iter().rev().chain([class]) {
            if let Some(_turn) = self.await_turn(class) {
                class.run();
            }
        }
    }

    fn await_turn(&self, class: C) -> Option<Turn<'_, C>> {
        let me = thread::current();
        let mut progress = self.progress.lock();
        while !class.is_done() {
            let Some(begun) = progress.begun.get(&class) else {
                progress.begun.insert(class, Begun { runner: Some(me), held_back: Vec::new() });
                return Some(Turn(self, class));
            };
            if begun.runner.is_none_or(|runner| progress.depends_on(runner, me)) {
                break;
            }
            progress.waiting.push((me, class));
            progress = progress.wait(&self.changed);
            progress.waiting.retain(|(thread, _)| *thread != me);
        }
        None
    }

    pub fn has_begun(&self, class: C) -> bool {
        self.progress.lock().begun.contains_key(&class) || class.is_done()
    }

    /// For a class that is about to be freed, and may be held back. Fails while its method runs.
    pub fn forget(&self, class: C) -> bool {
        let mut progress = self.progress.lock();
        if progress.runner(class).is_some() {
            return false;
        }
        if progress.begun.remove(&class).is_some() {
            progress.begun.values_mut().for_each(|begun| begun.held_back.retain(|held| *held != class));
        }
        true
    }

    /// After `fork`, the methods that other threads were running will never end, so they count as
    /// ended.
    pub fn forget_other_threads(&self) {
        let me = thread::current();
        let mut progress = self.progress.lock();
        progress.waiting.clear();
        let orphans =
            progress.begun.iter().filter(|(_, begun)| begun.runner.is_some_and(|runner| runner != me));
        for class in orphans.map(|(class, _)| *class).collect::<Vec<_>>() {
            progress.end(class);
        }
    }
}
