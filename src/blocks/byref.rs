//! `__block` variables, and what blocks' copy and dispose helpers call for each capture.

use super::{Block, HAS_HELPERS, ON_HEAP, copy_to_heap};
use crate::memory;
use crate::memory::count::Released;
use crate::memory::header::{self, FreeOnUnwind};
use crate::model::Id;
use crate::sys::thread;
use std::cell::Cell;

const FIELD_IS_OBJECT: i32 = 3;
const FIELD_IS_BLOCK: i32 = 7;
const FIELD_IS_BYREF: i32 = 8;
const FIELD_IS_WEAK: i32 = 16;

#[repr(C)]
struct Layout {
    isa: usize,
    /// The variable's current home: itself, or its copy on the heap.
    forwarding: Cell<Variable>,
    flags: Cell<u32>,
    size: u32,
}

#[repr(C)]
struct Helpers {
    keep: extern "C-unwind" fn(Variable, Variable),
    dispose: extern "C-unwind" fn(Variable),
}

/// Not an object, but one on the heap has an object's header.
#[derive(Clone, Copy)]
#[repr(transparent)]
struct Variable(Id);

impl Variable {
    #[inline(always)]
    fn layout(self) -> &'static Layout {
        // SAFETY: the compiler passed it as a `__block` variable.
        unsafe { self.0.field(0) }
    }

    #[inline(always)]
    fn helpers(self) -> Option<&'static Helpers> {
        // SAFETY: the flag says that they follow.
        (self.layout().flags.get() & HAS_HELPERS != 0)
            .then(|| unsafe { self.0.field(size_of::<Layout>() as isize) })
    }

    #[inline(always)]
    fn on_heap(self) -> Option<Self> {
        Some(self.layout().forwarding.get()).filter(|home| home.layout().flags.get() & ON_HEAP != 0)
    }

    #[inline]
    fn share(self) -> Self {
        self.on_heap().map_or_else(|| self.move_to_heap(), |home| Self(memory::retain_in_header(home.0)))
    }

    fn move_to_heap(self) -> Self {
        struct StayOnStack(Variable);
        impl Drop for StayOnStack {
            fn drop(&mut self) {
                self.0.layout().forwarding.set(self.0);
            }
        }
        let (layout, helpers) = (self.layout(), self.helpers());
        let head = |copy| Layout {
            forwarding: Self(copy).into(),
            flags: (layout.flags.get() | ON_HEAP).into(),
            ..*layout
        };
        let copy = Self(copy_to_heap(self.0, layout.size as usize, head));
        // One reference is the block's and one the frame's. No other thread has it yet.
        header::count(copy.0).start_at_two();
        self.layout().forwarding.set(copy);
        if let Some(helpers) = helpers {
            let guards = (StayOnStack(self), FreeOnUnwind(copy.0));
            (helpers.keep)(copy, self);
            std::mem::forget(guards);
        }
        copy
    }

    #[inline]
    fn release(self) {
        let Some(home) = self.on_heap() else { return };
        if matches!(header::count(home.0).release(thread::is_alone()), Released::Sole | Released::Last { .. })
        {
            if let Some(helpers) = home.helpers() {
                (helpers.dispose)(home);
            }
            // SAFETY: that was the last reference.
            unsafe { header::free(home.0) };
        }
    }
}

/// What a block's copy must hold for a captured `value`. All other kinds are a `__block`
/// variable's own content, or weak, and are not owned.
#[inline(always)]
pub fn copy_capture(value: Id, kind: i32) -> Id {
    if kind & !FIELD_IS_WEAK == FIELD_IS_BYREF {
        return Variable(value).share().0;
    }
    if kind == FIELD_IS_OBJECT {
        memory::retain(value);
    }
    if kind == FIELD_IS_BLOCK { Block(value).copy_here().0 } else { value }
}

#[inline(always)]
pub fn release_capture(value: Id, kind: i32) {
    if kind & !FIELD_IS_WEAK == FIELD_IS_BYREF {
        Variable(value).release();
    } else if kind == FIELD_IS_OBJECT {
        memory::release(value);
    } else if kind == FIELD_IS_BLOCK {
        Block(value).release_here();
    }
}
