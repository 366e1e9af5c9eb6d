//! A drop-in Objective-C runtime. The interface is the C one in `include/`; `docs/architecture.md`
//! explains the inside.
//!
//! Each group of modules below imports only from the groups above it.

mod sys;

mod abi;
mod encoding;

mod cache;

mod selector;

mod model;

mod classes;

mod dispatch;

mod memory;

mod sync;

mod accessors;
mod associated;
mod exception;

mod lifecycle;

mod blocks;

mod builtin;

mod loader;

mod process;

mod capi;
