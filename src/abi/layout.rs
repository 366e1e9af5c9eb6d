//! The numbers that the assembly shares with Rust. `build.rs` passes them to the assembler, and the
//! Rust types assert them.

macro_rules! shared {
    ($($(#[$doc:meta])* $name:ident = $value:expr;)*) => {
        $($(#[$doc])* pub const $name: usize = $value;)*
        #[allow(dead_code, reason = "only build.rs reads it")]
        pub const ALL: &[(&str, usize)] = &[$((stringify!($name), $name)),*];
    };
}

shared! {
    CLASS_SUPERCLASS = 8;
    CLASS_CACHE_TABLE = 64;
    CLASS_CACHE_MASK = 72;
    ENTRY_IMP = 0;
    ENTRY_KEY = 8;
    /// A key times this, shifted right by 32, picks the key's second slot.
    SECOND_SLOT_FACTOR = 0x61C8_8647;
    SUPER_RECEIVER = 0;
    SUPER_CLASS = 8;
    TAG_MASK = 7;
    BLOCK_INVOKE = 16;
    /// A multiple of every page size.
    TRAMPOLINE_TABLE_SIZE = 0x10000;
    TRAMPOLINE_SLOT_SIZE = 48;
    /// Where a slot's stub for results in memory starts, on x86_64.
    TRAMPOLINE_STRET_OFFSET = 24;
    THREAD_STATE_SIZE = 128;
}
