//! The routines that the unwinder asks, for each Objective-C frame, what to do with an exception.
//!
//! A call that its function's table leaves out is passed through, where C++ would terminate: the
//! compiler takes lookups and releases for calls that cannot throw, but `+initialize` and `-dealloc` can.

mod objc;
mod objcxx;

pub use objc::{Convention, objc};
pub(super) use objc::{catches, hand_over};
pub(super) use objcxx::last_cxx_library;
pub use objcxx::objcxx;
