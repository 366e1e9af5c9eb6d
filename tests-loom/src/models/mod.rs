//! One file of models for each protocol.

mod cache;
mod initialize;
mod weak;

/// Runs each body on a thread of its own, the last on this one, and waits for them all.
fn race<const N: usize>(bodies: [&dyn Fn(); N]) {
    // SAFETY: every thread is joined below, and loom has no scoped threads.
    let bodies = bodies.map(|body| unsafe { std::mem::transmute::<&dyn Fn(), &'static dyn Fn()>(body) });
    let (last, others) = bodies.split_last().unwrap();
    let threads: Vec<_> = others.iter().map(|body| loom::thread::spawn(*body)).collect();
    last();
    threads.into_iter().for_each(|thread| thread.join().unwrap());
}
