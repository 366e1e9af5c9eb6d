/* Calls from older runtimes, for the programs that still make them. */
#ifndef OBJC_RUNTIME_DEPRECATED_H
#define OBJC_RUNTIME_DEPRECATED_H

#include "objc-types.h"

/** As malloc, but running out of memory is a fatal error. */
OBJC_EXPORT void *objc_malloc(size_t size);

/** The same as objc_malloc. */
OBJC_EXPORT void *objc_atomic_malloc(size_t size);

/** As objc_malloc, aligned to a page. */
OBJC_EXPORT void *objc_valloc(size_t size);

/** As calloc, but running out of memory is a fatal error. */
OBJC_EXPORT void *objc_calloc(size_t count, size_t size);

/** As realloc, but running out of memory is a fatal error. */
OBJC_EXPORT void *objc_realloc(void *memory, size_t size);

/** The same as free. */
OBJC_EXPORT void objc_free(void *memory);

/** Use objc_getRequiredClass. */
OBJC_EXPORT id objc_get_class(const char *name);

/** The metaclass of the class that objc_get_class finds. */
OBJC_EXPORT id objc_get_meta_class(const char *name);

/** Use objc_getClass. */
OBJC_EXPORT id objc_lookup_class(const char *name);

/** The next registered class, or Nil after the last. *state starts as NULL. Use
    objc_copyClassList. */
OBJC_EXPORT Class objc_next_class(void **state);

/** A fatal error: posing is not supported. Use class_replaceMethod. */
OBJC_EXPORT Class class_pose_as(Class impostor, Class original);

/** Use class_getMethodImplementation. */
OBJC_EXPORT IMP class_lookupMethod(Class cls, SEL sel);

/** Use class_respondsToSelector. */
OBJC_EXPORT BOOL class_respondsToMethod(Class cls, SEL sel);

/** Use class_createInstance. The zone is ignored. */
OBJC_EXPORT id class_createInstanceFromZone(Class cls, size_t extraBytes, void *zone)
    OBJC_RETURNS_RETAINED;

/** Use object_copy. The zone is ignored. */
OBJC_EXPORT id object_copyFromZone(id object, size_t extraBytes, void *zone) OBJC_RETURNS_RETAINED;

/** Empties the method caches of cls and its subclasses; for Nil, of every class.
    Never needed: each change to a class updates them itself. */
OBJC_EXPORT void _objc_flush_caches(Class cls);

/** Use sel_registerName. */
OBJC_EXPORT SEL sel_get_uid(const char *name);

/** Use sel_registerName. */
OBJC_EXPORT SEL sel_get_any_uid(const char *name);

/** Use sel_registerName. */
OBJC_EXPORT SEL sel_register_name(const char *name);

/** Use sel_registerTypedName_np. */
OBJC_EXPORT SEL sel_get_typed_uid(const char *name, const char *types);

/** Use sel_registerTypedName_np. */
OBJC_EXPORT SEL sel_register_typed_name(const char *name, const char *types);

/** One of the name's typed selectors, if it has any. Use sel_getTypedSelector. */
OBJC_EXPORT SEL sel_get_any_typed_uid(const char *name);

/** Use sel_getName. */
OBJC_EXPORT const char *sel_get_name(SEL sel);

/** Use sel_getType_np. */
OBJC_EXPORT const char *sel_get_type(SEL sel);

/** Use sel_isMapped. */
OBJC_EXPORT BOOL sel_is_mapped(SEL sel);

/** Use sel_isEqual. */
OBJC_EXPORT BOOL sel_eq(SEL first, SEL second);

#endif
