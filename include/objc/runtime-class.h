/* Classes and their instance variables. runtime.h gives the conventions. */
#ifndef OBJC_RUNTIME_CLASS_H
#define OBJC_RUNTIME_CLASS_H

#include "objc-types.h"

/** The class's name; "nil" for Nil. */
OBJC_EXPORT const char *class_getName(Class cls);

/** The superclass; Nil for a root class. */
OBJC_EXPORT Class class_getSuperclass(Class cls);

/** Moves cls under newSuper, and returns the superclass it had. Instance
    variables stay where they are, so the two layouts must agree. */
OBJC_EXPORT Class class_setSuperclass(Class cls, Class newSuper);

/** Whether cls is a metaclass. */
OBJC_EXPORT BOOL class_isMetaClass(Class cls);

/** The number last given to class_setVersion; at first 0. */
OBJC_EXPORT int class_getVersion(Class cls);

/** Records a version number, which archivers use. */
OBJC_EXPORT void class_setVersion(Class cls, int version);

/** The bytes in an instance, inherited variables included. */
OBJC_EXPORT size_t class_getInstanceSize(Class cls);

/** Starts a new class and its metaclass, each followed by extraBytes of zeroed
    storage. A Nil superclass makes a root class. Returns Nil if the name is taken. */
OBJC_EXPORT Class objc_allocateClassPair(Class superclass, const char *name, size_t extraBytes);

/** Finishes a class from objc_allocateClassPair, and makes it known by name. */
OBJC_EXPORT void objc_registerClassPair(Class cls);

/** Frees a class from objc_allocateClassPair. It must have no instances or subclasses. */
OBJC_EXPORT void objc_disposeClassPair(Class cls);

/** Registers a class like the original, under another name. */
OBJC_EXPORT Class objc_duplicateClass(Class original, const char *name, size_t extraBytes);

/** Adds an instance variable to a class that is not yet registered. alignment is
    a power of two's exponent: 3 for 8 bytes. Returns NO if the name is taken. */
OBJC_EXPORT BOOL class_addIvar(Class cls, const char *name, size_t size, uint8_t alignment,
    const char *types);

/** The instance variable of this name, in cls or a superclass. */
OBJC_EXPORT Ivar class_getInstanceVariable(Class cls, const char *name);

/** The variable of this name in the metaclass of cls. */
OBJC_EXPORT Ivar class_getClassVariable(Class cls, const char *name);

/** The instance variables that cls itself declares. */
OBJC_EXPORT Ivar *class_copyIvarList(Class cls, unsigned int *outCount);

/** The variable's name. */
OBJC_EXPORT const char *ivar_getName(Ivar ivar);

/** The variable's distance in bytes from the start of the object. */
OBJC_EXPORT ptrdiff_t ivar_getOffset(Ivar ivar);

/** The variable's type encoding. */
OBJC_EXPORT const char *ivar_getTypeEncoding(Ivar ivar);

/** Returns NULL: layout maps served the garbage collector. */
OBJC_EXPORT const uint8_t *class_getIvarLayout(Class cls);

/** Returns NULL: layout maps served the garbage collector. */
OBJC_EXPORT const uint8_t *class_getWeakIvarLayout(Class cls);

/** Does nothing: layout maps served the garbage collector. */
OBJC_EXPORT void class_setIvarLayout(Class cls, const uint8_t *layout);

/** Does nothing: layout maps served the garbage collector. */
OBJC_EXPORT void class_setWeakIvarLayout(Class cls, const uint8_t *layout);

/** Does nothing: it hid a variable from the garbage collector. */
OBJC_EXPORT void class_ivar_set_gcinvisible(Class cls, const char *name, BOOL invisible)
    OBJC_NONPORTABLE;

#endif
