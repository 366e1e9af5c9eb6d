//! Typed handles to classes, methods, ivars, properties, protocols and objects, and the tables that
//! find them by name. Nothing here calls user code.

mod class;
mod flags;
pub mod graph;
mod members;
mod method;
mod object;
mod protocol;
pub mod registry;

pub use class::{Class, ClassData, ClassStorage, RawClass};
pub use flags::Flags;
pub use members::{Ivar, Member, MemberName, Ownership, Property};
pub use method::{CompiledMethods, Method, MethodFlags, MethodRecord};
pub use object::{Id, IdSlot, register_tagged_class, rt_tagged_classes};
pub use protocol::{MethodDescription, Protocol, ProtocolData, Section};
