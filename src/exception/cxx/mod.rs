//! What we need of the Itanium C++ ABI, as libstdc++ and libc++abi implement it.

pub mod layout;
pub mod library;
pub mod type_info;
