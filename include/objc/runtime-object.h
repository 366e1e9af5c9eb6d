/* Instances: their life, class, variables and associations. runtime.h gives the
   conventions. */
#ifndef OBJC_RUNTIME_OBJECT_H
#define OBJC_RUNTIME_OBJECT_H

#include "objc-types.h"

/** A zeroed instance with extraBytes after its variables, and with its C++
    members constructed. The caller owns it. */
OBJC_EXPORT id class_createInstance(Class cls, size_t extraBytes) OBJC_RETURNS_RETAINED;

/** A new instance with the contents of object, and extraBytes after its variables.
    The caller owns it. */
OBJC_EXPORT id object_copy(id object, size_t extraBytes) OBJC_RETURNS_RETAINED;

/** Does objc_destructInstance and frees the object, without sending -dealloc.
    Returns nil. */
OBJC_EXPORT id object_dispose(id object);

/** Makes an instance in the caller's memory, which must be zeroed, aligned and at
    least class_getInstanceSize long. The runtime keeps no count for it. */
OBJC_EXPORT id objc_constructInstance(Class cls, void *bytes) OBJC_ARC_UNAVAILABLE;

/** Destroys the object's C++ and ARC members, associations and weak references,
    and returns its memory, not freed. */
OBJC_EXPORT void *objc_destructInstance(id object) OBJC_ARC_UNAVAILABLE;

/** The object's class; for a class, its metaclass. */
OBJC_EXPORT Class object_getClass(id object);

/** Changes the object's class, and returns the one it had. */
OBJC_EXPORT Class object_setClass(id object, Class cls);

/** The name of the object's class; "nil" for nil. */
OBJC_EXPORT const char *object_getClassName(id object);

/** Whether the object is a class or a metaclass. */
OBJC_EXPORT BOOL object_isClass(id object);

/** The extra bytes that the object, or class, was allocated with. */
OBJC_EXPORT void *object_getIndexedIvars(id object);

/** Reads a variable of object type, weak ones included. */
OBJC_EXPORT id object_getIvar(id object, Ivar ivar);

/** Writes a variable of object type as its declared ownership demands. With none
    declared, the value is not retained. */
OBJC_EXPORT void object_setIvar(id object, Ivar ivar, id value);

/** As object_setIvar, but a variable with no declared ownership is strong. */
OBJC_EXPORT void object_setIvarWithStrongDefault(id object, Ivar ivar, id value);

/** Stores the named variable's value in *outValue, or its address if it is a
    struct, union or array. Returns the variable. */
OBJC_EXPORT Ivar object_getInstanceVariable(id object, const char *name, void **outValue);

/** Sets the named variable to value, or from *value if it is a struct, union or
    array. Returns the variable. */
OBJC_EXPORT Ivar object_setInstanceVariable(id object, const char *name, void *value);

/** As object_setInstanceVariable, but a variable with no declared ownership is strong. */
OBJC_EXPORT Ivar object_setInstanceVariableWithStrongDefault(id object, const char *name,
    void *value);

/* How an association holds its value. RETAIN and COPY are the atomic forms. */
typedef uintptr_t objc_AssociationPolicy;
enum {
    OBJC_ASSOCIATION_ASSIGN = 0,
    OBJC_ASSOCIATION_RETAIN_NONATOMIC = 1,
    OBJC_ASSOCIATION_COPY_NONATOMIC = 3,
    OBJC_ASSOCIATION_RETAIN = 0x301,
    OBJC_ASSOCIATION_COPY = 0x303
};

/** Attaches a value to the object until the object dies. Keys are compared by
    address. A nil value removes the association. */
OBJC_EXPORT void objc_setAssociatedObject(id object, const void *key, id value,
    objc_AssociationPolicy policy);

/** The value attached to the object under key. */
OBJC_EXPORT id objc_getAssociatedObject(id object, const void *key);

/** Removes all of the object's associations, whoever set them. */
OBJC_EXPORT void objc_removeAssociatedObjects(id object);

/** The object in a weak variable, autoreleased; nil once it has begun to die. */
OBJC_EXPORT id objc_loadWeak(OBJC_WEAK id *location);

/** Points a weak variable, nil or in use, at the object. Returns what it now
    refers to, which is nil if the object has begun to die. */
OBJC_EXPORT id objc_storeWeak(OBJC_WEAK id *location, id object);

/** As class_addMethod, for this one object. The method goes in a hidden subclass,
    which object_getClass skips. */
OBJC_EXPORT BOOL object_addMethod_np(id object, SEL sel, IMP imp, const char *types)
    OBJC_NONPORTABLE;

/** As class_replaceMethod, for this one object. */
OBJC_EXPORT IMP object_replaceMethod_np(id object, SEL sel, IMP imp, const char *types)
    OBJC_NONPORTABLE;

/** A new object that inherits the prototype's own methods and its associations.
    The caller owns it. */
OBJC_EXPORT id object_clone_np(id prototype) OBJC_RETURNS_RETAINED OBJC_NONPORTABLE;

/** The object that this one was cloned from. */
OBJC_EXPORT id object_getPrototype_np(id object) OBJC_NONPORTABLE;

/* A pointer with any of these low bits set is a value, not an address. */
#define OBJC_SMALL_OBJECT_MASK 7
#define OBJC_SMALL_OBJECT_SHIFT 3

/** Makes cls the class of pointers whose low bits are tag. Returns NO if the tag
    is taken or out of range. */
OBJC_EXPORT BOOL objc_registerSmallObjectClass_np(Class cls, uintptr_t tag) OBJC_NONPORTABLE;

/** Called when a collection changes during a for-in loop. Calls the handler, or
    aborts if there is none. A program may define this function itself. */
OBJC_EXPORT void objc_enumerationMutation(id collection);

/** Sets the handler that objc_enumerationMutation calls. */
OBJC_EXPORT void objc_setEnumerationMutationHandler(void (*handler)(id collection));

#endif
