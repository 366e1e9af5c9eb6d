//! Weak references.
//!
//! A weak variable holds nil, a tagged pointer, a static object, or a cell that all weak references
//! to one object share. The object's death empties the cell, so the runtime never writes to a
//! variable that the program has moved or abandoned.
//!
//! A cell belongs for good to one stripe of the `Weak` locks, which guards it, and is reused but
//! never freed. So a load can always lock the cell that it read, and then check that the variable
//! still holds it. An object cannot be freed while its cell is locked or the object pinned.

use super::pins::{self, Pins};
use super::watchlist::Watchlist;
use super::{Counting, counting, header};
use crate::abi::Bool;
use crate::abi::hooks::Hook;
use crate::dispatch::{initialize, send_if_present};
use crate::model::{Flags, Id, IdSlot};
use crate::selector::known;
use crate::sys::lock::{Backoff, Rank, SpinGuard};
use crate::sys::map::AddressMap;
use crate::sys::striped::{stripe_of, striped};
use crate::sys::{image, thread, unlikely};
use std::cell::Cell;
use std::ffi::c_void;
use std::ptr::{from_ref, null_mut};
use std::sync::atomic::Ordering;

/// Lets a class with its own count say that an object is dying.
#[unsafe(no_mangle)]
#[allow(non_upper_case_globals)]
pub static _objc_weak_load: Hook<extern "C-unwind" fn(Id) -> Option<Id>> = Hook::new();

/// Weakly referenced objects that have no count word to say so.
pub static UNMARKED: Watchlist = Watchlist::new();

/// Where an object has its class. It tells a cell from an object that code without ARC has
/// assigned straight to a weak variable.
const CELL_TAG: usize = 0xCE11_0000_0000_CE11;

#[repr(C)]
struct WeakCell {
    tag: usize,
    stripe: u16,
    is_unmarked: Cell<bool>,
    object: Cell<Option<Id>>,
    references: Cell<usize>,
    next_spare: Cell<Option<&'static WeakCell>>,
}

// SAFETY: the fields that change are used only under the lock of `stripe`.
unsafe impl Sync for WeakCell {}

pub struct Stripe {
    cells: AddressMap<&'static WeakCell>,
    spare: Option<&'static WeakCell>,
    pub pins: Pins,
}

impl AsMut<Pins> for Stripe {
    fn as_mut(&mut self) -> &mut Pins {
        &mut self.pins
    }
}

striped!(pub STRIPES: Stripe = Stripe { cells: AddressMap::new(), spare: None, pins: Pins::new() }, Rank::Weak);

impl WeakCell {
    #[cold]
    #[inline(never)]
    fn allocate(object: Id) -> &'static Self {
        Box::leak(Box::new(Self {
            tag: CELL_TAG,
            stripe: stripe_of(object.addr()) as u16,
            is_unmarked: false.into(),
            object: None.into(),
            references: 0.into(),
            next_spare: None.into(),
        }))
    }

    #[inline(always)]
    fn in_variable(content: *mut c_void) -> Option<&'static Self> {
        // SAFETY: what is neither nil nor tagged is a cell or an object, and starts with a word.
        unsafe {
            let first = Id::from_ptr(content)?.untagged()?;
            if *first.field::<usize>(0) != CELL_TAG {
                unlikely();
                return None;
            }
            Some(first.field(0))
        }
    }

    #[inline(always)]
    fn lock(&self) -> SpinGuard<'static, Stripe> {
        STRIPES.lock_stripe(self.stripe.into())
    }

    fn as_content(&'static self) -> *mut c_void {
        from_ref(self).cast_mut().cast()
    }
}

impl Stripe {
    #[inline(always)]
    fn new_cell(&mut self, object: Id, is_unmarked: bool) -> &'static WeakCell {
        let cell = self.spare.unwrap_or_else(|| WeakCell::allocate(object));
        self.spare = cell.next_spare.take();
        cell.object.set(Some(object));
        cell.is_unmarked.set(is_unmarked);
        if is_unmarked {
            unlikely();
            UNMARKED.add(object);
        }
        self.cells.insert(object.addr(), cell);
        cell
    }

    #[inline(always)]
    fn empty_cell_of(&mut self, object: Id) -> Option<&'static WeakCell> {
        self.cells.remove(object.addr()).inspect(|cell| {
            cell.object.set(None);
            if cell.is_unmarked.get() {
                unlikely();
                UNMARKED.remove(object);
            }
        })
    }

    #[inline(always)]
    fn drop_reference(&mut self, cell: &'static WeakCell) {
        cell.references.set(cell.references.get() - 1);
        if cell.references.get() == 0 {
            // A load that is still under way must stay visible to the object's death. So must one
            // that has ended, if a release may have read an unmarked count before it.
            let must_stay = |object| cell.is_unmarked.get() || self.pins.is_held_by_another_thread(object);
            if cell.object.get().is_some_and(must_stay) {
                return;
            }
            self.recycle(cell);
        }
    }

    #[inline(always)]
    fn recycle(&mut self, cell: &'static WeakCell) {
        if let Some(object) = cell.object.get() {
            self.empty_cell_of(object);
        }
        cell.next_spare.set(self.spare.replace(cell));
    }
}

/// What a variable must hold to refer to `object`: nothing, if it is dying.
#[inline(always)]
fn content_for(object: Option<Id>) -> *mut c_void {
    #[cold]
    #[inline(never)]
    fn by_class(object: Id) -> *mut c_void {
        if counting(object, Flags::CUSTOM_RETAIN) == Counting::InHeader {
            return cell_for(object, true);
        }
        // What the compiler made never dies, and programs compare such a variable without loading it.
        let is_compiled =
            || super::is_static(object, object.flags()) && image::pinned_at(object.addr()).is_some();
        if object.is_tagged() || is_compiled() { object.as_ptr() } else { cell_for(object, false) }
    }
    let Some(object) = object else { return null_mut() };
    if super::is_fast(object, Flags::FAST_RETAIN) { cell_for(object, true) } else { by_class(object) }
}

/// `is_marked` says that the object has a count word.
#[inline(always)]
fn cell_for(object: Id, is_marked: bool) -> *mut c_void {
    if !(if is_marked { header::count(object).mark_weakly_referenced() } else { allows_reference(object) }) {
        unlikely();
        return null_mut();
    }
    let mut stripe = STRIPES.lock(object.addr());
    // A caller that does not own the object can race with its last release.
    if is_marked && header::count(object).get() == 0 {
        unlikely();
        return null_mut();
    }
    let cell = match stripe.cells.get_mut(object.addr()) {
        Some(cell) => *cell,
        None => stripe.new_cell(object, !is_marked),
    };
    cell.references.set(cell.references.get() + 1);
    cell.as_content()
}

fn allows_reference(object: Id) -> bool {
    let flags = object.flags();
    if super::is_static(object, flags) {
        return true;
    }
    // An override of `-retain` mostly ends in the root class's, and so in the count word.
    let is_dying = flags.contains(Flags::OPTS_IN_TO_COUNTING) && header::count(object).get() == 0;
    // SAFETY: the method returns a BOOL.
    !is_dying && unsafe { send_if_present(object, known::ALLOWS_WEAK_REFERENCE) }.is_none_or(Bool::get)
}

#[inline(always)]
fn drop_content(content: *mut c_void) {
    if let Some(cell) = WeakCell::in_variable(content) {
        cell.lock().drop_reference(cell);
    }
}

/// For a variable that holds nothing yet. Gives what it refers to.
#[inline]
pub fn init(variable: &IdSlot, object: Option<Id>) -> Option<Id> {
    let content = content_for(object);
    variable.as_atomic().store(content, Ordering::Release);
    object.filter(|_| !content.is_null())
}

#[inline(always)]
pub fn store(variable: &IdSlot, object: Option<Id>) -> Option<Id> {
    let content = content_for(object);
    drop_content(variable.as_atomic().swap(content, Ordering::AcqRel));
    object.filter(|_| !content.is_null())
}

/// No one else may be using the variable.
#[inline(always)]
pub fn destroy(variable: &IdSlot) {
    drop_content(variable.replace(None).map_or(null_mut(), Id::as_ptr));
}

/// A variable's cell, locked; or else what the variable holds in place of one.
type Found = Result<(&'static WeakCell, SpinGuard<'static, Stripe>), Option<Id>>;

#[inline(always)]
fn lock_cell(variable: &IdSlot) -> Found {
    loop {
        if let Some(found) = try_lock_cell(variable) {
            return found;
        }
    }
}

/// None if the variable changed meanwhile.
#[inline(always)]
fn try_lock_cell(variable: &IdSlot) -> Option<Found> {
    let content = variable.as_atomic().load(Ordering::Acquire);
    let Some(cell) = WeakCell::in_variable(content) else {
        // SAFETY: what is no cell is an object or nil.
        return Some(Err(unsafe { Id::from_ptr(content) }));
    };
    let stripe = cell.lock();
    if variable.as_atomic().load(Ordering::Acquire) != content {
        unlikely();
        return None;
    }
    Some(Ok((cell, stripe)))
}

/// `to` holds nothing yet.
#[inline]
pub fn copy(to: &IdSlot, from: &IdSlot) {
    match lock_cell(from) {
        Ok((cell, _stripe)) => {
            cell.references.set(cell.references.get() + 1);
            to.as_atomic().store(cell.as_content(), Ordering::Release);
        }
        Err(object) => to.set(object),
    }
}

/// `to` holds nothing yet.
#[inline]
pub fn move_to(to: &IdSlot, from: &IdSlot) {
    to.as_atomic().store(from.as_atomic().swap(null_mut(), Ordering::AcqRel), Ordering::Release);
}

/// Gives nil, or the object retained.
#[inline(always)]
pub fn load(variable: &IdSlot) -> Option<Id> {
    let object = match try_lock_cell(variable) {
        Some(Err(None)) => return None,
        Some(Ok((cell, stripe))) => match cell.object.get() {
            Some(object) if super::is_fast(object, Flags::FAST_RETAIN) => {
                header::count(object).try_retain_at_once().then_some(object)
            }
            Some(_) => None,
            None => return let_go(variable, cell, stripe),
        },
        _ => None,
    };
    object.or_else(|| try_load(variable, false))
}

#[cold]
#[inline(never)]
extern "C-unwind" fn try_load(variable: &IdSlot, has_waited: bool) -> Option<Id> {
    let (cell, stripe) = match lock_cell(variable) {
        Ok(locked) => locked,
        Err(object) => return object.map(super::retain),
    };
    match cell.object.get() {
        Some(object) if object.flags().contains(Flags::FAST_RETAIN) => {
            header::count(object).try_retain().then_some(object)
        }
        Some(object) => load_slowly(variable, has_waited, cell, stripe, object),
        None => let_go(variable, cell, stripe),
    }
}

/// The object's death waits for a pin, so a pinned `-retain` must not wait for a `+initialize` in
/// which the object may die.
#[cold]
#[inline(never)]
fn load_slowly(
    variable: &IdSlot,
    has_waited: bool,
    cell: &'static WeakCell,
    stripe: SpinGuard<'static, Stripe>,
    object: Id,
) -> Option<Id> {
    match initialize::due_before_retain(object).filter(|_| !has_waited) {
        None => pins::while_pinned(stripe, || cell.lock(), object, || retain_if_alive(object)),
        Some(class) => {
            drop(stripe);
            initialize::ensure(class);
            try_load(variable, true)
        }
    }
}

#[cold]
#[inline(never)]
fn let_go(variable: &IdSlot, cell: &'static WeakCell, mut stripe: SpinGuard<Stripe>) -> Option<Id> {
    if variable
        .as_atomic()
        .compare_exchange(cell.as_content(), null_mut(), Ordering::AcqRel, Ordering::Relaxed)
        .is_ok()
    {
        stripe.drop_reference(cell);
    }
    None
}

fn retain_if_alive(object: Id) -> Option<Id> {
    match counting(object, Flags::CUSTOM_RETAIN) {
        Counting::Never => Some(object),
        Counting::InHeader => header::count(object).try_retain().then_some(object),
        Counting::ByMessage => {
            if let Some(is_retained) =
                // SAFETY: the method returns a BOOL.
                unsafe { send_if_present::<Bool>(object, known::RETAIN_WEAK_REFERENCE) }
            {
                return is_retained.get().then_some(object);
            }
            let object = _objc_weak_load.get().map_or(Some(object), |hook| hook(object))?;
            let retaining = &thread::state().weakly_retaining;
            let outer = retaining.replace(object.addr());
            let retained = super::retain(object);
            (retaining.replace(outer) != 0).then_some(retained)
        }
    }
}

/// Where a class's own `-retain` ends. Under a weak load the caller owns no reference, and an
/// unconditional increment could land just after the last release.
#[inline(always)]
pub fn retain_for_method(object: Id) -> Id {
    if thread::state().weakly_retaining.get() == object.addr() {
        retain_carefully(object)
    } else {
        super::retain_in_header(object)
    }
}

/// A dying object stays dying, and a weak load of it on this thread learns so.
#[cold]
#[inline(never)]
pub(super) fn retain_carefully(object: Id) -> Id {
    let retaining = &thread::state().weakly_retaining;
    if !header::count(object).try_retain() && retaining.get() == object.addr() {
        retaining.set(0);
    }
    object
}

/// Makes the weak references to `object` read nil, and waits for loads that are under way.
pub fn clear(object: Id) {
    #[cold]
    #[inline(never)]
    fn await_loads(object: Id) {
        let mut backoff = Backoff::default();
        while STRIPES.lock(object.addr()).pins.is_held_by_another_thread(object) {
            backoff.pause();
        }
    }
    let mut stripe = STRIPES.lock(object.addr());
    if let Some(cell) = stripe.empty_cell_of(object).filter(|cell| cell.references.get() == 0) {
        stripe.recycle(cell);
    }
    if stripe.pins.is_held_by_another_thread(object) {
        drop(stripe);
        await_loads(object);
    }
}

/// For classes with their own counts. Refuses an object whose count word shows that it is alive.
pub fn clear_unless_alive(object: Id) -> bool {
    let is_alive = object.is_tagged()
        || counting(object, Flags::CUSTOM_RETAIN) == Counting::InHeader && header::count(object).get() != 0;
    if !is_alive {
        clear(object);
    }
    !is_alive
}
