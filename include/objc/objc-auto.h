/* The garbage collector's API. There is no collector: barriers are plain loads
   and stores, and controls do nothing. */
#ifndef OBJC_OBJC_AUTO_H
#define OBJC_OBJC_AUTO_H

#include "objc-types.h"

/* Options for objc_collect and objc_clear_stack. */
enum {
    OBJC_RATIO_COLLECTION = 0,
    OBJC_GENERATIONAL_COLLECTION = 1,
    OBJC_FULL_COLLECTION = 2,
    OBJC_EXHAUSTIVE_COLLECTION = 3,
    OBJC_COLLECT_IF_NEEDED = 1 << 3,
    OBJC_WAIT_UNTIL_DONE = 1 << 4
};
enum { OBJC_CLEAR_RESIDENT_STACK = 1 };

OBJC_BUILTINS_BEGIN

/** Returns NO. */
OBJC_EXPORT BOOL objc_collectingEnabled(void);

/** Returns NO. */
OBJC_EXPORT BOOL objc_collecting_enabled(void);

/** Returns NO. */
OBJC_EXPORT BOOL objc_is_finalized(void *pointer);

/** Returns NO. */
OBJC_EXPORT BOOL objc_register_stack_class(Class cls, IMP copy);

/** Returns NULL. */
OBJC_EXPORT void *objc_gc_collectable_address(void *pointer);

/** Does nothing. */
OBJC_EXPORT void objc_collect(unsigned long options);

/** Does nothing. */
OBJC_EXPORT void objc_set_collection_threshold(size_t threshold);

/** Does nothing. */
OBJC_EXPORT void objc_set_collection_ratio(size_t ratio);

/** Does nothing. */
OBJC_EXPORT void objc_startCollectorThread(void);

/** Does nothing. */
OBJC_EXPORT void objc_finalizeOnMainThread(Class cls);

/** Does nothing. */
OBJC_EXPORT void objc_clear_stack(unsigned long options);

/** Does nothing. */
OBJC_EXPORT void objc_registerThreadWithCollector(void);

/** Does nothing. */
OBJC_EXPORT void objc_unregisterThreadWithCollector(void);

/** Does nothing. */
OBJC_EXPORT void objc_assertRegisteredThreadWithCollector(void);

/** Does nothing. */
OBJC_EXPORT void objc_gc_disable(void);

/** Does nothing. */
OBJC_EXPORT void objc_gc_enable(void);

/** The same as objc_retain. */
OBJC_EXPORT id objc_gc_retain(id object);

/** The same as objc_release. */
OBJC_EXPORT void objc_gc_release(id object);

/** As object_getRetainCount_np, up to INT_MAX. */
OBJC_EXPORT int objc_gc_retain_count(id object);

/** Zeroed memory, which the caller frees. */
OBJC_EXPORT void *objc_gc_allocate_collectable(size_t size, BOOL isScanned);

/** The same as objc_realloc. */
OBJC_EXPORT void *objc_gc_reallocate_collectable(void *pointer, size_t size, BOOL isScanned);

/** The same as memmove. */
OBJC_EXPORT void *objc_memmove_collectable(void *destination, const void *source, size_t size);

/** Stores value, without retaining it, and returns it. */
OBJC_EXPORT id objc_assign_strongCast(id value, __unsafe_unretained id *location);

/** The same as objc_assign_strongCast. */
OBJC_EXPORT id objc_assign_global(id value, __unsafe_unretained id *location);

/** As objc_assign_strongCast, at an offset in the object. */
OBJC_EXPORT id objc_assign_ivar(id value, id object, ptrdiff_t offset);

/** The same as objc_assign_strongCast: the reference is not zeroed later. */
OBJC_EXPORT id objc_assign_weak(id value, __unsafe_unretained id *location);

/** Returns *location. */
OBJC_EXPORT id objc_read_weak(__unsafe_unretained id *location);

/** Atomically stores replacement and returns YES, if *location is expected. It is
    a full barrier, and retains nothing. */
OBJC_EXPORT BOOL objc_atomicCompareAndSwapPtr(id expected, id replacement,
    __unsafe_unretained volatile id *location);

/** The same as objc_atomicCompareAndSwapPtr. */
OBJC_EXPORT BOOL objc_atomicCompareAndSwapPtrBarrier(id expected, id replacement,
    __unsafe_unretained volatile id *location);

/** The same as objc_atomicCompareAndSwapPtr. */
OBJC_EXPORT BOOL objc_atomicCompareAndSwapGlobal(id expected, id replacement,
    __unsafe_unretained volatile id *location);

/** The same as objc_atomicCompareAndSwapPtr. */
OBJC_EXPORT BOOL objc_atomicCompareAndSwapGlobalBarrier(id expected, id replacement,
    __unsafe_unretained volatile id *location);

/** The same as objc_atomicCompareAndSwapPtr. */
OBJC_EXPORT BOOL objc_atomicCompareAndSwapInstanceVariable(id expected, id replacement,
    __unsafe_unretained volatile id *location);

/** The same as objc_atomicCompareAndSwapPtr. */
OBJC_EXPORT BOOL objc_atomicCompareAndSwapInstanceVariableBarrier(id expected, id replacement,
    __unsafe_unretained volatile id *location);

OBJC_BUILTINS_END

#endif
