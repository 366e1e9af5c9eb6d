//! One file of models for each protocol.

mod cache;
mod initialize;
mod weak;

use std::cell::Cell;

// Loom's threads all run on the test's own.
thread_local!(static FIRST_TO_RUN: Cell<usize> = const { Cell::new(0) });

/// Explores a model that races this many threads, once with each of them starting. Loom reorders
/// only against the last access to a variable, so a single start leaves interleavings out.
fn explore(threads: usize, model: impl Fn() + Copy + Send + Sync + 'static) {
    let mut builder = loom::model::Builder::new();
    builder.preemption_bound = (threads > 2).then_some(3);
    for first in 0..threads {
        FIRST_TO_RUN.set(first);
        builder.check(model);
    }
}

/// Runs each body on a thread of its own, and waits for them all.
fn race<const N: usize>(bodies: [&dyn Fn(); N]) {
    // SAFETY: every thread is joined below, and loom has no scoped threads.
    let mut bodies = bodies.map(|body| unsafe { std::mem::transmute::<&dyn Fn(), &'static dyn Fn()>(body) });
    bodies.rotate_left(FIRST_TO_RUN.get());
    let threads: Vec<_> = bodies[1..].iter().map(|body| loom::thread::spawn(*body)).collect();
    bodies[0]();
    threads.into_iter().for_each(|thread| thread.join().unwrap());
}
