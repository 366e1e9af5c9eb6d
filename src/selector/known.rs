//! The selectors that the runtime itself sends or watches. They have the first ids, and need no
//! setting up.

use super::{Name, Sel};

/// A selector whose key is a constant.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Known(u32);

macro_rules! known {
    ($($constant:ident $text:literal)*) => {
        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        enum Id { $($constant),* }
        $(pub const $constant: Known = Known(Id::$constant as u32);)*
        pub const COUNT: usize = [$($text),*].len();
        pub(super) static NAMES: [Name; COUNT] = [$(Name::known($text, Id::$constant as u32)),*];
    };
}

known! {
    // Never offered to a resolver.
    RESOLVE_INSTANCE_METHOD c"resolveInstanceMethod:"
    RESOLVE_CLASS_METHOD c"resolveClassMethod:"
    FORWARDING_TARGET c"forwardingTargetForSelector:"
    METHOD_SIGNATURE c"methodSignatureForSelector:"
    FORWARD_INVOCATION c"forwardInvocation:"
    DOES_NOT_RECOGNIZE c"doesNotRecognizeSelector:"
    // Those too, and from here on they decide a class's traits.
    CXX_CONSTRUCT c".cxx_construct"
    CXX_DESTRUCT c".cxx_destruct"
    COUNTING_MARKER c"_ARCCompliantRetainRelease"
    ALLOCATION_MARKER c"_TrivialAllocInit"
    // Offered to resolvers from here on.
    RETAIN c"retain"
    RELEASE c"release"
    AUTORELEASE c"autorelease"
    ALLOC c"alloc"
    ALLOC_WITH_ZONE c"allocWithZone:"
    INIT c"init"
    // No bearing on traits from here on.
    DEALLOC c"dealloc"
    INITIALIZE c"initialize"
    LOAD c"load"
    NEW c"new"
    COPY c"copy"
    COPY_WITH_ZONE c"copyWithZone:"
    SELF c"self"
    CLASS c"class"
    IS_KIND_OF_CLASS c"isKindOfClass:"
    RESPONDS_TO_SELECTOR c"respondsToSelector:"
    RETAIN_COUNT c"retainCount"
    RETHROW c"rethrow"
    MAKE_BOX c"exceptionWithForeignException:"
    ADD_OBJECT c"addObject:"
    POOL_MARKER c"_ARCCompatibleAutoreleasePool"
    ALLOWS_WEAK_REFERENCE c"allowsWeakReference"
    RETAIN_WEAK_REFERENCE c"retainWeakReference"
}

impl Known {
    #[inline(always)]
    pub const fn id(self) -> u32 {
        self.0
    }

    #[inline(always)]
    pub const fn key(self) -> u64 {
        super::key_for(self.0, self.0 + 1)
    }

    #[inline(always)]
    pub fn sel(self) -> Sel {
        NAMES[self.0 as usize].own_selector()
    }

    pub(super) const fn with_id(id: u32) -> Self {
        Self(id)
    }
}

pub fn may_be_resolved(id: u32) -> bool {
    id >= RETAIN.0
}

pub fn decides_traits(id: u32) -> bool {
    (CXX_CONSTRUCT.0..=INIT.0).contains(&id)
}

pub fn is_resolver(id: u32) -> bool {
    id <= RESOLVE_CLASS_METHOD.0
}
