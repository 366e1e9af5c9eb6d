/* GNUstep's lookups, which return a record so that the caller can cache a method. */
#ifndef OBJC_SLOT_H
#define OBJC_SLOT_H

#include "objc-types.h"

/* A method. It can be cast to Method. */
struct objc_slot2 {
    IMP method;
};

/* A method, as the gnustep-1 ABI describes it. */
struct objc_slot {
    Class owner;
    Class cachedFor;
    const char *types;
    int version;
    IMP method;
    SEL selector;
};

/* GCC has no _Atomic in C++ or Objective-C. */
#ifdef __clang__
__extension__ typedef _Atomic(uint64_t) objc_cache_version_t;
#else
typedef volatile uint64_t objc_cache_version_t;
#endif

/** Changes whenever a slot that was looked up earlier may have gone stale. */
OBJC_EXPORT objc_cache_version_t objc_method_cache_version;

/** The slot for sel in cls or a superclass, or NULL. Unless version is NULL, stores
    there the objc_method_cache_version for which the answer holds. */
OBJC_EXPORT struct objc_slot2 *objc_get_slot2(Class cls, SEL sel, uint64_t *version)
    OBJC_NONPORTABLE;

/** As objc_get_slot2, in the older form. A struct objc_slot is the thread's one
    copy, which its next lookup of one overwrites. */
OBJC_EXPORT struct objc_slot *objc_get_slot(Class cls, SEL sel) OBJC_NONPORTABLE;

/** The slot for a send to *receiver, which is left as it is. A version of 0 means
    that the answer must not be cached. */
OBJC_EXPORT struct objc_slot2 *objc_slot_lookup_version(id *receiver, SEL sel, uint64_t *version)
    OBJC_NONPORTABLE;

/** As objc_slot_lookup_version, in the older form. sender is ignored. */
OBJC_EXPORT struct objc_slot *objc_msg_lookup_sender(id *receiver, SEL sel, id sender)
    OBJC_NONPORTABLE;

/** As objc_msg_lookup, for *receiver. */
OBJC_EXPORT IMP objc_msg_lookup2(id *receiver, SEL sel) OBJC_NONPORTABLE;

#endif
