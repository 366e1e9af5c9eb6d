//! The runtime's parsers, which need nothing else of it.

#[path = "../src/encoding/mod.rs"]
pub mod encoding;
#[path = "../src/exception/lsda.rs"]
pub mod lsda;
