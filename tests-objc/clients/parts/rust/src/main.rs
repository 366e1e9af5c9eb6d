//! Defines a class with the `objc2` crate, sends it messages, and gives it a block to keep.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::atomic::{AtomicUsize, Ordering};

use block2::{DynBlock, RcBlock, StackBlock};
use objc2::rc::{Retained, Weak, autoreleasepool};
use objc2::runtime::{NSObject, NSObjectProtocol};
use objc2::{AnyThread, ClassType, DefinedClass, define_class, msg_send, sel};

type Observer = dyn Fn(i64);

static DROPPED: AtomicUsize = AtomicUsize::new(0);

#[derive(Default)]
struct State {
    total: Cell<i64>,
    observer: RefCell<Option<RcBlock<Observer>>>,
}

impl Drop for State {
    fn drop(&mut self) {
        DROPPED.fetch_add(1, Ordering::Relaxed);
    }
}

define_class!(
    // SAFETY: NSObject asks nothing of its subclasses.
    #[unsafe(super(NSObject))]
    #[ivars = State]
    struct Counter;

    impl Counter {
        #[unsafe(method(setObserver:))]
        fn set_observer(&self, observer: &DynBlock<Observer>) {
            self.ivars().observer.replace(Some(observer.copy()));
        }

        #[unsafe(method(add:))]
        fn add(&self, amount: i64) -> i64 {
            let state = self.ivars();
            state.total.set(state.total.get() + amount);
            if let Some(observer) = &*state.observer.borrow() {
                observer.call((amount,));
            }
            state.total.get()
        }
    }
);

fn main() {
    let visited = Rc::new(Cell::new(0));
    let (total, weak, alive_before) = autoreleasepool(|_| {
        let allocated = Counter::alloc().set_ivars(State::default());
        // SAFETY: this is NSObject's designated initializer.
        let counter: Retained<Counter> = unsafe { msg_send![super(allocated), init] };
        assert!(counter.isKindOfClass(NSObject::class()));
        assert!(counter.respondsToSelector(sel!(add:)));

        let seen = visited.clone();
        let observer = StackBlock::new(move |amount: i64| seen.set(seen.get() + amount));
        // SAFETY: the types are those of the methods above.
        let total: i64 = unsafe {
            let () = msg_send![&counter, setObserver: &*observer];
            let _: i64 = msg_send![&counter, add: 5_i64];
            msg_send![&counter, add: 7_i64]
        };
        let weak = Weak::from_retained(&counter);
        let _ = Retained::autorelease_ptr(counter);
        let alive = weak.load().is_some();
        (total, weak, alive)
    });
    assert_eq!(Rc::strong_count(&visited), 1, "the copied block leaked");
    println!(
        "total {total}, visited {}, weak before {alive_before}, weak after {}, dropped {}",
        visited.get(),
        weak.load().is_some(),
        DROPPED.load(Ordering::Relaxed)
    );
}
