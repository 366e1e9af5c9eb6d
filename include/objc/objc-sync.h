/* The recursive lock that @synchronized takes on an object. */
#ifndef OBJC_OBJC_SYNC_H
#define OBJC_OBJC_SYNC_H

#include "objc-types.h"

/* The last two are GCC's, and are never returned. */
enum {
    OBJC_SYNC_SUCCESS = 0,
    OBJC_SYNC_NOT_OWNING_THREAD_ERROR = -1,
    OBJC_SYNC_TIMED_OUT = -2,
    OBJC_SYNC_NOT_INITIALIZED = -3
};

OBJC_BUILTINS_BEGIN

/** Waits for the object's lock, and returns OBJC_SYNC_SUCCESS. nil locks nothing. */
OBJC_EXPORT int objc_sync_enter(id object);

/** Takes the object's lock and returns YES, unless another thread holds it. */
OBJC_EXPORT BOOL objc_sync_try_enter(id object);

/** Undoes one objc_sync_enter. Returns OBJC_SYNC_NOT_OWNING_THREAD_ERROR if this
    thread does not hold the lock. */
OBJC_EXPORT int objc_sync_exit(id object);

OBJC_BUILTINS_END

#endif
