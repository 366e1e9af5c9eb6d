//! Exceptions: throwing, the personality routines, handlers, and getting along with C++.
//!
//! A thrown object travels in a `record` that is laid out as a C++ exception. Where the program has a
//! C++ library, the record is handed to it and *is* a C++ exception from then on, so that it nests with
//! others and fits in a `std::exception_ptr`. Without one it is ours alone. We link no C++ library.
//!
//! Locks: `hold`, `direct` and `cxx::library` each have their own, taken one at a time, around no user code.

mod boxing;
mod cxx;
mod direct;
mod handlers;
mod hold;
pub mod hooks;
mod lsda;
pub mod personality;
mod record;
mod registers;
mod throw;
mod unwind;

pub use cxx::library::LATE as LATE_CXX_LIBRARIES;
pub use direct::WRITER as UNWIND_RULE_WRITER;
pub use handlers::{begin_catch, end_catch};
pub use hold::{HOLDS, object_disposed};
pub use throw::{rethrow, terminate, throw};
pub use unwind::{Exception, Frame, Phase, Verdict};
