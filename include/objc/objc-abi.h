/* Entry points for compilers and Foundations. Programs seldom call these by hand. */
#ifndef OBJC_OBJC_ABI_H
#define OBJC_OBJC_ABI_H

#include "slot.h"

OBJC_BUILTINS_BEGIN

/** Loads the metadata of an image built for the gnustep-2 ABI. */
OBJC_EXPORT void __objc_load(void *image);

/** Loads the metadata of a source file built for the GCC or gnustep-1 ABI. */
OBJC_EXPORT void __objc_exec_class(void *module);

/** As objc_msg_lookup_super, returning a slot. */
OBJC_EXPORT struct objc_slot *objc_slot_lookup_super(struct objc_super *target, SEL sel);

/** Whether the object's class has a method for sel. */
OBJC_EXPORT BOOL __objc_responds_to(id object, SEL sel);

/** The class that this alias stands for; Nil if the name is no alias. */
OBJC_EXPORT Class alias_getClass(const char *alias);

/** Makes the block classes descend from a Foundation's root class. Returns NO if
    that was done before. */
OBJC_EXPORT BOOL objc_create_block_classes_as_subclasses_of(Class root);

/** Reads the object property at offset. An atomic read autoreleases the value. */
OBJC_EXPORT id objc_getProperty(id object, SEL sel, ptrdiff_t offset, BOOL atomic);

/** Stores value, retained or copied, at offset, and releases the old value. */
OBJC_EXPORT void objc_setProperty(id object, SEL sel, ptrdiff_t offset, id value, BOOL atomic,
    BOOL copy);

/** The setter of an (atomic, retain) property. */
OBJC_EXPORT void objc_setProperty_atomic(id object, SEL sel, id value, ptrdiff_t offset);

/** The setter of an (atomic, copy) property. */
OBJC_EXPORT void objc_setProperty_atomic_copy(id object, SEL sel, id value, ptrdiff_t offset);

/** The setter of a (nonatomic, retain) property. */
OBJC_EXPORT void objc_setProperty_nonatomic(id object, SEL sel, id value, ptrdiff_t offset);

/** The setter of a (nonatomic, copy) property. */
OBJC_EXPORT void objc_setProperty_nonatomic_copy(id object, SEL sel, id value, ptrdiff_t offset);

/** Copies a struct out of the property at source. hasStrong is ignored. */
OBJC_EXPORT void objc_getPropertyStruct(void *destination, const void *source, ptrdiff_t size,
    BOOL atomic, BOOL hasStrong);

/** Copies a struct into the property at destination. hasStrong is ignored. */
OBJC_EXPORT void objc_setPropertyStruct(void *destination, const void *source, ptrdiff_t size,
    BOOL atomic, BOOL hasStrong);

/** Copies a struct where either side may be a property. hasStrong is ignored. */
OBJC_EXPORT void objc_copyStruct(void *destination, const void *source, ptrdiff_t size,
    BOOL atomic, BOOL hasStrong);

/** GNUstep's name for objc_copyStruct. */
OBJC_EXPORT void objc_copyPropertyStruct(void *destination, const void *source, ptrdiff_t size,
    BOOL atomic, BOOL hasStrong);

typedef void (*objc_cpp_copier_t)(void *destination, const void *source);

/** Copies a C++ object out of the atomic property at source. */
OBJC_EXPORT void objc_getCppObjectAtomic(void *destination, const void *source,
    objc_cpp_copier_t copy);

/** Copies a C++ object into the atomic property at destination. */
OBJC_EXPORT void objc_setCppObjectAtomic(void *destination, const void *source,
    objc_cpp_copier_t copy);

/** Copies a C++ object where either side may be an atomic property. */
OBJC_EXPORT void objc_copyCppObjectAtomic(void *destination, const void *source,
    objc_cpp_copier_t copy);

OBJC_BUILTINS_END

#endif
