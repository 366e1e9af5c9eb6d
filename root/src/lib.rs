//! The logic of libobjc-root. The classes in `../classes` are shells that call the `objc_root_*`
//! functions here, and `../classes/logic.h` declares them. Only the runtime's public interface is used.

#[macro_use]
mod fatal;
mod runtime;

mod intern;
mod string;

mod format;
mod log;

mod call;
mod encoding;
mod passing;
mod signature;

mod invocation;
mod object;

mod forward;
mod setup;
mod trampoline;
