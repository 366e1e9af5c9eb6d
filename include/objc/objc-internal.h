/* What root classes are written on, and shortcuts for the commonest messages.

   A root class whose -retain, -release and -autorelease only call these may also
   implement -_ARCCompliantRetainRelease; the runtime then skips those messages,
   wherever they are not overridden. +_TrivialAllocInit does the same for +alloc,
   +allocWithZone: and -init. */
#ifndef OBJC_OBJC_INTERNAL_H
#define OBJC_OBJC_INTERNAL_H

#include "objc-types.h"

#include <stdbool.h>

/** The body of +alloc: allocates through +allocWithZone:. */
OBJC_EXPORT id _objc_rootAlloc(Class cls) OBJC_RETURNS_RETAINED;

/** The body of +allocWithZone:. The zone is ignored. */
OBJC_EXPORT id _objc_rootAllocWithZone(Class cls, objc_zone_t zone) OBJC_RETURNS_RETAINED;

/** The body of -init: returns the object. */
OBJC_EXPORT id _objc_rootInit(id object);

/** The body of -dealloc: destroys and frees the object. */
OBJC_EXPORT void _objc_rootDealloc(id object);

/** The body of -retain. */
OBJC_EXPORT id _objc_rootRetain(id object);

/** The body of -release: sends -dealloc at the last one. */
OBJC_EXPORT void _objc_rootRelease(id object);

/** Releases without sending -dealloc, and returns whether that is now due. */
OBJC_EXPORT bool _objc_rootReleaseWasZero(id object);

/** The body of -autorelease. */
OBJC_EXPORT id _objc_rootAutorelease(id object);

/** The body of -retainCount. */
OBJC_EXPORT uintptr_t _objc_rootRetainCount(id object);

/** Retains the object and returns true, unless it has begun to die. */
OBJC_EXPORT bool _objc_rootTryRetain(id object);

/** Whether the object has had its last release. */
OBJC_EXPORT bool _objc_rootIsDeallocating(id object);

/** The body of -hash. */
OBJC_EXPORT uintptr_t _objc_rootHash(id object);

/** The same as [cls alloc]. */
OBJC_EXPORT id objc_alloc(Class cls) OBJC_RETURNS_RETAINED;

/** The same as [cls allocWithZone:NULL]. */
OBJC_EXPORT id objc_allocWithZone(Class cls) OBJC_RETURNS_RETAINED;

/** The same as [[cls alloc] init]. */
OBJC_EXPORT id objc_alloc_init(Class cls) OBJC_RETURNS_RETAINED;

/** The same as [cls new]. */
OBJC_EXPORT id objc_opt_new(Class cls) OBJC_RETURNS_RETAINED;

/** The same as [object self]. */
OBJC_EXPORT id objc_opt_self(id object);

/** The same as [object class]. */
OBJC_EXPORT Class objc_opt_class(id object);

/** The same as [object isKindOfClass:cls]. */
OBJC_EXPORT BOOL objc_opt_isKindOfClass(id object, Class cls);

/** The same as [object respondsToSelector:sel]. */
OBJC_EXPORT BOOL objc_opt_respondsToSelector(id object, SEL sel);

#endif
