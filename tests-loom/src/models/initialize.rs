//! Who runs `+initialize`, and who waits. Loom fails a model that deadlocks.

use super::{explore, race};
use crate::initialize_order::{Initializable, Order};
use loom::cell::Cell;
use loom::sync::atomic::{AtomicBool, Ordering};

/// A class's superclass, and the class that its `+initialize` sends a message to.
#[derive(Clone, Copy)]
struct Shape {
    parent: Option<usize>,
    messages: Option<usize>,
}

struct Record {
    shape: Shape,
    is_done: AtomicBool,
    /// Written as the method's last act. Loom reports a read that is not ordered after that.
    runs: Cell<u32>,
}

struct World {
    order: Order<Class>,
    records: Vec<Record>,
}

loom::lazy_static!(static ref WORLD: std::cell::OnceCell<World> = std::cell::OnceCell::new(););

fn world() -> &'static World {
    WORLD.get().unwrap()
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Class(usize);

impl Class {
    fn record(self) -> &'static Record {
        &world().records[self.0]
    }

    fn send(self) {
        if !self.is_done() {
            world().order.ensure(self);
        }
    }

    /// A send from outside any `+initialize` sees all that the class's and its superclasses' did.
    fn send_and_check(self) {
        self.send();
        for class in std::iter::successors(Some(self), |class| class.parent()) {
            assert_eq!(class.record().runs.get(), 1);
        }
    }
}

impl Initializable for Class {
    fn parent(self) -> Option<Self> {
        self.record().shape.parent.map(Self)
    }

    fn is_done(self) -> bool {
        self.record().is_done.load(Ordering::Acquire)
    }

    fn mark_done(self) {
        self.record().is_done.store(true, Ordering::Release);
    }

    fn run(self) {
        if let Some(other) = self.record().shape.messages {
            Self(other).send();
        }
        self.record().runs.set(self.record().runs.get() + 1);
    }
}

/// Each thread sends to one of the classes `first`. Every class must end up initialised once.
fn model<const N: usize>(shapes: &'static [Shape], first: [usize; N]) {
    explore(N, move || {
        let record =
            |shape: &Shape| Record { shape: *shape, is_done: AtomicBool::new(false), runs: Cell::new(0) };
        WORLD.get_or_init(|| World { order: Order::new(), records: shapes.iter().map(record).collect() });
        let senders = first.map(|class| move || Class(class).send_and_check());
        race(senders.each_ref().map(|sender| sender as &dyn Fn()));
        for class in (0..shapes.len()).map(Class) {
            assert!(class.is_done() && class.record().runs.get() == 1);
        }
    });
}

const ROOT: Shape = Shape { parent: None, messages: None };
const SUBCLASS: Shape = Shape { parent: Some(0), messages: None };

const fn messaging(class: usize) -> Shape {
    Shape { parent: None, messages: Some(class) }
}

#[test]
fn runs_once_while_others_wait() {
    model(&[ROOT], [0, 0, 0]);
}

#[test]
fn the_same_thread_may_come_back() {
    model(&const { [messaging(0)] }, [0, 0]);
}

#[test]
fn siblings_wait_for_their_superclass() {
    model(&[ROOT, SUBCLASS, SUBCLASS], [1, 2]);
}

#[test]
fn a_subclass_that_ends_first_is_held_back() {
    model(&const { [messaging(1), SUBCLASS] }, [0, 1]);
}

#[test]
fn a_cycle_of_two_threads_is_broken() {
    model(&const { [messaging(1), messaging(0)] }, [0, 1]);
}

#[test]
fn a_cycle_of_three_threads_is_broken() {
    model(&const { [messaging(1), messaging(2), messaging(0)] }, [0, 1, 2]);
}

#[test]
fn a_cycle_through_a_superclass_is_broken() {
    model(&const { [messaging(2), SUBCLASS, messaging(1)] }, [1, 2]);
}
