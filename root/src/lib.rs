//!
//! Each group of modules below imports only from the groups above it.

#[macro_use]
mod fatal;

mod encoding;
mod intern;
mod runtime;

mod passing;
mod string;

mod call;
mod format;

mod log;
mod signature;

mod invocation;
mod object;
mod trampoline;

mod forward;

mod setup;
