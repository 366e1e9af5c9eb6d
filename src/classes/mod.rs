//! Changes to the class graph, and all that must follow them: cache invalidation and traits.
//! Everything here runs under the graph lock, and calls no user code.

pub mod ivars;
pub mod link;
pub mod made;
pub mod methods;
pub mod named;
pub mod protocols;
pub mod swizzle;
pub mod traits;
