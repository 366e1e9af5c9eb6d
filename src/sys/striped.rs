//! State kept by address, split over many locks so that unrelated objects rarely share one.

use super::lock::{ForkLock, Rank, Spin, SpinGuard};
use std::any::Any;

const STRIPE_BITS: u32 = 9;
pub const STRIPES: usize = 1 << STRIPE_BITS;

/// Each thread's own objects get a group of 32 stripes to themselves: malloc gives threads 64 MB
/// arenas near the top of the address space, and the first thread a heap lower down. Within a group,
/// neighbours get different stripes.
#[inline(always)]
pub fn stripe_of(address: usize) -> usize {
    const NEAR_TOP: u32 = if cfg!(target_arch = "x86_64") { 45 } else { 46 };
    const TELLING_BITS: usize = 1 << NEAR_TOP | 0b111 << 26 | 0b1_1111 << 4;
    // One multiplication moves the three fields side by side to the top of the word.
    const GATHER: usize = 1 << (63 - NEAR_TOP) | 1 << (60 - 26) | 1 << (55 - 4);
    ((address ^ address >> 3) & TELLING_BITS).wrapping_mul(GATHER) >> (usize::BITS - STRIPE_BITS)
}

#[repr(align(64))]
pub struct Stripe<T>(Spin<T>);

impl<T> Stripe<T> {
    pub const fn new(value: T) -> Self {
        Self(Spin::new(value))
    }
}

/// A view of a static array of stripes. The array stands alone so that, being all zeros, it takes
/// no room in the file and no memory until it is used.
pub struct Striped<T: 'static>(pub Rank, pub &'static [Stripe<T>; STRIPES]);

/// Declares a `Striped` whose stripes all start as `$empty`.
macro_rules! striped {
    ($visibility:vis $name:ident: $value:ty = $empty:expr, $rank:expr) => {
        $visibility static $name: $crate::sys::striped::Striped<$value> = {
            use $crate::sys::striped;
            static ALL: [striped::Stripe<$value>; striped::STRIPES] = [const { striped::Stripe::new($empty) }; striped::STRIPES];
            striped::Striped($rank, &ALL)
        };
    };
}
pub(crate) use striped;

impl<T> Striped<T> {
    #[inline(always)]
    pub fn lock(&self, address: usize) -> SpinGuard<'static, T> {
        self.lock_stripe(stripe_of(address))
    }

    #[inline(always)]
    pub fn lock_stripe(&self, stripe: usize) -> SpinGuard<'static, T> {
        self.1[stripe % STRIPES].0.lock(self.0)
    }

    pub fn for_each(&self, mut visit: impl FnMut(&mut T)) {
        (0..STRIPES).for_each(|stripe| visit(&mut self.lock_stripe(stripe)));
    }
}

impl<T: Send> ForkLock for Striped<T> {
    fn rank(&self) -> Rank {
        self.0
    }

    fn hold(&'static self) -> Box<dyn Any> {
        Box::new(self.1.iter().map(|stripe| stripe.0.lock_unranked()).collect::<Vec<_>>())
    }
}
