//! The flags of a class, which hot paths read with one load.

bitflags::bitflags! {
    #[derive(Clone, Copy, PartialEq, Eq)]
    pub struct Flags: u32 {
        // Traits, which `classes::traits` derives from the methods. A class may use a fast path
        // only once they are known.
        const FAST_RETAIN = 1;
        const FAST_RELEASE = 1 << 1;
        const FAST_AUTORELEASE = 1 << 2;
        const FAST_ALLOC = 1 << 3;
        const FAST_ALLOC_WITH_ZONE = 1 << 4;
        const FAST_INIT = 1 << 5;
        const CUSTOM_RETAIN = 1 << 6;
        const CUSTOM_RELEASE = 1 << 7;
        const CUSTOM_AUTORELEASE = 1 << 8;
        const CUSTOM_ALLOC = 1 << 9;
        const CUSTOM_ALLOC_WITH_ZONE = 1 << 10;
        const CUSTOM_INIT = 1 << 11;
        const OPTS_IN_TO_COUNTING = 1 << 12;
        const OPTS_IN_TO_ALLOCATION = 1 << 13;
        const NO_CONSTRUCTORS = 1 << 14;
        const NO_DESTRUCTORS = 1 << 15;
        const TRAITS_KNOWN = 1 << 16;
        const TRAITS = (1 << 17) - 1;

        const META = 1 << 17;
        /// `+initialize` has ended here and in every superclass, so sends may be cached.
        const INITIALIZED = 1 << 18;
        /// Its instances have no count, and counting them does nothing.
        const UNCOUNTED = 1 << 19;
        /// The compiler made some of its instances, and those have no count.
        const HAS_STATIC_INSTANCES = 1 << 20;
        /// It holds the methods of one object, and has no metaclass of its own.
        const HIDDEN = 1 << 21;
        /// The runtime allocated it, and may free it.
        const MADE = 1 << 22;
        const UNDER_CONSTRUCTION = 1 << 23;
        /// It stands for freed instances of the class of the same name.
        const ZOMBIE = 1 << 24;
        /// The runtime defines it.
        const BUILT_IN = 1 << 25;
        /// An image's list of classes has named it.
        const LISTED = 1 << 26;
        const HAS_ALIASES = 1 << 27;
        /// Its compiled method lists have been turned into methods.
        const DECODED = 1 << 28;
        /// One of its decoded methods bears on traits.
        const HAS_TRAIT_METHODS = 1 << 29;
    }
}
