/* Reference counts, autorelease pools and weak references: the calls that ARC
   code makes. All accept nil. Called by hand under ARC, those that count change
   the count just as they say, on top of what the compiler does. */
#ifndef OBJC_OBJC_ARC_H
#define OBJC_OBJC_ARC_H

#include "objc-types.h"
#include "objc-internal.h"
#include "runtime-object.h"

/** Retains the object, by -retain unless its class leaves counting to the runtime. */
OBJC_EXPORT id objc_retain(id object);

/** Releases the object, by -release unless its class leaves counting to the runtime. */
OBJC_EXPORT void objc_release(id object);

/** Has the innermost pool release the object when it is popped. */
OBJC_EXPORT id objc_autorelease(id object);

/** Retains the object, then autoreleases it. */
OBJC_EXPORT id objc_retainAutorelease(id object);

/** Copies a block to the heap, or retains it if it is there. */
OBJC_EXPORT id objc_retainBlock(id block) OBJC_RETURNS_RETAINED;

/** Retains value, stores it, then releases what the variable held. Returns value. */
OBJC_EXPORT id objc_storeStrong(OBJC_STRONG id *location, id value);

/** Autoreleases an object that is being returned, or hands the reference straight
    to a caller that claims it. */
OBJC_EXPORT id objc_autoreleaseReturnValue(id object);

/** Retains the object, then does objc_autoreleaseReturnValue. */
OBJC_EXPORT id objc_retainAutoreleaseReturnValue(id object);

/** Takes the reference that a call has just handed over, or else retains its result. */
OBJC_EXPORT id objc_retainAutoreleasedReturnValue(id object);

/** Releases the reference that a call has just handed over, if it did. */
OBJC_EXPORT id objc_unsafeClaimAutoreleasedReturnValue(id object);

/** Opens a pool on this thread, and returns the token that closes it. */
OBJC_EXPORT void *objc_autoreleasePoolPush(void);

/** Drains and closes the pool, and any opened inside it. */
OBJC_EXPORT void objc_autoreleasePoolPop(void *token);

/** How many releases wait in this thread's pools. */
OBJC_EXPORT unsigned long objc_arc_autorelease_count_np(void) OBJC_NONPORTABLE;

/** How many releases of this object wait in this thread's pools. */
OBJC_EXPORT unsigned long objc_arc_autorelease_count_for_object_np(id object) OBJC_NONPORTABLE;

/* A weak variable does not hold the object's address. Touch it only through these
   functions, objc_loadWeak and objc_storeWeak. */

/** As objc_storeWeak, for a variable that is not yet initialised. */
OBJC_EXPORT id objc_initWeak(OBJC_WEAK id *location, id object);

/** The same as objc_initWeak, which also stores nil for a dying object. */
OBJC_EXPORT id objc_initWeakOrNil(OBJC_WEAK id *location, id object);

/** The same as objc_storeWeak, which also stores nil for a dying object. */
OBJC_EXPORT id objc_storeWeakOrNil(OBJC_WEAK id *location, id object);

/** The object in a weak variable, which the caller then owns; nil once it has
    begun to die. */
OBJC_EXPORT id objc_loadWeakRetained(OBJC_WEAK id *location) OBJC_RETURNS_RETAINED;

/** Initialises one weak variable from another. */
OBJC_EXPORT void objc_copyWeak(OBJC_WEAK id *destination, OBJC_WEAK id *source);

/** As objc_copyWeak, but may leave the source nil. */
OBJC_EXPORT void objc_moveWeak(OBJC_WEAK id *destination, OBJC_WEAK id *source);

/** Ends the life of a weak variable, before its memory is reused. */
OBJC_EXPORT void objc_destroyWeak(OBJC_WEAK id *location);

/** Makes weak references to the object read nil. A class that keeps its own count
    calls it before -dealloc. Returns NO if the object turns out to be still in use. */
OBJC_EXPORT BOOL objc_delete_weak_refs(id object) OBJC_NONPORTABLE;

/* The runtime's own count, for a root class's -retain and -release to call. The
   object must come from class_createInstance. */

/** Adds one to the count, sending no message. */
OBJC_EXPORT id objc_retain_fast_np(id object) OBJC_NONPORTABLE;

/** Takes one from the count, and sends -dealloc if that was the last. */
OBJC_EXPORT void objc_release_fast_np(id object) OBJC_NONPORTABLE;

/** Takes one from the count. If that was the last, clears weak references and
    returns YES, and the caller must destroy the object. */
OBJC_EXPORT BOOL objc_release_fast_no_destroy_np(id object) OBJC_NONPORTABLE;

/** The count: 1 for a new object. */
OBJC_EXPORT size_t object_getRetainCount_np(id object) OBJC_NONPORTABLE;

#endif
